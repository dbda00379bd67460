"""Score the text that parsing reads from rendered screens, whose true words are known."""

import json
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from wirelift.core.geometry import share_inside, xyxy_of
from wirelift.core.options import DetectOptions
from wirelift.core.vocabulary import TEXTS
from wirelift.detection.pipeline import LocalDetection


def character_errors(file: Path, model: Path | None) -> dict[str, dict[str, float]]:
    """By script. Unread text stays a picture, and counts as wholly wrong in the first rate."""
    coco, detection = json.loads(file.read_bytes()), LocalDetection(model)
    truths = defaultdict(list)
    for annotation in coco["annotations"]:
        if annotation["text"]:
            truths[annotation["image_id"]].append(annotation)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for image in coco["images"]:
        data = (file.parent / image["file_name"]).read_bytes()
        found = detection.detect(data, DetectOptions(details=True)).walk()
        texts = [part for part in found if part.type in TEXTS and part.text]
        xyxy = xyxy_of(texts)
        joiner = "" if image["script"] == "japanese" else " "
        for truth in truths[image["id"]]:
            x, y, width, height = truth["bbox"]
            is_inside = share_inside(xyxy, np.array([[x, y, x + width, y + height]]))[:, 0] > 0.5
            pieces = (word for k in np.flatnonzero(is_inside) for word in texts[k].text.split())
            read, length = joiner.join(pieces), len(truth["text"])
            errors = min(Levenshtein.distance(read, truth["text"]), length)
            counts[image["script"]].update(all=length, errors=errors)
            counts[image["script"]].update({"read": length, "misread": errors} if read else {})
    return {
        script: {
            "characters": count["all"],
            "error rate": round(count["errors"] / count["all"], 4),
            "share read": round(count["read"] / count["all"], 4),
            "error rate where read": round(count["misread"] / max(count["read"], 1), 4),
        }
        for script, count in counts.items()
    }
