"""Find which way up a page is: the way in which its writing can be read."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from wirelift.core.geometry import sizes_of
from wirelift.core.tree import Box
from wirelift.detection.sketches.detector import SketchDetector
from wirelift.detection.sketches.page import Page, look_at_page
from wirelift.images.decoding import Picture

# From 0 to 1, for boxes in a grey image.
Legibility = Callable[[np.ndarray, Sequence[Box]], float]

_MOST_LINES = 10
_LINE_SHAPE = 1.6  # the least width, over height
_LEAST_LINE_SCORE = 0.2
# Evidence is counted in lines that were read.
_CLEAR = 1.5
_FOR_A_LINE_SEEN = 0.04  # the detector finds few lines in a page that lies on its side
_FOR_NO_TURN = 0.5  # nearly every photo is upright already


class _Evidence(NamedTuple):
    page: Page
    as_it_is: float
    on_its_head: float


def upright_page(detector: SketchDetector, picture: Picture, legibility: Legibility) -> Page:
    def weigh(turn: int) -> _Evidence:
        page = look_at_page(detector, picture, turn)
        texts = page.look.guesses("texts")
        width, height = sizes_of(texts.xyxy).T
        lines = texts.where((width > _LINE_SHAPE * height) & (texts.scores >= _LEAST_LINE_SCORE))
        xyxy = lines.xyxy[np.argsort(-lines.scores, kind="stable")[:_MOST_LINES]]
        grey = np.asarray(page.image.convert("L"))
        views = (
            (grey, xyxy),
            (grey[::-1, ::-1].copy(), page.image.size * 2 - xyxy[:, [2, 3, 0, 1]]),
        )
        read = (
            len(xyxy) * legibility(view, [Box.from_xyxy(*b) for b in boxes])
            for view, boxes in views
        )
        return _Evidence(
            page, *(lines_read + _FOR_A_LINE_SEEN * lines.scores.sum() for lines_read in read)
        )

    seen = {0: weigh(0)}
    if abs(seen[0].as_it_is - seen[0].on_its_head) < _CLEAR:
        seen[90] = weigh(90)
    scores = {turn: one.as_it_is + _FOR_NO_TURN * (turn == 0) for turn, one in seen.items()}
    scores |= {turn + 180: one.on_its_head for turn, one in seen.items()}
    best = max(scores, key=scores.__getitem__)
    return seen[best].page if best in seen else look_at_page(detector, picture, best)
