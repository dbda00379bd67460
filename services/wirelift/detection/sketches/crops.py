"""What the network for crops sees of one box on a screen. Training cuts with the same code."""

import math
from typing import NamedTuple

import numpy as np

from wirelift.core.geometry import sizes_of
from wirelift.detection.sizing import SCREEN_AREA, view_scale
from wirelift.reading.handwriting.crops import Area, as_ink, cut

SQUARE, WIDE = (96, 96), (144, 64)  # width and height, in pixels
PLACE_NUMBERS = 7
_WIDEST_SQUARE = 1.5  # of its height
# More of the surroundings leaves the strokes fewer pixels, and does worse.
_LEAST_MARGIN = 13  # pixels of a close-up
_MARGIN = 0.16  # of the box's mean side
_USUAL_SIDE = 48  # pixels of a close-up
_FARTHEST = 1.3  # from the screen's middle, where its edges are at 1


class Crop(NamedTuple):
    ink: np.ndarray  # height, width
    share_wh: np.ndarray  # of the crop, that the box takes in its middle
    place: np.ndarray  # the box's size, its edges on the screen, and the screen's shape


def crop_of(grey: np.ndarray, xyxy: np.ndarray, frame_xyxy: np.ndarray) -> Crop:
    area = surroundings(xyxy, frame_xyxy)
    ink = as_ink(cut(grey, area, *shape_for(area)))
    return Crop(ink, share_of(xyxy, area), place_of(xyxy, frame_xyxy))


def surroundings(xyxy: np.ndarray, frame_xyxy: np.ndarray) -> Area:
    margin = _LEAST_MARGIN / _close_up_scale(frame_xyxy) + _MARGIN * sizes_of(xyxy).prod() ** 0.5
    return Area.from_xyxy(*xyxy[:2] - margin, *xyxy[2:] + margin)


def shape_for(area: Area) -> tuple[int, int]:
    return WIDE if area.width > _WIDEST_SQUARE * area.height else SQUARE


def share_of(xyxy: np.ndarray, area: Area) -> np.ndarray:
    return np.asarray(sizes_of(xyxy) / (area.width, area.height), np.float32)


def place_of(xyxy: np.ndarray, frame_xyxy: np.ndarray) -> np.ndarray:
    frame_wh = sizes_of(frame_xyxy)
    size = np.log(sizes_of(xyxy) * _close_up_scale(frame_xyxy) / _USUAL_SIDE)
    edges = 2 * (xyxy.reshape(2, 2) - frame_xyxy[:2]) / frame_wh - 1
    shape = math.log(frame_wh[0] / frame_wh[1])
    return np.array([*size, *edges.clip(-_FARTHEST, _FARTHEST).flat, shape], np.float32)


def _close_up_scale(frame_xyxy: np.ndarray) -> float:
    return view_scale(sizes_of(frame_xyxy), SCREEN_AREA)
