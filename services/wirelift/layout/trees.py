"""Between component trees and the numbered form."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np

from wirelift.components.errors import InputError
from wirelift.components.geometry import areas, shared_areas, sizes_of
from wirelift.components.graph import Node
from wirelift.components.limits import MAX_CANVAS_SIDE, MAX_DEPTH
from wirelift.components.nesting import reading_order
from wirelift.components.spelling import quote
from wirelift.components.tree import Box, Component
from wirelift.layout.checks import check_canvas, check_counts
from wirelift.layout.structure import Order, Structure

# Siblings that share more of the smaller one than this overlap on purpose.
_DELIBERATE_OVERLAP = 0.3


def read_tree(screen: Component) -> tuple[Structure, np.ndarray]:
    """Return the screen's structure, with no relations, and its boxes in its own canvas."""
    components, parents, depths = [screen], [-1], [0]
    for index, component in enumerate(components):
        _check_box(component)
        components += reading_order(component.children)
        parents += [index] * len(component.children)
        depths += [depths[index] + 1] * len(component.children)
    check_counts(len(components) - 1)
    if depths[-1] > MAX_DEPTH:
        raise InputError(f"{components[-1].id} is nested deeper than the limit of {MAX_DEPTH}")
    check_canvas((screen.box.width, screen.box.height))
    canvas = (round(screen.box.width), round(screen.box.height))
    xyxy = np.array([c.box.xyxy for c in components], float) - (screen.box.x, screen.box.y) * 2
    xyxy[0] = (0, 0, *canvas)

    nodes = [Node(c.id, c.type, c.text, c.icon, c.floating, score=c.score) for c in components]
    area = areas(xyxy)
    covered = shared_areas(xyxy, xyxy) > _DELIBERATE_OVERLAP * np.minimum(area[:, None], area)
    covered &= Structure(nodes, parents, [], canvas).kept_apart
    for index in np.argsort(area, kind="stable"):
        if covered[index].any():  # the smaller of the two is the badge
            nodes[index] = replace(nodes[index], floating=True)
            covered[:, index] = False
    return Structure(nodes, parents, [], canvas), xyxy


def _check_box(component: Component) -> None:
    box = component.box
    in_range = all(math.isfinite(value) and abs(value) <= 2 * MAX_CANVAS_SIDE for value in box.xyxy)
    if not (in_range and box.width > 0 and box.height > 0):
        raise InputError(
            f"component {quote(component.id)} needs a box with a size, near the screen"
        )


def with_neighbour_relations(structure: Structure, xyxy: np.ndarray) -> Structure:
    """Relate each component to the next in reading order, where they are clear of each other."""
    orders = []
    for children in structure.children:
        for a, b in pairwise(child for child in children if not structure.floats[child]):
            gaps = xyxy[b, :2] - xyxy[a, 2:]
            if gaps.max() > -0.25 * sizes_of(xyxy[[a, b]]).min():
                axis = 1 if gaps[1] >= 0 else int(gaps.argmax())
                stated = (structure.nodes[a].id, ("left", "above")[axis], structure.nodes[b].id)
                orders.append(Order(a, b, axis, " ".join(stated)))
    return replace(structure, orders=orders)


def build_tree(structure: Structure, xyxy: np.ndarray) -> Component:
    built: dict[int, Component] = {}
    for index in reversed(structure.top_down):
        node, (x0, y0, x1, y1) = structure.nodes[index], xyxy[index].tolist()
        box = Box(*(round(value, 4) + 0.0 for value in (x0, y0, x1 - x0, y1 - y0)))
        children = reading_order([built[child] for child in structure.children[index]])
        built[index] = Component(
            node.id,
            node.type,
            box,
            node.score,
            children,
            node.text,
            node.icon,
            node.floating,
            index == 0,
        )
    return built[0]
