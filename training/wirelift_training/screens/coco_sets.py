"""Write rendered screens as one split of a COCO set."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from wirelift.core.vocabulary import TYPES


class Shot(NamedTuple):
    jpeg: bytes  # empty if only its boxes are wanted
    facts: dict[str, Any]  # its width and height in pixels, and whatever else COCO should hold
    labels: list[dict[str, Any]]  # each with its type, its box in points, and perhaps its text
    density: float = 1


def write_set(shots: Iterable[Shot], split: str, out: Path) -> None:
    (out / "images").mkdir(parents=True, exist_ok=True)
    images: list[dict[str, Any]] = []
    annotations: list[dict[str, Any]] = []
    for shot in shots:
        name = f"images/{out.name}-{split}-{len(images)}.jpg"
        if shot.jpeg:
            (out / name).write_bytes(shot.jpeg)
        images.append({"id": len(images) + 1, "file_name": name} | shot.facts)
        for label in shot.labels:
            x0, y0, x1, y1 = (round(value * shot.density, 1) for value in label["box"])
            annotations.append(
                {
                    "id": len(annotations) + 1,
                    "image_id": len(images),
                    "category_id": TYPES.index(label["type"]) + 1,
                    "bbox": [x0, y0, round(x1 - x0, 1), round(y1 - y0, 1)],
                    "text": label.get("text", ""),
                }
            )
    categories = [{"id": number, "name": name} for number, name in enumerate(TYPES, 1)]
    coco = {"images": images, "annotations": annotations, "categories": categories}
    (out / f"{split}.json").write_text(json.dumps(coco), encoding="utf-8")
