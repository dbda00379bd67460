import numpy as np
import pytest

from wirelift.reading.screenshot.words.cutting import Cut, clear_of

INK = np.zeros((14, 102), np.float32)
INK[1:-1, 1:31] = INK[1:-1, 40:62] = INK[1:-1, 72:101] = 1
LINE = Cut(99, 49, INK, INK * 200, is_on_smooth=False)  # three words, from x = 100 to 200


@pytest.mark.parametrize(
    ("other", "span"),
    [
        ((171, 50, 290, 62), (100, 161)),  # it has the last word
        ((10, 50, 130, 62), (139, 200)),
        ((139, 50, 200, 62), (100, 200)),  # a rival reading of the same words
        ((171, 60, 290, 72), (100, 200)),  # the next row
        ((205, 50, 290, 62), (100, 200)),
    ],
)
def test_a_line_leaves_its_neighbours_letters_alone(other, span):
    assert clear_of(LINE, np.array([other], float)).box.xyxy[::2] == span
