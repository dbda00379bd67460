"""Whole pages: frames, notes, and the neighbours that stray into a photo."""

from wirelift.detection.sizing import Pixels
from wirelift_training.data.examples import Label
from wirelift_training.dice import Dice
from wirelift_training.sketches import controls
from wirelift_training.sketches.bars import chrome
from wirelift_training.sketches.blocks import CONTENT_BLOCKS, FORM_BLOCKS, fill
from wirelift_training.sketches.lettering import write
from wirelift_training.sketches.materials import Materials
from wirelift_training.sketches.pen import Area, Pen
from wirelift_training.sketches.photo import photograph

_BLANK_PAGES = 0.025


def draw_page(
    materials: Materials, dice: Dice, width: int, height: int
) -> tuple[Pixels, list[Label]]:
    pen = Pen(materials, dice, width, height)
    frames = _place_frames(dice, Area(0, 0, width, height))
    drawn = frames[0].union(frames[-1])
    pen.em = min(pen.em, frames[0].w / 11)
    pen.gutter = min(pen.gutter, frames[0].w / 12)
    if not dice.chance(_BLANK_PAGES):
        framed = len(frames) > 1 or dice.chance(0.88)
        for frame in frames:
            _screen(pen, frame, framed)
        if framed and max(drawn.x, width - drawn.right) > 40 and dice.chance(0.5):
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
    body = chrome(pen, frame) if framed else frame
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
