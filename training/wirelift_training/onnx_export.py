"""Write a PyTorch model into a folder that `wirelift.models.store` reads."""

import hashlib
import io
import json
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from wirelift.models.store import MANIFEST_FILE, MANIFEST_FORMAT


def to_onnx(
    module: nn.Module,
    inputs: Mapping[str, Tensor],
    outputs: Sequence[str],
    free_axes: Mapping[str, Mapping[int, str]],
) -> bytes:
    file = io.BytesIO()
    # The newer exporter can't follow detectron2, and the tracer warns of each of its assertions.
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            file,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes=free_axes,
            opset_version=17,
            dynamo=False,
        )
    model = onnx.load_from_string(file.getvalue())
    _store_as_half(model.graph)
    onnx.checker.check_model(model)
    return model.SerializeToString()


def _store_as_half(graph: onnx.GraphProto) -> None:
    """Halve the file. The runtime widens the weights again as it loads them."""
    for tensor in graph.initializer:
        values, name = numpy_helper.to_array(tensor), tensor.name
        if values.dtype == np.float32 and values.size > 4096 and np.abs(values).max() < 60_000:
            tensor.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            graph.node.insert(
                0, helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            )


def write_model(folder: Path, task: str, graphs: Mapping[str, bytes], **facts: Any) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, graph in graphs.items():
        (folder / name).write_bytes(graph)
    version = hashlib.sha256(b"".join(graphs.values())).hexdigest()[:8]
    checksums = {name: hashlib.sha256(graph).hexdigest() for name, graph in graphs.items()}
    _write_manifest(
        folder,
        {"format": MANIFEST_FORMAT, "task": task, "version": version, "sha256": checksums, **facts},
    )


def update_manifest(folder: Path, **facts: Any) -> None:
    _write_manifest(folder, json.loads((folder / MANIFEST_FILE).read_bytes()) | facts)


def _write_manifest(folder: Path, manifest: dict[str, Any]) -> None:
    (folder / MANIFEST_FILE).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
