"""Give a table its rows, from its bands or its rules. Structuring finds their cells."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

import numpy as np

from wirelift.core.geometry import iou, share_inside, xyxy_of
from wirelift.core.looks import BOTTOM
from wirelift.core.tree import Box, Component, Style
from wirelift.reading.pixels import runs

_ROW = "list_item"
_FEWEST_COLUMNS = 3
# In points.
_ROW_HEIGHTS, _LEAST_WIDTH, _LEAST_GUTTER, _RAGGED = (14, 130), 160, 8, 6


def with_table_rows(parts: Sequence[Component], unit: float) -> list[Component]:
    """`parts` are loose. A rule becomes the outline of the row above it."""
    words = xyxy_of([part for part in parts if part.text])

    def is_row(box: Box) -> bool:
        low, high = _ROW_HEIGHTS
        if box.width < _LEAST_WIDTH * unit or not low <= box.height / unit <= high:
            return False
        shares = share_inside(words, np.array([box.xyxy]))[:, 0]
        is_cut = ((shares > 0.1) & (shares < 0.9)).any()
        return not is_cut and _column_count(words[shares > 0.5], unit) >= _FEWEST_COLUMNS

    rows, ruled = [], set()
    for rules in _like_rules(parts, unit):
        for box, rule in _between(rules):
            if is_row(box):
                style = Style()
                if rule and rule.style:
                    style = Style("", rule.style.fill, rule.box.height, sides=(BOTTOM,))
                rows.append(Component("", _ROW, box, style=style))
                ruled.add(id(rule))
    is_replaced = iou(xyxy_of(parts), xyxy_of(rows)).max(axis=1, initial=0) > 0.5
    return rows + [
        replace(part, type=_ROW) if _is_a_band(part) and is_row(part.box) else part
        for part, replaced in zip(parts, is_replaced, strict=True)
        if id(part) not in ruled and not (replaced and part.style == Style())
    ]


def _is_a_band(part: Component) -> bool:
    style = part.style or Style()
    is_card = style.shadow or (style.stroke and not style.sides)
    return part.type in ("container", "card") and not is_card


def _column_count(xyxy: np.ndarray, unit: float) -> int:
    is_inked = np.zeros(round(xyxy[:, 2].max(initial=0) + _LEAST_GUTTER * unit) + 1, bool)
    for x0, _, x1, _ in xyxy.clip(min=0):
        is_inked[round(x0) : round(x1 + _LEAST_GUTTER * unit)] = True
    return len(runs(is_inked))


def _like_rules(parts: Sequence[Component], unit: float) -> Iterator[list[Component]]:
    """Each set of three or more level dividers with the same ends, from the top."""
    rules = [p for p in parts if p.type == "divider" and p.box.width >= _LEAST_WIDTH * unit]
    ends = xyxy_of(rules)[:, ::2]
    kinds = [int((np.abs(ends - own).max(axis=1) <= _RAGGED * unit).argmax()) for own in ends]
    ordered = sorted(zip(kinds, rules, strict=True), key=lambda pair: (pair[0], pair[1].box.y))
    for _, pairs in groupby(ordered, key=lambda pair: pair[0]):
        if len(like := [rule for _, rule in pairs]) > 2:
            yield like


def _between(rules: list[Component]) -> Iterator[tuple[Box, Component | None]]:
    """Each place where a row may be, with the rule under it. A header and a last row have one."""
    x0, _, x1, _ = np.median(xyxy_of(rules), axis=0).tolist()
    ends = [rule.box.bottom for rule in rules]
    usual = float(np.median(np.diff(ends)))
    spans = pairwise([max(ends[0] - min(usual, ends[1] - ends[0]), 0), *ends, ends[-1] + usual - 1])
    for (top, bottom), rule in zip(spans, [*rules, None], strict=True):
        yield Box.from_xyxy(x0, top, x1, bottom), rule
