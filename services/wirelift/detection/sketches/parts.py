"""The close look at one screen, which finds its parts."""

from collections.abc import Mapping

import numpy as np

from wirelift.core.geometry import bounds, share_inside, shared_sides, sizes_of
from wirelift.core.vocabulary import CHOICES, CONTROLS, NOTE, TYPES
from wirelift.detection.captions import with_captions
from wirelift.detection.detections import Detections
from wirelift.detection.sizing import SCREEN_AREA, view_scale
from wirelift.detection.sketches.detector import SketchDetector
from wirelift.detection.sketches.guesses import GROUPS, NAME, SURE_OF_THING, Guesses, voted
from wirelift.detection.sketches.page import Page, around
from wirelift.detection.sketches.second_opinion import reconsidered
from wirelift.detection.suppression import drop_duplicates, families

# Hands differ in how large they write, so each screen is seen at two sizes.
_ZOOMS = (0.85, 1.25)
_SHARE_IN_FRAME = 0.6
_LEAST_NOTE_SHARE = 0.5
_PIECE, _MOST_COVERED = 0.8, 0.6  # of a piece in its whole; of a whole in its pieces' bounds
_LIKELY_WHOLE = 0.5
_TOUCHING = 0.02  # of a frame's height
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
    return with_captions(_with_marks(drop_duplicates(Detections.join(found))))


def without_fragments(texts: Guesses) -> Guesses:
    """A sure word mustn't displace the likely text that it is in, and so lose the other words."""
    is_piece = share_inside(texts.xyxy, texts.xyxy) > _PIECE
    np.fill_diagonal(is_piece, False)
    kept = np.ones(len(is_piece), bool)
    for whole in np.flatnonzero((texts.scores > _LIKELY_WHOLE) & is_piece.any(axis=0)):
        pieces = is_piece[:, whole]
        if share_inside(texts.xyxy[[whole]], bounds(texts.xyxy[pieces])[None]) < _MOST_COVERED:
            kept &= ~pieces
    return texts.where(kept)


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
        if (is_mark & (found.types == "icon") & (found.scores > found.scores[row])).any():
            kept[row] = False  # it was an icon before some words
            continue
        is_mark &= found.scores < 2 * found.scores[row]  # a faint guess takes nothing sure
        xyxy[row] = bounds(np.vstack([xyxy[row], found.xyxy[is_mark]]))
        kept &= ~is_mark
    return Detections(xyxy, found.types, found.scores)[kept]


def grown(frames_xyxy: np.ndarray, index: int, parts: Detections) -> np.ndarray:
    """That frame, with the sure controls that it cuts off at its top or its foot."""
    frame = frames_xyxy[index]
    across, down = shared_sides(parts.xyxy, frame).T
    is_cut_off = (
        np.isin(parts.types, list(CONTROLS))
        & (parts.scores > SURE_OF_THING)
        & (owners(parts.xyxy, frames_xyxy) < 0)
        & (across > _PIECE * sizes_of(parts.xyxy)[:, 0])
        & (down > -_TOUCHING * sizes_of(frame)[1])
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
