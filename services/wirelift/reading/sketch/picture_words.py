"""People often write "photo" where a photo goes, and don't draw one."""

import re

from wirelift.core.tree import Component
from wirelift.core.vocabulary import PICTURES, TEXTS

# No interface says only one of these, whereas "Map" or "Video" may well be an item of a menu.
_PLACEHOLDERS = {"image", "img", "picture", "pic", "imagen", "imagem", "immagine", "afbeelding"}
_SAID = {
    "image": _PLACEHOLDERS | {
        "photo", "logo", "avatar", "banner", "thumbnail", "foto", "logotipo", "bild", "gambar",
    },
    "map": {"map", "mapa", "karte", "peta", "mappa"},
    "video": {"video", "vídeo", "vidéo"},
}  # fmt: skip
_QUALIFIERS = {"profile", "user", "product", "item", "main", "cover", "app", "company", "here"}
_OF = {"of", "de", "del", "do", "da", "di"}
_CONTROLS, _AREAS = {"button", "text_input"}, {"card", "container"}
BOXES = _CONTROLS | _AREAS
_HOLDERS_OF_CONTENT = _AREAS | {"screen", "modal", "list_item"}
_MOST_WORDS = 4
_ROOMY_LINES = 2.4  # a box's height, in lines of its words


def as_it_says(part: Component, parent: Component) -> Component:
    """The picture that a box or a lone word stands for, or else the part as it is."""
    if part.type in TEXTS:
        return _lone_word(part, parent)
    return _captioned_box(part) if len(part.children) == 1 else part


def _lone_word(text: Component, parent: Component) -> Component:
    # A word that has a box to itself is judged with that box.
    is_free = parent.type == "screen" or len(parent.children) > 1
    is_picture = is_free and parent.type in _HOLDERS_OF_CONTENT and _is_placeholder(text)
    return _as_picture(text, "image", text, doubtful=True) if is_picture else text


def _captioned_box(part: Component) -> Component:
    (caption,) = part.children
    words = [word for word in _words(caption) if word not in _QUALIFIERS]
    line = caption.box.height / (caption.text.count("\n") + 1)
    is_roomy = part.box.height > _ROOMY_LINES * line or "logo" in words
    if part.type in PICTURES or (is_roomy and part.type in BOXES):
        if kind := _kind_said(words):
            return _as_picture(part, kind, caption, doubtful=False)
        # A button may say "Add photo", so only an area's other words can describe a picture.
        if part.type not in _CONTROLS and (kind := _kind_said(_head_noun(words))):
            return _as_picture(part, kind, caption, doubtful=True)
    if part.type in _HOLDERS_OF_CONTENT and _is_placeholder(caption):
        return _as_picture(part, "image", caption, doubtful=True)
    return part


def _words(text: Component) -> list[str]:
    """A colon counts as one, since it makes a label of any word."""
    return re.findall(r"[^\W\d]+|:", text.text.casefold())


def _is_placeholder(text: Component) -> bool:
    return " ".join(_words(text)) in _PLACEHOLDERS


def _kind_said(words: list[str]) -> str:
    return next((kind for kind, said in _SAID.items() if words and set(words) <= said), "")


def _head_noun(words: list[str]) -> list[str]:
    """Such as "image" in "group image" and in "image of a dog", but not in "image size"."""
    if len(words) > _MOST_WORDS:
        return []
    return words[:1] if _OF & set(words[1:2]) else words[-1:]


def _as_picture(part: Component, kind: str, caption: Component, doubtful: bool) -> Component:
    name = " ".join(caption.text.split())
    return Component(part.id, kind, part.box, part.score, name=name, doubtful=doubtful)
