"""Vary a close-up as other people would have drawn it, and clean it as parsing does."""

from dataclasses import replace

import cv2
import numpy as np

from wirelift.core.vocabulary import CHOICES
from wirelift.detection.sizing import Pixels
from wirelift.reading.sketch.ink import on_clean_paper
from wirelift_training.dice import Dice
from wirelift_training.sketch_detector.views import Sheet

_ONE_SIDED = (*CHOICES, "dropdown")  # their mark is always at the same end


def varied_close_up(view: Sheet, dice: Dice) -> Sheet:
    if dice.chance(0.35) and not np.isin(view.types, _ONE_SIDED).any():
        view = _mirrored(view)
    pixels = view.pixels
    if dice.chance(0.3):
        restroked = (cv2.erode if dice.chance(0.65) else cv2.dilate)(pixels, np.ones((2, 2)))
        pixels = np.asarray(cv2.addWeighted(restroked, 0.75, pixels, 0.25, 0))
    if dice.chance(0.15):
        pixels = _ruled(pixels, dice)
    if dice.chance(0.15):
        share = dice.uniform(0.3, 0.6)
        small = cv2.resize(pixels, None, fx=share, fy=share, interpolation=cv2.INTER_AREA)
        pixels = np.asarray(cv2.resize(small, pixels.shape[1::-1], interpolation=cv2.INTER_CUBIC))
    if dice.chance(0.4):
        pixels = np.ascontiguousarray(pixels[..., dice.arrays.integers(0, 3, 3)])
    return replace(view, pixels=on_clean_paper(pixels))


def _mirrored(view: Sheet) -> Sheet:
    xyxy = view.xyxy.copy()
    xyxy[:, [0, 2]] = view.size[0] - view.xyxy[:, [2, 0]]
    return Sheet(np.ascontiguousarray(view.pixels[:, ::-1]), xyxy, view.types, [])


def _ruled(pixels: Pixels, dice: Dice) -> Pixels:
    height, width = pixels.shape[:2]
    pitch, slope = dice.randint(14, 70), dice.gauss(0, 0.02)
    ways = dice.choice([["across"], ["across"], ["down"], ["across", "down"], ["across", "down"]])
    lines = np.zeros_like(pixels)
    darkness = (np.ptp(pixels[::3, ::3, 1]) * dice.uniform(0.1, 0.4)).item()
    tint = (darkness * dice.arrays.uniform(0.5, 1, 3)).tolist()
    for at in range(-dice.randrange(pitch), max(height, width), pitch):
        ends = {
            "across": ((0, at), (width, round(at + slope * width))),
            "down": ((at, 0), (round(at - slope * height), height)),
        }
        for way in ways:
            cv2.line(lines, *ends[way], tint, 1, cv2.LINE_AA)
    return np.asarray(cv2.subtract(pixels, lines))
