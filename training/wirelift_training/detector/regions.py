"""Choose the regions that the heads learn from, and say what each may be."""

from dataclasses import dataclass

import torch
from detectron2.structures import Boxes, Instances, pairwise_ioa, pairwise_iou
from torch import Tensor

from wirelift_training.detector.targets import Page, pick

# Between these IoUs a region counts partly as its object, so a score also says how well a box fits.
_POOR_FIT, _GOOD_FIT = 0.4, 0.7
_FOREGROUND_IOU = 0.5
_FAR_IOU = 0.15
_JITTERS = (0.03, 0.08, 0.14)


@dataclass(frozen=True)
class Regions:
    """R regions of one image; masks are (R, classes with background)."""

    boxes: Tensor
    matched: Tensor  # the true box nearest to each
    fit: Tensor  # 0 to 1: how far each counts as that box
    as_object: Tensor
    as_background: Tensor


def sample_regions(
    proposals: Tensor, truth: Instances, page: Page, count: int, foreground_share: float
) -> Regions:
    unmarked, overlooked = page.unmarked.to(proposals.device), page.overlooked.to(proposals.device)
    if not len(truth):
        boxes = proposals[:count]
        nothing = unmarked.expand(len(boxes), -1)
        return Regions(boxes, boxes, boxes.new_zeros(len(boxes)), nothing, nothing)

    true = truth.gt_boxes.tensor
    size = (true[:, 2:] - true[:, :2]).repeat(1, 2)
    boxes = torch.cat([proposals, *(true + size * torch.randn_like(true) * s for s in _JITTERS)])
    boxes = boxes[Boxes(boxes).nonempty(1)]
    overlap, nearest = pairwise_iou(Boxes(boxes), truth.gt_boxes).max(1)
    foreground = pick(overlap >= _FOREGROUND_IOU, round(count * foreground_share))
    background = pick(overlap < _FOREGROUND_IOU, count - len(foreground))
    chosen = torch.cat([foreground, background])
    boxes, overlap, nearest = boxes[chosen], overlap[chosen], nearest[chosen]

    unsure = (pairwise_ioa(truth.gt_boxes[truth.gt_opaque], Boxes(boxes)) > 0.8).any(0)
    if not page.complete:
        unsure |= overlap < _FAR_IOU
    return Regions(
        boxes,
        matched=true[nearest],
        fit=((overlap - _POOR_FIT) / (_GOOD_FIT - _POOR_FIT)).clamp(0, 1),
        as_object=truth.gt_allowed[nearest],
        as_background=torch.where(unsure[:, None], overlooked, unmarked),
    )


def classification_loss(logits: Tensor, regions: Regions) -> Tensor:
    """For each region, -log of the summed probability of every class that it may be."""
    log_p = logits.log_softmax(1)
    as_object, as_background = (
        log_p.masked_fill(~mask, -1e4).logsumexp(1)
        for mask in (regions.as_object, regions.as_background)
    )
    return -(regions.fit * as_object + (1 - regions.fit) * as_background)
