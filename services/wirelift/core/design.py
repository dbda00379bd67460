"""What people edit and export: screens as stacks, in points, with shared styles.

The fields are those of the messages in design.proto, where each is described.
"""

import hashlib
import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from wirelift.core import looks
from wirelift.core.artwork import Artwork
from wirelift.core.copying import replace
from wirelift.core.looks import Gradient, Runs, Shadow

FORMAT = 1

GROUP, MARK, TABLE_CELL = "group", "mark", "table_cell"  # the types that only a design has
TABLE_ROW = "table_row"
HUG, FILL, FIXED = MODES = ("", "fill", "fixed")
COLUMN, ROW, GRID = DIRECTIONS = ("", "row", "grid")
START, CENTER, END = PLACES = ("", "center", "end")
BETWEEN = "between"
TOP, RIGHT, BOTTOM, LEFT = looks.SIDES
PRIMARY, SECONDARY = "primary", "secondary"
# Every design has colours of these names, which its theme gives.
ROLES = (
    "background", "surface", "wash", "line", "faint", "muted", "text", "accent", "on-accent",
    "tint", "link",
)  # fmt: skip


@dataclass(frozen=True)
class Edges:
    top: float = 0
    right: float = 0
    bottom: float = 0
    left: float = 0

    @property
    def across(self) -> float:
        return self.left + self.right

    @property
    def down(self) -> float:
        return self.top + self.bottom


@dataclass(frozen=True)
class Sizing:
    mode: str = HUG
    value: float = 0
    least: float = 0
    most: float = 0


def fixed(points: float) -> Sizing:
    return Sizing(FIXED, points)


def fill(share: float = 1, least: float = 0, most: float = 0) -> Sizing:
    return Sizing(FILL, share, least, most)


def hug(least: float = 0, most: float = 0) -> Sizing:
    return Sizing(HUG, 0, least, most)


# Elements share their defaults, which are then quick to make and to compare.
_NO_EDGES, _HUGGING = Edges(), Sizing()


@dataclass(frozen=True)
class Stack:
    direction: str = COLUMN
    gap: float = 0
    line_gap: float = 0
    padding: Edges = _NO_EDGES
    justify: str = START
    align: str = START
    wrap: bool = False
    columns: int = 0
    least_column: float = 0


@dataclass(frozen=True)
class Anchor:
    across: str = START
    down: str = START
    behind: bool = False


@dataclass(frozen=True)
class Surface:
    fill: str = ""
    stroke: str = ""
    stroke_width: float = 0
    radius: float = 0
    sides: tuple[str, ...] = ()
    gradient: Gradient | None = None
    shadow: Shadow | None = None


_COLUMN, _UNPAINTED = Stack(), Surface()


@dataclass(frozen=True)
class Element:
    id: str
    type: str
    width: Sizing = _HUGGING
    height: Sizing = _HUGGING
    margin: Edges = _NO_EDGES
    stack: Stack = _COLUMN
    children: tuple["Element", ...] = ()
    surface: Surface = _UNPAINTED
    text: str = ""
    text_style: str = ""
    text_align: str = START
    one_line: bool = False
    color: str = ""
    icon: str = ""
    picture: str = ""
    ratio: float = 0
    ink: Artwork = field(default=(), repr=False)
    anchor: Anchor | None = None
    dock: str = ""
    repeat: str = ""
    emphasis: str = ""
    labels: str = ""
    link: str = ""
    name: str = ""
    checked: bool = False
    doubtful: bool = False
    filler: bool = False
    runs: Runs = ()

    @property
    def stacked(self) -> tuple["Element", ...]:
        """The children that don't float."""
        return tuple([child for child in self.children if child.anchor is None])

    @property
    def is_plain_group(self) -> bool:
        """It only places its children: nothing shows it, and it leads nowhere."""
        return self.type == GROUP and not (self.link or self.picture) and self.surface == _UNPAINTED

    def changed(self, change: Callable[["Element"], "Element"]) -> "Element":
        """Apply `change` to every element of the tree, children first."""
        if not self.children:
            return change(self)
        children = tuple([child.changed(change) for child in self.children])
        is_same = all(map(operator.is_, children, self.children))
        return change(self if is_same else replace(self, children=children))

    def walk(self) -> Iterator["Element"]:
        """This element and all inside it, each parent before its children."""
        waiting = [self]
        while waiting:
            yield (element := waiting.pop())
            waiting += reversed(element.children)


@dataclass(frozen=True)
class TextStyle:
    size: float
    line_height: float
    bold: bool = False
    font: str = ""


@dataclass(frozen=True)
class Note:
    id: str
    text: str = ""
    screen: str = ""
    ink: Artwork = field(default=(), repr=False)


@dataclass(frozen=True)
class Theme:
    name: str = ""
    accent: str = ""


@dataclass(frozen=True)
class Design:
    screens: tuple[Element, ...] = ()
    colors: Mapping[str, str] = field(default_factory=dict)
    text_styles: Mapping[str, TextStyle] = field(default_factory=dict)
    icons: Mapping[str, Artwork] = field(default_factory=dict, repr=False)
    pictures: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    notes: tuple[Note, ...] = ()
    name: str = ""

    def walk(self) -> Iterator[Element]:
        for screen in self.screens:
            yield from screen.walk()


def picture_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
