"""Carry a screen out of its image and into its own canvas: straight, with its corner at 0, 0."""

import math
from dataclasses import replace

import numpy as np

from wirelift.components.errors import InputError
from wirelift.components.limits import MAX_CANVAS_SIDE, MAX_DEPTH, MAX_TEXT_LENGTH
from wirelift.components.spelling import quote
from wirelift.components.tree import Box, Component

# The box around something tilted is larger than the thing. At least this much of it is kept.
_LEAST_SHARE_KEPT = 0.45


def check_tree(screen: Component, most_components: int) -> None:
    """For trees from outside, before any arithmetic on them."""
    waiting = [(screen, 0)]
    for component, depth in waiting:
        box, name = component.box, quote(component.id)
        numbers = (*box.xyxy, *(value for corner in component.corners for value in corner))
        in_range = all(math.isfinite(n) and abs(n) <= 2 * MAX_CANVAS_SIDE for n in numbers)
        if not (in_range and box.width > 0 and box.height > 0):
            raise InputError(f"component {name} needs a box with a size, near the screen")
        if depth > MAX_DEPTH:
            raise InputError(f"{component.id} is nested deeper than the limit of {MAX_DEPTH}")
        if len(component.text) > MAX_TEXT_LENGTH:
            raise InputError(
                f"the text of {name} is over the limit of {MAX_TEXT_LENGTH:,} characters"
            )
        waiting += [(child, depth + 1) for child in component.children]
    if (count := len(waiting) - 1) > most_components:
        raise InputError(f"{count} components are over the limit of {most_components}")
    if screen.density and not 0.01 <= screen.density <= 500:
        raise InputError(f"the density of {quote(screen.id)} must be from 0.01 to 500")
    if screen.corners and not is_clockwise_frame(np.array(screen.corners)):
        raise InputError(f"{quote(screen.id)} needs four corners, clockwise from the top left")


def is_clockwise_frame(corners: np.ndarray) -> bool:
    if corners.shape != (4, 2):
        return False
    sides = np.roll(corners, -1, axis=0) - corners
    following = np.roll(sides, -1, axis=0)
    return bool((sides[:, 0] * following[:, 1] - sides[:, 1] * following[:, 0] >= 1).all())


def on_canvas(screen: Component) -> Component:
    if screen.corners:
        return _straightened(screen)
    x, y = screen.box.x, screen.box.y

    def moved(component: Component) -> Component:
        box = component.box
        return replace(component, box=replace(box, x=round(box.x - x, 4), y=round(box.y - y, 4)))

    return replace(screen.changed(moved), canvas=True)


def untilted_size(size_wh: np.ndarray, angle: float) -> np.ndarray:
    """The size of a rectangle, from the size of the upright box around it."""
    cos, sin = abs(math.cos(angle)), abs(math.sin(angle))
    if cos - sin < 0.2:  # near 45°, the box says nothing about the rectangle's shape
        return size_wh
    return np.maximum(
        np.linalg.solve([[cos, sin], [sin, cos]], size_wh), size_wh * _LEAST_SHARE_KEPT
    )


def _straightened(screen: Component) -> Component:
    corners = np.array(screen.corners)
    lengths = np.hypot(*(np.roll(corners, -1, axis=0) - corners).T)
    size = np.maximum(((lengths[:2] + lengths[2:]) / 2).round(), 1)
    matrix = _homography(corners, np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size)

    def project(points: np.ndarray) -> np.ndarray:
        moved = np.c_[points, np.ones(len(points))] @ matrix.T
        return moved[:, :2] / np.maximum(moved[:, 2:], 1e-6)

    def straight(component: Component) -> Component:
        box = component.box
        centre, right, below = project(np.add(box.centre, [(0, 0), (1, 0), (0, 1)]))
        stretch = np.array([math.dist(right, centre), math.dist(below, centre)])
        angle = math.atan2(*(right - centre)[::-1])
        extent = untilted_size(np.array([box.width, box.height]), angle) * stretch
        start = np.clip(centre - extent / 2, 0, size - 1)
        end = np.clip(centre + extent / 2, start + 1, size)
        return replace(component, box=Box.from_xyxy(*start, *end))

    whole = Box.from_xyxy(0, 0, *size)
    return replace(screen.changed(straight), box=whole, corners=(), canvas=True)


def _homography(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    rows = [
        row
        for (x, y), (u, v) in zip(source, target, strict=True)
        for row in ((x, y, 1, 0, 0, 0, -u * x, -u * y, -u), (0, 0, 0, x, y, 1, -v * x, -v * y, -v))
    ]
    matrix = np.linalg.svd(np.array(rows))[2][-1].reshape(3, 3)
    return matrix / (matrix[2] @ (*source.mean(axis=0), 1))
