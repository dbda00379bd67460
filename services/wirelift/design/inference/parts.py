"""An element on its way to a design: it has its content and its look, and still a box."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from wirelift.core.design import COLUMN, GROUP, TABLE_CELL, Element
from wirelift.core.vocabulary import TEXTS

ACROSS, DOWN = 0, 1
_CONTAINERS = frozenset({GROUP, "container", "card", "list_item", "list"})

Xyxy = tuple[float, float, float, float]


@dataclass(eq=False)
class Part:
    """Its box is in whole points. That of words is around their lines, and not their ink."""

    element: Element
    x0: float
    y0: float
    x1: float
    y1: float
    children: list["Part"] = field(default_factory=list)
    floats: list["Part"] = field(default_factory=list)
    direction: str = COLUMN
    columns: int = 0
    is_loose: bool = False  # nothing shows its edges, so it may be made wider
    is_behind: bool = False
    is_floating: bool = False
    grows: bool = False  # it takes the height that docked bars leave
    ink: Xyxy | None = None

    @property
    def type(self) -> str:
        return self.element.type

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def xyxy(self) -> Xyxy:
        return self.x0, self.y0, self.x1, self.y1

    @property
    def middle(self) -> float:
        x0, _, x1, _ = self.ink or self.xyxy
        return (x0 + x1) / 2

    @property
    def is_text(self) -> bool:
        return bool(self.element.text)

    @property
    def is_writing(self) -> bool:
        """Text, or the ink of handwriting that wasn't read."""
        return is_writing(self.element)

    def span(self, axis: int) -> tuple[float, float]:
        return (self.y0, self.y1) if axis else (self.x0, self.x1)

    @cached_property
    def has_words(self) -> bool:
        inside = self.element.walk() if self.element.children else (self.element,)
        return any(map(is_writing, inside)) or any(child.has_words for child in self.children)

    @cached_property
    def shape(self) -> int:
        """Equal for parts that hold the same kinds of thing in the same way, once grouped."""
        inside = tuple(child.shape for child in self.children)
        own = tuple(kind_of(element) for element in self.element.walk())
        return hash((own, self.direction if len(inside) > 1 else "", inside))

    def leaves(self) -> Iterator["Part"]:
        """What shows, with the loose groups around it left out."""
        if not self.is_loose:
            yield self
        for child in self.children * self.is_loose:
            yield from child.leaves()

    def walk(self) -> Iterator["Part"]:
        yield self
        for child in (*self.children, *self.floats):
            yield from child.walk()

    def scale_by(self, factor: float) -> None:
        for part in self.walk():
            part.x0, part.y0 = round(part.x0 * factor), round(part.y0 * factor)
            part.x1 = max(round(part.x1 * factor), part.x0 + 1)
            part.y1 = max(round(part.y1 * factor), part.y0 + 1)


def is_writing(element: Element) -> bool:
    return bool(element.text or (element.ink and element.type in TEXTS))


def kind_of(element: Element) -> str:
    """The detector's names for plain holders vary from one to the next, and so for words."""
    if element.type in _CONTAINERS:
        return "panel" if element.surface.fill or element.surface.stroke else GROUP
    return "text" if element.type in TEXTS else element.type


def is_table(part: Part) -> bool:
    return any(cell.type == TABLE_CELL for row in part.children[:1] for cell in row.children[:1])


def bounds(parts: Sequence[Part]) -> Xyxy:
    x0, y0, x1, y1 = zip(*[(p.x0, p.y0, p.x1, p.y1) for p in parts], strict=True)
    return min(x0), min(y0), max(x1), max(y1)


def group_of(parts: Sequence[Part], direction: str) -> Part:
    """It has no id until the whole design is numbered."""
    return Part(Element("", GROUP), *bounds(parts), list(parts), [], direction, is_loose=True)


def gaps_between(parts: Sequence[Part], axis: int) -> list[float]:
    return [b.span(axis)[0] - a.span(axis)[1] for a, b in pairwise(parts)]
