"""An endless, seeded stream of batches, from real pages and synthetic ones."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from math import prod
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from wirelift.core.geometry import areas
from wirelift.core.vocabulary import SCREEN
from wirelift.detection.sketches.guesses import CLASSES
from wirelift_training.data.examples import Page
from wirelift_training.detector.targets import Batch, collate
from wirelift_training.dice import Dice
from wirelift_training.sketch_detector.targets import arrow_maps, example_of
from wirelift_training.sketch_detector.views import (
    SCREEN_SHAPES,
    Sheet,
    page_view,
    screen_view,
)
from wirelift_training.sketches.materials import Materials
from wirelift_training.sketches.page import draw_screen, draw_sheet

_PAGE_SHARE = 0.3
_SYNTHETIC_SHARE = 0.25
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


class _Lessons(IterableDataset[Lesson]):
    def __init__(
        self, real: Sequence[Sheet], materials: Materials | None, size: int, seed: str
    ) -> None:
        self.real, self.materials, self.size, self.seed = real, materials, size, seed

    def __iter__(self) -> Iterator[Lesson]:
        cv2.setNumThreads(0)
        worker = get_worker_info()
        waiting: dict[tuple[int, ...], list[Sheet]] = defaultdict(list)
        for view, is_page in self._views(Dice(f"{self.seed}/{worker.id if worker else 0}")):
            shape = view.pixels.shape[:2]
            waiting[shape].append(view)
            if len(waiting[shape]) < round(self.size * prod(SCREEN_SHAPES[0]) / prod(shape)):
                continue
            views = waiting.pop(shape)
            arrows = torch.from_numpy(np.stack(list(map(arrow_maps, views)))) if is_page else None
            yield Lesson(collate([example_of(one, is_page) for one in views], CLASSES), arrows)

    def _views(self, dice: Dice) -> Iterator[tuple[Sheet, bool]]:
        # A page of ten screens is one hand, so it is worth less than ten pages of one.
        variety = [max((sheet.types == SCREEN).sum(), 1) ** 0.7 for sheet in self.real]
        flows = [1 + 1.5 * bool(sheet.arrows) for sheet in self.real]
        drawers = (draw_screen, draw_sheet)
        drawings = [_Drawings(draw, self.materials) for draw in drawers if self.materials]
        while True:
            is_page = dice.chance(_PAGE_SHARE)
            is_drawn = bool(drawings) and dice.chance(_SYNTHETIC_SHARE)
            if is_drawn:
                sheet = drawings[is_page].one(dice)
            else:
                sheet = dice.choices(self.real, flows if is_page else variety)[0]
            frames = sheet.xyxy[sheet.types == SCREEN]
            if is_page or not len(frames):
                yield page_view(sheet, dice), True
            else:
                chosen = areas(frames).argmax() if is_drawn else dice.randrange(len(frames))
                yield screen_view(sheet, frames[chosen], dice), False


def lessons(
    real: Sequence[Sheet], materials: Materials | None, size: int, seed: str, workers: int
) -> Iterator[Lesson]:
    """A batch has about as many pixels as `size` close-ups."""
    return iter(DataLoader(_Lessons(real, materials, size, seed), None, num_workers=workers))
