"""From the print recogniser's probabilities to a line's text, and the chance that it is right."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wirelift.reading.pixels import runs
from wirelift.reading.text.ctc import likeliest_letters, log_likelihoods
from wirelift.reading.text.lines import INKED
from wirelift.reading.text.scripts import IDEOGRAPHS, PICTURE, UNKNOWN_SCRIPT, is_of_mixed_scripts
from wirelift.reading.text.strips import Strip

_LEAST_STRETCH = 2  # steps
# A gap between words is this wide, in the line's usual gaps and in its height.
_WORD_GAP, _LEAST_GAP = 2.5, 0.22
_FEWEST_GAPS, _ODDS_OF_A_SPACE = 4, 30
# Doubt between these isn't counted, since fonts draw them alike and either will look right.
_ALIKE = ("Il|", "'’`", '"“”', "-–—", "·•", "(（", ")）", ",，", ":：", "!！", "?？")
_IDEOGRAPH = re.compile("[\u3040-\u9fff]")
_ELLIPSIS, _TWO_DOTS = re.compile(r"\.{2,}|…"), re.compile(r"(?<=\w)\.\.$")


@dataclass(frozen=True)
class Transcript:
    """Columns are those of the ink that was read."""

    text: str = ""  # in shapes, as `scripts` has them
    chance: float = 0  # that all of it is right
    columns: tuple[float, ...] = ()  # about where each letter is
    pictures: tuple[tuple[float, float], ...] = ()  # if there are any, it has no text
    is_unknown_script: bool = False


class Alphabet:
    def __init__(self, letters: str) -> None:
        self.letters = ["", *letters]
        self.rows = {letter: row for row, letter in enumerate(self.letters)}
        alike = ([self.rows[x] for x in group if x in self.rows] for group in _ALIKE)
        self.pools = {row: group for group in alike for row in group}


class View(NamedTuple):
    """One head's look at one strip."""

    strip: Strip
    frames: np.ndarray
    alphabet: Alphabet
    stride: int = 1  # the backbone's steps in each frame

    def stretches(
        self, symbol: str, least_steps: int = _LEAST_STRETCH
    ) -> list[tuple[float, float]]:
        spans = runs(self.frames.argmax(axis=1) == self.alphabet.rows[symbol])
        at = self.strip.column_at
        return [(at(start), at(end)) for start, end in spans if end - start >= least_steps]

    def with_gaps_as_spaces(self, ink: np.ndarray) -> "View":
        """A squeezed strip hardly shows a space, but the line's own pixels do."""
        gaps = np.array(runs(ink.max(axis=0) < INKED)[1:-1]).reshape(-1, 2)
        if len(gaps) < _FEWEST_GAPS:
            return self
        widths, frames, space = np.diff(gaps)[:, 0], self.frames.copy(), self.alphabet.rows[" "]
        middles = gaps[widths >= max(_WORD_GAP * np.median(widths), _LEAST_GAP * len(ink))].mean(1)
        gap_steps = [self.strip.step_at(middle) for middle in middles.tolist()]
        steps, rows = likeliest_letters(frames)
        letters = [self.alphabet.letters[row] for row in rows]
        # Figures and punctuation often have room around them, with no space.
        for (start, end), pair in zip(pairwise(steps.tolist()), pairwise(letters), strict=True):
            is_parted = any(start < step < end + 1 for step in gap_steps)
            if is_parted and end > start + 1 and "".join(pair).isalpha():
                frame = frames[start + 1 + frames[start + 1 : end, space].argmax()]
                frame[space] *= _ODDS_OF_A_SPACE
                frame /= frame.sum()
        return self._replace(frames=frames)

    def plain_reading(self) -> Transcript:
        steps, rows = likeliest_letters(self.frames)
        text = "".join(self.alphabet.letters[row] for row in rows)
        kept = slice(len(text) - len(text.lstrip()), len(text.rstrip()))
        columns = (
            self.strip.column_at((step + 0.5) * self.stride) for step in steps[kept].tolist()
        )
        text, places = text[kept], tuple(columns)
        if _TWO_DOTS.search(text):
            return Transcript(f"{text}.", 0, (*places, places[-1]))
        return Transcript(text, 0, places)

    def chance_of(self, text: str) -> float:
        """The dots of an ellipsis are easily miscounted, and any number of them will do."""
        spellings = {_ELLIPSIS.sub(dots, text) for dots in ("..", "...", "....", "…")}
        return min(sum(map(self._chance_of_spelling, spellings)), 1)

    def _chance_of_spelling(self, text: str) -> float:
        rows, pools = self.alphabet.rows, self.alphabet.pools
        if not text or not all(letter in rows for letter in text):
            return 0
        blank: tuple[int, ...] = (0,)
        if _IDEOGRAPH.search(text):  # wide letters leave room that may or may not be a space
            blank, text = (0, rows[" "]), text.replace(" ", "")
        groups = [tuple(pools.get(rows[letter], [rows[letter]])) for letter in text]
        places = {group: place for place, group in enumerate(dict.fromkeys([blank, *groups]))}
        frames = np.stack([self.frames[:, group].sum(axis=1) for group in places], axis=1)
        return math.exp(log_likelihoods(frames, [[places[g] for g in groups]])[0])


def agreed(views: Sequence[View]) -> Transcript:
    """Of the views' own readings, the one to which they give the best mean chance."""
    readings = {reading.text: reading for reading in map(View.plain_reading, reversed(views))}
    scored = [
        replace(reading, chance=sum(view.chance_of(text) for view in views) / len(views))
        for text, reading in readings.items()
        if not (is_of_mixed_scripts(text) or {PICTURE, IDEOGRAPHS, UNKNOWN_SCRIPT} & set(text))
    ]
    return max(scored, key=lambda reading: reading.chance, default=Transcript())
