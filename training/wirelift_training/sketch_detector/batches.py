"""An endless, seeded stream of batches, from real pages and synthetic ones."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import prod
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.utils.data import IterableDataset, get_worker_info

from wirelift.core.vocabulary import SCREEN
from wirelift.detection.sketches.guesses import CLASSES
from wirelift.detection.sketches.parts import owners
from wirelift_training.data.examples import Page
from wirelift_training.detector.targets import Batch, collate
from wirelift_training.dice import Dice
from wirelift_training.sketch_detector.photometry import varied
from wirelift_training.sketch_detector.targets import arrow_maps, example_of
from wirelift_training.sketch_detector.views import (
    SCREEN_SHAPES,
    Sheet,
    page_view,
    screen_view,
)
from wirelift_training.sketches.materials import Materials
from wirelift_training.sketches.page import draw_screen, draw_sheet

_VARIED_SHARE = 0.8
# Drawing is what takes the time, so a synthetic page is seen about this often.
_REUSES, _KEPT = 1.2, 50


class _Drawings:
    def __init__(self, draw: Callable[[Materials, Dice], Page], materials: Materials) -> None:
        self._draw, self._materials = draw, materials
        self._recent: deque[Sheet] = deque(maxlen=_KEPT)

    def one(self, dice: Dice) -> Sheet:
        if self._recent and not dice.chance(1 / _REUSES):
            return dice.choice(self._recent)
        self._recent.append(Sheet.of(self._draw(self._materials, dice)))
        return self._recent[-1]


class Lesson(NamedTuple):
    batch: Batch
    arrows: Tensor | None  # N, 6, H, W; only whole pages show whether an arrow leads to a screen


@dataclass
class Lessons(IterableDataset[Lesson]):
    real: Sequence[Sheet]
    materials: Materials | None
    page_share: float  # of the views; the others are close-ups
    synthetic_share: float
    size: int  # a batch has about as many pixels as this many close-ups
    seed: str

    def __iter__(self) -> Iterator[Lesson]:
        cv2.setNumThreads(0)
        worker = get_worker_info()
        waiting: dict[tuple[int, ...], list[Sheet]] = defaultdict(list)
        dice = Dice(f"{self.seed}/{worker.id if worker else 0}")
        for view, is_page in self._views(dice):
            shape = view.pixels.shape[:2]
            pixels = varied(view.pixels, dice) if dice.chance(_VARIED_SHARE) else view.pixels
            waiting[shape].append(replace(view, pixels=pixels))
            if len(waiting[shape]) < round(self.size * prod(SCREEN_SHAPES[0]) / prod(shape)):
                continue
            views = waiting.pop(shape)
            arrows = torch.from_numpy(np.stack(list(map(arrow_maps, views)))) if is_page else None
            yield Lesson(collate([example_of(one, is_page) for one in views], CLASSES), arrows)

    def _views(self, dice: Dice) -> Iterator[tuple[Sheet, bool]]:
        variety = [_worth(len(sheet.types)) for sheet in self.real]
        flows = [1 + 1.5 * bool(sheet.arrows) for sheet in self.real]
        drawers = (draw_screen, draw_sheet)
        drawings = [_Drawings(draw, self.materials) for draw in drawers if self.materials]
        while True:
            is_page = dice.chance(self.page_share)
            is_drawn = bool(drawings) and dice.chance(self.synthetic_share)
            if is_drawn:
                sheet = drawings[is_page].one(dice)
            else:
                sheet = dice.choices(self.real, flows if is_page else variety)[0]
            frames = sheet.xyxy[sheet.types == SCREEN]
            if is_page or not len(frames):
                yield page_view(sheet, dice), True
            else:
                counts = np.bincount(owners(sheet.xyxy, frames) + 1, minlength=len(frames) + 1)
                (frame,) = dice.choices(frames.tolist(), list(map(_worth, counts[1:])))
                yield screen_view(sheet, np.array(frame), dice), False


def _worth(labels: int) -> float:
    """A full page or screen teaches more than a bare one, but is still only one hand."""
    return float((labels + 1) ** 0.7)
