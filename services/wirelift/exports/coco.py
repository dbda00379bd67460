"""COCO JSON, which `wirelift-train detector train --coco` reads."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from wirelift.components.errors import InputError
from wirelift.components.spelling import quote
from wirelift.components.tree import Component, Document, Result, screens_of
from wirelift.components.vocabulary import SCREEN, SCREENSHOT, TYPES


def write_coco(results: Sequence[Result]) -> bytes:
    images: list[dict[str, Any]] = []
    annotations: list[dict[str, Any]] = []
    categories = {name: number for number, name in enumerate(TYPES, 1)}
    for image, parts in (page for result in results for page in _pages(result)):
        images.append({"id": len(images) + 1, "file_name": f"screen-{len(images) + 1}.png"} | image)
        for part in parts:
            box = part.box
            annotation = {
                "id": len(annotations) + 1,
                "image_id": len(images),
                "category_id": categories.setdefault(part.type, len(categories) + 1),
                "bbox": [box.x, box.y, box.width, box.height],
                "area": round(box.area, 1),
                "iscrowd": 0,
            }
            known = {"score": part.score, "text": part.text, "icon": part.icon}
            annotations.append(annotation | {key: value for key, value in known.items() if value})
    uses = Counter(image["file_name"] for image in images)
    if repeated := next((name for name, count in uses.items() if count > 1), None):
        raise InputError(f"several results are of an image named {quote(repeated)}")
    return json.dumps(
        {
            "info": {"description": "Model-labelled by Wirelift, except where since corrected"},
            "images": images,
            "annotations": annotations,
            "categories": [{"id": number, "name": name} for name, number in categories.items()],
        },
        indent=1,
    ).encode()


def _pages(result: Result) -> Iterator[tuple[dict[str, Any], list[Component]]]:
    """A screen in its own canvas no longer fits the image, so it is an image of its own."""
    if isinstance(result, Document) and not any(screen.canvas for screen in result.screens):
        image: dict[str, Any] = {"width": result.width, "height": result.height}
        image |= {"file_name": result.image_name} if result.image_name else {}
        is_screenshot = result.kind == SCREENSHOT  # its screen is the image, not a thing in it
        yield image, [c for c in result.walk() if not (is_screenshot and c.type == SCREEN)]
        return
    for screen in screens_of(result):
        size = {"width": round(screen.box.right), "height": round(screen.box.bottom)}
        yield size, list(screen.walk())[1:]
