"""How each control is drawn. Every function fills the area that it is given, and labels it."""

import numpy as np

from wirelift_training.sketches.lettering import write
from wirelift_training.sketches.pen import Area, Pen
from wirelift_training.sketches.pictures import icon, say, star
from wirelift_training.sketches.words import PROMPTS, action, search_prompt

_ICON_OF_PROMPT = {"mail": "mail", "pass": "lock", "* *": "lock", "name": "avatar"}
_CARETS = ("open", "closed", "filled")


def _glyph_size(pen: Pen, area: Area) -> float:
    return min(area.h * 0.62, pen.em * 1.15)


def outline(pen: Pen, area: Area, pill_chance: float) -> None:
    pen.rectangle(area, area.h / 2 if pen.dice.chance(pill_chance + pen.rounds * 0.6) else None)


def button(pen: Pen, area: Area) -> None:
    dice = pen.dice
    if pen.borrow("button", area, odds=0.5):
        return
    outline(pen, area, pill_chance=0.2)
    room, side = area.inset(7, 0), _glyph_size(pen, area)
    has_icon = area.w > pen.em * 6 and dice.chance(0.2)
    if has_icon:
        icon(pen, room.inset(5, 0).square(side, 0))
        room = room._replace(x=room.x + side + 8, w=room.w - side - 8)
    if room.w > pen.em * 5 and dice.chance(0.35 if has_icon else 0.06):
        icon(pen, room.inset(5, 0).square(side * 0.85, 1), dice.choice(["forward", "arrow", None]))
        room = room._replace(w=room.w - side - 8)
    size, align = min(1.1, area.h / pen.em * 0.68), np.clip(dice.gauss(0.48, 0.15), 0, 1)
    write(pen, room, size=size, align=align, phrase=action(dice), role="button caption")
    pen.mark("button", area)


def round_button(pen: Pen, area: Area) -> None:
    pen.oval(area)
    icon(pen, area.square(area.w * 0.52), pen.dice.choice(["plus", "plus", None]))
    pen.mark("button", area)


def icon_button(pen: Pen, area: Area) -> None:
    outline(pen, area, pill_chance=0.2)
    icon(pen, area.square(min(area[2:]) * pen.dice.uniform(0.45, 0.65)))
    pen.mark("button", area)


def text_input(pen: Pen, area: Area, underlined: bool = False, search: bool = False) -> None:
    dice = pen.dice
    if not underlined and not search and pen.borrow("text_input", area, odds=0.4):
        return
    if underlined:
        pen.within(area, (0, 1), (1, 1))
    else:
        outline(pen, area, pill_chance=0.1)
    room, side = area.inset(3 if underlined else 9, 0), _glyph_size(pen, area)
    prompt = search_prompt(dice) if search else dice.choice(PROMPTS)
    symbol = (
        "search" if search else next((v for k, v in _ICON_OF_PROMPT.items() if k in prompt), None)
    )
    if dice.chance(0.65 if search else 0.45 if symbol else 0.05):
        leads = dice.chance(0.75)
        icon(
            pen,
            room.square(side, 0 if leads else 1),
            "eye" if symbol == "lock" and not leads else symbol,
        )
        room = Area(room.x + leads * (side + 8), room.y, room.w - side - 8, room.h)
    if dice.chance(0.75 if search or underlined else 0.5):
        # People often centre a prompt, and then only its words tell a field from a button.
        align = dice.choice([0, 0, 0.1, 0.25, 0.4, 0.5])
        write(
            pen,
            room,
            size=min(dice.uniform(0.8, 1.1), area.h / pen.em * 0.65),
            align=align,
            phrase=prompt,
            role="" if search else "text_input caption",
        )
    pen.mark("text_input", area)


def blank_line(pen: Pen, area: Area) -> None:
    """A field that is only a rule to write on."""
    pen.within(area, (0, 1), (1, 1))
    pen.mark("text_input", area)


def text_area(pen: Pen, area: Area) -> None:
    if pen.borrow("text_area", area, odds=0.5):
        return
    pen.rectangle(area)
    grip = Area(area.right - 15, area.bottom - 15, 12, 12)
    if pen.dice.chance(0.2):
        pen.within(grip, (0, 1), (1, 0), shake=0.2)
        pen.within(grip, (0.5, 1), (1, 0.5), shake=0.2)
    if pen.dice.chance(0.5):
        write(
            pen,
            Area(area.x + 8, area.y + 4, area.w * 0.6, pen.em * 1.3),
            size=0.85,
            phrase=pen.dice.choice(PROMPTS),
        )
    pen.mark("text_area", area)


def dropdown(pen: Pen, area: Area) -> None:
    if pen.borrow("dropdown", area, odds=0.6):
        return
    pen.rectangle(area)
    arrow = area.inset(7, 0).square(_glyph_size(pen, area) * 0.8, 1)
    _caret(pen, arrow.inset(0, arrow.h * 0.2), pen.dice.choice(_CARETS))
    if pen.dice.chance(0.5):
        pen.stroke([(arrow.x - 7, area.y), (arrow.x - 7, area.bottom)])
    if pen.dice.chance(0.7):
        write(
            pen,
            Area(area.x + 8, area.y, arrow.x - area.x - 20, area.h),
            size=0.85,
            role="dropdown caption",
        )
    pen.mark("dropdown", area)


def _caret(pen: Pen, area: Area, style: str, points_up: bool = False) -> None:
    tip = [(0, float(points_up)), (0.5, float(not points_up)), (1, float(points_up))]
    pen.within(area, *tip, *tip[: style != "open"], shake=0.3)
    if style == "filled":
        pen.fill(np.array([area.at(*point) for point in tip]))


def date_picker(pen: Pen, area: Area) -> None:
    pen.rectangle(area)
    for across in (0.25, 0.5):
        pen.within(area, (across + 0.02, 0.2), (across - 0.02, 0.8), shake=0.4)
    pen.grid(area.inset(6, 0).square(_glyph_size(pen, area), 1), 3, 3)
    pen.mark("date_picker", area)


def choice(pen: Pen, area: Area, name: str, size: float, leads: bool) -> None:
    """A checkbox or a radio button, `size` times as large as an icon. It `leads` its caption."""
    side, gap = _glyph_size(pen, area) * size, pen.dice.uniform(3, 14)
    room = Area(area.x + leads * (side + gap), area.y, area.w - side - gap, area.h)
    caption = write(pen, room, size=0.9)
    box = area._replace(x=area.x if leads else caption.right + gap).square(side, 0)
    tick_box(pen, box, name)
    pen.mark(name, box.union(caption))


def tick_box(pen: Pen, box: Area, name: str) -> None:
    marks = {"none": 13, "tick": 5, "cross": 2} if name == "checkbox" else {"none": 2, "dot": 1}
    mark = pen.dice.weighted(marks)
    if name == "checkbox":
        pen.rectangle(box, 0)
    else:
        pen.oval(box)
    if mark == "tick":
        reach = pen.dice.uniform(0, 0.35)
        pen.within(box, (0.2, 0.5), (0.45, 0.8), (1 + reach, -reach), shake=0.3)
    elif mark == "cross":
        for start in (0.15, 0.85):
            pen.within(box, (start, 0.15), (1 - start, 0.85), shake=0.3)
    elif mark == "dot":
        pen.oval(box.square(box.w * pen.dice.uniform(0.3, 0.8)), filled=True)


def switch(pen: Pen, area: Area) -> None:
    pen.rectangle(area, area.h / 2)
    knob = area.inset(2, 0).square(area.h - 4, pen.dice.randint(0, 1))
    pen.oval(knob, pen.dice.chance(0.5))
    pen.mark("switch", area)


def slider(pen: Pen, area: Area) -> None:
    if pen.borrow("slider", area, 2):
        return
    knob = area.square(_glyph_size(pen, area) * 0.8, pen.dice.random())
    if pen.dice.chance(0.3):
        pen.rectangle(area.inset(0, area.h / 2 - knob.h / 4))
    else:
        pen.within(area, (0, 0.5), (1, 0.5))
    pen.oval(knob, pen.dice.chance(0.6))
    pen.mark("slider", Area(area.x, knob.y, area.w, knob.h))


def stepper(pen: Pen, area: Area) -> None:
    area = area._replace(w=min(area.w, pen.em * 6))
    minus, value, plus = area.columns(3)
    pen.grid(area, 3, 1)
    pen.within(minus, (0.3, 0.5), (0.7, 0.5), shake=0.3)
    write(pen, value.inset(3, 0), size=0.8, align=0.5, phrase=str(pen.dice.randint(1, 12)))
    icon(pen, plus.square(min(plus[2:]) * 0.6), "plus", labelled=False)
    pen.mark("stepper", area)


def spin_box(pen: Pen, area: Area) -> None:
    """A stepper whose arrows point up and down: beside its number, or above and below it."""
    dice = pen.dice
    if area.aspect > 1:
        value, arrows = area.part(0, 0, 0.65, 1), area.part(0.7, 0.12, 0.22, 0.76)
        pen.rectangle(area)
    else:
        value, arrows = area.part(0, 0.28, 1, 0.44), area.part(0.2, 0, 0.6, 1)
    write(pen, value, size=0.85, align=0.5, phrase=str(dice.randint(0, 30)))
    style, share = dice.choice(_CARETS), 0.38 if area.aspect > 1 else 0.2
    _caret(pen, arrows.part(0, 0, 1, share), style, points_up=True)
    _caret(pen, arrows.part(0, 1 - share, 1, share), style)
    pen.mark("stepper", area)


def rating(pen: Pen, area: Area) -> None:
    count = pen.dice.choice([3, 4, 5, 5, 5])
    gap = pen.dice.triangular(0, 0.7, 0.1)
    side = min(area.h * pen.dice.uniform(0.55, 1), pen.em * 1.5, area.w / count / (1 + gap))
    row = Area(area.x, area.middle - side / 2, side * (count * (1 + gap) - gap), side)
    is_crossed, filled = pen.dice.chance(0.4), pen.dice.choice([0, pen.dice.randint(1, count)])
    for index, cell in enumerate(row.columns(count, side * gap)):
        star(pen, cell, is_crossed, index < filled)
    if pen.dice.chance(0.12):
        pen.rectangle(row := row.inset(-8, -5), side)
    pen.mark("rating", row)


def pager_indicator(pen: Pen, area: Area) -> None:
    count, side = pen.dice.randint(3, 5), pen.dice.uniform(5, 16)
    row = area.inset((area.w - side * (2 * count - 1)) / 2, (area.h - side) / 2)
    current = pen.dice.randrange(count)
    for index, dot in enumerate(row.columns(count, side)):
        pen.oval(dot, index == current)
    pen.mark("pager_indicator", row)


def table(pen: Pen, area: Area) -> None:
    dice = pen.dice
    columns = max(2, min(dice.randint(2, 6), int(area.w / pen.em / 3)))
    rows = max(2, min(dice.randint(3, 7), int(area.h / pen.em / 1.3)))
    pen.grid(area, columns, rows)
    for row in range(dice.choice([1, 1, 2, rows])):
        for cell in area.part(0, row / rows, 1, 1 / rows).columns(columns):
            write(pen, cell.inset(5, 2), size=0.75, align=0.3, words=1)
    pen.mark("table", area)


def chart(pen: Pen, area: Area) -> None:
    dice = pen.dice
    if pen.borrow("chart", area, odds=0.5):
        return
    style = dice.weighted({"bars": 3, "rows": 1.5, "line": 3, "pie": 3 * (0.6 < area.aspect < 2)})
    if style == "pie":
        pen.oval(area := area.square(min(area[2:])))
        for angle in dice.arrays.uniform(0, 2 * np.pi, dice.randint(2, 5)):
            pen.within(area, (0.5, 0.5), (0.5 + np.cos(angle) / 2, 0.5 + np.sin(angle) / 2))
    else:
        pen.within(area, (0, 0), (0, 1), (1, 1), *[(1, 0), (0, 0)] * dice.chance(0.3))
        count = dice.randint(3, 8)
        tops = [((k + 0.3) / count, dice.uniform(0.05, 0.8)) for k in range(count)]
        if style == "line":
            pen.within(area, *tops)
        for x, y in tops if style != "line" else ():
            bar = [(x, 1), (x, y), (x + 0.55 / count, y), (x + 0.55 / count, 1)]
            pen.within(area, *(bar if style == "bars" else [(1 - b, a) for a, b in bar]))
    pen.mark("chart", area)


def video(pen: Pen, area: Area) -> None:
    pen.rectangle(area)
    play = area.square(min(area[2:]) * 0.3)
    triangle = np.array([play.at(*point) for point in [(0.2, 0), (1, 0.5), (0.2, 1), (0.2, 0)]])
    pen.stroke(triangle, 0.4)
    if pen.dice.chance(0.3):
        pen.fill(triangle)
    if pen.dice.chance(0.5):
        pen.oval(area.square(play.w * 1.7))
    pen.mark("video", area)


def street_map(pen: Pen, area: Area) -> None:
    dice = pen.dice
    if pen.borrow("map", area, odds=0.6):
        return
    pen.rectangle(area)
    is_named = dice.chance(0.4)
    if is_named:
        say(pen, area, dice.choice(["map", "map", "map view", "google map", "mapa"]))
    for _ in range(0 if is_named else dice.randint(3, 6)):
        road = [(dice.random(), along) for along in (0, 0.5, 1)]
        pen.within(area, *(road if dice.chance(0.5) else [(b, a) for a, b in road]))
    for _ in range(dice.randint(0, 3) * (min(area[2:]) > 70)):
        icon(pen, Area(*area.at(dice.uniform(0.1, 0.7), dice.uniform(0.1, 0.6)), 20, 22), "pin")
    pen.mark("map", area)
