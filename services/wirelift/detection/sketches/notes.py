"""Writing about the design: names and remarks beside the screens, and remarks inside them."""

from collections.abc import Sequence

import numpy as np

from wirelift.core.geometry import share_inside
from wirelift.core.tree import Component
from wirelift.core.vocabulary import NOTE
from wirelift.detection.detections import Detections
from wirelift.detection.sketches.guesses import GROUPS, NAME, Guesses, voted
from wirelift.detection.sketches.page import Page
from wirelift.detection.sketches.parts import is_note, owners
from wirelift.detection.sketches.pieces import outermost

_LEAST_SCORE, _SURE_OF_WRITING, _SURE_OF_UNREAD = 0.5, 0.65, 0.7
_MOST_TAKEN = 0.3  # of a text's area


def find_notes(
    page: Page, frames_xyxy: np.ndarray, close_texts: Sequence[Guesses]
) -> tuple[Detections, list[float]]:
    """The notes, and how much each looks like a screen's name.

    The look at the page finds those outside the frames, and each close look those inside its own.
    """
    on_page = page.look.guesses("texts")
    outside = on_page.where(owners(on_page.xyxy, frames_xyxy) < 0)
    inside = [x.where(owners(x.xyxy, frames_xyxy) == k) for k, x in enumerate(close_texts)]
    texts = Guesses.join([outside, *inside])
    notes = voted([texts.where(is_note(texts) & (texts.scores >= _LEAST_SCORE))])
    if len(frames_xyxy):
        screens = page.look.guesses("screens")
        likely_xyxy = screens.xyxy[screens.scores >= _LEAST_SCORE]
        beside = outside.where(owners(outside.xyxy, likely_xyxy) < 0)
        taken = [notes.xyxy, *(x.xyxy[x.scores >= _LEAST_SCORE] for x in inside)]
        notes = Guesses.join([notes, _strays(beside, np.vstack(taken))])
    notes = outermost(notes)
    xyxy = notes.xyxy.clip(0, page.image.size * 2)
    found = Detections(xyxy, np.full(len(xyxy), NOTE), notes.scores)
    return found, notes.classes[:, GROUPS["texts"].index(NAME)].tolist()


def is_writing(note: Component) -> bool:
    """Asked once it is read. A punched hole or the grain of a desk looks a little like a note."""
    return bool(note.text or (note.ink and (note.score or 0) >= _SURE_OF_UNREAD))


def _strays(texts: Guesses, taken_xyxy: np.ndarray) -> Guesses:
    """Writing that is on no screen would be lost, however little it looks like a note."""
    is_clear = share_inside(texts.xyxy, taken_xyxy).max(axis=1, initial=0) < _MOST_TAKEN
    return texts.where(is_clear & (texts.scores >= _SURE_OF_WRITING))
