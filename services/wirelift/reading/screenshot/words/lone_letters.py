"""Read a slim letter that an emoji parts from its line, as in "I ♥ this".

Alone it is only a stroke, so it is read as the first or the last word of that line.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from wirelift.core.geometry import shared_sides, sizes_of
from wirelift.core.tree import Box
from wirelift.reading.screenshot.words.cutting import Cut
from wirelift.reading.screenshot.words.transcribing import Line, boxes_of
from wirelift.reading.text.lines import INKED, words_in
from wirelift.reading.text.recogniser import PrintRecogniser

# In heights of the line of words.
_FARTHEST, _SPACE, _LEAST_SPACE, _WIDEST, _LEAST_HEIGHT = 1.2, 0.4, 0.2, 0.7, 0.65
_LEVEL = 0.1  # between the tops of the letter and of the words
_SAME_STRENGTH = 0.15  # of the words' contrast


def with_lone_letters(
    lines: Sequence[Line], believed: Sequence[Line], recogniser: PrintRecogniser
) -> Iterator[Line]:
    boxes = boxes_of(believed)
    for line in lines:
        nearby = compress(believed, _are_beside(line.cut.box, boxes)) if line.is_icon else ()
        parted = (_parted(line, words, recogniser) for words in nearby)
        yield from next(filter(None, parted), [line])


def _are_beside(picture: Box, words_xyxy: np.ndarray) -> np.ndarray:
    across, down = shared_sides(words_xyxy, np.array(picture.xyxy)).T / sizes_of(words_xyxy)[:, 1]
    return (down > 0.5) & (across < 0) & (across > -_FARTHEST)


def _parted(picture: Line, words: Line, recogniser: PrintRecogniser) -> list[Line]:
    """The letter and the rest of the picture, if it has one at its far end."""
    cut, height = picture.cut, words.cut.box.height
    marks = words_in(cut.ink.max(axis=0) > INKED, _LEAST_SPACE * height)
    if len(marks) != 2:
        return []
    is_first = cut.x < words.cut.x
    letter, rest = (cut.between(*mark) for mark in marks[:: 1 if is_first else -1])
    if not (letter and rest and _is_set_like(letter, words.cut)):
        return []
    padded = np.pad(letter.ink, ((0, len(words.cut.ink)), (0, 0)))[: len(words.cut.ink)]
    inks = [padded, np.zeros((len(padded), round(_SPACE * height))), words.cut.ink]
    (read,) = recogniser.read([np.hstack(inks[:: 1 if is_first else -1])])
    sign = read.text.split(" ")[0 if is_first else -1]
    if len(sign) != 1 or not sign.isalnum():
        return []
    own = replace(read, text=sign, columns=(letter.ink.shape[1] / 2,))
    return [Line(letter, own, is_read_with_words=True), Line(rest, picture.transcript)]


def _is_set_like(letter: Cut, words: Cut) -> bool:
    box, height = letter.box, words.box.height
    contrast = letter.strength.max() / words.strength.max()
    return (
        box.width < _WIDEST * height
        and _LEAST_HEIGHT * height < box.height <= height
        and abs(box.y - words.box.y) <= _LEVEL * height + 1
        and bool(abs(contrast - 1) < _SAME_STRENGTH)
    )
