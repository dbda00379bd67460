import numpy as np
import pytest
from PIL import Image

from wirelift.detection.sketches.detector import Look
from wirelift.detection.sketches.guesses import CLASSES
from wirelift.detection.sketches.notes import find_notes
from wirelift.detection.sketches.page import Page
from wirelift.images.decoding import Picture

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
