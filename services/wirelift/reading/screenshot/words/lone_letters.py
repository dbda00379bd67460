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
from wirelift.reading.text.recogniser import PrintRecogniser

# In heights of the line of words.
_FARTHEST, _SPACE, _LEAST_SPACE, _WIDEST, _LEAST_HEIGHT = 1.2, 0.4, 0.2, 0.7, 0.65
_LEVEL = 0.1  # between the tops of the letter and of the words
_SAME_STRENGTH = 0.15  # of the words' contrast


def with_lone_letters(
    lines: Sequence[Line], is_believed: np.ndarray, recogniser: PrintRecogniser
) -> Iterator[Line]:
    believed = list(compress(lines, is_believed))
    pictures = [line for line in lines if line.is_icon]
    word_boxes, picture_boxes = boxes_of(believed), boxes_of(pictures)

    def read_across(picture: Cut, letter: Cut) -> Line | None:
        nearby = compress(believed, _are_beside(picture.box, word_boxes))
        across = (line.cut for line in nearby if (line.cut.x > picture.x) == (picture.x > letter.x))
        words = next((cut for cut in across if _is_set_like(letter, cut)), None)
        return words and _read_with(letter, words, recogniser)

    for line, is_read in zip(lines, is_believed, strict=True):
        found: Iterator[list[Line]] = iter(())
        if line.is_icon:  # the letter may have been taken for a piece of it
            found = (
                [read, line._replace(cut=rest)]
                for letter, rest in _halves(line.cut)
                if (read := read_across(rest, letter))
            )
        elif not is_read and len(line.transcript.text) == 1:
            nearby = compress(pictures, _are_beside(line.cut.box, picture_boxes))
            found = ([read] for picture in nearby if (read := read_across(picture.cut, line.cut)))
        yield from next(found, [line])


def _are_beside(box: Box, others_xyxy: np.ndarray) -> np.ndarray:
    across, down = shared_sides(others_xyxy, np.array(box.xyxy)).T / sizes_of(others_xyxy)[:, 1]
    return (down > 0.5) & (across < 0) & (across > -_FARTHEST)


def _halves(cut: Cut) -> list[tuple[Cut, Cut]]:
    """Its two marks in either order, if it has just two."""
    marks = cut.marks(_LEAST_SPACE * cut.box.height)
    halves = [half for mark in marks if (half := cut.between(*mark))]
    return [(halves[0], halves[1]), (halves[1], halves[0])] if len(halves) == 2 else []


def _is_set_like(letter: Cut, words: Cut) -> bool:
    box, height = letter.box, words.box.height
    contrast = letter.strength.max() / words.strength.max()
    return (
        box.width < _WIDEST * height
        and _LEAST_HEIGHT * height < box.height <= height
        and abs(box.y - words.box.y) <= _LEVEL * height + 1
        and bool(abs(contrast - 1) < _SAME_STRENGTH)
    )


def _read_with(letter: Cut, words: Cut, recogniser: PrintRecogniser) -> Line | None:
    is_first, height = letter.x < words.x, len(words.ink)
    padded = np.pad(letter.ink, ((0, height), (0, 0)))[:height]
    inks = [padded, np.zeros((height, round(_SPACE * height))), words.ink]
    (read,) = recogniser.read([np.hstack(inks if is_first else inks[::-1])])
    sign = read.text.split(" ")[0 if is_first else -1]
    if len(sign) != 1 or not sign.isalnum():
        return None
    own = replace(read, text=sign, columns=(letter.ink.shape[1] / 2,))
    return Line(letter, own, is_read_with_words=True)
