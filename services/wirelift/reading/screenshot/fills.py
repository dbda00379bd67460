"""Fit a flat colour or a linear gradient to a surface's pixels, and paint one."""

import math

import cv2
import numpy as np

from wirelift.core.looks import Gradient
from wirelift.core.tree import Box, Style
from wirelift.reading.pixels import Colors, Mask, distance, hex_color, rgb_of, usual_color

_MOST_SAMPLES = 1_500
# In levels of one channel.
_SAME, NEAR, _LEAST_CHANGE = 3, 7, 9
# Of the samples.
_PLAINLY_FLAT, _FITTED, _MOSTLY_FLAT = 0.85, 0.88, 0.55
_STOP_COUNTS = (2, 3, 5)
_SNAP = 7  # degrees

Samples = tuple[np.ndarray, np.ndarray]  # x and y, and RGB


def samples_of(colors: Colors, own: Mask, place: Box) -> Samples:
    """`own` is cropped to `place`."""
    stride = max(round(math.sqrt(np.count_nonzero(own) / _MOST_SAMPLES)), 1)
    ys, xs = np.nonzero(own[::stride, ::stride])
    ys, xs = np.nonzero(own) if len(ys) < 8 else (ys * stride, xs * stride)
    ys, xs = ys + int(place.y), xs + int(place.x)
    return np.c_[xs, ys] + 0.5, colors[ys, xs]


def fitted_fill(samples: Samples, box: Box, near: float = NEAR) -> Style | None:
    """None for what is neither, as a photo's sky is not. Shadows may lie on a flat colour."""
    points, colors = samples
    color, share = usual_color(colors, _SAME)
    is_measurable = share < _PLAINLY_FLAT and near <= NEAR
    if is_measurable and (gradient := _gradient(points, colors, box)):
        mean = np.mean([rgb_of(stop) for stop in gradient.colors], axis=0)
        return Style(hex_color(mean), gradient=gradient)
    is_flat = (distance(colors, color) <= near).mean() > _MOSTLY_FLAT
    return Style(hex_color(color)) if is_flat else None


def fill_at(points: np.ndarray, style: Style, box: Box) -> np.ndarray:
    """The colours that it has at those points."""
    if not style.gradient:
        return rgb_of(style.fill)[None]
    return _ramp(style.gradient)[
        _steps(_along(points[:, 0], points[:, 1], style.gradient.angle, box))
    ]


def painted_fill(style: Style, box: Box, shape: tuple[int, ...]) -> Colors:
    """For all the pixels of an image of that shape, in which the box lies."""
    ys, xs = (np.arange(side, dtype=np.float32) + 0.5 for side in shape[:2])
    if not style.gradient:
        return np.tile(np.tile(rgb_of(style.fill), (1, len(xs), 1)), (len(ys), 1, 1))
    steps = _steps(_along(xs, ys[:, None], style.gradient.angle, box))
    return np.asarray(cv2.applyColorMap(steps, _ramp(style.gradient)[:, None]), np.uint8)


def _along(x: np.ndarray, y: np.ndarray, angle: float, box: Box) -> np.ndarray:
    """From 0 to 1 across the box, as in CSS."""
    across, down = math.sin(math.radians(angle)), -math.cos(math.radians(angle))
    length = abs(box.width * across) + abs(box.height * down)
    return (x - box.centre[0]) * (across / length) + ((y - box.centre[1]) * (down / length) + 0.5)


def _steps(shares: np.ndarray) -> np.ndarray:
    return (shares * 255).clip(0, 255).astype(np.uint8)


def _weights(shares: np.ndarray, stops: int) -> np.ndarray:
    return (1 - np.abs(shares[:, None].clip(0, 1) * (stops - 1) - np.arange(stops))).clip(min=0)


def _ramp(gradient: Gradient) -> np.ndarray:
    stops = np.array([rgb_of(color) for color in gradient.colors])
    return (_weights(np.linspace(0, 1, 256), len(stops)) @ stops).round().astype(np.uint8)


def _robust_fit(terms: np.ndarray, colors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Least squares, again without the worst fitted. Returns its weights, and each error."""
    is_kept = np.ones(len(terms), bool)
    for _ in range(2):
        weights = np.linalg.lstsq(terms[is_kept], colors[is_kept])[0]
        errors = np.abs(terms @ weights - colors).max(axis=1)
        is_kept = errors <= max(2 * np.median(errors), _SAME)
    return weights, errors


def _gradient(points: np.ndarray, colors: np.ndarray, box: Box) -> Gradient | None:
    colors = colors.astype(float)
    slopes = _robust_fit(np.c_[points - box.centre, np.ones(len(points))], colors)[0][:2]
    across, down = np.linalg.svd(slopes)[0][:, 0]
    angle = (math.degrees(math.atan2(across, -down)) - 45) % 180 + 45
    square = 45 * round(angle / 45)
    angles = [square] * (abs(angle - square) < _SNAP) + [round(angle)]
    for count in _STOP_COUNTS:
        for angle in angles:
            terms = _weights(_along(points[:, 0], points[:, 1], angle, box), count)
            if terms.sum(axis=0).min() < 1:  # no pixel says what that stop's colour is
                continue
            stops, errors = _robust_fit(terms, colors)
            if (errors <= NEAR).mean() > _FITTED and np.median(errors) < _SAME:
                if np.ptp(stops, axis=0).max() < _LEAST_CHANGE:
                    return None
                return Gradient(angle, tuple(map(hex_color, stops.clip(0, 255))))
    return None
