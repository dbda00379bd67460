"""A tree's components to layers, each in its own box, for editors that drag those boxes."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice

from wirelift.core.artwork import ICON_OVERHANG
from wirelift.core.canvas import on_canvas
from wirelift.core.errors import naming
from wirelift.core.scale import (
    measured_pixels_per_point,
    pixels_per_point,
    sketched_pixels_per_point,
)
from wirelift.core.spelling import quote
from wirelift.core.tree import (
    CENTER,
    LEFT,
    Box,
    Component,
    Document,
    Result,
    Style,
    screens_of,
)
from wirelift.core.vocabulary import (
    CONTROLS,
    FIELDS,
    FLOATING,
    OVERLAYS,
    SKETCH,
    TEXTS,
    TOGGLES,
    TYPES,
)
from wirelift.core.words import writable
from wirelift.exports.absolute import tree_theme as theme
from wirelift.exports.absolute.ink import ink_glyph
from wirelift.exports.absolute.layers import Glyph, Layer, Mark, Prototype, layer_name
from wirelift.exports.absolute.notes import draw_note
from wirelift.exports.absolute.surfaces import surface_marks
from wirelift.exports.absolute.tree_ornaments import ornaments, outline, toggle_box
from wirelift.exports.absolute.typesetting import filler, typeset
from wirelift.exports.spelling import type_title

_ICON_SIDES = (24, 40, 72)
_DOODLE_OVERSIZE = 1.4  # over a named icon in its place, as a doodle has finer lines
_MOST_COMPARED = 200


def draw(result: Result) -> Prototype:
    """A layer for each screen and each note, in points."""
    kind, notes = (result.kind, result.notes) if isinstance(result, Document) else ("", ())
    screens = screens_of(result)
    # Variations of a screen all have its id, so no link can tell them apart.
    uses = Counter(screen.id for screen in screens)
    indices = {s.id: index for index, s in enumerate(screens) if s.id and uses[s.id] == 1}
    layers = (
        replace(
            draw_screen(in_points(screen, kind), indices),
            name=" ".join(writable(screen.name).split()) or f"Screen {number}",
        )
        for number, screen in enumerate(screens, 1)
    )
    cards = (
        draw_note(note.id, note.text, note.ink, indices.get(note.link))
        for note in notes
        if note.text or note.ink
    )
    return Prototype(tuple(layers), tuple(cards), any(screen.name for screen in screens))


def in_points(screen: Component, kind: str, straighten: bool = True) -> Component:
    is_laid_out = screen.canvas
    screen = on_canvas(screen if straighten else replace(screen, corners=(), size=None))
    size = (screen.box.width, screen.box.height)
    if screen.density:
        density = screen.density
    elif kind == SKETCH:
        density = sketched_pixels_per_point(size)
    else:  # the text boxes of a layout may be any height, so they are no measure
        density = pixels_per_point(size) if is_laid_out else measured_pixels_per_point(screen)
    return screen.scaled(1 / density)


def draw_screen(screen: Component, indices: Mapping[str, int]) -> Layer:
    """`indices` are those of the screens that a link may lead to, by their ids."""
    return _Artist(screen, indices).layer(screen, None)


class _Artist:
    def __init__(self, screen: Component, indices: Mapping[str, int]) -> None:
        self._screen, self._theme, self._indices = screen, theme.Theme(screen), indices

    def layer(self, part: Component, parent: Component | None) -> Layer:
        is_themed = part.style is None
        box = replace(part.box, width=max(part.box.width, 0.1), height=max(part.box.height, 0.1))
        part = replace(part, box=box, text=writable(part.text), type=writable(part.type))
        if (
            part.type in CONTROLS
            and part.text
            and sum(child.type in TEXTS for child in part.children) == 1
        ):
            # A control's own text is a correction of its caption.
            recaptioned = (
                replace(c, text=part.text, picture=b"") if c.type in TEXTS else c
                for c in part.children
            )
            part = replace(part, children=tuple(recaptioned))
        if is_themed:
            part = replace(part, style=self._theme.style(part, parent))
            part = replace(part, children=self._theme.arranged(part))
        with naming(f"component {quote(part.id)}"):
            marks = tuple(self._marks(part, parent, is_themed))
        return Layer(
            part.id,
            part.type,
            _name(part),
            part.box,
            marks,
            tuple(self.layer(c, part) for c in _from_the_back(part.children)),
            None if part.link == self._screen.id else self._indices.get(part.link),
            part.doubtful,
        )

    def _marks(self, part: Component, parent: Component | None, is_themed: bool) -> Iterator[Mark]:
        yield from surface_marks(part.box, part.style or Style(), part.picture)
        if part.type == "icon" and not part.picture:
            yield _icon(part, is_themed)
        elif is_themed and not part.picture:
            yield from ornaments(part, self._screen.box)
        if part.type in TEXTS and not part.picture:
            yield self._words(part, parent, is_themed)
        elif not any(child.type in TEXTS for child in part.children):
            yield from _caption(part, is_themed)

    def _words(self, part: Component, parent: Component | None, is_themed: bool) -> Mark:
        box = part.box
        is_centred = parent and abs(box.centre[0] - parent.box.centre[0]) < 3 < box.x - parent.box.x
        style = _text_style(part, CENTER if is_centred else LEFT)
        if part.ink and not part.text:
            return ink_glyph(part.ink, box, style.color, style.align)
        text = part.text or filler(box, style, is_one_line=part.type != "paragraph")
        words = typeset(text, box, style, not is_themed, part.runs)
        if is_themed and part.type == "paragraph" and words.box.height < box.height:
            return replace(words, box=replace(words.box, y=box.y))
        return words


def _from_the_back(siblings: tuple[Component, ...]) -> list[Component]:
    """Reading order, except that nothing goes over text, or over a smaller sibling."""
    ordered: list[Component] = []
    for part in sorted(siblings, key=lambda c: c.floating and c.type not in FLOATING):
        recent = range(max(len(ordered) - _MOST_COMPARED, 0), len(ordered))
        ordered.insert(next((k for k in recent if _hides(part, ordered[k])), len(ordered)), part)
    return ordered


def _hides(part: Component, other: Component) -> bool:
    a, b = part.box, other.box
    if a.y > b.y + b.height + 2:  # most are on an earlier row, so this saves most of the time
        return False
    matters = other.type in TEXTS or (b.area < a.area and not part.floating)
    overlap = min(a.right - b.x, b.right - a.x, a.bottom - b.y, b.bottom - a.y)
    return (
        part.type not in TEXTS | OVERLAYS
        and matters
        and overlap > (-2 if other.type in TEXTS and part.picture else 2)
    )


def _icon(part: Component, is_themed: bool) -> Glyph:
    box, color = part.box, (part.style and part.style.color) or theme.INK
    side = max(box.width, box.height)
    if is_themed:  # doodles come in all sizes, and a set of icons shouldn't
        room = min(box.width, box.height)  # a long box, as in a tab bar, is no larger an icon
        side = min(side, next((s for s in _ICON_SIDES if room < s * 2.3), room * 0.7))
    if part.ink and not part.artwork:
        shrink = min(_DOODLE_OVERSIZE * side / min(box.width, box.height), 1)
        place = Box.around(box.centre, box.width * shrink, box.height * shrink)
        return ink_glyph(part.ink, place, color)
    if not part.artwork:
        return outline("unknown icon", box.centre, min(side, _ICON_SIDES[0]), theme.FAINT)
    side *= 1 if is_themed else ICON_OVERHANG
    return Glyph(Box.around(box.centre, side, side), part.artwork, color)


def _text_style(part: Component, usual_align: str) -> Style:
    style = part.style or Style()
    return replace(
        style,
        color=style.color or theme.INK,
        font_size=style.font_size or 15,
        align=style.align or usual_align,
    )


def _caption(part: Component, is_themed: bool) -> Iterator[Mark]:
    """For a component that has words or an icon of its own, as those of a graph do."""
    box, style = part.box, _text_style(part, CENTER)
    if part.ink and not (part.text or part.artwork or part.type == "icon"):
        yield ink_glyph(part.ink, box, style.color)
        return
    is_bare = is_themed and not (part.children or part.artwork)
    needs_words = is_bare and (part.type == "button" or part.type not in TYPES)
    text = part.text or (type_title(part.type) if needs_words else "")
    inset = min(theme.PADDING, box.width / 8)
    start, end = box.x + inset, box.right - inset
    if part.type in TOGGLES:
        start, end = toggle_box(part).right + 10, box.right
    elif part.type in FIELDS - {"text_input", "text_area"}:
        end -= theme.MARK
    if needs_words and not part.text and box.width < 1.3 * box.height:
        yield outline("unknown icon", box.centre, min(theme.MARK, box.width), style.color)
        return
    if part.artwork and part.type != "icon":
        x = start + theme.MARK / 2 if text or part.type in FIELDS else box.centre[0]
        yield Glyph(
            Box.around((x, box.centre[1]), theme.MARK, theme.MARK), part.artwork, style.color
        )
        start += theme.MARK + 8
    if text and part.type not in ("icon", "avatar", "chart"):
        height = min(box.height, 48) if part.type == "text_area" else box.height
        yield typeset(text, Box(start, box.y, max(end - start, 8), height), style, False)


def _name(part: Component) -> str:
    inside = list(islice(part.walk(), 8))
    return layer_name(part.type, [c.text for c in inside] + [c.icon for c in inside[:2]])
