"""A prototype in boxes: named, nested layers that hold four kinds of mark."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import ClassVar

from wirelift.core.artwork import Artwork, artwork_svg
from wirelift.core.looks import Gradient, Runs, Shadow
from wirelift.core.tree import CENTER, LEFT, RIGHT, Box
from wirelift.exports.drawings import SQUARE
from wirelift.exports.spelling import data_url, one_line, type_title
from wirelift.images.typeface import CAP_HEIGHT

_LONGEST_NAME = 32  # letters


@dataclass(frozen=True)
class Rect:
    box: Box  # its outline lies inside this
    fill: str = ""
    stroke: str = ""
    stroke_width: float = 0
    radius: float = 0
    gradient: Gradient | None = None  # over its fill
    shadow: Shadow | None = None


@dataclass(frozen=True)
class Words:
    box: Box  # its height is shared equally by the lines
    lines: tuple[str, ...]
    size: float
    color: str
    bold: bool = False
    align: str = LEFT
    font: str = ""
    runs: tuple[Runs, ...] = ()  # for each line, or for none

    @property
    def line_height(self) -> float:
        return self.box.height / len(self.lines)

    @property
    def anchor(self) -> float:
        return self.box.x + self.box.width * {LEFT: 0, CENTER: 0.5, RIGHT: 1}[self.align]

    def baseline(self, line: int) -> float:
        return self.box.y + (line + 0.5) * self.line_height + CAP_HEIGHT / 2 * self.size


@dataclass(frozen=True)
class Glyph:
    box: Box  # of the same shape as `view`
    artwork: Artwork
    color: str
    view: Box = SQUARE  # the part of the artwork's square that fills the box
    media_type: ClassVar[str] = "image/svg+xml"

    @property
    def data(self) -> bytes:
        return artwork_svg(self.artwork, self.color, astuple(self.view)).encode()


@dataclass(frozen=True)
class Photo:
    box: Box
    data: bytes
    media_type: str
    radius: float = 0

    @property
    def url(self) -> str:
        return data_url(self.data, self.media_type)


Mark = Rect | Words | Glyph | Photo


@dataclass(frozen=True)
class Layer:
    id: str
    type: str
    name: str
    box: Box
    marks: tuple[Mark, ...]  # from the back
    children: tuple["Layer", ...]  # in front of the marks
    link: int | None = None  # the index of the screen that it leads to, or that a note is beside
    doubtful: bool = False

    @property
    def backdrop(self) -> Rect | None:
        """The mark that fills its whole box, which some formats make the layer's own."""
        first = self.marks[0] if self.marks else None
        return first if isinstance(first, Rect) and first.box == self.box else None

    @property
    def foreground(self) -> tuple[Mark, ...]:
        return self.marks[self.backdrop is not None :]

    def walk(self) -> Iterator["Layer"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True)
class Prototype:
    screens: tuple[Layer, ...]
    notes: tuple[Layer, ...] = ()
    is_named: bool = False  # some screen has a name of its own

    @cached_property
    def is_linked(self) -> bool:
        return any(layer.link is not None for screen in self.screens for layer in screen.walk())

    def notes_beside(self, screen: int | None) -> list[Layer]:
        """With None, those that belong to no screen."""
        return self._notes_by_screen.get(screen, [])

    @cached_property
    def _notes_by_screen(self) -> dict[int | None, list[Layer]]:
        notes = defaultdict(list)
        for note in self.notes:
            notes[note.link].append(note)
        return notes


def layer_name(type_name: str, labels: Iterable[str]) -> str:
    """Such as "Button: Sign in", from the first label that isn't empty."""
    label, title = one_line(next(filter(None, labels), "")), type_title(type_name)
    label = label if len(label) <= _LONGEST_NAME else label[:_LONGEST_NAME].rstrip() + "…"
    return f"{title}: {label}" if label else title
