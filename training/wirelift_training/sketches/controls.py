"""How each control is drawn. Every function fills the area that it is given, and labels it."""

import numpy as np

from wirelift_training.sketches.lettering import write
from wirelift_training.sketches.pen import Area, Pen
from wirelift_training.sketches.pictures import borrow, icon
from wirelift_training.sketches.words import PROMPTS, action, search_prompt

_ICON_OF_PROMPT = {"mail": "mail", "pass": "lock", "* *": "lock", "name": "avatar"}


def _glyph_size(pen: Pen, area: Area) -> float:
    return min(area.h * 0.62, pen.em * 1.15)


def _outline(pen: Pen, area: Area, pill_chance: float) -> None:
    pen.rectangle(area, area.h / 2 if pen.dice.chance(pill_chance + pen.rounds * 0.6) else None)


def button(pen: Pen, area: Area) -> None:
    dice = pen.dice
    if borrow(pen, "button", "button", area):
        return
    _outline(pen, area, pill_chance=0.2)
    room, side = area.inset(7, 0), _glyph_size(pen, area)
    if area.w > pen.em * 6 and dice.chance(0.3):
        icon(pen, room.inset(5, 0).square(side, 0))
        room = room._replace(x=room.x + side + 8, w=room.w - side - 8)
    if room.w > pen.em * 5 and dice.chance(0.22):
        icon(pen, room.inset(5, 0).square(side * 0.85, 1), dice.choice(["forward", "arrow", None]))
        room = room._replace(w=room.w - side - 8)
    size, align = min(1.1, area.h / pen.em * 0.68), np.clip(dice.gauss(0.48, 0.15), 0, 1)
    write(pen, room, size=size, align=align, phrase=action(dice))
    pen.mark("button", area)


def round_button(pen: Pen, area: Area) -> None:
    pen.oval(area)
    icon(pen, area.square(area.w * 0.52), pen.dice.choice(["plus", "plus", None]))
    pen.mark("button", area)


def text_input(pen: Pen, area: Area, underlined: bool = False, search: bool = False) -> None:
    dice = pen.dice
    if not underlined and not search and borrow(pen, "text_input", "text_field", area):
        return
    if underlined:
        pen.within(area, (0, 1), (1, 1))
    else:
        _outline(pen, area, pill_chance=0.1)
    room, side = area.inset(3 if underlined else 9, 0), _glyph_size(pen, area)
    prompt = search_prompt(dice) if search else dice.choice(PROMPTS)
    symbol = (
        "search" if search else next((v for k, v in _ICON_OF_PROMPT.items() if k in prompt), None)
    )
    if dice.chance(0.65 if search else 0.4 if symbol else 0.12):
        leads = dice.chance(0.75)
        icon(
            pen,
            room.square(side, 0 if leads else 1),
            "eye" if symbol == "lock" and not leads else symbol,
        )
        room = Area(room.x + leads * (side + 8), room.y, room.w - side - 8, room.h)
    if underlined or search or dice.chance(0.8):
        # People often centre a prompt, and then only its words tell a field from a button.
        align = dice.choice([0, 0, 0.1, 0.25, 0.4, 0.5])
        write(
            pen,
            room,
            size=min(dice.uniform(0.8, 1.1), area.h / pen.em * 0.65),
            align=align,
            phrase=prompt,
        )
    pen.mark("text_input", area)


def captioned_line(pen: Pen, area: Area) -> None:
    """A field drawn as its caption, perhaps a value, and a rule to write on."""
    caption = write(pen, area.part(0, 0, 0.7, 0.42), size=0.8, phrase=pen.dice.choice(PROMPTS))
    if pen.dice.chance(0.4):
        write(pen, area.part(0.04, 0.52, 0.8, 0.42), size=0.75, phrase=pen.dice.choice(PROMPTS))
    pen.within(area, (0, 1), (1, 1))
    pen.mark("text_input", area._replace(y=caption.y, h=area.bottom - caption.y))


def text_area(pen: Pen, area: Area) -> None:
    if borrow(pen, "text_area", "text_area", area):
        return
    pen.rectangle(area)
    grip = Area(area.right - 15, area.bottom - 15, 12, 12)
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
    if borrow(pen, "dropdown", "dropdown_menu", area):
        return
    pen.rectangle(area)
    arrow = area.inset(7, 0).square(_glyph_size(pen, area) * 0.8, 1)
    tip = [(0, 0.2), (0.5, 0.8), (1, 0.2)]
    pen.within(arrow, *tip, *tip[: pen.dice.randint(0, 1)], shake=0.3)
    if pen.dice.chance(0.5):
        pen.stroke([(arrow.x - 7, area.y), (arrow.x - 7, area.bottom)])
    if pen.dice.chance(0.7):
        write(pen, Area(area.x + 8, area.y, arrow.x - area.x - 20, area.h), size=0.85)
    pen.mark("dropdown", area)


def date_picker(pen: Pen, area: Area) -> None:
    pen.rectangle(area)
    for across in (0.25, 0.5):
        pen.within(area, (across + 0.02, 0.2), (across - 0.02, 0.8), shake=0.4)
    pen.grid(area.inset(6, 0).square(_glyph_size(pen, area), 1), 3, 3)
    pen.mark("date_picker", area)


def choice(pen: Pen, area: Area, name: str) -> None:
    """A checkbox or a radio button, with its caption."""
    box, chosen = area.square(_glyph_size(pen, area), 0), pen.dice.chance(0.5)
    if name == "checkbox":
        pen.rectangle(box, 0)
        if chosen:
            pen.within(box, (0.2, 0.5), (0.45, 0.8), (1, 0), shake=0.3)
    else:
        pen.oval(box)
        if chosen:
            pen.oval(box.square(box.w * 0.4), filled=True)
    start = box.right + pen.dice.uniform(6, 14)
    pen.mark(name, box.union(write(pen, Area(start, area.y, area.right - start, area.h), size=0.9)))


def switch(pen: Pen, area: Area) -> None:
    pen.rectangle(area, area.h / 2)
    knob = area.inset(2, 0).square(area.h - 4, pen.dice.randint(0, 1))
    pen.oval(knob, pen.dice.chance(0.5))
    pen.mark("switch", area)


def slider(pen: Pen, area: Area) -> None:
    if borrow(pen, "slider", "slider", area):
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


def rating(pen: Pen, area: Area) -> None:
    count = pen.dice.choice([2, 3, 4, 5, 5, 5])
    gap = pen.dice.uniform(0.1, 0.7)
    side = min(_glyph_size(pen, area) * pen.dice.uniform(0.6, 1), area.w / count / (1 + gap))
    row = Area(area.x, area.middle - side / 2, side * (count * (1 + gap) - gap), side)
    angles = np.arange(6) * 4 * np.pi / 5 - np.pi / 2
    for star in row.columns(count, side * gap):
        pen.stroke(star.at(0.5, 0.5) + np.c_[np.cos(angles), np.sin(angles)] * side / 2, 0.4)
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
    if not borrow(pen, "table", "data_table", area):
        pen.grid(area, pen.dice.randint(2, 5), pen.dice.randint(3, 6))
        pen.mark("table", area)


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
    pen.rectangle(area)
    for _ in range(dice.randint(3, 5)):
        road = [(dice.random(), along) for along in (0, 0.5, 1)]
        pen.within(area, *(road if dice.chance(0.5) else [(b, a) for a, b in road]))
    pin = Area(*area.at(dice.uniform(0.3, 0.7), dice.uniform(0.15, 0.4)), 16, 16)
    pen.oval(pin)
    pen.within(pin, (0, 0.7), (0.5, 1.7), (1, 0.7), shake=0.3)
    pen.mark("map", area)
