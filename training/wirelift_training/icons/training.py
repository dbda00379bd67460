"""The encoder, and its contrastive training. One network reads queries and icons alike."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from wirelift_training.dice import Dice
from wirelift_training.icons.pairs import Pairs
from wirelift_training.runs import Run, learning_rate_factor
from wirelift_training.safetensors_files import save_weights

WEIGHTS_FILE = "encoder.safetensors"
_DIMENSIONS = 128
_PAIRS = 96
_SHARPNESS = 16
_LEARNING_RATE = 3e-3
_WARMUP = 60


def _convolution(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.branch = _convolution(channels, channels)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.branch(features)


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _convolution(1, 32, 2, size=5),
            _convolution(32, 64, 2),
            _Residual(64),
            _convolution(64, 128, 2),
            _Residual(128),
            _Residual(128),
            _convolution(128, 256, 2),
            _Residual(256),
            nn.Flatten(),  # not pooled: where a part lies tells back from forward
            nn.Linear(256 * 9, 512, bias=False),
            nn.BatchNorm1d(512),
            nn.ReLU(inplace=True),
            nn.Linear(512, _DIMENSIONS),
        )

    def forward(self, inks: Tensor) -> Tensor:
        """(N, side, side) bytes to (N, dimensions) unit vectors."""
        levels = (inks[:, None].float() / 255).contiguous(memory_format=torch.channels_last)
        return normalize(self.layers(levels))


def contrastive_loss(logits: Tensor, is_right: Tensor) -> Tensor:
    """Any of the right answers will do, so a ringed cross isn't pulled towards a bare one."""
    return (logits.logsumexp(1) - logits.masked_fill(~is_right, -1e4).logsumexp(1)).mean()


def train(pairs: Pairs, folder: Path, steps: int, device: str) -> None:
    torch.manual_seed(0)
    encoder = Encoder().to(device).to(memory_format=torch.channels_last)  # type: ignore
    optimizer = torch.optim.AdamW(encoder.parameters(), weight_decay=0.05, fused=True)
    run = Run(folder, encoder, optimizer, {"task": "icons"})
    numbers = {name: number for number, name in enumerate(pairs.names)}
    # Each Tabler icon's latest vector: thousands of near misses that cost no forward pass.
    bank = torch.zeros(len(numbers), _DIMENSIONS, device=device)
    for step in run.steps(steps, lambda: save_weights(run.averaged, {}, folder / WEIGHTS_FILE)):
        optimizer.param_groups[0]["lr"] = _LEARNING_RATE * learning_rate_factor(
            step, steps, _WARMUP
        )
        dice = Dice(f"icons {step}")
        batch = [pairs.draw(dice) for _ in range(_PAIRS)]
        inks = np.stack([pair.query for pair in batch] + [pair.answer for pair in batch])
        queries, answers = encoder(torch.from_numpy(inks).to(device)).chunk(2)
        named = torch.tensor([numbers[pair.name] for pair in batch], device=device)
        accepts = torch.zeros(_PAIRS, len(numbers), dtype=torch.bool, device=device)
        for row, pair in enumerate(batch):
            accepts[row, [numbers[name] for name in pair.accepted]] = True

        logits, is_right = _SHARPNESS * queries @ answers.T, accepts[:, named]
        banked = (_SHARPNESS * queries @ bank.T).masked_fill(accepts, -1e4)
        losses = {
            "batch": (contrastive_loss(logits, is_right) + contrastive_loss(logits.T, is_right.T))
            / 2,
            "library": contrastive_loss(
                torch.cat([logits, banked], 1), torch.cat([is_right, accepts], 1)
            ),
        }
        run.learn(losses["batch"] + losses["library"] * min(step / 1000, 0.5), losses, 5)
        is_tabler = torch.tensor([pair.is_tabler for pair in batch], device=device)
        bank[named[is_tabler]] = answers.detach()[is_tabler]
