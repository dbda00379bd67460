"""From the print recogniser's probabilities to a line's text, and the chance that it is right."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from wirelift.reading.pixels import runs
from wirelift.reading.text.ctc import likeliest_letters, log_likelihoods
from wirelift.reading.text.scripts import IDEOGRAPHS, PICTURE, UNKNOWN_SCRIPT, is_of_mixed_scripts
from wirelift.reading.text.strips import Strip

_LEAST_STRETCH = 2  # steps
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
