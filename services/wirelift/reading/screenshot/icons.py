"""Trace a small picture of a few flat colours, so that it can be scaled and recoloured."""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from wirelift.core.artwork import CURRENT_COLOR, Artwork
from wirelift.core.tree import Box
from wirelift.reading.pixels import Colors, hex_color, window, within
from wirelift.reading.tracing import trace

_MOST_COLORS = 3
_FAINTEST = 14  # levels
_TRACED_SIDE = 144  # pixels
_BLUR = 0.8  # points
# Of the icon's contrast, once both it and its tracing are blurred.
_WORST_ERROR, _MEAN_ERROR = 0.23, 0.06
_PLAIN_RIM = 0.12  # of its contrast: the most that its background may vary, on average
# Brightness is sharp in any file, and colour is often stored at half the resolution.
_TO_VIDEO = np.array(
    [(0.299, 0.587, 0.114), (0.25, -0.21, -0.04), (-0.085, -0.165, 0.25)], np.float32
).T


class Icon(NamedTuple):
    box: Box  # tight around it
    ink: Artwork
    color: str  # its main one


def traced(colors: Colors, box: Box, unit: float) -> Icon | None:
    """None if its outlines would not look like it."""
    rows, columns = window(box, unit + 1)
    crop = colors[rows, columns].astype(np.float32)
    if min(crop.shape[:2]) < 3:
        return None
    rim = np.concatenate([crop[0], crop[-1], crop[:, 0], crop[:, -1]])
    behind = np.median(rim, axis=0)
    video = (crop - behind) @ _TO_VIDEO
    is_own = np.zeros(crop.shape[:2], bool)  # its neighbours may reach into the margin
    is_own[window(within(box, (rows, columns)), unit / 2 + 0.6)] = True
    video *= is_own[..., None]
    contrast = float(np.linalg.norm(video, axis=2).max())
    roughness = np.median(np.linalg.norm((rim - behind) @ _TO_VIDEO, axis=1))
    if contrast < _FAINTEST or roughness > _PLAIN_RIM * contrast:
        return None
    zoom = max(_TRACED_SIDE / max(crop.shape[:2]), 1)
    fine = cv2.resize(video, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
    palette, is_unexplained = [np.zeros(3, np.float32)], np.ones(crop.shape[:2], bool)
    for _ in range(_MOST_COLORS):
        palette.append(_strongest(video[is_unexplained]))
        layers = _layers(fine, np.array(palette))
        drawn = cv2.resize(
            np.array(palette)[layers], crop.shape[1::-1], interpolation=cv2.INTER_AREA
        )
        errors = (
            np.linalg.norm(cv2.GaussianBlur(drawn - video, (0, 0), _BLUR * unit), axis=2) / contrast
        )
        if errors.max() < _WORST_ERROR and errors.mean() < _MEAN_ERROR:
            inks = (np.array(palette[1:]) @ np.linalg.inv(_TO_VIDEO) + behind).clip(0, 255)
            return _icon(layers, list(map(hex_color, inks)), (columns.start, rows.start), zoom)
        is_unexplained = errors > 0.6 * errors.max()
    return None


def _strongest(video: np.ndarray) -> np.ndarray:
    """From the cores of the strokes that are most like the strongest, since their edges blend."""
    strength = np.linalg.norm(video, axis=1)
    level = np.quantile(strength[strength >= 0.4 * strength.max()], 0.7)
    cores = video[strength >= level]
    return cores[np.linalg.norm(cores - np.median(cores, axis=0), axis=1).argmin()]


def _layers(fine: np.ndarray, palette: np.ndarray) -> np.ndarray:
    """Each pixel's place in the palette, where 0 is the background."""
    nearness = fine @ palette.T - 0.46 * (palette**2).sum(axis=1)  # so that thin lines stay whole
    layers = nearness.argmax(axis=2).astype(np.uint8)
    for later in range(2, len(palette)):
        # A paler colour would also claim the soft edges of the first.
        is_own = (layers == later).view(np.uint8)
        is_edge = is_own > cv2.morphologyEx(is_own, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
        layers[is_edge] = nearness[is_edge][:, :later].argmax(axis=1)
    return layers


def _icon(
    layers: np.ndarray, colors: list[str], corner: tuple[int, int], zoom: float
) -> Icon | None:
    x, y, width, height = cv2.boundingRect(layers)
    tight = layers[y : y + height, x : x + width]
    shapes = tuple(
        replace(shape, fill=CURRENT_COLOR if len(colors) == 1 else color)
        for number, color in enumerate(colors, 1)
        for shape in trace((tight == number).astype(np.float32))
    )
    box = Box.from_xyxy(*(np.array([x, y, x + width, y + height]) / zoom + corner * 2))
    return Icon(box, shapes, colors[0]) if shapes else None
