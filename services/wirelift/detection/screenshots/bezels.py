"""Find the display inside a device's frame."""

import numpy as np

from wirelift.core.tree import Box
from wirelift.detection.sizing import Pixels

_PHONE_SHAPE = 2  # height over width
# Of the device's short side.
_LEAST_RADIUS, _PHONE_RADIUS = 0.03, 0.09
_THINNEST, _THICKEST_SIDE, _THICKEST_END = 0.012, 0.1, 0.34
_RIM = 0.03  # metal and highlights, before the bezel's own colour
_UNEVENNESS = 0.012  # between the left bezel and the right
_UNEVEN_ENDS = 0.15  # of the top bezel

_DARK_LEVEL, _OTHER_COLOUR_LEVELS = 70, 12
# Of a side's length. A dark app shows little against a dark bezel; a light margin is no bezel.
_SEEN_PAST_DARK, _SEEN_PAST_LIGHT = 0.35, 0.9


def display_in(pixels: Pixels, device: Box, radius: float) -> Box | None:
    """None if the rectangle has no bezel, as an artboard or a card hasn't."""
    x0, y0, x1, y1 = map(int, device.xyxy)
    body, short = pixels[y0:y1, x0:x1].astype(np.int16), min(device.width, device.height)
    if radius < _LEAST_RADIUS * short:
        return None
    height, width, _ = body.shape
    rows = body[height // 6 : -height // 6 : 3]
    left, right = (_thickness(side, short, _THICKEST_SIDE) for side in (rows, rows[:, ::-1]))
    if not (left and right) or abs(left - right) > _UNEVENNESS * short + 1:
        # A black app can't be told from its bezel, but a black card has no such shape.
        is_phone = radius > _PHONE_RADIUS * short and height > _PHONE_SHAPE * width
        is_black = np.median(rows[:, : round(_THICKEST_SIDE * short)]) < _DARK_LEVEL
        rim = np.multiply(round(_RIM * short), (1, 1, -1, -1))
        return Box.from_xyxy(*(device.xyxy + rim)) if is_phone and is_black else None
    # Between the corners and the notch, the speaker or the home button.
    shares = np.r_[0.16:0.3:20j, 0.7:0.84:20j]
    columns = body[:, (shares * width).astype(int)].swapaxes(0, 1)
    top, bottom = (_thickness(end, short, _THICKEST_END) for end in (columns, columns[:, ::-1]))
    # A dark bar looks like more bezel, so ends are thick only in pairs, as an old phone's are.
    if not top or abs(top - bottom) > _UNEVEN_ENDS * top:
        top, bottom = (min(end or left, left) for end in (top, bottom))
    is_cut_off = y1 >= len(pixels) - 1 and y0 > left
    return Box.from_xyxy(x0 + left, y0 + top, x1 - right, y1 if is_cut_off else y1 - bottom)


def _thickness(strip: np.ndarray, short: float, thickest: float) -> int:
    """Of the bezel in (along, inwards, RGB), or 0."""
    strip = strip[:, : round(thickest * short)]
    colours = np.median(strip[:, : round(_RIM * short)], axis=0)
    darkest, thinnest = int(colours.max(axis=1).argmin()), _THINNEST * short
    if colours[darkest].max() < _DARK_LEVEL:
        depth = _first_change(strip, colours[darkest], darkest, _SEEN_PAST_DARK)
        if depth >= thinnest:
            return depth + 1
    depth = _first_change(strip, colours[-1], len(colours), _SEEN_PAST_LIGHT)
    return depth and depth + 2  # a drawn device has a line around its display


def _first_change(strip: np.ndarray, colour: np.ndarray, start: int, share: float) -> int:
    differs = np.abs(strip[:, start:] - colour).max(axis=2) > _OTHER_COLOUR_LEVELS
    depths = np.flatnonzero(differs.mean(axis=0) >= share)
    return start + int(depths[0]) if len(depths) else 0
