"""Types that are drawn alike, and that their words, their neighbours or their size tell apart."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from wirelift.core.tree import Component
from wirelift.core.vocabulary import TYPES
from wirelift.reading.sketch.picture_words import BOXES, as_it_says

_BARS_OF_ITEMS = ("bottom_navigation", "tab_bar")
_LEAST_CELL = 0.75  # of its bar's height
_ALIKE = 0.3  # of a side
_WIDEST_SQUARE = 1.6  # of its height
_TALLEST_STATUS_BAR = 0.09  # of its screen's height


def retyped(part: Component, types: Collection[str] = TYPES) -> Component:
    """No child gets a type that isn't one of `types`."""
    named = tuple(_if_empty(as_it_says(child, part), part) for child in part.children)
    children = (_by_height(_as_its_peers(child, named), part) for child in named)
    pairs = zip(children, part.children, strict=True)
    allowed = (new if new.type in types else old for new, old in pairs)
    return replace(part, children=tuple(x for c in allowed for x in _without_cell(c, part)))


def _without_cell(part: Component, parent: Component) -> tuple[Component, ...]:
    """The lines that divide a bar into its items make each of them look like a button."""
    is_cell = (
        parent.type in _BARS_OF_ITEMS
        and part.type == "button"
        and part.box.height > _LEAST_CELL * parent.box.height
    )
    return part.children if is_cell and part.children else (part,)


def _if_empty(part: Component, parent: Component) -> Component:
    """An empty card stands for a picture, and so does each of several empty squares."""
    is_thumbnail = (
        part.type == "button"
        and _is_empty_square(part)
        and sum(_is_empty_square(c) and _are_one_size(c, part) for c in parent.children) > 1
    )
    is_picture = is_thumbnail or (part.type == "card" and not part.children)
    return replace(part, type="image", doubtful=True) if is_picture else part


def _is_empty_square(part: Component) -> bool:
    is_square = part.box.width < _WIDEST_SQUARE * part.box.height
    return part.type in ("button", "image") and is_square and not part.children


def _are_one_size(first: Component, second: Component) -> bool:
    sizes = np.array([(part.box.width, part.box.height) for part in (first, second)])
    return bool((np.ptp(sizes, axis=0) < _ALIKE * sizes.max(axis=0)).all())


def _by_height(part: Component, parent: Component) -> Component:
    is_tall = part.box.height > _TALLEST_STATUS_BAR * parent.box.height
    return replace(part, type="toolbar") if part.type == "status_bar" and is_tall else part


def _as_its_peers(part: Component, siblings: tuple[Component, ...]) -> Component:
    """In a list or a grid of like boxes with like contents, the odd one out is a mistake."""

    def is_peer(other: Component) -> bool:
        has_marks = [any(x.type in ("icon", "image") for x in c.children) for c in (part, other)]
        return other.type in BOXES and _are_one_size(part, other) and all(has_marks)

    if part.type not in BOXES:
        return part
    votes = Counter(other.type for other in siblings if is_peer(other)).most_common(1)
    return replace(part, type=votes[0][0]) if votes and votes[0][1] >= 3 else part
