import numpy as np
import pytest

from wirelift.detection.captions import with_captions
from wirelift.detection.detections import Detections


@pytest.mark.parametrize(
    ("found", "added"),
    [
        ({"checkbox": (10, 0, 110, 20)}, [[32, 0, 110, 20]]),
        ({"radio_button": (10, 0, 110, 20), "text": (0, 50, 90, 70)}, [[32, 0, 110, 20]]),
        ({"checkbox": (10, 0, 110, 20), "link": (40, 2, 100, 18)}, []),
        ({"checkbox": (10, 0, 32, 20)}, []),
        ({"checkbox": (10, 0, 110, 20), "text": (32, 0, 200, 20)}, []),
        ({"radio_button": (0, 0, 120, 30), "image": (40, 2, 118, 28)}, []),
        ({"button": (10, 0, 110, 20)}, []),
    ],
)
def test_only_a_wide_choice_with_nothing_in_it_gets_a_caption(found, added):
    xyxy = np.array(list(found.values()), float)
    result = with_captions(Detections(xyxy, np.array(list(found)), np.ones(len(found))))
    assert result.xyxy.tolist() == xyxy.tolist() + added
    assert list(result.types) == [*found] + ["text"] * len(added)
