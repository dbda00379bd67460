"""Find a screenshot's panels: smooth regions in the shape of a rectangle, a pill or a disc."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from wirelift.core.deadlines import check_deadline
from wirelift.core.geometry import bounds
from wirelift.core.tree import Box, Style
from wirelift.reading.pixels import Colors, Mask, hex_color, usual_color, window
from wirelift.reading.screenshot.borders import OUTWARDS, bordered
from wirelift.reading.screenshot.fills import Samples, fitted_fill, samples_of
from wirelift.reading.screenshot.silhouettes import Silhouette, silhouette

_SMOOTH = (2, 5, 5)  # the most that luma and chroma change from one pixel to the next
# In points.
_LEAST_SIDE, _WIDEST_SEAM, _SQUARE_CORNER = 15, 3, 3.5
_MOST_REGIONS = 1_500
_LEAST_FIT, _LEAST_MEAN_FIT = 0.4, 0.72
_LEAST_FILLED = 0.04  # of its box


class Surface(NamedTuple):
    box: Box
    style: Style
    is_member: bool = False  # it is a band or a cell of a larger panel
    has_members: bool = False


@dataclass(frozen=True)
class _Region:
    shape: Silhouette
    samples: Samples
    area: int
    fill: Style
    members: tuple["_Region", ...] = ()
    axis: int = 0  # along which its members follow one another


def steps_in(colors: Colors) -> Colors:
    """How much each pixel's luma and chroma differ from those before it and above it."""
    video = cv2.cvtColor(colors, cv2.COLOR_RGB2YCrCb)
    return np.asarray(cv2.morphologyEx(video, cv2.MORPH_GRADIENT, np.ones((2, 2))), np.uint8)


def find_surfaces(colors: Colors, steps: Colors, unit: float) -> list[Surface]:
    """The screen's own, and then the rest from the largest. `unit` is the pixels in a point."""
    whole = Box(0, 0, colors.shape[1], len(colors))
    regions, loose = [], []
    for own, place in _smooth_patches(steps, unit):
        samples, area = samples_of(colors, own, place), int(np.count_nonzero(own))
        shape = silhouette(own, place, colors.shape)
        if not (shape and _is_panel(shape, unit)):
            loose.append((area, samples))
        elif fill := fitted_fill(samples, shape.box):
            regions.append(_Region(shape, samples, area, fill))
    for axis in (0, 1):
        regions = _joined(regions, axis, unit)
    widest = [region for region in regions if _is_whole(region.shape.box, whole, unit)]
    backdrop = widest[0].fill if widest else _backdrop(loose, colors, whole)
    surfaces = [s for region in regions for s in _surfaces(region, colors, unit)]
    surfaces = [surface for surface in surfaces if not _is_whole(surface.box, whole, unit)]
    return [Surface(whole, backdrop), *sorted(surfaces, key=lambda surface: -surface.box.area)]


def _is_whole(box: Box, screen: Box, unit: float) -> bool:
    return bool(np.abs(np.subtract(box.xyxy, screen.xyxy)).max() <= _WIDEST_SEAM * unit)


def _smooth_patches(steps: Colors, unit: float) -> Iterator[tuple[Mask, Box]]:
    is_smooth = cv2.inRange(steps, (0, 0, 0), _SMOOTH)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(is_smooth, connectivity=4)
    wide, high, area = stats[:, 2:].T
    is_large = (np.minimum(wide, high) >= _LEAST_SIDE * unit) & (area > _LEAST_FILLED * wide * high)
    found = sorted(np.flatnonzero(is_large[1:]) + 1, key=lambda k: -wide[k] * high[k])
    for label in found[:_MOST_REGIONS]:
        check_deadline()
        place = Box(*stats[label, :4].tolist())
        yield labels[window(place)] == label, place


def _is_panel(shape: Silhouette, unit: float) -> bool:
    is_large = min(shape.box.width, shape.box.height) >= _LEAST_SIDE * unit
    return is_large and min(shape.fits) > _LEAST_FIT and sum(shape.fits) > 4 * _LEAST_MEAN_FIT


def _backdrop(loose: list[tuple[int, Samples]], colors: Colors, whole: Box) -> Style:
    """The largest region that is no panel must be the screen's own, or nothing would paint it."""
    area, samples = max(loose, key=lambda patch: patch[0], default=(0, None))
    fill = samples and area > _LEAST_FILLED * whole.area and fitted_fill(samples, whole)
    return fill or Style(hex_color(usual_color(colors[::4, ::4])[0]))


def _joined(regions: list[_Region], axis: int, unit: float) -> list[_Region]:
    """Rules cut a panel into cells or bands. Join those that follow one another along the axis."""
    chains: list[list[_Region]] = []
    last = np.empty((len(regions), 4))
    seam = _WIDEST_SEAM * unit + 1
    starts, ends = (((0, 3), (1, 2)), ((0, 1), (3, 2)))[axis]

    def is_square(region: _Region, corners: tuple[int, int]) -> bool:
        return min(region.shape.radii[k] or 0 for k in corners) <= _SQUARE_CORNER * unit

    for region in sorted(regions, key=lambda r: r.shape.box.xyxy[axis]):
        xyxy, before = np.array(region.shape.box.xyxy), last[: len(chains)]
        is_level = (np.abs(before - xyxy)[:, 1 - axis :: 2] <= 1.5 * unit + 0.5).all(axis=1)
        is_next = is_level & (np.abs(xyxy[axis] - before[:, axis + 2]) <= seam)
        follows = (int(k) for k in np.flatnonzero(is_next) if is_square(chains[k][-1], ends))
        if (chain := next(follows, None)) is None or not is_square(region, starts):
            chain = len(chains)
            chains.append([])
        chains[chain].append(region)
        last[chain] = xyxy
    return [chain[0] if len(chain) == 1 else _union(chain, axis) for chain in chains]


def _union(chain: list[_Region], axis: int) -> _Region:
    xyxy = np.array([region.shape.box.xyxy for region in chain])
    # Across the chain, only what all share: a member's own colour may run over the outline.
    inner = np.concatenate([xyxy[:, :2].max(axis=0), xyxy[:, 2:].min(axis=0)])
    box = Box.from_xyxy(*np.where(np.arange(4) % 2 == axis, bounds(xyxy), inner))
    ends = [chain[-(k in ((1, 2), (2, 3))[axis])].shape.radii[k] for k in range(4)]
    areas: Counter[str] = Counter()
    for region in chain:
        areas[region.fill.fill] += region.area
    stride = len(chain) // 2 + 1
    points, colors = (np.vstack([r.samples[k][::stride] for r in chain]) for k in (0, 1))
    fill = Style(areas.most_common(1)[0][0])
    if any(region.fill.gradient for region in chain):
        pooled = fitted_fill((points, colors), box)
        fill = pooled if pooled and pooled.gradient else fill
    shape = Silhouette(box, tuple(ends), ())
    return _Region(shape, (points, colors), areas.total(), fill, tuple(chain), axis)


def _inside(region: _Region) -> Box:
    """A pixel just after an edge isn't smooth, though it is the region's."""
    x0, y0, x1, y1 = region.shape.box.xyxy
    return Box.from_xyxy(max(x0 - 1, 0), max(y0 - 1, 0), x1, y1)


def _surfaces(region: _Region, colors: Colors, unit: float) -> Iterator[Surface]:
    style = replace(region.fill, radius=region.shape.radius)
    yield (
        panel := Surface(
            *bordered(colors, _inside(region), style, unit), False, bool(region.members)
        )
    )
    yield from _members(region, panel, colors, unit)


def _members(region: _Region, panel: Surface, colors: Colors, unit: float) -> Iterator[Surface]:
    """They tile the panel inside its outline. The rule after each is its own."""
    style, axis = panel.style, region.axis
    insets = [style.stroke_width * (side in (style.sides or OUTWARDS)) for side in OUTWARDS]
    room = panel.box.xyxy + np.multiply(insets, (1, 1, -1, -1))
    start = room[axis]
    for member in region.members:
        xyxy, look = room.copy(), member.fill
        xyxy[axis] = start
        if member is not region.members[-1]:
            ruled, look = bordered(colors, _inside(member), look, unit, [OUTWARDS[axis + 2]])
            start = xyxy[axis + 2] = ruled.xyxy[axis + 2]
        # One radius serves all its corners, so an end of a very round panel meets it halfway.
        radius = min(sorted(r or 0 for r in member.shape.radii)[-2], style.radius)
        look = replace(look, radius=radius / (1 + (radius > 2 * _SQUARE_CORNER * unit)))
        if (xyxy[2:] > xyxy[:2]).all():
            yield (band := Surface(Box.from_xyxy(*xyxy), look, True, bool(member.members)))
            yield from _members(member, band, colors, unit)
