"""Arrange loose components into trees, in reading order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from wirelift.core.copying import replace
from wirelift.core.geometry import share_inside, xyxy_of
from wirelift.core.tree import Component
from wirelift.core.vocabulary import CONTROLS, LEAVES, OVERLAYS, TEXTS

_LEAST_SHARE_INSIDE = 0.8
_HELD_BY_CONTROLS = TEXTS | {"icon", "image", "button"}
# Neighbours are told apart by their middles, since drawn and detected edges often overlap a little.
_EDGE_SHARE = 0.2


def nest(components: Sequence[Component]) -> tuple[Component, ...]:
    """Give each component the smallest larger one that holds it as its parent; return the roots."""
    # Of two with equal boxes, the one that can hold the other goes first.
    ordered = sorted(
        components, key=lambda c: (-c.box.area, c.type not in OVERLAYS, c.type in LEAVES)
    )
    xyxy = xyxy_of(ordered)
    children: dict[int | None, list[Component]] = defaultdict(list)
    for index in reversed(range(len(ordered))):
        component = replace(ordered[index], children=reading_order(children[index]))
        holding = share_inside(xyxy[index : index + 1], xyxy[:index])[0] >= _LEAST_SHARE_INSIDE
        candidates = np.flatnonzero(holding)[::-1].tolist()
        parent = next((k for k in candidates if _may_hold(ordered[k].type, component.type)), None)
        children[parent].append(component)
    return reading_order(children[None])


def flatten(screen: Component) -> list[Component]:
    """All that a screen holds, as `nest` takes it."""
    return [replace(part, children=()) for child in screen.children for part in child.walk()]


def _may_hold(parent: str, child: str) -> bool:
    if parent in CONTROLS:
        return child in _HELD_BY_CONTROLS
    # A backdrop lies behind its siblings, and a dialog above them.
    return parent not in LEAVES and parent != "background_image" and child not in OVERLAYS


def reading_order(components: Sequence[Component]) -> tuple[Component, ...]:
    """Backdrops, then rows from the top and each row from the left, then overlays."""
    layers: dict[int, list[Component]] = defaultdict(list)
    for component in components:
        layers[(component.type in OVERLAYS) - (component.type == "background_image")].append(
            component
        )
    return tuple(c for depth in sorted(layers) for c in _cut(layers[depth]))


def _cut(components: list[Component]) -> list[Component]:
    """Split at every clear gap between rows, or failing that between columns, and so on down."""
    for axis in (1, 0):
        if len(groups := _groups(components, axis)) > 1:
            return [component for group in groups for component in _cut(group)]
    return sorted(components, key=lambda c: (c.box.y, c.box.x, c.type))


def _groups(components: list[Component], axis: int) -> list[list[Component]]:
    def middle(component: Component) -> tuple[float, float]:
        start, end = component.box.xyxy[axis::2]
        edge = min((end - start) * _EDGE_SHARE, min(component.box.width, component.box.height) / 2)
        return start + edge, end - edge

    groups: list[list[Component]] = []
    reach = -np.inf
    for component in sorted(components, key=middle):
        start, end = middle(component)
        if start >= reach:
            groups.append([])
        groups[-1].append(component)
        reach = max(reach, end)
    return groups


def number(screens: Sequence[Component]) -> tuple[Component, ...]:
    """Give the ids c0, c1 and so on, in the order of `walk`. Links follow their screens."""

    def renumber(component: Component, ids: Iterator[int]) -> Component:
        own = f"c{next(ids)}"
        return replace(
            component, id=own, children=tuple(renumber(c, ids) for c in component.children)
        )

    ids = count()
    numbered = [renumber(screen, ids) for screen in screens]
    renamed = {old.id: new.id for old, new in zip(screens, numbered, strict=True) if old.id}
    return tuple(
        screen.changed(lambda part: replace(part, link=renamed.get(part.link, part.link)))
        for screen in numbered
    )
