"""Button or field? Both are drawn as a box, so their words and their neighbours help to tell.

This is a logistic regression on named cues, added to the detector's own opinion.
"""

import math
from collections.abc import Mapping
from dataclasses import replace

from scipy.special import expit

from wirelift.core.geometry import iou, xyxy_of
from wirelift.core.tree import Component
from wirelift.detection.sketches.field_cues import BUTTON, FIELD, cues_by_box
from wirelift.detection.sketches.guesses import GROUPS, SURE_OF_THING, Guesses
from wirelift.detection.suppression import families

_IS_BUTTON, _IS_FIELD = (families(GROUPS["things"]) == name for name in (BUTTON, FIELD))
_CUES_WEIGHT = 0.6  # against the detector's, which has already seen the shape
_SAME_BOX = 0.8  # IoU; a field that is only a line comes from none of the guesses


def with_fields_decided(
    screen: Component, weights: Mapping[str, float], things: Guesses
) -> Component:
    """`things` are the detector's guesses, from which the screen's controls came."""
    cues = cues_by_box(screen)

    def decided(part: Component) -> Component:
        overlaps = iou(xyxy_of([part]), things.xyxy)[0]
        if part.type not in (BUTTON, FIELD) or overlaps.max(initial=0) < _SAME_BOX:
            return part
        guess = things.classes[overlaps.argmax()]
        field, button = guess[_IS_FIELD].sum(), guess[_IS_BUTTON].sum()
        read = sum(weights.get(cue, 0) * strength for cue, strength in cues[part.box].items())
        odds = math.log(field / button) + _CUES_WEIGHT * read
        score = float(things.scores[overlaps.argmax()] * (field + button) * expit(abs(odds)))
        kind = FIELD if odds > 0 else BUTTON
        return replace(part, type=kind, score=round(score, 4), doubtful=score < SURE_OF_THING)

    return screen.changed(decided)
