"""The two heads, with whichever context is under study between them.

Shapes: N images, R regions in each, C classes with background, D features.
"""

import torch
from detectron2.config import CfgNode
from torch import Tensor, nn

from wirelift_training.detector.prior import StructuralPrior
from wirelift_training.study.regions import Regions

_RELATIONS = 4


class Neighbours(nn.Module):
    """Tell each region what the image's other regions were taken for: those that hold it, those
    that it holds, and those in its row and its column."""

    def __init__(self, classes: int, width: int) -> None:
        super().__init__()
        self.embed = nn.Linear((_RELATIONS + 1) * classes, width)

    def forward(self, xyxy: Tensor, logits: Tensor) -> Tensor:
        mine, theirs = xyxy[:, :, None], xyxy[:, None]
        shared = mine[..., 2:].minimum(theirs[..., 2:]) - mine[..., :2].maximum(theirs[..., :2])
        sizes = (xyxy[..., 2:] - xyxy[..., :2]).clamp(min=1)
        covered = (shared.clamp(min=0) / sizes[:, :, None]).prod(-1)  # of mine, by theirs
        holds_me = (covered > 0.8) & (covered.mT < 0.6)
        in_line = (shared / sizes[:, :, None].maximum(sizes[:, None]) > 0.6) & (shared.flip(-1) < 0)
        relations = torch.stack([holds_me, holds_me.mT, *in_line.unbind(-1)], 1).float()
        classes = logits.detach().softmax(-1)
        around = (relations @ classes[:, None]).log1p().transpose(1, 2).flatten(2)
        return self.embed(torch.cat([around, classes], -1)).relu()


class Heads(nn.Module):
    def __init__(self, settings: CfgNode, context: str, graphs: Tensor, features: int) -> None:
        """`context` is "none", "prior" or "neighbours"."""
        super().__init__()
        classes, self.context = graphs.shape[-1], context
        self.prior = StructuralPrior(settings, classes, features)
        self.prior.graphs.copy_(graphs)
        self.neighbours = Neighbours(classes, settings.DIM)
        self.classify, self.move = nn.Linear(features, classes), nn.Linear(features, 4)
        self.second = nn.Linear(features + settings.DIM * (context != "none"), classes + 4)

    def forward(self, regions: Regions) -> list[tuple[Tensor, Tensor]]:
        """Each head's (N, R, C) logits and (N, R, 4) deltas."""
        features = regions.features
        logits = self.classify(features)
        joined = [features]
        if self.context == "neighbours":
            joined.append(self.neighbours(regions.xyxy, logits))
        elif self.context == "prior":
            centres = regions.xyxy[..., 1::2].mean(-1) / regions.heights[:, None]
            images, kind = zip(features, logits, centres, strict=True), torch.tensor(0)
            joined.append(
                torch.stack([self.prior(f, x, self.classify, y, kind) for f, x, y in images])
            )
        second = self.second(torch.cat(joined, -1))
        return [(logits, self.move(features)), (second[..., :-4], second[..., -4:])]
