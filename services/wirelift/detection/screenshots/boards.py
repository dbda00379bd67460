"""Find the screens that a screenshot shows on a backdrop: artboards, devices or a window.

An ordinary page also has rectangles on a backdrop. So they must have a screen's shape and a
screen's share of text, and next to nothing may stand beside them.
"""

import math
from typing import NamedTuple

import numpy as np
from PIL import Image

from wirelift.core.tree import Box
from wirelift.detection.screenshots.bezels import display_in
from wirelift.detection.screenshots.density import USUAL_TEXT_POINTS
from wirelift.detection.screenshots.islands import find_islands
from wirelift.detection.screenshots.text_height import text_height
from wirelift.detection.sizing import Pixels

_MOST_PIXELS = 2_100_000  # that are searched
# Height over width.
_PHONE_SHAPES = ((1.76, 1.79), (1.97, 2.25))
_TALL_SHAPE = 1.6
_MONITOR_SHAPES = (9 / 16, 10 / 16, 1024 / 1440, 832 / 1280, 3 / 4, 1194 / 834, 4 / 3)
_SHAPE_TOLERANCE = 0.012
_WIDTH_TOLERANCE, _LEAST_HEIGHT_SHARE = 0.02, 0.8  # of an artboard, beside a standard one
_TOUCHING_PIXELS = 3
# Widths, going by the height of the text, so they are generous.
_PHONE_POINTS, _LEAST_WINDOW_POINTS = (270, 620), 620
_LEAST_DEVICE_SHARE = 0.55  # of the image's height or width; a smaller one illustrates a page
_LEAST_MARGIN, _MOST_UNEVEN_MARGINS = 0.025, 2.4  # of a window's width; widest over narrowest
_NAME_REACH = 0.13  # of a screen's short side
_MOST_REMARKS_BY_DEVICES, _MOST_REMARKS = 4, 1


class Frame(NamedTuple):
    box: Box
    radius: float  # of its corners
    label: Box | None = None  # where its name is written


class Board(NamedTuple):
    frames: list[Frame]
    remarks: list[Box]  # other lines of words on the backdrop


def find_board(image: Image.Image, rough_density: float) -> Board | None:
    """None for an ordinary screenshot, which is one screen from edge to edge."""
    shrink = math.ceil(math.sqrt(image.width * image.height / _MOST_PIXELS))
    small = image.reduce(shrink)
    pixels = np.asarray(small)
    rectangles, radii, marks = find_islands(pixels)
    if not rectangles:
        return None
    displays = [display_in(pixels, *device) for device in zip(rectangles, radii, strict=True)]
    labels = [_label_of(box, marks) for box in rectangles]
    remarks = [m for m in marks if m not in labels and not any(_touch(m, r) for r in rectangles)]
    are_devices = all(displays) and _fill_the_view(rectangles, small.size)
    if len(remarks) > (_MOST_REMARKS_BY_DEVICES if are_devices else _MOST_REMARKS):
        return None
    frames = [
        _frame(box, radius, display if are_devices else None, label, shrink)
        for box, radius, display, label in zip(rectangles, radii, displays, labels, strict=True)
    ]
    points = [_points_across(image, frame.box, rough_density) for frame in frames]
    if are_devices:
        is_board = all(map(_is_display, (frame.box for frame in frames), points))
    elif len(frames) > 1:
        is_board = _are_artboards(frames, points)
    else:
        is_board = not remarks and _stands_alone(pixels, rectangles[0], points[0])
    return Board(frames, [box.scaled(shrink) for box in remarks]) if is_board else None


def _frame(body: Box, radius: float, display: Box | None, label: Box | None, scale: int) -> Frame:
    box = display or body
    radius = max(radius - (box.y - body.y), 0)
    return Frame(box.scaled(scale), radius * scale, label and label.scaled(scale))


def _label_of(box: Box, marks: list[Box]) -> Box | None:
    """The nearest line just above, or else below, that starts where it does or is centred on it."""
    reach = _NAME_REACH * min(box.width, box.height)

    def is_label(mark: Box) -> bool:
        is_in_line = min(abs(mark.x - box.x), abs(mark.centre[0] - box.centre[0])) < reach / 3
        is_near = 0 <= max(box.y - mark.bottom, mark.y - box.bottom) < reach
        return is_in_line and is_near and mark.height < min(reach / 2, mark.width)

    return min(filter(is_label, marks), key=lambda mark: abs(mark.y - box.y), default=None)


def _touch(mark: Box, box: Box) -> bool:
    gap = max(box.x - mark.right, mark.x - box.right, box.y - mark.bottom, mark.y - box.bottom)
    return gap < _TOUCHING_PIXELS


def _fill_the_view(devices: list[Box], size_wh: tuple[int, int]) -> bool:
    across = sum(box.width for box in devices) / size_wh[0]
    return max(across, max(box.height for box in devices) / size_wh[1]) >= _LEAST_DEVICE_SHARE


def _points_across(image: Image.Image, box: Box, rough_density: float) -> float | None:
    """None if it has no text to go by."""
    text = text_height(image.crop(box.xyxy), rough_density)
    return box.width / text.pixels * USUAL_TEXT_POINTS if text.runs else None


def _is_display(box: Box, points: float | None) -> bool:
    """An outlined card has a bezel too, of a kind, but is smaller than a tablet."""
    is_tall = box.height > _TALL_SHAPE * box.width
    return (points is None or points >= _PHONE_POINTS[0]) if is_tall else _is_wide(points)


def _is_wide(points: float | None) -> bool:
    return points is not None and points >= _LEAST_WINDOW_POINTS


def _is_phone(box: Box, points: float | None) -> bool:
    is_shaped = any(low <= box.height / box.width <= high for low, high in _PHONE_SHAPES)
    return is_shaped and points is not None and _PHONE_POINTS[0] <= points <= _PHONE_POINTS[1]


def _are_artboards(frames: list[Frame], points: list[float | None]) -> bool:
    """Some have a device's very shape, and the rest their width, since pages scroll."""

    def is_standard(box: Box, across: float | None) -> bool:
        error = min(abs(box.height / box.width / shape - 1) for shape in _MONITOR_SHAPES)
        return _is_phone(box, across) or (_is_wide(across) and error < _SHAPE_TOLERANCE)

    def is_like(box: Box, other: Box) -> bool:
        is_as_wide = abs(box.width / other.width - 1) < _WIDTH_TOLERANCE
        return is_as_wide and box.height > _LEAST_HEIGHT_SHARE * other.height

    boxes = [frame.box for frame in frames]
    standard = [box for box, across in zip(boxes, points, strict=True) if is_standard(box, across)]
    return all(any(is_like(box, other) for other in standard) for box in boxes)


def _stands_alone(pixels: Pixels, box: Box, points: float | None) -> bool:
    """Whether a lone rectangle is a phone's screen or a window, and not a page's only card."""
    height, width, _ = pixels.shape
    margins = (box.x, box.y, width - box.right, height - box.bottom)
    if min(margins) < _LEAST_MARGIN * box.width or height > _TALL_SHAPE * width:
        return False
    if _is_phone(box, points):
        return True
    # A window's picture is cut around it, so it has no monitor's shape.
    is_monitor = min(abs(height / width / s - 1) for s in _MONITOR_SHAPES) < _SHAPE_TOLERANCE / 4
    is_cut_around = max(margins) < _MOST_UNEVEN_MARGINS * min(margins) and not is_monitor
    return _has_traffic_lights(pixels, box) or (is_cut_around and _is_wide(points))


def _has_traffic_lights(pixels: Pixels, window: Box) -> bool:
    """The red, yellow and green buttons of a Mac's window, side by side in its corner."""
    x, y, side = int(window.x), int(window.y), int(window.width / 12)
    red, green, blue = pixels[y : y + side, x : x + 2 * side].astype(int).transpose(2, 0, 1)
    lights = (
        (red > 220) & (green < 130) & (blue < 130),
        (red > 220) & (abs(green - 190) < 25) & (blue < 110),
        (red < 120) & (green > 170) & (blue < 120),
    )
    if not all(light.any() for light in lights):
        return False
    rows, columns = np.array([np.argwhere(light).mean(axis=0) for light in lights]).T
    steps = np.diff(columns)
    return bool(np.ptp(rows) < 2 and steps.min() > 0 and np.ptp(steps) < 2)
