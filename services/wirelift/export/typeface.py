"""The font of our PNGs: Inter, for Latin, Greek and Cyrillic. Pillow's own has only ASCII."""

from functools import cache, lru_cache
from pathlib import Path

from PIL import ImageFont

_FILE = Path(__file__).with_name("fonts") / "Inter-Regular.otf"
_IN_NO_FONT = "\U0010fffd"


@lru_cache(maxsize=64)
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FILE, size)


def can_show(text: str) -> bool:
    return all(
        _shape(letter) != _shape(_IN_NO_FONT) for letter in set(text) if not letter.isspace()
    )


@cache
def _shape(letter: str) -> bytes:
    return bytes(font(12).getmask(letter))
