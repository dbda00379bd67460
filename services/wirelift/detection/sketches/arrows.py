"""Follow each arrow from its head back to its tail, along the detector's map of shafts."""

import numpy as np
from scipy.ndimage import maximum_filter
from scipy.optimize import linear_sum_assignment

from wirelift.core.geometry import gaps_to
from wirelift.detection.sketches.detector import Look
from wirelift.detection.sketches.paths import Grid

_LEAST_END_SCORES = (0.08, 0.2)  # a tail has no shape of its own, so it is never sure
_TAIL_WEIGHT = 0.4  # against the head's, in an arrow's score
_MOST_ENDS = 80
_PEAK_CELLS = 5
# A step along a shaft of this probability or more is all but free.
_SURE_SHAFT = 0.3
_STEP_COST, _TURN_COST = 0.01, 0.4
_COST_TO_HALVE = 12.0  # an arrow's score
_LEAST_SCORE = 0.46


def find_arrows(look: Look, screens_xyxy: np.ndarray) -> np.ndarray:
    """(N, 2, 2): the tail and the head of each arrow between two screens, the surest first."""
    (tails, tail_scores), (heads, head_scores) = map(_peaks, look.ends, _LEAST_END_SCORES)
    if len(screens_xyxy) < 2 or not (len(tails) and len(heads)):
        return np.empty((0, 2, 2))
    grid = Grid(np.log(_SURE_SHAFT / look.shafts.clip(1e-3, _SURE_SHAFT)) + _STEP_COST, _TURN_COST)
    costs = np.array([grid.costs(head, tails, 2 * _COST_TO_HALVE) for head in heads])
    scores = np.outer(head_scores ** (1 - _TAIL_WEIGHT), tail_scores**_TAIL_WEIGHT)
    scores = scores * 0.5 ** (costs / _COST_TO_HALVE)

    tails, heads = (look.corner + (cells + 0.5) * look.cell_wh for cells in (tails, heads))
    sources, targets = (gaps_to(ends, screens_xyxy).argmin(axis=1) for ends in (tails, heads))
    scores[targets[:, None] == sources] = 0
    rows, columns = linear_sum_assignment(np.maximum(scores - _LEAST_SCORE, 0), maximize=True)
    paired = scores[rows, columns]
    kept = np.argsort(-paired, kind="stable")[: (paired > _LEAST_SCORE).sum()]
    return np.stack([tails[columns[kept]], heads[rows[kept]]], axis=1)


def _peaks(heat: np.ndarray, least: float) -> tuple[np.ndarray, np.ndarray]:
    """(N, 2) cells, across and down, and their scores."""
    down, across = np.nonzero((heat >= least) & (heat == maximum_filter(heat, _PEAK_CELLS)))
    best = np.argsort(-heat[down, across], kind="stable")[:_MOST_ENDS]
    return np.c_[across, down][best], heat[down, across][best]
