"""Where both a whole and a piece of it were found, choose between them."""

import numpy as np

from wirelift.core.geometry import areas, bounds, share_inside, sizes_of
from wirelift.core.vocabulary import CHOICES
from wirelift.detection.detections import Detections
from wirelift.detection.sketches.guesses import Guesses

_PIECE = 0.8  # the share of it that lies in its whole
_LINE_OF_NOTE = 0.75  # likewise
_LIKELY_WHOLE = 0.5
_MOST_COVERED = 0.6  # of a whole, by its pieces' bounds
_SHARE_AT_START = 0.6  # of a mark, in the square that a checkbox starts with


def without_fragments(texts: Guesses) -> Guesses:
    """A sure word mustn't displace the likely text that it is in, and so lose the other words."""
    is_piece = share_inside(texts.xyxy, texts.xyxy) > _PIECE
    np.fill_diagonal(is_piece, False)
    kept = np.ones(len(is_piece), bool)
    for whole in np.flatnonzero((texts.scores > _LIKELY_WHOLE) & is_piece.any(axis=0)):
        pieces = is_piece[:, whole]
        if share_inside(texts.xyxy[[whole]], bounds(texts.xyxy[pieces])[None]) < _MOST_COVERED:
            kept &= ~pieces
    return texts.where(kept)


def outermost(notes: Guesses) -> Guesses:
    """A note's lines are often found singly too, and would be read twice."""
    sizes = areas(notes.xyxy)
    is_line = (share_inside(notes.xyxy, notes.xyxy) > _LINE_OF_NOTE) & (sizes[:, None] < sizes)
    return notes.where(~is_line.any(axis=1))


def with_marks(found: Detections) -> Detections:
    """A checkbox's own little square is often found again, as a button or an icon."""
    xyxy, (width, height) = found.xyxy.copy(), sizes_of(found.xyxy).T
    is_small = np.isin(found.types, ("button", "icon", "text_input", "image")) & (
        width < 1.6 * height
    )
    kept = np.ones(len(found), bool)
    for row in np.flatnonzero(np.isin(found.types, list(CHOICES))):
        start = xyxy[row, [0, 1, 0, 3]] + np.array([-1, 0, 1.3, 0]) * height[row]
        is_mark = is_small & (share_inside(found.xyxy, start[None])[:, 0] > _SHARE_AT_START)
        if (is_mark & (found.types == "icon") & (found.scores > found.scores[row])).any():
            kept[row] = False  # it was an icon before some words
            continue
        is_mark &= found.scores < 2 * found.scores[row]  # a faint guess takes nothing sure
        xyxy[row] = bounds(np.vstack([xyxy[row], found.xyxy[is_mark]]))
        kept &= ~is_mark
    return Detections(xyxy, found.types, found.scores)[kept]
