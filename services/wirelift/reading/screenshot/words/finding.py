"""Find and transcribe a screen's lines. Where it can be, each is found from its pixels, whole."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from wirelift.core.geometry import areas, share_inside, sizes_of, xyxy_of
from wirelift.core.tree import Box
from wirelift.reading.pixels import Colors, Mask, window
from wirelift.reading.screenshot.words.cutting import Cut, clear_of, cut_busy, cut_calm
from wirelift.reading.screenshot.words.expectations import Expectations, in_any
from wirelift.reading.screenshot.words.grouping import group_lines
from wirelift.reading.screenshot.words.lone_letters import with_lone_letters
from wirelift.reading.screenshot.words.marks import find_marks
from wirelift.reading.screenshot.words.transcribing import Line, boxes_of, transcribed
from wirelift.reading.text.recogniser import PrintRecogniser

_MOST_LINES = 3_000
_WITHIN, _RIVAL = 0.7, 0.3  # of one line, that lies in another
_UNEXPLAINED = 0.25  # of a detected text's edges, beyond which it is looked at again
_LEAST_EDGES = 0.02  # of its pixels
_CLEAR = 45  # grey levels; some letters of a fainter line may have shown no edge


@dataclass(frozen=True)
class LineFinder:
    colors: Colors
    edges: Mask
    unit: float
    expected: Expectations
    recogniser: PrintRecogniser

    def lines(self) -> list[Line]:
        lines = self._on_calm_grounds()
        lines = self._with_better(lines, transcribed(self._unexplained(lines), self.recogniser))
        return list(with_lone_letters(lines, self.expected.believed(lines), self.recogniser))

    def _on_calm_grounds(self) -> list[Line]:
        expected, marks = self.expected, find_marks(self.edges, self.unit)
        xyxy = group_lines(marks, expected.text_boxes, expected.icons, self.unit)
        xyxy = xyxy[~in_any(xyxy, expected.never_read)]
        longest = xyxy[np.argsort(-sizes_of(xyxy)[:, 0], kind="stable")[:_MOST_LINES]]
        cuts = [cut for box in longest for cut in cut_calm(self.colors, Box.from_xyxy(*box))]
        boxes = xyxy_of(cuts)
        # A photo has no end of small marks.
        is_tried = ~in_any(boxes, expected.pictures) | in_any(boxes, expected.text_boxes)
        is_tried |= np.array([cut.is_on_smooth for cut in cuts], bool)
        is_within = (share_inside(boxes, boxes) > _WITHIN) & (areas(boxes)[:, None] < areas(boxes))
        is_inner = is_within[:, is_tried].any(axis=1)
        lines = transcribed(list(compress(cuts, is_tried & ~is_inner)), self.recogniser)
        # What lies within a line is part of a letter if that was read, and else may be a badge's.
        is_tried &= ~in_any(boxes, boxes_of(lines)[expected.believed(lines)])
        return lines + transcribed(list(compress(cuts, is_tried & is_inner)), self.recogniser)

    def _unexplained(self, lines: list[Line]) -> list[Cut]:
        """The lines of each detected text that is on a photo, or faint, or touches something."""
        is_icon = np.zeros_like(self.edges)
        for box in np.vstack([self.expected.icons, self.expected.never_read]):
            is_icon[window(Box.from_xyxy(*box))] = True
        left, believed = self.edges & ~is_icon, self.expected.believed(lines)
        for line, is_read in zip(lines, believed, strict=True):
            is_known = is_read or line.transcript.is_unknown_script or line.is_icon
            if is_known and line.cut.strength.max() > _CLEAR:
                left[window(line.cut.box, 2)] = False
        cuts = []
        for box in (text.box for text in self.expected.texts):
            edges = self.edges[window(box)].sum()
            if edges < _LEAST_EDGES * box.area or left[window(box)].sum() > _UNEXPLAINED * edges:
                cuts += cut_busy(self.colors, box, is_icon, self.unit)
        read = boxes_of(lines)[believed]
        return [own for cut in cuts if (own := clear_of(cut, read))]

    def _with_better(self, lines: list[Line], others: list[Line]) -> list[Line]:
        """Each of the others replaces the lines in its place if it reads more letters."""
        everything, boxes = lines + others, boxes_of(lines + others)
        letters = [len(line.transcript.text) for line in everything]
        worths = letters * self.expected.believed(everything)
        is_kept = np.arange(len(everything)) < len(lines)
        for number in range(len(lines), len(everything)):
            own = boxes[number : number + 1]
            shares = np.maximum(share_inside(own, boxes)[0], share_inside(boxes, own)[:, 0])
            is_rival = is_kept & (shares > _RIVAL)
            if not is_rival.any() or worths[number] > worths[is_rival].sum():
                is_kept[is_rival], is_kept[number] = False, True
        return list(compress(everything, is_kept))
