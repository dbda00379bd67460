"""Check trees and results that came from outside, before any arithmetic on them."""

from collections.abc import Iterable

import numpy as np

from wirelift.core.artwork import check_color
from wirelift.core.canvas import is_clockwise_frame
from wirelift.core.errors import InputError
from wirelift.core.limits import (
    MAX_CANVAS_SIDE,
    MAX_DEPTH,
    MAX_EXPORTED_COMPONENTS,
    MAX_INK_LENGTH,
    MAX_PAGES,
    MAX_READINGS,
    MAX_RUNS,
    MAX_TEXT_LENGTH,
)
from wirelift.core.spelling import quote
from wirelift.core.tree import TURNS, Component, Document, Result, screens_of

_FARTHEST = MAX_PAGES * MAX_CANVAS_SIDE  # pixels, since a file's pages stand one under another


def check_result(result: Result) -> None:
    roots = (*screens_of(result), *(result.notes if isinstance(result, Document) else ()))
    for root in roots:
        check_tree(root, MAX_EXPORTED_COMPONENTS)
    if (count := sum(1 for root in roots for _ in root.walk())) > MAX_EXPORTED_COMPONENTS:
        raise InputError(f"{count} components are over the limit of {MAX_EXPORTED_COMPONENTS}")
    if isinstance(result, Document):
        _check_pages(result)
        _check_links(result)


def check_tree(screen: Component, most_components: int) -> None:
    waiting = [(screen, 0)]
    for component, depth in waiting:
        _check_place(component, screen)
        if depth > MAX_DEPTH:
            raise InputError(f"{component.id} is nested deeper than the limit of {MAX_DEPTH}")
        _check_content(component)
        waiting += [(child, depth + 1) for child in component.children]
    if (count := len(waiting) - 1) > most_components:
        raise InputError(f"{count} components are over the limit of {most_components}")
    name = quote(screen.id)
    if screen.density and not 0.01 <= screen.density <= 500:
        raise InputError(f"the density of {name} must be from 0.01 to 500")
    if screen.size and not all(1 <= side <= MAX_CANVAS_SIDE for side in screen.size):
        raise InputError(f"the size of {name} must be from 1 to {MAX_CANVAS_SIDE} a side")
    if screen.corners and not is_clockwise_frame(np.array(screen.corners)):
        raise InputError(f"{name} needs four corners, clockwise from the top left")


def _are_within(numbers: Iterable[float], limit: float) -> bool:
    return all(abs(number) <= limit for number in numbers)  # which NaN is not


def _check_place(component: Component, screen: Component) -> None:
    box, (left, top) = component.box, screen.box.xyxy[:2]
    points = (box.xyxy[:2], box.xyxy[2:], *component.corners)
    offsets = (offset for x, y in points for offset in (x - left, y - top))
    is_near = _are_within((left, top), _FARTHEST) and _are_within(offsets, 2 * MAX_CANVAS_SIDE)
    if not (is_near and box.width > 0 and box.height > 0):
        raise InputError(
            f"component {quote(component.id)} needs a box with a size, near the screen"
        )


def _check_content(part: Component) -> None:
    lengths = [
        ("text", len(part.text), MAX_TEXT_LENGTH),
        ("text", sum(len(run.text) for run in part.runs), MAX_TEXT_LENGTH),
        ("name", len(part.name), MAX_TEXT_LENGTH),
        ("ink", sum(len(shape.path) for shape in part.ink), MAX_INK_LENGTH),
        *(("reading", len(reading.text), MAX_TEXT_LENGTH) for reading in part.readings),
    ]
    for field, length, limit in lengths:
        if length > limit:
            raise InputError(
                f"the {field} of {quote(part.id)} is over the limit of {limit:,} characters"
            )
    if len(part.runs) > MAX_RUNS:
        raise InputError(f"the runs of {quote(part.id)} are over the limit of {MAX_RUNS:,}")
    for run in part.runs:
        check_color(run.color)
    if len(part.readings) > MAX_READINGS:
        raise InputError(f"the readings of {quote(part.id)} are over the limit of {MAX_READINGS}")
    if not all(0 <= reading.score <= 1 for reading in part.readings):
        raise InputError(f"each reading of {quote(part.id)} needs a score from 0 to 1")


def _check_pages(document: Document) -> None:
    if len(document.pages) > MAX_PAGES:
        raise InputError(f"{len(document.pages)} pages are over the limit of {MAX_PAGES}")
    for turn in (document.turn, *(page.turn for page in document.pages)):
        if turn not in TURNS:
            raise InputError(f"a turn must be 0, 90, 180 or 270, not {turn}")
    for box in (page.box for page in document.pages):
        if not (_are_within(box.xyxy, _FARTHEST) and min(box.width, box.height) >= 1):
            raise InputError("each page needs a box with a size")
    if len(document.arrows) > MAX_EXPORTED_COMPONENTS:
        raise InputError(f"the arrows are over the limit of {MAX_EXPORTED_COMPONENTS}")
    if not all(_are_within((*arrow.tail, *arrow.head), _FARTHEST) for arrow in document.arrows):
        raise InputError("an arrow's ends must be near the image")


def _check_links(document: Document) -> None:
    """A screen that is passed alone may keep its links to the others."""
    screens = {screen.id for screen in document.screens}
    for part in document.walk() if len(screens) > 1 else ():
        if part.link and part.link not in screens:
            raise InputError(
                f"component {quote(part.id)} links to {quote(part.link)}, which is no screen's id"
            )
