"""The close look at one screen, which finds its parts."""

from collections.abc import Mapping

import numpy as np

from wirelift.core.geometry import bounds, share_inside, sizes_of
from wirelift.core.vocabulary import CHOICES, NOTE, TYPES
from wirelift.detection.captions import with_captions
from wirelift.detection.detections import Detections
from wirelift.detection.sizing import SCREEN_AREA, view_scale
from wirelift.detection.sketches.detector import SketchDetector
from wirelift.detection.sketches.guesses import GROUPS, NAME, Guesses, voted
from wirelift.detection.sketches.page import Page, around
from wirelift.detection.suppression import drop_duplicates, families

# Hands differ in how large they write, so each screen is seen at two sizes.
_ZOOMS = (0.85, 1.25)
_SHARE_IN_FRAME = 0.6
_LEAST_NOTE_SHARE = 0.5
_MIN_SCORES = {"containers": 0.45, "things": 0.55, "icons": 0.42, "texts": 0.35}


def look_closely(
    detector: SketchDetector, page: Page, frame_xyxy: np.ndarray
) -> dict[str, Guesses]:
    region, scale = (
        around(frame_xyxy, page.image.size),
        view_scale(sizes_of(frame_xyxy), SCREEN_AREA),
    )
    looks = [detector.look_for_parts(page.image, region, scale * zoom) for zoom in _ZOOMS]
    return {group: voted([look.guesses(group) for look in looks]) for group in _MIN_SCORES}


def parts_in(guesses: Mapping[str, Guesses], min_score: float | None) -> Detections:
    """`min_score` stands for every group's own."""
    found = []
    for group, least in _MIN_SCORES.items():
        some = guesses[group]
        some = some.where(some.scores >= (least if min_score is None else min_score))
        found.append(_typed(some.where(~is_note(some)) if group == "texts" else some, group))
    return with_captions(_with_marks(drop_duplicates(Detections.join(found))))


def _with_marks(found: Detections) -> Detections:
    """A checkbox's own little square is often found again, as a button or an icon."""
    xyxy, (width, height) = found.xyxy.copy(), sizes_of(found.xyxy).T
    is_small = np.isin(found.types, ("button", "icon", "text_input", "image")) & (
        width < 1.6 * height
    )
    kept = np.ones(len(found), bool)
    for row in np.flatnonzero(np.isin(found.types, list(CHOICES))):
        start = xyxy[row, [0, 1, 0, 3]] + np.array([-1, 0, 1.3, 0]) * height[row]
        is_mark = is_small & (share_inside(found.xyxy, start[None])[:, 0] > _SHARE_IN_FRAME)
        is_mark &= found.scores < 2 * found.scores[row]  # a faint guess takes nothing sure
        xyxy[row] = bounds(np.vstack([xyxy[row], found.xyxy[is_mark]]))
        kept &= ~is_mark
    return Detections(xyxy, found.types, found.scores)[kept]


def is_note(texts: Guesses) -> np.ndarray:
    return np.asarray(texts.classes @ np.isin(GROUPS["texts"], (NOTE, NAME)) > _LEAST_NOTE_SHARE)


def owners(xyxy: np.ndarray, frames_xyxy: np.ndarray) -> np.ndarray:
    """Each box's frame, or -1 if it is in none."""
    shares = np.c_[np.full(len(xyxy), _SHARE_IN_FRAME), share_inside(xyxy, frames_xyxy)]
    return np.asarray(shares.argmax(axis=1) - 1)


def _typed(guesses: Guesses, group: str) -> Detections:
    """The likeliest class of the likeliest family, which pools its classes' probability."""
    names = np.array(GROUPS[group])
    classes = guesses.classes * np.isin(names, TYPES)
    family = families(names)
    best_family = family[(classes @ (family[:, None] == family)).argmax(axis=1)]
    best = (classes * (best_family[:, None] == family)).argmax(axis=1)
    return Detections(guesses.xyxy, names[best], guesses.scores)
