"""The component detector's Faster R-CNN, with a second head that maps a page's arrows."""

import torch
from detectron2.config import CfgNode
from detectron2.modeling import META_ARCH_REGISTRY
from torch import Tensor, nn
from torch.nn import functional

from wirelift.detection.sketches.paths import STEPS
from wirelift_training.detector.backbone import Residual
from wirelift_training.detector.rcnn import LayoutRCNN

_WIDTH = 64
_RARE_LOGIT = -4.0
# Each loss is a mean over at least this many cells, or a page with one short arrow would shout.
_LEAST_END_CELLS, _LEAST_SHAFT_CELLS = 50, 800


class ArrowHead(nn.Module):
    """Logits for tails, heads, and shafts along each of STEPS, at half of p3's stride."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        last = nn.Conv2d(_WIDTH, 4 * (2 + len(STEPS)), 1)
        nn.init.normal_(last.weight, std=0.01)
        nn.init.constant_(last.get_parameter("bias"), _RARE_LOGIT)
        self.layers = nn.Sequential(
            nn.Conv2d(2 * channels, _WIDTH, 1),
            *(Residual(_WIDTH, dilation) for dilation in (1, 3, 1)),
            nn.ReLU(),
            last,
            nn.PixelShuffle(2),
        )

    def forward(self, features: dict[str, Tensor]) -> Tensor:
        coarse = functional.interpolate(features["p4"], scale_factor=2)
        return self.layers(torch.cat([features["p3"], coarse], 1))


@META_ARCH_REGISTRY.register()
class SketchRCNN(LayoutRCNN):
    def __init__(self, cfg: CfgNode) -> None:
        super().__init__(**self.from_config(cfg))
        self.arrows = ArrowHead(cfg.MODEL.FPN.OUT_CHANNELS)


def arrow_losses(logits: Tensor, wanted: Tensor) -> dict[str, Tensor]:
    """CornerNet's focal loss for the ends, and cross-entropy for the shafts."""
    is_core = wanted[:, :2] == 1
    wrongness = torch.where(is_core, -logits[:, :2], logits[:, :2])
    weights = torch.where(is_core, 1, (1 - wanted[:, :2]) ** 4) * wrongness.sigmoid() ** 2
    ends = (weights * functional.softplus(wrongness)).sum()
    shafts = functional.binary_cross_entropy_with_logits(
        logits[:, 2:], wanted[:, 2:], reduction="sum"
    )
    return {
        "ends": 0.5 * ends / is_core.sum().clamp(min=_LEAST_END_CELLS),
        "shafts": 0.25 * shafts / wanted[:, 2:].sum().clamp(min=_LEAST_SHAFT_CELLS),
    }
