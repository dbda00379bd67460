"""Sample boxes from GUILGET on ONNX Runtime, node by node, for many layouts at once.

S samples, N nodes in the order of placing, K choices of size and place for a node.
"""

from pathlib import Path

import numpy as np

from wirelift.core.geometry import sizes_of
from wirelift.core.vocabulary import GRAPH_TYPES
from wirelift.generation.guilget.encoding import (
    CONTEXT_BOXES,
    STAND_INS,
    Encoding,
    context_boxes,
    encode,
)
from wirelift.generation.guilget.tokens import tokenise
from wirelift.generation.structure import Structure
from wirelift.models.runtime import Session
from wirelift.models.store import read_model

_LARGEST_ANDROID_WIDTH = 480  # points
_MISFIT_PENALTY = 6.0
_COOLEST, _HOTTEST = 0.25, 1.0
_PAIRS_AT_ONCE = 400_000


class Sampler:
    def __init__(self, folder: Path | None = None) -> None:
        model = read_model("layout", folder)
        self._triples: bool = model.manifest["input"]["triples"]
        self._styles: list[str] = model.manifest["input"]["styles"]
        # One thread each: the steps are too small to share, and a seed's result stays exact.
        self._predictor, self._generator, self._refiner = (
            Session(model.graphs[f"{name}.onnx"], threads=1)
            for name in ("predictor", "generator", "refiner")
        )

    @property
    def device(self) -> str:
        return self._generator.device

    def sample(
        self,
        structure: Structure,
        size_range: np.ndarray,
        count: int,
        random: np.random.Generator,
        unit: float,
    ) -> np.ndarray:
        """Return (S, N, 4) in the structure's order. `size_range` is (N, least or most, 2)."""
        canvas = (structure.canvas[0] / unit, structure.canvas[1] / unit)
        style, ranks = self._style_for(structure, canvas), np.arange(len(structure), dtype=float)
        if not structure.is_in_reading_order:
            unordered = encode(structure, canvas, style, None)
            ranks[unordered.order] = self._predict(unordered)[1]
        encoding = encode(structure, canvas, style, ranks)
        nodes, _ = self._predict(encoding)
        pins = np.array([node.pin.start for node in structure.nodes], float)[encoding.order] / unit
        ranges = (size_range[encoding.order] / unit).astype(np.float32)
        xyxy, aware = self._place_all(encoding, nodes, canvas, ranges, pins, count, random)
        boxes = (
            self._refined(encoding, xyxy, aware)[:, np.argsort(encoding.order)].astype(float) * unit
        )
        sizes = np.clip(sizes_of(boxes), size_range[:, 0], size_range[:, 1])
        boxes[..., 2:] = boxes[..., :2] + sizes
        boxes[:, 0] = (0, 0, *structure.canvas)
        return boxes

    def _refined(self, encoding: Encoding, xyxy: np.ndarray, aware: np.ndarray) -> np.ndarray:
        """A few samples at a time, since the refiner holds values for every pair of nodes."""
        step = max(_PAIRS_AT_ONCE // xyxy.shape[1] ** 2, 1)
        return np.concatenate(
            [
                self._refiner.run(
                    aware=aware[start : start + step],
                    xyxy=xyxy[start : start + step],
                    parents=encoding.parents.astype(np.int64),
                    precedes=encoding.precedes,
                    links=encoding.links,
                )[0]
                for start in range(0, len(xyxy), step)
            ]
        )

    def _style_for(self, structure: Structure, canvas: tuple[float, float]) -> str:
        """Real apps, unless the graph has a canvas or types that only our rendered pages have."""
        is_new = canvas[0] > _LARGEST_ANDROID_WIDTH or any(
            node.type in STAND_INS or node.type in GRAPH_TYPES for node in structure.nodes
        )
        liked = ("rendered", "annotated") if is_new else ("annotated", "rendered")
        return next(style for style in (*liked, *self._styles) if style in self._styles)

    def _predict(self, encoding: Encoding) -> list[np.ndarray]:
        """Each node's features, and its rank in reading order among its siblings."""
        tokens, style = tokenise(encoding, self._triples), np.array(encoding.style, np.int64)
        return self._predictor.run(
            ids=tokens.ids,
            links=tokens.links,
            token_nodes=tokens.nodes,
            facts=encoding.facts,
            style=style,
        )

    def _place_all(
        self,
        encoding: Encoding,
        nodes: np.ndarray,
        canvas: tuple[float, float],
        size_range: np.ndarray,
        pins: np.ndarray,
        count: int,
        random: np.random.Generator,
    ) -> tuple[np.ndarray, np.ndarray]:
        total, width = nodes.shape
        xyxy = np.tile(np.array([0, 0, *canvas], np.float32), (count, total, 1))
        memory = np.zeros((total, count, 2 * width), np.float32)
        aware = np.zeros((count, total, width), np.float32)
        heat = np.linspace(_COOLEST, _HOTTEST, count, dtype=np.float32)[:, None]
        context, samples = np.tile(xyxy[:, :1, None], (1, 1, CONTEXT_BOXES, 1)), np.arange(count)
        for node in range(1, total):
            last_context, context = (
                context,
                context_boxes(encoding, xyxy[:, :node], np.array([node])),
            )
            noise = random.standard_normal((2, count, 2), np.float32) * (heat - _COOLEST)
            memory[node - 1], aware[:, node], sizes, corners, spreads, log_weights = (
                self._generator.run(
                    nodes=nodes[node - 1 : node + 1],
                    contexts=np.concatenate([last_context, context], axis=1),
                    last_box=xyxy[:, node - 1],
                    memory=memory[: node - 1],
                    links=encoding.links[node, :node],
                    noise=noise[0] / 2,
                    size_range=size_range[node],
                )
            )
            corners = np.where(
                np.isnan(pins[node]), corners + spreads * noise[1, :, None, None] / 4, pins[node]
            )
            choices = np.concatenate([corners, corners + sizes[:, :, None]], axis=-1).reshape(
                count, -1, 4
            )
            misfit = _misfit(encoding, node, choices, xyxy, context[:, 0, -1])
            appeal = (log_weights.reshape(count, -1) - _MISFIT_PENALTY * misfit) / heat
            xyxy[:, node] = choices[
                samples, (appeal + random.gumbel(size=appeal.shape)).argmax(axis=1)
            ]
        return xyxy, aware


def _misfit(
    encoding: Encoding, node: int, choices: np.ndarray, xyxy: np.ndarray, room: np.ndarray
) -> np.ndarray:
    """(S, K): the share of each choice that is out of its room, or covers a sibling."""
    size = sizes_of(choices)
    outside = np.maximum(room[:, None, :2] - choices[..., :2], 0) + np.maximum(
        choices[..., 2:] - room[:, None, 2:], 0
    )
    misfit = np.minimum(outside / size, 1.5).sum(axis=-1)
    siblings = (
        np.flatnonzero(
            (encoding.parents[1:node] == encoding.parents[node]) & ~encoding.floats[1:node]
        )
        + 1
    )
    if len(siblings) and not encoding.floats[node]:
        misfit += _deepest_overlap(choices, xyxy[:, siblings])
    return misfit


def _deepest_overlap(choices: np.ndarray, placed: np.ndarray) -> np.ndarray:
    """(S, K): how far each choice is into any of (S, P) boxes, as a share of the smaller one."""
    # Coordinates come first, since NumPy is slow along an axis as short as theirs.
    own, other = (np.ascontiguousarray(boxes.transpose(2, 0, 1)) for boxes in (choices, placed))
    # Only a box that is among a sample's choices can overlap one.
    low, high = own[:2].min(axis=-1, keepdims=True), own[2:].max(axis=-1, keepdims=True)
    sample, box = np.nonzero(((other[:2] < high) & (other[2:] > low)).all(axis=0))
    own, other = own.take(sample, axis=1), other[:, sample, box, None]
    shared = np.minimum(own[2:], other[2:]) - np.maximum(own[:2], other[:2])
    depth = (shared / np.minimum(own[2:] - own[:2], other[2:] - other[:2])).min(axis=0)
    deepest = np.zeros(choices.shape[:2], depth.dtype)
    samples, firsts = np.unique(sample, return_index=True)
    deepest[samples] = np.maximum.reduceat(depth, firsts).clip(min=0)
    return deepest
