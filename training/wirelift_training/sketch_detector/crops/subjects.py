"""Which boxes the network for crops learns from: the true ones, and the close look's mistakes."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from wirelift.core.geometry import iou, sizes_of
from wirelift.core.vocabulary import NOTE, SCREEN
from wirelift.detection.sizing import SCREEN_AREA, view_scale
from wirelift.detection.sketches.detector import SketchDetector
from wirelift.detection.sketches.guesses import GROUPS, Guesses
from wirelift.detection.sketches.page import around
from wirelift.detection.sketches.parts import owners
from wirelift_training.dice import Dice
from wirelift_training.sketch_detector.views import Sheet

# The odds of a true box, and of a sure mistake. Texts are many, and easy.
_ODDS = {"containers": (0.5, 0.15), "things": (1, 1.3), "icons": (1, 1.3), "texts": (0.3, 0.7)}
_RARE, _RARE_ODDS = (NOTE, "rating", "slider", "switch", "stepper"), 2.5
_LEAST_MISTAKE, _SURE_MISTAKE = 0.05, 0.35  # scores
_RIGHT_IOU = 0.55
# The close look has learned the real screens, and errs on them mostly at unusual sizes.
_ZOOMS = (0.7, 0.85, 1.25, 1.45)


class Screen(NamedTuple):
    grey: np.ndarray  # of its whole page, as are the labels
    frame_xyxy: np.ndarray
    xyxy: np.ndarray
    types: np.ndarray


class Subject(NamedTuple):
    screen: Screen
    xyxy: np.ndarray
    odds: float  # of being chosen


def subjects_in(sheet: Sheet, detector: SketchDetector, dice: Dice) -> Iterator[Subject]:
    image, grey = Image.fromarray(sheet.pixels), cv2.cvtColor(sheet.pixels, cv2.COLOR_RGB2GRAY)
    frames = sheet.xyxy[sheet.types == SCREEN]
    for frame in frames if len(frames) else [np.r_[0, 0, sheet.size]]:
        scale = view_scale(sizes_of(frame), SCREEN_AREA) * dice.choice(_ZOOMS)
        look = detector.look_for_parts(image, around(frame, image.size), scale)
        guesses = {group: look.guesses(group) for group in _ODDS}
        yield from subjects_on(Screen(grey, frame, sheet.xyxy, sheet.types), guesses)


def subjects_on(screen: Screen, guesses: Mapping[str, Guesses]) -> list[Subject]:
    boxes, chances = [], []
    for group, (of_true, of_mistake) in _ODDS.items():
        is_own = np.isin(screen.types, GROUPS[group])
        true, guessed = screen.xyxy[is_own], guesses[group]
        is_wrong = iou(guessed.xyxy, true).max(axis=1, initial=0) < _RIGHT_IOU
        wrong = guessed.where(is_wrong & (guessed.scores > _LEAST_MISTAKE))
        boxes += [true, wrong.xyxy]
        chances += [
            of_true * np.where(np.isin(screen.types[is_own], _RARE), _RARE_ODDS, 1),
            of_mistake * np.minimum(wrong.scores / _SURE_MISTAKE, 1),
        ]
    xyxy, odds = np.concatenate(boxes), np.concatenate(chances)
    is_inside = owners(xyxy, screen.frame_xyxy[None]) == 0
    xyxy, odds = xyxy[is_inside], odds[is_inside]
    odds /= (odds.sum() + 5) ** 0.25  # a full screen is still only one hand
    return [Subject(screen, box, own) for box, own in zip(xyxy, odds.tolist(), strict=True)]
