"""Build a detector, and read or write its weights. A weights file carries its own configuration."""

from collections.abc import Sequence
from pathlib import Path

import torch
from detectron2.checkpoint import DetectionCheckpointer
from detectron2.config import CfgNode
from detectron2.modeling import META_ARCH_REGISTRY, build_model
from safetensors.torch import load_file
from torch import Tensor, nn

from wirelift.core.errors import InputError
from wirelift.core.vocabulary import TYPES
from wirelift_training.detector import backbone, heads, proposals, rcnn  # noqa: F401  (they register)
from wirelift_training.detector.config import config_from
from wirelift_training.safetensors_files import read_settings, save_weights

WEIGHTS_FILE = "detector.safetensors"
_FIRST, _SECOND = "roi_heads.box_predictor.", "roi_heads.second_predictor."


def build(cfg: CfgNode) -> nn.Module:
    cfg.MODEL.ROI_HEADS.NUM_CLASSES = cfg.MODEL.RETINANET.NUM_CLASSES = len(cfg.MODEL.TYPES)
    model: nn.Module = build_model(cfg).to(memory_format=torch.channels_last)
    return model


def save(model: nn.Module, cfg: CfgNode, path: Path) -> None:
    portable = cfg.clone()
    portable.MODEL.DEVICE = "cpu"
    save_weights(model, portable, path)


def stored_config(path: Path) -> CfgNode | None:
    settings = read_settings(path)
    return config_from(settings) if settings else None


def load(path: Path, device: str = "cpu") -> tuple[nn.Module, CfgNode]:
    """Load a file that `save` wrote, or the one in a run's or a model's folder."""
    path = path / WEIGHTS_FILE if path.is_dir() else path
    if (cfg := stored_config(path)) is None:
        raise InputError(
            f"{path} holds no configuration; it can only be a starting point for training"
        )
    if cfg.MODEL.META_ARCHITECTURE not in META_ARCH_REGISTRY:
        raise InputError(f"{path} holds a sketch detector's weights; use `sketch-detector`")
    cfg.MODEL.DEVICE = device
    model = build(cfg)
    model.load_state_dict(load_file(path))
    return model.eval(), cfg


def blend(run: Path, start: Path, share: float, out: Path) -> None:
    """Go only `share` of the way from a run's start to its end, so that it forgets less."""
    (model, cfg), before = load(run), load(start)[0].state_dict()
    after = model.state_dict()
    if {k: v.shape for k, v in after.items()} != {k: v.shape for k, v in before.items()}:
        raise InputError(f"{run} and {start} are not the same network")
    model.load_state_dict(
        {k: before[k].lerp(v, share) if v.is_floating_point() else v for k, v in after.items()}
    )
    out.mkdir(parents=True, exist_ok=True)
    save(model, cfg, out / WEIGHTS_FILE)


def start_from(model: nn.Module, types: Sequence[str], path: Path) -> set[str]:
    """Take all that fits from a detector or an ImageNet backbone, and return the names taken."""
    own = model.state_dict()
    if path.suffix in (".pkl", ".pth"):  # detectron2's model zoo
        before = {name: value.clone() for name, value in own.items()}
        DetectionCheckpointer(model).load(str(path), checkpointables=[])
        return {name for name, value in own.items() if not value.equal(before[name])}
    cfg, stored = stored_config(path), load_file(path)
    if "conv_stem.weight" in stored:  # timm's
        stored = {f"backbone.bottom_up.{name}": value for name, value in stored.items()}
    stored |= _second_head_from_first(stored, own)
    stored_types = cfg.MODEL.TYPES if cfg else TYPES
    for name in stored.keys() & own.keys():
        if name.startswith(("roi_heads.box_predictor.cls", "roi_heads.second_predictor.cls")):
            stored[name] = _carry_classes(stored[name], stored_types, own[name], types)
        elif name == "roi_heads.neighbours.embed.weight":
            stored[name] = _carry_neighbours(stored[name], stored_types, types)
    taken = {k: v for k, v in stored.items() if k in own and v.shape == own[k].shape}
    if not taken:
        raise InputError(f"none of the weights in {path} fit this configuration")
    model.load_state_dict(taken, strict=False)
    return set(taken)


def _second_head_from_first(stored: dict[str, Tensor], own: dict[str, Tensor]) -> dict[str, Tensor]:
    """A new second head starts as a copy of the first, deaf to the prior."""
    copies = {}
    for name, value in own.items():
        first = stored.get(name.replace(_SECOND, _FIRST))
        fits = name in stored and stored[name].shape[1:] == value.shape[1:]
        if name.startswith(_SECOND) and first is not None and not fits:
            extra = value.shape[1] - first.shape[1] if value.ndim > 1 else 0
            copies[name] = nn.functional.pad(first, (0, extra))
    return copies


def _carry_classes(
    stored: Tensor, stored_types: Sequence[str], fresh: Tensor, types: Sequence[str]
) -> Tensor:
    """Keep background's row, and the row of each class whose name is the same but for spelling."""
    if stored.shape[1:] != fresh.shape[1:] or len(stored) != len(stored_types) + 1:
        return fresh
    rows = {_plain(name): row for name, row in zip(stored_types, stored[:-1], strict=True)}
    kept = [rows.get(_plain(name), row) for name, row in zip(types, fresh[:-1], strict=True)]
    return torch.stack([row.to(fresh) for row in (*kept, stored[-1])])


def _carry_neighbours(stored: Tensor, stored_types: Sequence[str], types: Sequence[str]) -> Tensor:
    """Its columns are runs of one for each class, then background's. A new class gets zeros."""
    runs = stored.T[:-1].split(len(stored_types))
    background, zeros = stored.T[-1:], stored.new_zeros(len(types) + 1, len(stored))
    carried = [
        _carry_classes(torch.cat([run, background]), stored_types, zeros, types)[:-1]
        for run in runs
    ]
    return torch.cat([*carried, background]).T


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
