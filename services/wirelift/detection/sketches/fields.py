"""Button or field? Both are drawn as a box, so their words and their neighbours help to tell.

This is a logistic regression on named cues, added to the detector's own opinion.
"""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
from scipy.special import expit

from wirelift.core.geometry import iou, shared_sides, xyxy_of
from wirelift.core.tree import Component
from wirelift.core.vocabulary import TEXTS
from wirelift.detection.sketches.guesses import GROUPS, SURE_OF_THING, Guesses
from wirelift.detection.suppression import families

BUTTON, FIELD = "button", "text_input"
_IS_BUTTON, _IS_FIELD = (families(GROUPS["things"]) == name for name in (BUTTON, FIELD))
_CUES_WEIGHT = 0.6  # against the detector's, which has already seen the shape
_SAME_BOX = 0.8  # IoU; a field that is only a line comes from none of the guesses
_NEAR_LINES = 2.5  # how far away a label may be, in heights of the box


def with_fields_decided(
    screen: Component, weights: Mapping[str, float], things: Guesses
) -> Component:
    """`things` are the detector's guesses, from which the screen's controls came."""

    def decided(part: Component) -> Component:
        overlaps = iou(xyxy_of([part]), things.xyxy)[0]
        if part.type not in (BUTTON, FIELD) or overlaps.max(initial=0) < _SAME_BOX:
            return part
        guess = things.classes[overlaps.argmax()]
        field, button = guess[_IS_FIELD].sum(), guess[_IS_BUTTON].sum()
        read = sum(weights.get(cue, 0) * strength for cue, strength in cues(part, screen))
        odds = math.log(field / button) + _CUES_WEIGHT * read
        score = float(things.scores[overlaps.argmax()] * (field + button) * expit(abs(odds)))
        kind = FIELD if odds > 0 else BUTTON
        return replace(part, type=kind, score=round(score, 4), doubtful=score < SURE_OF_THING)

    return screen.changed(decided)


def cues(part: Component, screen: Component) -> Iterator[tuple[str, float]]:
    box, captions = part.box, [child for child in part.children if child.type in TEXTS]
    yield "always", 1
    yield f"shape {round(2 * math.log(box.width / box.height))}", 1
    yield f"width {round(2 * math.log(box.width / screen.box.width))}", 1
    yield f"holds {' '.join(sorted({child.type for child in part.children}))}", 1
    for caption in captions[:1]:
        yield f"indent {round(8 * (caption.box.centre[0] - box.centre[0]) / box.width)}", 1
        yield f"fills {round(4 * caption.box.width / box.width)}", 1
        yield from _word_cues("says", caption.text)

    others = [other for other in screen.walk() if other.type in TEXTS | {BUTTON, FIELD}]
    others = [other for other in others if other.box != box and other not in captions]
    xyxy = xyxy_of(others)
    across, down = shared_sides(xyxy, np.array(box.xyxy)).T / box.height
    sides = {
        "left": np.where((down > 0.3) & (xyxy[:, 0] < box.x), -across, np.inf),
        "right": np.where((down > 0.3) & (xyxy[:, 2] > box.right), -across, np.inf),
        "above": np.where((across > 0) & (xyxy[:, 3] < box.centre[1]), -down, np.inf),
        "below": np.where((across > 0) & (xyxy[:, 1] > box.centre[1]), -down, np.inf),
    }
    for side, gaps in sides.items():
        if gaps.min(initial=np.inf) > _NEAR_LINES:
            continue
        nearest = others[gaps.argmin()]
        if nearest.type not in TEXTS:
            yield f"{side} box {round(2 * math.log(nearest.box.width / box.width))}", 1
        elif not captions and side in ("left", "above"):
            yield f"{side} label", 1
            yield from _word_cues("label", nearest.text)
        else:
            yield f"{side} text", 1


def _word_cues(place: str, text: str) -> Iterator[tuple[str, float]]:
    """Runs of letters too, which survive a misreading and are shared between languages."""
    words = re.findall(r"\w+|[:@*?]|\.\.", text.casefold())
    runs = [f"<{word}>"[k : k + 4] for word in words for k in range(len(word) - 1)]
    for kind, found in (("word", words), ("run", runs)):
        yield from ((f"{place} {kind} {one}", len(found) ** -0.5) for one in found)
