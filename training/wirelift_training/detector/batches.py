"""An endless, seeded stream of training batches."""

from collections import defaultdict
from collections.abc import Iterator
from math import prod

import cv2
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from wirelift_training.data.augmentation import CROPS, augment
from wirelift_training.data.examples import Example
from wirelift_training.data.mixture import Mixture
from wirelift_training.detector.targets import Batch, collate, without_engulfing_captions
from wirelift_training.dice import Dice


class _Batches(IterableDataset[Batch]):
    def __init__(self, mixture: Mixture, size: int, seed: str) -> None:
        self.mixture, self.size, self.seed = mixture, size, seed

    def __iter__(self) -> Iterator[Batch]:
        cv2.setNumThreads(0)
        worker = get_worker_info()
        dice = Dice(f"{self.seed}/{worker.id if worker else 0}")
        # Shapes are batched apart, or most of a batch would be padding.
        waiting: dict[tuple[int, int], list[Example]] = defaultdict(list)
        while True:
            example = without_engulfing_captions(augment(self.mixture.draw(dice), dice))
            crop = next(crop for crop in CROPS if example.image.width <= crop[0])
            waiting[crop].append(example)
            if len(waiting[crop]) >= round(self.size * prod(CROPS[0]) / prod(crop)):
                yield collate(waiting.pop(crop), self.mixture.types)


def batches(mixture: Mixture, size: int, seed: str, workers: int, pin: bool) -> Iterator[Batch]:
    """A batch has about the pixels of `size` phone screens. `pin` speeds its way to a GPU."""
    return iter(
        DataLoader(_Batches(mixture, size, seed), None, num_workers=workers, pin_memory=pin)
    )
