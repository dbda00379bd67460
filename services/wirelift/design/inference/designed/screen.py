"""A whole screen that was drawn by hand."""

from collections.abc import Mapping

from wirelift.core import design as d
from wirelift.core.copying import replace
from wirelift.core.vocabulary import BUTTONS, FIELDS, SCREEN, TOGGLES
from wirelift.design import scale
from wirelift.design.flexbox import Measures, Placed
from wirelift.design.inference.designed.columns import column, grid
from wirelift.design.inference.designed.enlarging import enlarged
from wirelift.design.inference.designed.intent import Frame
from wirelift.design.inference.designed.rows import row
from wirelift.design.inference.designed.sizing import NAVIGATION, Sizing
from wirelift.design.inference.floats import with_floats
from wirelift.design.inference.parts import Part, group_of
from wirelift.design.inference.wrapping import least_column, wrapping_row

# Type can take more room than small handwriting did. Gaps then give way before the screen grows.
# On a page that holds little, type takes far less room, and gaps take some of the rest.
_GAP_SHARES, _PAGE_GAP_SHARES = (1, 0.5), (2, 1, 0.5)
_SIDEBAR_WIDTHS, _NARROWEST_PAGE = (200, 280), 320  # points
_PAGE_SHARE = 100  # so large that a sidebar keeps its width, until it has a line to itself


def as_designed(
    screen: Part, text_styles: Mapping[str, d.TextStyle], size: tuple[int, int], is_enlarged: bool
) -> d.Element:
    """`screen` is at the size that it was read at, and is brought to `size`."""
    measures, hand = Measures(text_styles), size[0] / screen.width
    hand /= scale.ENLARGEMENT if is_enlarged else 1
    screen.scale_by(hand)
    for gap_share in _PAGE_GAP_SHARES if is_enlarged else _GAP_SHARES:
        stackings = {d.COLUMN: column, d.ROW: row, d.GRID: grid}
        sizing = Sizing(screen, measures, stackings, gap_share, hand)
        if _has_sidebar(screen):
            element = _with_sidebar(sizing, screen)
        else:
            element = sizing.holder(screen, Frame.of(screen), screen.width, SCREEN)
        placed = measures.sized(enlarged(element) if is_enlarged else element, size[0])
        if placed.height <= size[1]:
            break
    return replace(_reflowing(placed, measures), width=d.fixed(size[0]), height=d.fixed(size[1]))


def _has_sidebar(screen: Part) -> bool:
    if screen.direction != d.ROW or screen.width < scale.WIDE_FROM or len(screen.children) < 2:
        return False
    part = screen.children[0]
    is_tall = part.height > 0.6 * screen.height and part.x0 < screen.width / 16
    return (
        is_tall and part.width < screen.width / 3 and bool(part.children) and part.type != d.GROUP
    )


def _with_sidebar(sizing: Sizing, screen: Part) -> d.Element:
    sidebar, *rest = screen.children
    is_whole = len(rest) == 1 and rest[0].is_loose
    main = rest[0] if is_whole else group_of(rest, d.ROW if len(rest) > 1 else d.COLUMN)
    main.grows, main.y0, main.y1 = True, screen.y0, screen.y1
    width = min(max(sizing.size(sidebar)[0], _SIDEBAR_WIDTHS[0]), _SIDEBAR_WIDTHS[1])
    side = replace(
        sizing.holder(sidebar, Frame.of(sidebar), width, SCREEN),
        width=d.fill(least=width),
        height=d.fill(),
        surface=d.Surface("surface", "line", 1, sides=(d.RIGHT,)),
    )
    page = sizing.holder(main, Frame(sidebar.x1, screen.x1), screen.width - width, SCREEN)
    page = replace(page, width=d.fill(_PAGE_SHARE, least=_NARROWEST_PAGE))
    children = with_floats([side, page], sizing.floats(screen, Frame.of(screen), SCREEN))
    return replace(screen.element, stack=d.Stack(d.ROW, wrap=True), children=children)


def _reflowing(placed: Placed, measures: Measures) -> d.Element:
    """Only now is it known how much room each row and each grid has."""
    if not placed.children:
        return placed.element
    children = tuple(_reflowing(child, measures) for child in placed.children)
    element, stack = replace(placed.element, children=children), placed.element.stack
    room = placed.width - stack.padding.across
    if stack.direction == d.GRID:
        least = least_column(element.stacked, stack.columns, stack.gap, room, measures)
        return replace(element, stack=replace(stack, least_column=least))
    if (
        stack.direction != d.ROW
        or stack.wrap
        or element.type in BUTTONS | FIELDS | TOGGLES | NAVIGATION
    ):
        return element
    widths = [child.width for line in placed.rows for child in line]
    if sum(widths) + stack.gap * (len(widths) - 1) > room + 1:  # type is wider than was drawn
        return replace(element, stack=replace(stack, wrap=True, line_gap=8))
    return wrapping_row(element, widths, room, measures)
