"""A note as a card, to stand beside the screens."""

from wirelift.core.artwork import Artwork
from wirelift.core.design import TextStyle
from wirelift.core.tree import Box
from wirelift.core.vocabulary import NOTE
from wirelift.core.words import writable
from wirelift.design.line_breaks import broken
from wirelift.exports import drawings
from wirelift.exports.absolute.layers import Glyph, Layer, Mark, Rect, Words

_STYLE = TextStyle(14, 19)


def draw_note(key: str, text: str, ink: Artwork, beside: int | None) -> Layer:
    """The note must have words or ink."""
    inset = drawings.NOTE_PADDING
    width = drawings.NOTE_WIDTH - 2 * inset
    mark: Mark
    if text:
        lines = broken(writable(text), _STYLE, width)
        place = Box(inset, inset, width, len(lines) * _STYLE.line_height)
        mark = Words(place, lines, _STYLE.size, drawings.DESK_TEXT)
    else:
        view = drawings.ink_view(ink)
        scale = min(width / view.width, drawings.TALLEST_NOTE_INK / view.height)
        place = Box(inset, inset, view.width * scale, view.height * scale)
        mark = Glyph(place, ink, drawings.DESK_TEXT, view)
    card = Box(0, 0, drawings.NOTE_WIDTH, mark.box.bottom + inset)
    marks = (Rect(card, drawings.NOTE_PAPER, radius=6), mark)
    return Layer(key, NOTE, "Note", card, marks, (), beside)
