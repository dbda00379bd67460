"""The two heads, with whichever context is under study between them.

Shapes: N images, R regions in each, C classes with background, D features.
"""

import torch
from detectron2.config import CfgNode
from torch import Tensor, nn

from wirelift_training.detector.neighbours import Neighbours
from wirelift_training.detector.prior import StructuralPrior
from wirelift_training.study.regions import Regions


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
            joined.append(self.prior(features, logits, self.classify, centres, torch.tensor(0)))
        second = self.second(torch.cat(joined, -1))
        return [(logits, self.move(features)), (second[..., :-4], second[..., -4:])]
