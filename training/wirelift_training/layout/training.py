"""The layout model's training run, which can be stopped at any time and resumed from its folder."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import torch

from wirelift_training.dice import Dice
from wirelift_training.layout import weights
from wirelift_training.layout.batches import Batch, collate, stream
from wirelift_training.layout.graphs import draw_graph
from wirelift_training.layout.model import Guilget
from wirelift_training.layout.screens import Screen
from wirelift_training.layout.settings import Settings
from wirelift_training.runs import Run, learning_rate_factor

_WARMUP_STEPS = 100
_VALIDATE_EVERY_STEPS = 500
_MOST_VALIDATION_SCREENS = 256


def train(
    settings: Settings,
    screens: Sequence[Screen],
    held_out: Sequence[Screen],
    folder: Path,
    device: str = "cpu",
) -> None:
    torch.manual_seed(settings.seed)
    model = Guilget(settings).to(device)
    groups = [
        {
            "params": [p for name, p in model.named_parameters() if _decays(name, p) == decays],
            "weight_decay": settings.weight_decay * decays,
        }
        for decays in (True, False)
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    run = Run(
        folder,
        model,
        optimizer,
        identity={k: v for k, v in asdict(settings).items() if k != "steps"},
    )
    dice = Dice(f"{settings.seed}/{run.step}")
    batches = {
        ordered: stream(screens, settings.batch, settings.triples, ordered, dice)
        for ordered in (True, False)
    }
    for step in run.steps(settings.steps, lambda: weights.save(run.averaged, folder)):
        for group in optimizer.param_groups:
            group["lr"] = settings.learning_rate * learning_rate_factor(
                step, settings.steps, _WARMUP_STEPS
            )
        ordered = not dice.chance(settings.predictor_share)
        losses = model(Batch(*(part.to(device) for part in next(batches[ordered]))), ordered)
        run.learn(model.total(losses), losses, most_norm=2)
        if held_out and ((step + 1) % _VALIDATE_EVERY_STEPS == 0 or step + 1 == settings.steps):
            print(
                f"validation: mixture {validation_loss(run.averaged, held_out, device):.3f}",
                flush=True,
            )


def _decays(name: str, parameter: torch.Tensor) -> bool:
    return parameter.ndim > 1 and not name.endswith(("tastes", "table"))


@torch.no_grad()
def validation_loss(model: Guilget, screens: Sequence[Screen], device: str = "cpu") -> float:
    """The negative log-likelihood of a box, on graphs drawn by the paper's procedure."""
    dice = Dice("validation")
    graphs = [draw_graph(screen, dice, vary=False) for screen in screens[:_MOST_VALIDATION_SCREENS]]
    batch = Batch(*(part.to(device) for part in collate(graphs, model.settings.triples)))
    return float(model.eval()(batch)["mixture"])
