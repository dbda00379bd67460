"""Things that hand out labelled images: sets of files, and the sketch synthesiser."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Protocol

import numpy as np

from wirelift.core.vocabulary import CONTROLS, SKETCH, TEXTS, TYPES
from wirelift.detection.screenshots.density import judge_density
from wirelift.detection.sizing import PHONE_WIDTH, working_scale, working_width
from wirelift.detection.surveyor import Surveyor
from wirelift_training.data.examples import Coverage, Example, Label, Record
from wirelift_training.data.tightening import tighten
from wirelift_training.dice import Dice
from wirelift_training.sketches.materials import Materials
from wirelift_training.sketches.page import draw_screen

# A page's kind, height and labels: all that the co-occurrence graphs need.
Layout = tuple[str, float, Sequence[Label]]

_LOOSELY_BOUNDED = CONTROLS | TEXTS | {"icon", "image", "switch"}
_HOLDS_UNLABELLED = CONTROLS | {"table", "web_view", "advertisement", "map", "pager_indicator"}
# Images with a type that is rarer than this are drawn more often (LVIS's repeat factors).
_RARE = 0.3
_MOST_REPEATS = 4
_SYNTHETIC_LAYOUTS = 400


class Source(Protocol):
    def draw(self, dice: Dice) -> Example: ...

    def layouts(self) -> Iterator[Layout]: ...


class Surveyed:
    """Each image's kind and working width, as parsing will judge them."""

    def __init__(self) -> None:
        self._surveyor = Surveyor(threads=1)  # one thread is safe to carry into a loader's process
        self._known: dict[Path, tuple[str, float]] = {}

    def __call__(self, record: Record) -> tuple[str, float]:
        if record.path not in self._known:
            picture = record.picture()
            kind, points = self._surveyor.survey(picture.pixels)
            if kind != SKETCH:
                points = picture.width / judge_density(picture, points)
            self._known[record.path] = kind, working_width(points)
        return self._known[record.path]


@dataclass(frozen=True)
class Stated:
    kind: str
    working_width: float = PHONE_WIDTH  # 0 for each image's own

    def __call__(self, record: Record) -> tuple[str, float]:
        return self.kind, self.working_width or record.width


@dataclass
class FileSet:
    records: Sequence[Record]
    # An image's kind, and the width at which the detector sees it if it is a screenshot.
    survey: Callable[[Record], tuple[str, float]]
    coverage: Coverage = field(default_factory=Coverage)
    loose_bounds: bool = False
    captions_labelled: bool = True

    def draw(self, dice: Dice) -> Example:
        record = dice.choices(self.records, cum_weights=self._cumulative_repeats)[0]
        image = record.picture().pixels
        stretch = [image.width / record.width, image.height / record.height] * 2
        labels = [replace(x, xyxy=tuple(np.multiply(x.xyxy, stretch))) for x in record.labels]
        if self.loose_bounds:
            pixels = np.asarray(image)
            tight = (tighten(pixels, x) if x.types[0] in _LOOSELY_BOUNDED else x for x in labels)
            labels = [label for label in tight if label]
        if not self.captions_labelled:
            labels = [replace(x, opaque=x.types[0] in _HOLDS_UNLABELLED) for x in labels]
        kind, width = self.survey(record)
        return Example(image, labels, kind, working_scale(image.size, kind, width), self.coverage)

    def layouts(self) -> Iterator[Layout]:
        return ((self.survey(record)[0], record.height, record.labels) for record in self.records)

    @cached_property
    def _cumulative_repeats(self) -> list[float]:
        present = [{label.types[0] for label in record.labels} for record in self.records]
        counts = Counter(name for names in present for name in names)
        repeats = {name: math.sqrt(_RARE * len(present) / count) for name, count in counts.items()}
        rarest = (max([1.0, *(repeats[name] for name in names)]) for names in present)
        return list(accumulate(min(value, _MOST_REPEATS) for value in rarest))


@dataclass
class SyntheticSketches:
    materials: Materials

    def draw(self, dice: Dice) -> Example:
        page = draw_screen(self.materials, dice)
        labels = [replace(x, types=("image",)) if x.types == ("chart",) else x for x in page.labels]
        known = [label for label in labels if label.types[0] in TYPES]
        return Example(page.image, known, SKETCH, working_scale(page.image.size, SKETCH, 0))

    def layouts(self) -> Iterator[Layout]:
        dice = Dice("layouts")
        for _ in range(_SYNTHETIC_LAYOUTS):
            example = self.draw(dice)
            yield SKETCH, example.image.height, example.labels
