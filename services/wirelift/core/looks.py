"""The looks that a component's style and a design's surfaces and words have in common.

The fields are those of the messages in component.proto. A design's colours are names.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from wirelift.core.errors import InputError
from wirelift.core.limits import MAX_CANVAS_SIDE, MAX_GRADIENT_COLORS
from wirelift.core.spelling import unknown

TOP, RIGHT, BOTTOM, LEFT = SIDES = ("top", "right", "bottom", "left")
# The bundled families. The first is Inter, which needs no naming.
FONTS = ("", "Roboto", "Open Sans", "Arimo", "Noto Serif", "Roboto Mono")

Recolor = Callable[[str], str]


@dataclass(frozen=True)
class Gradient:
    angle: float = 0
    colors: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not (2 <= len(self.colors) <= MAX_GRADIENT_COLORS and all(self.colors)):
            raise InputError(f"a gradient needs from 2 to {MAX_GRADIENT_COLORS} colours")
        if not abs(self.angle) <= 360:
            raise InputError("a gradient's angle must be from -360 to 360")

    def recolored(self, change: Recolor) -> "Gradient":
        return replace(self, colors=tuple(map(change, self.colors)))


@dataclass(frozen=True)
class Shadow:
    x: float = 0
    y: float = 0
    blur: float = 0
    spread: float = 0
    color: str = ""

    def __post_init__(self) -> None:
        if not (self.color and self.blur >= 0):
            raise InputError("a shadow needs a colour, and a blur of 0 or more")
        if not all(abs(size) <= MAX_CANVAS_SIDE for size in self.sizes):
            raise InputError(f"a shadow's sizes can't be over {MAX_CANVAS_SIDE}")

    @property
    def sizes(self) -> tuple[float, float, float, float]:
        return self.x, self.y, self.blur, self.spread

    def scaled(self, factor: float) -> "Shadow":
        x, y, blur, spread = (round(size * factor, 1) + 0.0 for size in self.sizes)
        return Shadow(x, y, blur, spread, self.color)

    def recolored(self, change: Recolor) -> "Shadow":
        return replace(self, color=change(self.color))


@dataclass(frozen=True)
class Run:
    text: str = ""
    bold: bool = False
    color: str = ""
    underline: bool = False
    strike: bool = False

    def recolored(self, change: Recolor) -> "Run":
        return replace(self, color=change(self.color)) if self.color else self


Runs = tuple[Run, ...]


def check_font(font: str) -> None:
    if font not in FONTS:
        raise unknown("font", font, FONTS[1:])


def check_sides(sides: Sequence[str]) -> None:
    if len(set(sides) & set(SIDES)) != len(sides):
        raise InputError("an outline's sides are top, right, bottom and left, each at most once")


def runs_over(runs: Runs, lines: Sequence[str]) -> tuple[Runs, ...]:
    """The runs of each line, however the text is now spaced or broken.

    There are none if the runs don't spell the lines: the words were changed since.
    """
    if not runs or _letters([run.text for run in runs]) != _letters(lines):
        return ()
    looks = (look for run in runs for look in [replace(run, text="")] * len(_letters([run.text])))
    return tuple(_runs_of(line, [next(looks) for _ in _letters([line])]) for line in lines)


def runs_in(runs: Runs, text: str) -> Runs:
    """As `runs_over`, for one text."""
    return next(iter(runs_over(runs, [text])), ())


def _letters(texts: Sequence[str]) -> str:
    return "".join("".join(texts).split())


def _runs_of(line: str, looks: list[Run]) -> Runs:
    """`looks` are its letters'. A space goes with the letter before, unless that ends a rule."""
    spaced, seen = [], 0
    for letter in line if looks else "":
        seen += not letter.isspace()
        look = looks[max(seen - 1, 0)]
        if letter.isspace() and (look.underline or look.strike):
            after = looks[min(seen, len(looks) - 1)]
            look = look if after == look else replace(after, underline=False, strike=False)
        spaced.append((look, letter))
    return tuple(
        replace(look, text="".join(letter for _, letter in same))
        for look, same in groupby(spaced, key=lambda pair: pair[0])
    )
