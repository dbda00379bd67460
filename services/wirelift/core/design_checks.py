"""Check a design that came from outside. Writers put its names and numbers in CSS as they are."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable

from wirelift.core import design as d
from wirelift.core.artwork import check_color
from wirelift.core.errors import InputError, naming
from wirelift.core.limits import (
    MAX_CANVAS_SIDE,
    MAX_DESIGN_DEPTH,
    MAX_DESIGN_ELEMENTS,
    MAX_RUNS,
    MAX_TEXT_LENGTH,
)
from wirelift.core.looks import check_font, check_sides
from wirelift.core.spelling import quote

_NAME = re.compile(r"[a-z][a-z0-9-]{0,63}")
_LARGEST = 100 * MAX_CANVAS_SIDE  # points


def check_design(design: d.Design) -> None:
    _check_styles(design)
    waiting = [(screen, 0) for screen in design.screens]
    for element, depth in waiting:
        if depth > MAX_DESIGN_DEPTH:
            raise InputError(f"the design is nested deeper than the limit of {MAX_DESIGN_DEPTH}")
        with naming(f"element {quote(element.id)}"):
            check_element(element, design, is_screen=not depth)
        waiting += [(child, depth + 1) for child in element.children]
        if len(waiting) > MAX_DESIGN_ELEMENTS:
            raise InputError(f"the design is over the limit of {MAX_DESIGN_ELEMENTS:,} elements")
    for name, count in Counter(element.id for element, _ in waiting).most_common(1):
        if count > 1:
            raise InputError(f"{count} elements have the id {quote(name)}")


def check_element(element: d.Element, design: d.Design, is_screen: bool) -> None:
    """Its own fields, against the design's styles."""
    _check_choices(element, design)
    _check_sizes(element)
    if is_screen and not all(
        side.mode == d.FIXED and side.value > 0 for side in (element.width, element.height)
    ):
        raise InputError("a screen needs a fixed width and height")


def _check_styles(design: d.Design) -> None:
    for name in (*design.colors, *design.text_styles):
        _check_name(name)
    for color in design.colors.values():
        check_color(color or "nothing")
    if missing := [role for role in d.ROLES if role not in design.colors]:
        raise InputError(f"the design's colours lack {', '.join(missing)}")
    for name, style in design.text_styles.items():
        if not all(0 < size <= _LARGEST for size in (style.size, style.line_height)):
            raise InputError(f"the text style {quote(name)} needs a size and a line height")
        check_font(style.font)


def _check_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise InputError(f"{quote(name)} must be lower-case letters, digits and hyphens")


def _check_choices(element: d.Element, design: d.Design) -> None:
    stack, surface, anchor = element.stack, element.surface, element.anchor or d.Anchor()
    choices: Iterable[tuple[str, Iterable[str], Collection[str]]] = (
        ("mode", (element.width.mode, element.height.mode), d.MODES),
        ("direction", (stack.direction,), d.DIRECTIONS),
        ("justify", (stack.justify,), (*d.PLACES, d.BETWEEN)),
        ("alignment", (stack.align, element.text_align, anchor.across, anchor.down), d.PLACES),
        ("dock", (element.dock,), (d.TOP, d.BOTTOM)),
        ("emphasis", (element.emphasis,), (d.PRIMARY, d.SECONDARY)),
        ("colour", _colors_of(element), design.colors),
        ("text style", (element.text_style,), design.text_styles),
        ("picture", (element.picture,), design.pictures),
    )
    for what, values, known in choices:
        for value in values:
            if value and value not in known:
                raise InputError(f"unknown {what} {quote(value)}")
    check_sides(surface.sides)
    if element.repeat:
        _check_name(element.repeat)
    if element.text and (element.children or not element.text_style):
        raise InputError("words need a text style, and can't have children")
    if len(element.runs) > MAX_RUNS:
        raise InputError(f"its runs are over the limit of {MAX_RUNS:,}")
    if max(len(element.text), sum(len(run.text) for run in element.runs)) > MAX_TEXT_LENGTH:
        raise InputError(f"its text is over the limit of {MAX_TEXT_LENGTH:,} characters")


def _colors_of(element: d.Element) -> Iterable[str]:
    surface = element.surface
    yield from (surface.fill, surface.stroke, element.color)
    yield from surface.gradient.colors if surface.gradient else ()
    yield from (surface.shadow.color,) if surface.shadow else ()
    yield from (run.color for run in element.runs)


def _check_sizes(element: d.Element) -> None:
    stack, surface = element.stack, element.surface
    margins = vars(element.margin).values()
    sizes = (
        *(
            n
            for side in (element.width, element.height)
            for n in (side.value, side.least, side.most)
        ),
        *vars(stack.padding).values(),
        *(map(abs, margins) if element.anchor else margins),
        *(stack.gap, stack.line_gap, stack.columns, stack.least_column),
        *(surface.stroke_width, surface.radius, element.ratio),
    )
    if not all(math.isfinite(size) and 0 <= size <= _LARGEST for size in sizes):
        raise InputError(f"its sizes must be from 0 to {_LARGEST:,}")
    if stack.direction == d.GRID and not (stack.columns or stack.least_column >= 1):
        raise InputError("a grid needs `columns` or `least_column`")
