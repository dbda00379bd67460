"""A second opinion on each doubtful guess, from a larger network that sees only its crop.

The close look knows the whole screen, and this knows the strokes, so their mistakes differ.
"""

from collections.abc import Mapping

import numpy as np
from scipy.special import expit, logit

from wirelift.core.geometry import iou, share_inside
from wirelift.detection.sketches.crops import crop_of
from wirelift.detection.sketches.detector import SketchDetector
from wirelift.detection.sketches.guesses import GROUPS, Guesses, columns_of

_WEIGHT = 0.5  # of the second opinion, in a mean of log odds
_HOPELESS, _SURE = 0.12, 0.85  # beyond these, it would hardly ever change the answer
_ALIKE_IN_A_CROP = ("button", "text_input")  # it takes their neighbours to tell these apart
_RIVAL_IOU, _LEAST_SHARE_IN_FRAME = 0.8, 0.5
_LEAST_CHANCE = 1e-4


def reconsidered(
    guesses: Mapping[str, Guesses],
    detector: SketchDetector,
    grey: np.ndarray,
    frame_xyxy: np.ndarray,
) -> dict[str, Guesses]:
    """`guesses` are each group's, on the screen in that frame."""
    better = dict(guesses)
    for group, first in guesses.items():
        is_on_screen = share_inside(first.xyxy, frame_xyxy[None])[:, 0] > _LEAST_SHARE_IN_FRAME
        rows = np.flatnonzero(is_on_screen & in_doubt(guesses, group))
        crops = [crop_of(grey, xyxy, frame_xyxy) for xyxy in first.xyxy[rows]]
        if crops and (probabilities := detector.look_at_crops(crops)) is not None:
            second = blended(first.where(rows), probabilities, group)
            scores, classes = first.scores.copy(), first.classes.copy()
            scores[rows], classes[rows] = second.scores, second.classes
            better[group] = Guesses(first.xyxy, scores, classes)
    return better


def in_doubt(guesses: Mapping[str, Guesses], group: str) -> np.ndarray:
    """Which of the group's guesses are worth the time: the unsure, and those with a rival."""
    own = guesses[group]
    # Only among things does the class matter as much as being there.
    surest = own.scores * (own.classes.max(axis=1) if group == "things" else 1)
    rivals = [x.xyxy[x.scores > _HOPELESS] for name, x in guesses.items() if name != group]
    has_rival = (iou(own.xyxy, np.concatenate(rivals)) > _RIVAL_IOU).any(axis=1)
    return np.asarray((own.scores > _HOPELESS) & ((surest < _SURE) | has_rival))


def blended(first: Guesses, probabilities: np.ndarray, group: str) -> Guesses:
    """`probabilities` are the second opinion's, for each of CLASSES."""
    second = probabilities[:, columns_of(group)].astype(float)
    is_alike = np.isin(GROUPS[group], _ALIKE_IN_A_CROP)
    alike = first.classes[:, is_alike]
    second[:, is_alike] = _as_shares(alike) * second[:, is_alike].sum(axis=1, keepdims=True)
    chances = np.clip([first.scores, second.sum(axis=1)], _LEAST_CHANCE, 1 - _LEAST_CHANCE)
    scores = expit(np.dot((1 - _WEIGHT, _WEIGHT), logit(chances)))
    return Guesses(first.xyxy, scores, _as_shares(first.classes ** (1 - _WEIGHT) * second**_WEIGHT))


def _as_shares(rows: np.ndarray) -> np.ndarray:
    return np.asarray(rows / rows.sum(axis=1, keepdims=True))
