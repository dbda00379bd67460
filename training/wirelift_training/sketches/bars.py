"""The bars along a screen's edges."""

from wirelift_training.sketches import controls
from wirelift_training.sketches.lettering import write
from wirelift_training.sketches.pen import Area, Pen
from wirelift_training.sketches.pictures import avatar, icon, icon_or_thumbnail, picture


def phone_bars(pen: Pen, frame: Area) -> Area:
    """Draw a phone's bars, and return the room between them."""
    dice = pen.dice
    bar = frame._replace(h=pen.em * dice.uniform(1.7, 3.2))
    header = dice.weighted(
        {"toolbar": 5, "search": 1.5, "hero": 0.5, "back": 1.5, "none": 3, "shape": 0.2}
    )
    if header == "toolbar":
        _toolbar(pen, bar)
    elif header == "search":
        _search_header(pen, bar)
    elif header == "hero":
        bar = frame.part(0, 0, 1, dice.uniform(0.18, 0.5))
        picture(pen, bar, outlined=False)
    elif header == "shape":  # a slant or a curve, which is decoration and no component
        high, sag = dice.uniform(0.12, 0.3), dice.uniform(-0.06, 0.06)
        slant = dice.choice([0, dice.uniform(-0.1, 0.1)])
        pen.within(
            frame, *((x / 8, high + slant * x / 8 + sag * x * (8 - x) / 16) for x in range(9))
        )
    if header == "back" or (header in ("hero", "shape") and dice.chance(0.35)):
        corner = frame._replace(h=pen.em * 1.8)
        icon(pen, corner.inset(14, 0).square(pen.em, 0), dice.choice(["leftarrow", "back", "menu"]))
        if dice.chance(0.3):
            icon(pen, corner.inset(14, 0).square(pen.em, 1), dice.choice(["cancel", None, None]))
        bar = bar if header == "hero" else corner
    top, bottom = (frame.y if header == "none" else bar.bottom), frame.bottom
    if dice.chance(0.2):
        tabs = Area(frame.x, top, frame.w, pen.em * dice.uniform(1.6, 2.2))
        _tabs(pen, tabs, "tab_bar")
        top = tabs.bottom
    if frame.w < frame.h and dice.chance(0.35):
        bottom -= pen.em * dice.uniform(2, 3)
        _tabs(pen, Area(frame.x, bottom, frame.w, frame.bottom - bottom), "bottom_navigation")
    body = Area(frame.x, top, frame.w, bottom - top)
    if dice.chance(0.06):
        body = body._replace(w=body.w - 13)
        pen.within(body, (1, 0), (1, 1))
        pen.rectangle(
            Area(body.right + 2, body.y + body.h * dice.uniform(0, 0.7), 9, dice.uniform(20, 70)), 3
        )
    return body


def desktop_bars(pen: Pen, frame: Area) -> Area:
    """Draw a web page's header, sidebar and footer, and return the room between them."""
    dice, body = pen.dice, frame
    if dice.chance(0.75):
        bar = pen.top_of(body, 1.8, 3)
        _site_header(pen, bar)
        body = Area.between(body.x, bar.bottom, body.right, body.bottom)
    if dice.chance(0.2):
        body = body._replace(h=body.h - pen.em * 1.8)
        pen.within(body, (0, 1), (1, 1))
        for cell in Area(body.x, body.bottom, body.w, pen.em * 1.8).columns(dice.randint(1, 4)):
            write(pen, cell.inset(10, 3), dice.choice(["text", "link"]), 0.8, 0.5)
    if body.w > pen.em * 18 and dice.chance(0.3):
        side = body._replace(w=pen.em * dice.uniform(4.5, 7))
        _sidebar(pen, side)
        body = Area.between(side.right, body.y, body.right, body.bottom)
    return body


def _site_header(pen: Pen, bar: Area) -> None:
    dice, room = pen.dice, bar.inset(12, bar.h * 0.16)
    brand = room._replace(w=pen.em * dice.uniform(2.5, 5.5))
    if dice.chance(0.45):
        picture(pen, brand)
    else:
        write(pen, brand, "heading", 1.2)
    room = Area.between(brand.right + pen.em, room.y, room.right, room.bottom)
    for _ in range(dice.weighted({0: 3, 1: 2, 2: 1})):
        icon(pen, room.square(pen.em, 1))
        room = room._replace(w=room.w - pen.em * 1.7)
    if room.w > pen.em * 14 and dice.chance(0.35):
        controls.text_input(pen, room.part(0.65, 0, 0.35, 1), search=True)
        room = room.part(0, 0, 0.62, 1)
    start, are_buttons = dice.uniform(0, 0.4), dice.chance(0.25)
    room = room.part(start, 0, 1 - start, 1)
    for cell in room.columns(max(1, min(dice.randint(2, 6), int(room.w / pen.em / 3.5))), 12):
        if are_buttons:
            controls.button(pen, cell)
        else:
            write(pen, cell, "link", 0.85, 0.5, words=1)
    if dice.chance(0.75):
        pen.within(bar, (0, 1), (1, 1))
        pen.mark("toolbar", bar)


def _sidebar(pen: Pen, side: Area) -> None:
    dice = pen.dice
    pen.within(side, (1, 0), (1, 1))
    pitch, is_ruled, has_icons = (
        pen.em * dice.uniform(1.5, 2.4),
        dice.chance(0.35),
        dice.chance(0.3),
    )
    for index in range(min(dice.randint(3, 8), int(side.h / pitch))):
        row = Area(side.x, side.y + index * pitch, side.w, pitch)
        room = row.inset(10, 3)
        if has_icons:
            icon(pen, room.square(pen.em * 0.9, 0))
            room = room._replace(x=room.x + pen.em * 1.3, w=room.w - pen.em * 1.3)
        write(pen, room, "text" if is_ruled else "link", 0.85)
        if is_ruled:
            pen.within(row, (0, 1), (1, 1))
            pen.mark("list_item", row)
    pen.mark("drawer", side)


def _toolbar(pen: Pen, bar: Area) -> None:
    dice, side = pen.dice, min(bar.h * 0.55, pen.em * pen.dice.uniform(0.9, 1.35))
    pen.within(bar, (0, 1), (1, 1))
    room = bar.inset(12, 0)
    if dice.chance(0.72):
        icon(
            pen,
            room.square(side, 0),
            dice.choice(["menu", "menu", "back", "leftarrow", "leftarrow", "cancel"]),
        )
        room = room._replace(x=room.x + side + 12, w=room.w - side - 12)
    for _ in range(dice.weighted({0: 2, 1: 4, 2: 2, 3: 1})):
        if dice.chance(0.15):
            avatar(pen, room.square(side * 1.2, 1), dice.chance(0.6))
        else:
            icon(
                pen,
                room.square(side, 1),
                dice.weighted({"search": 2, "dots": 2, "cancel": 1, None: 6}),
            )
        room = room._replace(w=room.w - side - 13)
    if room.w > pen.em * 5 and dice.chance(0.2):
        controls.text_input(pen, room.inset(0, bar.h * 0.17), search=True)
    elif dice.chance(0.88):
        write(pen, room, "heading", 1.1, dice.choice([0, 0.1, 0.5]))
    pen.mark("toolbar", bar)


def _search_header(pen: Pen, bar: Area) -> None:
    """A field where a toolbar would be, and much like one."""
    room = bar.inset(pen.dice.uniform(8, 24), 0).part(0, 0.25, 1, 0.75)
    side = min(room.h * 0.7, pen.em * 1.2)
    if room.w > pen.em * 9 and pen.dice.chance(0.35):
        icon(pen, room.square(side, 0), pen.dice.choice(["menu", "back", "leftarrow"]))
        icon_or_thumbnail(pen, room.square(side, 1))
        room = room.inset(side + 14, 0)
    controls.text_input(pen, room, search=True)


def _tabs(pen: Pen, bar: Area, name: str) -> None:
    dice, at_bottom = pen.dice, name == "bottom_navigation"
    if at_bottom or dice.chance(0.75):
        pen.within(bar, (0, 1 - at_bottom), (1, 1 - at_bottom))
    style = dice.weighted({"icons": 2, "both": 1, "words": 0.5}) if at_bottom else "words"
    divided, side = dice.chance(0.4), min(bar.h * 0.56, pen.em * 1.35)
    cells = bar.columns(dice.randint(2, 4) + (at_bottom and dice.chance(0.85)))
    if not divided and dice.chance(0.25 if at_bottom else 0.7):  # the one that is chosen
        pen.rectangle(dice.choice(cells).part(0.1, 0.9 * (not at_bottom), 0.8, 0.04), 0)
    if at_bottom and len(cells) % 2 and not divided and dice.chance(0.2):
        docked = cells.pop(len(cells) // 2)
        controls.round_button(pen, docked._replace(y=bar.y - bar.h / 2).square(pen.em * 1.6))
    for index, cell in enumerate(cells):
        if divided and index:
            pen.within(cell, (0, 0), (0, 1))
        if style == "words":
            write(pen, cell.inset(5, 0), size=dice.uniform(0.75, 1), align=0.5, words=1)
        elif style == "icons":
            icon(pen, cell.square(side))
        else:
            icon(pen, cell.part(0, 0.05, 1, 0.58).square(side * 0.8))
            write(pen, cell.part(0.06, 0.62, 0.88, 0.33), size=0.55, align=0.5, words=1)
    pen.mark(name, bar)
