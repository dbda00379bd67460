"""Pick out a text's own marks, and split them into lines. Ink is from 0, the background, to 1."""

from itertools import pairwise

import cv2
import numpy as np

from wirelift.core.tree import Box
from wirelift.reading.pixels import Mask, label_marks, runs

INKED = 0.45
# In heights of a letter.
_WORD_GAP, _COLUMN_GAP = 0.9, 1.8


def as_ink(strength: np.ndarray, sample: np.ndarray) -> np.ndarray:
    """Scale the difference from the background so that the cores of `sample`'s strokes are 1."""
    strokes = np.sort(sample[sample >= sample.max() * 0.25], kind="stable")
    level = strokes[round(0.7 * (len(strokes) - 1))]  # np.quantile takes ten times as long
    return np.minimum(strength / np.float32(max(level, 1)), 1)


def own_ink(ink: np.ndarray, inner: tuple[slice, slice]) -> np.ndarray:
    """Keep the marks that lie mostly in `inner`, and drop outlines, underlines and neighbours.

    A detected box often cuts off the ends of a text, so letters that follow on are kept too.
    """
    labels, stats = label_marks(ink > INKED)
    count = len(stats)
    width, height, area = stats[:, 2:].T
    is_own = np.bincount(labels[inner].ravel(), minlength=count) >= area * 0.5
    is_rule = (width > 0.5 * ink[inner].shape[1]) & (width > 14 * height)
    is_own &= ~is_rule
    is_own[0] = False
    if is_own.any():
        letter = np.quantile(height[is_own], 0.8)
        is_level = np.bincount(labels[inner[0]].ravel(), minlength=count) >= area * 0.7
        may_follow = is_own | (is_level & ~is_rule & (height < 1.45 * letter))
        may_follow[0] = False
        reach = np.ones((max(round(letter * 0.3), 1), max(round(letter * _WORD_GAP), 1)), np.uint8)
        groups = cv2.connectedComponents(cv2.dilate(may_follow[labels].view(np.uint8), reach))[1]
        kept = may_follow[labels] & np.isin(groups, np.unique(groups[is_own[labels]]))
    else:
        kept = is_own[labels]
    # Faint strokes beside the kept ones belong to them, unless they are the edges of strays.
    near = cv2.dilate(kept.view(np.uint8), np.ones((7, 7), np.uint8))
    strays = cv2.dilate(((labels > 0) & ~kept).view(np.uint8), np.ones((3, 3), np.uint8))
    return np.where(kept | (near > strays), ink, 0)


def words_in(is_inked: Mask, least_gap: float) -> list[tuple[int, int]]:
    """The start and end of each stretch of a line's columns that has no gap as wide as that."""
    words: list[tuple[int, int]] = []
    for start, end in runs(is_inked):
        words.append((words.pop()[0] if words and start - words[-1][1] < least_gap else start, end))
    return words


def find_lines(ink: np.ndarray) -> list[Box]:
    """Words that stand far apart in a row are separate lines."""
    inked, boxes = ink > INKED, []
    for top, bottom in _row_spans(inked):
        columns = np.flatnonzero((ink[top:bottom] > INKED * 0.6).any(axis=0))
        breaks = np.flatnonzero(np.diff(columns) > _COLUMN_GAP * (bottom - top)) + 1
        for piece in np.split(columns, breaks):
            left, right = int(piece[0]), int(piece[-1]) + 1
            if len(rows := top + np.flatnonzero(inked[top:bottom, left:right].any(axis=1))):
                boxes.append(Box.from_xyxy(left, rows[0], right, rows[-1] + 1))
    return boxes


def _row_spans(inked: Mask) -> list[tuple[int, int]]:
    """Split at the rows that have little ink. Dots and accents go with the nearest line."""
    counts = inked.sum(axis=1)
    if not counts.any():
        return []
    cores = runs(counts > counts.max() * 0.02)
    tallest = max(bottom - top for top, bottom in cores)
    least = max(tallest * 0.3, 4)
    cores = [(top, bottom) for top, bottom in cores if bottom - top >= least]
    cuts = [a[1] + int(counts[a[1] : b[0]].argmin()) for a, b in pairwise(cores)]
    spans = []
    for (top, bottom), start, end in zip(cores, [0, *cuts], [*cuts, len(counts)], strict=False):
        reach = (bottom - top) * 0.6
        start, end = max(start, round(top - reach)), min(end, round(bottom + reach))
        rows = start + np.flatnonzero(counts[start:end])
        spans.append((int(rows[0]), int(rows[-1]) + 1))
    return spans
