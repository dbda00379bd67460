"""Measure how a line is set: its size, and each word's weight, colour and rules."""

import re
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

import cv2
import numpy as np

from wirelift.core.looks import Run
from wirelift.core.tree import Box
from wirelift.images.typeface import WIDE_LETTERS, font, ink_extent, text_width
from wirelift.reading.pixels import Colors, hex_color, runs
from wirelift.reading.screenshot.words.cutting import Cut
from wirelift.reading.screenshot.words.rules import Rule, find_rules
from wirelift.reading.text.lines import INKED, as_ink

# Each wide letter is a word of its own. So is each half of a name like "FreshCart", as in a logo.
_WORD = re.compile(f"([{WIDE_LETTERS}]|[A-Z]?[a-z]{{2,}}(?=[A-Z])|[^\\s{WIDE_LETTERS}]+)\\s*")
# Boldness is the share of the way from our regular weight to our bold.
BOLD = 0.52
_GLARE = 0.25  # in boldness: light letters on a dark ground are rendered heavier than they are
_SMALL_PIXELS = 16  # under this size, a short word's strokes are too thin to show their colour
_WEIGHED_SIZE, _WEIGHED_TEXT = 48, "Sample text 24"
_OTHER_WEIGHT = 0.6  # the least step in boldness between two words that are set differently
_OTHER_COLOR = 48  # the same for a colour, in its most different channel
_LEAST_LETTERS = 3  # of a word, for its weight to be measured well
_CORE = 0.85  # of a word's strongest pixel: the edges of strokes blend into the background


class SetLine(NamedTuple):
    box: Box
    size: float
    boldness: float  # of most of it
    runs: tuple[Run, ...]  # each with its colour

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


def measured(cut: Cut, text: str, columns: tuple[float, ...], colors: Colors) -> SetLine:
    """`columns` say about where each letter is in the cut."""
    crop = colors[cut.y : cut.y + len(cut.ink), cut.x : cut.x + cut.ink.shape[1]]
    rules = find_rules(cut.ink)
    letters = _without(rules, cut.ink)
    rows = np.flatnonzero((letters > INKED).any(axis=1))
    # The size at which our own font covers about the same ground.
    size = tall = (int(np.ptp(rows)) + 1 if len(rows) else cut.box.height) / sum(ink_extent(text))
    if len(text) > 2:
        size = min(tall, cut.box.width / max(text_width(text) - 0.1, 0.1))

    words = list(_WORD.finditer(text))
    spans = _spans_of(words, columns, letters)
    # A dash or a dot is too slight to measure, and counts as half a letter.
    lengths = np.array([sum(map(str.isalnum, word[1])) or 0.5 for word in words])
    weights = _boldness(letters, spans, tall)
    weights = _evened(weights, lengths, _OTHER_WEIGHT)[:, 0]
    strength = cut.strength * (cut.ink > 0)
    seen = np.array([_core_color(crop[:, span], strength[:, span]) for span in spans])
    least_letters = _LEAST_LETTERS if size < _SMALL_PIXELS else 1
    tints = _evened(seen, lengths, _OTHER_COLOR, least_letters)
    weights = weights - _GLARE * (tints.mean(axis=1) > crop[0].mean())
    looks = [
        Run("", bool(weight > BOLD), hex_color(tint), *_ruled(span, rules))
        for weight, tint, span in zip(weights, tints, spans, strict=True)
    ]
    joined = tuple(
        Run("".join(word[0] for _, word in same), a.bold, a.color, a.underline, a.strike)
        for a, same in groupby(zip(looks, words, strict=True), lambda pair: pair[0])
    )
    return SetLine(
        cut.box, size, float(np.median(np.repeat(weights, np.ceil(lengths).astype(int)))), joined
    )


def _without(rules: list[Rule], ink: np.ndarray) -> np.ndarray:
    """Strokes that cross a rule are kept."""
    letters = ink.copy() if rules else ink
    for rows, columns, _ in rules:
        top, bottom = max(rows.start - 2, 0), min(rows.stop + 1, len(ink) - 1)
        letters[top + 1 : bottom, columns] = np.minimum(ink[top, columns], ink[bottom, columns])
    return letters


def _spans_of(
    words: list[re.Match[str]], columns: tuple[float, ...], ink: np.ndarray
) -> list[slice]:
    """Each word's columns. Two words part in the widest gap between their nearest letters."""
    width, gaps = ink.shape[1], runs(ink.max(axis=0) < INKED) if len(words) > 1 else []
    cuts = [0]
    for word, after in pairwise(words):
        last, first = columns[word.end(1) - 1], columns[after.start()]
        between = [
            (end - start, start + end) for start, end in gaps if last < end and start < first
        ]
        cuts.append(max(cuts[-1], round(max(between, default=(0, last + first))[1] / 2)))
    return [
        slice(min(start, width - 1), max(end, start + 1)) for start, end in pairwise([*cuts, width])
    ]


def _boldness(ink: np.ndarray, spans: list[slice], size: float) -> np.ndarray:
    """Small letters look bolder than they are, so weight is judged against ours at that size."""
    regular, bold = (_our_stem_width(round(2 * size) / 2, weight) for weight in (False, True))
    areas, edges = _areas_and_edges(ink)
    stems = np.array([[2 * areas[span].sum() / max(edges[span].sum(), 1)] for span in spans])
    return (stems - regular) / max(bold - regular, 0.01)


def _areas_and_edges(ink: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each column. A stem's width is twice its area over its perimeter."""
    across, down = (
        cv2.Sobel(ink, cv2.CV_32F, *axis, ksize=1, scale=0.5, borderType=cv2.BORDER_CONSTANT)
        for axis in ((1, 0), (0, 1))
    )
    return ink.sum(axis=0), cv2.magnitude(across, down).sum(axis=0)


@cache
def _our_stem_width(size: float, bold: bool) -> float:
    if size > _WEIGHED_SIZE:
        return _our_stem_width(_WEIGHED_SIZE, bold) * size / _WEIGHED_SIZE
    mask = font(_WEIGHED_SIZE, bold).getmask(_WEIGHED_TEXT)
    large = np.pad(np.frombuffer(bytes(mask), np.uint8).reshape(mask.size[::-1]), 16)
    scale = max(size, 4) / _WEIGHED_SIZE
    small = cv2.resize(large, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    areas, edges = _areas_and_edges(as_ink(small, small))
    return float(2 * areas.sum() / edges.sum())


def _core_color(colors: Colors, strength: np.ndarray) -> np.ndarray:
    return colors[strength >= strength.max() * _CORE].mean(axis=0)


def _evened(
    values: np.ndarray, lengths: np.ndarray, step: float, least_letters: int = _LEAST_LETTERS
) -> np.ndarray:
    """Each word's measure, as the mean of those like it. A short one follows a neighbour."""
    if len(values) == 1:
        return values
    firsts: list[int] = []  # the longest word of each kind
    for word in np.argsort(-lengths, kind="stable").tolist():
        is_new = all(np.abs(values[word] - values[first]).max() > step for first in firsts)
        if not firsts or (is_new and lengths[word] >= least_letters):
            firsts.append(word)
    apart = np.abs(values[:, None] - values[firsts]).max(axis=2)
    kinds, long = apart.argmin(axis=1), np.flatnonzero(lengths >= least_letters)
    for word in np.flatnonzero(lengths < least_letters) if len(firsts) > 1 else ():
        beside = kinds[[*long[long < word][-1:], *long[long > word][:1]]]
        kinds[word] = beside[apart[word, beside].argmin()]
    means = [np.average(values[kinds == k], 0, lengths[kinds == k]) for k in range(len(firsts))]
    return np.array(means)[kinds]


def _ruled(span: slice, rules: list[Rule]) -> tuple[bool, bool]:
    """Whether the word is underlined, and whether it is struck out."""
    over = {
        rule.is_strike
        for rule in rules
        if 2 * (min(span.stop, rule.columns.stop) - max(span.start, rule.columns.start))
        > span.stop - span.start
    }
    return False in over, True in over
