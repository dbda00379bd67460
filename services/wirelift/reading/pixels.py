"""Small measurements on an image's pixels. Boxes here are in the pixels of the array."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from wirelift.core.tree import Box

Colors = NDArray[np.uint8]  # height, width, RGB
Mask = NDArray[np.bool_]

_MOST_SAMPLES = 4_000


def window(box: Box, margin: float = 0) -> tuple[slice, slice]:
    x0, y0 = max(round(box.x - margin), 0), max(round(box.y - margin), 0)
    x1, y1 = round(box.right + margin), round(box.bottom + margin)
    return slice(y0, max(y1, y0 + 1)), slice(x0, max(x1, x0 + 1))


def within(box: Box, place: tuple[slice, slice]) -> Box:
    """The box, in the pixels of the crop that `place` takes."""
    return Box(box.x - place[1].start, box.y - place[0].start, box.width, box.height)


def hex_color(rgb: np.ndarray) -> str:
    return "#" + bytes(np.round(rgb).astype(np.uint8)).hex()


def rgb_of(color: str) -> np.ndarray:
    return np.frombuffer(bytes.fromhex(color[1:7]), np.uint8)


def distance(colors: np.ndarray, other: np.ndarray) -> NDArray[np.uint8]:
    """The largest difference in any channel."""
    other = other.astype(np.uint8, copy=False)
    if other.ndim == 1 < colors.ndim:  # NumPy is slow to repeat three values, but not a row of them
        other = np.tile(other, (colors.shape[-2], 1))
    apart = np.maximum(colors, other) - np.minimum(colors, other)
    return np.maximum(np.maximum(apart[..., 0], apart[..., 1]), apart[..., 2])


def usual_color(samples: np.ndarray, tolerance: int = 8) -> tuple[np.ndarray, float]:
    """The commonest colour, and the share of the samples that are near it."""
    samples = samples.reshape(-1, 3)
    samples = samples[:: math.ceil(len(samples) / _MOST_SAMPLES) | 1]
    bins = (samples >> 3).astype(np.int32) @ (1024, 32, 1)
    color = np.median(samples[bins == np.bincount(bins).argmax()], axis=0)
    return color, float((distance(samples, color) <= tolerance).mean())


def rim(colors: Colors) -> np.ndarray:
    return np.concatenate([colors[0], colors[-1], colors[:, 0], colors[:, -1]])


def ink_color(colors: Colors, strength: np.ndarray) -> np.ndarray:
    """From the cores of the strokes, since their edges blend into the background."""
    return np.median(colors[strength >= strength.max() * 0.85], axis=0)


def runs(flags: np.ndarray) -> list[tuple[int, int]]:
    """The start and end of each unbroken stretch of true values."""
    padded = np.zeros(len(flags) + 2, bool)
    padded[1:-1] = flags
    edges = (padded[1:] != padded[:-1]).nonzero()[0].tolist()  # np.diff takes five times as long
    return list(zip(edges[::2], edges[1::2], strict=True))


def label_marks(mask: Mask) -> tuple[np.ndarray, np.ndarray]:
    """Each pixel's mark, with 0 for none; and each mark's x, y, width, height and area."""
    return cv2.connectedComponentsWithStats(mask.view(np.uint8))[1:3]


def largest_patch(mask: Mask) -> tuple[Mask, Box]:
    """Cropped to its box. The mask must not be empty."""
    labels, stats = label_marks(mask)
    largest = 1 + stats[1:, 4].argmax()
    box = Box(*stats[largest, :4].tolist())
    return labels[window(box)] == largest, box


def blobs(mask: Mask, gap_wh: tuple[float, float]) -> list[Box]:
    """The boxes of connected marks, joined across small gaps."""
    kernel = np.ones([max(round(gap), 1) | 1 for gap in gap_wh[::-1]], np.uint8)
    closed = cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_CLOSE, kernel, borderValue=0)
    stats = label_marks(mask | (closed > 0))[1]
    return [Box(*map(float, row[:4])) for row in stats[1:]]
