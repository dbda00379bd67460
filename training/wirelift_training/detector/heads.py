"""The region heads: the base detector's, then a second on features joined with the prior's.

Shapes: R regions, C classes with background, D region features.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from detectron2.config import CfgNode
from detectron2.layers import ShapeSpec
from detectron2.modeling import ROI_HEADS_REGISTRY
from detectron2.modeling.poolers import ROIPooler
from detectron2.modeling.roi_heads import FastRCNNOutputLayers, Res5ROIHeads, StandardROIHeads
from detectron2.modeling.roi_heads.box_head import FastRCNNConvFCHead
from detectron2.structures import Boxes, Instances
from torch import Tensor, nn

from wirelift.components.errors import InputError
from wirelift_training.detector.neighbours import Neighbours
from wirelift_training.detector.prior import StructuralPrior
from wirelift_training.detector.regions import classification_loss, sample_regions
from wirelift_training.detector.targets import Page

_CLASS_LOSS_WEIGHT = 1.5
_BOX_LOSS_WEIGHT = 0.4
_LEAST_FIT_TO_REGRESS = 0.15
_NEIGHBOURS_WIDTH = 256


class Prediction(NamedTuple):
    logits: Tensor  # R, C
    deltas: Tensor  # R, 4


class Surroundings(nn.Module):
    """Add what lies just outside a region, and its size, to its features.

    From inside its own box a word looks like a whole line, and a card like a dialog.
    """

    _GRID, _HIDDEN, _MARGIN_PIXELS = 5, 256, 14

    def __init__(self, shapes: Sequence[ShapeSpec], features: int) -> None:
        super().__init__()
        self.pooler = ROIPooler(self._GRID, [1 / shape.stride for shape in shapes], 1, "ROIAlignV2")
        self.around = nn.Linear(shapes[0].channels * self._GRID**2, self._HIDDEN)
        self.geometry = nn.Linear(4, self._HIDDEN)
        self.inside = nn.Linear(features, self._HIDDEN)
        self.out = nn.Linear(self._HIDDEN, features, bias=False)
        nn.init.zeros_(self.out.weight)  # so that adding this to a trained model changes nothing

    def forward(
        self,
        inside: Tensor,
        levels: list[Tensor],
        boxes: Sequence[Tensor],
        widths: Sequence[Tensor],
    ) -> Tensor:
        enlarged, geometry = [], []
        for xyxy, width in zip(boxes, widths, strict=True):
            size = (xyxy[:, 2:] - xyxy[:, :2]).clamp(min=1)
            margin = self._MARGIN_PIXELS + size / 6
            enlarged.append(Boxes(xyxy + torch.cat([-margin, margin], 1)))
            geometry.append(torch.cat([(size / 64).log(), 4 * xyxy[:, ::2] / width - 2], 1))
        around = self.around(self.pooler(levels, enlarged).flatten(1))
        hidden = around + self.geometry(torch.cat(geometry)) + self.inside(inside)
        return inside + self.out(hidden.relu())


class PriorHeads(nn.Module):
    """Mixed into one of detectron2's ROIHeads, which brings the pooler and the first head."""

    box_predictor: FastRCNNOutputLayers
    batch_size_per_image: int
    positive_fraction: float

    def add_second_head(self, cfg: CfgNode) -> None:
        if not cfg.MODEL.ROI_BOX_HEAD.CLS_AGNOSTIC_BBOX_REG:
            raise InputError("coarse labels need MODEL.ROI_BOX_HEAD.CLS_AGNOSTIC_BBOX_REG")
        classes, width = self.box_predictor.cls_score.weight.shape
        self.neighbours = None
        if cfg.MODEL.ROI_HEADS.NEIGHBOURS:
            self.neighbours = Neighbours(classes, _NEIGHBOURS_WIDTH)
            self.from_neighbours = nn.Linear(_NEIGHBOURS_WIDTH, width, bias=False)
            nn.init.zeros_(self.from_neighbours.weight)  # so that adding it changes nothing
        self.prior = None
        self.second_predictor = None
        if cfg.MODEL.PRIOR.ENABLED:
            self.prior = StructuralPrior(cfg.MODEL.PRIOR, classes, width)
            width += cfg.MODEL.PRIOR.DIM
        if cfg.MODEL.PRIOR.ENABLED or cfg.MODEL.ROI_HEADS.SECOND_HEAD:
            self.second_predictor = FastRCNNOutputLayers(cfg, ShapeSpec(channels=width))

    def describe(
        self, features: dict[str, Tensor], boxes: Sequence[Tensor], widths: Sequence[Tensor]
    ) -> Tensor:
        """Return (R, D) for all images' regions together."""
        raise NotImplementedError

    def predict(
        self,
        features: dict[str, Tensor],
        boxes: Sequence[Tensor],
        sizes_hw: Sequence[Tensor],
        kinds: Sequence[Tensor],
    ) -> list[list[Prediction]]:
        """For each image, each head's prediction. The last head's is the detector's answer."""
        described = self.describe(features, boxes, [size[1] for size in sizes_hw]).float()
        # One image needs no split, which keeps R free in an exported graph.
        parts = described.split([len(b) for b in boxes]) if len(boxes) > 1 else [described]
        return [self._heads(*image) for image in zip(parts, boxes, sizes_hw, kinds, strict=True)]

    def _heads(
        self, features: Tensor, xyxy: Tensor, size_hw: Tensor, kind: Tensor
    ) -> list[Prediction]:
        first = Prediction(*self.box_predictor(features))
        if self.second_predictor is None:
            return [first]
        if self.neighbours is not None:
            features = features + self.from_neighbours(self.neighbours(xyxy, first.logits))
        if self.prior is not None:
            centres = (xyxy[:, 1] + xyxy[:, 3]) / 2 / size_hw[0]
            conditioned = self.prior(
                features, first.logits, self.box_predictor.cls_score, centres, kind
            )
            features = torch.cat([features, conditioned], 1)
        return [first, Prediction(*self.second_predictor(features))]

    def learn(
        self,
        features: dict[str, Tensor],
        proposals: Sequence[Instances],
        truths: Sequence[Instances],
        pages: Sequence[Page],
    ) -> dict[str, Tensor]:
        sampled = [
            sample_regions(
                p.proposal_boxes.tensor,
                truth,
                page,
                self.batch_size_per_image,
                self.positive_fraction,
            )
            for p, truth, page in zip(proposals, truths, pages, strict=True)
        ]
        sizes = [torch.tensor(truth.image_size) for truth in truths]
        predicted = self.predict(
            features, [r.boxes for r in sampled], sizes, [page.kind for page in pages]
        )
        losses = {}
        for head, predictions in enumerate(zip(*predicted, strict=True), 1):
            class_errors, box_errors = [], []
            for (logits, deltas), regions in zip(predictions, sampled, strict=True):
                near = regions.fit > _LEAST_FIT_TO_REGRESS
                wanted = self.box_predictor.box2box_transform.get_deltas(
                    regions.boxes[near], regions.matched[near]
                )
                class_errors.append(classification_loss(logits, regions))
                box_errors.append((deltas[near] - wanted).abs().sum(1))
            for name, weight, errors in (
                ("class", _CLASS_LOSS_WEIGHT, class_errors),
                ("box", _BOX_LOSS_WEIGHT, box_errors),
            ):
                error = torch.cat(errors)
                losses[f"{name}{head}"] = (
                    weight / len(predicted[0]) * error.sum() / max(len(error), 1)
                )
        return losses


@ROI_HEADS_REGISTRY.register()
class PriorROIHeads(PriorHeads, StandardROIHeads):
    """For FPN and DC5."""

    box_in_features: list[str]
    box_pooler: ROIPooler
    box_head: FastRCNNConvFCHead

    def __init__(self, cfg: CfgNode, input_shape: dict[str, ShapeSpec]) -> None:
        StandardROIHeads.__init__(self, **StandardROIHeads.from_config(cfg, input_shape))
        self.add_second_head(cfg)
        self.surroundings = None
        if cfg.MODEL.ROI_HEADS.SURROUNDINGS:
            shapes = [input_shape[name] for name in self.box_in_features]
            self.surroundings = Surroundings(shapes, self.box_head.output_shape.channels)

    def describe(
        self, features: dict[str, Tensor], boxes: Sequence[Tensor], widths: Sequence[Tensor]
    ) -> Tensor:
        # RoIAlign wants plain layout, and would otherwise copy each level for each pooler.
        levels = [features[name].contiguous() for name in self.box_in_features]
        inside: Tensor = self.box_head(self.box_pooler(levels, [Boxes(xyxy) for xyxy in boxes]))
        return (
            inside
            if self.surroundings is None
            else self.surroundings(inside, levels, boxes, widths)
        )


@ROI_HEADS_REGISTRY.register()
class PriorRes5ROIHeads(PriorHeads, Res5ROIHeads):
    """For C4, whose head is ResNet's last stage."""

    in_features: list[str]
    _shared_roi_transform: Callable[[list[Tensor], list[Boxes]], Tensor]

    def __init__(self, cfg: CfgNode, input_shape: dict[str, ShapeSpec]) -> None:
        Res5ROIHeads.__init__(self, **Res5ROIHeads.from_config(cfg, input_shape))
        self.add_second_head(cfg)

    def describe(
        self, features: dict[str, Tensor], boxes: Sequence[Tensor], widths: Sequence[Tensor]
    ) -> Tensor:
        levels = [features[name] for name in self.in_features]
        pooled: Tensor = self._shared_roi_transform(levels, [Boxes(xyxy) for xyxy in boxes])
        return pooled.mean((2, 3))
