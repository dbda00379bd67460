"""Handwriting and the squiggles that stand for it."""

from collections.abc import Sequence

import cv2
import numpy as np

from wirelift_training.sketches.materials import FONT_PIXELS, Ink, element_ink, trim, word_ink
from wirelift_training.sketches.pen import Area, Pen

WORDS = """
about account address album all and app apply art back best book booking calendar call category
chat city coffee contact daily date deals details discover email event explore favourites feed
filter flight food for friends from games gallery help history home hotel inbox item language latest
library list location map menu message more movies music my name nearby new news notes of offers
order people photo places popular price privacy product profile recent recipes reviews room
settings shop sports store story the title to today top total travel trending users video wallet
weather welcome your 12:30 $25 4.5 2024 100 18 7 3km 50% jan $1,240 -$80 +12 4.2 100k #1 & ? & @anna
quiz orders offline outbox queue options goals overview xbox
""".split()  # noqa: SIM905
ACTIONS = (
    "login", "log in", "sign in", "sign up", "register", "submit", "save", "cancel", "next", "done",
    "ok", "continue", "skip", "add", "edit", "delete", "share", "send", "buy now", "add to cart",
    "pay", "book", "get started", "install", "follow", "apply", "confirm", "join", "open", "start",
    "view more", "download", "upload", "create account", "continue with email", "check out",
)  # fmt: skip
PROMPTS = (
    "email", "password", "username", "name", "phone", "address", "city", "first name", "last name",
    "enter your name", "enter code", "type here", "message", "search", "search here", "* * * * *",
    "x x x x", "me@mail.com", "date", "amount", "confirm password", "mobile no",
)  # fmt: skip


def write(
    pen: Pen,
    room: Area,
    name: str | None = "text",
    size: float = 1,
    align: float = 0,
    phrases: Sequence[str] = (),
    words: int = 0,
) -> Area:
    """Write one line, centred on the room's height, and return where it is."""
    dice = pen.dice
    if room.w < 14:
        return Area(room.x, room.middle, 0, 0)
    em = pen.em * size
    ink = None
    if dice.chance(pen.scribbles):
        w, h = dice.uniform(0.4, 1) * min(room.w, 170), em * dice.uniform(0.15, 0.55)
    else:
        ink, scale = _handwriting(pen, room.w, em, phrases, words)
        w = min(ink.shape[1] * scale * dice.uniform(0.9, 1.45), room.w)
        h = min(ink.shape[0] * scale, em * 1.25)
    area = Area(room.x + (room.w - w) * align, room.middle - h / 2, w, h)
    if ink is None:
        pen.wave(area)
        area = area.inset(0, min(h - em * 0.7, 0) / 2)
    else:
        pen.paste(ink, area)
        if dice.chance(pen.retraces / 2):
            pen.paste(ink, area._replace(x=area.x + 1, y=area.y + 1))
    if name == "link" or (name == "heading" and dice.chance(0.15)):
        area = area._replace(h=area.h + 3)
        pen.within(area, (0, 1), (1, 1), shake=0.5)
    if name:
        pen.mark(name, area, margin=0.5)
    return area


def _handwriting(
    pen: Pen, room: float, em: float, phrases: Sequence[str], words: int
) -> tuple[Ink, float]:
    dice = pen.dice
    if not phrases and not words and dice.chance(pen.borrows / 3):
        ink = element_ink(dice.choice(pen.materials.elements["label"]))
        if 2 < ink.shape[1] / ink.shape[0] < 7:
            return ink, em * 0.85 / ink.shape[0]
    count = words or dice.weighted({1: 6, 2: 4, 3: 1.5, 4: 0.5})
    chosen = dice.choice(phrases).split() if phrases else dice.choices(WORDS, k=count)
    scale = em / (FONT_PIXELS - 4) * dice.uniform(0.9, 1.1)
    space = dice.randint(3, 16)
    inks = [np.pad(word_ink(pen.font, pen.case(word)), ((0, 0), (0, space))) for word in chosen]
    while len(inks) > 1 and sum(ink.shape[1] for ink in inks) * scale > room * 1.15:
        inks.pop()
    return trim(_unsteady(pen, np.hstack(inks))), scale


def _unsteady(pen: Pen, ink: Ink) -> Ink:
    """Slant, tilt and bend type, so that no two letters are alike."""
    height, width = ink.shape
    noise = pen.dice.arrays.normal(0, 1.5, (5, width // 12 + 2, 2)).astype(np.float32)
    source = cv2.resize(noise, (width, height), interpolation=cv2.INTER_CUBIC)
    xs, ys = np.arange(width), np.arange(height)[:, None]
    source[..., 0] += xs + (ys - height / 2) * pen.dice.uniform(-0.15, 0.25)
    source[..., 1] += ys + (xs / width - 0.5) * pen.dice.uniform(-6, 6)
    return cv2.remap(ink, source[..., 0], source[..., 1], cv2.INTER_LINEAR)


def paragraph(pen: Pen, area: Area) -> None:
    dice = pen.dice
    style = dice.weighted({"ruled": 3, "wavy": 3, "words": 2})
    lines = max(2, int(area.h / (pen.em * (1 if style == "words" else dice.uniform(0.5, 0.9)))))
    written = []
    for line in range(lines):
        length = dice.uniform(0.4 if line == lines - 1 else 0.85, 1)
        row = area.part(0, line / lines, length, 1 / lines)
        if style == "words":
            written.append(write(pen, row, None, size=0.75, words=9))
            continue
        written.append(row.inset(0, row.h / 2 - 2))
        if style == "wavy":
            pen.wave(written[-1])
        else:
            pen.within(row, (0, 0.5), (1, 0.5))
    widest = max(written, key=lambda row: row.w)
    pen.mark("paragraph", written[0].union(written[-1]).union(widest))
