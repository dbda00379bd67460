"""A photo of wireframes to its document."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PIL import Image

from wirelift.core.geometry import bounds
from wirelift.core.nesting import nest, number, reading_order
from wirelift.core.tree import Arrow, Box, Component, Document
from wirelift.core.vocabulary import SCREEN, SKETCH
from wirelift.detection.detections import Detections
from wirelift.detection.detector import Detector
from wirelift.detection.sketches.arrows import find_arrows
from wirelift.detection.sketches.detector import SketchDetector
from wirelift.detection.sketches.fields import with_fields_decided
from wirelift.detection.sketches.flow import with_links, with_names
from wirelift.detection.sketches.guesses import GROUPS, SURE_OF_THING, Guesses
from wirelift.detection.sketches.notes import find_notes, is_writing
from wirelift.detection.sketches.own_parts import own_parts
from wirelift.detection.sketches.page import Page, find_screens, look_at_page
from wirelift.detection.sketches.parts import grown, look_closely, owners, parts_in
from wirelift.detection.sketches.turning import Legibility, upright_page
from wirelift.images.decoding import Picture

_SURE_OF_EMPTY_FRAME = 0.7

Read = Callable[[Document, Image.Image], Document]


class _Screen(NamedTuple):
    """In the pixels of the page's image."""

    xyxy: np.ndarray
    score: float | None  # None if no frame was found
    parts: Detections
    guesses: dict[str, Guesses]  # of the close look; a user's own detector gives none


def parse_sketch(
    picture: Picture,
    detector: SketchDetector,
    own_detector: Detector | None,
    min_score: float | None,
    legibility: Legibility,
    read: Read | None,
    is_upright: bool = False,
    frames: Sequence[Box] = (),
) -> Document:
    """`own_detector` finds the parts, if there is one. `read` adds words and ink.

    `frames` that are given aren't looked for. They are in the file's pixels.
    """
    if is_upright:
        page = look_at_page(detector, picture, 0)
    else:
        page = upright_page(detector, picture, legibility)
    width, height = page.picture.width, page.picture.height
    to_file = np.divide((width, height), page.image.size)
    if frames:
        xyxy = np.array([frame.xyxy for frame in frames]) / np.tile(to_file, 2)
        found = Guesses(xyxy, np.ones(len(xyxy)), np.ones((len(xyxy), 1)))
    else:
        found, page = find_screens(detector, page)
    if own_detector:
        screens = _by_own_detector(own_detector, page, found, min_score)
    else:
        screens = _by_close_looks(detector, page, found, min_score, are_given=bool(frames))
    if not screens:
        return Document(picture.width, picture.height, SKETCH)

    framed = np.array([s.xyxy for s in screens if s.score is not None]).reshape(-1, 4)
    guesses = [screen.guesses for screen in screens if screen.guesses]
    notes, name_scores = find_notes(page, framed, [some["texts"] for some in guesses])
    written = [replace(c, id=f"n{k}") for k, c in enumerate(notes.scaled(*to_file).components())]
    arrows = (find_arrows(page.look, framed) * to_file).round(1).tolist()
    document = Document(
        width,
        height,
        SKETCH,
        number(reading_order([_component(screen, to_file) for screen in screens])),
        turn=page.turn,
        notes=reading_order(written),
        arrows=tuple(Arrow(tuple(tail), tuple(head)) for tail, head in arrows),
    )
    if read:
        document = read(document, page.image)
        document = with_names(
            document, {c.id: s for c, s in zip(written, name_scores, strict=True)}
        )
        document = replace(document, notes=tuple(filter(is_writing, document.notes)))
    if read and guesses:
        things = Guesses.join([some["things"] for some in guesses])
        things = things._replace(xyxy=things.xyxy * np.tile(to_file, 2))
        decided = (
            with_fields_decided(screen, detector.cues, things) for screen in document.screens
        )
        document = replace(document, screens=tuple(decided))
    if min_score:  # doubt about a part's type has lowered its score since it was chosen
        likely = (_scoring_at_least(min_score, screen) for screen in document.screens)
        document = replace(document, screens=tuple(likely))
    return with_links(document)


def _scoring_at_least(least: float, screen: Component) -> Component:
    return screen.changed(lambda x: x.keeping(lambda c: c.score is None or c.score >= least))


def _by_close_looks(
    detector: SketchDetector, page: Page, frames: Guesses, min_score: float | None, are_given: bool
) -> list[_Screen]:
    grey = np.asarray(page.image.convert("L"))
    if not len(frames.xyxy):
        guesses = look_closely(detector, page, grey, np.array((0, 0, *page.image.size)))
        return _unframed(parts_in(guesses, min_score), guesses)
    screens, frames_xyxy = [], frames.xyxy.copy()
    for index, score in enumerate(frames.scores.tolist()):
        guesses = look_closely(detector, page, grey, frames_xyxy[index])
        xyxy = grown(frames_xyxy, index, parts_in(guesses, None))
        if not are_given and (xyxy != frames_xyxy[index]).any():
            frames_xyxy[index], guesses = xyxy, look_closely(detector, page, grey, xyxy)
        parts = parts_in(guesses, min_score)
        parts = parts[owners(parts.xyxy, frames_xyxy) == index]
        if len(parts) or score >= _SURE_OF_EMPTY_FRAME:  # bare paper looks a little like a frame
            screens.append(_Screen(frames_xyxy[index], score, parts, guesses))
    return screens


def _by_own_detector(
    detector: Detector, page: Page, frames: Guesses, min_score: float | None
) -> list[_Screen]:
    parts, frames = own_parts(detector, page.image, frames, min_score)
    if not len(frames.xyxy):
        return _unframed(parts[0], {})
    rows = zip(frames.xyxy, frames.scores.tolist(), parts, strict=True)
    return [_Screen(xyxy, score, own, {}) for xyxy, score, own in rows]


def _unframed(parts: Detections, guesses: dict[str, Guesses]) -> list[_Screen]:
    """With no frames, the one screen is around what was found."""
    return [_Screen(bounds(parts.xyxy), None, parts, guesses)] if len(parts) else []


def _component(screen: _Screen, to_file: np.ndarray) -> Component:
    box = Box.from_xyxy(*screen.xyxy * np.tile(to_file, 2))
    children = nest([_marked(part) for part in screen.parts.scaled(*to_file).components()])
    return Component("", SCREEN, box, screen.score and round(screen.score, 4), children)


def _marked(part: Component) -> Component:
    """Texts and icons are judged when they are read."""
    is_unsure = part.type in GROUPS["things"] and (part.score or 0) < SURE_OF_THING
    return replace(part, doubtful=is_unsure)
