"""Cut out each picture without what lies on it, so that a part that is moved leaves no ghost."""

from collections.abc import Iterator, Set

import numpy as np
from PIL import Image

from wirelift.core.geometry import share_inside, xyxy_of
from wirelift.core.tree import Box, Component
from wirelift.core.vocabulary import OVERLAYS, TEXTS
from wirelift.reading.pixels import Colors, window, within
from wirelift.reading.screenshot.erasing import erase
from wirelift.reading.screenshot.footprints import rounded_rectangle, with_shadow

_LEAST_SHARE_ON = 0.05  # of a part's area; with less it is beside the picture, not on it


class Lifting:
    def __init__(self, plate: Colors, screen: Component, pictured: Set[str], unit: float) -> None:
        """`plate` lacks the words that were read. `pictured` has the ids of what is a picture."""
        self._plate, self._unit = plate, unit
        self._parts = _from_the_front(screen, pictured)
        self._depths = {part.id: depth for depth, part in enumerate(self._parts)}
        self._paths = {path[-1].id: path for path in _paths(screen)}
        self._xyxy = xyxy_of(self._parts)

    def picture(self, part: Component) -> Image.Image | None:
        """None if nothing of its own is left."""
        crop = self._plate[place := window(part.box)].copy()
        holes, see_through = np.zeros((2, *crop.shape[:2]), bool)
        for cover in self._covers(part):
            would_hide = self._is_drawn_over(part, cover)
            if cover.text and not would_hide:
                continue  # it is gone from the plate already
            area, radius = self._footprint(cover)
            rows, columns = window(area := within(area, place))
            hole = (see_through if would_hide else holes)[rows, columns]
            hole |= rounded_rectangle(area, radius, (rows.start, columns.start), hole.shape)
        holes |= see_through
        if holes.all():
            return None
        erase(crop, holes, self._unit)
        if see_through.any():
            return Image.fromarray(np.dstack([crop, (~see_through).astype(np.uint8) * 255]))
        return Image.fromarray(crop)

    def _covers(self, part: Component) -> Iterator[Component]:
        depth = self._depths[part.id]
        shares = share_inside(self._xyxy[:depth], self._xyxy[depth : depth + 1])[:, 0]
        for index in np.flatnonzero(shares):
            cover = self._parts[index]
            if cover.type in TEXTS | OVERLAYS or shares[index] > _LEAST_SHARE_ON:
                yield cover

    def _is_drawn_over(self, part: Component, other: Component) -> bool:
        """An export draws whole branches: of two siblings, text or else the smaller is on top."""
        for ours, theirs in zip(self._paths[part.id], self._paths[other.id], strict=False):
            if ours is not theirs:
                is_smaller = ours.box.area < theirs.box.area and theirs.type not in TEXTS | OVERLAYS
                return ours.type in TEXTS | OVERLAYS or is_smaller
        return False

    def _footprint(self, cover: Component) -> tuple[Box, float]:
        """A box, and the radius of its corners."""
        if cover.style and cover.style.fill:
            box = with_shadow(self._plate, cover.box, self._unit)
            return box, cover.style.radius * box.height / cover.box.height
        return cover.box, cover.style.radius if cover.style else 0


def _from_the_front(screen: Component, pictured: Set[str]) -> list[Component]:
    """Words and icons, then what is in a dialog or a drawer, then the rest; each smallest first."""
    overlaid = {c.id for part in screen.walk() if part.type in OVERLAYS for c in part.walk()}
    shown = [p for p in screen.walk() if p.id in pictured or p.text or (p.style and p.style.fill)]
    shown.reverse()  # a child is in front of a parent of the same size
    return sorted(
        shown,
        key=lambda p: (p.type not in TEXTS | {"icon"}, p.id not in overlaid, p.box.area),
    )


def _paths(part: Component, above: tuple[Component, ...] = ()) -> Iterator[tuple[Component, ...]]:
    """From the screen down to each component."""
    yield (path := (*above, part))
    for child in part.children:
        yield from _paths(child, path)
