"""Real layouts from every source, as trees of the product's types in the model's pixels."""

import csv
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from wirelift.core.geometry import areas, share_inside, xyxy_of
from wirelift.core.graph import Node
from wirelift.core.nesting import reading_order
from wirelift.core.scale import PHONE_POINTS, sketched_pixels_per_point
from wirelift.core.tree import Box, Component
from wirelift.core.vocabulary import SCREEN, TYPES
from wirelift.generation.structure import Structure
from wirelift_training.data import rico
from wirelift_training.data.coco import read_coco
from wirelift_training.data.examples import Label
from wirelift_training.data.mixture import read_class_maps
from wirelift_training.data.wireframes import read_wireframes
from wirelift_training.screens.devices import DEVICES

_DESKTOP_WIDTH = 1024
_PHONES_UP_TO = 600  # points wide
_MOST_COMPONENTS = 64  # on a phone; a larger screen may have twice as many
_SHARE_INSIDE = 0.85
_LEAST_COVERAGE = 0.15  # the paper asks for 0.25, but has far more screens
# Android's own three buttons start below this share of the height.
_SYSTEM_BAR = 0.925
# CLAY's and Screen Annotation's names, where lower case doesn't give ours. "" is left out.
_ANNOTATED_TYPES = {
    "PICTOGRAM": "icon",
    "LABEL": "text",
    "CHECK_BOX": "checkbox",
    "BACKGROUND": "background_image",
    "SPINNER": "dropdown",
    "CARD_VIEW": "card",
    "NUMBER_STEPPER": "stepper",
    "PROGRESS_BAR": "slider",
    "KEYBOARD": "",
    "ROOT": "",
}
_RICO_TYPES = {
    "Text Button": "button",
    "Input": "text_input",
    "Multi-Tab": "tab_bar",
    "On/Off Switch": "switch",
    "Map View": "map",
    "Number Stepper": "stepper",
}

Typed = tuple[str, tuple[float, ...]]  # a type, and its box as fractions of the screen


@dataclass(frozen=True)
class Screen:
    """Nodes are in reading order, and there are no relations yet."""

    structure: Structure
    xyxy: np.ndarray
    style: str


def make_screen(
    items: Iterable[Typed], aspect: float, style: str, width: float = PHONE_POINTS
) -> Screen | None:
    """Return None for a screen with too little to learn from. `width` is in points."""
    canvas = (width, round(width * aspect))
    boxes = [
        (name, Box.from_xyxy(*np.clip(box, 0, 1) * (canvas * 2)))
        for name, box in dict.fromkeys(items)
        if name
    ]
    loose = [Component("", name, box) for name, box in boxes if min(box.width, box.height) >= 8]
    loose.sort(key=lambda component: -component.box.area)
    if len({c.type for c in loose}) < 3 or len(loose) > _MOST_COMPONENTS * (
        1 + (width > _PHONES_UP_TO)
    ):
        return None
    xyxy = xyxy_of(loose)
    holds = np.tril(share_inside(xyxy, xyxy) >= _SHARE_INSIDE, -1) & [
        c.type != "background_image" for c in loose
    ]
    children = defaultdict(list)
    for index, component in enumerate(loose):
        holders = np.flatnonzero(holds[index])
        children[holders[-1] if len(holders) else -1].append(
            Component(str(index), component.type, component.box)
        )
    if areas(xyxy[~holds.any(axis=1)]).sum() < _LEAST_COVERAGE * canvas[0] * canvas[1]:
        return None

    nodes, parents, clipped, queue = (
        [Node("", SCREEN)],
        [-1],
        [np.array([0, 0, *canvas], float)],
        [-1],
    )
    for position, key in enumerate(queue):
        low, high = np.tile(clipped[position][:2], 2), np.tile(clipped[position][2:], 2)
        for child in reading_order(children[key]):
            box = np.clip(child.box.xyxy, low, high)
            if (box[2:] - box[:2]).min() >= 4:
                nodes.append(Node("", child.type))
                parents.append(position)
                clipped.append(box)
                queue.append(int(child.id))
    return Screen(Structure(nodes, parents, [], canvas), np.array(clipped), style)


def _annotated(name: str, box: tuple[float, ...]) -> Typed:
    if name == "NAVIGATION_BAR":
        return "tab_bar" if box[1] < 0.7 else "bottom_navigation", box
    return "" if box[1] > _SYSTEM_BAR else _ANNOTATED_TYPES.get(name, name.lower()), box


def _rico_type(name: str) -> str:
    return _RICO_TYPES.get(name, name.lower().replace(" ", "_"))


def _fractions(label: Label, size_wh: tuple[float, float]) -> tuple[float, ...]:
    return tuple(np.divide(label.xyxy, size_wh * 2).tolist())


def _lines(file: Path) -> Iterator[dict[str, Any]]:
    return map(json.loads, file.read_bytes().splitlines())


def _descendants(node: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for child in node["children"]:
        yield child
        yield from _descendants(child)


def read_public(data: Path, split: str) -> list[Screen]:
    screens = []
    for row in _lines(data / f"layouts/trees/{split}.jsonl"):
        items = (
            _annotated(n["label"], tuple(v / 999 for v in n["xyxy"])) for n in _descendants(row)
        )
        screens.append(make_screen(items, 16 / 9, "annotated"))
    for row in _lines(data / f"layouts/flat/{split}.jsonl"):
        boxes = ((element["label"], *element["xywh"]) for element in row["elements"])
        items = ((_rico_type(name), (x, y, x + w, y + h)) for name, x, y, w, h in boxes)
        screens.append(make_screen(items, row["canvas"][1] / row["canvas"][0], "views"))
    class_maps = read_class_maps(data)
    for name, style, width in (
        ("screens/enrico", "views", PHONE_POINTS),
        ("screens/vins", "tight", PHONE_POINTS),
        ("screens/web", "web", _DESKTOP_WIDTH),
    ):
        for record in read_coco(data / name / f"{split}.json", class_maps[name]):
            items = (
                (x.types[0], _fractions(x, (record.width, record.height))) for x in record.labels
            )
            screens.append(make_screen(items, record.height / record.width, style, width))
    return [screen for screen in screens if screen]


def read_rendered(folder: Path, split: str) -> list[Screen]:
    """What `wirelift-train screens render` wrote, with or without its images."""
    screens = []
    for devices, (density, _) in DEVICES.items():
        coco, boxes = (
            json.loads((folder / devices / f"{split}.json").read_bytes()),
            defaultdict(list),
        )
        for label in coco["annotations"]:
            boxes[label["image_id"]].append((TYPES[label["category_id"] - 1], *label["bbox"]))
        for image in coco["images"]:
            width, height = image["width"], image["height"]
            items = (
                (name, (x / width, y / height, (x + w) / width, (y + h) / height))
                for name, x, y, w, h in boxes[image["id"]]
            )
            screens.append(make_screen(items, height / width, "rendered", width / density))
    return [screen for screen in screens if screen]


def read_sketched(folder: Path) -> list[Screen]:
    """Each frame of a folder of labelled wireframes."""
    screens = []
    for wireframe in read_wireframes(folder):
        parts = [x for x in wireframe.labels if x.types[0] in TYPES and x.types[0] != SCREEN]
        xyxy = np.array([part.xyxy for part in parts]).reshape(-1, 4)
        for frame in (np.array(x.xyxy) for x in wireframe.labels if x.types[0] == SCREEN):
            width, height = frame[2:] - frame[:2]
            fractions = (xyxy - np.tile(frame[:2], 2)) / (width, height, width, height)
            inside = np.flatnonzero(share_inside(xyxy, frame[None])[:, 0] >= _SHARE_INSIDE)
            items = ((parts[k].types[0], tuple(fractions[k].tolist())) for k in inside)
            points = round(width / sketched_pixels_per_point((width, height)))
            screens.append(make_screen(items, height / width, "sketched", points))
    return [screen for screen in screens if screen]


def read_rico(folder: Path, split: str) -> list[Screen]:
    screens = []
    for number, file in sorted(rico.hierarchy_files(folder).items()):
        if rico.in_split(number, split):
            items = (
                (_rico_type(x.types[0]), _fractions(x, rico.CANVAS)) for x in rico.read_labels(file)
            )
            screens.append(make_screen(items, 16 / 9, "views"))
    return [screen for screen in screens if screen]


def read_clay(clay: Path, rico_folder: Path, split: str) -> list[Screen]:
    """CLAY labels the views of RICO's raw hierarchies, by each view's `pointer`."""
    lines = (clay / "label_map.txt").read_text(encoding="utf-8-sig").splitlines()
    names = dict(line.strip().split(": ") for line in lines if line.strip())
    wanted = set(
        (clay / f"split_{'dev' if split == 'val' else split}_id.txt")
        .read_text(encoding="utf-8-sig")
        .split()
    )
    labels: dict[str, dict[str, str]] = defaultdict(dict)
    with (clay / "clay_labels.csv").open(encoding="utf-8-sig", newline="") as table:
        for screen_id, node_id, label, *_ in filter(None, csv.reader(table)):
            if screen_id in wanted:
                labels[screen_id][node_id] = names[label]
    screens = []
    for file in sorted(rico_folder.rglob("*.json")):
        if file.stem in labels:
            views = rico.read_labels(file, labels[file.stem])
            items = (_annotated(x.types[0], _fractions(x, rico.CANVAS)) for x in views)
            screens.append(make_screen(items, 16 / 9, "annotated"))
    return [screen for screen in screens if screen]
