"""Vary a view's pens, paper, light and camera."""

import cv2
import numpy as np

from wirelift.detection.sizing import Pixels
from wirelift_training.dice import Dice

_SQUARE = np.ones((3, 3), np.uint8)


def varied(pixels: Pixels, dice: Dice) -> Pixels:
    """In bytes throughout: floats would take a fifth of a training step on a CPU."""
    for chance, change in (
        (0.3, _restroked),
        (0.6, _reinked),
        (0.2, _ruled),
        (0.35, _refocused),
        (0.4, _shaded),
        (0.7, _recoloured),
        (0.2, _grainy),
    ):
        if dice.chance(chance):
            pixels = change(pixels, dice)
    return 255 - pixels if dice.chance(0.02) else pixels


def _mixed(pixels: np.ndarray, other: np.ndarray, share: float) -> np.ndarray:
    return cv2.addWeighted(pixels, 1 - share, other, share, 0)


def _size_wh(pixels: np.ndarray) -> tuple[int, int]:
    return pixels.shape[1], pixels.shape[0]


def _clouds(pixels: np.ndarray, cells: int, darkest: float, dice: Dice) -> np.ndarray:
    coarse = dice.arrays.uniform(255 * darkest, 255, (cells, cells, 1)).astype(np.uint8)
    return cv2.resize(coarse.repeat(3, axis=2), _size_wh(pixels))


def _restroked(pixels: np.ndarray, dice: Dice) -> np.ndarray:
    if dice.chance(0.7):
        return _mixed(pixels, cv2.erode(pixels, _SQUARE), dice.uniform(0.3, 1))
    return _mixed(pixels, cv2.dilate(pixels, _SQUARE[:2, :2]), dice.uniform(0.3, 0.7))


def _reinked(pixels: np.ndarray, dice: Dice) -> np.ndarray:
    """Fainter or firmer, unevenly, and at times in another colour."""
    coarse = cv2.resize(pixels, None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA)
    paper = cv2.resize(cv2.dilate(coarse, _SQUARE), _size_wh(pixels))
    ink = cv2.multiply(cv2.subtract(paper, pixels), _clouds(pixels, 7, 0.55, dice), scale=1 / 255)
    colour = 1 - dice.arrays.uniform(0, 0.6, 3) * dice.chance(0.3)
    ink = cv2.transform(ink, np.diag(colour * dice.uniform(0.55, 2.1)))
    return cv2.subtract(cv2.max(paper, pixels), ink)


def _ruled(pixels: np.ndarray, dice: Dice) -> np.ndarray:
    lines, long = np.zeros_like(pixels), max(pixels.shape)
    pitch, slip, thickness = dice.randint(12, 70), dice.randint(-18, 18), dice.randint(1, 2)
    colour = (dice.uniform(12, 70) * dice.arrays.uniform(0.5, 1, 3)).tolist()
    is_grid = dice.chance(0.4)
    for at in range(-dice.randrange(pitch), long, pitch):
        cv2.line(lines, (0, at), (long, at + slip), colour, thickness)
        if is_grid:
            cv2.line(lines, (at, 0), (at - slip, long), colour, thickness)
    return cv2.multiply(pixels, 255 - cv2.blur(lines, (2, 2)), scale=1 / 255)


def _refocused(pixels: np.ndarray, dice: Dice) -> np.ndarray:
    blurred = cv2.GaussianBlur(pixels, (0, 0), dice.uniform(0.7, 1.6))
    return _mixed(pixels, blurred, dice.uniform(-0.8, 1))


def _shaded(pixels: np.ndarray, dice: Dice) -> np.ndarray:
    return cv2.multiply(pixels, _clouds(pixels, 4, dice.uniform(0.5, 1), dice), scale=1 / 255)


def _recoloured(pixels: np.ndarray, dice: Dice) -> np.ndarray:
    channels = np.eye(3)[dice.arrays.permutation(3)] if dice.chance(0.35) else np.eye(3)
    if dice.chance(0.2):
        channels = np.full((3, 3), 1 / 3)
    gains = dice.uniform(0.7, 1.3) * dice.arrays.uniform(0.92, 1.08, (3, 1))
    curve = 255 * np.linspace(0, 1, 256) ** dice.uniform(0.65, 1.55)
    return cv2.transform(cv2.LUT(pixels, curve.astype(np.uint8)), channels * gains)


def _grainy(pixels: np.ndarray, dice: Dice) -> np.ndarray:
    grain = dice.arrays.integers(0, dice.randint(4, 24), pixels.shape[:2], np.uint8)
    return cv2.subtract(pixels, cv2.cvtColor(grain, cv2.COLOR_GRAY2RGB))
