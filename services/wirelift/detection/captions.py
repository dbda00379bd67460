"""The captions that the detector leaves out, because each is nearly all of its control."""

import numpy as np

from wirelift.components.geometry import share_inside, sizes_of
from wirelift.components.vocabulary import CHOICES, TEXTS
from wirelift.detection.detections import Detections

# In heights of the control.
_MARK_AND_GAP = 1.1
_LEAST_WIDTH = 2.2
_HELD = 0.6


def with_captions(found: Detections) -> Detections:
    """Give a wide checkbox or radio button that holds no text the text after its mark."""
    choices = found[np.isin(found.types, list(CHOICES))]
    texts = found.xyxy[np.isin(found.types, list(TEXTS))]
    width, height = sizes_of(choices.xyxy).T
    is_bare = ~(share_inside(texts, choices.xyxy) > _HELD).any(axis=0)
    xyxy = choices.xyxy + np.outer(height, (_MARK_AND_GAP, 0, 0, 0))
    captions = Detections(xyxy, np.full(len(xyxy), "text"), choices.scores)
    return Detections.join([found, captions[is_bare & (width > _LEAST_WIDTH * height)]])
