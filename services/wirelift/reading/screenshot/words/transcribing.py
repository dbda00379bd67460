"""Read cut lines, around the icons and emoji that stand among their words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wirelift.core.geometry import xyxy_of
from wirelift.reading.pixels import runs
from wirelift.reading.screenshot.words.cutting import Cut
from wirelift.reading.screenshot.words.repeats import read_with_repeats
from wirelift.reading.text.recogniser import PrintRecogniser
from wirelift.reading.text.transcripts import Transcript

# In heights of the line.
_WIDEST_ICON = 2
_LEAST_GAP = 0.11  # a line is never split at a narrower one, which may be within a word
_COVERED = 0.4  # of some marks, or of where the recogniser saw a picture


class Line(NamedTuple):
    cut: Cut
    transcript: Transcript
    is_read_with_words: bool = False  # it is one letter, which its neighbours vouch for

    @property
    def is_icon(self) -> bool:
        height, width = self.cut.ink.shape
        return bool(self.transcript.pictures) and width < _WIDEST_ICON * height

    @property
    def is_unread_writing(self) -> bool:
        """If it wasn't believed: whether it is words nonetheless."""
        height, width = self.cut.ink.shape
        has_letters = self.transcript.is_unknown_script or len(self.transcript.text) > 2
        return has_letters and width > _WIDEST_ICON * height


def boxes_of(lines: Sequence[Line]) -> np.ndarray:
    return xyxy_of(line.cut for line in lines)


def transcribed(cuts: Sequence[Cut], recogniser: PrintRecogniser) -> list[Line]:
    """A line that has pictures gives one for each, and one for the words between each two."""
    lines, pieces = [], []
    for cut, transcript in zip(cuts, read_with_repeats(cuts, recogniser), strict=True):
        parts = _parted(cut, transcript.pictures) if transcript.pictures else []
        if len(parts) < 2:
            lines.append(Line(cut, transcript))
            continue
        lines += [Line(part, transcript) for part, is_picture in parts if is_picture]
        pieces += [part for part, is_picture in parts if not is_picture]
    return lines + transcribed(pieces, recogniser) if pieces else lines


def _parted(cut: Cut, pictures: Sequence[tuple[float, float]]) -> list[tuple[Cut, bool]]:
    """Each part, and whether it is a picture."""
    marks = np.array(cut.marks(_LEAST_GAP * len(cut.ink))).reshape(-1, 2)
    starts, ends = np.array(pictures).T
    shared = (np.minimum(marks[:, 1:], ends) - np.maximum(marks[:, :1], starts)).clip(min=0)
    is_picture = (shared > _COVERED * np.minimum(np.diff(marks), ends - starts)).any(axis=1)
    return [
        (part, kind)
        for kind in (True, False)
        for first, end in runs(is_picture == kind)
        if (part := cut.between(int(marks[first, 0]), int(marks[end - 1, 1])))
    ]
