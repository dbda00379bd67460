"""Icons and the placeholders that stand for pictures."""

from itertools import product

import numpy as np

from wirelift_training.sketches.lettering import write
from wirelift_training.sketches.pen import Area, Pen
from wirelift_training.sketches.words import PICTURE_WORDS

_SYMBOLS = (
    "avatar", "back", "cancel", "forward", "leftarrow", "menu", "play", "plus", "search",
    "settings", "share",
)  # fmt: skip
# Everyday icons that no doodle set has: strokes through points x,y in hundredths of a square.
_OUTLINES = {
    "home": ["0,50 50,0 100,50", "15,40 15,100 85,100 85,40"],
    "heart": ["50,100 0,35 10,5 35,0 50,30 65,0 90,5 100,35 50,100"],
    "comment": ["0,0 100,0 100,70 45,70 20,100 20,70 0,70 0,0"],
    "bell": ["0,80 20,60 25,15 50,0 75,15 80,60 100,80 0,80", "40,85 50,100 60,85"],
    "lock": ["0,40 100,40 100,100 0,100 0,40", "25,40 30,5 70,5 75,40", "50,60 50,80"],
    "cart": ["0,0 15,0 30,70 90,70 100,20 20,20", "35,90 40,100", "80,90 85,100"],
    "bookmark": ["10,0 90,0 90,100 50,65 10,100 10,0"],
    "pin": ["35,100 0,40 5,12 35,0 65,12 70,40 35,100", "35,24 45,34 35,44 25,34 35,24"],
    "mail": ["0,0 100,0 100,70 0,70 0,0", "0,0 50,40 100,0"],
    "eye": ["0,30 25,5 50,0 75,5 100,30 75,55 50,60 25,55 0,30", "50,18 62,30 50,42 38,30 50,18"],
    "arrow": ["0,50 100,50", "65,20 100,50 65,80"],
    "caret": ["0,0 100,0 50,70 0,0"],
    "check": ["0,55 35,100 100,0"],
    "up": ["35,100 35,0", "0,35 35,0 70,35"],
    "down": ["35,0 35,100", "0,65 35,100 70,65"],
    "clock": ["50,0 85,15 100,50 85,85 50,100 15,85 0,50 15,15 50,0", "50,20 50,50 75,55"],
    "star": ["50,0 62,36 100,38 70,60 80,100 50,76 20,100 30,60 0,38 38,36 50,0"],
    "download": ["50,0 50,70", "25,45 50,70 75,45", "0,75 0,100 100,100 100,75"],
}
_OFTEN_ENCLOSED = ("menu", "cancel", "check", "plus", "leftarrow", "arrow")


def icon_or_thumbnail(pen: Pen, area: Area) -> None:
    if pen.dice.chance(0.22):
        _thumbnail(pen, area.square(area.w * pen.dice.uniform(0.9, 1.3)), pen.dice.chance(0.45))
    else:
        icon(pen, area)


def icon(pen: Pen, area: Area, symbol: str | None = None, labelled: bool = True) -> None:
    """`symbol` is a word of the doodles, a key of `_OUTLINES`, or "dots"."""
    dice = pen.dice
    real = pen.fitting("icon", area, 1.5)
    if real and labelled and dice.chance(pen.borrows * (0.3 if symbol else 0.9)):
        wide = min(area.h * real.aspect, area.w * 1.15)
        pen.stick(real, area.inset((area.w - wide) / 2, (area.h - wide / real.aspect) / 2), "icon")
        return
    if symbol is None:
        styles = {"symbol": 7, "thing": 4, "outline": 4, "library": 5, "dots": 2.5, "grid": 0.9}
        style = dice.weighted(styles)
    else:
        style = "dots" if symbol == "dots" else "outline" if symbol in _OUTLINES else "symbol"
    symbol = symbol or (dice.choice(_SYMBOLS) if style == "symbol" else None)
    enclosing = 0.3 if style == "dots" or symbol in _OFTEN_ENCLOSED else 0.13
    if labelled and dice.chance(enclosing):
        drawn = _enclosed(pen, area, style, symbol)
    else:
        drawn = _glyph(pen, area, style, symbol)
    if labelled:
        pen.mark("icon", drawn)


def _thumbnail(pen: Pen, area: Area, is_round: bool) -> None:
    """A crossed picture as small as an icon, where an icon might be, and as hastily drawn."""
    dice = pen.dice
    area = area.inset(-area.w * dice.uniform(0, 0.05 if is_round else 0.22), 0)
    reach = dice.uniform(0.08, 0.18) if is_round else dice.uniform(0, 0.1)
    cross = [[(reach, reach), (1 - reach, 1 - reach)], [(1 - reach, reach), (reach, 1 - reach)]]
    angles = np.linspace(0, dice.uniform(6.2, 7), 16) + dice.uniform(0, 6)
    ring = 0.5 + np.c_[np.cos(angles), np.sin(angles)] / 2
    outline = ring if is_round else [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]
    for _ in range(1 + dice.chance(pen.retraces)):
        strokes = [dice.arrays.normal(line, 0.06) for line in cross]
        strokes.append(dice.arrays.normal(outline, 0.015 if is_round else 0.045))
        pen.trace([stroke * area[2:] + area[:2] for stroke in strokes], pen.fine)
    pen.mark("image", area)


def _enclosed(pen: Pen, area: Area, style: str, symbol: str | None) -> Area:
    # A cross that reaches its ring is a round picture.
    side = area.w * (0.6 if symbol == "cancel" else 0.8)
    glyph = _glyph(pen, area.square(side), style, symbol)
    outline = glyph.inset(-area.w * 0.22, -area.h * 0.2)
    if style == "dots" or symbol == "menu" or pen.dice.chance(0.3):
        pen.rectangle(outline, outline.w if style == "dots" else pen.dice.choice([0, 4]))
    else:
        pen.oval(outline := area.square(area.w * 1.3))
    return outline


def _glyph(pen: Pen, area: Area, style: str, symbol: str | None) -> Area:
    dice = pen.dice
    if style == "dots":
        return _three_dots(pen, area)
    if style == "grid":
        for across, down in product((0, 0.6), repeat=2):
            pen.within(
                area.part(across, down, 0.4, 0.4), (0, 0), (1, 0), (1, 1), (0, 1), (0, 0), shake=0.3
            )
        return area
    strokes = _icon_strokes(pen, style, symbol)
    size = np.multiply(area[2:], (dice.uniform(0.9, 1.3), 1))
    extent = np.concatenate(strokes).max(axis=0) * size
    drawn = Area(*(area.at(0.5, 0.5) - extent / 2), *extent)
    strokes = [stroke * size + drawn[:2] for stroke in strokes]
    pen.trace(strokes, pen.fine)
    if dice.chance(pen.retraces):
        pen.trace([s + dice.arrays.normal(0, 0.9, s.shape) for s in strokes], 2)
    if style != "symbol" and dice.chance(0.15):
        pen.fill(strokes[0])
    return drawn


def _icon_strokes(pen: Pen, style: str, symbol: str | None) -> list[np.ndarray]:
    dice = pen.dice
    if style == "outline":
        outline = _OUTLINES[symbol or dice.choice(list(_OUTLINES))]
        strokes = (np.array([point.split(",") for point in s.split()], float) for s in outline)
        return [dice.arrays.normal(stroke / 100, 0.03) for stroke in strokes]
    if style == "library":
        figure = dice.choice(pen.materials.icons)
        shaken = [dice.arrays.normal(np.transpose(stroke) / 255, 0.012) for stroke in figure]
        points = np.concatenate(shaken)
        return [(stroke - points.min(axis=0)) / np.ptp(points, axis=0).max() for stroke in shaken]
    symbols = pen.materials.symbols[symbol or dice.choice(_SYMBOLS)]
    doodle = dice.choice(pen.materials.things if style == "thing" else symbols)
    return [np.array(stroke).T / 255 for stroke in doodle]


def _three_dots(pen: Pen, area: Area) -> Area:
    upright, filled = pen.dice.chance(0.55), pen.dice.chance(0.7)
    if not upright:
        area = area.square(area.w * pen.dice.uniform(1, 1.5))
    for step in (0, 0.42, 0.84):
        across, down = (0.42, step) if upright else (step, 0.42)
        pen.oval(area.part(across, down, 0.16, 0.16), filled)
    return area.part(0.38, 0, 0.24, 1) if upright else area.part(0, 0.38, 1, 0.24)


def star(pen: Pen, area: Area, is_crossed: bool, is_filled: bool) -> None:
    """`is_crossed` draws it in five strokes, through its middle."""
    turns = np.arange(6) * 0.4 if is_crossed else np.arange(11) * 0.1
    angles = 2 * np.pi * turns - np.pi / 2 + pen.dice.gauss(0, 0.12)
    radii = np.where(is_crossed | (np.arange(len(turns)) % 2 == 0), 0.5, 0.22)
    unit = 0.5 + radii[:, None] * np.c_[np.cos(angles), np.sin(angles)]
    points = pen.dice.arrays.normal(unit, 0.03) * area[2:] + area[:2]
    pen.trace([points], pen.fine)
    if is_filled:
        pen.fill(points)


def drawing(pen: Pen, area: Area) -> None:
    """A picture with no frame, which only its size tells from an icon."""
    pen.mark("image", _glyph(pen, area, "thing", None))


def picture(pen: Pen, area: Area, outlined: bool = True) -> None:
    dice = pen.dice
    if outlined and pen.borrow("image", area, odds=0.7):
        return
    is_crossed = dice.chance(pen.crosses)
    if outlined and is_crossed and max(area[2:]) < 60 and dice.chance(0.5):
        _thumbnail(pen, area, is_round=False)
        return
    if outlined:
        pen.rectangle(area, None if dice.chance(0.3) else 0)
    else:
        pen.within(area, (0, 1), (1, 1))
    style = (
        "cross"
        if is_crossed
        else dice.weighted(
            {
                "word": 5 * (area.w > 36),
                "hills": 2,
                "doodle": 2,
                "person": 0.7,
                "blank": 1,
                "hatch": 0.4,
            }
        )
    )
    if style == "word":
        say(pen, area, dice.choice(PICTURE_WORDS))
    elif style in ("doodle", "person"):
        inner = area.square(min(area[2:]) * dice.uniform(0.5, 0.8))
        _glyph(pen, inner, *(("thing", None) if style == "doodle" else ("symbol", "avatar")))
    elif style == "hatch":
        pen.hatch(area)
    elif style == "cross":
        slip = dice.arrays.normal(0, 0.025, 4)
        shake = min(min(area[2:]) / 60, 1)
        pen.within(area, (0, slip[0]), (1, 1 + slip[1]), shake=shake)
        pen.within(area, (1, slip[2]), (0, 1 + slip[3]), shake=shake)
    elif style == "hills":
        peaks = [(dice.uniform(a, a + 0.15), dice.uniform(0.3, 0.6)) for a in (0.2, 0.62)]
        pen.within(area, (0, 0.95), peaks[0], (0.5, 0.8), peaks[1], (1, 0.95))
        pen.oval(Area(*area.at(dice.uniform(0.1, 0.7), 0.1), *[min(area[2:]) * 0.18] * 2))
    pen.mark("image", area)


def say(pen: Pen, area: Area, word: str) -> None:
    """Write in a box what it stands for. Such a word is part of the picture."""
    room = area.inset(area.w * 0.1, area.h * 0.2)
    write(pen, room, None, pen.dice.uniform(0.8, 1.5), pen.dice.uniform(0.3, 0.7), word)


def avatar(pen: Pen, area: Area, crossed: bool) -> None:
    if pen.borrow("image", area, 1.15, odds=0.5):
        return
    crossed = crossed and pen.dice.chance(pen.crosses)
    if crossed and pen.dice.chance(0.5):
        _thumbnail(pen, area, is_round=True)
        return
    pen.oval(area)
    if crossed:
        pen.within(area, (0.15, 0.15), (0.85, 0.85), shake=0.5)
        pen.within(area, (0.85, 0.15), (0.15, 0.85), shake=0.5)
    elif area.w > 36 and pen.dice.chance(0.35):
        say(pen, area, pen.dice.choice(PICTURE_WORDS[:9]))
    elif pen.dice.chance(0.75):
        pen.oval(area.part(0.36, 0.2, 0.28, 0.28))
        pen.within(
            area, (0.22, 0.85), (0.32, 0.6), (0.5, 0.52), (0.68, 0.6), (0.78, 0.85), shake=0.3
        )
    pen.mark("image", area)
