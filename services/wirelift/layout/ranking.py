"""Judge layouts of one graph, and tell whether two differ. Layouts are (S, N, 4), screen first."""

import numpy as np

from wirelift.components.geometry import shared_sides, sizes_of
from wirelift.layout.structure import Structure


def _sizes(xyxy: np.ndarray) -> np.ndarray:
    return np.maximum(sizes_of(xyxy), 1e-3)


def _shared(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return shared_sides(a, b).clip(min=0).prod(axis=-1)


def likeness(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """[i, j] is the mean IoU of each node's box in layout a[i] with its box in b[j]."""
    a, b = a[:, None, 1:], b[None, :, 1:]
    shared = _shared(a, b)
    return (shared / (_sizes(a).prod(axis=-1) + _sizes(b).prod(axis=-1) - shared)).mean(axis=-1)


def flaws(structure: Structure, layouts: np.ndarray, least_wh: np.ndarray) -> np.ndarray:
    """(S,): for the average node, how far it strays, overlaps, is cramped, or sits askew."""
    sizes = _sizes(layouts)
    area = sizes.prod(axis=-1)
    total = (1 - _shared(layouts[:, 1:], layouts[:, structure.parents[1:]]) / area[:, 1:]).sum(
        axis=1
    )
    total += (1 - sizes / least_wh)[:, 1:].clip(min=0).sum(axis=(1, 2))
    a, b = np.nonzero(np.triu(structure.kept_apart))
    total += (_shared(layouts[:, a], layouts[:, b]) / np.minimum(area[:, a], area[:, b])).sum(
        axis=1
    )
    if structure.orders:
        first, second, axis = np.array([order[:3] for order in structure.orders]).T
        ahead = layouts[:, second, :2] - layouts[:, first, 2:]
        widest = np.maximum(ahead, layouts[:, first, :2] - layouts[:, second, 2:]).max(axis=-1)
        stated = ahead[:, np.arange(len(axis)), axis]
        # "Above" reads wrongly when the two are further apart sideways than they are downwards.
        total += (0.5 * (stated < widest) + (stated < -2)).sum(axis=1)
    return total / (len(structure) - 1)
