"""Step outwards from a surface, to find where it ends, and its outline and its shadow."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wirelift.core.looks import BOTTOM, LEFT, RIGHT, SIDES, TOP
from wirelift.core.tree import Box, Style
from wirelift.reading.pixels import Colors, hex_color, rgb_of
from wirelift.reading.screenshot.footprints import outwards, widened
from wirelift.reading.screenshot.shadows import fitted_shadow

OUTWARDS = (LEFT, TOP, RIGHT, BOTTOM)  # the order of the strips of `outwards`
_LUMA = np.array([0.299, 0.587, 0.114])
# In points.
_WIDEST_LINE, _WIDEST_ACCENT, _REACH = 2.5, 6, 44
# In levels. Compression blurs colour more than brightness, so only an accent is found by colour.
_SHARP_STEP, _FAINTEST_LINE, _VIVID, _SAME_LINE = 4, 4, 60, 45
_RINGING = 0.08  # of an edge's contrast
_ABRUPT = 0.4  # of the way from a line to what is around it, in one step
_NEARLY_ROUND = 0.72  # of a pill's radius: blur makes a corner look sharper than it is
_MOST_SAMPLES = 24


class _Side(NamedTuple):
    extent: int  # pixels by which the surface goes on, with any outline
    width: int = 0  # of its outline
    color: str = ""
    strength: float = 0
    beyond: np.ndarray = np.empty((0, 3))  # a colour for each step from there


def bordered(
    colors: Colors, inside: Box, style: Style, unit: float, sides: Sequence[str] = OUTWARDS
) -> tuple[Box, Style]:
    """`inside` has only the surface's own fill. With only some `sides`, no shadow is sought."""
    core = Box(inside.x + 1, inside.y + 1, max(inside.width - 2, 1), max(inside.height - 2, 1))
    found = {
        name: _side(_profile(strip, style.radius), unit) if name in sides else _Side(0)
        for name, strip in zip(OUTWARDS, outwards(colors, core, round(_REACH * unit)), strict=True)
    }
    extents = [side.extent for side in found.values()]
    box = widened(inside, extents)
    if style.radius:
        half = min(box.width, box.height) / 2
        is_round = style.radius + max(extents) > _NEARLY_ROUND * half
        style = replace(style, radius=half if is_round else style.radius + min(extents))
    if best := _main_line([side for side in found.values() if side.width]):
        lined = tuple(name for name in SIDES if _is_like(found[name], best))
        style = replace(
            style,
            stroke=_usual([found[name].color for name in lined]),
            stroke_width=min(found[name].width for name in lined),
            sides=lined if len(lined) < len(SIDES) else (),
        )
    if len(sides) < len(SIDES):
        return box, style
    return box, replace(style, shadow=fitted_shadow([s.beyond for s in found.values()], unit))


def _main_line(lined: list[_Side]) -> _Side | None:
    """An accent, or else the line that most sides have: a photo beside one can pass for a line."""
    strongest = max(lined, key=lambda side: side.strength, default=None)
    if strongest and np.ptp(rgb_of(strongest.color)) > _VIVID:
        return strongest
    return sorted(lined, key=lambda side: side.strength)[len(lined) // 2] if lined else None


def _usual(colors: list[str]) -> str:
    return hex_color(np.median([rgb_of(color) for color in colors], axis=0))


def _is_like(side: _Side, best: _Side) -> bool:
    if not side.width or side.width < best.width - 1.5:
        return False
    # A line that falls between two pixels is paler.
    apart = np.abs(rgb_of(side.color).astype(int) - rgb_of(best.color)).max()
    return bool(apart < _SAME_LINE or 0.5 < side.strength / best.strength < 2)


def _profile(strip: Colors, radius: float) -> np.ndarray:
    """The usual colour at each step from a side's straight part, from its last own pixel on."""
    length = strip.shape[1]
    corner = min(round(radius), int(0.4 * length))
    straight = strip[:, corner : length - corner : length // _MOST_SAMPLES + 1]
    return np.sort(straight, axis=1)[:, straight.shape[1] // 2].astype(float)


def _side(profile: np.ndarray, unit: float) -> _Side:
    if len(profile) < 3:  # the image ends here
        return _Side(max(len(profile) - 1, 0))
    luma = profile @ _LUMA
    is_sharp = np.abs(np.diff(luma)) > _SHARP_STEP
    accent = profile[min(round(2 * unit) + 1, len(profile) - 1)]
    is_accent = np.ptp(accent) > _VIVID and np.ptp(profile[0]) < _VIVID
    widest = math.ceil((_WIDEST_ACCENT if is_accent else _WIDEST_LINE) * unit) + 1
    if not len(steps := np.flatnonzero(is_sharp[: widest + 1])):
        return _Side(0, beyond=profile[1:])
    end = int(steps[-1]) + 1  # the first pixel of what is around it
    inner, band, outer = luma[0], luma[1:end], luma[end]
    excess = np.maximum(min(inner, outer) - band, band - max(inner, outer)).clip(min=0)
    if excess.max(initial=0) > _FAINTEST_LINE + _RINGING * abs(inner - outer):
        peak = 1 + int(excess.argmax())
        rise = np.diff(luma[peak : end + 3])
        # A shadow fades, and a line ends.
        if luma[peak] < outer and rise.max() < _ABRUPT * rise.sum():
            return _Side(0, beyond=profile[peak:])
        lined = np.flatnonzero(excess > 0.3 * excess.max())
        width, color = round(excess.sum() / excess.max()), profile[peak]
        extent = min(int(lined[0]) + width, int(lined[-1]) + 1)
        return _Side(extent, width, hex_color(color), excess.sum(), profile[lined[-1] + 2 :])
    is_own = np.abs(band - inner) < np.abs(band - outer)
    extent = int(np.append(is_own, False).argmin())
    return _Side(extent, beyond=profile[min(extent + 2, end) :])
