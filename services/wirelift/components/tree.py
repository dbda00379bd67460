"""The tree of components that everything produces or consumes."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def from_xyxy(cls, x0: float, y0: float, x1: float, y1: float) -> "Box":
        """Rounded to a tenth of a pixel, so that files read well."""
        x0, y0, x1, y1 = (round(float(value), 1) + 0.0 for value in (x0, y0, x1, y1))
        return cls(x0, y0, round(x1 - x0, 1), round(y1 - y0, 1))

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def xyxy(self) -> tuple[float, float, float, float]:
        return self.x, self.y, self.right, self.bottom


@dataclass(frozen=True)
class Component:
    """The fields are those of `wirelift.v1.Component`, where each is described."""

    id: str
    type: str
    box: Box
    score: float | None = None
    children: tuple["Component", ...] = ()
    text: str = ""
    icon: str = ""
    floating: bool = False
    canvas: bool = False

    def walk(self) -> Iterator["Component"]:
        """This component and all inside it, each parent before its children."""
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True)
class Document:
    width: int
    height: int
    kind: str
    screens: tuple[Component, ...] = ()

    def walk(self) -> Iterator[Component]:
        for screen in self.screens:
            yield from screen.walk()


@dataclass(frozen=True)
class Layouts:
    layouts: tuple[Component, ...]  # screens, best first
    seed: int | None = None  # gives the same layouts again
    device: str = ""  # where the model ran
