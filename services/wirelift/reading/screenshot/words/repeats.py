"""Read a table's lines without the network, where their very pixels were read before."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from wirelift.reading.screenshot.words.cutting import Cut
from wirelift.reading.text.recogniser import PrintRecogniser
from wirelift.reading.text.transcripts import Transcript

_LINES_AT_ONCE = 32  # each lot is read with all that the earlier ones taught
# Letters are left out: an "l" and an "I" can have the same pixels.
_NUMBER = re.compile(r"[$€£+-]*\d[\d.,:/-]*\d%?")
_SURE = 0.9
_WIDEST_FIGURE = 0.95  # of its line's height; a wider mark may be two that touch

_Pixels = tuple[int, bytes]  # a height, and the levels


@dataclass
class _Figure:
    sign: str
    chance: float
    # The widest gaps that it has had within a number, in pixels. A wider one may be a space.
    before: int = 0
    after: int = 0


def read_with_repeats(cuts: Sequence[Cut], recogniser: PrintRecogniser) -> Iterator[Transcript]:
    memory = _Memory()
    for start in range(0, len(cuts), _LINES_AT_ONCE):
        lot = cuts[start : start + _LINES_AT_ONCE]
        known = [memory.recall(cut) for cut in lot]
        new = [cut.ink for cut, transcript in zip(lot, known, strict=True) if not transcript]
        read = iter(recogniser.read(new))
        for cut, transcript in zip(lot, known, strict=True):
            yield transcript or memory.learn(cut, next(read))


class _Memory:
    def __init__(self) -> None:
        self._lines: dict[_Pixels, Transcript] = {}
        self._figures: dict[_Pixels, _Figure] = {}

    def recall(self, cut: Cut) -> Transcript | None:
        return self._lines.get(_pixels(cut.ink)) or self._spelled(cut)

    def learn(self, cut: Cut, read: Transcript) -> Transcript:
        self._lines[_pixels(cut.ink)] = read
        if read.chance < _SURE or not _NUMBER.fullmatch(read.text):
            return read
        marks = cut.marks()
        if len(marks) == len(read.text) and np.diff(marks).max() < _WIDEST_FIGURE * cut.box.height:
            figures = [
                self._figures.setdefault(_pixels(cut.strength[:, a:b]), _Figure(sign, read.chance))
                for (a, b), sign in zip(marks, read.text, strict=True)
            ]
            for (left, right), gap in zip(pairwise(figures), _gaps(marks), strict=True):
                left.after, right.before = max(left.after, gap), max(right.before, gap)
        return read

    def _spelled(self, cut: Cut) -> Transcript | None:
        marks = cut.marks() if self._figures else []
        found = [self._figures.get(_pixels(cut.strength[:, a:b])) for a, b in marks]
        figures = [figure for figure in found if figure]
        text = "".join(figure.sign for figure in figures)
        if len(figures) < len(marks) or not _NUMBER.fullmatch(text):
            return None
        pairs = zip(pairwise(figures), _gaps(marks), strict=True)
        if any(gap > min(left.after, right.before) for (left, right), gap in pairs):
            return None
        columns = tuple((a + b) / 2 for a, b in marks)
        return Transcript(text, min(figure.chance for figure in figures), columns)


def _pixels(levels: np.ndarray) -> _Pixels:
    return len(levels), levels.tobytes()


def _gaps(marks: list[tuple[int, int]]) -> list[int]:
    return [start - end for (_, end), (start, _) in pairwise(marks)]
