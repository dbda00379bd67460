"""The training run of the network for crops, which can be stopped and resumed from its folder."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import torch
from tqdm import tqdm

from wirelift.core.errors import InputError
from wirelift.detection.sketches.detector import CROPS, SketchDetector
from wirelift.detection.sketches.guesses import CLASSES
from wirelift_training.data.examples import Page
from wirelift_training.data.wireframes import Wireframe
from wirelift_training.dice import Dice
from wirelift_training.runs import Run, learning_rate_factor
from wirelift_training.safetensors_files import save_weights
from wirelift_training.sketch_detector.crops.network import WEIGHTS_FILE, load_network
from wirelift_training.sketch_detector.crops.samples import BATCH, SYNTHETIC_SHARE, batches
from wirelift_training.sketch_detector.crops.subjects import Subject, subjects_in
from wirelift_training.sketch_detector.views import Sheet
from wirelift_training.sketches.materials import Materials
from wirelift_training.sketches.page import draw_screen

_STEPS = 6_300
_LEARNING_RATE, _NEW_LAYER_FACTOR, _WARMUP = 4e-4, 2, 40
_CROPS_OF_A_DRAWING = 30


def train(
    photos: Sequence[Wireframe],
    materials: Materials | None,
    folder: Path,
    start: Path,
    steps: int | None,
    device: str,
) -> None:
    """Write averaged weights to `folder`, carrying on from the state there if it has one."""
    steps, file = steps or _STEPS, folder / WEIGHTS_FILE
    torch.manual_seed(0)
    network = load_network(start).to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    tuned = {name: p for name, p in network.named_parameters() if p.requires_grad}
    groups = [
        {
            "params": [p for name, p in tuned.items() if name.startswith("late") == is_late],
            "factor": factor,
        }
        for is_late, factor in ((True, 1), (False, _NEW_LAYER_FACTOR))
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    run = Run(folder, network, optimizer, {"classes": CLASSES, "network": CROPS})

    dice = Dice(f"crops/{run.step}")
    if not (real := _subjects((photo.page() for photo in photos), dice)):
        raise InputError("the photos have no parts to learn from")
    drawings = round((steps - run.step) * BATCH * SYNTHETIC_SHARE / _CROPS_OF_A_DRAWING)
    drawn = (
        _subjects((draw_screen(materials, dice) for _ in range(drawings)), dice)
        if materials
        else []
    )
    stream = batches(real, drawn, dice)
    for step in run.steps(steps, lambda: save_weights(run.averaged, {}, file)):
        rate = _LEARNING_RATE * learning_rate_factor(step, steps, min(_WARMUP, steps // 8))
        for group in optimizer.param_groups:
            group["lr"] = rate * group["factor"]
        crops, wanted = next(stream)
        logits = network.logits(*(tensor.to(device) for tensor in crops))
        loss = network.loss(logits, wanted.to(device))
        run.learn(loss, {"loss": loss}, most_norm=3)


def _subjects(pages: Iterable[Page], dice: Dice) -> list[Subject]:
    detector = SketchDetector()
    sheets = map(Sheet.of, tqdm(pages, "finding mistakes", disable=None))
    return [subject for sheet in sheets for subject in subjects_in(sheet, detector, dice)]
