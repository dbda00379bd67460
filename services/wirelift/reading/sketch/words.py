"""Give a sketch's texts their words, or else their own strokes."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wirelift.core.tree import Component, Reading
from wirelift.reading.handwriting.crops import STRIP_HEIGHT, WRITING_HEIGHT, line_strip
from wirelift.reading.handwriting.decoding import MOST_READINGS
from wirelift.reading.handwriting.reader import WrittenLine
from wirelift.reading.handwriting.symbols import OTHER_SCRIPT, SQUIGGLE
from wirelift.reading.pixels import window
from wirelift.reading.sketch.blanks import is_bare_line
from wirelift.reading.text.reader import Reader
from wirelift.reading.tracing import trace

_BELIEVED = 0.8  # the chance that all of a text is right, below which it is doubtful
_WORTH_TYPING = 0.33  # the share of its words that are likely right, below which it stays ink
_LIKELY_SQUIGGLE = 0.4  # the chance, above which nothing is lost with its strokes
_CHINESE_OR_JAPANESE = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")
_LEAST_PRINT_SCORE = 0.8


def with_words(
    texts: Sequence[Component], grey: np.ndarray, ink: np.ndarray, reader: Reader
) -> list[Component]:
    """`texts` are all of one page's, in the pixels of `ink`. `grey` may be larger than that."""
    zoom = grey.shape[1] / ink.shape[1]
    read = reader.handwriting.read(grey, [text.box.scaled(zoom) for text in texts])
    return [
        _with_readings(text, [_line_readings(line, grey, reader) for line in lines], ink)
        for text, lines in zip(texts, read, strict=True)
    ]


def _line_readings(line: WrittenLine, grey: np.ndarray, reader: Reader) -> list[Reading]:
    """The handwriting model only notices other scripts. The print model can read two of them."""
    if any(OTHER_SCRIPT in reading.text for reading in line.readings):
        margin = (STRIP_HEIGHT - WRITING_HEIGHT) // 3
        read = reader.printed.read_east_asian(line_strip(grey, line.area)[margin:-margin])
        latin = max((r.score for r in line.readings if OTHER_SCRIPT not in r.text), default=0)
        least = max(_LEAST_PRINT_SCORE, latin) ** len(read.text)  # each letter must be as sure
        is_pattern = len(read.text) > 2 and len(set(read.text)) == 1  # such as a row of stars
        if _CHINESE_OR_JAPANESE.search(read.text) and read.chance > least and not is_pattern:
            return [Reading(read.text, read.chance)]
    return line.readings


def _with_readings(text: Component, lines: list[list[Reading]], ink: np.ndarray) -> Component:
    is_unclear = all(line[0].score < _WORTH_TYPING for line in lines)
    if is_unclear and is_bare_line(text.box, ink):  # the paper's grain can be read as words
        return text
    written = [line for line in lines if not _is_squiggle(line) and line[0].text]
    if not written and any(map(_is_squiggle, lines)):
        return text
    written = [_in_letters(line) for line in written or lines]
    readings = _joined([line for line in written if line])
    if not all(written) or _share_right(written) < _WORTH_TYPING:
        return replace(text, readings=readings, ink=trace(ink[window(text.box)]), doubtful=True)
    return replace(
        text, text=readings[0].text, readings=readings, doubtful=readings[0].score < _BELIEVED
    )


def _is_squiggle(line: list[Reading]) -> bool:
    chance = sum(reading.score for reading in line if set(reading.text) - {" "} == {SQUIGGLE})
    return chance > _LIKELY_SQUIGGLE


def _in_letters(line: list[Reading]) -> list[Reading]:
    """The readings that can be typed. A squiggle beside words is left out."""
    scores: dict[str, float] = {}
    for reading in line:
        words = " ".join(reading.text.replace(SQUIGGLE, " ").split())
        if words and OTHER_SCRIPT not in words:
            scores[words] = min(scores.get(words, 0) + reading.score, 1)
    return sorted((Reading(*pair) for pair in scores.items()), key=lambda r: -r.score)


def _joined(lines: list[list[Reading]]) -> tuple[Reading, ...]:
    """The likeliest ways to read all the lines."""
    whole = lines[0] if lines else []
    for line in lines[1:]:
        longer = [Reading(f"{a.text}\n{b.text}", a.score * b.score) for a in whole for b in line]
        whole = sorted(longer, key=lambda reading: -reading.score)[:MOST_READINGS]
    return tuple(replace(reading, score=round(reading.score, 3)) for reading in whole)


def _share_right(lines: list[list[Reading]]) -> float:
    """A long text with one wrong word is still worth having."""
    counts = [len(line[0].text.split()) for line in lines]
    shares = [line[0].score ** (1 / count) for line, count in zip(lines, counts, strict=True)]
    return float(np.average(shares, weights=counts))
