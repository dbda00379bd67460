"""The sketch detector's training run, which can be stopped and resumed from its folder."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import cast

import numpy as np
import torch
from detectron2.config import CfgNode
from torch import Tensor, nn
from torch.utils.data import DataLoader

from wirelift.core.vocabulary import NOTE, SCREEN, SKETCH
from wirelift.detection.sketches.guesses import CLASSES, NAME
from wirelift.detection.sketches.parts import owners
from wirelift_training.data.examples import Label
from wirelift_training.data.sources import Layout
from wirelift_training.data.wireframes import Wireframe
from wirelift_training.detector import weights
from wirelift_training.detector.training import count_prior, make_optimizer, optimise
from wirelift_training.runs import Run
from wirelift_training.sketch_detector.batches import Lesson, Lessons
from wirelift_training.sketch_detector.network import SketchRCNN, arrow_losses
from wirelift_training.sketch_detector.shafts import with_shafts
from wirelift_training.sketch_detector.views import Sheet
from wirelift_training.sketches.materials import Materials

CONFIGS = Path(__file__).with_name("configs")
_DEPTHWISE_EVERY = 4  # steps; on a CPU, these few weights' gradients take a tenth of the time


def train(
    cfg: CfgNode,
    photos: Sequence[Wireframe],
    materials: Materials | None,
    folder: Path,
    start: Path,
    workers: int,
) -> None:
    """Write averaged weights to `folder`, carrying on from the state there if it has one."""
    cfg.MODEL.TYPES, solver = list(CLASSES), cfg.SOLVER
    page_share = cfg.INPUT.PAGE_SHARE
    torch.manual_seed(0)
    pages = (photo.page() for photo in photos)
    real = [Sheet.of(with_shafts(page) if page_share else page) for page in pages]
    model = cast(SketchRCNN, weights.build(cfg))
    taken = weights.start_from(model, CLASSES, start)
    if not any(name.startswith("arrows") for name in taken):
        count_prior(model, cfg, _layouts(real))
        _start_notes_as_text(model)
    identity = {"classes": CLASSES, "page_share": page_share}
    run: Run[nn.Module] = Run(folder, model, make_optimizer(model, solver, taken), identity)
    shares = page_share, cfg.INPUT.SYNTHETIC_SHARE
    lessons = Lessons(real, materials, *shares, solver.IMS_PER_BATCH, f"sketches/{run.step}")
    stream = iter(DataLoader(lessons, None, num_workers=workers))
    # A batch is all pages or all close-ups, so its own statistics would mislead.
    for norm in (m for m in model.train().modules() if isinstance(m, nn.BatchNorm2d)):
        norm.eval()
    depthwise = [m.weight for m in model.modules() if isinstance(m, nn.Conv2d) and m.groups > 1]
    depthwise = [weight for weight in depthwise if weight.requires_grad]

    def losses_at(step: int) -> dict[str, Tensor]:
        for weight in depthwise:
            weight.requires_grad_(step % _DEPTHWISE_EVERY == 0)
        return _losses(model, next(stream))

    optimise(run, cfg, losses_at)


def _losses(model: SketchRCNN, lesson: Lesson) -> dict[str, Tensor]:
    batch = lesson.batch.to(model.device)
    features = model.features_of(batch)
    losses = model.learn_regions(features, batch)
    if lesson.arrows is not None:
        losses |= arrow_losses(model.arrows(features), lesson.arrows.to(model.device))
    return losses


def _layouts(sheets: Sequence[Sheet]) -> Iterator[Layout]:
    """Each screen by itself, since the prior's bands are those of a close-up."""
    for sheet in sheets:
        frames = sheet.xyxy[sheet.types == SCREEN]
        frame_of = owners(sheet.xyxy, frames)
        for index, (_, top, _, bottom) in enumerate(frames):
            rows = np.flatnonzero(frame_of == index)
            moved = sheet.xyxy - (0, top, 0, top)
            yield SKETCH, bottom - top, [Label(tuple(moved[k]), (sheet.types[k],)) for k in rows]


@torch.no_grad()
def _start_notes_as_text(model: nn.Module) -> None:
    for name, rows in model.named_parameters():
        if "cls_score" in name:
            for new in (NOTE, NAME):
                rows[CLASSES.index(new)] = rows[CLASSES.index("text")] - 2 * (rows.ndim == 1)
