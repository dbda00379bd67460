"""Name a page's screens from the notes beside them, and link them as its arrows show."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from scipy.optimize import linear_sum_assignment

from wirelift.core.geometry import gaps_to, shared_sides, sizes_of, xyxy_of
from wirelift.core.tree import Component, Document
from wirelift.core.vocabulary import TEXTS

# In shares of the frame's shorter side.
_FARTHEST_NAME, _AT_TAIL = 0.5, 0.04
_LEAST_NAME_SCORE = 0.15
_LONGEST_NAME = 60  # characters
_PRESSED = frozenset({"button", "link", "icon"})
_TAPPED = _PRESSED | TEXTS | {"list_item", "card", "image", "text_input", "dropdown"}


def with_names(document: Document, name_scores: Mapping[str, float]) -> Document:
    """`name_scores` say, by id, how much each note looks like a name. One that is used is moved."""
    notes = [note for note in document.notes if 0 < len(note.text) <= _LONGEST_NAME]
    if not (notes and document.screens):
        return document
    frames, written = xyxy_of(document.screens), xyxy_of(notes)
    across, down = shared_sides(frames[:, None], written).transpose(2, 0, 1)
    gaps = np.hypot(across.clip(max=0), down.clip(max=0)) / sizes_of(frames).min(axis=1)[:, None]
    # Between two rows of frames, a name more often heads the lower than follows the upper.
    is_above = (across > 0) & (written[:, 3] < frames[:, 1:2] + sizes_of(written)[:, 1])
    scores = (1 - gaps / _FARTHEST_NAME).clip(min=0) * np.where(is_above, 1, 0.7)
    # In a new hand, the network takes many names for plain notes, so its doubt counts for less.
    scores *= np.sqrt([name_scores[note.id] for note in notes])
    pairs = zip(*linear_sum_assignment(scores, maximize=True), strict=True)
    named = {row: notes[column] for row, column in pairs if scores[row, column] > _LEAST_NAME_SCORE}
    screens = tuple(
        replace(screen, name=" ".join(named[row].text.split()).rstrip(":"))
        if row in named
        else screen
        for row, screen in enumerate(document.screens)
    )
    left = tuple(note for note in document.notes if note not in named.values())
    return replace(document, screens=screens, notes=left)


def with_links(document: Document) -> Document:
    """An arrow belongs to the part at its tail, or else to its whole screen.

    A screen can lead to only one other, so a second such arrow goes to the nearest free part.
    """
    frames = xyxy_of(document.screens)
    links: dict[str, tuple[str, bool]] = {}  # by id: the target, and whether that is a guess
    from_edges = []
    for arrow in document.arrows:
        ends = gaps_to(np.array([arrow.tail, arrow.head]), frames).argmin(axis=1)
        source, target = (document.screens[index] for index in ends)
        reach = _AT_TAIL * min(source.box.width, source.box.height)
        if source is target:
            continue
        if part := _nearest_free(source, arrow.tail, links, reach):
            links[part.id] = (target.id, False)
        else:
            from_edges.append((source, target, arrow.tail))
    for source, target, tail in from_edges:
        if source.id not in links:
            links[source.id] = (target.id, False)
        elif links[source.id][0] != target.id and (part := _nearest_free(source, tail, links)):
            links[part.id] = (target.id, True)

    def linked(part: Component) -> Component:
        target, is_guess = links.get(part.id, ("", False))
        return replace(part, link=target, doubtful=part.doubtful or is_guess)

    return replace(document, screens=tuple(screen.changed(linked) for screen in document.screens))


def _nearest_free(
    screen: Component,
    point: tuple[float, float],
    taken: Mapping[str, object],
    reach: float = np.inf,
) -> Component | None:
    """A button counts as nearer than its own caption, or than the card that holds it."""
    captions = {
        child.id for part in screen.walk() if part.type == "button" for child in part.children
    }
    parts = [
        c for c in screen.walk() if c.type in _TAPPED and c.id not in taken and c.id not in captions
    ]
    if not parts:
        return None
    gaps = gaps_to(np.array([point]), xyxy_of(parts))[0]
    near = [(gap, part) for gap, part in zip(gaps, parts, strict=True) if gap <= reach]
    best = min(
        near, key=lambda one: (one[1].type not in _PRESSED, one[0], one[1].box.area), default=None
    )
    return best and best[1]
