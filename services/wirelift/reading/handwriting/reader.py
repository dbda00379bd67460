"""Read a page's handwriting, in boxes that a detector has found."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wirelift.core.tree import Box, Reading
from wirelift.models.runtime import Session
from wirelift.models.store import read_model
from wirelift.reading.handwriting.crops import Area, line_strip, text_block
from wirelift.reading.handwriting.decoding import Decoder
from wirelift.reading.handwriting.lines import lines_in
from wirelift.reading.handwriting.symbols import SQUIGGLE
from wirelift.reading.handwriting.vocabulary import Vocabulary

_SQUEEZE = 0.85  # of a line's width, which saves as much time and reads as well
_SURE = 0.3  # nats: the cost of a view's own reading, below which no other view is taken
# Further views of a doubtful line, whose mistakes differ: its stretch, its height, and its slant.
_VARIATIONS = ((1.25, 1.2, 0), (0.7, 0.88, 0), (0.9, 1, -0.25))
_MISFIT = 0.35  # of a box's height
_FAR_WORSE = 1.0  # nats for each letter, by which a view is worse than the best, to be left out


@dataclass(frozen=True)
class WrittenLine:
    area: Area
    readings: list[Reading]  # best first, and never empty


@dataclass(frozen=True)
class _View:
    area: Area
    frames: np.ndarray
    text: str  # by the strokes alone
    cost: float  # of that text, in nats

    @property
    def cost_per_letter(self) -> float:
        return (self.cost + 0.5) / (len(self.text) + 0.5)


class HandwritingReader:
    """Safe to share between threads. `grey` is the whole photo, and boxes are in its pixels."""

    def __init__(self, folder: Path | None = None, threads: int | None = None) -> None:
        model = read_model("handwriting", folder)
        self._recogniser = Session(model.graphs["recogniser.onnx"], threads)
        self._line_finder = Session(model.graphs["line_finder.onnx"], threads)
        vocabulary = Vocabulary.from_bytes(model.graphs["vocabulary.npz"])
        self._decoder = Decoder(model.manifest["letters"], vocabulary)

    def read(self, grey: np.ndarray, boxes: Sequence[Box]) -> list[list[WrittenLine]]:
        """Each box's lines. Give all of a page's boxes at once, since they inform one another."""
        texts = [self._lines(grey, Area.from_xyxy(*box.xyxy)) for box in boxes]
        page = [self._frames(grey, line) for lines in texts for line in lines]
        readings = iter(self._decoder.decode(page))
        return [[WrittenLine(line[0].area, next(readings)) for line in lines] for lines in texts]

    def legibility(self, grey: np.ndarray, boxes: Sequence[Box]) -> float:
        """From 0 to 1, by one quick look at each box: how clearly they read as known words."""
        views = [self._view(grey, Area.from_xyxy(*box.xyxy)) for box in boxes]
        chances = [
            math.exp(-view.cost_per_letter) * self._decoder.listed_share(view.text)
            for view in views
        ]
        return sum(chances) / max(len(chances), 1)

    def sure_reading(self, grey: np.ndarray, box: Box) -> str:
        """By one quick look, in small letters; or "" if the strokes leave any doubt."""
        view = self._view(grey, Area.from_xyxy(*box.xyxy))
        return view.text if view.cost < _SURE else ""

    def _lines(self, grey: np.ndarray, text: Area) -> list[list[_View]]:
        """For each line, one or more views of it, the clearest first."""
        maps = self._line_finder.run(ink=text_block(grey, text)[None, None])[0][0]
        lines = lines_in(maps, text)
        whole = self._view(grey, text)
        if whole.cost < _SURE and (len(lines) < 2 or whole.text == SQUIGGLE):
            return [[whole]]
        if len(lines) > 1:
            return [[self._view(grey, line)] for line in lines]
        views = [whole] + [self._view(grey, line) for line in lines if _differs(line, text)]
        views.sort(key=lambda view: view.cost_per_letter)
        return [[v for v in views if v.cost_per_letter < views[0].cost_per_letter + _FAR_WORSE]]

    def _frames(self, grey: np.ndarray, views: list[_View]) -> list[np.ndarray]:
        frames, clearest = [view.frames for view in views], views[0]
        for stretch, height, slant in _VARIATIONS if clearest.cost >= _SURE else ():
            area = clearest.area._replace(height=clearest.area.height * height)
            frames.append(self._recognised(line_strip(grey, area, stretch, slant)))
        return frames

    def _view(self, grey: np.ndarray, line: Area) -> _View:
        frames = self._recognised(line_strip(grey, line, _SQUEEZE))
        return _View(line, frames, *self._decoder.plain_reading(frames))

    def _recognised(self, strip: np.ndarray) -> np.ndarray:
        return np.exp(self._recogniser.run(ink=strip[None, None])[0][0])


def _differs(line: Area, text: Area) -> bool:
    """Whether the line fills its box so badly that it is worth a view of its own."""
    drop = abs(line.y - text.y) + abs(line.angle) * line.width / 2
    return 2 * drop + abs(line.height - text.height) > _MISFIT * text.height
