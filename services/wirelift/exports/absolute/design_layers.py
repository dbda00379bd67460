"""A design's elements, in the boxes that flexbox gives them, to the layers that show them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from wirelift.core import design as d
from wirelift.core.errors import naming
from wirelift.core.looks import runs_over
from wirelift.core.spelling import quote
from wirelift.core.tree import CENTER, LEFT, RIGHT, Box
from wirelift.core.vocabulary import TOGGLES
from wirelift.core.words import writable
from wirelift.design.arrange import surface_style
from wirelift.design.flexbox import Placed, lay_out
from wirelift.exports.absolute.controls import slider, table_rules, toggle
from wirelift.exports.absolute.layers import Glyph, Layer, Mark, Prototype, Words, layer_name
from wirelift.exports.absolute.notes import draw_note
from wirelift.exports.absolute.surfaces import surface_marks
from wirelift.exports.drawings import drawing_of
from wirelift.exports.spelling import screen_title

_ALIGNMENTS = {d.START: LEFT, d.CENTER: CENTER, d.END: RIGHT}
_LEAST_SIDE = 0.1  # points
_MOST_NAMING = 8  # elements, of which one gives a layer its name


def draw(design: d.Design) -> Prototype:
    indices = {screen.id: index for index, screen in enumerate(design.screens)}
    screens = (
        replace(
            _Artist(design, indices, index).layer(lay_out(screen, design.text_styles), ""),
            name=screen_title(screen, index),
        )
        for index, screen in enumerate(design.screens)
    )
    notes = (
        draw_note(note.id, note.text, note.ink, indices.get(note.screen))
        for note in design.notes
        if note.text or note.ink
    )
    return Prototype(tuple(screens), tuple(notes), any(screen.name for screen in design.screens))


class _Artist:
    def __init__(self, design: d.Design, indices: dict[str, int], screen: int) -> None:
        self._design, self._indices, self._screen = design, indices, screen

    def layer(self, placed: Placed, toggle_type: str) -> Layer:
        """`toggle_type` is that of the toggle around it, which says what a mark looks like."""
        element = placed.element
        toggle_type = element.type if element.type in TOGGLES else toggle_type
        box = Box(
            placed.x, placed.y, max(placed.width, _LEAST_SIDE), max(placed.height, _LEAST_SIDE)
        )
        with naming(f"element {quote(element.id)}"):
            marks = (*self._surface(element, box), *self._content(placed, box, toggle_type))
        inside = (self.layer(child, toggle_type) for child in sorted(placed.children, key=_depth))
        children = tuple(child for child in inside if not _is_spacer(child))
        link = self._indices.get(element.link)
        link = None if link == self._screen else link
        kind = writable(element.type)
        return Layer(
            element.id, kind, element_name(element), box, marks, children, link, element.doubtful
        )

    def _surface(self, element: d.Element, box: Box) -> Iterator[Mark]:
        picture = self._design.pictures.get(element.picture, b"")
        return surface_marks(box, surface_style(element.surface, self._design), picture)

    def _content(self, placed: Placed, box: Box, toggle_type: str) -> Iterator[Mark]:
        element, colors = placed.element, self._design.colors
        padding = element.stack.padding
        inner = Box(
            box.x + padding.left,
            box.y + padding.top,
            max(box.width - padding.across, _LEAST_SIDE),
            max(box.height - padding.down, _LEAST_SIDE),
        )
        if element.text:
            style = self._design.text_styles[element.text_style]
            lines = tuple(map(writable, placed.lines))
            runs = tuple(run.recolored(colors.__getitem__) for run in element.runs)
            yield Words(
                replace(inner, height=style.line_height * len(lines)),
                lines,
                style.size,
                colors[element.color or "text"],
                style.bold,
                _ALIGNMENTS[element.text_align],
                style.font,
                runs_over(runs, lines),
            )
        elif drawing := drawing_of(element, self._design):
            yield Glyph(drawing.fitted(inner), drawing.artwork, colors[drawing.color], drawing.view)
        elif element.picture or element.children:
            return
        elif element.type == d.MARK or element.type in TOGGLES:
            own = {"accent": colors[element.color or "accent"]}
            yield from toggle(toggle_type, box, element.checked, {**colors, **own})
        elif element.type == "slider":
            yield from slider(box, colors)
        elif element.type == "table":
            yield from table_rules(box, colors)


def _depth(placed: Placed) -> int:
    anchor = placed.element.anchor
    return bool(placed.element.dock) if anchor is None else -1 if anchor.behind else 2


def _is_spacer(layer: Layer) -> bool:
    return layer.type == d.GROUP and not (layer.marks or layer.children) and layer.link is None


def element_name(element: d.Element) -> str:
    inside = list(islice(element.walk(), _MOST_NAMING))
    kind = element.type
    if kind == d.GROUP:
        kind = element.repeat.rstrip("-0123456789") or element.stack.direction or "column"
    return layer_name(kind, [e.text for e in inside] + [e.icon for e in inside[:2]])
