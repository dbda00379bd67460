"""A stack as the properties of a Figma frame, under the names that Figma gives them."""

from collections.abc import Mapping
from typing import Any

from wirelift.core import design as d
from wirelift.core.looks import SIDES
from wirelift.design.flexbox import Placed
from wirelift.exports.figma.resizing import ACROSS, DOWN, Resizing, columns_of, spare_room

PLACES = {d.START: "MIN", d.CENTER: "CENTER", d.END: "MAX"}
_MODES = {d.HUG: "HUG", d.FILL: "FILL", d.FIXED: "FIXED"}
_SLACK = 1  # points for each child, since Figma rounds the width of words up


def placement(placed: Placed, resizing: Resizing) -> dict[str, Any]:
    """How it sits in its parent."""
    element, (across, down) = placed.element, resizing
    limits = {
        "minWidth": across.least,
        "maxWidth": across.most,
        "minHeight": down.least,
        "maxHeight": down.most,
    }
    fields = {
        "width": placed.width,
        "height": placed.height,
        "sizing": [_MODES[across.mode], _MODES[down.mode]],
        "limits": {name: limit for name, limit in limits.items() if limit},
    }
    if element.ratio and across.mode == d.FILL and down.mode == d.FIXED != element.height.mode:
        fields["keepsRatio"] = True
    if anchor := element.anchor:
        margin = element.margin
        fields["pins"] = [
            _pin(element.width, anchor.across, margin.left, margin.right),
            _pin(element.height, anchor.down, margin.top, margin.bottom),
        ]
    return fields


def _pin(sizing: d.Sizing, place: str, before: float, after: float) -> dict[str, Any]:
    stretches = sizing.mode == d.FILL and not (sizing.most or sizing.least)
    constraint = "STRETCH" if stretches else PLACES[place]
    return {
        "constraint": constraint,
        "before": before * (constraint != "MAX"),
        "after": after * (constraint != "MIN"),
    }


def auto_layout(placed: Placed, own: Resizing, inside: Mapping[str, Resizing]) -> dict[str, Any]:
    """An instance may override its component's `spacing`, and not its `layout`."""
    stack, rows = placed.element.stack, placed.rows
    padding = {f"padding{side.title()}": getattr(stack.padding, side) for side in SIDES}
    # Flexbox shares spare height among a frame's lines, and auto layout doesn't.
    heights = sum(max(child.height for child in row) + stack.line_gap for row in rows)
    extra = max(placed.height - stack.padding.down - heights + stack.line_gap, 0) / len(rows)
    line_gap = stack.line_gap + extra
    if stack.direction == d.GRID:
        above = extra * {d.CENTER: 0.5, d.END: 1}.get(stack.align, 0)
        padding["paddingTop"] += above
        padding["paddingBottom"] += extra - above
        return {
            "layout": {
                "mode": "GRID",
                "columns": columns_of(placed),
                "rows": len(rows),
                "cellAlign": PLACES[stack.align],
            },
            "spacing": padding | {"gridColumnGap": stack.gap, "gridRowGap": line_gap},
        }
    is_row = stack.direction == d.ROW
    wraps = is_row and _wraps(placed, own, inside)
    spacing = padding | {
        "itemSpacing": stack.gap,
        "primaryAxisAlignItems": _justified(placed),
        "counterAxisAlignItems": PLACES[stack.align],
    }
    if wraps:
        spacing["counterAxisSpacing"] = line_gap if len(rows) > 1 else stack.line_gap
    return {
        "layout": {"mode": "HORIZONTAL" if is_row else "VERTICAL", "wraps": wraps},
        "spacing": spacing,
    }


def _justified(placed: Placed) -> str:
    stack = placed.element.stack
    if stack.justify != d.BETWEEN:
        return PLACES[stack.justify]
    # Figma then ignores the gap, and centres a lone child.
    axis = ACROSS if stack.direction == d.ROW else DOWN
    line = placed.rows[0] if axis == ACROSS else [child for (child,) in placed.rows]
    return "SPACE_BETWEEN" if len(line) > 1 and spare_room(placed, line, axis) > _SLACK else "MIN"


def _wraps(placed: Placed, own: Resizing, inside: Mapping[str, Resizing]) -> bool:
    """One line may wrap only where there is no risk that it does so at once."""
    stack, line = placed.element.stack, placed.rows[0]
    if len(placed.rows) > 1:
        return True
    if not stack.wrap or stack.justify == d.BETWEEN or own[ACROSS].mode == d.HUG:
        return False
    sizings = [inside[child.element.id] for child in line]
    given = sum(
        child.width - across.least
        for child, (across, _) in zip(line, sizings, strict=True)
        if across.mode == d.FILL
    )
    has_slack = spare_room(placed, line, ACROSS) + given >= _SLACK * len(line)
    return len(line) > 1 and has_slack and all(down.mode != d.FILL for _, down in sizings)
