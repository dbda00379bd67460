"""Choose what floats, so that the rest of a family can be cut into rows and columns."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from wirelift.core.design import COLUMN, GROUP, ROLES, ROW, Element
from wirelift.core.vocabulary import BUTTONS, FLOATING, OVERLAYS, SCREEN
from wirelift.design.inference.panels import cut_back, may_open, opened
from wirelift.design.inference.parts import ACROSS, DOWN, Part
from wirelift.design.scale import WIDE_FROM

_CELL = 128  # points; only parts that share a cell are compared
_MOST_CELLS, _MOST_COMPARED = 32, 24
_MOST_OPENINGS = 3  # levels of panels
_MOSTLY, _WELL_OVER = 0.8, 0.3
_LARGEST_HOST = 0.7  # of its parent's width; a button over a list belongs to the screen


@dataclass(frozen=True)
class Slack:
    """How carelessly boxes were placed."""

    edge: float  # points at each edge that may lie over a neighbour
    edge_share: float  # and the most of a side that those may be
    same: float  # points by which lengths may differ, and be meant as equal
    same_share: float  # or the share of them
    close: float  # points between a picture and its caption

    def core(self, part: Part, axis: int) -> tuple[float, float]:
        start, end = part.ink[axis::2] if part.ink else part.span(axis)
        edge = min(self.edge, self.edge_share * (end - start))
        return start + edge, end - edge

    def are_equal(self, lengths: Sequence[float], of: float | None = None) -> bool:
        of = max(map(abs, lengths)) if of is None else of
        return max(lengths) - min(lengths) <= max(self.same, self.same_share * of)


EXACT, BY_HAND = Slack(3, 0.2, 3, 0, 20), Slack(16, 0.3, 10, 0.25, 32)
_NO_SLACK = Slack(0, 0, 0, 0, 0)


def bands(parts: Sequence[Part], axis: int, slack: Slack) -> list[list[Part]]:
    """The groups that clear lines across the axis part them into, in order."""
    cores = sorted((*slack.core(part, axis), k) for k, part in enumerate(parts))
    found: list[list[Part]] = []
    reach = float("-inf")
    for start, end, index in cores:
        if start >= reach:
            found.append([])
        found[-1].append(parts[index])
        reach = max(reach, end)
    return found


def shared_area(a: Part, b: Part) -> float:
    across, down = min(a.x1, b.x1) - max(a.x0, b.x0), min(a.y1, b.y1) - max(a.y0, b.y0)
    return max(across, 0) * max(down, 0)


def _overlapping(parts: Sequence[Part], slack: Slack) -> Iterator[tuple[Part, Part]]:
    cells: dict[tuple[int, int], list[int]] = defaultdict(list)
    are_many = len(parts) > _MOST_COMPARED  # a few are quicker to compare each with each
    cores = [(*slack.core(part, ACROSS), *slack.core(part, DOWN)) for part in parts]
    for index, (x0, x1, y0, y1) in enumerate(cores):
        near = set() if are_many else set(range(index))
        for column in range(int(x0 // _CELL), int(x1 // _CELL) + 1)[: _MOST_CELLS * are_many]:
            for row in range(int(y0 // _CELL), int(y1 // _CELL) + 1)[:_MOST_CELLS]:
                near.update(cells[column, row][-_MOST_COMPARED:])
                cells[column, row].append(index)
        for other in sorted(near):
            left, right, top, bottom = cores[other]
            if left < x1 and x0 < right and top < y1 and y0 < bottom:
                yield parts[other], parts[index]


def trim(parent: Part) -> None:
    """Cut off the slivers by which its grouped children overlap each other, or stick out of it."""
    for part in parent.children:
        if not part.is_text and parent.type != SCREEN:
            if min(part.x1, parent.x1) > max(part.x0, parent.x0):
                part.x0, part.x1 = max(part.x0, parent.x0), min(part.x1, parent.x1)
            if min(part.y1, parent.y1) > max(part.y0, parent.y0):
                part.y0, part.y1 = max(part.y0, parent.y0), min(part.y1, parent.y1)
    start, end = {COLUMN: ("y0", "y1"), ROW: ("x0", "x1")}.get(parent.direction, ("", ""))
    for a, b in pairwise(parent.children) if start else ():
        (a0, a1), (b0, b1) = ((getattr(part, start), getattr(part, end)) for part in (a, b))
        if a1 <= b0:
            continue
        ends_in_words = any(p.is_text and getattr(p, end) >= a1 for p in a.leaves())
        if not ends_in_words and b0 - a0 > (a1 - a0) / 2:
            setattr(a, end, b0)
        elif not b.is_text and b1 - a1 > (b1 - b0) / 2:
            setattr(b, start, a1)


def part_from_floats(parent: Part, slack: Slack) -> None:
    """Leave in `parent.children` only what doesn't overlap."""
    parts = _without_loose_overlaps(_with_backdrops_as_holders(parent), slack)
    if slack is EXACT:
        parts = _with_words_flowing(parts, parent)
    hosts: dict[Part, Part | None] = {}
    for part in parts:
        is_inside = slack is BY_HAND or shared_area(part, parent) >= 0.5 * part.area
        is_a_grip = parent.type == "text_area" and len(parts) > 1 and not part.has_words
        if part.type == "background_image" and not part.children:
            part.is_behind, hosts[part] = True, None
        elif not is_inside or is_a_grip or _is_an_action_button(part, parent):
            hosts[part] = None
    pairs = _overlapping([part for part in parts if part not in hosts], slack)
    for a, b in sorted(pairs, key=lambda pair: -shared_area(*pair)):
        if slack is BY_HAND and _is_beside_a_sidebar(a, b, parent):
            continue
        if a not in hosts and b not in hosts and _is_deliberate(a, b, slack):
            floater, host = sorted((a, b), key=lambda part: _need_to_flow(part, slack))
            floater.is_behind = _lies_under(floater, host)
            hosts[floater] = host
    _put_scraps_under_words(parts, hosts)
    held: dict[Part, list[Part]] = defaultdict(list)
    for floater, holder in hosts.items():
        if holder and holder not in hosts and _belongs_to(floater, holder, parent):
            held[holder].append(floater)
        else:
            parent.floats.append(floater)
    parent.children = [
        Part(Element("", GROUP), *part.xyxy, [part], held[part]) if part in held else part
        for part in parts
        if part not in hosts
    ]


def _is_beside_a_sidebar(a: Part, b: Part, parent: Part) -> bool:
    """A panel that a hand draws part of the way into a desktop page's sidebar is beside it."""
    is_partly_in = shared_area(a, b) < _MOSTLY * min(a.area, b.area)
    return parent.width >= WIDE_FROM and "drawer" in (a.type, b.type) and is_partly_in


def _is_an_action_button(part: Part, parent: Part) -> bool:
    return part.is_floating and parent.type == SCREEN and part.type == "button"


def _with_words_flowing(parts: list[Part], parent: Part) -> list[Part]:
    def is_over(part: Part, other: Part) -> bool:
        """A card is often taken for a dialog, but only a dialog lies well over its neighbour."""
        is_sidebar = part.type == "drawer" and parent.width >= WIDE_FROM
        is_overlay = part.type in OVERLAYS and not is_sidebar
        return is_overlay and shared_area(part, other) > _WELL_OVER * min(part.area, other.area)

    for _ in range(_MOST_OPENINGS):
        worded = [part for part in parts if part.has_words]
        wrong: dict[Part, tuple[Part, list[Part]]] = {}
        taken: set[Part] = set()
        for pair in _overlapping(worded, EXACT) if len(worded) > 1 else ():
            small, large = sorted(pair, key=lambda part: part.area)
            if small.type in OVERLAYS and small not in taken and _has_room_for(large, small):
                large.children.append(small)
                taken.add(small)
            if taken & {*pair} or is_over(small, large) or is_over(large, small):
                continue
            if not shared_area(*pair) or cut_back(small, large) or cut_back(large, small):
                continue
            if may_open(large) and not (small.type in BUTTONS and small.is_floating):
                wrong[large] = opened(large)
        parts = [part for part in parts if part not in taken]
        wrong = {panel: inside for panel, inside in wrong.items() if panel not in taken}
        if not wrong:
            break
        parent.floats += [surface for panel, (surface, _) in wrong.items() if not panel.is_loose]
        parts = [kept for part in parts for kept in (wrong[part][1] if part in wrong else [part])]
        parts = _without_loose_overlaps(parts, EXACT)
    return parts


def _has_room_for(panel: Part, part: Part) -> bool:
    is_clear = not any(child.has_words and shared_area(child, part) for child in panel.children)
    return may_open(panel) and is_clear and shared_area(panel, part) >= _MOSTLY * part.area


def _is_deliberate(a: Part, b: Part, slack: Slack) -> bool:
    is_marked = a.is_floating or b.is_floating or a.type in FLOATING or b.type in FLOATING
    is_careless = slack is BY_HAND and (
        a.is_writing or b.is_writing or "divider" in (a.type, b.type) or a.type == b.type
    )
    smaller = min(a, b, key=lambda part: part.area)
    if smaller.type in BUTTONS and not smaller.has_words and not is_careless:  # an action button
        return True
    # A hand means a badge to lie over something, but seldom words, which would be hidden.
    is_careless |= slack is BY_HAND and a.has_words and b.has_words
    is_well_over = shared_area(a, b) > slack.same_share * 2 * min(a.area, b.area)
    return is_marked or (is_well_over and not is_careless)


def _is_scrap(part: Part) -> bool:
    is_picture = part.type == "image" and bool(part.element.picture)
    return not part.children and (is_picture or part.type == "divider")


def _put_scraps_under_words(parts: Sequence[Part], hosts: dict[Part, Part | None]) -> None:
    """A floating scrap of a screenshot, such as a shadow, mustn't hide any sibling's words."""
    scraps = set(filter(_is_scrap, hosts))
    for a, b in _overlapping(parts, _NO_SLACK) if scraps else ():
        for scrap, other in ((a, b), (b, a)):
            if scrap in scraps and other.has_words and not _is_clear_on(scrap, other):
                scrap.is_behind = True
                if hosts[scrap] is not other:  # held by another, it would lie under that alone
                    hosts[scrap] = None


def _is_clear_on(picture: Part, panel: Part) -> bool:
    """As an avatar across a card's edge is: it covers no words, and the card would hide it."""
    words = (part for part in panel.walk() if part.is_text)
    is_opaque = bool(picture.element.picture and panel.element.surface.fill)
    return is_opaque and not any(shared_area(picture, part) > 0 for part in words)


def _lies_under(floater: Part, host: Part) -> bool:
    is_over = floater.type in OVERLAYS or floater.is_floating
    return not is_over and (host.is_text or floater.area > host.area)


def _need_to_flow(part: Part, slack: Slack) -> tuple[bool, bool, bool, float]:
    """Words that float would lie over others once the screen reflows."""
    is_meant = part.is_floating or part.type in FLOATING
    is_sidebar = part.type == "drawer" and not part.is_floating and part.height > 3 * part.width
    return part.has_words and slack is EXACT, is_sidebar or not is_meant, part.has_words, part.area


def _belongs_to(floater: Part, host: Part, parent: Part) -> bool:
    is_its_own = host.width <= _LARGEST_HOST * parent.width or floater.type not in BUTTONS
    return (
        is_its_own
        and floater.area <= 2 * host.area
        and not host.is_text
        and not host.is_loose
        and floater.type not in OVERLAYS
    )


def _with_backdrops_as_holders(parent: Part) -> list[Part]:
    """What lies on a picture or an overlay flows inside it, unless that covers everything."""
    parts = parent.children
    backdrops = [part for part in parts if part.type in FLOATING]
    for backdrop in backdrops[:_MOST_COMPARED]:
        if backdrop.area < _MOSTLY * parent.area and backdrop in parts:
            on_it = {
                part: None
                for part in parts
                if part.area < backdrop.area
                and part.type not in FLOATING
                and (backdrop.type not in OVERLAYS or backdrop.element.surface.fill not in ROLES)
                and shared_area(part, backdrop) >= _MOSTLY * part.area
            }
            backdrop.children += on_it
            parts = [part for part in parts if part not in on_it]
    return parts


def _lies_over(part: Part) -> bool:
    return part.type in FLOATING or (part.is_floating and not part.is_loose)


def _without_loose_overlaps(parts: list[Part], slack: Slack) -> list[Part]:
    """A holder that doesn't show, and lies over a neighbour, was found wrongly."""
    while any(part.is_loose for part in parts):
        pairs = (pair for pair in _overlapping(parts, slack) if not any(map(_lies_over, pair)))
        if not (wrong := {p for pair in pairs for p in pair if p.is_loose}):
            break
        parts = [kept for part in parts for kept in (part.children if part in wrong else [part])]
    return parts
