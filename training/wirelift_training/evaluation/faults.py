"""What is wrong with a laid-out screen, judged from its boxes alone. Screens here are in points."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from wirelift.core.geometry import shared_sides, xyxy_of
from wirelift.core.tree import Component
from wirelift.core.vocabulary import BUTTONS, FIELDS, PICTURES, TEXTS

Count = tuple[int, int]  # how many are faulty, of how many

_KEPT_APART = BUTTONS | FIELDS | {"card"}
# In points.
_TOUCHING, _EVEN, _PARTNERS, _SMALL_PICTURE = 4, 1.5, 24, 100
_MEANT_EVEN = 0.2  # of a length; what differs by more was meant to differ


def _gaps(a: list[Component], b: list[Component]) -> np.ndarray:
    return -shared_sides(xyxy_of(a)[:, None], xyxy_of(b)[None]).min(axis=2)


def touching(screen: Component) -> Count:
    """Controls and cards that touch another, or the side of the screen."""
    faulty = total = 0
    for parent in screen.walk():
        parts = [part for part in parent.children if part.type in _KEPT_APART]
        gaps = _gaps(parts, parts) + np.diag([np.inf] * len(parts))
        for part, own in zip(parts, gaps, strict=True):
            faulty += min(*own, part.box.x, screen.box.width - part.box.right) < _TOUCHING
        total += len(parts)
    return int(faulty), total


def uneven(screen: Component) -> Count:
    """Neighbours of one type that are nearly, but not quite, in line and of one size."""
    faulty = total = 0
    for parent in screen.walk():
        alike = defaultdict(list)
        for part in parent.children:
            if part.type in _KEPT_APART | PICTURES | {"icon"}:
                alike[part.type].append(part.box)
        for a, b in (pair for boxes in alike.values() for pair in pairwise(boxes)):
            is_row = (
                abs(a.centre[0] - b.centre[0]) / a.width > abs(a.centre[1] - b.centre[1]) / a.height
            )
            across = slice(is_row, None, 2)
            error = np.abs(np.subtract(a.xyxy[across], b.xyxy[across])).max()
            if error <= _MEANT_EVEN * (a.height if is_row else a.width):
                faulty, total = faulty + (error > _EVEN), total + 1
    return int(faulty), total


def torn(before: Component, after: Component) -> Count:
    """Icons, thumbnails and fields whose own words are now nearer to another of their type."""
    marks = [
        part
        for part in before.walk()
        if part.type in FIELDS | {"icon"}
        or (part.type in PICTURES and part.box.width < _SMALL_PICTURE)
    ]
    words = [part for part in before.walk() if part.type in TEXTS]
    if not (marks and words):
        return 0, 0
    moved = {part.id: part for part in after.walk()}
    old = _gaps(marks, words)
    new = _gaps(*([moved[part.id] for part in parts] for parts in (marks, words)))
    faulty = total = 0
    for mark, word in enumerate(old.argmin(axis=1)):
        if old[mark, word] <= _PARTNERS and old[:, word].argmin() == mark:
            rivals = [k for k, other in enumerate(marks) if other.type == marks[mark].type]
            faulty += new[mark, word] > new[rivals, word].min() + _TOUCHING
            total += 1
    return int(faulty), total


def covered(screen: Component) -> Count:
    """Words that lie over other words."""
    words = [part for part in screen.walk() if part.type in TEXTS]
    overlaps = (_gaps(words, words) < -_TOUCHING) & ~np.eye(len(words), dtype=bool)
    return int(overlaps.any(axis=1).sum()), len(words)


def moved(before: Component, after: Component, points: float) -> Count:
    """Components with an edge that moved more than `points`."""
    boxes = {part.id: part for part in after.walk()}
    parts = list(before.walk())
    distances = np.abs(xyxy_of(parts) - xyxy_of([boxes[part.id] for part in parts])).max(axis=1)
    return int((distances > points).sum()), len(parts)
