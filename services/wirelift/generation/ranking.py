"""Judge layouts of one graph, and tell whether two differ. Layouts are (S, N, 4), screen first."""

import numpy as np

from wirelift.core.geometry import shared_sides, sizes_of
from wirelift.generation.structure import Structure

_STAIRCASE = 0.5  # of a broken relation


def _sizes(xyxy: np.ndarray) -> np.ndarray:
    return np.maximum(sizes_of(xyxy), 1e-3)


def _shared(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return shared_sides(a, b).clip(min=0).prod(axis=-1)


def likeness(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """[i, j] is the mean IoU of each node's box in layout a[i] with its box in b[j]."""
    b, rows = b[:, 1:], []
    areas = _sizes(b).prod(axis=-1)
    for layout in a[:, 1:]:  # all at once would take 200 MB for the largest call
        shared = _shared(layout, b)
        rows.append((shared / (_sizes(layout).prod(axis=-1) + areas - shared)).mean(axis=-1))
    return np.array(rows)


def flaws(structure: Structure, layouts: np.ndarray, least_wh: np.ndarray) -> np.ndarray:
    """(S,): for the average node, how far it strays, overlaps, is cramped, or sits askew."""
    sizes = _sizes(layouts)
    area = sizes.prod(axis=-1)
    total = (1 - _shared(layouts[:, 1:], layouts[:, structure.parents[1:]]) / area[:, 1:]).sum(
        axis=1
    )
    total += (1 - sizes / least_wh)[:, 1:].clip(min=0).sum(axis=(1, 2))
    layout, a, b = _overlapping_siblings(structure, layouts)
    covered = _shared(layouts[layout, a], layouts[layout, b])
    total += np.bincount(layout, covered / np.minimum(area[layout, a], area[layout, b]), len(total))
    if structure.orders:
        first, second, axis = np.array([order[:3] for order in structure.orders]).T
        ahead = layouts[:, second, :2] - layouts[:, first, 2:]
        apart = np.maximum(ahead, layouts[:, first, :2] - layouts[:, second, 2:])
        widest = apart.max(axis=-1)
        stated = ahead[:, np.arange(len(axis)), axis]
        # "Above" reads wrongly when the two are further apart sideways than they are downwards.
        total += (0.5 * (stated < widest) + (stated < -2)).sum(axis=1)
        # Two that are only said to be side by side should share a row.
        total += _STAIRCASE * (apart[..., 1] >= 0)[:, axis == 0].sum(axis=1)
    return total / (len(structure) - 1)


def _overlapping_siblings(structure: Structure, layouts: np.ndarray) -> tuple[np.ndarray, ...]:
    """The layout and the two nodes of each overlap. Few pairs have one that needs measuring."""
    left, top, right, bottom = np.ascontiguousarray(layouts.transpose(2, 0, 1))
    reaches = (left[:, :, None] < right[:, None]) & (top[:, :, None] < bottom[:, None])
    overlaps = reaches & reaches.transpose(0, 2, 1) & np.triu(structure.kept_apart)
    return np.unravel_index(np.flatnonzero(overlaps), overlaps.shape)
