"""The sketch detector's classes, and one guess for each thing from its overlapping regions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wirelift.core.geometry import iou
from wirelift.core.vocabulary import NOTE, SCREEN, TYPES
from wirelift.detection.suppression import LEAST_SCORE

NAME = "name"  # a note that is a screen's name
CLASSES = (*TYPES, NOTE, NAME)
# Doubt between the classes of a group is no doubt that something is there.
GROUPS = {
    "screens": (SCREEN,),
    "containers": (
        "container", "status_bar", "toolbar", "tab_bar", "bottom_navigation", "button_bar",
        "drawer", "modal", "card", "list", "list_item", "table",
    ),
    "things": (
        "image", "background_image", "video", "map", "web_view", "advertisement", "divider",
        "button", "text_input", "text_area", "dropdown", "checkbox", "radio_button", "switch",
        "slider", "stepper", "date_picker", "rating", "pager_indicator",
    ),
    "icons": ("icon",),
    "texts": ("text", "heading", "paragraph", "link", NOTE, NAME),
}  # fmt: skip

SURE_OF_THING = 0.6  # the score under which one is doubtful
_SAME_THING_IOU, _VOTING_IOU = 0.4, 0.55


class Guesses(NamedTuple):
    """Boxes of one group."""

    xyxy: np.ndarray  # N, 4
    scores: np.ndarray  # N
    classes: np.ndarray  # N, the group's classes

    @classmethod
    def join(cls, some: Sequence["Guesses"]) -> "Guesses":
        return cls(*(np.concatenate(column) for column in zip(*some, strict=True)))

    def where(self, rows: np.ndarray) -> "Guesses":
        return Guesses(*(column[rows] for column in self))


def columns_of(group: str) -> list[int]:
    return [CLASSES.index(name) for name in GROUPS[group]]


def guesses_in(xyxy: np.ndarray, probabilities: np.ndarray, group: str) -> Guesses:
    """From (R, 4) regions, and their (R, CLASSES and background) probabilities."""
    classes = probabilities[:, columns_of(group)]
    scores = classes.sum(axis=1)
    likely = scores >= LEAST_SCORE
    return voted([Guesses(xyxy[likely], scores[likely], classes[likely] / scores[likely, None])])


def voted(looks: list[Guesses]) -> Guesses:
    """One guess for each thing: the weighted mean of those near the best, scored by every look."""
    look = np.repeat(np.arange(len(looks)), [len(one.scores) for one in looks])
    xyxy, scores, classes = (column.astype(float) for column in Guesses.join(looks))
    free, kept = np.ones(len(scores), bool), []
    for best in np.argsort(-scores, kind="stable"):
        if not free[best]:
            continue
        overlap = iou(xyxy[best : best + 1], xyxy)[0] * free
        overlap[best] = 1
        votes = scores**2 * (overlap >= _VOTING_IOU)
        same = overlap >= _SAME_THING_IOU
        xyxy[best], classes[best] = votes @ xyxy / votes.sum(), votes @ classes / votes.sum()
        scores[best] = np.mean(
            [scores[same & (look == k)].max(initial=0) for k in range(len(looks))]
        )
        free &= ~same
        kept.append(best)
    return Guesses(xyxy[kept], scores[kept], classes[kept])
