"""Make a tree keep a layout's promises: children inside parents, and siblings apart or floating."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wirelift.core.geometry import bounds, shared_sides, xyxy_of
from wirelift.core.nesting import reading_order
from wirelift.core.tree import Box, Component
from wirelift.core.vocabulary import FLOATING

_SLIVER = 1.5  # points; an overlap this thin is cut off, and a thicker one is meant


def around(parts: Sequence[Component]) -> Box | None:
    return Box.from_xyxy(*bounds(xyxy_of(parts))) if parts else None


def sound(screen: Component, unit: float) -> Component:
    """`unit` is the number of pixels in a point."""
    sliver = _SLIVER * unit
    children = [part for child in screen.children for part in _with_strays(child, sliver)]
    return _settled(replace(screen, children=tuple(children)), sliver)


def _with_strays(part: Component, sliver: float) -> list[Component]:
    """The part, and then what sticks out of it, which its parent must hold instead."""
    held: list[Component] = []
    strays: list[Component] = []
    for inner in (found for child in part.children for found in _with_strays(child, sliver)):
        a, b = inner.box, part.box
        beyond = max(b.x - a.x, b.y - a.y, a.right - b.right, a.bottom - b.bottom)
        (held if beyond <= sliver else strays).append(inner)
    return [replace(part, children=tuple(held)) if part.children else part, *strays]


def _settled(parent: Component, sliver: float) -> Component:
    if not parent.children:
        return parent
    children, outer = parent.children, np.array(parent.box.xyxy)
    xyxy = xyxy_of(children)
    sizes = np.minimum(xyxy[:, 2:] - xyxy[:, :2], outer[2:] - outer[:2])
    cut = np.clip(xyxy, np.tile(outer[:2], 2), np.tile(outer[2:], 2))
    slid = np.clip(xyxy[:, :2], outer[:2], outer[2:] - sizes)
    is_lost = ((cut[:, 2:] - cut[:, :2]) < sizes / 2).any(axis=1, keepdims=True)
    xyxy = np.where(is_lost, np.hstack([slid, slid + sizes]), cut)
    floats = [child.floating or child.type in FLOATING for child in children]
    overlaps = np.triu((shared_sides(xyxy[:, None], xyxy[None]) > 1e-4).all(axis=2), 1)
    for a, b in np.argwhere(overlaps).tolist():
        common = shared_sides(xyxy[a], xyxy[b])
        if floats[a] or floats[b] or common.min() <= 1e-4:
            continue
        axis = int(common.argmin())
        small, large = sorted((a, b), key=lambda k: np.prod(xyxy[k, 2:] - xyxy[k, :2]))
        cuttable = [
            k for k in (large, small)
            if not children[k].pinned and xyxy[k, axis + 2] - xyxy[k, axis] > 8 * sliver
        ]  # fmt: skip
        if common[axis] <= sliver and cuttable:
            one, other = cuttable[0], a + b - cuttable[0]
            is_first = xyxy[one, axis::2].sum() < xyxy[other, axis::2].sum()
            xyxy[one, axis + 2 * is_first] = xyxy[other, axis + 2 * (not is_first)]
        else:
            floats[small] = True
    settled = [
        _settled(
            replace(
                child,
                box=_box(edges),
                floating=child.floating or (is_floating and child.type not in FLOATING),
            ),
            sliver,
        )
        for child, edges, is_floating in zip(children, xyxy.tolist(), floats, strict=True)
    ]
    return replace(parent, children=reading_order(settled))


def _box(xyxy: list[float]) -> Box:
    x0, y0, x1, y1 = xyxy
    return Box(*(round(value, 4) + 0.0 for value in (x0, y0, x1 - x0, y1 - y0)))
