"""Whole pages: frames with their bars, and the neighbours that stray into a photo."""

from wirelift.detection.sizing import Pixels
from wirelift_training.data.examples import Label
from wirelift_training.dice import Dice
from wirelift_training.sketches import controls
from wirelift_training.sketches.blocks import CONTENT_BLOCKS, FORM_BLOCKS, fill
from wirelift_training.sketches.lettering import write
from wirelift_training.sketches.materials import Materials
from wirelift_training.sketches.pen import Area, Pen
from wirelift_training.sketches.photo import photograph
from wirelift_training.sketches.pictures import avatar, icon, picture

_BLANK_PAGES = 0.025


def draw_page(
    materials: Materials, dice: Dice, width: int, height: int
) -> tuple[Pixels, list[Label]]:
    pen = Pen(materials, dice, width, height)
    frames = _place_frames(dice, Area(0, 0, width, height))
    drawn = frames[0].union(frames[-1])
    pen.em = min(pen.em, frames[0].w / 11.5)
    pen.gutter = min(pen.gutter, frames[0].w / 14)
    if not dice.chance(_BLANK_PAGES):
        framed = len(frames) > 1 or dice.chance(0.88)
        for frame in frames:
            _screen(pen, frame, framed)
        if framed and min(drawn.x, width - drawn.right) > 30 and dice.chance(0.5):
            gap = dice.uniform(18, 50)
            x = dice.choice([drawn.x - gap - frames[0].w, drawn.right + gap])
            _screen(pen, frames[0]._replace(x=x, y=frames[0].y + dice.uniform(-25, 25)), framed)
            drawn = drawn._replace(x=0, w=width)
        elif framed and dice.chance(0.4):
            _annotate(pen, frames, width)
    return photograph(pen.ink, pen.labels, drawn, dice)


def _annotate(pen: Pen, frames: list[Area], width: int) -> None:
    """Arrows between frames and from notes in the margin. An arrow is no component."""
    dice = pen.dice
    starts, ends = [0, *(frame.right for frame in frames)], [*(f.x for f in frames), width]
    for start, end in zip(starts, ends, strict=True):
        y = frames[0].y + frames[0].h * dice.uniform(0.15, 0.85)
        if end - start < 24 or dice.chance(0.3):
            continue
        tail, tip = dice.sample([start + 6, end - 6], 2)
        back = 9 if tail > tip else -9
        pen.stroke([(tail, y + dice.uniform(-25, 25)), ((tail + tip) / 2, y - 6), (tip, y)])
        pen.stroke([(tip + back, y - 7), (tip, y), (tip + back, y + 7)], shake=0.3)
        if end - start > 70:
            write(pen, Area(start + 10, y - 60, end - start - 20, pen.em), size=0.7, align=0.5)


def _place_frames(dice: Dice, sheet: Area) -> list[Area]:
    if sheet.w < sheet.h:  # as often as not a close-up, which is how parsing takes its second look
        least = dice.choice([0.68, 0.88])
        cells, wide, high = [sheet], dice.uniform(least, 0.96), dice.uniform(least + 0.04, 0.97)
    elif dice.chance(0.55):
        cells, wide, high = [sheet], dice.uniform(0.45, 0.95), dice.uniform(0.75, 0.96)
    else:
        cells = sheet.columns(dice.weighted({2: 3, 3: 1}))
        wide, high = dice.uniform(0.75, 0.9), dice.uniform(0.55, 0.92)
    return [
        cell.part(
            (1 - wide) * dice.uniform(0.25, 0.75), (1 - high) * dice.uniform(0.2, 0.8), wide, high
        )
        for cell in cells
    ]


def _screen(pen: Pen, frame: Area, framed: bool) -> None:
    dice = pen.dice
    body = _chrome(pen, frame) if framed else frame
    if frame.w < frame.h and dice.chance(0.15):
        side = pen.em * dice.uniform(1.8, 2.6)
        body = body._replace(h=body.h - side - 14)
        controls.round_button(pen, Area(body.right - side - 16, body.bottom, side, side))
    splits: list[list[float]] = [[1], [0.5, 0.5], [0.3, 0.7], [0.65, 0.35], [0.33, 0.34, 0.33]]
    shares = dice.choice(splits) if frame.w > max(frame.h, pen.em * 24) else [1]
    for index, share in enumerate(shares):
        column = body.part(sum(shares[:index]), 0, share, 1)
        if len(shares) > 1 and dice.chance(0.25):
            column = column.inset(8, 8)
            pen.rectangle(column)
            pen.mark("container", column)
        room = column.inset(pen.gutter, dice.uniform(10, 26))
        room = room._replace(h=room.h * (dice.uniform(0.65, 1) if dice.chance(0.2) else 1))
        fill(pen, room, FORM_BLOCKS if dice.chance(0.3) else CONTENT_BLOCKS)


def _chrome(pen: Pen, frame: Area) -> Area:
    """Draw the frame and its bars, and return the room between them."""
    dice = pen.dice
    pen.rectangle(frame, dice.uniform(8, 26) * dice.chance(0.2))
    pen.mark("screen", frame)
    bar = frame._replace(h=pen.em * dice.uniform(1.9, 3))
    header = dice.weighted({"toolbar": 6, "hero": 1, "back": 1, "none": 2})
    if header == "toolbar":
        _toolbar(pen, bar)
    elif header == "hero":
        bar = frame.part(0, 0, 1, dice.uniform(0.18, 0.5))
        picture(pen, bar, outlined=False)
    elif header == "back":
        bar = bar._replace(h=pen.em * 1.8)
        icon(pen, bar.inset(14, 0).square(pen.em, 0), dice.choice(["leftarrow", "back", "menu"]))
    top, bottom = (frame.y if header == "none" else bar.bottom), frame.bottom
    if dice.chance(0.15):
        tabs = Area(frame.x, top, frame.w, pen.em * dice.uniform(1.6, 2.2))
        _tabs(pen, tabs, "tab_bar")
        top = tabs.bottom
    if frame.w < frame.h and dice.chance(0.35):
        bottom -= pen.em * dice.uniform(2, 3)
        _tabs(pen, Area(frame.x, bottom, frame.w, frame.bottom - bottom), "bottom_navigation")
    body = Area(frame.x, top, frame.w, bottom - top)
    if dice.chance(0.15):
        body = body._replace(w=body.w - 13)
        pen.within(body, (1, 0), (1, 1))
        pen.rectangle(
            Area(body.right + 2, body.y + body.h * dice.uniform(0, 0.7), 9, dice.uniform(20, 70)), 3
        )
    return body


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
            icon(pen, room.square(side, 1), "search" if dice.chance(0.2) else None)
        room = room._replace(w=room.w - side - 13)
    if room.w > pen.em * 5 and dice.chance(0.15):
        controls.text_input(pen, room.inset(0, bar.h * 0.17), search=True)
    elif dice.chance(0.88):
        write(pen, room, align=dice.choice([0, 0.1, 0.5]))
    pen.mark("toolbar", bar)


def _tabs(pen: Pen, bar: Area, name: str) -> None:
    dice, at_bottom = pen.dice, name == "bottom_navigation"
    pen.within(bar, (0, 1 - at_bottom), (1, 1 - at_bottom))
    style = dice.weighted({"icons": 2, "both": 1}) if at_bottom else "words"
    divided, side = dice.chance(0.4), min(bar.h * 0.56, pen.em * 1.35)
    for index, cell in enumerate(bar.columns(dice.randint(2, 4) + at_bottom)):
        if divided and index:
            pen.within(cell, (0, 0), (0, 1))
        if style == "words":
            write(pen, cell.inset(5, 0), size=0.8, align=0.5, words=1)
        elif style == "icons":
            icon(pen, cell.square(side))
        else:
            icon(pen, cell.part(0, 0.05, 1, 0.58).square(side * 0.8))
            write(pen, cell.part(0.06, 0.62, 0.88, 0.33), size=0.55, align=0.5, words=1)
    pen.mark(name, bar)
