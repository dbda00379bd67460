"""What a hand meant by where it put things, and how large it drew them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import pstdev
from typing import NamedTuple

from wirelift.core import design as d
from wirelift.core.vocabulary import FIELDS, TOGGLES
from wirelift.design import scale
from wirelift.design.inference.overlaps import BY_HAND
from wirelift.design.inference.parts import ACROSS, DOWN, Part, gaps_between, group_of, kind_of

# Shares of a frame's width.
WHOLE, SPREAD, APART = 0.72, 0.62, 0.16
_CENTRED, _IN_LINE, _ON_ONE_AXIS, _OTHER_WIDTH = 0.14, 0.03, 0.08, 0.15
# In points.
_APART_BETWEEN, _LEAST_OFF_CENTRE = (40, 120), 24
_MOST_COMPARED = 50
_MOSTLY_CENTRED = 0.6  # the share of list items, above which all are centred


class Frame(NamedTuple):
    """The drawn edges that a part lies between."""

    left: float
    right: float

    @classmethod
    def of(cls, part: Part) -> "Frame":
        return cls(part.x0, part.x1)

    @property
    def span(self) -> float:
        return self.right - self.left

    @property
    def is_wide(self) -> bool:
        return self.span >= scale.WIDE_FROM


def shared_sizes(screen: Part) -> dict[Part, tuple[int, int]]:
    """Parts of one kind that were drawn about as wide, or as tall, are."""
    kinds = defaultdict(list)
    for part in screen.walk():
        kinds[kind_of(part.element)].append(part)
    sizes: dict[Part, tuple[int, int]] = {}
    for parts in kinds.values():
        widths, heights = (_shared_lengths(parts, axis) for axis in (ACROSS, DOWN))
        sizes |= {part: (widths[part], heights[part]) for part in parts}
    return sizes


def _shared_lengths(parts: Sequence[Part], axis: int) -> dict[Part, int]:
    lengths = {part: part.height if axis == DOWN else part.width for part in parts}
    runs: list[list[Part]] = []
    for part in sorted(parts, key=lengths.__getitem__):
        if not runs or not BY_HAND.are_equal([lengths[runs[-1][0]], lengths[part]]):
            runs.append([])
        runs[-1].append(part)
    return {part: scale.size(lengths[run[len(run) // 2]]) for run in runs for part in run}


def are_apart(parts: Sequence[Part], frame: Frame) -> list[bool]:
    """For each gap of a row, whether it pushes its neighbours apart, or only separates them."""
    wide = min(max(APART * frame.span, _APART_BETWEEN[0]), _APART_BETWEEN[1])
    apart = [gap > wide for gap in gaps_between(parts, ACROSS)]
    if apart:
        first, before, last = parts[0], parts[-2], parts[-1]
        is_long = last.x1 - first.x0 > SPREAD * frame.span
        is_at_the_end = is_long and frame.right - last.x1 < APART * frame.span
        apart[-1] |= is_at_the_end and before.has_words and last.type in TOGGLES | {"icon"}
        apart[0] &= not (first.is_writing and parts[1].type in FIELDS and not frame.is_wide)
    return apart


def is_centred(part: Part, frame: Frame) -> bool:
    off = abs(part.x0 + part.x1 - frame.left - frame.right)
    return off <= max(_CENTRED * frame.span, _LEAST_OFF_CENTRE)


def is_about_centred(part: Part, frame: Frame) -> bool:
    """For words alone in a box. A hand starts too soon as often as too late."""
    less, more = sorted((part.x0 - frame.left, frame.right - part.x1))
    return is_centred(part, frame) or less > max(more / 3, _ON_ONE_AXIS * frame.span)


def place_of(part: Part, frame: Frame, siblings: Sequence[Part] = ()) -> str:
    """At the start, the middle or the end of its frame."""
    span, before, after = frame.span, part.x0 - frame.left, frame.right - part.x1
    if not is_centred(part, frame):
        if before > 2 * APART * span and after < min(APART * span, before / 2):
            return d.END
        return d.CENTER if before > max(after / 2, 0.2 * span) else d.START
    # Something long is about centred wherever it starts, so its neighbours decide.
    others = [
        s for s in siblings[:_MOST_COMPARED] if abs(s.width - part.width) > _OTHER_WIDTH * span
    ]
    starts_a_line = any(abs(other.x0 - part.x0) < _IN_LINE * span for other in others)
    shares_an_axis = any(
        abs(other.middle - part.middle) < _ON_ONE_AXIS * span and other.width < WHOLE * part.width
        for other in others
    )
    is_whole = part.width > WHOLE * span or (part.type == "paragraph" and part.element.filler)
    return d.START if (starts_a_line or is_whole) and not shares_an_axis else d.CENTER


def are_items_centred(screen: Part) -> bool:
    """A screen's list items all centre their content, or none does."""
    items = [part for part in screen.walk() if part.type == "list_item" and part.children]
    places = [place_of(group_of(item.children, d.ROW), Frame.of(item)) for item in items]
    return places.count(d.CENTER) > _MOSTLY_CENTRED * len(places)


def places_of_lines(
    parts: Sequence[Part], frame: Frame, own: Mapping[Part, str]
) -> dict[Part, str]:
    """Lines that follow one another are aligned alike, by whichever of their edges agree best."""
    runs: list[list[Part]] = []
    for above, part in zip([None, *parts], parts, strict=False):
        follows = above and above.is_writing and part.y0 - above.y1 < min(above.height, part.height)
        if part.is_writing and follows:
            runs[-1].append(part)
        elif part.is_writing:
            runs.append([part])
    places: dict[Part, str] = {}
    for run in runs:
        if {own[part] for part in run} == {d.START, d.CENTER}:
            starts, middles = pstdev(p.x0 for p in run), pstdev(p.middle for p in run)
            is_a_block = is_about_centred(group_of(run, d.COLUMN), frame)
            places |= dict.fromkeys(run, d.CENTER if middles < starts and is_a_block else d.START)
    return places


def has_wide_margins(block: Part, frame: Frame) -> bool:
    margin = min(block.x0 - frame.left, frame.right - block.x1)
    return margin > _ON_ONE_AXIS * frame.span and block.width > SPREAD * frame.span


def place_of_block(block: Part, frame: Frame) -> str:
    """On a wide screen, only what is drawn near an edge is meant to keep to it."""
    before, after = block.x0 - frame.left, frame.right - block.x1
    if is_centred(block, frame) or min(before, after) > _CENTRED * frame.span:
        return d.CENTER
    return d.START if before < after else d.END


def place_down(part: Part, top: float, bottom: float) -> str:
    """Where content that runs from `top` to `bottom` stands in the part."""
    above, below = top - part.y0, part.y1 - bottom
    if above <= max(_CENTRED * part.height, below / 2):
        return d.START
    return d.CENTER if below > above / 3 else d.END


def is_footer(last: Part, before: Part, screen: Part) -> bool:
    """It was drawn at the foot of the screen, well away from the rest."""
    is_low = screen.y1 - last.y1 < 0.12 * screen.height and last.height < 0.3 * screen.height
    return is_low and last.y0 - before.y1 > 0.1 * screen.height
