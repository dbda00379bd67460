"""A small U-Net that marks the middle of each line of a text, and gives the line's height."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from wirelift.reading.handwriting.crops import Area
from wirelift_training.ppocr import Conv

ROWS, COLUMNS = 64, 32
_CHANNELS = (24, 40, 64, 96)
_MIDDLE = 0.22  # line heights, above and below a line's centre


def _layer(inputs: int, outputs: int, stride: tuple[int, int] = (1, 1)) -> nn.Module:
    return nn.Sequential(Conv(inputs, outputs, (3, 3), stride), nn.ReLU())


class LineFinder(nn.Module):
    """From ink [blocks, 1, 128, 128] to [blocks, 2, 64, 32].

    The two maps are the logit of being in a line's middle, and the log of its height in rows.
    """

    def __init__(self) -> None:
        super().__init__()
        first, last = _CHANNELS[0], _CHANNELS[-1]
        self.stem = nn.Sequential(_layer(1, 16, (2, 2)), _layer(16, first, (1, 2)))
        self.down = nn.ModuleList(
            nn.Sequential(_layer(a, b, (2, 2)), _layer(b, b)) for a, b in pairwise(_CHANNELS)
        )
        self.whole = nn.Sequential(nn.Conv2d(last, last, 1), nn.ReLU(), nn.Conv2d(last, last, 1))
        self.narrow = nn.ModuleList(Conv(b, a) for a, b in pairwise(_CHANNELS))
        self.up = nn.ModuleList(_layer(n, n) for n in _CHANNELS[:-1])
        self.maps = nn.Sequential(_layer(first, first), nn.Conv2d(first, 2, 1))

    def forward(self, ink: Tensor) -> Tensor:
        levels = [self.stem(ink)]
        for down in self.down:
            levels.append(down(levels[-1]))
        x = levels.pop()
        x = x + self.whole(x.mean((2, 3), keepdim=True))
        for level in reversed(range(len(levels))):
            wider = functional.interpolate(self.narrow[level](x), scale_factor=2.0)
            x = self.up[level](levels[level] + wider)
        return self.maps(x).float()


def target_heights(block: Area, lines: Sequence[Area]) -> np.ndarray:
    """In each line's middle, its height in rows; elsewhere 0."""
    (a, b, x), (c, d, y) = block.to_photo(COLUMNS, ROWS)
    column, row = np.arange(COLUMNS) + 0.5, np.arange(ROWS)[:, None] + 0.5
    xs, ys = a * column + b * row + x, c * column + d * row + y
    heights, row_height = np.zeros((ROWS, COLUMNS), np.float32), block.height / ROWS
    for line in lines:
        cos, sin = np.cos(line.angle), np.sin(line.angle)
        along = (xs - line.x) * cos + (ys - line.y) * sin
        across = (ys - line.y) * cos - (xs - line.x) * sin
        reach = max(_MIDDLE * line.height, 0.6 * row_height)
        heights[(abs(along) < line.width / 2) & (abs(across) < reach)] = line.height / row_height
    return heights


def line_finder_loss(maps: Tensor, heights: Tensor) -> Tensor:
    is_middle = (heights > 0).float()
    misses = (maps[:, 1] - torch.log(heights.clamp(min=1))).abs() * is_middle
    middles = functional.binary_cross_entropy_with_logits(maps[:, 0], is_middle)
    return 3 * middles + (misses.sum((1, 2)) / (is_middle.sum((1, 2)) + 1)).mean()
