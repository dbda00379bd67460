"""A region proposal network that learns from sets in which not everything is marked.

Shapes: G true boxes; a level has H × W places with A anchors at each; N anchors in all.
"""

from collections.abc import Sequence

import torch
from detectron2.modeling import PROPOSAL_GENERATOR_REGISTRY
from detectron2.modeling.proposal_generator import RPN
from detectron2.structures import Instances
from torch import Tensor
from torch.nn.functional import softplus
from torchvision.ops import box_area

from wirelift_training.detector.targets import Page, pick

_POSITIVE_IOU = 0.6
_NEGATIVE_IOU = 0.3
_SAMPLES = 256
_HARD_NEGATIVES = 64
_BOX_LOSS_WEIGHT = 0.6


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
    def learn(
        self, features: dict[str, Tensor], truths: Sequence[Instances], pages: Sequence[Page]
    ) -> tuple[list[Instances], dict[str, Tensor]]:
        levels = [features[name] for name in self.in_features]
        anchors = self.anchor_generator(levels)
        grids = [a.tensor.view(*x.shape[2:], -1, 4) for a, x in zip(anchors, levels, strict=True)]
        logits, deltas = self.rpn_head(levels)
        logits = [x.permute(0, 2, 3, 1).flatten(1).float() for x in logits]
        deltas = [x.permute(0, 2, 3, 1).reshape(len(x), -1, 4).float() for x in deltas]
        proposals = self.predict_proposals(anchors, logits, deltas, [t.image_size for t in truths])

        flat_anchors = torch.cat([a.tensor for a in anchors])
        objectness, errors = [], []
        per_image = zip(torch.cat(logits, 1), torch.cat(deltas, 1), truths, pages, strict=True)
        for logit, delta, truth, page in per_image:
            positive, matched, negative = _sample(
                grids, logit.detach(), truth.gt_boxes.tensor, page
            )
            objectness += [softplus(-logit[positive]), softplus(logit[negative])]
            wanted = self.box2box_transform.get_deltas(flat_anchors[positive], matched)
            errors.append((delta[positive] - wanted).abs().sum(1))
        error = torch.cat(errors)
        return proposals, {
            "objectness": torch.cat(objectness).sum() / (1.5 * _SAMPLES * len(truths)),
            "proposal_box": _BOX_LOSS_WEIGHT * error.sum() / max(len(error), 1),
        }


def _sample(
    grids: list[Tensor], logits: Tensor, truth: Tensor, page: Page
) -> tuple[Tensor, Tensor, Tensor]:
    """Return the positive anchors' indices, their true boxes, and the negatives' indices."""
    if len(truth):
        overlap = torch.cat([grid_iou(truth, grid) for grid in grids], 1)
        best = overlap.amax(0)
        # A thin box fits no anchor well, so each box also takes those that fit it best.
        needed = (overlap.amax(1) * 0.93).clamp(0.12, _POSITIVE_IOU)
        near = (best >= needed.min()).nonzero()[:, 0]
        owner = overlap[:, near].argmax(0)
        fits = best[near] >= needed[owner]
        # Large boxes match hundreds of anchors and icons a few: even out their chances.
        crowding = torch.bincount(owner[fits], minlength=len(truth))[owner[fits]]
        lottery = torch.rand_like(crowding, dtype=torch.float) * crowding
        chosen = lottery.argsort()[:_SAMPLES]
        positive, matched = near[fits][chosen], truth[owner[fits][chosen]]
        clear = best < _NEGATIVE_IOU
        clear[near[fits]] = False
    else:
        positive, matched = torch.zeros(0, dtype=torch.long, device=truth.device), truth
        clear = torch.ones_like(logits, dtype=torch.bool)
    negative = pick(clear, _SAMPLES)
    if page.complete:  # elsewhere the likeliest "mistakes" are things that the set missed
        hardest = logits.masked_fill(~clear, -torch.inf).topk(
            min(_HARD_NEGATIVES, int(clear.sum()))
        )
        negative = torch.cat([negative, hardest.indices])
    return positive, matched, negative
