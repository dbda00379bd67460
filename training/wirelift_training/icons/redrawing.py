"""An icon as a shaky hand would draw it, or as a screenshot would show it."""

import cv2
import numpy as np

from wirelift.icon_search.ink import Ink, fit, ink_of_pixels, ink_of_strokes
from wirelift_training.dice import Dice
from wirelift_training.icons.figures import Figure, Strokes

_STEP = 0.06


def drawn(figure: Figure, dice: Dice) -> Ink | None:
    if not figure.strokes:
        return fit(_bent(figure.large, dice))
    care = dice.uniform(0.4, 1.5)
    strokes = [_loosened(stroke, care, dice) for stroke in figure.strokes]
    lengths = np.array([np.abs(np.diff(stroke, axis=0)).sum() for stroke in strokes])
    if len(strokes) > 3 and dice.chance(0.25):  # people leave out small details
        is_kept = (lengths > lengths.sum() * 0.1) | (dice.arrays.random(len(strokes)) > 0.3)
        strokes = [s for s, keep in zip(strokes, is_kept, strict=True) if keep] or strokes
    if dice.chance(0.15):
        strokes.append(_loosened(dice.choice(strokes), 0.7, dice))
    if lengths.sum() > 3 and dice.chance(0.15):  # and add their own
        steps = dice.arrays.normal(0, 0.07, (dice.randint(2, 4), 2))
        strokes.append(dice.arrays.uniform(0.3, 0.7, 2) + steps.cumsum(axis=0))
    return doodled(strokes, dice, care)


def doodled(strokes: Strokes, dice: Dice, looseness: float = 0.8) -> Ink | None:
    """Slant, stretch and bend a whole drawing, and put it down with some pen."""
    points = np.concatenate(strokes) - 0.5
    waves = np.sin(points @ dice.arrays.normal(0, 4, (2, 4)) + dice.arrays.uniform(0, 6.3, 4))
    points = points + waves @ dice.arrays.normal(0, 0.016 * looseness, (4, 2))
    points = points @ _slant(dice, looseness)
    ends = np.cumsum([len(stroke) for stroke in strokes])[:-1]
    ink = ink_of_strokes(np.split(points, ends), dice.weighted({2: 2, 3: 4, 5: 3, 7: 2, 10: 1}))
    return _photographed(ink, dice) if ink is not None and dice.chance(0.2) else ink


def printed(figure: Figure, dice: Dice) -> Ink | None:
    """Small, blurred, a little bolder or lighter, and sometimes cut out of a badge."""
    weight = dice.choice([cv2.erode, cv2.dilate])
    ink = weight(figure.large, np.ones([dice.choice([1, 1, 2, 3])] * 2, np.uint8))
    if dice.chance(0.12):
        ink = np.pad(ink, dice.randint(16, 44))
        badge, centre = np.zeros_like(ink), len(ink) // 2
        if dice.chance(0.75):
            cv2.circle(badge, (centre, centre), centre - 5, 255, -1)
        else:
            badge[12:-12, 12:-12] = 255
            badge = cv2.threshold(cv2.blur(badge, (21, 21)), 127, 255, cv2.THRESH_BINARY)[1]
        ink = cv2.subtract(badge, ink)
    side = dice.uniform(18, 64)
    size = [round(side * dice.uniform(0.92, 1.08)) for _ in "xy"]
    small = cv2.resize(ink, size, interpolation=cv2.INTER_AREA)
    noisy = small * dice.uniform(0.4, 0.9) + 12 + dice.arrays.normal(0, 3, small.shape)
    return ink_of_pixels(noisy.clip(0, 255).astype(np.uint8))


def _slant(dice: Dice, looseness: float) -> np.ndarray:
    angle, stretch = dice.gauss(0, 0.08 * looseness), np.exp(dice.gauss(0, 0.2 * looseness))
    return np.array([[stretch, angle], [dice.gauss(0, 0.06 * looseness) - angle, 1]])


def _loosened(stroke: np.ndarray, looseness: float, dice: Dice) -> np.ndarray:
    """Each stroke lands a little off, in its own size, and wanders as it goes."""
    centre, extent = stroke.mean(axis=0), np.ptp(stroke, axis=0).max()
    if extent > 0.25 and dice.chance(0.35):  # rounded corners become sharp or cut
        simple = cv2.approxPolyDP(stroke.astype(np.float32), dice.uniform(0.008, 0.03), False)
        stroke = simple[:, 0] if len(simple) > 1 else stroke
    along = np.r_[0, np.hypot(*np.diff(stroke, axis=0).T).cumsum()]
    steps = np.union1d(along, np.arange(0, along[-1], _STEP))
    knots = np.linspace(0, along[-1] + 1e-3, int(along[-1] / 0.22) + 2)
    wander = dice.arrays.normal(0, 0.011 * looseness * min(extent * 5, 1), (2, len(knots)))
    points = np.stack(
        [
            np.interp(steps, along, stroke[:, k]) + np.interp(steps, knots, wander[k])
            for k in (0, 1)
        ],
        axis=1,
    )
    scale = np.exp(dice.arrays.normal(0, (0.05 if extent > 0.45 else 0.13) * looseness, 2))
    return (points - centre) * scale + centre + dice.arrays.normal(0, 0.013 * looseness, 2)


def _bent(ink: np.ndarray, dice: Dice) -> np.ndarray:
    ink = np.pad(ink, 16)
    thinner = cv2.erode(ink, np.ones((3, 3), np.uint8))
    ink = thinner if thinner.sum() > ink.sum() * 0.45 else ink
    side = len(ink)
    grid = np.stack(np.meshgrid(*[np.arange(side) - side / 2] * 2), axis=-1) @ _slant(dice, 0.9)
    shifts = dice.arrays.normal(0, 2.2, (6, 6, 2))
    places = grid + side / 2 + cv2.resize(shifts, (side, side), interpolation=cv2.INTER_CUBIC)
    return cv2.remap(ink, places.astype(np.float32), None, cv2.INTER_LINEAR)


def _photographed(ink: Ink, dice: Dice) -> Ink | None:
    """Uneven pressure, grain, blur, and sometimes a ruled line through the drawing."""
    ink = np.pad(ink, 5)
    pressure = cv2.resize(dice.arrays.uniform(0.45, 1, (5, 5)), ink.shape)
    dark = ink * pressure * dice.uniform(0.35, 0.7)
    if dice.chance(0.3):
        dark[dice.randrange(len(ink))] += dice.uniform(15, 50)
    paper = cv2.GaussianBlur(200 - dark, (0, 0), dice.uniform(0.3, 0.9))
    grain = dice.arrays.normal(0, dice.uniform(1, 4), ink.shape)
    return ink_of_pixels((paper + grain).clip(0, 255).astype(np.uint8))
