"""Fit a box's shadow to how its surroundings brighten away from it, and paint one."""

from collections.abc import Sequence

import cv2
import numpy as np

from wirelift.core.looks import Shadow
from wirelift.core.tree import Box
from wirelift.reading.pixels import Colors, hex_color, rgb_of, window

_BLURS = (3, 4, 6, 8, 12, 16, 24, 32, 48)  # points
_DROPS = (0, 1 / 8, 1 / 4, 1 / 2)  # of the blur
_SPREADS = (0, -1 / 4)  # of the blur
_DOWNWARD = (0, -1, 0, 1)  # for the left, the top, the right and the bottom
# In levels.
_FAINTEST, _SHARP_STEP, _DARKENING, _TINT = 5, 7, 2, 14
_LEAST_EXPLAINED = 0.75  # of the variance
_OPACITY_STEP = 0.025


def _cover(distance: np.ndarray, blur: np.ndarray | float) -> np.ndarray:
    """How much of a blurred edge reaches so far past it. A logistic curve is near the Gaussian."""
    return 0.5 - 0.5 * np.tanh(1.7 * distance / blur)


def fitted_shadow(profiles: Sequence[np.ndarray], unit: float) -> Shadow | None:
    """Each profile has a colour for each pixel away from the left, top, right or bottom side."""
    seen = [
        (way, part)
        for way, p in zip(_DOWNWARD, profiles, strict=True)
        if len(part := _fading(p)) > 3
    ]
    rises = [(part[-1] - part[0]).max() for _, part in seen]
    if max(rises, default=0) < _FAINTEST:
        return None
    if len(seen) > 2 and sum(rise >= 2 for rise in rises) < 2:  # another's shadow, or a gradient
        return None
    grid = np.array(
        [(b, round(b * y), round(b * s)) for b in _BLURS for y in _DROPS for s in _SPREADS]
    )
    blur, drop, spread = grid.T[..., None] * unit
    covers = [_cover(np.arange(len(p)) + 0.5 - way * drop - spread, blur) for way, p in seen]
    # Each side has a background of its own, so only changes along it are compared.
    terms = np.hstack([cover - cover.mean(axis=1, keepdims=True) for cover in covers])
    changes = np.vstack([part - part.mean(axis=0) for _, part in seen])
    depths = terms @ changes / ((terms**2).sum(axis=1, keepdims=True) + 1e-3)
    explained = (depths * (terms @ changes)).sum(axis=1) / (changes**2).sum()
    best = int(explained.round(2).argmax())
    behind = np.max([part[-1] for _, part in seen], axis=0).clip(min=1)
    opacity = float((-depths[best] / behind).max())
    if explained[best] < _LEAST_EXPLAINED or not _OPACITY_STEP < opacity <= 1:
        return None
    color = (behind + depths[best] / opacity).clip(0, 255) * (np.ptp(depths[best]) > _TINT)
    alpha = round(255 * _OPACITY_STEP * round(opacity / _OPACITY_STEP))
    size, y, grown = (grid[best] * unit).tolist()
    return Shadow(0, y, size, grown, f"{hex_color(color)}{alpha:02x}")


def _fading(profile: np.ndarray) -> np.ndarray:
    """Up to the next thing's edge, or to where the next thing's shadow takes over."""
    levels = profile.mean(axis=1)
    ends = (np.maximum.accumulate(levels) - levels)[1:] > _DARKENING
    ends[2:] |= np.abs(np.diff(levels, 2))[1:] > _SHARP_STEP
    return profile[: 1 + int(np.append(ends, True).argmax())]


def shadow_box(box: Box, shadow: Shadow) -> Box:
    """Around all that it visibly darkens, and the box."""
    reach = shadow.spread + shadow.blur
    up, down = max(reach - shadow.y, 0), max(reach + shadow.y, 0)
    return Box(box.x - reach, box.y - up, box.width + 2 * reach, box.height + up + down)


def paint_shadow(painted: Colors, box: Box, radius: float, shadow: Shadow) -> None:
    """Around the box, in place."""
    outer, opacity = shadow_box(box, shadow), int(shadow.color[7:], 16) / 255
    top, bottom = round(box.y + radius), max(round(box.bottom - radius), round(box.y + radius))
    strips = (
        (outer.x, outer.y, outer.right, top),
        (outer.x, bottom, outer.right, outer.bottom),
        (outer.x, top, box.x, bottom),
        (box.right, top, outer.right, bottom),
    )
    for area in (Box.from_xyxy(*xyxy) for xyxy in strips):
        rows, columns = window(area)
        if min(area.width, area.height) < 1 or not (strip := painted[rows, columns]).size:
            continue
        ys = np.abs(np.arange(strip.shape[0]) + rows.start + 0.5 - box.centre[1] - shadow.y)
        xs = np.abs(np.arange(strip.shape[1]) + columns.start + 0.5 - box.centre[0])
        down, across = ys[:, None] - box.height / 2 + radius, xs - box.width / 2 + radius
        past = np.hypot(down.clip(min=0), across.clip(min=0)) + np.maximum(down, across).clip(max=0)
        share = opacity * _cover((past - radius - shadow.spread).astype(np.float32), shadow.blur)
        color = np.tile(np.tile(rgb_of(shadow.color), (1, len(xs), 1)), (len(ys), 1, 1))
        strip[:] = cv2.blendLinear(color, strip, share, 1 - share)
