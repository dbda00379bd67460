"""Choose the bundled font family that a screenshot's words look most like, and size them in it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

import cv2
import numpy as np

from wirelift.core.looks import FONTS
from wirelift.core.tree import Component, Style
from wirelift.images.typeface import font, ink_extent, text_width
from wirelift.reading.pixels import Colors, distance, rgb_of, runs, window

# A screen has one sans serif, and may mix the others with it.
_SANS = [k for k, family in enumerate(FONTS) if family not in ("Noto Serif", "Roboto Mono")]
_SIZE_STEPS, _SAME_TONE = 6, 64  # sizes that are told apart as they grow by a factor of e; levels
_MONOSPACE_STRETCH = 1.12  # of a line's width in Inter
_MOST_SAMPLES = 12
_FEWEST_LETTERS, _MOST_LETTERS = 5, 70
_SET_SIZE, _COMPARED_HEIGHT = 28, 18  # pixels
# Of likeness, which is a correlation.
_CLEARLY_ALIKE, _CLEAR_LEAD, _INTERS_LEAD = 0.75, 0.1, 0.01
_STRETCH_COST = 0.7  # for each unit of the logarithm of a line's stretch
_TALLEST_SHARE = 1.06  # of the size at which its letters are as tall as they were
_LAST_LATIN_GREEK_OR_CYRILLIC = "\u2122"


def with_fonts(parts: Sequence[Component], colors: Colors, unit: float) -> list[Component]:
    """Their sizes were measured in Inter. Texts of one size, weight and colour get one family."""
    kinds = defaultdict(list)
    for index, part in enumerate(parts):
        if part.text and part.style and part.style.font_size and part.style.color:
            kinds[_kind(part, part.style, unit)].append(index)
    by_use = sorted(kinds.values(), key=lambda kind: -sum(len(parts[k].text) for k in kind))
    samples = [max((parts[k] for k in kind), key=_letters) for kind in by_use[:_MOST_SAMPLES]]
    compared = np.array([_compared(part, colors) for part in samples]).reshape(-1, len(FONTS), 2)
    likeness, stretch = compared[..., 0], compared[..., 1]
    distinct = [_distinct_family(row) for row in likeness]
    weights = np.sqrt([_letters(part) for part in samples])
    votes = weights * np.array([not family for family in distinct], bool)
    overall = votes @ (likeness - _STRETCH_COST * stretch)[:, _SANS] / max(votes.sum(), 1)
    overall[0] += _INTERS_LEAD
    sans = FONTS[_SANS[overall.argmax()]]
    # Texts that can't be compared follow most of those that can.
    usual = _distinct_family(weights @ likeness / max(weights.sum(), 1)) or sans
    fitted = list(parts)
    for kind, family, weight in zip_longest(by_use, distinct, weights):
        for index in kind:
            fitted[index] = _set_in(parts[index], family or (sans if weight else usual))
    return fitted


def _kind(part: Component, style: Style, unit: float) -> tuple[object, ...]:
    size = round(_SIZE_STEPS * np.log(style.font_size / unit))
    ems = max(text_width(line, style.bold) for line in part.text.split("\n"))
    is_wide = part.box.width > _MONOSPACE_STRETCH * ems * style.font_size
    return size, style.bold, is_wide, *rgb_of(style.color) // _SAME_TONE


def _distinct_family(likeness: np.ndarray) -> str:
    best = int(likeness.argmax())
    is_clear = likeness[best] > max(likeness[_SANS].max() + _CLEAR_LEAD, _CLEARLY_ALIKE)
    return FONTS[best] if is_clear else ""


def _letters(part: Component) -> int:
    """How many of its first line would be compared."""
    line = part.text.split("\n")[0]
    is_fit = _FEWEST_LETTERS <= len(line) <= _MOST_LETTERS and not part.runs
    return len(line) if is_fit and max(line) <= _LAST_LATIN_GREEK_OR_CYRILLIC else 0


def _compared(part: Component, colors: Colors) -> list[tuple[float, float]]:
    """Its first line's likeness to that line in each family, and how far that was stretched."""
    assert part.style
    if not _letters(part) or (ink := _first_line(colors, part, part.style)) is None:
        return [(0, 0)] * len(FONTS)
    size = (max(round(ink.shape[1] * _COMPARED_HEIGHT / len(ink)), 2), _COMPARED_HEIGHT)
    seen, found = _sized(ink, size), []
    for family in FONTS:
        mask = font(_SET_SIZE, part.style.bold, family).getmask(part.text.split("\n")[0])
        ours = _trimmed(np.frombuffer(bytes(mask), np.uint8).reshape(mask.size[::-1]))
        stretch = abs(np.log(ours.shape[1] / len(ours) * len(ink) / ink.shape[1]))
        alike = cv2.matchTemplate(seen, _sized(ours, size), cv2.TM_CCOEFF_NORMED).item()
        found.append((alike, stretch))
    return found


def _first_line(colors: Colors, part: Component, style: Style) -> np.ndarray | None:
    apart = distance(colors[window(part.box, 1)], rgb_of(style.color))
    if not apart.size or not (behind := float(np.quantile(apart[::2, ::2], 0.75))):
        return None
    ink = cv2.convertScaleAbs((behind - apart).clip(min=0), alpha=255 / behind)
    ends = [end for _, end in runs((ink > 127).any(axis=1)) if end > 0.5 * style.font_size]
    return _trimmed(ink[: ends[0] if "\n" in part.text else None]) if ends else None


def _trimmed(ink: np.ndarray) -> np.ndarray:
    x, y, width, height = cv2.boundingRect((ink > 90).view(np.uint8))
    return ink[y : y + height, x : x + width] if width else ink


def _sized(ink: np.ndarray, size_wh: tuple[int, int]) -> np.ndarray:
    way = cv2.INTER_AREA if len(ink) > size_wh[1] else cv2.INTER_LINEAR
    return cv2.GaussianBlur(cv2.resize(ink, size_wh, interpolation=way), (0, 0), 0.8)


def _set_in(part: Component, family: str) -> Component:
    """As wide as it was in Inter, unless it would then be too tall."""
    assert part.style
    if not family:
        return part
    style, lines = part.style, part.text.split("\n")
    inter, ours = (max(text_width(x, style.bold, f) for x in lines) for f in ("", family))
    size = style.font_size * inter / max(ours, 0.1)
    if len(lines) == 1:
        tall = part.box.height / sum(ink_extent(part.text, family))
        size = min(max(size, part.box.width / max(ours, 0.1)), _TALLEST_SHARE * tall)
    return replace(part, style=replace(style, font=family, font_size=round(size, 1)))
