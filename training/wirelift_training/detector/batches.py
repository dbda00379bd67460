"""An endless, seeded stream of training batches."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import cv2
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from wirelift_training.data.augmentation import PORTRAIT_CROP, augment
from wirelift_training.data.mixture import Mixture
from wirelift_training.detector.targets import model_input
from wirelift_training.dice import Dice

Batch = list[dict[str, Any]]


class _Batches(IterableDataset[Batch]):
    def __init__(self, mixture: Mixture, size: int, seed: str) -> None:
        self.mixture, self.size, self.seed = mixture, size, seed

    def __iter__(self) -> Iterator[Batch]:
        cv2.setNumThreads(0)
        worker = get_worker_info()
        dice = Dice(f"{self.seed}/{worker.id if worker else 0}")
        # Portrait and landscape are batched apart, or most of a batch would be padding.
        waiting: dict[bool, Batch] = defaultdict(list)
        while True:
            example = augment(self.mixture.draw(dice), dice)
            wide = (
                example.image.width > PORTRAIT_CROP[0] + 64
                or example.image.width > example.image.height
            )
            waiting[wide].append(model_input(example, self.mixture.types))
            if len(waiting[wide]) == self.size:
                yield waiting.pop(wide)


def batches(mixture: Mixture, size: int, seed: str, workers: int) -> Iterator[Batch]:
    return iter(
        DataLoader(_Batches(mixture, size, seed), None, num_workers=workers, collate_fn=list)
    )
