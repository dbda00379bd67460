"""Join marks into lines, by their sizes and gaps, and by the detector's boxes where it has any.

A group is a row of an array: its box, its ground, and how many marks it has.
"""

from typing import NamedTuple

import numpy as np

from wirelift.core.geometry import shared_sides, sizes_of
from wirelift.reading.screenshot.words.marks import LOWEST_LINE, Marks

_GROUND, _COUNT = 4, 5
_CHUNK = 128
_NOBODY = -1
# The widest gap within a line, in heights of the taller neighbour.
_GAP, _GAP_IN_ONE_TEXT, _GAP_BETWEEN_TEXTS, _GAP_TO_AN_ICON = 1.0, 1.8, 0.8, 0.2
_GAP_IF_UNLIKE, _GAP_TO_PUNCTUATION, _GAP_TO_AN_ACCENT = 0.5, 0.75, 0.3
_UNLIKE, _SMALL = 1.55, 2.1  # ratios of two heights
_LEVEL = 0.6  # of the lower neighbour's height, that the two share
_WORD_MARKS = 3


class _Pairs(NamedTuple):
    """Groups that are near each other on one ground. Lengths are in pixels."""

    low: np.ndarray
    tall: np.ndarray
    across: np.ndarray  # what their boxes share; negative for a gap
    down: np.ndarray


def group_lines(marks: Marks, texts: np.ndarray, icons: np.ndarray, unit: float) -> np.ndarray:
    """`texts` and `icons` are the detector's boxes, and the result is the lines'."""
    groups = np.column_stack([*marks, np.ones(len(marks.xyxy), int)])
    # Letters become words first, so that none is taken for something larger's punctuation.
    for with_punctuation in (False, True, True):
        pairs = _near(groups)
        owners = _owners(groups[:, :4], np.vstack([texts, icons]))
        widest = _widest_gaps(groups, pairs, owners, owners >= len(texts))
        is_linked = _are_beside(groups, pairs, widest)
        if with_punctuation:
            is_linked[_hung(groups, pairs, widest, unit)] = True
        groups = _joined(groups, pairs.low[is_linked], pairs.tall[is_linked])
    lines = groups[sizes_of(groups[:, :4])[:, 1] >= LOWEST_LINE * max(unit, 1)]
    return np.delete(lines, _around_words(lines), axis=0)[:, :4]


def _near(groups: np.ndarray) -> _Pairs:
    xyxy, heights = groups[:, :4], groups[:, 3] - groups[:, 1]
    reach = np.outer(heights, (_GAP_IN_ONE_TEXT, _GAP_TO_AN_ACCENT))
    (lefts, tops), (rights, bottoms) = (xyxy[:, :2] - reach).T, (xyxy[:, 2:] + reach).T
    order, found = np.argsort(xyxy[:, 1], kind="stable"), [np.zeros((2, 0), int)]
    for start in range(0, len(order), _CHUNK):
        own = groups[chunk := order[start : start + _CHUNK]]
        level = np.flatnonzero((tops <= own[:, 3].max()) & (bottoms >= own[:, 1].min()))
        rows, columns = np.nonzero((lefts[level] <= own[:, 2:3]) & (rights[level] >= own[:, :1]))
        found.append(np.stack([chunk[rows], level[columns]]))
    low, tall = pairs = np.hstack(found)
    is_alike = (heights[low] <= heights[tall]) & (groups[low, _GROUND] == groups[tall, _GROUND])
    low, tall = pairs[:, is_alike & (low != tall)]
    return _Pairs(low, tall, *shared_sides(xyxy[low], xyxy[tall]).T)


def _owners(xyxy: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """For each, the smallest box that holds its middle."""
    (x, y), owners = (xyxy[:, :2] + xyxy[:, 2:]).T / 2, np.full(len(xyxy), _NOBODY)
    for number in np.argsort(-sizes_of(boxes).prod(axis=1)):
        left, top, right, bottom = boxes[number]
        owners[(left <= x) & (x <= right) & (top <= y) & (y <= bottom)] = number
    return owners


def _widest_gaps(
    groups: np.ndarray, pairs: _Pairs, owners: np.ndarray, in_icon: np.ndarray
) -> np.ndarray:
    low, tall, heights = pairs.low, pairs.tall, groups[:, 3] - groups[:, 1]
    is_one = owners[low] == owners[tall]
    cases = (
        (~is_one & (in_icon[low] | in_icon[tall]), _GAP_TO_AN_ICON),
        (heights[tall] > _SMALL * heights[low], _GAP_TO_PUNCTUATION),
        (heights[tall] > _UNLIKE * heights[low], _GAP_IF_UNLIKE),
        ((owners[low] == _NOBODY) | (owners[tall] == _NOBODY), _GAP),
        (is_one, _GAP_IN_ONE_TEXT),
    )
    gaps = np.select([case for case, _ in cases], [gap for _, gap in cases], _GAP_BETWEEN_TEXTS)
    return gaps * heights[tall]


def _are_beside(groups: np.ndarray, pairs: _Pairs, widest: np.ndarray) -> np.ndarray:
    heights = groups[:, 3] - groups[:, 1]
    low, tall = heights[pairs.low], heights[pairs.tall]
    # A whole word is never much lower than a sign beside it that belongs to it.
    is_dwarfed = (groups[pairs.low, _COUNT] >= _WORD_MARKS) & (groups[pairs.tall, _COUNT] == 1)
    is_like = tall <= np.where(is_dwarfed, _UNLIKE, _SMALL) * low
    return is_like & (pairs.down >= _LEVEL * low) & (-pairs.across <= widest)


def _hung(groups: np.ndarray, pairs: _Pairs, widest: np.ndarray, unit: float) -> np.ndarray:
    """The pairs that give each small mark to its nearest line, and to no second one."""
    width, height = sizes_of(groups[pairs.low, :4]).T
    line = sizes_of(groups[pairs.tall, :4])[:, 1]
    is_tiny = height < LOWEST_LINE * unit
    is_small = (line > _UNLIKE * height) & (is_tiny | (groups[pairs.low, _COUNT] < _WORD_MARKS))
    reach = np.where(is_tiny, widest, _GAP_TO_AN_ICON * line)
    is_punctuation = (pairs.down > 0) & (-pairs.across <= reach)
    is_punctuation &= width < np.where(is_tiny, 1.6, 0.8) * line
    # An accent or an underline doesn't reach far past its letters, as a divider does.
    is_accent = (pairs.across > np.maximum(width - 0.5 * line, 0)) & (is_tiny | (width < line))
    is_accent &= -pairs.down <= _GAP_TO_AN_ACCENT * line
    hung = np.flatnonzero(is_small & (is_punctuation | is_accent))
    hung = hung[np.argsort(-np.minimum(pairs.across, pairs.down)[hung], kind="stable")]
    return hung[np.unique(pairs.low[hung], return_index=True)[1]]


def _joined(groups: np.ndarray, some: np.ndarray, others: np.ndarray) -> np.ndarray:
    """By union-find."""
    parents = list(range(len(groups)))

    def root(number: int) -> int:
        while parents[number] != number:
            parents[number] = parents[parents[number]]
            number = parents[number]
        return number

    for one, other in zip(some.tolist(), others.tolist(), strict=True):
        parents[root(one)] = root(other)
    roots = np.array([root(number) for number in range(len(groups))], int)
    firsts, places = np.unique(roots, return_inverse=True)
    joined = groups[firsts]
    np.minimum.at(joined[:, :2], places, groups[:, :2])
    np.maximum.at(joined[:, 2:4], places, groups[:, 2:4])
    joined[:, _COUNT] = np.bincount(places, groups[:, _COUNT])
    return joined


def _around_words(lines: np.ndarray) -> np.ndarray:
    """Those whose box holds a word of more marks than they have: they are pieces of borders."""
    low, tall, across, down = _near(lines)
    is_inside = np.minimum(across, down) > 0
    is_inside &= across * down > 0.5 * sizes_of(lines[low, :4]).prod(axis=1)
    has_more = lines[low, _COUNT] >= np.maximum(lines[tall, _COUNT], _WORD_MARKS)
    return tall[is_inside & has_more]
