"""The fonts that exports are set in and measured by. Each has Latin, Greek and Cyrillic.

A family is one of `core.looks.FONTS`, where Inter's name is empty.
"""

import unicodedata
from functools import lru_cache
from pathlib import Path

from PIL import ImageFont

FOLDER = Path(__file__).with_name("fonts")
DEFAULT_FAMILY = "Inter"
# Inter's. Half of it is how far a baseline lies under its line's middle, in each family to 0.03 em.
CAP_HEIGHT = 0.727
WIDE_LETTERS = "\u2e80-\u9fff\uff00-\uffef"  # of Chinese and Japanese, as ranges for a regex
_FALLBACKS = {"Noto Serif": "Georgia, serif", "Roboto Mono": "monospace"}
_EM = 100
_FINE_EM = 4096  # advances are rounded to whole pixels, and a browser's are not


def font_file(family: str = "", bold: bool = False) -> Path:
    name = f"{(family or DEFAULT_FAMILY).replace(' ', '')}-{'SemiBold' if bold else 'Regular'}"
    return FOLDER / f"{name}.{'ttf' if family else 'otf'}"


def css_fonts(family: str = "") -> str:
    return f"{family or DEFAULT_FAMILY}, {_FALLBACKS.get(family, 'Helvetica, Arial, sans-serif')}"


@lru_cache(maxsize=64)
def font(size: int, bold: bool = False, family: str = "") -> ImageFont.FreeTypeFont:
    # Complex shaping is slower, and would depend on what the machine has installed.
    return ImageFont.truetype(font_file(family, bold), size, layout_engine=ImageFont.Layout.BASIC)


def is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) in "WF"


@lru_cache(maxsize=8192)
def _advance(letter: str, bold: bool, family: str) -> float:
    return 1 if is_wide(letter) else font(_FINE_EM, bold, family).getlength(letter) / _FINE_EM


@lru_cache(maxsize=4096)
def text_width(text: str, bold: bool = False, family: str = "") -> float:
    """In ems, without kerning. A letter of East Asia is a square, in whichever font supplies it."""
    return sum(_advance(letter, bold, family) for letter in text)


@lru_cache(maxsize=8192)
def _extent(letter: str, family: str) -> tuple[float, float]:
    _, top, _, bottom = font(_EM, False, family).getbbox(letter, anchor="ls")
    return -top / _EM, bottom / _EM


def ink_extent(text: str, family: str = "") -> tuple[float, float]:
    """How far its letters reach above the baseline, and below it, in ems."""
    letters = set(text)
    if any(map(is_wide, letters)):
        return 0.82, 0.1
    above, below = zip((0.5, 0.0), *(_extent(letter, family) for letter in letters), strict=True)
    return max(above), max(below)
