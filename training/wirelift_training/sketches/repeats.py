"""Blocks that repeat one design: a list's rows, and a grid's tiles."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from wirelift_training.sketches import controls
from wirelift_training.sketches.led_lines import facts
from wirelift_training.sketches.lettering import paragraph, two_lines, write
from wirelift_training.sketches.pen import Area, Pen
from wirelift_training.sketches.pictures import avatar, icon, picture


@dataclass(frozen=True)
class _RowStyle:
    lead: str
    body: str
    tail: str
    lead_size: float
    gap: float

    @classmethod
    def choose(cls, pen: Pen) -> "_RowStyle":
        return cls(
            pen.dice.weighted({"": 1.5, "picture": 3, "crossed": 2, "person": 1, "icon": 2}),
            pen.dice.weighted({"line": 4, "two lines": 3, "paragraph": 1.5, "facts": 1}),
            pen.dice.weighted(
                {
                    "": 5,
                    "icon": 2,
                    "dots": 1.2,
                    "switch": 1,
                    "button": 1,
                    "value": 1.2,
                    "picture": 0.7,
                }
            ),
            pen.dice.uniform(0.3, 0.7),
            pen.dice.uniform(8, 24),
        )


def _lead(pen: Pen, area: Area, style: str) -> None:
    if style == "icon":
        icon(pen, area.square(min(*area[2:], pen.em * 1.8)))
    elif style == "picture":
        picture(pen, area)
    else:
        avatar(pen, area.square(min(area[2:])), style == "crossed")


def _row(pen: Pen, area: Area, style: _RowStyle) -> None:
    room = area.inset(style.gap, 0)
    if style.lead:
        side = min(area.h * style.lead_size, area.w * 0.28)
        _lead(pen, room.square(side, 0), style.lead)
        room = room._replace(x=room.x + side + style.gap, w=room.w - side - style.gap)
    if style.tail and room.w > pen.em * 6:
        em = min(pen.em, area.h * 0.55)
        tails: dict[str, tuple[Callable[[Pen, Area], object], float, float]] = {
            "icon": (icon, em, em),
            "dots": (partial(icon, symbol="dots"), em, em),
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
        two_lines(pen, room.inset(0, max(room.h - pen.em * 2.3, room.h * 0.16) / 2))
    elif style.body == "facts" and area.h > pen.em * 2.6 and room.w > pen.em * 4:
        write(pen, room.part(0, 0.05, 1, 0.4), size=0.9)
        facts(pen, room.part(0, 0.5, 1, 0.45))
    else:
        write(pen, room, size=0.9)


def rows(pen: Pen, room: Area) -> float:
    dice, style = pen.dice, _RowStyle.choose(pen)
    as_cards, ruled = dice.chance(0.4), dice.chance(0.8)
    first = pen.top_of(room, 2.2, 4.6) if as_cards else pen.top_of(room, 2, 3.4)
    is_boxed = not as_cards and dice.chance(0.2)
    if not as_cards and not is_boxed and dice.chance(0.8):
        first = first.inset(-pen.gutter, 0)
    gap = dice.uniform(8, 22) * as_cards
    count = max(1, min(dice.randint(2, 7), int(room.h / (first.h + gap))))
    areas = [first._replace(y=first.y + index * (first.h + gap)) for index in range(count)]
    if ruled and not as_cards:
        pen.within(first, (0, 0), (1, 0))
    if is_boxed:
        pen.rectangle(first.union(areas[-1]), 0)
    for row in areas:
        if as_cards:
            pen.rectangle(row)
        elif ruled:
            pen.within(row, (0, 1), (1, 1))
        _row(pen, row, style)
        pen.mark("card" if as_cards else "list_item", row)
    return areas[-1].bottom - room.y


@dataclass(frozen=True)
class _TileStyle:
    frame: str
    lead: str
    caption: str
    lead_size: float
    lead_aspect: float
    caption_size: float
    is_caption_first: bool

    @classmethod
    def choose(cls, pen: Pen) -> "_TileStyle":
        dice = pen.dice
        frame = dice.weighted({"bare": 4, "framed": 5, "flush": 2})
        captions = {"": frame == "bare", "line": 5, "two lines": 2.5, "rating": 0.4}
        return cls(
            frame,
            dice.weighted({"picture": 5, "crossed": 2.2, "person": 0.6, "icon": 1.8}),
            dice.weighted(captions | {"menu": 1.5 * (frame == "flush")}),
            dice.uniform(0.3, 0.85) if frame == "framed" else dice.uniform(0.5, 1),
            dice.choice([1, 1, 1.25, 1.6]),
            dice.uniform(0.62, 0.95),
            frame == "framed" and dice.chance(0.15),
        )

    @property
    def caption_ems(self) -> float:
        return {"": 0, "two lines": 1.8}.get(self.caption, 1.3)


def _tile(pen: Pen, tile: Area, style: _TileStyle) -> None:
    high = pen.em * style.caption_ems
    top = tile._replace(h=max(tile.h - high - 4, pen.em))
    caption = Area(tile.x + 7, top.bottom, tile.w - 14, high)
    if style.is_caption_first:
        top, caption = top._replace(y=tile.y + high), caption._replace(y=tile.y + 4)
    if style.frame != "bare":
        pen.rectangle(tile, 0 if style.frame == "flush" else None)
        pen.mark("card", tile)
    if style.frame == "flush":
        picture(pen, top, outlined=False)
    else:
        side = max(top.h * style.lead_size, pen.em * 0.7)
        lead = top.inset(max(top.w - side * style.lead_aspect, 10) / 2, (top.h - side) / 2)
        _lead(pen, lead, style.lead)
    if style.caption == "menu":
        icon(pen, caption.square(pen.em * 0.85, 1), "dots")
        caption = caption._replace(w=caption.w - pen.em * 1.3)
    if style.caption == "two lines":
        two_lines(pen, caption, 0.45)
    elif style.caption == "rating":
        controls.rating(pen, caption)
    elif style.caption:
        words = pen.dice.choice([1, 1, 2])
        write(pen, caption, size=style.caption_size, align=0.45, words=words)


def tiles(pen: Pen, room: Area) -> float:
    dice, style = pen.dice, _TileStyle.choose(pen)
    columns = max(1, min(dice.weighted({2: 4, 3: 3, 4: 1}), int(room.w / (pen.em * 3.2))))
    gap, least = dice.uniform(10, 36), pen.em * (style.caption_ems + 1.6)
    height = min(max(room.w / columns * dice.uniform(0.45, 1.15), least), room.h)
    count = max(1, min(dice.randint(1, 3), int(room.h / (height + gap))))
    for index in range(count):
        row = Area(room.x, room.y + index * (height + gap), room.w, height)
        for tile in row.columns(columns, gap):
            _tile(pen, tile.inset(*dice.arrays.uniform(0, 3, 2) * pen.haste), style)
    return count * (height + gap) - gap


def byline(pen: Pen, room: Area) -> float:
    row = pen.top_of(room, 1.9, 2.6)
    _row(pen, row.inset(-8, 0), _RowStyle.choose(pen))
    return row.h
