"""A region proposal network that learns from sets in which not everything is marked.

Shapes: N images with G true boxes each; a level has H × W places with A anchors at each.
"""

import torch
from detectron2.modeling import PROPOSAL_GENERATOR_REGISTRY
from detectron2.modeling.proposal_generator import RPN
from torch import Tensor
from torch.nn.functional import softplus
from torchvision.ops import box_area, box_iou

from wirelift_training.detector.targets import Batch, best_of, rows_of

_POSITIVE_IOU = 0.6
_NEGATIVE_IOU = 0.3
_SAMPLES = 256
_HARD_NEGATIVES = 64
_BOX_LOSS_WEIGHT = 0.6
_SUPPRESSION_PASSES = 3


def grid_iou(truth: Tensor, grid: Tensor) -> Tensor:
    """IoU of (G, 4) with (H, W, A, 4), as (G, H·W·A).

    A grid's overlaps along x are the same in every row, and along y in every column, which makes
    this several times cheaper than comparing each pair.
    """
    t = truth[:, None, None, :]
    across = torch.minimum(t[..., 2], grid[0, :, :, 2]) - torch.maximum(t[..., 0], grid[0, :, :, 0])
    down = torch.minimum(t[..., 3], grid[:, 0, :, 3]) - torch.maximum(t[..., 1], grid[:, 0, :, 1])
    areas = box_area(truth)[:, None, None] + box_area(grid[0, 0]).expand(grid.shape[1:3])
    shared = down.clamp_(min=0)[:, :, None] * across.clamp_(min=0)[:, None]
    return shared.div_(areas[:, None] - shared).flatten(1)


def survivors(best_first: Tensor, most_iou: float) -> Tensor:
    """Non-maximum suppression of all images at once: (N, K, 4) to (N, K).

    Each pass revives the boxes whose betters were themselves suppressed (Zheng et al.'s
    Cluster-NMS), so only a long chain of overlaps comes out differently from the greedy method.
    """
    suppresses = (box_iou(best_first, best_first) > most_iou).triu(1)
    kept = ~suppresses.any(1)
    for _ in range(_SUPPRESSION_PASSES - 1):
        kept = ~(suppresses & kept[..., None]).any(1)
    return kept


@PROPOSAL_GENERATOR_REGISTRY.register()
class PartialLabelRPN(RPN):
    def learn(self, features: dict[str, Tensor], batch: Batch) -> tuple[Tensor, dict[str, Tensor]]:
        """Return (N, P, 4) proposals, and the losses."""
        levels = [features[name] for name in self.in_features]
        anchors = [boxes.tensor for boxes in self.anchor_generator(levels)]
        grids = [a.view(*x.shape[2:], -1, 4) for a, x in zip(anchors, levels, strict=True)]
        logits, deltas = self.rpn_head(levels)
        logits = [x.permute(0, 2, 3, 1).flatten(1) for x in logits]
        deltas = [x.permute(0, 2, 3, 1).reshape(len(x), -1, 4) for x in deltas]
        proposals = self._propose(anchors, logits, deltas, batch.sizes_hw)

        logit = torch.cat(logits, 1)
        (positive, is_positive), owner, clear = _match(grids, batch.xyxy)
        negative, is_negative = best_of(torch.rand_like(logit), clear, _SAMPLES)
        # Where a set is incomplete, the likeliest "mistakes" are things that it missed.
        hard, is_hard = best_of(logit.detach(), clear & batch.complete[:, None], _HARD_NEGATIVES)
        wrongness = torch.cat(
            [-logit.gather(1, positive), logit.gather(1, negative), logit.gather(1, hard)], 1
        )
        objectness = softplus(wrongness) * torch.cat([is_positive, is_negative, is_hard], 1)

        used = is_positive.nonzero(as_tuple=True)
        wanted = self.box2box_transform.get_deltas(
            torch.cat(anchors)[positive[used]], rows_of(batch.xyxy, owner)[used]
        )
        error = (rows_of(torch.cat(deltas, 1), positive)[used] - wanted).abs()
        return proposals, {
            "objectness": objectness.sum() / (1.5 * _SAMPLES * len(logit)),
            "proposal_box": _BOX_LOSS_WEIGHT * error.sum() / max(len(error), 1),
        }

    @torch.no_grad()
    def _propose(
        self, anchors: list[Tensor], logits: list[Tensor], deltas: list[Tensor], sizes_hw: Tensor
    ) -> Tensor:
        limits, levels = sizes_hw.flip(1).repeat(1, 2)[:, None], []
        for anchor, logit, delta in zip(anchors, logits, deltas, strict=True):
            score, best = logit.topk(min(self.pre_nms_topk[True], logit.shape[1]))
            moved = self.box2box_transform.apply_deltas(
                rows_of(delta, best).flatten(0, 1), anchor[best.flatten()]
            )
            xyxy = moved.view(len(best), -1, 4).clamp(min=0).minimum(limits)
            is_solid = (xyxy[..., 2:] > xyxy[..., :2]).all(2)
            levels.append((xyxy, score, survivors(xyxy, self.nms_thresh) & is_solid))
        xyxy, score, kept = (torch.cat(column, 1) for column in zip(*levels, strict=True))
        return rows_of(xyxy, best_of(score, kept, self.post_nms_topk[True])[0])


def _match(grids: list[Tensor], truth: Tensor) -> tuple[tuple[Tensor, Tensor], Tensor, Tensor]:
    """Return a sample of positive anchors, each one's true box, and which anchors are negative."""
    levels = []
    for grid in grids:
        overlap = grid_iou(truth.flatten(0, 1), grid).unflatten(0, truth.shape[:2])
        levels.append((*overlap.max(1), overlap.amax(2, keepdim=True)))
    best, owner, closest = (torch.cat(column, -1) for column in zip(*levels, strict=True))
    # A thin box fits no anchor well, so each box also takes those that fit it best.
    needed = (closest.amax(2) * 0.93).clamp(0.12, _POSITIVE_IOU)
    fits = best >= needed.gather(1, owner)
    # Large boxes match hundreds of anchors and icons a few: even out their chances.
    crowding = torch.zeros_like(needed).scatter_add(1, owner, fits.float()).gather(1, owner)
    sample = best_of(-torch.rand_like(best) * crowding, fits, _SAMPLES)
    return sample, owner.gather(1, sample[0]), (best < _NEGATIVE_IOU) & ~fits
