"""Train the surveyor from the first stages of a detector's backbone, and export it."""

from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, smooth_l1_loss
from tqdm import trange

from wirelift.detection.surveyor import GLIMPSE_SIZE
from wirelift_training.data.mixture import Mixture
from wirelift_training.detector.backbone import MobileNet
from wirelift_training.dice import Dice
from wirelift_training.onnx_export import to_onnx, write_model
from wirelift_training.surveyor.scenes import draw_scene

_BATCH = 16
# Making a scene costs more than learning from it, so each is seen about this many times.
_REUSE = 3


class SurveyorNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.backbone = MobileNet(frozen_stages=2)
        self.head = nn.Sequential(
            nn.BatchNorm1d(2 * (64 + 96)),
            nn.Linear(2 * (64 + 96), 128),
            nn.ReLU(),
            nn.Linear(128, 2),
        )

    def forward(self, glimpses: Tensor) -> Tensor:
        """(N, height, width, RGB) bytes to (N, 2): the logit of "sketch", and the log width."""
        net = self.backbone
        fine = net.blocks[:2](
            net.bn1(net.conv_stem((glimpses.permute(0, 3, 1, 2).float() - 115) / 58))
        )
        levels = (fine, net.blocks[2](fine))
        return self.head(
            torch.cat([s for x in levels for s in (x.mean((2, 3)), x.amax((2, 3)))], 1)
        )


def train(mixture: Mixture, detector: Path, steps: int) -> SurveyorNet:
    torch.manual_seed(0)
    dice, net, prefix = Dice("surveyor"), SurveyorNet(), "backbone.bottom_up."
    stored = load_file(detector)
    net.backbone.load_state_dict(
        {k.removeprefix(prefix): v for k, v in stored.items() if k.startswith(prefix)}
    )
    scenes = [
        draw_scene(mixture, dice)
        for _ in trange(max(steps * _BATCH // _REUSE, _BATCH), disable=None)
    ]
    optimizer = torch.optim.AdamW(
        [{"params": net.backbone.parameters()}, {"params": net.head.parameters()}]
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, [4e-4, 3e-3], steps, pct_start=0.15)
    net.train()
    for _ in trange(steps, disable=None):
        glimpses, is_sketch, log_width = (
            torch.from_numpy(np.array(x)) for x in zip(*dice.sample(scenes, _BATCH), strict=True)
        )
        logit, guess = net(glimpses[..., torch.randperm(3)]).T
        width_error = (
            smooth_l1_loss(guess, log_width.float(), reduction="none", beta=0.1) * ~is_sketch
        )
        optimizer.zero_grad()
        (
            binary_cross_entropy_with_logits(logit, is_sketch.float()) + 2 * width_error.mean()
        ).backward()
        optimizer.step()
        schedule.step()
    return net.eval()


def export(net: SurveyorNet, folder: Path) -> None:
    glimpses = torch.zeros(2, *GLIMPSE_SIZE[::-1], 3, dtype=torch.uint8)
    graph = to_onnx(
        net, {"glimpses": glimpses}, ["survey"], {"glimpses": {0: "count"}, "survey": {0: "count"}}
    )
    shape = f"uint8, count × {GLIMPSE_SIZE[1]} × {GLIMPSE_SIZE[0]} × RGB"
    write_model(
        folder,
        "surveyor",
        {"surveyor.onnx": graph},
        input={"glimpses": shape},
        labels=["sketch logit", "log(working width / 400)"],
    )
