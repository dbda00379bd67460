"""The formats, by name and by suffix."""

from collections.abc import Mapping
from typing import NamedTuple

from wirelift.core.spelling import unknown


class Format(NamedTuple):
    suffix: str
    media_type: str


JSON, DESIGN, COCO, PNG, LAYERS, REACT = "json", "design", "coco", "png", "layers", "react"
FORMATS = {
    JSON: Format("json", "application/json"),
    DESIGN: Format("design.json", "application/json"),
    "svg": Format("svg", "image/svg+xml"),
    "html": Format("html", "text/html"),
    REACT: Format("zip", "application/zip"),
    "excalidraw": Format("excalidraw", "application/vnd.excalidraw+json"),
    "drawio": Format("drawio", "application/vnd.jgraph.mxfile"),
    COCO: Format("coco.json", "application/json"),
    PNG: Format("png", "image/png"),
    LAYERS: Format("layers.json", "application/json"),
    "figma": Format("figma.json", "application/json"),
}
PROJECT, TRAINING = "project", "training"
PROJECT_FORMATS = FORMATS | {
    PROJECT: Format("wirelift", "application/zip"),
    TRAINING: Format("training.zip", "application/zip"),
}
RECORDS = (JSON, COCO)  # these hold what was found, and no look


def check_format(name: str) -> None:
    if name not in FORMATS:
        raise unknown("format", name, FORMATS)


def format_named_by(file_name: str, formats: Mapping[str, Format] = FORMATS) -> str | None:
    """The longest suffix wins, so that `a.coco.json` is COCO."""
    name = (
        file_name.lower().removesuffix("l") if file_name.lower().endswith(".jsonl") else file_name
    )
    fitting = [key for key, known in formats.items() if name.lower().endswith(f".{known.suffix}")]
    return max(fitting, key=lambda key: len(formats[key].suffix), default=None)
