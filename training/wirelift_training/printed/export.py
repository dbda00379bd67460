"""Write the folder that `wirelift.reading.text.recogniser` reads."""

from pathlib import Path

import torch
from safetensors.torch import load_file

from wirelift.reading.text.recogniser import TASK
from wirelift.reading.text.strips import LOW
from wirelift_training.onnx_export import to_onnx, write_model
from wirelift_training.ppocr import Recogniser, from_print_model, print_model_letters
from wirelift_training.printed.alphabet import alphabets, in_east_asian_use
from wirelift_training.printed.network import AlphabetsHead, Backbone, OriginalHead

_LINES = {0: "strips", 1: "steps"}


def export(weights: Path, out: Path) -> None:
    east_asian = in_east_asian_use(print_model_letters())
    original = _original(east_asian)
    ours = AlphabetsHead(alphabets())
    ours.load_state_dict(load_file(weights))
    with torch.no_grad():
        deep, detail = Backbone(original)(torch.zeros(2, 1, LOW, 96))
    free_axes = dict.fromkeys(("deep", "detail", "frames"), _LINES)
    files = {
        "backbone.onnx": backbone_graph(),
        "alphabets.onnx": to_onnx(ours, {"deep": deep, "detail": detail}, ["frames"], free_axes),
        "original.onnx": to_onnx(OriginalHead(original), {"deep": deep}, ["frames"], free_axes),
    }
    letters = {"alphabets": "".join(alphabets()), "original": "".join(east_asian)}
    write_model(out, TASK, files, letters=letters)


def backbone_graph() -> bytes:
    free_axes = {
        "ink": {0: "strips", 2: "height", 3: "width"},
        "deep": _LINES,
        "detail": _LINES | {2: "channels"},
    }
    backbone, ink = Backbone(_original([""])), torch.zeros(2, 1, LOW, 96)
    return to_onnx(backbone, {"ink": ink}, ["deep", "detail"], free_axes)


def _original(letters: list[str]) -> Recogniser:
    # Any strips will do: the batch norms are folded away again.
    strips = torch.rand(2, 1, LOW, 96, generator=torch.Generator().manual_seed(0))
    return from_print_model(letters, strips)
