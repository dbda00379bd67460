"""Handwriting and the squiggles that stand for it."""

from functools import reduce

import cv2
import numpy as np

from wirelift_training.sketches.materials import (
    FONT_PIXELS,
    LETTER_MARGIN,
    LINE_PIXELS,
    Ink,
    element_ink,
    letter_ink,
    trim,
)
from wirelift_training.sketches.pen import Area, Pen
from wirelift_training.sketches.words import any_word, figure

_WIDEST_LETTER = 90


def write(
    pen: Pen,
    room: Area,
    name: str | None = "text",
    size: float = 1,
    align: float = 0,
    phrase: str = "",
    words: int = 0,
) -> Area:
    """Write one line, centred on the room's height, and return where it is."""
    dice = pen.dice
    if room.w < 14:
        return Area(room.x, room.middle, 0, 0)
    em = pen.em * size
    ink = None
    if dice.chance(pen.scribbles * (0.4 if phrase else 1)):
        w, h = dice.uniform(0.4, 1) * min(room.w, 170), em * dice.uniform(0.15, 0.55)
    else:
        ink, scale = _handwriting(pen, room.w, em, phrase, words)
        w = min(ink.shape[1] * scale * dice.uniform(0.9, 1.45), room.w)
        h = min(ink.shape[0] * scale, em * 1.25, room.h * 1.15)
    area = Area(room.x + (room.w - w) * align, room.middle - h / 2, w, h)
    if ink is None:
        pen.wave(area)
        area = area.inset(0, min(h - em * 0.8, 0) / 2)
    else:
        pen.paste(ink, area)
        if dice.chance(pen.retraces / 3):
            pen.paste(ink, area._replace(x=area.x + 1, y=area.y + 1))
    if name == "link" or (name == "heading" and dice.chance(0.15)):
        area = area._replace(h=area.h + 3)
        pen.within(area, (0, 1), (1, 1), shake=0.5)
    if name:
        pen.mark(name, area, margin=0.5)
    return area


def _handwriting(pen: Pen, room: float, em: float, phrase: str, words: int) -> tuple[Ink, float]:
    dice = pen.dice
    if not phrase and not words and dice.chance(pen.borrows / 3):
        ink = element_ink(dice.choice(pen.materials.elements["label"]))
        if 2 < ink.shape[1] / ink.shape[0] < 7:
            return ink, em * 0.85 / ink.shape[0]
    count = words or dice.weighted({1: 6, 2: 4, 3: 1.5, 4: 0.5})
    if not phrase and count == 1 and dice.chance(0.2):
        phrase = figure(dice)
    scale = em / (FONT_PIXELS - 4) * dice.uniform(0.85, 1.1)
    inks: list[Ink] = []
    for word in phrase.split() or [any_word(dice) for _ in range(count)]:
        ink = _word(pen, pen.case(word) if not inks or dice.chance(0.7) else word)
        if inks and sum(x.shape[1] for x in [*inks, ink]) * scale > room * 1.25:
            break
        inks.append(ink)
    line = np.hstack(inks)
    # A font's strokes shrink with its letters, but a pen's don't.
    if (extra := round(min(pen.thickness, 2) * dice.uniform(0.8, 1.3) / scale - 2)) > 0:
        line = cv2.dilate(line, np.ones((min(extra, 2) + 1,) * 2, np.uint8))
    return trim(_unsteady(pen, line)), scale


def _word(pen: Pen, word: str) -> Ink:
    """Letter by letter, each with its own size and spacing, and some in a second style."""
    dice, x = pen.dice, 0.0
    ink = np.zeros((LINE_PIXELS, (len(word) + 1) * _WIDEST_LETTER), np.uint8)
    for letter in word:
        size = FONT_PIXELS + 5 * dice.choice([-1, 0, 0, 1]) * dice.chance(pen.haste)
        glyph, width = letter_ink(pen.fonts[dice.chance(pen.haste / 2)], letter, size)
        place = ink[:, int(x) : int(x) + glyph.shape[1]]
        np.maximum(place, glyph[:, : place.shape[1]], out=place)
        x += width + pen.haste * dice.uniform(-2, 5)
    return ink[:, : int(x) + 2 * LETTER_MARGIN + dice.randint(-4, 10)]


def _unsteady(pen: Pen, ink: Ink) -> Ink:
    """Slant, tilt and bend type, so that no two letters are alike."""
    height, width = ink.shape
    noise = pen.dice.arrays.normal(0, 1.1 + pen.haste, (5, width // 12 + 2, 2)).astype(np.float32)
    source = cv2.resize(noise, (width, height), interpolation=cv2.INTER_CUBIC)
    xs, ys = np.arange(width), np.arange(height)[:, None]
    source[..., 0] += xs + (ys - height / 2) * pen.dice.uniform(-0.15, 0.25)
    source[..., 1] += ys + (xs / width - 0.5) * pen.dice.uniform(-6, 6)
    return cv2.remap(ink, source[..., 0], source[..., 1], cv2.INTER_LINEAR)


def paragraph(pen: Pen, area: Area) -> None:
    dice = pen.dice
    style = dice.weighted({"ruled": 2, "wavy": 4, "words": 3 * (area.h > pen.em * 1.9)})
    lines = max(2, int(area.h / (pen.em * (1.1 if style == "words" else dice.uniform(0.5, 1.2)))))
    # Nothing tells two or three written lines from a title and its subtitle, so each stands alone.
    alone = "text" if style == "words" and lines < 4 else None
    written, pace = [], dice.choice([0.06, 0.1, 0.2, 0.35, 0.6])
    for line in range(lines):
        length = dice.uniform(0.5 if line == lines - 1 else 0.8, 1)
        row = area.part(dice.uniform(0, 1 - length) * pen.haste, line / lines, length, 1 / lines)
        if style == "words":
            written.append(write(pen, row, alone, size=0.85, words=9))
            continue
        written.append(row.inset(0, row.h / 2 - min(dice.uniform(1.5, 4), row.h / 3)))
        if style == "wavy":
            pen.wave(written[-1], pace)
        else:
            pen.within(row, (0, 0.5), (1, 0.5))
    if not alone:
        pen.mark("paragraph", reduce(Area.union, written), margin=3.5)


def two_lines(pen: Pen, area: Area, align: float = 0) -> None:
    """A title and a smaller line, or the two squiggles that stand for a paragraph."""
    if pen.dice.chance(0.2 + pen.scribbles):
        wide = pen.dice.uniform(0.5, 0.95)
        paragraph(pen, area.part((1 - wide) * align, 0.1, wide, pen.dice.uniform(0.55, 0.8)))
        return
    size = min(0.95, area.h / pen.em * 0.48)
    write(pen, area.part(0, 0, 1, 0.5), size=size, align=align, phrase=any_word(pen.dice))
    write(pen, area.part(0, 0.5, 1, 0.5), size=size * pen.dice.uniform(0.75, 1), align=align)
