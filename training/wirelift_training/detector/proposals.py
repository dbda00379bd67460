"""A region proposal network that learns from sets in which not everything is marked.

Shapes: N images with G true boxes each; a level has H × W places with A anchors at each.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from detectron2.modeling import PROPOSAL_GENERATOR_REGISTRY
from detectron2.modeling.proposal_generator import RPN
from torch import Tensor
from torch.nn.functional import softplus
from torchvision.ops import box_area, nms

from wirelift_training.detector.targets import Batch, best_of, rows_of

_POSITIVE_IOU = 0.6
_NEGATIVE_IOU = 0.3
_SAMPLES = 256
_HARD_NEGATIVES = 64
_BOX_LOSS_WEIGHT = 0.6


class _Level(NamedTuple):
    grid: Tensor  # H, W, A, 4
    logits: Tensor  # N, H·W·A
    deltas: Tensor  # N, H·W·A, 4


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


@PROPOSAL_GENERATOR_REGISTRY.register()
class PartialLabelRPN(RPN):
    def learn(self, features: dict[str, Tensor], batch: Batch) -> tuple[Tensor, dict[str, Tensor]]:
        """Return (N, P, 4) proposals, and the losses."""
        levels = self._answers(features)
        grids, logits, deltas = zip(*levels, strict=True)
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
            torch.cat([grid.view(-1, 4) for grid in grids])[positive[used]],
            rows_of(batch.xyxy, owner)[used],
        )
        error = (rows_of(torch.cat(deltas, 1), positive)[used] - wanted).abs()
        return self._stacked(levels, batch), {
            "objectness": objectness.sum() / (1.5 * _SAMPLES * len(logit)),
            "proposal_box": _BOX_LOSS_WEIGHT * error.sum() / max(len(error), 1),
        }

    def propose_batch(self, features: dict[str, Tensor], batch: Batch) -> Tensor:
        """As `learn`, without the losses."""
        return self._stacked(self._answers(features), batch)

    @torch.no_grad()
    def _stacked(self, levels: list[_Level], batch: Batch) -> Tensor:
        places = torch.arange(self.post_nms_topk[True], device=batch.xyxy.device)
        # An image with too few proposals repeats them.
        proposals = self._propose(levels, batch.sizes_hw)
        return torch.stack([xyxy[places % len(xyxy)] for xyxy in proposals])

    def propose(self, features: dict[str, Tensor], size_hw: Tensor) -> Tensor:
        """One image's (P, 4) proposals, the best first."""
        return self._propose(self._answers(features), size_hw[None])[0][: self.post_nms_topk[False]]

    def _propose(self, levels: list[_Level], sizes_hw: Tensor) -> list[Tensor]:
        """As detectron2's, which first sorts and moves every anchor: an eighth of all the time."""
        best = [self._best(level, sizes_hw) for level in levels]
        xyxy, score = (torch.cat(column, 1) for column in zip(*best, strict=True))
        level = torch.cat([torch.full_like(s, k) for k, (_, s) in enumerate(best)], 1)
        # Levels are moved apart, so that a box is suppressed only by another of its level.
        apart = xyxy + level[..., None] * (sizes_hw.max() + 1)
        is_solid = (xyxy[..., 2] > xyxy[..., 0]) & (xyxy[..., 3] > xyxy[..., 1])
        proposals = []
        for image in range(len(xyxy)):
            kept = nms(apart[image], score[image], self.nms_thresh)
            proposals.append(xyxy[image][kept[is_solid[image][kept]]])
        return proposals

    def _answers(self, features: dict[str, Tensor]) -> list[_Level]:
        levels = [features[name] for name in self.in_features]
        return [
            _Level(
                anchors.tensor.view(logits.shape[2], logits.shape[3], -1, 4),
                logits.permute(0, 2, 3, 1).flatten(1),
                deltas.permute(0, 2, 3, 1).reshape(len(deltas), -1, 4),
            )
            for anchors, logits, deltas in zip(
                self.anchor_generator(levels), *self.rpn_head(levels), strict=True
            )
        ]

    def _best(self, level: _Level, sizes_hw: Tensor) -> tuple[Tensor, Tensor]:
        """The (N, K, 4) likeliest boxes, and their logits."""
        # As a tensor, so that an exported graph suits images of any size.
        count: Any = torch.as_tensor(level.logits.shape[1]).clamp(
            max=self.pre_nms_topk[self.training]
        )
        score, best = level.logits.topk(count)
        moved = self.box2box_transform.apply_deltas(
            rows_of(level.deltas, best).flatten(0, 1), level.grid.view(-1, 4)[best.flatten()]
        )
        limits = sizes_hw[:, None, [1, 0, 1, 0]].to(moved)
        return moved.view(len(best), -1, 4).clamp(min=0).minimum(limits), score


def _match(grids: Sequence[Tensor], truth: Tensor) -> tuple[tuple[Tensor, Tensor], Tensor, Tensor]:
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
