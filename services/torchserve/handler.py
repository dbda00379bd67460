"""TorchServe's handler for the detector. It needs only torch, torchvision and its TorchScript."""

import io
import json
import logging
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
import torchvision  # noqa: F401 (registers the NMS and RoIAlign operators)

_KINDS = 2
_MOST_PIXELS = 8_000_000
_log = logging.getLogger(__name__)

# Its place in the batch, its (height, width, RGB) pixels, and its kind. TorchServe allows a
# handler's module only one class.
Request = tuple[int, torch.Tensor, int]


class DetectorHandler:
    def initialize(self, context: Any) -> None:
        properties = context.system_properties
        gpu = properties.get("gpu_id") if torch.cuda.is_available() else None
        self._device = torch.device("cpu" if gpu is None else f"cuda:{gpu}")
        file = Path(properties["model_dir"], context.manifest["model"]["serializedFile"])
        extras = {"facts.json": ""}
        self._model = torch.jit.load(file, self._device, extras).eval()
        move_constants(self._model, self._device)
        self._facts = json.loads(extras["facts.json"])
        _log.info("the detector runs on %s", self._device)

    def handle(self, batch: list[dict[str, Any]], context: Any) -> list[bytes]:
        answers = [b""] * len(batch)
        # Padding an image further would change what it sees at its edge, so only like sizes share.
        by_size = defaultdict(list)
        for place, fields in enumerate(batch):
            if (request := _read(place, fields)) is None:
                answers[place] = _packed(error="it needs pixels, as uint8 RGB in .npy, and a kind")
            else:
                stride = self._facts["stride"]
                padded = tuple(-(-side // stride) * stride for side in request[1].shape[:2])
                by_size[padded].append(request)
        for size, requests in by_size.items():
            for (place, *_), answer in zip(requests, self._answers(requests, size), strict=True):
                answers[place] = answer
        return answers

    def _answers(self, requests: list[Request], size: tuple[int, ...]) -> list[bytes]:
        try:
            # Optimising for each new size of image costs more than it saves.
            with torch.no_grad(), torch.jit.optimized_execution(False):
                return self._detect(requests, size)
        except RuntimeError:  # such as running out of memory: each then succeeds or fails alone
            _log.exception("a batch of %d failed", len(requests))
            if len(requests) == 1:
                return [_packed(error="the detector failed on it")]
            return [self._answers([request], size)[0] for request in requests]

    def _detect(self, requests: list[Request], size: tuple[int, ...]) -> list[bytes]:
        images = torch.zeros(len(requests), *size, 3, dtype=torch.uint8)
        is_inside = torch.zeros(len(requests), 1, *size, dtype=torch.bool)
        for row, (_, pixels, _) in enumerate(requests):
            height, width = pixels.shape[:2]
            images[row, :height, :width], is_inside[row, :, :height, :width] = pixels, True
        levels = self._model.features(images.to(self._device), is_inside.to(self._device))
        answers = []
        for row, (_, pixels, kind) in enumerate(requests):
            boxes, probabilities = self._model.regions(
                tuple(level[row : row + 1] for level in levels),
                torch.tensor(pixels.shape[:2], device=self._device),
                torch.tensor(kind, device=self._device),
            )
            answers.append(
                _packed(
                    boxes=boxes.cpu().numpy(),
                    probabilities=probabilities.cpu().numpy(),
                    version=self._facts["version"],
                    device=self._device.type,
                    batch=len(requests),
                )
            )
        return answers


def move_constants(model: Any, device: torch.device) -> None:
    """A trace names the device that it was made on, and loading moves only its tensors."""
    for graph in (model.features.graph, model.regions.graph):
        for node in graph.findAllNodes("prim::Constant"):
            if node.output().type().kind() == "DeviceObjType":
                node.s_("value", str(device))


def _read(place: int, fields: dict[str, Any]) -> Request | None:
    try:
        pixels, kind = np.lib.format.read_array(io.BytesIO(fields["pixels"])), int(fields["kind"])
    except (KeyError, TypeError, ValueError, MemoryError):
        return None
    is_image = pixels.dtype == np.uint8 and pixels.ndim == 3 and pixels.shape[2] == 3
    is_usable = is_image and 0 < pixels.size <= 3 * _MOST_PIXELS and 0 <= kind < _KINDS
    return (place, torch.tensor(pixels), kind) if is_usable else None


def _packed(**arrays: Any) -> bytes:
    np.savez(file := io.BytesIO(), **arrays)
    return file.getvalue()
