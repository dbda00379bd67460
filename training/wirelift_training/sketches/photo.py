"""Make ink look photographed: paper, light, a desk, and a camera that isn't held square."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from wirelift.detection.sizing import Pixels
from wirelift_training.data.examples import Label
from wirelift_training.dice import Dice
from wirelift_training.sketches.materials import Ink
from wirelift_training.sketches.pen import Area

_INK_COLOURS = (
    (15, 15, 20), (15, 15, 20), (30, 35, 120), (45, 35, 95), (75, 75, 75), (20, 70, 160),
    (150, 30, 35), (20, 95, 60),
)  # fmt: skip


def photograph(
    ink: Ink, labels: Sequence[Label], drawn: Area, dice: Dice
) -> tuple[Pixels, list[Label]]:
    """`drawn` is the part of the sheet that must stay in view."""
    height, width = ink.shape
    scanned = dice.chance(0.15)
    pixels = _on_paper(ink, dice, scanned)
    if not scanned:
        _show_desk(pixels, drawn, dice)
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    moved = corners + dice.arrays.normal(0, dice.choice([1, 4, 8, 13]), (4, 2)).astype(np.float32)
    if dice.chance(0.15):
        turn = cv2.getRotationMatrix2D((width / 2, height / 2), dice.gauss(0, 3.5), 0.95)
        moved = cv2.transform(moved[None], turn)[0]
    warp = cv2.getPerspectiveTransform(corners, moved)
    warped = cv2.warpPerspective(pixels, warp, (width, height), borderMode=cv2.BORDER_REPLICATE)
    if dice.chance(0.5):
        warped = cv2.GaussianBlur(warped, (0, 0), dice.uniform(0.3, 1))
    if not scanned and dice.chance(0.4):  # phones sharpen, which leaves a pale rim along the ink
        amount = dice.uniform(0.3, 1.2)
        warped = cv2.addWeighted(warped, 1 + amount, cv2.blur(warped, (5, 5)), -amount, 0)
    return np.asarray(warped, np.uint8), [_warp_label(label, warp) for label in labels]


def _warp_label(label: Label, warp: np.ndarray) -> Label:
    x0, y0, x1, y1 = label.xyxy
    outline = np.array([[(x0, y0), (x1, y0), (x1, y1), (x0, y1)]], np.float32)
    points = cv2.perspectiveTransform(outline, warp)[0]
    return replace(label, xyxy=(*points.min(axis=0).tolist(), *points.max(axis=0).tolist()))


def _clouds(dice: Dice, cells: int, shape: tuple[int, ...]) -> np.ndarray:
    coarse = dice.arrays.random((cells, cells), np.float32)
    return cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def _on_paper(ink: Ink, dice: Dice, scanned: bool) -> np.ndarray:
    pressure = (
        dice.triangular(0.55, 1, 0.95)
        / 255
        * (1 - _clouds(dice, 24, ink.shape) * dice.uniform(0, 0.4))
    )
    cover = ink * pressure
    if dice.chance(0.2):  # a pencil catches only the paper's high spots
        cover *= 0.45 + 0.55 * dice.arrays.random(ink.shape, np.float32)
    if dice.chance(0.3):
        cover = np.maximum(cover, _ruling(ink.shape, dice))
    if not scanned and dice.chance(0.35):  # the back of the sheet shows through
        back = np.roll(cover[:, ::-1], dice.randrange(len(ink)), axis=0)
        cover = np.maximum(cover, cv2.blur(back, (3, 3)) * dice.uniform(0.04, 0.16))
    paper = (
        np.full(3, 255.0) if scanned else dice.uniform(140, 250) + dice.arrays.uniform(-10, 10, 3)
    )
    colour = np.array(dice.choice(_INK_COLOURS), float)
    if dice.chance(0.04):
        paper, colour = colour * 0.4, paper  # a blackboard, or a drawing app's dark theme
    light: np.ndarray | float = 1.0
    if not scanned:
        light = 1 - _clouds(dice, dice.choice([2, 3, 5]), ink.shape) * dice.uniform(0.05, 0.4)
    if not scanned and dice.chance(0.2):  # the shadow of the hand that holds the phone
        shadow = cv2.blur((_clouds(dice, 3, ink.shape) > 0.62) * np.float32(1), (25, 25))
        light = light * (1 - shadow * dice.uniform(0.15, 0.45))
    channels = [
        (p + cover * (c - p)) * light for p, c in zip(paper.tolist(), colour.tolist(), strict=True)
    ]
    return cv2.merge([cv2.convertScaleAbs(channel) for channel in channels])


def _ruling(shape: tuple[int, ...], dice: Dice) -> np.ndarray:
    ruling = np.zeros(shape, np.float32)
    style, step = dice.choice(["lined", "squared", "dotted"]), dice.randint(14, 34)
    strength, start = dice.uniform(0.06, 0.3), dice.randrange(step)
    if style == "dotted":
        ruling[start::step, start::step] = strength * 2.5
        return cv2.dilate(ruling, np.ones((2, 2), np.uint8))
    ruling[start::step] = strength
    if style == "squared":
        ruling[:, start::step] = strength
    return ruling


def _show_desk(pixels: np.ndarray, drawn: Area, dice: Dice) -> None:
    height, width = pixels.shape[:2]
    margins = (drawn.x, width - drawn.right, drawn.y, height - drawn.bottom)
    sideways = pixels.transpose(1, 0, 2)
    colour = dice.uniform(20, 170) + dice.arrays.uniform(-20, 20, 3)
    for margin, view in zip(margins, (sideways, sideways[::-1], pixels, pixels[::-1]), strict=True):
        if margin > 20 and dice.chance(0.25):
            strip = view[: int(margin * dice.uniform(0.3, 0.85))]
            grain = _clouds(dice, dice.randint(2, 40), strip.shape) * dice.uniform(5, 60)
            strip[:] = np.clip(colour + grain[..., None], 0, 255)
