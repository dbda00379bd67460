"""Arithmetic on many boxes at once. Arrays of boxes are (N, 4): x0, y0, x1, y1."""

from collections.abc import Iterable
from typing import Protocol

import numpy as np

from wirelift.core.tree import Box


class _Boxed(Protocol):
    @property
    def box(self) -> Box: ...


def xyxy_of(parts: Iterable[_Boxed]) -> np.ndarray:
    return np.array([part.box.xyxy for part in parts], float).reshape(-1, 4)


def sizes_of(xyxy: np.ndarray) -> np.ndarray:
    """Widths and heights, for boxes along the last axis of any array."""
    return xyxy[..., 2:] - xyxy[..., :2]


def shared_sides(a_xyxy: np.ndarray, b_xyxy: np.ndarray) -> np.ndarray:
    """The width and height common to each box and its partner; negative where there is a gap."""
    return np.minimum(a_xyxy[..., 2:], b_xyxy[..., 2:]) - np.maximum(
        a_xyxy[..., :2], b_xyxy[..., :2]
    )


def areas(xyxy: np.ndarray) -> np.ndarray:
    return np.maximum((xyxy[:, 2] - xyxy[:, 0]) * (xyxy[:, 3] - xyxy[:, 1]), 1e-9)


def shared_areas(a_xyxy: np.ndarray, b_xyxy: np.ndarray) -> np.ndarray:
    a, b = a_xyxy.T[:, :, None], b_xyxy.T[:, None, :]
    across = np.minimum(a[2], b[2]) - np.maximum(a[0], b[0])
    down = np.minimum(a[3], b[3]) - np.maximum(a[1], b[1])
    return across.clip(min=0) * down.clip(min=0)


def iou(a_xyxy: np.ndarray, b_xyxy: np.ndarray) -> np.ndarray:
    shared = shared_areas(a_xyxy, b_xyxy)
    return shared / (areas(a_xyxy)[:, None] + areas(b_xyxy) - shared)


def share_inside(inner_xyxy: np.ndarray, outer_xyxy: np.ndarray) -> np.ndarray:
    """[i, j] is the fraction of inner i that lies in outer j."""
    return shared_areas(inner_xyxy, outer_xyxy) / areas(inner_xyxy)[:, None]


def bounds(xyxy: np.ndarray) -> np.ndarray:
    return np.concatenate([xyxy[:, :2].min(axis=0), xyxy[:, 2:].max(axis=0)])


def gaps_to(points: np.ndarray, xyxy: np.ndarray) -> np.ndarray:
    """[i, j] is how far point i is from box j: 0 inside it."""
    outside = np.maximum(xyxy[:, :2] - points[:, None], points[:, None] - xyxy[:, 2:])
    return np.linalg.norm(outside.clip(min=0), axis=2)
