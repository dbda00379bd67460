"""Variations of a screen: ideas applied to its design, with proportions that a model proposes."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations, cycle
from statistics import mean, mode

from wirelift.core import design as d
from wirelift.core.copying import replace
from wirelift.core.tree import Box, Component
from wirelift.core.vocabulary import (
    BARS,
    BUTTONS,
    CONTROLS,
    FIELDS,
    PICTURES,
    SCREEN,
    TOGGLES,
    TYPES,
)
from wirelift.design import scale
from wirelift.design.editing.ideas import BOLD_IDEAS, MILD_IDEAS, Idea, centred, flush_left
from wirelift.design.editing.rearranged import Rearranged, is_sketched
from wirelift.design.flexbox import Measures, Placed, Places, lay_out
from wirelift.design.structure import Ids

Proposer = Callable[[Component], Sequence[Component]]  # other boxes for a screen's components

_WHOLE = BARS | CONTROLS | FIELDS | TOGGLES | {"drawer", "table", d.TABLE_ROW}
_MOST_BLOCKS = 24
_TALLEST = 1.7  # times the screen's height
_PICTURE_HEIGHTS = (0.7, 1.5)  # times its own
_PINNED_WITHIN = 3  # points
# The mean distance, in points, that the parts of two variations are apart; then failing that.
_DISTINCT = (20, 5)
_TRIES_A_VARIATION = 5


def vary(screen: Component, count: int, seed: int, propose: Proposer) -> list[Component]:
    """If there are too few variations, the last is the screen as it was."""
    has_pins = any(part.pinned for part in screen.walk() if part is not screen)
    rearranged = Rearranged(screen, is_drawn=is_sketched(screen) and not has_pins)
    screens = varied(rearranged.design, count, seed, propose, rearranged.pins)
    return [rearranged.tree(candidate) for candidate in [*screens, rearranged.screen][:count]]


def varied(
    design: d.Design, count: int, seed: int, propose: Proposer, pins: Mapping[str, Box] = {}
) -> list[d.Element]:
    """Of its one screen, the boldest first. Only those that are usable and different are given."""
    varying = _Varying(design, pins)
    candidates = varying.candidates(random.Random(seed), propose)
    chosen: list[tuple[d.Element, Places]] = []
    passed: list[tuple[d.Element, Places]] = []
    for _, candidate in zip(range(_TRIES_A_VARIATION * count + 10), candidates, strict=False):
        places = varying.places(candidate)
        if varying.is_usable(places):
            is_new = varying.is_distinct(places, chosen, _DISTINCT[0])
            (chosen if is_new else passed).append((candidate, places))
        if len(chosen) == count:
            break
    for candidate, places in passed:
        if len(chosen) < count and varying.is_distinct(places, chosen, _DISTINCT[1]):
            chosen.append((candidate, places))
    return [candidate for candidate, _ in chosen]


def _with_unique_ids(screen: d.Element) -> d.Element:
    """An idea's new group may have the name of one inside it, which an earlier idea made."""
    ids = Ids()
    return screen.changed(lambda element: replace(element, id=ids.fresh(element.id)))


def _spot(placed: Placed) -> tuple[float, float]:
    """Where it shows, which for words that fill depends on how they are aligned."""
    element = placed.element
    share = {d.START: 0.15, d.END: 0.85}.get(element.text_align, 0.5) if element.text else 0.5
    return placed.x + share * placed.width, placed.y + placed.height / 2


class _Varying:
    def __init__(self, design: d.Design, pins: Mapping[str, Box]) -> None:
        (self._screen,), self._styles, self._pins = design.screens, design.text_styles, pins
        self._measures = Measures(design.text_styles)
        self._before = self.places(self._screen)
        self._kept = {e.id for e in self._screen.walk() if not e.is_plain_group}
        self._leaves = [
            key for key, p in self._before.items() if not p.children and p.element.type != d.GROUP
        ]
        self._faults = _overflows(self._before)

    def places(self, screen: d.Element) -> Places:
        return lay_out(screen, self._styles).by_id()

    def candidates(self, dice: random.Random, propose: Proposer) -> Iterator[d.Element]:
        bold, mild = (
            [
                idea
                for idea in dice.sample(ideas, len(ideas))
                if self._applied([idea]) != self._screen
            ]
            for ideas in (BOLD_IDEAS, MILD_IDEAS)
        )
        yield from (self._applied([idea]) for idea in bold)
        blocks = self._blocks()
        proposals = propose(blocks) if blocks else ()
        for proposal, ideas in zip(proposals, cycle([[], *([idea] for idea in bold)])):
            yield self._proportioned(self._applied(ideas), proposal)
        mixes = [
            *([idea] for idea in mild),
            *combinations(bold + mild, 2),
            *combinations(bold + mild, 3),
        ]
        yield from (self._applied(ideas) for ideas in mixes)

    def _applied(self, ideas: Sequence[Idea], screen: d.Element | None = None) -> d.Element:
        screen = screen or self._screen
        for idea in ideas:
            places = self._before if screen is self._screen else self.places(screen)
            screen = _with_unique_ids(self._everywhere(screen, idea, places))
        return screen

    def _everywhere(self, element: d.Element, idea: Idea, places: Places) -> d.Element:
        """On the outermost elements that it suits, except in bars and controls."""
        is_fixed = (
            element.type in _WHOLE or element.dock or element.anchor or element.id in self._pins
        )
        if is_fixed or not element.children:
            return element
        changed = idea(element, places)
        if self._pins and changed is not element:
            old = places[element.id]
            height = self._measures.sized(changed, old.width).height
            is_in_the_way = any(box.bottom > old.y for box in self._pins.values())
            if any(e.id in self._pins for e in element.walk()) or (
                is_in_the_way and height > old.height
            ):
                changed = element
            elif is_in_the_way:
                changed = replace(changed, height=replace(changed.height, least=old.height))
        if changed is not element and idea in BOLD_IDEAS:
            return changed
        is_a_list = (
            element.repeat or element.stack.direction or element.type in ("list", "list_item")
        )
        if idea in (centred, flush_left) and is_a_list and len(element.children) > 1:
            return element
        return replace(
            changed, children=tuple(self._everywhere(c, idea, places) for c in changed.children)
        )

    def _body(self, screen: d.Element) -> d.Element:
        """The column that holds the screen's main blocks."""
        while (
            len(inside := [c for c in screen.stacked if not c.dock]) == 1
            and inside[0].type == d.GROUP
        ):
            screen = inside[0]
        return screen

    def _blocks(self) -> Component | None:
        """The screen as the model sees it: each group is one box."""
        body, screen = self._body(self._screen), self._before[self._screen.id]
        blocks = [self._before[child.id] for child in body.stacked]
        if self._pins or body.stack.direction != d.COLUMN or not 1 < len(blocks) <= _MOST_BLOCKS:
            return None
        children = tuple(
            Component(
                block.element.id,
                block.element.type if block.element.type in TYPES else "container",
                replace(block.box, width=max(block.width, 1), height=max(block.height, 1)),
                text=block.element.text,
            )
            for block in blocks
        )
        return Component(
            screen.element.id, SCREEN, screen.box, children=children, canvas=True, density=1
        )

    def _proportioned(self, screen: d.Element, proposal: Component) -> d.Element:
        """The model's gaps, picture heights and alignment, brought onto the scale."""
        boxes, body = {part.id: part.box for part in proposal.walk()}, self._body(screen)
        if body.stack.direction != d.COLUMN or not all(child.id in boxes for child in body.stacked):
            return screen
        children, above, width = [], None, proposal.box.width
        for child in body.children:
            if not (child.anchor or child.dock):
                box = boxes[child.id]
                gap = scale.space(box.y - above.bottom, 12, 48) - 12 if above else 0
                child = replace(
                    _sized_like(child, box, width), margin=replace(child.margin, top=gap)
                )
                above = box
            children.append(child)
        finished = replace(body, stack=replace(body.stack, gap=12), children=tuple(children))
        screen = screen.changed(lambda element: finished if element.id == body.id else element)
        lone = [boxes[c.id] for c in body.stacked if c.text or c.type in BUTTONS | PICTURES]
        is_centred = mode(
            [abs(box.centre[0] - width / 2) < 0.05 * width for box in lone] or [False]
        )
        return self._applied([centred if is_centred else flush_left], screen)

    def is_usable(self, places: Places) -> bool:
        before, key = self._before, self._screen.id
        if not self._kept <= places.keys():
            return False
        is_cramped = any(
            len(places[leaf].lines)
            > 2 * len(before[leaf].lines) + (len(before[leaf].element.text) > 24)
            for leaf in self._leaves
        )
        is_unpinned = any(
            max(abs(a - b) for a, b in zip(places[pin].box.xyxy, before[pin].box.xyxy, strict=True))
            > _PINNED_WITHIN
            for pin in self._pins
            if pin in before and pin in places
        )
        is_too_long = places[key].height > _TALLEST * before[key].height
        return not (is_cramped or is_unpinned or is_too_long or _overflows(places) > self._faults)

    def is_distinct(
        self, places: Places, chosen: Sequence[tuple[d.Element, Places]], least: float
    ) -> bool:
        def distance(other: Places) -> float:
            spots = ((_spot(places[leaf]), _spot(other[leaf])) for leaf in self._leaves)
            # Sliding down the screen is less of a change than moving across it.
            return mean([abs(a[0] - b[0]) + min(abs(a[1] - b[1]) / 2, 30) for a, b in spots] or [0])

        return all(distance(other) >= least for other in (self._before, *(p for _, p in chosen)))


def _sized_like(element: d.Element, box: Box, width: float) -> d.Element:
    if element.type in PICTURES and element.height.mode == d.FIXED and element.width.mode == d.FILL:
        least, most = (share * element.height.value for share in _PICTURE_HEIGHTS)
        return replace(element, height=d.fixed(scale.size(min(max(box.height, least), most))))
    if (
        element.type in BUTTONS
        and width < scale.WIDE_FROM
        and any(c.text for c in element.children)
    ):
        return replace(element, width=d.fill() if box.width > 0.6 * width else d.hug(160))
    return element


def _overflows(places: Places) -> int:
    return sum(
        child.x + child.width > parent.x + parent.width + 1 or child.x < parent.x - 1
        for parent in places.values()
        for child in parent.children
        if not child.element.anchor
    )
