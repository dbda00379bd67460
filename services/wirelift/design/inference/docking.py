"""Find the bars that stay at the top and the bottom of a screen."""

from functools import partial

from wirelift.core.copying import replace
from wirelift.core.design import BOTTOM, COLUMN, ROLES, ROW, TOP
from wirelift.core.vocabulary import BARS, BUTTONS, FLOATING
from wirelift.design.inference.overlaps import BY_HAND, Slack
from wirelift.design.inference.parts import DOWN, Part, group_of

_LEAST_WIDTH = 0.7  # of the screen's
_NEAR_THE_EDGE = 0.06  # of the screen's height
_TALLEST_IN_A_BAR = 1.3  # times the bar's height
_MOST_BARS = 8  # that gather parts, since each looks at all of them
_STATUS_BAR = 60  # points, which a screenshot may leave above its toolbar


def gather_into_bars(screen: Part) -> None:
    """A drawn bar holds what is level with it, though a hand may run past its end."""
    bars = [part for part in screen.children if _is_bar(part, screen) and not part.is_loose]
    for bar in bars[:_MOST_BARS]:
        level = {
            part: None
            for part in screen.children
            if part.type not in BARS | FLOATING
            and bar.y0 < (part.y0 + part.y1) / 2 < bar.y1
            and part.height < _TALLEST_IN_A_BAR * bar.height
        }
        bar.children += level
        screen.children = [part for part in screen.children if part not in level]


def _is_bar(part: Part, screen: Part) -> bool:
    is_wide = part.is_loose or part.width >= _LEAST_WIDTH * screen.width
    return part.type in BARS and is_wide and part.height < screen.height / 4


def dock_bars(screen: Part, slack: Slack) -> tuple[list[Part], list[Part]]:
    """Take them from its children. Bars at one edge dock as one."""
    parts = sorted(screen.children, key=lambda part: part.y0 + part.y1)
    near = max(_NEAR_THE_EDGE * screen.height, _STATUS_BAR)
    is_bar = partial(_is_bar, screen=screen)

    def is_clear(upper: list[Part], lower: list[Part]) -> bool:
        if slack is BY_HAND:  # a panel may be drawn across a bar's line, and still be below it
            if len(upper) == 1 and is_bar(upper[0]):
                return all(part.y0 + part.y1 >= 2 * upper[0].y1 for part in lower)
            if len(lower) == 1 and is_bar(lower[0]):
                return all(part.y0 + part.y1 <= 2 * lower[0].y0 for part in upper)
        end = max((slack.core(part, DOWN)[1] for part in upper), default=float("-inf"))
        return all(slack.core(part, DOWN)[0] >= end for part in lower)

    top: list[Part] = []
    bottom: list[Part] = []
    edge = screen.y0
    while (
        parts and is_bar(parts[0]) and parts[0].y0 - edge < near and is_clear(parts[:1], parts[1:])
    ):
        top.append(parts.pop(0))
        edge, near = top[-1].y1, near if top[-1].type == "status_bar" else slack.close
    edge, near = screen.y1, max(_NEAR_THE_EDGE * screen.height, _STATUS_BAR)
    while parts and edge - parts[-1].y1 < near:
        last = parts[-1:] if is_bar(parts[-1]) else _composer(parts)
        if not last or not is_clear(parts[: -len(last)], last):
            break
        del parts[-len(last) :]
        bottom.insert(
            0, last[0] if is_bar(last[0]) else group_of(sorted(last, key=lambda p: p.x0), ROW)
        )
        edge, near = bottom[0].y0, slack.close
    screen.children = parts
    if top and top[0].element.surface.fill in ROLES and slack is not BY_HAND:
        top[0].y0 = screen.y0  # a theme's bar lies under the room for a status bar too
    return _docked(top, TOP), _docked(bottom, BOTTOM)


def _composer(parts: list[Part]) -> list[Part]:
    """A last line of one field and the buttons that send it."""
    line = [part for part in parts[-5:] if part.y1 > parts[-1].y0 + parts[-1].height / 2]
    shown = [leaf for part in line for leaf in part.leaves()]
    fields = [leaf for leaf in shown if leaf.type == "text_input"]
    is_composer = len(fields) == 1 < len(shown) and line == parts[-len(line) :]
    return (
        line
        if is_composer and all(p in fields or p.type in BUTTONS | {"icon"} for p in shown)
        else []
    )


def _docked(bars: list[Part], side: str) -> list[Part]:
    if not bars:
        return []
    bar = bars[0] if len(bars) == 1 else group_of(bars, COLUMN)
    bar.element = replace(bar.element, dock=side)
    return [bar]
