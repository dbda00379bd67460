"""An endless, seeded stream of training batches."""

from collections import defaultdict
from collections.abc import Iterator
from math import prod

import cv2
from detectron2.config import CfgNode
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from wirelift_training.data.augmentation import CROPS, augment
from wirelift_training.data.examples import Example
from wirelift_training.data.mixture import Mixture
from wirelift_training.detector.targets import Batch, collate, without_engulfing_captions
from wirelift_training.dice import Dice


class _Batches(IterableDataset[Batch]):
    def __init__(self, mixture: Mixture, cfg: CfgNode, seed: str) -> None:
        self.mixture, self.cfg, self.seed = mixture, cfg, seed

    def __iter__(self) -> Iterator[Batch]:
        cv2.setNumThreads(0)
        worker = get_worker_info()
        dice = Dice(f"{self.seed}/{worker.id if worker else 0}")
        pixels = self.cfg.SOLVER.IMS_PER_BATCH * prod(CROPS[0])
        # Shapes are batched apart, or most of a batch would be padding.
        waiting: dict[tuple[int, int], list[Example]] = defaultdict(list)
        while True:
            example = augment(self.mixture.draw(dice), dice)
            if self.cfg.INPUT.CAPTIONS_LEFT_OUT:
                example = without_engulfing_captions(example)
            crop = next(crop for crop in CROPS if example.image.width <= crop[0])
            waiting[crop].append(example)
            if len(waiting[crop]) >= round(pixels / prod(crop)):
                yield collate(waiting.pop(crop), self.mixture.types)


def batches(mixture: Mixture, cfg: CfgNode, seed: str, workers: int) -> Iterator[Batch]:
    """A batch has about as many pixels as `SOLVER.IMS_PER_BATCH` phone screens."""
    stream, is_on_gpu = _Batches(mixture, cfg, seed), cfg.MODEL.DEVICE == "cuda"
    return iter(DataLoader(stream, None, num_workers=workers, pin_memory=is_on_gpu))
