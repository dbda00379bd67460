"""Train only the region heads, on features that are computed once. It suits a CPU."""

from collections.abc import Iterator

import torch
from torch import Tensor

from wirelift_training.detector.rcnn import LayoutRCNN
from wirelift_training.detector.targets import Batch
from wirelift_training.dice import Dice


def head_losses(
    model: LayoutRCNN, stream: Iterator[Batch], count: int, dice: Dice
) -> Iterator[dict[str, Tensor]]:
    """Of `count` batches, and then of the same for ever. Regions are sampled anew each time."""
    cached: list[tuple[dict[str, Tensor], Tensor, Batch]] = []

    def losses(features: dict[str, Tensor], proposals: Tensor, batch: Batch) -> dict[str, Tensor]:
        levels = {name: level.float() for name, level in features.items()}
        return dict(model.roi_heads.learn(levels, proposals, batch))

    model.backbone.eval()
    for _ in range(count):
        batch = next(stream).to(model.device)
        with torch.no_grad():
            features = model.features_of(batch)
            proposals = model.proposal_generator.propose_batch(features, batch)
        halves = {name: level.half().contiguous() for name, level in features.items()}
        cached.append((halves, proposals, batch._replace(pixels=torch.empty(0))))
        yield losses(*cached[-1])
    while True:
        dice.shuffle(cached)
        yield from (losses(*entry) for entry in cached)
