"""What columns, rows and grids share: which parts stretch, and how each is sized alone."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial

from wirelift.core import design as d
from wirelift.core.copying import replace
from wirelift.core.vocabulary import BUTTONS, FIELDS, TOGGLES
from wirelift.design.flexbox import Measures
from wirelift.design.inference.floats import anchored, with_floats
from wirelift.design.inference.measured.spacing import (
    CENTRED,
    NOISE,
    WIDEST_GAP,
    WIDEST_MARGIN,
    as_margin,
    is_centred,
)
from wirelift.design.inference.overlaps import trim
from wirelift.design.inference.parts import ACROSS, Part, bounds, gaps_between, group_of, is_table
from wirelift.design.inference.repeats import are_near_styles, harmonised
from wirelift.design.line_breaks import broken

# In points.
_STRETCHES_FROM, _PICTURE_STRETCHES_FROM = 160, 96
_WIDEST_SHORTFALL = 12  # of type against the ink that it stands for
_LINE, _THICKEST_BAR, _SHORTEST_BAR = 24, 10, 32

Stacking = Callable[["Fitting", Part, float, float], d.Element]


class Fitting:
    def __init__(
        self,
        screen: Part,
        text_styles: Mapping[str, d.TextStyle],
        stackings: Mapping[str, Stacking],
    ) -> None:
        """`stackings` has one for each direction."""
        self.screen, self.measures = screen, Measures(text_styles)
        self._styles, self._stackings = text_styles, stackings
        self.stretches = cache(self._stretches)

    def _stretches(self, part: Part) -> bool:
        if part.is_text:
            lines = part.element.text.count("\n") + 1
            return part.height > lines * self._styles[part.element.text_style].line_height
        if part.direction == d.GRID or part.type in FIELDS or is_table(part):
            return True
        if part.is_loose:
            gaps = gaps_between(part.children, ACROSS) if part.direction == d.ROW else []
            return max(gaps, default=0) > WIDEST_GAP or any(map(self.stretches, part.children))
        if part.type in TOGGLES | {"icon", "avatar"} or part.element.ink:
            return False
        if part.type == "divider":
            return part.width > part.height
        if not (part.children or part.element.children):
            is_a_bar = part.height <= _THICKEST_BAR and part.width >= _SHORTEST_BAR  # of progress
            return part.width >= _PICTURE_STRETCHES_FROM or is_a_bar
        return part.width >= _STRETCHES_FROM or any(map(self.stretches, part.children))

    def fitted(self, part: Part, left: float, right: float) -> d.Element:
        """Its content and its height. Its width and its margin are its parent's to set."""
        element = part.element
        if part.children:
            trim(part)
            holder = self._with_width_capped(part, left, right)
            is_control = holder.type in BUTTONS | FIELDS and len(holder.children) == 1
            stacking = self._stackings[d.ROW if is_control else holder.direction]
            element = stacking(self, holder, left, right)
        elif element.children:
            element = self._themed_control(part)
        elif not part.is_text:
            element = replace(element, height=d.fixed(part.height))
        if not part.floats:
            return element
        floats = self.floats(part, left, right)
        return replace(element, children=with_floats(list(element.children), floats))

    def floats(self, part: Part, left: float, right: float) -> list[d.Element]:
        frame = (left, part.y0, right, part.y1)
        return [anchored(self.alone(one), one, frame, CENTRED) for one in part.floats]

    def filling(self, part: Part, left: float, right: float) -> d.Element:
        return replace(self.fitted(part, left, right), width=d.fill())

    def cell(self, part: Part, left: float, right: float) -> d.Element:
        """A group that fills, for a part that mustn't."""
        row = self._stackings[d.ROW](self, group_of([part], d.ROW), left, right)
        return replace(row, width=d.fill())

    def alone(self, part: Part) -> d.Element:
        """At its own width."""
        element = self.fitted(part, part.x0, part.x1)
        if self.stretches(part):
            return replace(element, width=d.fill())
        if part.is_text:
            return element
        if part.is_loose:
            is_spanned = self.measures.content_widths(element)[1] >= part.width - _WIDEST_SHORTFALL
            return element if is_spanned else replace(element, width=d.hug(part.width))
        may_grow = element.stacked and part.has_words
        if may_grow and part.type in TOGGLES:  # it ends with its words, which must be free to wrap
            return element
        return replace(element, width=d.hug(part.width) if may_grow else d.fixed(part.width))

    def words(self, part: Part, left: float, right: float) -> d.Element | None:
        """Filling the room, unless they would then break or stand differently."""
        element, style = part.element, self._styles[part.element.text_style]
        before, after, align = part.x0 - left, right - part.x1, element.text_align
        is_one_line = part.height <= style.line_height
        if is_one_line and before > CENTRED and is_centred(part, left, right):
            align = d.CENTER
        elif is_one_line and before > max(WIDEST_GAP, 4 * after):
            align = d.END
        if align == d.CENTER:
            off = 0 if is_centred(part, left, right) else round(2 * part.middle - left - right)
            margin = d.Edges(0, max(-off, 0), 0, max(off, 0))
        elif align == d.END:
            margin = d.Edges(right=as_margin(after))
        else:
            margin = d.Edges(left=as_margin(min(before, before + after)))
        room = right - left - margin.across
        breaks = partial(broken, element.text, style, runs=element.runs)
        if margin.across > WIDEST_MARGIN or not (is_one_line or breaks(room) == breaks(part.width)):
            return None
        return replace(element, width=d.fill(), text_align=align, margin=margin)

    def agreeing(self, elements: list[d.Element], rooms: Sequence[float]) -> list[d.Element]:
        """Like siblings get the same numbers, unless words would then break differently."""
        votes = {"text_style": lambda a, b: are_near_styles(self._styles[a], self._styles[b])}
        height, agreed = self.measures.height, harmonised(elements, NOISE + 1, votes)
        return [
            new if new is old or abs(height(new, room) - height(old, room)) <= CENTRED else old
            for old, new, room in zip(elements, agreed, rooms, strict=True)
        ]

    def _themed_control(self, part: Part) -> d.Element:
        """In a small box, its padding gives way before its words."""
        element, padding = part.element, part.element.stack.padding
        side, down = padding.left, min(padding.top, max(part.height - _LINE, 0) // 2)
        if part.type in BUTTONS:
            over = max(self.measures.content_widths(element)[1] - part.width, 0)
            side = max(side - (over + 1) // 2, 0)
        stack = replace(element.stack, padding=d.Edges(down, side, down, side))
        return replace(element, height=d.hug(part.height), stack=stack)

    def _with_width_capped(self, part: Part, left: float, right: float) -> Part:
        """Content with wide margins keeps its width, in a group, and the margins give way."""
        children = part.children
        x0, _, x1, _ = bounds(children)
        before, after, is_lone = x0 - left, right - x1, len(children) == 1
        if before <= WIDEST_MARGIN or (is_lone and not children[0].is_loose):
            return part
        are_centred = part.direction != d.ROW and all(is_centred(c, left, right) for c in children)
        if are_centred and (is_lone or not any(map(self.stretches, children))):
            return part
        inner = group_of(children, part.direction)
        if after > WIDEST_MARGIN and self.stretches(inner):
            inner.is_loose = False
            if before / 2 < after < 2 * before:
                inner.x0, inner.x1 = left + min(before, after), right - min(before, after)
        elif part.direction == d.ROW or is_lone:
            return part
        return Part(
            part.element, *part.xyxy, [inner], [], d.ROW, 0, part.is_loose, grows=part.grows
        )
