"""The detector's training run, which can be stopped at any time and resumed from its folder."""

from collections.abc import Callable, Collection, Iterable
from itertools import chain
from pathlib import Path

import torch
from detectron2.config import CfgNode
from detectron2.utils.events import EventStorage
from torch import Tensor, nn

from wirelift.core.errors import InputError
from wirelift_training.data.mixture import Mixture
from wirelift_training.data.sources import Layout
from wirelift_training.detector import weights
from wirelift_training.detector.batches import batches
from wirelift_training.detector.cached_features import head_losses
from wirelift_training.detector.cooccurrence import build_graphs
from wirelift_training.detector.rcnn import LayoutRCNN
from wirelift_training.detector.targets import Batch
from wirelift_training.dice import Dice
from wirelift_training.runs import Run, learning_rate_factor

# The last steps use the running statistics, as parsing will, not those of each batch.
_FIXED_NORM_SHARE = 0.12


def train(
    cfg: CfgNode, mixture: Mixture, folder: Path, start: Path | None, workers: int = 1
) -> None:
    """Write averaged weights to `folder`, carrying on from the state there if it has one."""
    cfg.MODEL.TYPES = list(mixture.types)
    seed, solver = max(cfg.SEED, 0), cfg.SOLVER
    torch.manual_seed(seed)
    model = weights.build(cfg)
    taken = weights.start_from(model, mixture.types, start) if start else set()
    if cfg.MODEL.PRIOR.ENABLED and not (solver.CACHED_BATCHES or Run.exists(folder)):
        count_prior(model, cfg, chain.from_iterable(x.layouts() for x in mixture.sources))
    identity = cfg.MODEL.clone()
    del identity["DEVICE"]
    run = Run(folder, model, make_optimizer(model, solver, taken), {"model": identity.dump()})

    stream = batches(mixture, cfg, f"{seed}/{run.step}", workers)
    if solver.CACHED_BATCHES:
        if not isinstance(model, LayoutRCNN):
            raise InputError("SOLVER.CACHED_BATCHES needs a Faster R-CNN configuration")
        of_heads = head_losses(model.train(), stream, solver.CACHED_BATCHES, Dice(seed))
        optimise(run, cfg, lambda _: next(of_heads))
        return
    norms = [m for m in model.train().modules() if isinstance(m, nn.BatchNorm2d) and m.training]

    def losses_at(step: int) -> dict[str, Tensor]:
        for norm in norms:
            norm.training = step < solver.MAX_ITER * (1 - _FIXED_NORM_SHARE)
        return losses_of(model, next(stream).to(torch.device(cfg.MODEL.DEVICE)))

    optimise(run, cfg, losses_at)


def optimise(
    run: Run[nn.Module], cfg: CfgNode, losses_at: Callable[[int], dict[str, Tensor]]
) -> None:
    solver, file = cfg.SOLVER, run.folder / weights.WEIGHTS_FILE
    if cfg.MODEL.DEVICE == "cuda":
        torch.backends.cudnn.benchmark = True
        torch.set_float32_matmul_precision("high")
    with EventStorage():
        for step in run.steps(solver.MAX_ITER, lambda: weights.save(run.averaged, cfg, file)):
            factor = learning_rate_factor(step, solver.MAX_ITER, solver.WARMUP_ITERS)
            for group in run.optimizer.param_groups:
                group["lr"] = solver.BASE_LR * group["lr_factor"] * factor
            losses = losses_at(step)
            run.learn(torch.stack(list(losses.values())).sum(), losses, most_norm=5)


def losses_of(model: nn.Module, batch: Batch) -> dict[str, Tensor]:
    return model.learn(batch) if isinstance(model, LayoutRCNN) else model(batch.for_detectron2())


def count_prior(model: nn.Module, cfg: CfgNode, layouts: Iterable[Layout]) -> None:
    prior = cfg.MODEL.PRIOR
    graphs = build_graphs(layouts, cfg.MODEL.TYPES, prior.BANDS, prior.BAND_SPAN)
    model.get_buffer("roi_heads.prior.graphs").copy_(torch.from_numpy(graphs))


def make_optimizer(
    model: nn.Module, solver: CfgNode, taken: Collection[str]
) -> torch.optim.Optimizer:
    groups: dict[tuple[bool, bool], list[nn.Parameter]] = {}
    for name, parameter in model.named_parameters():
        if parameter.requires_grad:
            groups.setdefault((name in taken, parameter.ndim > 1), []).append(parameter)
    settings = [
        {
            "params": parameters,
            "lr_factor": 1.0 if trained else solver.NEW_LAYER_LR_FACTOR,
            "weight_decay": solver.WEIGHT_DECAY * decays,
        }
        for (trained, decays), parameters in groups.items()
    ]
    if solver.OPTIMIZER == "adamw":
        return torch.optim.AdamW(settings, betas=(0.9, 0.99), fused=True)
    return torch.optim.SGD(settings, momentum=solver.MOMENTUM)
