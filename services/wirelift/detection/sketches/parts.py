"""The close look at one screen, which finds its parts."""

from collections.abc import Mapping

import numpy as np

from wirelift.core.geometry import bounds, iou, share_inside, shared_sides, sizes_of
from wirelift.core.vocabulary import CONTROLS, NOTE, TEXTS, TYPES
from wirelift.detection.captions import with_captions
from wirelift.detection.detections import Detections
from wirelift.detection.sizing import SCREEN_AREA, view_scale
from wirelift.detection.sketches.detector import SketchDetector
from wirelift.detection.sketches.guesses import GROUPS, NAME, SURE_OF_THING, Guesses, voted
from wirelift.detection.sketches.page import Page, around
from wirelift.detection.sketches.pieces import with_marks, without_fragments
from wirelift.detection.sketches.second_opinion import reconsidered
from wirelift.detection.suppression import drop_duplicates, families

# Hands differ in how large they write, so each screen is seen at two sizes.
_ZOOMS = (0.85, 1.25)
_SHARE_IN_FRAME, _FRAME_IOU = 0.6, 0.8
_LEAST_NOTE_SHARE = 0.5
_BETWEEN_SIDES, _TOUCHING = 0.8, 0.02  # of a part's width; of a frame's height
_STRADDLING = 0.3  # of a text's height
_MIN_SCORES = {"containers": 0.45, "things": 0.52, "icons": 0.42, "texts": 0.3}


def look_closely(
    detector: SketchDetector, page: Page, grey: np.ndarray, frame_xyxy: np.ndarray
) -> dict[str, Guesses]:
    """`grey` is the page's image."""
    region, scale = (
        around(frame_xyxy, page.image.size),
        view_scale(sizes_of(frame_xyxy), SCREEN_AREA),
    )
    looks = [detector.look_for_parts(page.image, region, scale * zoom) for zoom in _ZOOMS]
    guesses = {group: voted([look.guesses(group) for look in looks]) for group in _MIN_SCORES}
    # A frame's own outline looks like a dialog or a card.
    is_frame = iou(guesses["containers"].xyxy, frame_xyxy[None])[:, 0] > _FRAME_IOU
    guesses["containers"] = guesses["containers"].where(~is_frame)
    return reconsidered(guesses, detector, grey, frame_xyxy)


def parts_in(guesses: Mapping[str, Guesses], min_score: float | None) -> Detections:
    """`min_score` stands for every group's own."""
    found = []
    for group, least in _MIN_SCORES.items():
        some = guesses[group]
        some = some.where(some.scores >= (least if min_score is None else min_score))
        if group == "texts":
            some = without_fragments(some.where(~is_note(some)))
        found.append(_typed(some, group))
    return with_captions(with_marks(drop_duplicates(Detections.join(found))))


def grown(frames_xyxy: np.ndarray, index: int, parts: Detections) -> np.ndarray:
    """That frame, with the sure controls and texts that it cuts off at its top or its foot."""
    frame = frames_xyxy[index]
    across, down = shared_sides(parts.xyxy, frame).T
    widths, heights = sizes_of(parts.xyxy).T
    touches = np.isin(parts.types, list(CONTROLS)) & (down > -_TOUCHING * sizes_of(frame)[1])
    # A text that only touches the frame may be its name.
    straddles = np.isin(parts.types, list(TEXTS)) & (down > _STRADDLING * heights)
    is_cut_off = (
        (touches | straddles)
        & (parts.scores > SURE_OF_THING)
        & (owners(parts.xyxy, frames_xyxy) < 0)
        & (across > _BETWEEN_SIDES * widths)
    )
    return bounds(np.vstack([frame, parts.xyxy[is_cut_off]]))


def is_note(texts: Guesses) -> np.ndarray:
    return np.asarray(texts.classes @ np.isin(GROUPS["texts"], (NOTE, NAME)) > _LEAST_NOTE_SHARE)


def owners(xyxy: np.ndarray, frames_xyxy: np.ndarray) -> np.ndarray:
    """Each box's frame, or -1 if it is in none."""
    shares = np.c_[np.full(len(xyxy), _SHARE_IN_FRAME), share_inside(xyxy, frames_xyxy)]
    return np.asarray(shares.argmax(axis=1) - 1)


def _typed(guesses: Guesses, group: str) -> Detections:
    """The likeliest class of the likeliest family, scored by the chance of that family."""
    names = np.array(GROUPS[group])
    classes = guesses.classes * np.isin(names, TYPES)
    family = families(names)
    best_family = family[(classes @ (family[:, None] == family)).argmax(axis=1)]
    own = classes * (best_family[:, None] == family)
    return Detections(guesses.xyxy, names[own.argmax(axis=1)], guesses.scores * own.sum(axis=1))
