"""Excalidraw: a frame for each screen, and a flat list of elements that name their groups."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

from wirelift.core.tree import CENTER, LEFT, RIGHT, Box
from wirelift.exports.absolute.layers import Layer, Mark, Photo, Prototype, Rect, Words
from wirelift.exports.absolute.sheet import Connector, Sheet
from wirelift.exports.drawings import CONNECTOR
from wirelift.exports.spelling import data_url
from wirelift.images.typeface import text_width

_HELVETICA, _CASCADIA = 2, 3
_MONOSPACE = "Roboto Mono"
# Above the baseline, in ems.
_STRIKE_HEIGHT, _UNDERLINE_HEIGHT, _RULE_THICKNESS = 0.33, -0.1, 0.07
_ADAPTIVE_RADIUS = 3


def write_excalidraw(prototype: Prototype) -> bytes:
    scene, sheet = _Scene(), Sheet(prototype)
    for screen, box in zip(prototype.screens, sheet.screens, strict=True):
        scene.add_screen(screen, (box.x, box.y))
    for note, box in sheet.notes:
        scene.add_note(note, (box.x, box.y))
    for connector in sheet.connectors():
        scene.add_arrow(connector)
    return json.dumps(
        {
            "type": "excalidraw",
            "version": 2,
            "source": "wirelift",
            "elements": scene.elements,
            "appState": {"viewBackgroundColor": "#f1f3f7"},
            "files": scene.files,
        },
        indent=1,
    ).encode()


class _Scene:
    def __init__(self) -> None:
        self.elements: list[dict[str, Any]] = []
        self.files: dict[str, dict[str, Any]] = {}
        self._groups = 0
        self._frames: list[dict[str, Any]] = []
        self._sources: dict[int, dict[str, Any]] = {}  # by the id() of each layer with a link

    def add_screen(self, screen: Layer, corner: tuple[float, float]) -> None:
        frame = f"frame-{len(self.elements)}"
        self._add_contents(screen, corner, frame, [])
        # A frame comes after all that it holds.
        self._add({"id": frame, "type": "frame", "name": screen.name}, screen.box, corner)
        self._frames.append(self.elements[-1])

    def add_note(self, note: Layer, corner: tuple[float, float]) -> None:
        self._groups += 1
        self._add_contents(note, corner, None, [f"group-{self._groups}"])

    def add_arrow(self, connector: Connector) -> None:
        """It is bound at both ends, so it follows when either is moved."""
        ends = self._sources[id(connector.source)], self._frames[connector.target]
        (x, y), (xs, ys) = connector.points[0], zip(*connector.points, strict=True)
        arrow = {
            "type": "arrow",
            "points": [[round(a - x, 2), round(b - y, 2)] for a, b in connector.points],
            "strokeColor": CONNECTOR,
            "strokeWidth": 2,
            "endArrowhead": "arrow",
            "startBinding": {"elementId": ends[0]["id"], "focus": 0, "gap": 1},
            "endBinding": {"elementId": ends[1]["id"], "focus": 0, "gap": 1},
        }
        self._add(arrow, Box(x, y, max(xs) - min(xs), max(ys) - min(ys)), (0, 0))
        bound = {"id": self.elements[-1]["id"], "type": "arrow"}
        for end in ends:
            end.setdefault("boundElements", []).append(bound)

    def _add_contents(
        self, layer: Layer, corner: tuple[float, float], frame: str | None, groups: list[str]
    ) -> None:
        first = len(self.elements)
        for mark in _shown(layer) or [Rect(layer.box)] * (layer.link is not None):
            own = {"frameId": frame, "groupIds": groups, "customData": {"name": layer.name}}
            self._add(self._element(mark) | own, mark.box, corner)
        if layer.link is not None:
            self._sources[id(layer)] = self.elements[first]
        for child in layer.children:
            self._groups += 1
            is_group = sum(len(_shown(inner)) for inner in child.walk()) > 1
            self._add_contents(child, corner, frame, [f"group-{self._groups}"] * is_group + groups)

    def _add(self, element: dict[str, Any], box: Box, corner: tuple[float, float]) -> None:
        place = {
            "x": box.x + corner[0],
            "y": box.y + corner[1],
            "width": box.width,
            "height": box.height,
        }
        number = len(self.elements)
        plain = {
            "id": f"element-{number}",
            "seed": number + 1,
            "roughness": 0,
            "fillStyle": "solid",
        }
        self.elements.append(plain | {k: round(v, 2) for k, v in place.items()} | element)

    def _element(self, mark: Mark) -> dict[str, Any]:
        if isinstance(mark, Rect):
            is_disc = mark.radius >= 0.48 * max(mark.box.width, mark.box.height)
            rounded = {"type": _ADAPTIVE_RADIUS, "value": mark.radius}
            return {
                "type": "ellipse" if is_disc else "rectangle",
                "backgroundColor": mark.fill or "transparent",
                "strokeColor": mark.stroke or "transparent",
                "strokeWidth": mark.stroke_width or 1,
                "roundness": rounded if mark.radius and not is_disc else None,
            }
        if isinstance(mark, Words):
            text = "\n".join(mark.lines)
            return {
                "type": "text",
                "text": text,
                "originalText": text,
                "strokeColor": mark.color,
                "fontSize": mark.size,
                "fontFamily": _CASCADIA if mark.font == _MONOSPACE else _HELVETICA,
                "lineHeight": round(mark.line_height / max(mark.size, 0.1), 3),
                "textAlign": mark.align,
            }
        data, media_type = mark.data, mark.media_type
        key = hashlib.sha256(data).hexdigest()[:40]
        url = data_url(data, media_type)
        self.files[key] = {"id": key, "mimeType": media_type, "dataURL": url, "created": 0}
        image = {"type": "image", "fileId": key, "status": "saved", "scale": [1, 1]}
        if isinstance(mark, Photo) and mark.radius:
            return image | {"roundness": {"type": _ADAPTIVE_RADIUS, "value": mark.radius}}
        return image


def _shown(layer: Layer) -> list[Mark]:
    words = (mark for mark in layer.marks if isinstance(mark, Words))
    return [*layer.marks, *(rule for mark in words for rule in _rules(mark))]


def _rules(words: Words) -> Iterator[Rect]:
    """Excalidraw's text is plain, so lines under and through it are drawn."""
    family = _MONOSPACE if words.font == _MONOSPACE else "Arimo"  # which has Helvetica's widths
    for number, runs in enumerate(words.runs):
        widths = [words.size * text_width(run.text, False, family) for run in runs]
        x = words.anchor - sum(widths) * {LEFT: 0, CENTER: 0.5, RIGHT: 1}[words.align]
        for run, width in zip(runs, widths, strict=True):
            for height in [_STRIKE_HEIGHT] * run.strike + [_UNDERLINE_HEIGHT] * run.underline:
                y = words.baseline(number) - height * words.size
                yield Rect(Box(x, y, width, _RULE_THICKNESS * words.size), run.color or words.color)
            x += width
