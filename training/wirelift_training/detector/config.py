"""detectron2's configuration, with our own settings added."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

from detectron2.config import CfgNode, get_cfg
from detectron2.utils.file_io import PathManager
from yaml import YAMLError

from wirelift.core.errors import InputError

CONFIGS = Path(__file__).with_name("configs")

PathManager.set_logging(False)  # its telemetry is broken, and prints a traceback for each file


def _defaults() -> CfgNode:
    cfg = get_cfg()
    cfg.MODEL.DEVICE = "cpu"
    cfg.MODEL.TYPES = []
    cfg.INPUT.CAPTIONS_LEFT_OUT = False  # those that are nearly all of their checkbox
    cfg.INPUT.PAGE_SHARE = 0.3  # of a sketch detector's views; the others are close-ups
    cfg.INPUT.SYNTHETIC_SHARE = 0.3  # of a sketch detector's views
    cfg.MODEL.FPN.STRIP_CONTEXT = False
    cfg.MODEL.FPN.FINE_DILATIONS = []  # of residual blocks on the finest level
    cfg.MODEL.ROI_HEADS.SURROUNDINGS = False
    cfg.MODEL.ROI_HEADS.NEIGHBOURS = False
    cfg.MODEL.ROI_HEADS.SECOND_HEAD = False
    cfg.MODEL.PRIOR = CfgNode(
        {
            "ENABLED": False,
            "BANDS": 10,
            "BAND_SPAN": 1.0,  # a band's height, in steps between bands: over 1, they overlap
            "ASSIGNMENT": "gaussian",  # or single, equal
            "SIGMA": 0.3,
            "MAPPING": "soft",  # or hard
            "NODES": "weights",  # or proposals
            "DIM": 512,
        }
    )
    cfg.SOLVER.OPTIMIZER = "sgd"  # or adamw
    cfg.SOLVER.NEW_LAYER_LR_FACTOR = 1.0
    # If not 0, only the heads learn, from so many batches, and the prior's graphs stay as they are.
    cfg.SOLVER.CACHED_BATCHES = 0
    return cfg


def config_names() -> list[str]:
    return sorted(path.stem for path in CONFIGS.glob("[!_]*.yaml"))


def load_config(name_or_path: str, overrides: Sequence[str] = ()) -> CfgNode:
    """`overrides` are `KEY=VALUE`, such as `MODEL.PRIOR.BANDS=5`."""
    path = (
        CONFIGS / f"{name_or_path}.yaml" if name_or_path in config_names() else Path(name_or_path)
    )
    if not path.is_file():
        raise InputError(f"{name_or_path} is neither a file nor one of {', '.join(config_names())}")
    cfg = _defaults()
    with _explained(f"can't use {name_or_path}"):
        cfg.merge_from_file(str(path))
    for setting in overrides:
        key, _, value = setting.partition("=")
        with _explained(f"can't apply {setting}"):
            is_float = isinstance(reduce(getitem, key.split("."), cfg), float)
            cfg.merge_from_list([key, float(value) if is_float else value])
    if cfg.SOLVER.OPTIMIZER not in ("sgd", "adamw"):
        raise InputError("SOLVER.OPTIMIZER must be sgd or adamw")
    return cfg


def config_from(settings: dict[str, Any]) -> CfgNode:
    cfg = _defaults()
    with _explained("these are not a detector's weights"):
        cfg.merge_from_other_cfg(CfgNode(settings))
    return cfg


@contextmanager
def _explained(what: str) -> Iterator[None]:
    try:
        yield
    except KeyError as error:
        raise InputError(f"{what}: no such setting: {error}") from error
    except (AssertionError, TypeError, ValueError, YAMLError) as error:
        raise InputError(f"{what}: {' '.join(str(error).split())}") from error
