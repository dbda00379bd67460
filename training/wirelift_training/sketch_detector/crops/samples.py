"""A subject's crop, a little off and as another hand and camera might give it, with its answer."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

import cv2
import numpy as np
from torch import Tensor
from torch.utils.data import default_collate

from wirelift.core.geometry import iou, sizes_of
from wirelift.detection.sketches.crops import Crop, place_of, shape_for, share_of, surroundings
from wirelift.detection.sketches.guesses import CLASSES, GROUPS
from wirelift.reading.handwriting.crops import as_ink, cut
from wirelift_training.dice import Dice
from wirelift_training.sketch_detector.crops.subjects import Screen, Subject
from wirelift_training.sketch_detector.photometry import varied

BATCH = 32
SYNTHETIC_SHARE = 0.4
_NONE_IOU, _WHOLE_IOU = 0.3, 0.52  # between these, a box is partly right
_EDGE_ERRORS = (0.02, 0.04, 0.06, 0.11)  # spreads, in sides of the box
_LEAST_SIDE = 4  # pixels
_ENLARGED = 1.5  # while it is varied, so that a thickened stroke doesn't blot


def batches(
    real: Sequence[Subject], synthetic: Sequence[Subject], dice: Dice
) -> Iterator[tuple[Sequence[Tensor], Tensor]]:
    """Endless batches of crops of one shape, and their answers."""
    sources = [(some, list(accumulate(x.odds for x in some))) for some in (real, synthetic)]
    waiting = defaultdict(list)
    while True:
        subjects, odds = sources[bool(synthetic) and dice.chance(SYNTHETIC_SHARE)]
        crop, wanted = sample(dice.choices(subjects, cum_weights=odds)[0], dice)
        waiting[crop.ink.shape].append((crop, wanted))
        if len(waiting[crop.ink.shape]) == BATCH:
            yield default_collate(waiting.pop(crop.ink.shape))


def sample(subject: Subject, dice: Dice) -> tuple[Crop, np.ndarray]:
    screen, xyxy = subject.screen, _a_little_off(subject.xyxy, dice)
    frame = screen.frame_xyxy
    # Hands differ in how large they draw on a screen.
    middle, zoom = np.tile(frame[:2] + frame[2:], 2) / 2, math.exp(dice.triangular(-0.45, 0.45))
    area = surroundings(xyxy, middle + (frame - middle) * zoom)
    place = place_of(xyxy, frame)
    place[:2] -= math.log(zoom)
    place += dice.arrays.normal(0, 0.06, len(place))

    (width, height), sides = shape_for(area), sizes_of(xyxy)
    turned = area._replace(angle=dice.gauss(0, min(0.05, 0.1 * sides.min() / sides.max())))
    large = round(width * _ENLARGED), round(height * _ENLARGED)
    pixels = cut(screen.grey, turned, *large, slant=dice.gauss(0, 0.04))
    if dice.chance(0.6):
        pixels = _bent(pixels, dice)
    if dice.chance(0.75):
        pixels = cv2.cvtColor(varied(np.dstack([pixels] * 3), dice), cv2.COLOR_RGB2GRAY)
    ink = as_ink(cv2.resize(pixels, (width, height), interpolation=cv2.INTER_AREA))
    if dice.chance(0.15):
        ink, place[[2, 4]] = ink[:, ::-1].copy(), -place[[4, 2]]
    return Crop(ink, share_of(xyxy, area), place), answer_for(xyxy, screen)


def answer_for(xyxy: np.ndarray, screen: Screen) -> np.ndarray:
    """For each of CLASSES, how far the box is one."""
    wanted, overlaps = np.zeros(len(CLASSES), np.float32), iou(xyxy[None], screen.xyxy)[0]
    for names in GROUPS.values():
        own = overlaps * np.isin(screen.types, names)
        if own.max(initial=0) > _NONE_IOU:
            column = CLASSES.index(screen.types[own.argmax()])
            wanted[column] = np.interp(own.max(), (_NONE_IOU, _WHOLE_IOU), (0, 1))
    return wanted


def _a_little_off(xyxy: np.ndarray, dice: Dice) -> np.ndarray:
    sides = np.maximum(sizes_of(xyxy), _LEAST_SIDE)
    spread = np.minimum(sides, 2 * sides.min()) * dice.choice(_EDGE_ERRORS)
    errors = np.tile(spread, 2) * dice.arrays.normal(size=4).clip(-2.5, 2.5)
    return np.asarray(np.r_[xyxy[:2], xyxy[:2] + sides] + errors)


def _bent(pixels: np.ndarray, dice: Dice) -> np.ndarray:
    height, width = pixels.shape
    coarse = dice.arrays.normal(0, 1.5, (4, 5, 2))
    shifts = cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)
    sources = (np.dstack(np.meshgrid(range(width), range(height))) + shifts).astype(np.float32)
    return cv2.remap(pixels, sources, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
