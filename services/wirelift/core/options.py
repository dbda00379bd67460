"""What a caller may ask of a service, checked once for every way of calling it."""

import math
from dataclasses import dataclass

from wirelift.core.errors import InputError
from wirelift.core.limits import (
    MAX_FRAMES,
    MAX_LAYOUTS,
    MAX_MATCHES,
    MAX_QUERY_WORDS_LENGTH,
    MAX_STROKE_POINTS,
)
from wirelift.core.tree import TURNS, Box
from wirelift.core.vocabulary import KINDS, SCREENSHOT

AUTO = "auto"
VARY, TIDY, RESIZE = MODES = ("vary", "tidy", "resize")
DEFAULT_COUNT = 4
DEFAULT_MATCHES = 5


@dataclass(frozen=True)
class DetectOptions:
    min_score: float | None = None
    kind: str = AUTO
    details: bool = False
    turn: int | None = None
    frames: tuple[Box, ...] = ()

    def __post_init__(self) -> None:
        if self.min_score is not None and not 0 <= self.min_score <= 1:
            raise InputError(f"the minimum score must be from 0 to 1, not {self.min_score}")
        if self.kind not in (AUTO, *KINDS):
            raise InputError(f"the kind must be auto, screenshot or sketch, not {self.kind[:40]!r}")
        if self.turn not in (None, *TURNS):
            raise InputError(f"a turn must be 0, 90, 180 or 270, not {self.turn}")
        if self.frames and self.kind == SCREENSHOT:
            raise InputError("only a sketch has frames")
        if len(self.frames) > MAX_FRAMES:
            raise InputError(f"{len(self.frames)} frames are over the limit of {MAX_FRAMES}")
        if not all(math.isfinite(edge) for frame in self.frames for edge in frame.xyxy):
            raise InputError("a frame's edges must be finite numbers")


@dataclass(frozen=True)
class ParseOptions:
    detect: DetectOptions = DetectOptions(details=True)
    tidy: bool = False


Strokes = tuple[tuple[tuple[float, float], ...], ...]


@dataclass(frozen=True)
class IconQuery:
    """The fields are those of `wirelift.v1.IconQuery`, where each is described."""

    image: bytes = b""
    strokes: Strokes = ()
    words: str = ""
    in_interface: bool = False
    in_wireframe: bool = False

    def __post_init__(self) -> None:
        if self.image and self.strokes:
            raise InputError("give an image or strokes, not both")
        if not (self.image or any(self.strokes) or self.words.strip()):
            raise InputError("give a sketch, or words, or both")
        if len(self.words) > MAX_QUERY_WORDS_LENGTH:
            raise InputError(f"the words are over the limit of {MAX_QUERY_WORDS_LENGTH} characters")
        if sum(map(len, self.strokes)) > MAX_STROKE_POINTS:
            raise InputError(f"the strokes are over the limit of {MAX_STROKE_POINTS:,} points")
        numbers = (value for stroke in self.strokes for point in stroke for value in point)
        if not all(math.isfinite(value) and abs(value) < 1e9 for value in numbers):
            raise InputError("a stroke's points must be finite numbers")


def check_match_count(count: int) -> None:
    if not 1 <= count <= MAX_MATCHES:
        raise InputError(f"the number of matches must be from 1 to {MAX_MATCHES}, not {count}")


@dataclass(frozen=True)
class GenerateOptions:
    count: int = DEFAULT_COUNT
    seed: int | None = None
    raw: bool = False
    mode: str = VARY
    canvas: tuple[float, float] | None = None

    def __post_init__(self) -> None:
        if not 1 <= self.count <= MAX_LAYOUTS:
            raise InputError(
                f"the number of layouts must be from 1 to {MAX_LAYOUTS}, not {self.count}"
            )
        if self.seed is not None and not 0 <= self.seed < 2**32:
            raise InputError(f"the seed must be from 0 to {2**32 - 1}, not {self.seed}")
        if self.mode not in MODES:
            raise InputError(f"the mode must be vary, tidy or resize, not {self.mode[:40]!r}")
        if (self.mode == RESIZE) != (self.canvas is not None):
            raise InputError("resize needs a canvas, and only resize takes one")
        if self.raw and self.mode != VARY:
            raise InputError(f"{self.mode} is the solver's work, so it can't be raw")
