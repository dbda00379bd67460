"""The tree of components that everything produces or consumes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from wirelift.core.artwork import Artwork, artwork_svg, check_color
from wirelift.core.copying import replace
from wirelift.core.errors import InputError
from wirelift.core.limits import MAX_CANVAS_SIDE
from wirelift.core.looks import Gradient, Runs, Shadow, check_font, check_sides

LEFT, CENTER, RIGHT = ALIGNMENTS = ("left", "center", "right")
TURNS = (0, 90, 180, 270)


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def from_xyxy(cls, x0: float, y0: float, x1: float, y1: float) -> "Box":
        """Rounded to a tenth of a pixel, so that files read well."""
        x0, y0, x1, y1 = [round(float(value), 1) + 0.0 for value in (x0, y0, x1, y1)]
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

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @classmethod
    def around(cls, centre: tuple[float, float], width: float, height: float) -> "Box":
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    def scaled(self, factor: float) -> "Box":
        return Box.from_xyxy(*(value * factor for value in self.xyxy))


@dataclass(frozen=True)
class Style:
    """The fields are those of `wirelift.v1.Style`. Exports rely on these checks."""

    fill: str = ""
    stroke: str = ""
    stroke_width: float = 0
    radius: float = 0
    color: str = ""
    font_size: float = 0
    bold: bool = False
    align: str = ""
    gradient: Gradient | None = None
    shadow: Shadow | None = None
    sides: tuple[str, ...] = ()
    font: str = ""

    def __post_init__(self) -> None:
        blended = self.gradient.colors if self.gradient else ()
        for color in (self.fill, self.stroke, self.color, *blended):
            check_color(color)
        if self.shadow:
            check_color(self.shadow.color)
        check_sides(self.sides)
        check_font(self.font)
        if self.align not in ("", *ALIGNMENTS):
            raise InputError(f"align must be left, center or right, not {self.align[:40]!r}")
        sizes = (self.stroke_width, self.radius, self.font_size)
        if not all(0 <= size <= MAX_CANVAS_SIDE for size in sizes):
            raise InputError(f"a style's sizes must be from 0 to {MAX_CANVAS_SIDE}")

    def scaled(self, factor: float) -> "Style":
        return replace(
            self,
            stroke_width=min(round(self.stroke_width * factor, 1), MAX_CANVAS_SIDE),
            radius=min(round(self.radius * factor, 1), MAX_CANVAS_SIDE),
            font_size=min(round(self.font_size * factor, 1), MAX_CANVAS_SIDE),
            shadow=self.shadow and self.shadow.scaled(factor),
        )


@dataclass(frozen=True)
class IconMatch:
    name: str
    score: float
    shapes: Artwork = field(default=(), repr=False)

    @property
    def svg(self) -> str:
        return artwork_svg(self.shapes)


@dataclass(frozen=True)
class IconMatches:
    matches: tuple[IconMatch, ...] = ()  # best first
    sure: bool = False  # the first is likely enough to be used without asking


@dataclass(frozen=True)
class Reading:
    text: str
    score: float


@dataclass(frozen=True)
class Arrow:
    tail: tuple[float, float]
    head: tuple[float, float]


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
    style: Style | None = None
    picture: bytes = field(default=b"", repr=False)
    alternatives: tuple[IconMatch, ...] = ()
    corners: tuple[tuple[float, float], ...] = ()
    checked: bool = False
    pinned: bool = False
    density: float = 0
    name: str = ""
    link: str = ""
    readings: tuple[Reading, ...] = ()
    ink: Artwork = field(default=(), repr=False)
    doubtful: bool = False
    size: tuple[float, float] | None = None
    runs: Runs = ()

    @property
    def artwork(self) -> Artwork:
        """The drawing of its icon, if it carries that."""
        return next((m.shapes for m in self.alternatives if m.name == self.icon), ())

    def changed(self, change: Callable[["Component"], "Component"]) -> "Component":
        """Apply `change` to every component of the tree, children first."""
        return change(replace(self, children=tuple(c.changed(change) for c in self.children)))

    def keeping(self, is_kept: Callable[["Component"], object]) -> "Component":
        """Each child that isn't kept gives its place to its own children."""
        kept = (
            c for child in self.children for c in ([child] if is_kept(child) else child.children)
        )
        return replace(self, children=tuple(kept))

    def scaled(self, factor: float) -> "Component":
        return self.changed(
            lambda c: replace(
                c,
                box=c.box.scaled(factor),
                density=round(c.density * factor, 4),
                style=c.style and c.style.scaled(factor),
                corners=tuple((round(x * factor, 1), round(y * factor, 1)) for x, y in c.corners),
            )
        )

    def walk(self) -> Iterator["Component"]:
        """This component and all inside it, each parent before its children."""
        waiting = [self]
        while waiting:
            yield (component := waiting.pop())
            waiting += reversed(component.children)


@dataclass(frozen=True)
class Page:
    box: Box
    turn: int = 0


@dataclass(frozen=True)
class Document:
    width: int
    height: int
    kind: str
    screens: tuple[Component, ...] = ()
    image_name: str = field(default="", compare=False)
    turn: int = 0
    notes: tuple[Component, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    pages: tuple[Page, ...] = ()

    def walk(self) -> Iterator[Component]:
        for screen in self.screens:
            yield from screen.walk()


@dataclass(frozen=True)
class Layouts:
    layouts: tuple[Component, ...]  # screens, best first
    seed: int | None = None  # gives the same layouts again
    device: str = ""  # where the model ran


Result = Document | Layouts


def screens_of(result: Result) -> tuple[Component, ...]:
    return result.screens if isinstance(result, Document) else result.layouts


def combined(results: Sequence[Result]) -> Result:
    """The lines of a `generate` run as one result."""
    if len(results) == 1:
        return results[0]
    if any(isinstance(result, Document) for result in results):
        raise InputError(f"it holds {len(results)} parsed results; give each a file of its own")
    return Layouts(tuple(screen for result in results for screen in screens_of(result)))


def with_screens(result: Result, screens: tuple[Component, ...]) -> Result:
    if isinstance(result, Document):
        return replace(result, screens=screens)
    return replace(result, layouts=screens)
