"""What a caller may ask of a service, checked once for every way of calling it."""

from dataclasses import dataclass

from wirelift.components.errors import InputError
from wirelift.components.limits import MAX_LAYOUTS
from wirelift.components.vocabulary import KINDS

AUTO = "auto"
VARY, TIDY, RESIZE = MODES = ("vary", "tidy", "resize")
DEFAULT_COUNT = 4


@dataclass(frozen=True)
class DetectOptions:
    min_score: float | None = None
    kind: str = AUTO

    def __post_init__(self) -> None:
        if self.min_score is not None and not 0 <= self.min_score <= 1:
            raise InputError(f"the minimum score must be from 0 to 1, not {self.min_score}")
        if self.kind not in (AUTO, *KINDS):
            raise InputError(f"the kind must be auto, screenshot or sketch, not {self.kind[:40]!r}")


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
