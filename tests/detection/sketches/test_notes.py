import numpy as np
import pytest
from PIL import Image

from helpers import part
from wirelift.detection.sketches.detector import Look
from wirelift.detection.sketches.guesses import CLASSES
from wirelift.detection.sketches.notes import find_notes, is_writing
from wirelift.detection.sketches.page import Page
from wirelift.images.decoding import Picture
from wirelift.reading.tracing import trace

FRAME, OTHER_FRAME = (50, 100, 350, 700), (450, 100, 750, 700)
BESIDE, INSIDE, IN_THE_OTHER = (100, 720, 300, 760), (100, 200, 300, 240), (500, 200, 700, 240)


def page_with(*regions):
    """Each region is a class, its probability, and a box."""
    names, scores, boxes = zip(*regions, strict=True)
    probabilities = (np.array(names)[:, None] == (*CLASSES, "")) * np.array(scores)[:, None]
    look = Look(np.array(boxes, float), probabilities, *[np.zeros(2)] * 4)
    return Page(0, Picture(800, 800, Image.new("RGB", (800, 800))), look)


@pytest.mark.parametrize(
    ("region", "frames", "is_kept"),
    [
        (("note", 0.55, BESIDE), [FRAME], True),
        (("text", 0.9, BESIDE), [FRAME], True),
        (("text", 0.55, BESIDE), [FRAME], False),
        (("text", 0.9, INSIDE), [FRAME], False),
        (("text", 0.9, IN_THE_OTHER), [FRAME], False),
        (("text", 0.9, BESIDE), [], False),
    ],
)
def test_sure_writing_beside_the_screens_is_a_note(region, frames, is_kept):
    page = page_with(region, ("screen", 0.9, OTHER_FRAME))
    notes, _ = find_notes(page, np.array(frames, float).reshape(-1, 4), [])
    assert notes.xyxy.tolist() == [pytest.approx(region[2])] * is_kept


@pytest.mark.parametrize(("close_box", "count"), [(INSIDE, 1), ((100, 90, 300, 120), 0)])
def test_writing_across_a_frames_edge_is_a_note_unless_the_screen_has_it(close_box, count):
    page = page_with(("text", 0.9, (100, 80, 300, 120)))
    close = page_with(("text", 0.9, close_box)).look.guesses("texts")
    notes, _ = find_notes(page, np.array([FRAME], float), [close])
    assert len(notes) == count


def test_a_line_of_a_note_is_not_another_note():
    whole, line = (400, 100, 700, 250), (400, 100, 600, 140)
    page = page_with(("note", 0.6, whole), ("note", 0.9, line), ("note", 0.9, BESIDE))
    notes, _ = find_notes(page, np.array([FRAME], float), [])
    assert sorted(notes.xyxy.round().tolist()) == [list(BESIDE), list(whole)]


@pytest.mark.parametrize(
    ("text", "is_inked", "score", "is_kept"),
    [
        ("Tabs", False, 0.5, True),
        ("", True, 0.9, True),
        ("", True, 0.6, False),
        ("", False, 1, False),
    ],
)
def test_an_unread_note_is_kept_if_it_surely_is_one(text, is_inked, score, is_kept):
    ink = trace(np.pad(np.ones((10, 30), np.float32), 5)) if is_inked else ()
    note = part("note", 0, 0, 40, 20, text=text, ink=ink, score=score)
    assert is_writing(note) == is_kept
