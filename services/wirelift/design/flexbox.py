"""Give a screen's elements their boxes, as CSS flexbox and grid would.

Widths go down the tree, heights come back up, and then places go down. The steps of a row are
those of CSS Flexible Box Layout, section 9.7.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from wirelift.core.deadlines import check_deadline
from wirelift.core.design import (
    BETWEEN,
    CENTER,
    COLUMN,
    END,
    FILL,
    FIXED,
    GRID,
    ROW,
    Anchor,
    Element,
    Sizing,
    Stack,
    TextStyle,
)
from wirelift.core.tree import Box
from wirelift.design.line_breaks import broken, longest_line, longest_word

_ROUNDING = 0.01  # points
_SHARE_BEFORE = {CENTER: 0.5, END: 1.0}


@dataclass
class Placed:
    """An element with its box, from the screen's corner, and its words as lines."""

    element: Element
    width: float
    height: float = 0
    x: float = 0
    y: float = 0
    lines: tuple[str, ...] = ()
    children: list["Placed"] = field(default_factory=list)
    rows: list[list["Placed"]] = field(default_factory=list, repr=False)

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.width, self.height)

    def walk(self) -> Iterator["Placed"]:
        waiting = [self]
        while waiting:
            yield (placed := waiting.pop())
            waiting += reversed(placed.children)

    def by_id(self) -> "Places":
        return {placed.element.id: placed for placed in self.walk()}


Places = Mapping[str, Placed]


def lay_out(
    screen: Element, text_styles: Mapping[str, TextStyle], window: tuple[float, float] | None = None
) -> Placed:
    """In a window of the screen's own size, unless another is given. It grows to its content."""
    check_deadline()
    width, height = window or (screen.width.value, screen.height.value)
    placed = Measures(text_styles).sized(screen, width)
    placed.height = max(_content_height(placed), height)
    _place(placed)
    return placed


def _clamped(size: float, sizing: Sizing) -> float:
    if 0 < sizing.most < size:
        size = sizing.most
    return size if size > sizing.least else sizing.least


@dataclass
class _Flexing:
    base: float
    least: float
    most: float
    grow: float
    shrink: float

    def clamped(self, size: float) -> float:
        return max(min(size, self.most), self.least)


def _flexed(items: Sequence[_Flexing], room: float) -> list[float]:
    sizes = [item.clamped(item.base) for item in items]
    grows = sum(sizes) < room
    weights = [item.grow if grows else item.shrink for item in items]
    free = {
        k
        for k, item in enumerate(items)
        if weights[k] and (item.base <= sizes[k] if grows else item.base >= sizes[k])
    }
    while free:
        spare = room - sum(items[k].base if k in free else size for k, size in enumerate(sizes))
        total, errors = sum(weights[k] for k in free), {}
        for k in free:
            wanted = items[k].base + spare * weights[k] / total
            sizes[k] = items[k].clamped(wanted)
            errors[k] = sizes[k] - wanted
        if abs(error := sum(errors.values())) < 1e-9:
            break
        free = {k for k in free if errors[k] * error <= 0}
    return sizes


class Measures:
    def __init__(self, text_styles: Mapping[str, TextStyle]) -> None:
        self._styles = text_styles
        self._known: dict[int, tuple[Element, tuple[float, float]]] = {}
        self._sized: dict[tuple[int, float], Placed] = {}

    def content_widths(self, element: Element) -> tuple[float, float]:
        """With every line broken that can be, and with none: min-content and max-content."""
        if id(element) not in self._known:  # the element is kept, so that its id stays its own
            self._known[id(element)] = element, self._content_widths(element)
        return self._known[id(element)][1]

    def outer_widths(self, element: Element) -> tuple[float, float]:
        """The same, as its parent sees them."""
        sizing = element.width
        low, high = (sizing.value,) * 2 if sizing.mode == FIXED else self.content_widths(element)
        around = element.margin.across
        return _clamped(low, sizing) + around, _clamped(high, sizing) + around

    def _content_widths(self, element: Element) -> tuple[float, float]:
        stack = element.stack
        around = stack.padding.across
        if element.text:
            style = self._styles[element.text_style]
            high = longest_line(element.text, style, element.runs)
            low = 0 if element.one_line else longest_word(element.text, style, element.runs)
            return low + around, high + around
        if not (children := element.stacked):
            return around, around
        lows, highs = zip(*map(self.outer_widths, children), strict=True)
        if stack.direction == COLUMN:
            return max(lows) + around, max(highs) + around
        if stack.direction == GRID:
            columns = 1 if stack.least_column else stack.columns
            around += stack.gap * (columns - 1)
            return around + max(lows) * bool(stack.least_column), columns * max(highs) + around
        gaps = stack.gap * (len(children) - 1)
        return (max(lows) if stack.wrap else sum(lows) + gaps) + around, sum(highs) + gaps + around

    def height(self, element: Element, room: float) -> float:
        """In a column with this much room, and without its margin."""
        return self.sized(element, self._across(element, room)).height

    def sized(self, element: Element, width: float) -> Placed:
        if (key := (id(element), round(width, 2))) not in self._sized:
            self._sized[key] = self._with_width(element, width)
        return self._sized[key]

    def _with_width(self, element: Element, width: float) -> Placed:
        stack = element.stack
        placed = Placed(element, max(width, stack.padding.across))
        room = placed.width - stack.padding.across
        if element.text:
            style = self._styles[element.text_style]
            longest = math.inf if element.one_line else room
            placed.lines = broken(element.text, style, longest, element.runs)
            content = len(placed.lines) * style.line_height + stack.padding.down
        elif not element.children:
            content = stack.padding.down
        else:
            placed.rows = self._rows(element.stacked, stack, room)
            stacked = (child for row in placed.rows for child in row)
            placed.children = [
                self.sized(child, self._across(child, placed.width))
                if child.anchor
                else next(stacked)
                for child in element.children
            ]
            content = _content_height(placed)
        if element.height.mode == FIXED:
            content = element.height.value
        elif element.ratio:
            content = max(content, placed.width / element.ratio)
        placed.height = max(_clamped(content, element.height), stack.padding.down)
        return placed

    def _across(self, element: Element, room: float) -> float:
        """Its width where it has a line or a cell to itself."""
        sizing, room = element.width, room - element.margin.across
        if sizing.mode == FIXED:
            return _clamped(sizing.value, sizing)
        if sizing.mode == FILL:
            return _clamped(room, sizing)
        low, high = self.content_widths(element)
        return _clamped(min(high, max(low, room)), sizing)

    def _rows(self, children: Sequence[Element], stack: Stack, room: float) -> list[list[Placed]]:
        if stack.direction == ROW:
            return [self._row(line, stack, room) for line in self._lines(children, stack, room)]
        columns, cell = _cells(stack, room)
        sized = [self.sized(child, self._across(child, cell)) for child in children]
        return [sized[k : k + columns] for k in range(0, len(sized), columns)]

    def _flexing(self, element: Element) -> _Flexing:
        sizing, padding = element.width, element.stack.padding.across
        if sizing.mode == FIXED:
            width = max(_clamped(sizing.value, sizing), padding)
            return _Flexing(width, width, width, 0, 0)
        low, high = self.content_widths(element)
        most = sizing.most or math.inf
        least = max(sizing.least or min(low, most), padding)
        if sizing.mode == FILL:
            return _Flexing(padding, least, most, max(sizing.value, 1), 0)
        return _Flexing(high, least, most, 0, high - padding)

    def _lines(self, children: Sequence[Element], stack: Stack, room: float) -> list[list[Element]]:
        lines: list[list[Element]] = []
        used = 0.0
        for child in children:
            item = self._flexing(child)
            width = item.clamped(item.base) + child.margin.across
            if not lines or (stack.wrap and used + width > room + _ROUNDING):
                lines.append([])
                used = 0
            lines[-1].append(child)
            used += width + stack.gap
        return lines

    def _row(self, line: Sequence[Element], stack: Stack, room: float) -> list[Placed]:
        room -= stack.gap * (len(line) - 1) + sum(child.margin.across for child in line)
        widths = _flexed([self._flexing(child) for child in line], room)
        return [self.sized(child, width) for child, width in zip(line, widths, strict=True)]


def _cells(stack: Stack, room: float) -> tuple[int, float]:
    """How many there are in a line, and how wide each is."""
    if stack.direction != GRID:
        return 1, room
    columns = stack.columns
    if stack.least_column:
        columns = max(int((room + stack.gap + _ROUNDING) / (stack.least_column + stack.gap)), 1)
    return columns, max(room - stack.gap * (columns - 1), 0) / columns


def _row_height(row: Sequence[Placed]) -> float:
    return max([child.height + child.element.margin.down for child in row])


def _row_gap(stack: Stack) -> float:
    return stack.gap if stack.direction == COLUMN else stack.line_gap


def _content_height(placed: Placed) -> float:
    stack = placed.element.stack
    gaps = _row_gap(stack) * max(len(placed.rows) - 1, 0)
    return sum(map(_row_height, placed.rows)) + gaps + stack.padding.down


def _spread(stack: Stack, spare: float, count: int) -> tuple[float, float]:
    """Where the first child starts, and the gap after each."""
    if stack.justify == BETWEEN and count > 1:
        return 0, stack.gap + max(spare, 0) / (count - 1)
    return spare * _SHARE_BEFORE.get(stack.justify, 0), stack.gap


def _place(placed: Placed) -> None:
    if placed.rows:
        (_place_column if placed.element.stack.direction == COLUMN else _place_rows)(placed)
    for child in placed.children:
        if anchor := child.element.anchor:
            _place_floating(child, anchor, placed)
        _place(child)


def _place_column(placed: Placed) -> None:
    stack, children = placed.element.stack, [child for (child,) in placed.rows]
    if (spare := placed.height - _content_height(placed)) > 0:
        sizings = [child.element.height for child in children]
        items = [
            _Flexing(c.height, c.height, s.most or math.inf, (s.mode == FILL) * max(s.value, 1), 0)
            for c, s in zip(children, sizings, strict=True)
        ]
        heights = _flexed(items, spare + sum(child.height for child in children))
        for child, height in zip(children, heights, strict=True):
            spare, child.height = spare - (height - child.height), height
    y, gap = _spread(stack, spare, len(children))
    y += placed.y + stack.padding.top
    for child in children:
        margin = child.element.margin
        beside = placed.width - stack.padding.across - child.width - margin.across
        child.x = placed.x + stack.padding.left + margin.left
        child.x += beside * _SHARE_BEFORE.get(stack.align, 0)
        child.y = y + margin.top
        y += child.height + margin.down + gap


def _place_rows(placed: Placed) -> None:
    stack = placed.element.stack
    room, y = placed.width - stack.padding.across, placed.y + stack.padding.top
    extra = (placed.height - _content_height(placed)) / len(placed.rows)
    is_grid = stack.direction == GRID
    for row in placed.rows:
        height = _row_height(row) + (max(extra, 0) if stack.wrap or is_grid else extra)
        widths = [
            _cells(stack, room)[1] if is_grid else child.width + child.element.margin.across
            for child in row
        ]
        spare = room - sum(widths) - stack.gap * (len(row) - 1)
        x, gap = (0.0, stack.gap) if is_grid else _spread(stack, spare, len(row))
        for child, width in zip(row, widths, strict=True):
            element = child.element
            if element.height.mode == FILL:
                stretched = _clamped(height - element.margin.down, element.height)
                child.height = max(stretched, element.stack.padding.down)
            below = height - child.height - element.margin.down
            child.x = placed.x + stack.padding.left + x + element.margin.left
            child.y = y + element.margin.top + below * _SHARE_BEFORE.get(stack.align, 0)
            x += width + gap
        y += height + stack.line_gap


def _place_floating(child: Placed, anchor: Anchor, parent: Placed) -> None:
    element, margin = child.element, child.element.margin
    if element.height.mode == FILL:
        child.height = _clamped(parent.height - margin.down, element.height)
    beside, below = (
        parent.width - child.width - margin.across,
        parent.height - child.height - margin.down,
    )
    child.x = parent.x + margin.left + beside * _SHARE_BEFORE.get(anchor.across, 0)
    child.y = parent.y + margin.top + below * _SHARE_BEFORE.get(anchor.down, 0)
