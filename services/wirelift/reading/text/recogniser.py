"""Read lines of print. One backbone feeds two heads: ours for alphabets, and PP-OCR's original.

The original reads Chinese and Japanese, and gives a second opinion on doubtful Latin.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from wirelift.models.runtime import Session
from wirelift.models.store import read_model
from wirelift.reading.text.scripts import IDEOGRAPHS, PICTURE, UNKNOWN_SCRIPT
from wirelift.reading.text.strips import HIGH, LOW, strip_of
from wirelift.reading.text.transcripts import Alphabet, Transcript, View, agreed

TASK = "printed"
_SQUEEZE, _WIDER, _ORIGINAL_SQUEEZE = 0.76, 0.92, 0.9  # of a line's width
_BATCH_COLUMNS = 640  # a larger batch falls out of the processor's cache
# Chances. A line that is neither sure nor hopeless gets further looks.
_SURE_WORD, _SURE_LINE, _HOPELESS = 0.9, 0.7, 0.02
_CERTAIN = 0.97  # for letters that our head confuses
_VIETNAMESE = re.compile("[Ạ-ỹ]")
_LATIN = re.compile("[ -ſșțȘȚ’“”–—€]*")  # as far as the original reads it well
_ACCENTED, _SHARP_S_AS_B = re.compile("[À-ț]"), re.compile("[a-zäöü]B(?:e|ig|t|\\b)")


class PrintRecogniser:
    """Safe to share between threads. Ink is from 0, for the background, to 1."""

    def __init__(self, folder: Path | None = None, threads: int | None = None) -> None:
        model = read_model(TASK, folder)
        self._backbone = Session(model.graphs["backbone.onnx"], threads)
        self._alphabets_head = Session(model.graphs["alphabets.onnx"], threads)
        self._original_head = Session(model.graphs["original.onnx"], threads)
        self._letters = model.manifest["letters"]
        self._alphabets = Alphabet(self._letters["alphabets"])

    @cached_property
    def _original(self) -> Alphabet:
        return Alphabet(self._letters["original"])

    def read(self, inks: Sequence[np.ndarray]) -> list[Transcript]:
        """Each is one line, cropped one pixel outside its marks."""
        read = [Transcript()] * len(inks)
        for number, view, deep in self._first_looks(inks):
            read[number] = self._transcript(inks[number], view, deep)
        return read

    def read_east_asian(self, ink: np.ndarray) -> Transcript:
        return agreed([self._original_look(ink)])

    def _transcript(self, ink: np.ndarray, view: View, deep: np.ndarray) -> Transcript:
        if view.stretches(UNKNOWN_SCRIPT):
            return Transcript(is_unknown_script=True)
        if pictures := view.stretches(PICTURE, 1):
            return Transcript(pictures=tuple(pictures))
        if view.stretches(IDEOGRAPHS):
            view = View(view.strip, self._original_head.run(deep=deep[None])[0][0], self._original)
            first = agreed([view])
            return first if _is_sure(first) else self.read_east_asian(ink)
        first = agreed([view])
        if _needs_the_original(first):
            original = self._original_look(ink)
            return agreed([view, original, original])
        if first.chance < _HOPELESS or _is_sure(first):
            return first
        ((_, wider, _),) = self._first_looks([ink], _WIDER)
        second = agreed([view, wider])
        if _is_sure(second) or not _LATIN.fullmatch(first.text + second.text):
            return second
        return agreed([view, wider, self._original_look(ink)])

    def _first_looks(
        self, inks: Sequence[np.ndarray], squeeze: float = _SQUEEZE
    ) -> Iterator[tuple[int, View, np.ndarray]]:
        """Each line's number, our head's view of it, and the features that the original takes."""
        strips, by_width = [strip_of(ink, LOW, squeeze) for ink in inks], defaultdict(list)
        for number, strip in enumerate(strips):
            by_width[strip.ink.shape[1]].append(number)
        for width, numbers in by_width.items():
            size = max(_BATCH_COLUMNS // width, 1)
            for batch in (numbers[start : start + size] for start in range(0, len(numbers), size)):
                deep, detail = self._backbone.run(
                    ink=np.stack([strips[n].ink[None] for n in batch])
                )
                (frames,) = self._alphabets_head.run(deep=deep, detail=detail)
                for number, own, features in zip(batch, frames, deep, strict=True):
                    view = View(strips[number], own, self._alphabets)
                    yield number, view.with_gaps_as_spaces(inks[number]), features

    def _original_look(self, ink: np.ndarray) -> View:
        """As PP-OCR was made to read: from a high strip, with a frame for each pair of steps."""
        strip = strip_of(ink, HIGH, _ORIGINAL_SQUEEZE)
        deep = self._backbone.run(ink=strip.ink[None, None])[0]
        (frames,) = self._original_head.run(deep=(deep[:, ::2] + deep[:, 1::2]) / 2)
        return View(strip, frames[0], self._original, stride=2)


def _needs_the_original(reading: Transcript) -> bool:
    """It has seen far more of Europe's rarer letters than our head has."""
    text = reading.text
    is_doubtful = _SHARP_S_AS_B.search(text) or (
        _ACCENTED.search(text) and reading.chance < _CERTAIN
    )
    return bool(is_doubtful and _LATIN.fullmatch(text))


def _is_sure(reading: Transcript) -> bool:
    if _VIETNAMESE.search(reading.text):
        return reading.chance > _CERTAIN
    return reading.chance > max(_SURE_WORD ** len(reading.text.split()), _SURE_LINE)
