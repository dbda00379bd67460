"""Tidy a screen. A sketch is designed afresh, and a screenshot is only put in line."""

from collections import defaultdict
from dataclasses import replace
from statistics import median_low

from wirelift.core import design as d
from wirelift.core.tree import Component
from wirelift.design import scale
from wirelift.design.editing.rearranged import Rearranged
from wirelift.design.inference.repeats import harmonised

# In points.
_FARTHEST = 1.5  # that anything of a screenshot moves, unless it is out of line
_OUT_OF_LINE = (2.5, 8)
_LEAST_IN_LINE = 3  # like siblings


def tidy(screen: Component) -> Component:
    has_pins = any(part.pinned for part in screen.walk() if part is not screen)
    if not (screen.style or has_pins):
        rearranged = Rearranged(screen, is_drawn=True)
        return rearranged.tree(rearranged.screen)
    rearranged = Rearranged(screen, is_drawn=False)
    unit = rearranged.density
    in_line = rearranged.canvas.changed(lambda part: _with_strays_in_line(part, unit))
    if in_line != rearranged.canvas:
        rearranged = Rearranged(replace(in_line, density=unit), is_drawn=False)
    return rearranged.tree(rearranged.screen, farthest=_FARTHEST)


def tidied(design: d.Design) -> d.Design:
    """Its stacks stay as they are, and the numbers that edits have left uneven are evened out."""
    screens = (
        screen.changed(_on_the_scale if screen.surface.fill in d.ROLES else _with_margins_in_line)
        for screen in design.screens
    )
    return replace(design, screens=tuple(screens))


def _on_the_scale(element: d.Element) -> d.Element:
    def step(points: float) -> float:
        is_a_space = 0 < points <= scale.SPACES[-1]
        return scale.space(points) * (points >= scale.SPACES[0] / 2) if is_a_space else points

    stack, children = element.stack, list(element.children)
    gap, padding = step(stack.gap), d.Edges(*map(step, vars(stack.padding).values()))
    for k, child in enumerate(children):
        if not child.anchor and stack.direction == d.COLUMN:
            top = max(step(stack.gap + child.margin.top) - gap, 0) if k else step(child.margin.top)
            margin = d.Edges(*map(step, vars(child.margin).values()))
            children[k] = replace(child, margin=replace(margin, top=top))
    return replace(
        element,
        stack=replace(stack, gap=gap, line_gap=step(stack.line_gap), padding=padding),
        children=tuple(harmonised(children, _OUT_OF_LINE[1], {})),
    )


def _with_margins_in_line(element: d.Element) -> d.Element:
    """As `_with_strays_in_line`, for the panels and controls of a column."""
    alike = defaultdict(list)
    for index, child in enumerate(element.children * (element.stack.direction == d.COLUMN)):
        if child.surface.fill and not (child.anchor or child.picture):
            alike[child.type].append(index)
    children = list(element.children)
    for indices in alike.values():
        for side in (d.LEFT, d.RIGHT):
            for k, line in _strays({k: getattr(children[k].margin, side) for k in indices}).items():
                margin = replace(children[k].margin, **{side: line})
                children[k] = replace(children[k], margin=margin)
    return replace(element, children=tuple(children))


def _strays(edges: dict[int, float], unit: float = 1) -> dict[int, float]:
    """Those that are a little off the line that most are on, each with that line."""
    line = median_low(edges.values())
    off = {key: abs(edge - line) / unit for key, edge in edges.items()}
    if len(off) < _LEAST_IN_LINE or 2 * sum(points <= 1 for points in off.values()) <= len(off):
        return {}
    return {key: line for key in off if _OUT_OF_LINE[0] < off[key] <= _OUT_OF_LINE[1]}


def _with_strays_in_line(parent: Component, unit: float) -> Component:
    """Of like panels or controls, one that is a little off the line of the rest joins it."""
    alike = defaultdict(list)
    for index, part in enumerate(parent.children):
        # The edges of words, pictures and what isn't painted say little of where they are.
        if not (part.text or part.picture) and (not part.style or part.style.fill):
            alike[part.type, round(part.box.width / unit / 4)].append(index)
    children = list(parent.children)
    for indices in alike.values():
        for axis in (0, 1):
            edges = {k: children[k].box.xyxy[axis] for k in indices}
            for k, line in _strays(edges, unit).items():
                if not any(part.pinned for part in children[k].walk()):
                    children[k] = _shifted(children[k], "xy"[axis], line - edges[k])
    return replace(parent, children=tuple(children))


def _shifted(part: Component, edge: str, by: float) -> Component:
    return part.changed(
        lambda c: replace(c, box=replace(c.box, **{edge: getattr(c.box, edge) + by}))
    )
