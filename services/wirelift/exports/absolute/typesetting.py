"""Break text into lines that fit a box. Text shrinks a little and then overflows; none is cut."""

import re

from wirelift.core.looks import Runs, runs_over
from wirelift.core.tree import LEFT, Box, Style
from wirelift.exports.absolute.layers import Words
from wirelift.images.typeface import CAP_HEIGHT, ink_extent, text_width

_LEADING = 1.35
_SHRINKS = (1, 0.93, 0.86, 0.79, 0.72, 0.65)
_FILLER = "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor. "
_MOST_FILLED_LINES = 40
# A line may break after a space, and after any letter of East Asia.
_PIECES = re.compile("[\u2e80-\u9fff\uff00-\uffef] *|[^ \u2e80-\u9fff\uff00-\uffef]+ *")


def typeset(text: str, box: Box, style: Style, is_inked: bool, runs: Runs = ()) -> Words:
    """`is_inked` says that the box is around the letters' ink, as a screenshot's is."""
    for shrink in _SHRINKS:
        size = style.font_size * shrink
        room = max(int((box.height / size + 0.5) / 1.15), 1)
        lines = text.split("\n")
        ems = box.width / size * 1.03 + 0.2
        if room > len(lines):
            lines = [piece for line in lines for piece in _wrapped(line, ems, style)]
        widest = max(text_width(line, style.bold, style.font) for line in lines)
        if len(lines) <= room and widest <= ems:
            break
    leading, middle = _LEADING * size, box.centre[1]
    if is_inked:
        above, below = (ink_extent(lines[k], style.font)[k] * size for k in (0, -1))
        if len(lines) > 1:
            leading = min(max((box.height - above - below) / (len(lines) - 1), size), 1.9 * size)
        middle += (above - below - CAP_HEIGHT * size) / 2
    place = Box.around((box.centre[0], middle), box.width, leading * len(lines))
    look = (style.color, style.bold, style.align or LEFT, style.font, runs_over(runs, lines))
    return Words(place, tuple(lines), round(size, 1), *look)


def filler(box: Box, style: Style, is_one_line: bool) -> str:
    """As much placeholder text as the box has room for."""
    count = 1 if is_one_line else int(box.height / style.font_size / _LEADING + 0.2)
    count = min(max(count, 1), _MOST_FILLED_LINES)
    lines = _wrapped(_FILLER * count * 3, box.width / style.font_size, style)
    return "\n".join(lines[:count]).rstrip(",.")


def _wrapped(line: str, ems: float, style: Style) -> list[str]:
    lines, used = [""], 0.0
    for piece in _PIECES.findall(line):
        if lines[-1] and used + text_width(piece.rstrip(), style.bold, style.font) > ems:
            lines.append("")
            used = 0
        lines[-1] += piece
        used += text_width(piece, style.bold, style.font)
    return [line.rstrip() for line in lines]
