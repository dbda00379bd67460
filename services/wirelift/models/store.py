"""A model's folder: a manifest, and the ONNX files that it describes."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wirelift.core.errors import InputError

MANIFEST_FILE = "manifest.json"
MANIFEST_FORMAT = 1

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the models inside the package; a checkout has them at its root.
_STORES = (_PACKAGE / "model_store", _PACKAGE.parent.parent / "model_store")


@dataclass(frozen=True)
class StoredModel:
    manifest: dict[str, Any]
    graphs: dict[str, bytes]  # by file name


def shipped(task: str) -> Path:
    return next((store for store in _STORES if store.is_dir()), _STORES[0]) / task


def task_of(folder: Path) -> str:
    with _explained(folder):
        return str(json.loads((folder / MANIFEST_FILE).read_bytes())["task"])


def read_model(task: str, folder: Path | None = None) -> StoredModel:
    folder = folder or shipped(task)
    with _explained(folder):
        manifest = json.loads((folder / MANIFEST_FILE).read_bytes())
        if manifest["format"] > MANIFEST_FORMAT:
            raise InputError(f"{folder} was exported by a later Wirelift; upgrade to use it")
        if manifest["task"] != task:
            raise InputError(f"{folder} holds a {manifest['task']} model, not a {task} model")
        graphs = {name: (folder / name).read_bytes() for name in manifest["sha256"]}
    for name, graph in graphs.items():
        if hashlib.sha256(graph).hexdigest() != manifest["sha256"][name]:
            raise InputError(f"{folder / name} doesn't match its manifest's checksum")
    return StoredModel(manifest, graphs)


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"{folder} is not an exported model: can't read {error.filename}"
        ) from error
    except (json.JSONDecodeError, UnicodeError, KeyError, TypeError) as error:
        raise InputError(f"{folder / MANIFEST_FILE} is not a model's manifest") from error
