"""How many of a screenshot's pixels make a point.

No one clue is enough: body text comes in many sizes, a file keeps its resolution when it is
resized, and 1920 pixels are 1920, 1536 or 1280 points. So each density that is possible gets a
cost, the negative log of its probability, and the cheapest wins.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from wirelift.detection.screenshots.text_height import TextHeight, text_height
from wirelift.detection.sizing import PHONE_POINTS
from wirelift.images.decoding import Picture

USUAL_TEXT_POINTS = 12.7  # the ink of a font of 15 points
# Standard deviations of logarithms.
_PAGE_TEXT_SPREAD, _PHONE_TEXT_SPREAD = 0.14, 0.23  # of one screen's usual text
_RUN_SPREAD = 0.35  # of one run of words about that
_GLANCE_SPREAD = 0.4

_DISPLAY_COSTS = {1: 0, 2: 0, 1.25: 1.1, 1.5: 1.4, 3: 1.5, 1.75: 2.6, 2.5: 2.6, 2.25: 3}
_MONITOR_POINTS = (1024, 1280, 1366, 1440, 1470, 1512, 1536, 1600, 1680, 1710, 1728, 1920, 2560)
_TABLET_POINTS = (600, 744, 768, 800, 810, 820, 834, 1080, 1112, 1133, 1180, 1194, 1210)
_TABLET_DENSITIES = (1.5, 2)
_CROPPED_COST = 1.5
_RESIZED_FROM_POINTS = (1280, 1440, 1920)
_RESIZED_COST, _CROPPED_AND_RESIZED_COST = 4, 4.5

_PHONE_DENSITIES = (3, 2, 1, 2.625, 3.5, 1.5, 4)  # the commonest first
_USUAL_PHONE_POINTS, _SURELY_PHONE_POINTS = 390, 520
_PHONE_SHAPE = 1.7  # height over width
_PHONE_COSTS = ((_PHONE_SHAPE, -3), (1.45, -1.5), (0, 1.5))  # from each shape up

# A point is a 72nd of an inch to Apple and Figma, and a 96th to Windows. Any program may write
# those two resolutions by default, so they say nothing themselves.
_POINTS_PER_INCH = (72, 96)
_STATED_COST = -4


class _Candidate(NamedTuple):
    density: float
    cost: float
    text_spread: float = _PAGE_TEXT_SPREAD


def judge_density(picture: Picture, glanced_points: float) -> float:
    """In the file's pixels. `glanced_points` is the surveyor's guess at its width."""
    if picture.height > _PHONE_SHAPE * picture.width and glanced_points < _SURELY_PHONE_POINTS:
        return round(_phone_density(picture.width), 4)  # which saves measuring
    glanced = picture.width / glanced_points
    shrunk = picture.pixels.width / picture.width
    text = text_height(picture.pixels, glanced * shrunk)
    text = text._replace(pixels=text.pixels / shrunk)
    return likeliest_density((picture.width, picture.height), text, glanced, picture.dpi)


def likeliest_density(
    size_wh: tuple[int, int], text: TextHeight, glanced: float, dpi: float = 0
) -> float:
    by_text = text.pixels / USUAL_TEXT_POINTS if text.runs else glanced

    def total_cost(candidate: _Candidate) -> float:
        variance = candidate.text_spread**2 + _RUN_SPREAD**2 / text.runs if text.runs else math.inf
        return (
            candidate.cost
            + math.log(candidate.density / by_text) ** 2 / variance / 2
            + (math.log(candidate.density / glanced) / _GLANCE_SPREAD) ** 2 / 2
        )

    resized = _Candidate(by_text, _CROPPED_AND_RESIZED_COST)
    return float(round(min([*_candidates(*size_wh, dpi), resized], key=total_cost).density, 4))


def _candidates(width: int, height: int, dpi: float) -> Iterator[_Candidate]:
    phone_cost = next(cost for least, cost in _PHONE_COSTS if height / width >= least)
    yield _Candidate(_phone_density(width), phone_cost, _PHONE_TEXT_SPREAD)
    stated = [] if round(dpi) in _POINTS_PER_INCH else [round(dpi) / n for n in _POINTS_PER_INCH]
    for density, cost in _DISPLAY_COSTS.items():
        widths = _MONITOR_POINTS + _TABLET_POINTS * (density in _TABLET_DENSITIES)
        is_whole = any(abs(width / density - points) < 1 for points in widths)
        clues = _CROPPED_COST * (not is_whole) + _STATED_COST * (density in stated)
        yield _Candidate(density, cost + clues)
    for points in _RESIZED_FROM_POINTS:
        yield _Candidate(width / points, _RESIZED_COST)


def _phone_density(width: int) -> float:
    fitting = (d for d in _PHONE_DENSITIES if PHONE_POINTS[0] <= width / d <= PHONE_POINTS[1])
    return float(next(fitting, max(width / _USUAL_PHONE_POINTS, 0.25)))
