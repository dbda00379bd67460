"""The shipped backbone: MobileNetV4-small under a narrow feature pyramid."""

from typing import Any

import timm
import torch
from detectron2.config import CfgNode
from detectron2.layers import ShapeSpec
from detectron2.modeling import BACKBONE_REGISTRY, FPN, Backbone
from detectron2.modeling.backbone.fpn import LastLevelMaxPool
from torch import Tensor, nn

_STAGES = {"c2": (32, 4), "c3": (64, 8), "c4": (96, 16), "c5": (128, 32)}  # channels, stride


class MobileNet(Backbone):
    def __init__(self, frozen_stages: int = 0) -> None:
        super().__init__()
        net: Any = timm.create_model("mobilenetv4_conv_small")
        self.conv_stem, self.bn1, self.blocks = net.conv_stem, net.bn1, net.blocks[:4]
        self._out_features = list(_STAGES)
        self._out_feature_channels = {name: stage[0] for name, stage in _STAGES.items()}
        self._out_feature_strides = {name: stage[1] for name, stage in _STAGES.items()}
        # Counted as detectron2 counts them: the stem is the first.
        stages = [[self.conv_stem, self.bn1], *([block] for block in self.blocks)]
        self._frozen = [module for stage in stages[:frozen_stages] for module in stage]
        for module in self._frozen:
            module.requires_grad_(False)

    def train(self, mode: bool = True) -> "MobileNet":
        super().train(mode)
        for module in self._frozen:
            module.eval()
        return self

    def forward(self, images: Tensor) -> dict[str, Tensor]:
        x, features = self.bn1(self.conv_stem(images)), {}
        for name, block in zip(_STAGES, self.blocks, strict=True):
            x = features[name] = block(x)
        return features


class StripContext(nn.Module):
    """Tell each place what else is in its row and its column.

    A caption and its checkbox can be a screen's width apart, beyond a small network's view.
    """

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.rows = self._mixer(channels, (3, 1))
        self.columns = self._mixer(channels, (1, 3))

    @staticmethod
    def _mixer(channels: int, kernel: tuple[int, int]) -> nn.Module:
        last = nn.Conv2d(channels, channels, 1, bias=False)
        nn.init.zeros_(last.weight)  # so that adding this to a trained model changes nothing
        first = nn.Conv2d(2 * channels, channels, kernel, padding=(kernel[0] // 2, kernel[1] // 2))
        return nn.Sequential(first, nn.ReLU(), last)

    def forward(self, x: Tensor) -> Tensor:
        rows, columns = (torch.cat([x.mean(d, True), x.amax(d, True)], 1) for d in (3, 2))
        return x + self.rows(rows) + self.columns(columns)


class Residual(nn.Module):
    def __init__(self, channels: int, dilation: int) -> None:
        super().__init__()
        self.wide = nn.Conv2d(channels, channels, 3, padding=dilation, dilation=dilation)
        self.out = nn.Conv2d(channels, channels, 1)
        nn.init.kaiming_normal_(self.wide.weight)
        nn.init.zeros_(self.out.weight)  # so that adding this to a trained model changes nothing
        nn.init.zeros_(self.out.get_parameter("bias"))

    def forward(self, x: Tensor) -> Tensor:
        return x + self.out(self.wide(x).relu())


class ContextFPN(FPN):
    def __init__(self, cfg: CfgNode) -> None:
        fpn, bottom_up = cfg.MODEL.FPN, MobileNet(cfg.MODEL.BACKBONE.FREEZE_AT)
        super().__init__(bottom_up, fpn.IN_FEATURES, fpn.OUT_CHANNELS, fpn.NORM, LastLevelMaxPool())
        levels = self._out_features if fpn.STRIP_CONTEXT else []
        self.context = nn.ModuleDict({name: StripContext(fpn.OUT_CHANNELS) for name in levels})
        # Nearly every part is pooled from the finest level, which has had only three convolutions.
        self.fine = nn.Sequential(*(Residual(fpn.OUT_CHANNELS, d) for d in fpn.FINE_DILATIONS))

    def forward(self, images: Tensor) -> dict[str, Tensor]:
        features: dict[str, Tensor] = super().forward(images)
        finest = self._out_features[0]
        features[finest] = self.fine(features[finest])
        return features | {name: add(features[name]) for name, add in self.context.items()}


@BACKBONE_REGISTRY.register()
def build_mobilenet_fpn_backbone(cfg: CfgNode, _input_shape: ShapeSpec) -> Backbone:
    return ContextFPN(cfg)
