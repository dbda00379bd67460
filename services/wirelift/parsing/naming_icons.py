"""Give a tree's icons their names, and named icons their drawings."""

import math
from dataclasses import replace

from wirelift.core.artwork import CURRENT_COLOR, ICON_OVERHANG, Artwork
from wirelift.core.limits import MAX_ICON_QUERIES, MAX_QUERY_WORDS_LENGTH
from wirelift.core.options import DEFAULT_MATCHES, IconQuery
from wirelift.core.tree import Box, Component, Document, IconMatch, IconMatches
from wirelift.core.vocabulary import SKETCH
from wirelift.parsing.parts import Icons

# Search would take these for a player's buttons, and for "plus".
_IN_INTERFACES = {"back": "arrow-left", "forward": "arrow-right", "more": "dots"}
_LEAST_NAMED_SHARE = 0.2  # under this, a doodle's own strokes serve better than a guess
_LONGEST_CAPTION = 24  # characters
_CAPTION_GAP = 1.5  # in sides of the icon


def doodles_in(document: Document) -> list[Component]:
    return [part for part in document.walk() if part.type == "icon" and part.picture]


def with_named_icons(document: Document, icons: Icons) -> Document:
    """Detection has given each icon a picture. Only a screenshot's may be worth keeping."""
    is_sketch = document.kind == SKETCH
    asked = {
        part.id: IconQuery(part.picture, words=caption_of(part, screen), in_wireframe=True)
        if is_sketch
        else IconQuery(part.picture, in_interface=True)
        for screen in document.screens
        for part in screen.walk()
        if part.type == "icon" and part.picture
    }
    queries = list(dict.fromkeys(asked.values()))
    answers: dict[IconQuery, IconMatches] = {}
    for start in range(0, len(queries), MAX_ICON_QUERIES):
        some = queries[start : start + MAX_ICON_QUERIES]
        answers |= zip(some, icons.find(some, DEFAULT_MATCHES), strict=True)

    def named(part: Component) -> Component:
        if part.id not in asked:
            return part
        return (_named_doodle if is_sketch else _named_print)(part, answers[asked[part.id]])

    return replace(document, screens=tuple(screen.changed(named) for screen in document.screens))


def _named_doodle(part: Component, answer: IconMatches) -> Component:
    """Unless its name is sure, it keeps its strokes, so that a person can go back to them."""
    is_likely = answer.matches and answer.matches[0].score >= _LEAST_NAMED_SHARE
    return replace(
        part,
        icon=answer.matches[0].name if is_likely else "",
        picture=b"",
        alternatives=answer.matches,
        ink=() if answer.sure else part.ink,
        doubtful=not answer.sure,
    )


def _named_print(part: Component, answer: IconMatches) -> Component:
    """A library's drawing replaces a traced one only if it is sure, and looks the same."""
    from wirelift.parsing.icon_likeness import square_for  # OpenCV is slow to import

    part = replace(part, alternatives=answer.matches)
    if not part.ink:
        return replace(part, icon=answer.matches[0].name if answer.sure else "")
    is_plain = all(shape.fill == CURRENT_COLOR for shape in part.ink)
    if answer.sure and is_plain and (square := square_for(answer.matches[0].shapes, part)):
        box = Box.around(square.centre, *[square.width / ICON_OVERHANG] * 2).scaled(1)
        return replace(part, icon=answer.matches[0].name, box=box, ink=(), picture=b"")
    return replace(part, picture=b"")


def caption_of(icon: Component, screen: Component) -> str:
    """The nearest few words that are under the icon, or level with it."""
    (x, y), side = icon.box.centre, max(icon.box.width, icon.box.height)

    def gap(box: Box) -> float:
        if box.x < x < box.right and box.centre[1] > y:
            return box.y - icon.box.bottom
        if abs(box.centre[1] - y) < max(box.height, side) / 2:
            return max(box.x - icon.box.right, 2 * (icon.box.x - box.right))
        return math.inf

    captions = [
        (gap(part.box), part.text)
        for part in screen.walk()
        if 0 < len(part.text) <= _LONGEST_CAPTION and gap(part.box) < _CAPTION_GAP * side
    ]
    return min(captions)[1] if captions else ""


def undrawn_names(screens: tuple[Component, ...]) -> set[str]:
    return {
        part.icon for screen in screens for part in screen.walk() if part.icon and not part.artwork
    }


def with_artwork(screens: tuple[Component, ...], icons: Icons) -> tuple[Component, ...]:
    """For icons that were named in a graph, or by hand. An unknown name stays a placeholder."""
    names = undrawn_names(screens)
    drawings = icons.get(names)
    drawings |= _meant_by(names - set(drawings), icons)

    def drawn(part: Component) -> Component:
        if part.artwork or part.icon not in drawings:
            return part
        match = IconMatch(part.icon, 1, drawings[part.icon])
        return replace(part, alternatives=(match, *part.alternatives))

    return tuple(screen.changed(drawn) for screen in screens)


def _meant_by(names: set[str], icons: Icons) -> dict[str, Artwork]:
    """A name in another case, such as "Heart", or a word for one, such as "back"."""
    words = sorted(name for name in names if name.strip() and len(name) <= MAX_QUERY_WORDS_LENGTH)
    words = words[:MAX_ICON_QUERIES]
    queries = [IconQuery(words=_IN_INTERFACES.get(word.casefold(), word)) for word in words]
    answers = icons.find(queries, 1) if queries else []
    return {
        word: answer.matches[0].shapes
        for word, answer in zip(words, answers, strict=True)
        if answer.sure or (answer.matches and word.isalpha())
    }
