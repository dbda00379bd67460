"""Choose the regions that the heads learn from, and say what each may be."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torchvision.ops import box_iou

from wirelift_training.detector.targets import Batch, best_of, rows_of

# Between these IoUs a region counts partly as its object, so a score also says how well a box fits.
_POOR_FIT, _GOOD_FIT = 0.4, 0.7
_FOREGROUND_IOU = 0.5
_FAR_IOU = 0.15
_JITTERS = (0.03, 0.08, 0.14)


@dataclass(frozen=True)
class Regions:
    """R regions in each of N images; masks are (N, R, classes with background)."""

    boxes: Tensor
    matched: Tensor  # the true box nearest to each
    fit: Tensor  # 0 to 1: how far each counts as that box
    as_object: Tensor
    as_background: Tensor


def sample_regions(proposals: Tensor, batch: Batch, count: int, foreground_share: float) -> Regions:
    true = batch.xyxy
    size = (true[..., 2:] - true[..., :2]).repeat(1, 1, 2)
    boxes = torch.cat([proposals, *(true + size * torch.randn_like(true) * s for s in _JITTERS)], 1)
    overlap, nearest = box_iou(boxes, true).nan_to_num(0).max(2)
    is_solid = (boxes[..., 2:] - boxes[..., :2]).amin(2) > 1
    luck, is_foreground = torch.rand_like(overlap), overlap >= _FOREGROUND_IOU
    lucky, is_real = best_of(luck, is_foreground & is_solid, round(count * foreground_share))
    # First the foreground's share, then background, and more foreground only if that runs out.
    rank = (luck + ~is_foreground).scatter_add(1, lucky, 2.0 * is_real)
    chosen, _ = best_of(rank, is_solid, count)
    boxes, overlap, nearest = (rows_of(table, chosen) for table in (boxes, overlap, nearest))

    unsure = ((_share_inside(boxes, true) > 0.8) & batch.opaque[:, None]).any(2)
    unsure |= (overlap < _FAR_IOU) & ~batch.complete[:, None]
    return Regions(
        boxes,
        matched=rows_of(true, nearest),
        fit=((overlap - _POOR_FIT) / (_GOOD_FIT - _POOR_FIT)).clamp(0, 1),
        as_object=rows_of(batch.allowed, nearest),
        as_background=torch.where(
            unsure[..., None], batch.overlooked[:, None], batch.unmarked[:, None]
        ),
    )


def _share_inside(boxes: Tensor, holders: Tensor) -> Tensor:
    """(N, R, 4) and (N, G, 4) to (N, R, G)."""
    mine, theirs = boxes[:, :, None], holders[:, None]
    shared = mine[..., 2:].minimum(theirs[..., 2:]) - mine[..., :2].maximum(theirs[..., :2])
    return (shared.clamp(min=0) / (mine[..., 2:] - mine[..., :2])).prod(3)


def classification_loss(logits: Tensor, regions: Regions) -> Tensor:
    """For each region, -log of the summed probability of every class that it may be."""
    log_p = logits.log_softmax(-1)
    as_object, as_background = (
        log_p.masked_fill(~mask, -1e4).logsumexp(-1)
        for mask in (regions.as_object, regions.as_background)
    )
    return -(regions.fit * as_object + (1 - regions.fit) * as_background)
