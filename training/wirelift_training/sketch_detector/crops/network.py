"""The first three stages of ConvNeXt-pico, told where in the crop its box is."""

from pathlib import Path
from typing import Any

import timm
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from wirelift.core.errors import InputError
from wirelift.detection.sketches.crops import PLACE_NUMBERS
from wirelift.detection.sketches.detector import CROPS
from wirelift.detection.sketches.guesses import CLASSES, GROUPS, columns_of

WEIGHTS_FILE = f"{CROPS}.safetensors"
_EARLY, _LATE = 128, 256  # channels of the second stage, and of the third
_GRID, _GRID_CHANNELS, _PLACE, _HIDDEN = (4, 3), 24, 64, 384
_PAPER, _INK = 1.3, -1.5  # as ImageNet's pixels are normalised


class CropNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        convnext: Any = timm.create_model("convnext_pico")
        # Tuning these too, or the depthwise filters, takes longer and does no better.
        self.early = nn.Sequential(convnext.stem, *convnext.stages[:2]).requires_grad_(False)
        self.late = convnext.stages[2]
        for block in self.late.blocks:
            block.conv_dw.requires_grad_(False)
        self.box_marker = nn.Conv2d(1, _EARLY, 3, padding=1, bias=False)
        nn.init.normal_(self.box_marker.weight, std=0.02)
        self.norm = nn.BatchNorm2d(_LATE)
        self.grid = nn.Conv2d(_LATE, _GRID_CHANNELS, 1)
        self.place = nn.Linear(PLACE_NUMBERS, _PLACE)
        features = 3 * _LATE + _GRID[0] * _GRID[1] * _GRID_CHANNELS + _PLACE + _EARLY
        self.head = nn.Sequential(
            nn.Dropout(0.1),
            nn.Linear(features, _HIDDEN),
            nn.ReLU(),
            nn.Linear(_HIDDEN, len(CLASSES)),
        )
        group_of = {column: group for group in GROUPS for column in columns_of(group)}
        groups = [[group_of[column] == g for g in GROUPS] for column in range(len(CLASSES))]
        self.groups: Tensor  # CLASSES, GROUPS
        self.register_buffer("groups", torch.tensor(groups).float(), persistent=False)

    def forward(self, ink: Tensor, share_wh: Tensor, place: Tensor) -> Tensor:
        """(N, CLASSES) probabilities. One box can be of a class in each group, or of none."""
        logits = self.logits(ink, share_wh, place)
        return (logits - self._log_totals(logits) @ self.groups.T).exp()

    def loss(self, logits: Tensor, wanted: Tensor) -> Tensor:
        """Each group's cross-entropy, summed. `wanted` is as `forward`'s answer."""
        return (self._log_totals(logits).sum(1) - (wanted * logits).sum(1)).mean()

    def logits(self, ink: Tensor, share_wh: Tensor, place: Tensor) -> Tensor:
        """Against "none of its group", whose logit is 0."""
        pixels = (_PAPER + (_INK - _PAPER) * ink)[:, None].expand(-1, 3, -1, -1)
        early = self.early(pixels.contiguous(memory_format=torch.channels_last))
        early_box = _box_mask(early, share_wh)
        early = early + self.box_marker(early_box)
        late = self.norm(self.late(early)).relu()
        box = _box_mask(late, share_wh)
        features = [
            _mean_within(late, box),
            0.5 * (late * box).amax((2, 3)),
            late.mean((2, 3)),
            functional.interpolate(self.grid(late).relu(), _GRID, mode="bilinear").flatten(1),
            self.place(place).relu(),
            0.3 * functional.layer_norm(_mean_within(early, early_box), (_EARLY,)),
        ]
        return self.head(torch.cat(features, 1))

    def _log_totals(self, logits: Tensor) -> Tensor:
        return (logits.exp() @ self.groups).log1p()


def load_network(path: Path) -> CropNetwork:
    """From its own weights, or from timm's for ImageNet."""
    network, stored = CropNetwork(), load_file(path)
    if "stem.0.weight" in stored:
        convnext: Any = timm.create_model("convnext_pico", checkpoint_path=path)
        network.early.load_state_dict(
            nn.Sequential(convnext.stem, *convnext.stages[:2]).state_dict()
        )
        network.late.load_state_dict(convnext.stages[2].state_dict())
    elif stored.keys() == network.state_dict().keys():
        network.load_state_dict(stored)
    else:
        raise InputError(f"{path} holds neither a network for crops nor a ConvNeXt")
    return network


def _box_mask(features: Tensor, share_wh: Tensor) -> Tensor:
    """(N, 1, H, W): how much of each cell the box covers."""

    def along(cells: int, share: Tensor) -> Tensor:
        from_middle = (torch.arange(cells, device=share.device) + 0.5 - cells / 2).abs()
        return (share[:, None] * cells / 2 + 0.5 - from_middle).clamp(0, 1)

    down, across = (
        along(features.shape[2], share_wh[:, 1]),
        along(features.shape[3], share_wh[:, 0]),
    )
    return down[:, None, :, None] * across[:, None, None, :]


def _mean_within(features: Tensor, mask: Tensor) -> Tensor:
    return (features * mask).sum((2, 3)) / mask.sum((2, 3))
