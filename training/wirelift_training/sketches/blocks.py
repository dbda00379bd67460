"""The blocks that fill a screen from top to bottom.

Each takes the room that is left, draws at its top, and returns the height that it used.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from wirelift_training.sketches import controls
from wirelift_training.sketches.lettering import PROMPTS, paragraph, write
from wirelift_training.sketches.pen import Area, Pen
from wirelift_training.sketches.pictures import avatar, icon, picture

Block = Callable[[Pen, Area], float]


def _top(pen: Pen, room: Area, least_ems: float, most_ems: float) -> Area:
    return room._replace(h=min(pen.em * pen.dice.uniform(least_ems, most_ems), room.h))


def _line_of_text(pen: Pen, room: Area) -> float:
    name = pen.dice.weighted({"text": 6, "heading": 3, "link": 1})
    size = pen.dice.uniform(1.25, 1.8) if name == "heading" else pen.dice.uniform(0.75, 1.1)
    row = _top(pen, room, size * 1.25, size * 1.3)
    written = write(pen, row, name, size, pen.dice.choice([0, 0, 0.5, 0.5, 1]))
    if row.right - written.right > pen.em * 2 and pen.dice.chance(0.25):
        icon(pen, row.square(pen.em, 1))
    return row.h


def _short_labels(pen: Pen, room: Area) -> float:
    """Figures or headings side by side, which are not one line of text."""
    row, count = _top(pen, room, 1, 1.3), pen.dice.randint(2, 4)
    lines = 1 + (room.h > 2.5 * row.h and pen.dice.chance(0.4))
    for line in range(lines):
        for cell in row._replace(y=row.y + line * row.h).columns(count, pen.em * 1.1):
            write(pen, cell, size=0.78, align=0.5, words=1)
    return lines * row.h


def _paragraph(pen: Pen, room: Area) -> float:
    area = _top(pen, room, 1.8, 4.5)
    paragraph(pen, area.part(0, 0, pen.dice.uniform(0.7, 1), 1))
    return area.h


def _fields(pen: Pen, room: Area) -> float:
    dice = pen.dice
    style = dice.weighted({"box": 4, "above": 2, "beside": 1.5, "underlined": 2.5, "captioned": 2})
    height = pen.em * (dice.uniform(2.3, 3.2) if style == "captioned" else dice.uniform(1.5, 2.2))
    caption = pen.em * 1.35 * (style == "above")
    pitch = height + caption + pen.em * dice.uniform(0.5, 1.2)
    column = room.inset(room.w * dice.uniform(0, 0.12), 0)
    count = min(dice.randint(1, 3), int(room.h / pitch))
    for index in range(count):
        area = Area(column.x, room.y + index * pitch + caption, column.w, height)
        if style == "above":
            write(
                pen,
                Area(area.x, area.y - caption, area.w * 0.6, pen.em),
                size=0.85,
                phrases=PROMPTS,
            )
        elif style == "beside":
            write(pen, area.part(0, 0, 0.34, 1), size=0.85, phrases=PROMPTS)
            area = area.part(0.38, 0, 0.62, 1)
        if style == "captioned":
            controls.captioned_line(pen, area)
        elif style == "underlined" or dice.chance(0.75):
            controls.text_input(pen, area, underlined=style == "underlined")
        else:
            dice.weighted({controls.dropdown: 3, controls.date_picker: 1})(pen, area)
    return count * pitch - pen.em * 0.4


def _search(pen: Pen, room: Area) -> float:
    area = _top(pen, room, 1.6, 2.4)
    controls.text_input(pen, area, search=True)
    return area.h


def _buttons(pen: Pen, room: Area) -> float:
    row = _top(pen, room, 1.35, 2.3)
    count = pen.dice.weighted({1: 6, 2: 3, 3: 1}) if room.w > pen.em * 9 else 1
    share = pen.dice.uniform(0.3 if count == 1 else 0.7, 0.95)
    share = min(max(share, pen.em * 3 * count / room.w), 0.95)
    align = pen.dice.choice([0.5, 0.5, 0.5, 0, 1])
    for cell in row.columns(count):
        controls.button(pen, cell.part((1 - share) * align, 0, share, 1))
    return row.h


def _choices(pen: Pen, room: Area) -> float:
    name, pitch = pen.dice.choice(["checkbox", "radio_button"]), pen.em * 1.7
    count = max(1, min(pen.dice.randint(1, 3), int(room.h / pitch)))
    for index in range(count):
        controls.choice(pen, Area(room.x, room.y + index * pitch, room.w, pen.em * 1.6), name)
    return count * pitch


def _small_control(pen: Pen, room: Area) -> float:
    row = _top(pen, room, 1.5, 2)
    draw = pen.dice.choice(
        [controls.slider, controls.rating, controls.pager_indicator, controls.stepper]
    )
    draw(pen, row.part(0, 0, pen.dice.uniform(0.7, 1), 1))
    return row.h


def _large_control(pen: Pen, room: Area) -> float:
    area = _top(pen, room, 3.5, 7)
    draw = {controls.table: 1.0, controls.video: 2, controls.street_map: 1, controls.text_area: 1}
    pen.dice.weighted(draw)(pen, area)
    return area.h


def _divider(pen: Pen, room: Area) -> float:
    pen.within(room._replace(h=4), (0, 0.5), (1, 0.5))
    pen.mark("divider", room._replace(h=4))
    return 4


def _icons(pen: Pen, room: Area) -> float:
    row, captioned = _top(pen, room, 1.3, 2), pen.dice.chance(0.4) and room.h > pen.em * 3.2
    for cell in row.columns(pen.dice.randint(2, 5)):
        icon(pen, cell.square(min(cell[2:]) * 0.75))
        if captioned:
            write(
                pen,
                Area(cell.x + 4, cell.bottom, cell.w - 8, pen.em),
                size=0.65,
                align=0.5,
                words=1,
            )
    return row.h + captioned * pen.em


def _picture(pen: Pen, room: Area) -> float:
    dice = pen.dice
    area = room._replace(h=min(room.w * dice.uniform(0.22, 0.8), room.h))
    if dice.chance(0.2):
        avatar(pen, area.square(min(area.h, pen.em * 5)), dice.chance(0.6))
    else:
        picture(
            pen,
            area.square(area.h)
            if dice.chance(0.25)
            else area.inset(area.w * dice.uniform(0, 0.15), 0),
        )
    return area.h


@dataclass(frozen=True)
class _RowStyle:
    lead: str
    body: str
    tail: str
    lead_size: float

    @classmethod
    def choose(cls, pen: Pen) -> "_RowStyle":
        return cls(
            pen.dice.weighted({"": 1.5, "picture": 3, "crossed": 2, "person": 1, "icon": 2}),
            pen.dice.weighted({"line": 4, "two lines": 3, "paragraph": 1.5}),
            pen.dice.weighted(
                {"": 5, "icon": 3, "switch": 1, "button": 1, "value": 1, "picture": 0.7}
            ),
            pen.dice.uniform(0.36, 0.7),
        )


def _lead(pen: Pen, area: Area, style: str) -> None:
    if style == "icon":
        icon(pen, area.square(min(*area[2:], pen.em * 1.8)))
    elif style == "picture":
        picture(pen, area)
    else:
        avatar(pen, area.square(min(area[2:])), style == "crossed")


def _row(pen: Pen, area: Area, style: _RowStyle) -> None:
    room = area.inset(10, 0)
    if style.lead:
        side = min(area.h * style.lead_size, area.w * 0.28)
        _lead(pen, room.square(side, 0), style.lead)
        room = room._replace(x=room.x + side + 12, w=room.w - side - 12)
    if style.tail and room.w > pen.em * 7:
        em = min(pen.em, area.h * 0.55)
        tails: dict[str, tuple[Callable[[Pen, Area], object], float, float]] = {
            "icon": (icon, em, em),
            "switch": (controls.switch, em * 2.1, em),
            "button": (controls.button, em * 3.2, em * 1.45),
            "value": (partial(write, size=0.8, align=1, words=1), em * 3, em),
            "picture": (partial(avatar, crossed=True), em * 1.2, em * 1.2),
        }
        draw, w, h = tails[style.tail]
        draw(pen, Area(room.right - w, room.middle - h / 2, w, h))
        room = room._replace(w=room.w - w - 10)
    if style.body == "paragraph" and area.h > 44:
        paragraph(pen, room.part(0, 0.2, 0.88, 0.6))
    elif style.body == "two lines" and area.h > pen.em * 2.2:
        write(pen, room.part(0, 0.1, 1, 0.42), size=0.85)
        write(pen, room.part(0, 0.52, 1, 0.38), size=0.65)
    else:
        write(pen, room, size=0.9)


def _list(pen: Pen, room: Area) -> float:
    dice, style = pen.dice, _RowStyle.choose(pen)
    as_cards, ruled = dice.chance(0.4), dice.chance(0.8)
    first = _top(pen, room, 2.2, 4.6) if as_cards else _top(pen, room, 2, 3.4)
    if not as_cards and dice.chance(0.7):
        first = first.inset(-pen.gutter, 0)
    gap = dice.uniform(8, 22) * as_cards
    count = max(1, min(dice.randint(2, 7), int(room.h / (first.h + gap))))
    rows = [first._replace(y=first.y + index * (first.h + gap)) for index in range(count)]
    if ruled and not as_cards:
        pen.within(first, (0, 0), (1, 0))
    for row in rows:
        if as_cards:
            pen.rectangle(row)
        elif ruled:
            pen.within(row, (0, 1), (1, 1))
        _row(pen, row, style)
        pen.mark("card" if as_cards else "list_item", row)
    if count > 1:
        pen.mark("list", first.union(rows[-1]))
    return rows[-1].bottom - room.y


def _tiles(pen: Pen, room: Area) -> float:
    dice = pen.dice
    style = dice.weighted({"bare": 4, "framed": 4.5, "flush": 2})
    lead = dice.weighted({"picture": 5, "crossed": 2, "person": 0.4, "icon": 1.5})
    captions = dice.weighted({0: 1, 1: 4, 2: 2}) or int(style != "bare")
    columns, gap = (
        max(1, min(dice.randint(2, 4), int(room.w / (pen.em * 3.6)))),
        dice.uniform(10, 30),
    )
    line = pen.em * 0.95
    height = min(max(room.w / columns * dice.uniform(0.5, 1.2), line * (captions + 2)), room.h)
    rows = max(1, min(dice.randint(1, 3), int(room.h / (height + gap))))
    share = dice.uniform(0.45, 0.85) if style == "framed" else dice.uniform(0.55, 1)
    wide, caption_size = dice.choice([1, 1.25, 1.6]), dice.uniform(0.62, 0.85)
    for index in range(rows):
        for tile in Area(room.x, room.y + index * (height + gap), room.w, height).columns(
            columns, gap
        ):
            top = tile._replace(h=max(tile.h - captions * line - 4, line))
            if style != "bare":
                pen.rectangle(tile, 0 if style == "flush" else None)
                pen.mark("card", tile)
            if style == "flush":
                picture(pen, top, outlined=False)
            else:
                _lead(
                    pen,
                    top.inset(max(top.w - top.h * share * wide, 10) / 2, top.h * (1 - share) / 2),
                    lead,
                )
            for k in range(captions):
                caption = Area(tile.x + 7, top.bottom + k * line, tile.w - 14, line)
                write(pen, caption, size=caption_size, align=0.45, words=dice.choice([1, 1, 2]))
    return rows * (height + gap) - gap


def _card(pen: Pen, room: Area) -> float:
    area = _top(pen, room, 4.5, 10)
    pen.rectangle(area)
    pen.mark("card", area)
    fill(pen, area.inset(14, 10), _CARD_BLOCKS, spacing=0.5)
    return area.h


def _byline(pen: Pen, room: Area) -> float:
    row = _top(pen, room, 1.9, 2.6)
    _row(pen, row.inset(-8, 0), _RowStyle.choose(pen))
    return row.h


_CARD_BLOCKS: dict[Block, float] = {
    _line_of_text: 4,
    _short_labels: 1.5,
    _byline: 3,
    _paragraph: 3,
    _buttons: 1.5,
    _icons: 1.5,
    _picture: 1.5,
    _fields: 1,
}
FORM_BLOCKS: dict[Block, float] = {
    _fields: 5,
    _buttons: 4,
    _line_of_text: 3,
    _choices: 1.2,
    _small_control: 0.7,
    _picture: 1,
    _icons: 0.4,
}
CONTENT_BLOCKS: dict[Block, float] = {
    _list: 4,
    _tiles: 4,
    _card: 2.5,
    _short_labels: 1,
    _picture: 2,
    _line_of_text: 4,
    _byline: 1,
    _paragraph: 1,
    _search: 1,
    _fields: 0.5,
    _buttons: 1.5,
    _choices: 0.5,
    _small_control: 1.2,
    _large_control: 1,
    _icons: 1,
    _divider: 0.5,
}
_TALL = (_list, _tiles, _card, _picture, _large_control)


def fill(pen: Pen, room: Area, blocks: dict[Block, float], spacing: float = 1) -> None:
    dice = pen.dice
    while room.h > pen.em * 1.7:
        block = dice.weighted(blocks)
        too_tall = block in _TALL and room.h < pen.em * 3.8
        used = 0 if too_tall else max(block(pen, room), 0)
        used += spacing * pen.em * (dice.uniform(0.4, 1.3) + dice.chance(0.08) * dice.uniform(1, 4))
        room = room._replace(y=room.y + used, h=room.h - used)
