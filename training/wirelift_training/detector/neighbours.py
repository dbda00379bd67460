"""Condition each region on what the image's other regions were taken for.

The prior knows what is usually near a type. This knows what is near this region, in this image.
Shapes: R regions of one image, C classes with background. A batch adds a first axis.
"""

import torch
from torch import Tensor, nn

_RELATIONS = 4


class Neighbours(nn.Module):
    def __init__(self, classes: int, width: int) -> None:
        super().__init__()
        self.embed = nn.Linear(_RELATIONS * (classes - 1) + classes, width)

    def forward(self, xyxy: Tensor, logits: Tensor) -> Tensor:
        """(R, width), from what holds each region, lies in it, or shares its column or row."""
        x0, y0, x1, y1 = xyxy.split(1, -1)
        wide, high = (x1 - x0).clamp(min=1), (y1 - y0).clamp(min=1)
        across = torch.minimum(x1, _theirs(x1)) - torch.maximum(x0, _theirs(x0))
        down = torch.minimum(y1, _theirs(y1)) - torch.maximum(y0, _theirs(y0))
        covered = across.clamp(min=0) * down.clamp(min=0) / (wide * high)  # of mine, by theirs
        holds_me = ((covered > 0.8) & (_theirs(covered) < 0.6)).float()
        in_column = ((across > 0.6 * torch.maximum(wide, _theirs(wide))) & (down < 0)).float()
        in_row = ((down > 0.6 * torch.maximum(high, _theirs(high))) & (across < 0)).float()
        classes = logits.detach().softmax(-1)
        # Squared and capped, so that it matters little how many proposals an image has.
        sure = classes[..., :-1] ** 2
        heard = [(r @ sure).clamp(max=1) for r in (holds_me, _theirs(holds_me), in_column, in_row)]
        return self.embed(torch.cat([*heard, classes], -1)).relu()


def _theirs(mine: Tensor) -> Tensor:
    return mine.transpose(-1, -2)
