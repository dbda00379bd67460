"""Between component trees and the numbered form."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from wirelift.core.canvas import on_canvas
from wirelift.core.checks import check_tree
from wirelift.core.geometry import areas, shared_areas, sizes_of, xyxy_of
from wirelift.core.graph import Node, Pin
from wirelift.core.limits import LEAST_SIDE, MAX_COMPONENTS
from wirelift.core.nesting import reading_order
from wirelift.core.tree import Box, Component
from wirelift.generation.checks import check_canvas
from wirelift.generation.structure import Order, Structure

# Siblings that share more of the smaller one than this overlap on purpose.
_DELIBERATE_OVERLAP = 0.3


def read_tree(
    screen: Component, most_components: int = MAX_COMPONENTS
) -> tuple[Structure, np.ndarray]:
    """Return the screen's structure, with no relations, and its boxes in its own canvas."""
    check_tree(screen, most_components)
    screen = on_canvas(screen)
    components, parents = [screen], [-1]
    for index, component in enumerate(components):
        components += reading_order(component.children)
        parents += [index] * len(component.children)
    check_canvas((screen.box.width, screen.box.height))
    canvas = (round(screen.box.width), round(screen.box.height))
    xyxy = xyxy_of(components)
    xyxy[0] = (0, 0, *canvas)

    nodes = [Node(c.id, c.type, c.text, c.icon, c.floating, origin=c) for c in components]
    is_pinned = np.array([c.pinned and c is not screen for c in components])
    for index in np.flatnonzero(is_pinned).tolist():  # a pin must fit in any pin above it
        holder = next(k for k in _ancestors(parents, index) if is_pinned[k] or k == 0)
        xyxy[index] = _fitted(xyxy[index], xyxy[holder])
        pin = Pin(*xyxy[index, :2].tolist(), *sizes_of(xyxy[index]).tolist())
        nodes[index] = replace(nodes[index], pin=pin)
    area = areas(xyxy)
    allowed = _DELIBERATE_OVERLAP * np.minimum(area[:, None], area)
    covered = shared_areas(xyxy, xyxy) > allowed * ~np.outer(is_pinned, is_pinned)
    covered &= Structure(nodes, parents, [], canvas).kept_apart
    for index in np.argsort(area, kind="stable"):
        if covered[index].any():  # the smaller of the two is the badge
            nodes[index] = replace(nodes[index], floating=True)
            covered[:, index] = False
    return Structure(nodes, parents, [], canvas), xyxy


def _ancestors(parents: list[int], index: int) -> Iterator[int]:
    while (index := parents[index]) >= 0:
        yield index


def _fitted(xyxy: np.ndarray, outer_xyxy: np.ndarray) -> np.ndarray:
    size = np.clip(sizes_of(xyxy.round()), LEAST_SIDE, sizes_of(outer_xyxy))
    corner = np.clip(xyxy[:2].round(), outer_xyxy[:2], outer_xyxy[2:] - size)
    return np.concatenate([corner, corner + size])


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
        built[index] = replace(
            node.origin or Component(node.id, node.type, box, text=node.text, icon=node.icon),
            box=box,
            children=children,
            floating=node.floating,
            canvas=index == 0,
        )
    return built[0]
