"""The blocks that fill a screen from top to bottom.

Each takes the room that is left, draws at its top, and returns the height that it used.
"""

from collections.abc import Callable

from wirelift_training.sketches import controls, led_lines, repeats
from wirelift_training.sketches.lettering import paragraph, two_lines, write
from wirelift_training.sketches.pen import Area, Pen
from wirelift_training.sketches.pictures import avatar, drawing, icon_or_thumbnail, picture
from wirelift_training.sketches.words import PROMPTS, figure

Block = Callable[[Pen, Area], float]


def _line_of_text(pen: Pen, room: Area) -> float:
    name = pen.dice.weighted({"text": 6, "heading": 3, "link": 1})
    size = pen.dice.uniform(1.25, 1.8) if name == "heading" else pen.dice.uniform(0.75, 1.1)
    row = pen.top_of(room, size * 1.25, size * 1.3)
    written = write(pen, row, name, size, pen.dice.choice([0, 0, 0.5, 0.5, 1]))
    if row.right - written.right > pen.em * 2 and pen.dice.chance(0.4):
        rest = Area(written.right + pen.em, row.y, row.right - written.right - pen.em, row.h)
        if rest.w > pen.em * 3.5 and pen.dice.chance(0.5):
            write(pen, rest.part(0.2, 0, 0.8, 1), size=0.85, align=1, words=pen.dice.randint(1, 2))
        else:
            icon_or_thumbnail(pen, rest.square(pen.em, pen.dice.choice([0, 1, 1])))
    return row.h


def _short_labels(pen: Pen, room: Area) -> float:
    """Figures or headings side by side, which are not one line of text."""
    row, count = pen.top_of(room, 1, 1.3), pen.dice.randint(2, 4)
    lines = 1 + (room.h > 2.5 * row.h and pen.dice.chance(0.4))
    for line in range(lines):
        for cell in row._replace(y=row.y + line * row.h).columns(count, pen.em * 0.8):
            write(pen, cell, size=0.78, align=0.5, words=1)
    return lines * row.h


def _figures(pen: Pen, room: Area) -> float:
    """Counts over their captions, often in a ruled band."""
    band, is_ruled = pen.top_of(room, 2.6, 3.4), pen.dice.chance(0.6)
    cells = band.columns(3)
    for cell in cells:
        write(pen, cell.part(0.1, 0.08, 0.8, 0.42), size=0.9, align=0.5, phrase=figure(pen.dice))
        write(pen, cell.part(0.1, 0.52, 0.8, 0.4), size=0.75, align=0.5, words=1)
    if is_ruled:
        for side in (0, 1):
            pen.within(band.inset(-pen.gutter, 0), (0, side), (1, side))
            pen.within(cells[1], (side, 0), (side, 1))
    return band.h


def _title_and_subtitle(pen: Pen, room: Area) -> float:
    area = pen.top_of(room, 2, 2.7)
    two_lines(pen, area, pen.dice.choice([0, 0.5]))
    return area.h


def _paragraph(pen: Pen, room: Area) -> float:
    area = pen.top_of(room, 1.8, 4.5)
    paragraph(pen, area.part(0, 0, pen.dice.uniform(0.7, 1), 1))
    return area.h


def _fields(pen: Pen, room: Area) -> float:
    dice = pen.dice
    style = dice.weighted({"box": 4, "above": 3, "beside": 3, "underlined": 3, "line": 2})
    height = pen.em * dice.uniform(1.1, 2.1)
    caption = pen.em * 1.35 * (style == "above")
    pitch = height + caption + pen.em * dice.uniform(0.5, 1.2)
    is_ragged = dice.chance(0.5)
    column = room.inset(room.w * dice.uniform(0, 0.2), 0)
    count = min(dice.randint(1, 5), int(room.h / pitch))
    for index in range(count):
        area = Area(column.x, room.y + index * pitch + caption, column.w, height)
        if style == "above":
            write(
                pen,
                Area(area.x, area.y - caption, area.w * 0.6, pen.em),
                size=0.85,
                phrase=dice.choice(PROMPTS),
                role="prompt",
            )
        elif style in ("beside", "line"):
            prompt = dice.choice(PROMPTS) + dice.choice([":", ":", ""])
            end = write(
                pen,
                area.part(0, 0, 0.42, 1),
                size=0.85,
                phrase=prompt,
                role="prompt",
            ).right
            start = end + 8 if is_ragged else area.x + area.w * 0.45
            area = Area.between(
                start, area.y, area.right - area.w * dice.uniform(0, 0.15), area.bottom
            )
        if style == "line":
            controls.blank_line(pen, area.inset(0, max(area.h - pen.em * 0.8, 0) / 2))
        elif style == "underlined" or dice.chance(0.82):
            controls.text_input(pen, area, underlined=style == "underlined")
        else:
            dice.weighted({controls.dropdown: 3, controls.date_picker: 1})(pen, area)
    return count * pitch - pen.em * 0.4


def _filled_blanks(pen: Pen, room: Area) -> float:
    """Short answers, each on a line of its own, as in a log or a date."""
    dice, pitch = pen.dice, pen.em * pen.dice.uniform(1.6, 2.2)
    count = max(1, min(dice.randint(1, 3), int(room.h / pitch)))
    across, width = dice.randint(2, 4), pen.em * dice.uniform(1.4, 3.5)
    for index in range(count):
        for cell in Area(room.x, room.y + index * pitch, room.w, pen.em * 1.25).columns(across):
            blank = cell._replace(w=min(width, cell.w * 0.8))
            write(pen, blank.inset(2, 2), size=0.85, align=0.5, phrase=str(dice.randint(0, 31)))
            controls.blank_line(pen, blank)
    return count * pitch


def _search(pen: Pen, room: Area) -> float:
    area = pen.top_of(room, 1.6, 2.4)
    controls.text_input(pen, area.inset(area.w * pen.dice.triangular(0, 0.2, 0), 0), search=True)
    return area.h


def _buttons(pen: Pen, room: Area) -> float:
    row = pen.top_of(room, 1.25, 2.3)
    count = pen.dice.weighted({1: 6, 2: 3, 3: 1}) if room.w > pen.em * 9 else 1
    share = pen.dice.uniform(0.3 if count == 1 else 0.7, 0.95)
    share = min(max(share, pen.em * 3 * count / room.w), 0.95)
    align = pen.dice.choice([0.5, 0.5, 0.5, 0, 1])
    for cell in row.columns(count):
        controls.button(pen, cell.part((1 - share) * align, 0, share, 1))
    return row.h


def _menu(pen: Pen, room: Area) -> float:
    """Without these, every stack of like boxes would be a form."""
    dice, height = pen.dice, pen.top_of(room, 1.3, 2.3).h
    pitch = height + pen.em * dice.uniform(0.35, 1.1)
    column = room.inset(room.w * dice.uniform(0.03, 0.25), 0)
    count = max(1, min(dice.randint(2, 5), int(room.h / pitch)))
    for index in range(count):
        area = column._replace(y=room.y + index * pitch, h=height)
        controls.button(pen, area.inset(area.w * dice.uniform(0, 0.05), 0))
    return (count - 1) * pitch + height


def _icon_buttons(pen: Pen, room: Area) -> float:
    """They are wide, since a square or a ring close around an icon is part of it."""
    row, shape = pen.top_of(room, 1.5, 2.5), pen.dice.uniform(1.3, 2.3)
    count = max(1, min(pen.dice.randint(1, 4), int(room.w / row.h / shape / 1.2)))
    for cell in row.columns(count):
        controls.icon_button(pen, cell.inset(max(cell.w - row.h * shape, 0) / 2, 0))
    return row.h


def _rating(pen: Pen, room: Area) -> float:
    row = pen.top_of(room, 1.1, 2)
    controls.rating(pen, row.inset(row.w * pen.dice.choice([0, 0, 0.2]), 0))
    return row.h


def _choices(pen: Pen, room: Area) -> float:
    dice = pen.dice
    name, pitch = dice.choice(["checkbox", "radio_button"]), pen.em * dice.uniform(1.25, 2)
    size, leads = dice.uniform(0.5, 1.15), dice.chance(0.85)
    across = max(1, min(dice.choice([1, 1, 2, 3]), int(room.w / pen.em / 4.5)))
    count = max(1, min(dice.randint(1, 5 - across), int(room.h / pitch)))
    for index in range(count):
        row = Area(room.x, room.y + index * pitch, room.w, pitch * 0.94)
        for cell in row.columns(across, pen.em * 0.6):
            controls.choice(pen, cell, name, size, leads)
    return count * pitch


def _spin_boxes(pen: Pen, room: Area) -> float:
    is_tall = pen.dice.chance(0.4) and room.h > pen.em * 2.8
    row = pen.top_of(room, 2.2, 3) if is_tall else pen.top_of(room, 1.4, 2)
    width = row.h * (pen.dice.uniform(0.5, 0.7) if is_tall else pen.dice.uniform(1.3, 2.2))
    for cell in row.columns(max(1, min(pen.dice.randint(1, 3), int(row.w / width / 1.3)))):
        controls.spin_box(pen, cell._replace(w=width))
    return row.h


def _small_control(pen: Pen, room: Area) -> float:
    row = pen.top_of(room, 1.5, 2)
    draw = pen.dice.choice([controls.slider, controls.pager_indicator, controls.stepper])
    draw(pen, row.part(0, 0, pen.dice.uniform(0.7, 1), 1))
    return row.h


def _large_control(pen: Pen, room: Area) -> float:
    area = pen.top_of(room, 3.5, 7)
    draw = {
        controls.table: 1.0,
        controls.video: 1,
        controls.street_map: 1.5,
        controls.text_area: 1.5,
        controls.chart: 1.5,
    }
    pen.dice.weighted(draw)(pen, area)
    return area.h


def _divider(pen: Pen, room: Area) -> float:
    pen.within(room._replace(h=4), (0, 0.5), (1, 0.5))
    pen.mark("divider", room._replace(h=4))
    return 4


def _icons(pen: Pen, room: Area) -> float:
    row, captioned = pen.top_of(room, 1.3, 2), pen.dice.chance(0.4) and room.h > pen.em * 3.2
    for cell in row.columns(pen.dice.randint(2, 4 if captioned else 5)):
        icon_or_thumbnail(pen, cell.square(min(cell[2:]) * 0.8))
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
    if dice.chance(0.3):
        area = pen.top_of(area, 1.6, 5)
        avatar(pen, area.square(area.h), dice.chance(0.6))
    elif dice.chance(0.2) and area.h > pen.em * 3:
        drawing(pen, area.square(min(area.h, area.w * 0.7)))
    else:
        picture(
            pen,
            area.square(area.h)
            if dice.chance(0.25)
            else area.inset(area.w * dice.uniform(0, 0.15), 0),
        )
    return area.h


def _card(pen: Pen, room: Area) -> float:
    area = pen.top_of(room, 3.8, 10)
    pen.rectangle(area)
    pen.mark("card", area)
    fill(pen, area.inset(14, 10), _CARD_BLOCKS, spacing=0.5)
    return area.h


_CARD_BLOCKS: dict[Block, float] = {
    _line_of_text: 4,
    _short_labels: 1.5,
    _title_and_subtitle: 1.5,
    repeats.byline: 3,
    led_lines.facts: 2.5,
    _rating: 0.8,
    _paragraph: 3,
    _buttons: 1.5,
    _icons: 1.5,
    _picture: 1.5,
    _fields: 1,
}
FORM_BLOCKS: dict[Block, float] = {
    _fields: 5,
    _filled_blanks: 0.4,
    _buttons: 3.5,
    _menu: 1.2,
    _line_of_text: 4,
    _choices: 1.4,
    _spin_boxes: 0.2,
    _small_control: 0.4,
    _picture: 1.2,
    _icons: 0.5,
    _icon_buttons: 0.6,
    led_lines.facts: 0.6,
    _paragraph: 0.6,
    _search: 0.3,
}
CONTENT_BLOCKS: dict[Block, float] = {
    repeats.rows: 4,
    repeats.tiles: 4,
    _card: 2.5,
    _short_labels: 1,
    _figures: 0.5,
    _title_and_subtitle: 1,
    _picture: 2,
    _line_of_text: 6,
    repeats.byline: 1,
    led_lines.facts: 2.5,
    led_lines.bullets: 1,
    _rating: 0.8,
    _icon_buttons: 0.8,
    _paragraph: 1,
    _search: 1,
    _fields: 0.5,
    _buttons: 1.5,
    _menu: 0.6,
    _choices: 0.6,
    _spin_boxes: 0.15,
    _small_control: 0.7,
    _large_control: 1.6,
    _icons: 1,
    _divider: 0.5,
}
_TALL = (repeats.rows, repeats.tiles, _card, _picture, _large_control, _figures)


def fill(pen: Pen, room: Area, blocks: dict[Block, float], spacing: float = 1) -> None:
    dice = pen.dice
    while room.h > pen.em * 1.7:
        block = dice.weighted(blocks)
        too_tall = block in _TALL and room.h < pen.em * 3.8
        used = 0 if too_tall else max(block(pen, room), 0)
        used += spacing * pen.em * (dice.uniform(0.4, 1.3) + dice.chance(0.1) * dice.uniform(1, 4))
        room = room._replace(y=room.y + used, h=room.h - used)
