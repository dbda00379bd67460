"""Redraw a real screen's layout in another hand, with other words and proportions."""

from collections.abc import Callable, Sequence

import numpy as np

from wirelift_training.data.wireframes import SKIP
from wirelift_training.sketches import controls
from wirelift_training.sketches.cuttings import WRITING, Cutting, Part, line_count
from wirelift_training.sketches.led_lines import leading_icon
from wirelift_training.sketches.lettering import write_to_fill
from wirelift_training.sketches.pen import Area, Pen
from wirelift_training.sketches.pictures import avatar, icon, picture

_SIDES = {
    "l": ((0, 0), (0, 1)),
    "t": ((0, 0), (1, 0)),
    "r": ((1, 0), (1, 1)),
    "b": ((0, 1), (1, 1)),
}
# What may be only a band of the screen, and the side that is then always drawn.
_BANDS = {
    "toolbar": "b", "status_bar": "b", "bottom_navigation": "t", "tab_bar": "b", "drawer": "r",
    "list_item": "b",
}  # fmt: skip
_BOXES = frozenset(
    {
        "button",
        "text_input",
        "text_area",
        "dropdown",
        "date_picker",
        "stepper",
        "modal",
        "advertisement",
    }
)
_DRAWN_WHOLE: dict[str, Callable[[Pen, Area], None]] = {
    "image": picture, "map": controls.street_map, "chart": controls.chart, "video": controls.video,
    "slider": controls.slider, "switch": controls.switch, "rating": controls.rating,
    "pager_indicator": controls.pager_indicator, "dropdown": controls.dropdown,
    "date_picker": controls.date_picker, "stepper": controls.stepper,
}  # fmt: skip
# Icons that tell what holds them, and so are often kept.
_SYMBOL_OF_ICON = {
    "search": "search", "menu-2": "menu", "plus": "plus", "x": "cancel", "chevron-left": "back",
    "arrow-left": "leftarrow", "chevron-right": "forward", "caret-down": "caret",
    "chevron-down": "caret", "lock": "lock", "mail": "mail", "home": "home",
}  # fmt: skip
_SPANNING = frozenset({*_BANDS, "divider"})
_NEAR_EDGE = (0.1, 0.05, 0.1, 0.05)  # of the frame's width or height
_SAME_LINE = 9  # pixels; two boxes whose edges are nearer share one line

Placed = tuple[Part, Area]


def redraw(pen: Pen, layout: Cutting, frame: Area) -> None:
    placed = _place(pen, layout.parts, frame)
    lines = [frame.part(*a, b[0] - a[0], b[1] - a[1]) for a, b in _SIDES.values()]
    done: set[int] = set()
    for index, (part, area) in enumerate(placed):
        if index in done:
            continue
        within = [k for k in range(index + 1, len(placed)) if _lies_in(placed[k][1], area)]
        held = [placed[k] for k in within]
        if part.type == "text" and _has_room_for_icon(part, area) and pen.dice.chance(pen.adorns):
            write_to_fill(pen, leading_icon(pen, area), part.type, part.role, part.words)
        elif part.type in WRITING:
            write_to_fill(pen, area, part.type, part.role, part.words)
        elif part.type == "icon":
            icon(pen, area, _SYMBOL_OF_ICON.get(part.words) if pen.dice.chance(0.5) else None)
        elif part.type in (
            "button",
            "text_input",
            "dropdown",
            "checkbox",
            "radio_button",
            "status_bar",
        ) and pen.borrow(part.type, area, 1.2, odds=0.35):
            done.update(within)
        elif part.type == "image" and not part.sides and 0.8 < area.aspect < 1.25 and not held:
            avatar(pen, area, crossed=True)
        elif part.type in ("checkbox", "radio_button") and not held:
            controls.tick_box(pen, box := area.square(min(area.w, area.h)), part.type)
            pen.mark(part.type, box)
        elif part.type in _DRAWN_WHOLE and not held:
            _DRAWN_WHOLE[part.type](pen, area)
        else:
            _holder(pen, part, area, held, lines)
            pen.mark(part.type, area)


def _place(pen: Pen, parts: Sequence[Part], frame: Area) -> list[Placed]:
    """Largest first. Bands of the screen are widened or narrowed, so that rows stay rows."""
    dice, even = pen.dice, np.linspace(0, 1, 5)
    parts = [part for part in parts if part.type != SKIP]
    boxes = np.array([part.xyxy for part in parts]).reshape(-1, 4)
    # A real frame is askew, so a bar that spans it stops short of the frame's box.
    spans = np.array([part.type in _SPANNING for part in parts])[:, None]
    boxes = np.where(
        spans & (abs(boxes - [0, 0, 1, 1]) < _NEAR_EDGE), [0, 0, 1, 1], boxes * 0.97 + 0.015
    )
    for axis in (0, 1):
        uneven = np.cumsum([0, *dice.arrays.uniform(0.75, 1.25, 4)])
        boxes[:, axis::2] = np.interp(boxes[:, axis::2], even, uneven / uneven[-1])
    placed = []
    for part, (x0, y0, x1, y1) in zip(parts, boxes.tolist(), strict=True):
        area = frame.place((x0, y0, x1, y1))
        least = min(area.w, area.h, 40)
        if part.type in WRITING or part.type == "icon":
            wide, high = dice.uniform(0.8, 1), dice.uniform(0.8, 1)
            area = area.part((1 - wide) * dice.random(), (1 - high) * dice.random(), wide, high)
        area = area.inset(*[min(1.5, least / 8)] * 2)
        placed.append(
            (
                part,
                area._replace(
                    x=area.x + dice.gauss(0, least / 40), y=area.y + dice.gauss(0, least / 50)
                ),
            )
        )
    return sorted(placed, key=lambda item: -item[1].w * item[1].h)


def _has_room_for_icon(part: Part, area: Area) -> bool:
    return area.aspect > 3.5 and area.h > 12 and line_count(part.words, area.aspect) == 1


def _lies_in(inner: Area, outer: Area) -> bool:
    return inner.shared(outer) > 0.6 * inner.w * inner.h


def _holder(pen: Pen, part: Part, area: Area, held: Sequence[Placed], lines: list[Area]) -> None:
    """Draw what there is of a part besides the parts that it holds."""
    name, is_box = part.type, len(part.sides) > 2 or {"l", "r"} <= set(part.sides)
    if name in ("checkbox", "radio_button"):
        taken = [box for _, box in held]
        before = min((box.x for box in taken), default=area.right) - area.x
        after = area.right - max((box.right for box in taken), default=area.right)
        side = max(min(area.h, max(before, after) * (0.75 if taken else 1)), 7)
        controls.tick_box(pen, area.square(side, before < after), name)
    elif name == "divider":
        pen.within(area, *([(0, 0.5), (1, 0.5)] if area.aspect > 1 else [(0.5, 0), (0.5, 1)]))
    elif name == "text_input" and not is_box and (area.h < 12 or part.sides == "b"):
        pen.within(area, (0, 1), (1, 1))
    elif name == "button" and len(part.sides) < 3 and area.aspect < 1.4:
        pen.oval(area)
    elif name in _BOXES:
        controls.outline(pen, area, 0.1) if area.h < 50 else pen.rectangle(area)
        if not held and name == "button" and pen.dice.chance(0.2):
            pen.hatch(area)
    elif name == "table":
        _table(pen, area, [box for _, box in held])
    elif name == "image" and held:
        pen.rectangle(area)
        if pen.dice.chance(pen.crosses):
            pen.within(area, (0, 0), (1, 1))
            pen.within(area, (1, 0), (0, 1))
    else:
        sides = _sides_to_draw(part)
        _edges(pen, area, sides, lines)
        if name in ("tab_bar", "bottom_navigation") and pen.dice.chance(0.45):
            for x in _gaps([(box.x, box.right) for _, box in held]):
                pen.stroke([(x, area.y), (x, area.bottom)])


def _sides_to_draw(part: Part) -> str:
    """A bar or a row is drawn where the real one was, and at least on one side."""
    if part.type not in _BANDS or set(part.sides) >= {"l", "r"}:
        return part.sides if part.type == "list" else "ltrb"
    return part.sides.strip("l").replace("r", "") + _BANDS[part.type]


def _edges(pen: Pen, area: Area, sides: str, lines: list[Area]) -> None:
    edges = [
        area.part(*a, b[0] - a[0], b[1] - a[1]) for side, (a, b) in _SIDES.items() if side in sides
    ]
    near = [line.inset(-_SAME_LINE, -_SAME_LINE) for line in lines]
    new = [
        e
        for e in edges
        if not any(
            n.x <= e.x and n.y <= e.y and n.right >= e.right and n.bottom >= e.bottom for n in near
        )
    ]
    lines += new
    if len(new) == len(_SIDES):
        pen.rectangle(area)
        return
    for edge in new:
        pen.within(edge, (0, 0), (1, 1))


def _table(pen: Pen, area: Area, cells: Sequence[Area]) -> None:
    if not cells:
        pen.grid(area, pen.dice.randint(2, 5), pen.dice.randint(3, 6))
        return
    pen.rectangle(area, 0)
    words = [cell for cell in cells if cell.w < area.w * 0.8]
    for x in _gaps([(cell.x, cell.right) for cell in words]):
        pen.stroke([(x, area.y), (x, area.bottom)])
    for y in [
        *_gaps([(cell.y, cell.bottom) for cell in words]),
        min(max(c.bottom for c in cells) + 5, area.bottom),
    ]:
        pen.stroke([(area.x, y), (area.right, y)])


def _gaps(spans: Sequence[tuple[float, float]]) -> list[float]:
    """The middles of the stretches between spans."""
    middles, reached = [], None
    for start, end in sorted(spans):
        if reached is not None and start > reached:
            middles.append((start + reached) / 2)
        reached = end if reached is None else max(reached, end)
    return middles
