"""What the detector saw, and so how sure a reading must be to replace its pixels."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wirelift.core.geometry import share_inside, xyxy_of
from wirelift.core.nesting import flatten
from wirelift.core.tree import Component
from wirelift.core.vocabulary import CHOICES, PICTURES, TEXTS
from wirelift.images.typeface import ink_extent, text_width
from wirelift.reading.screenshot.words.transcribing import Line, boxes_of
from wirelift.reading.text.transcripts import Transcript

NO_OWNER = -1
_NEVER_READ = {"status_bar", "rating", "pager_indicator"}
_DRAWN = PICTURES - {"background_image"} | {"icon", "switch"}
_MARK_WIDTH = 0.9  # of its control's height
_OWNED = 0.4  # of a line, that lies in a detected text

# The least chance that a line is right, for each of its words.
_IN_A_TEXT, _ELSEWHERE, _IF_SUSPECT, _IF_CUT_OFF = 0.6, 0.75, 0.85, 0.98
_LEAST_CHANCE = 0.3  # of a long line, where one doubtful word shouldn't cost all the others
# The same where the recogniser is too sure of itself: Hangul, which is never believed, Vietnamese
# stacked accents, and other Vietnamese letters.
_IF_HARD = {"[가-힣]": 1, "[Ấ-ẫẮ-ẵẾ-ễỐ-ỗ]": 0.9, "[Ạ-ỹ]": 0.6}
_SHORT = 2  # letters
# What an icon isn't mistaken for: a figure, a capital unlike any sign, or two letters.
_UNLIKE_AN_ICON = re.compile(r".*\d.*|[A-HJKMNPRSUWYZ]|[A-Z]{2}|[\u3040-\u9fff]{2}")
# How a plus, a box, a row of asterisks, a tick or the hands of a clock can come out.
_SIGNS = re.compile(r"\W*([一十大口目回田米丨个区凶])(\1|\W)*|[LVv]")
_LOWEST_LETTERS = 6.5  # points; lower capitals are part of an icon, as "PDF" is
_SHAPE_RATIOS = 0.55, 1.3  # of a short text's width, to ours at the same height


class Expectations:
    def __init__(self, screen: Component, height: int, unit: float) -> None:
        """`height` is the image's."""
        found, self._height, self._unit = flatten(screen), height, unit
        marks = [mark for part in screen.walk() if (mark := _mark_of(part))]
        self.texts = [part for part in found if part.type in TEXTS]
        self.others = [part for part in found if part.type not in TEXTS]
        self.text_boxes = xyxy_of(self.texts)
        self.icons = xyxy_of([part for part in found if part.type == "icon"] + marks)
        self.never_read = xyxy_of([part for part in found if part.type in _NEVER_READ] + marks)
        self.pictures = xyxy_of([part for part in found if part.type in _DRAWN])

    def owners(self, lines: Sequence[Line]) -> np.ndarray:
        """For each, the number of the detected text that has most of it, or is wholly in it."""
        boxes = boxes_of(lines)
        shares = np.maximum(
            share_inside(boxes, self.text_boxes), share_inside(self.text_boxes, boxes).T / 2
        )
        return np.hstack([np.full((len(boxes), 1), _OWNED), shares]).argmax(axis=1) + NO_OWNER

    def believed(self, lines: Sequence[Line]) -> np.ndarray:
        boxes = boxes_of(lines)
        in_texts = (self.owners(lines) != NO_OWNER) & ~in_any(boxes, self.icons)
        places = zip(lines, in_texts, in_any(boxes, self.pictures), strict=True)
        return np.array([self._is_believed(*place) for place in places], bool)

    def _is_believed(self, line: Line, in_text: bool, in_picture: bool) -> bool:
        read, box = line.transcript, line.cut.box
        if box.y <= 1 or box.bottom >= self._height - 1:
            return _is_sure(read, _IF_CUT_OFF) and _letters(read) > _SHORT
        if _SIGNS.fullmatch(read.text):
            return False
        if in_text or line.is_read_with_words:
            return is_sure_in_a_text(read)
        if in_picture and not line.cut.is_on_smooth:
            return False
        if box.height < _LOWEST_LETTERS * self._unit and read.text.isupper():
            return False
        if _letters(read) > _SHORT:
            return _is_sure(read, _IF_SUSPECT if in_picture else _ELSEWHERE)
        is_a_word = _letters(read) == _SHORT and not in_picture
        is_plausible = is_a_word or bool(_UNLIKE_AN_ICON.fullmatch(read.text))
        return is_plausible and _is_sure(read, _IF_SUSPECT) and _has_its_shape(line)


def is_sure_in_a_text(read: Transcript) -> bool:
    return _is_sure(read, _IN_A_TEXT if _letters(read) > _SHORT else _ELSEWHERE)


def in_any(xyxy: np.ndarray, holders: np.ndarray) -> np.ndarray:
    return (share_inside(xyxy, holders) > 0.5).any(axis=1)


def _is_sure(read: Transcript, least: float) -> bool:
    floors = (chance for letters, chance in _IF_HARD.items() if re.search(letters, read.text))
    return read.chance > max(least ** len(read.text.split()), _LEAST_CHANCE, *floors)


def _letters(read: Transcript) -> int:
    return sum(map(str.isalnum, read.text))


def _has_its_shape(line: Line) -> bool:
    text, box = line.transcript.text, line.cut.box
    ours = (text_width(text) - 0.05) / sum(ink_extent(text))
    return _SHAPE_RATIOS[0] < box.width / max(box.height, 1) / ours < _SHAPE_RATIOS[1]


def _mark_of(part: Component) -> Component | None:
    """The box or the dot before a caption, which would otherwise be read as its first letter."""
    starts = [child.box.x - part.box.x for child in part.children if child.type in TEXTS]
    if part.type not in CHOICES or not starts or min(starts) < part.box.height / 2:
        return None
    return replace(part, box=replace(part.box, width=min(*starts, _MARK_WIDTH * part.box.height)))
