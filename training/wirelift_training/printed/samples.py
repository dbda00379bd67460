"""Render a phrase as a screen would show it, and cut it out as the reader would."""

import unicodedata
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw

from wirelift.reading.text.lines import INKED, as_ink
from wirelift.reading.text.scripts import IDEOGRAPHS, PICTURE, UNKNOWN_SCRIPT, shapes_of
from wirelift_training.dice import Dice
from wirelift_training.printed.alphabet import alphabets
from wirelift_training.printed.fonts import Fonts, has, sized
from wirelift_training.printed.phrases import phrase

# In pixels. Desktops at 1× have the small ones.
_SIZES: dict[int, float] = {10: 1, 11: 2, 12: 3, 13: 3, 14: 3, 16: 3, 20: 2, 24: 3, 28: 3, 36: 3}
_SUPERSAMPLED_UNDER = 17


class Sample(NamedTuple):
    ink: np.ndarray
    text: str  # as it was written
    label: str  # in the alphabets' head's letters
    stretches: list[tuple[str, float, float]]  # what the alphabets can't spell, and its columns


class _Piece(NamedTuple):
    text: str
    font: Path
    symbol: str  # that stands for it, or "" if it is spelled


def samples(kinds: dict[str, float], fonts: Fonts, dice: Dice) -> Iterator[Sample]:
    known = set(alphabets())
    while True:
        words = phrase(dice.weighted(kinds), dice)
        if (pieces := _pieces(words, known, fonts, dice)) and (sample := _sample(pieces, dice)):
            yield sample


def _pieces(words: list[str], known: set[str], fonts: Fonts, dice: Dice) -> list[_Piece] | None:
    """As in a browser, another font supplies what the line's own lacks."""

    def symbol_of(word: str) -> str:
        if word == PICTURE or known.issuperset(shapes_of(word)):
            return PICTURE * (word == PICTURE)
        is_wide = any(unicodedata.east_asian_width(letter) == "W" for letter in word)
        return IDEOGRAPHS if is_wide else UNKNOWN_SCRIPT

    own = fonts.having("".join(x for word in words for x in word if x.isalpha()), dice)
    pieces = []
    for symbol, group in groupby(words, symbol_of):
        for word in ["".join(group)] if symbol == IDEOGRAPHS else group:
            if symbol == PICTURE:
                font, word = fonts.picture(dice) or (None, "")
            else:
                font = own if own and has(own, word) else fonts.having(word, dice)
            if not font:
                return None
            pieces.append(_Piece(word, font, symbol))
    return pieces


def _sample(pieces: list[_Piece], dice: Dice) -> Sample | None:
    size = dice.weighted(_SIZES)
    # Without hinting, letters fall between pixels, as they do on a Mac or once resized.
    zoom = 2 if size < _SUPERSAMPLED_UNDER and dice.chance(0.5) else 1
    canvas, spans = _drawn(pieces, size * zoom, dice)
    if zoom > 1:
        canvas = cv2.resize(canvas, None, fx=1 / zoom, fy=1 / zoom, interpolation=cv2.INTER_AREA)
    if canvas.max() < 60:
        return None
    strength = _worn(canvas, size, dice)
    ink = as_ink(strength, strength)
    left, top, width, height = cv2.boundingRect((ink > INKED).view(np.uint8))
    if height < 0.4 * size or min(left, top) < 1:
        return None
    stretches = [
        (piece.symbol, start / zoom - left + 1, end / zoom - left + 1)
        for piece, (start, end) in zip(pieces, spans, strict=True)
        if piece.symbol
    ]
    # Spaces beside a stretch can't be told from its own margins, so the label has none.
    label = "".join(
        symbol or " ".join(shapes_of(piece.text) for piece in group)
        for symbol, group in groupby(pieces, lambda piece: piece.symbol)
    )
    text = " ".join(piece.text for piece in pieces if piece.symbol != PICTURE)
    return Sample(
        ink[top - 1 : top + height + 1, left - 1 : left + width + 1], text, label, stretches
    )


def _drawn(
    pieces: list[_Piece], size: int, dice: Dice
) -> tuple[np.ndarray, list[tuple[float, float]]]:
    """White on black, and the columns at which each piece starts and ends."""
    is_plain = not any(piece.symbol for piece in pieces)
    tracking = dice.uniform(-0.04, 0.16) * size if is_plain and dice.chance(0.12) else 0
    image = Image.new("L", (2 * size * (sum(len(p.text) + 1 for p in pieces) + 1), 3 * size))
    draw, x, baseline = ImageDraw.Draw(image), size + dice.random(), 2 * size
    space, spans = dice.uniform(0.2, 0.32) * size + tracking, []
    for piece in pieces:
        if piece.symbol == PICTURE:
            font = sized(piece.font, 2 * round(size * dice.uniform(0.4, 0.7)))
            left, top, right, bottom = font.getbbox(piece.text)
            x += dice.uniform(-0.1, 0.3) * size
            middle = baseline - dice.uniform(0.3, 0.42) * size
            level = dice.choice([255, 255, dice.randint(130, 255)])
            draw.text((x - left, middle - (top + bottom) / 2), piece.text, level, font)
            spans.append((x, x + right - left))
            x += right - left + space + dice.uniform(-0.1, 0.4) * size
            continue
        font, start = sized(piece.font, size), x
        for part in piece.text if tracking else [piece.text]:
            draw.text((x, baseline), part, 255, font, anchor="ls")
            x += font.getlength(part) + tracking
        spans.append((start, x))
        x += max(space, font.getlength(" ") + tracking if has(piece.font, " ") else 0)
    if is_plain and dice.chance(0.08):  # struck out, or underlined
        first = dice.choice([0, dice.randrange(len(spans))])
        last = dice.choice([len(spans) - 1, first])
        y = baseline - dice.choice([dice.uniform(0.24, 0.38)] * 2 + [-0.1]) * size
        thickness = max(round(size * dice.uniform(0.04, 0.09)), 1)
        draw.rectangle((spans[first][0], y, spans[last][1], y + thickness - 1), 255)
    return np.asarray(image)[:, : round(x) + size], spans


def _worn(canvas: np.ndarray, size: int, dice: Dice) -> np.ndarray:
    """Systems differ in their gamma, and screenshots get resized and compressed."""
    canvas = cv2.LUT(canvas, (255 * np.linspace(0, 1, 256) ** dice.uniform(0.65, 1.4)).astype("u1"))
    if dice.chance(0.2):
        canvas = cv2.GaussianBlur(canvas, (0, 0), dice.uniform(0.3, 0.4 + size / 50))
    if dice.chance(0.15):
        file = cv2.imencode(".jpg", canvas, [cv2.IMWRITE_JPEG_QUALITY, dice.randint(45, 90)])[1]
        canvas = np.asarray(cv2.imdecode(file, cv2.IMREAD_GRAYSCALE))
    return canvas
