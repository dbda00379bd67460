"""Break words into lines, where a browser would."""

import re
from functools import lru_cache

from wirelift.core.design import TextStyle
from wirelift.core.looks import Runs, runs_in, runs_over
from wirelift.images.typeface import WIDE_LETTERS, text_width

# A line may break after a space, after a hyphen between letters, and after any letter of East Asia.
_PIECES = re.compile(
    rf"[{WIDE_LETTERS}] *|[^ {WIDE_LETTERS}]+?(?:(?<=\w-)(?=\w)|(?=[ {WIDE_LETTERS}])|$) *"
)
_ROUNDING = 0.01  # points


_Piece = tuple[str, float, float]  # with its width in ems, without and with the space after it


@lru_cache(maxsize=4096)
def _pieces(line: str, bold: bool, font: str, runs: Runs) -> tuple[_Piece, ...]:
    pieces = _PIECES.findall(" ".join(line.split()))
    weights = [run.bold for run in runs_in(runs, "".join(pieces)) for _ in run.text]
    measured, start = [], 0
    for piece in pieces:
        own = weights[start : (start := start + len(piece))] or [bold] * len(piece)
        widths = [text_width(letter, b, font) for letter, b in zip(piece, own, strict=True)]
        measured.append((piece, sum(widths[: len(piece.rstrip())]), sum(widths)))
    return tuple(measured)


def _lines(text: str, style: TextStyle, runs: Runs) -> list[tuple[_Piece, ...]]:
    lines = text.split("\n")
    owns = runs_over(runs, lines) or [()] * len(lines)
    return [_pieces(x, style.bold, style.font, own) for x, own in zip(lines, owns, strict=True)]


def longest_word(text: str, style: TextStyle, runs: Runs = ()) -> float:
    widths = (width for line in _lines(text, style, runs) for _, width, _ in line)
    return style.size * max(widths, default=0)


def longest_line(text: str, style: TextStyle, runs: Runs = ()) -> float:
    return style.size * max(sum(piece[2] for piece in line) for line in _lines(text, style, runs))


def broken(text: str, style: TextStyle, width: float, runs: Runs = ()) -> tuple[str, ...]:
    room = (width + _ROUNDING) / style.size
    lines = []
    for line in _lines(text, style, runs):
        words, used = "", 0.0
        for piece, bare, spaced in line:
            if words and used + bare > room:
                lines.append(words.rstrip())
                words, used = "", 0.0
            words, used = words + piece, used + spaced
        lines.append(words)
    return tuple(lines)
