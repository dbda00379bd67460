"""The fonts that lines are rendered in, as `make print-fonts` lays them out."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import ImageFont

from wirelift_training.dice import Dice

# Families that are only for scoring.
_HELD_OUT = {"mulish", "literata", "fira-sans", "ibm-plex-sans-kr"}
_ICON_FONTS = ("Feather", "FontAwesome", "Ionicons", "MaterialIcons", "Octicons", "SimpleLineIcons")
_EMOJI_FAMILY = "noto-emoji"
# How often a weight is chosen, by its number.
_WEIGHTS = {"300": 1.5, "400": 5, "500": 1.5, "600": 1.5, "700": 2, "900": 0.3}
_ITALIC_SHARE = 0.06


class Fonts:
    def __init__(self, folder: Path, held_out: bool) -> None:
        self._families: dict[str, dict[Path, float]] = defaultdict(dict)
        self._spares: dict[str, dict[Path, float]] = defaultdict(dict)
        self._pictures: list[Path] = []
        for path in sorted([*folder.rglob("*.ttf"), *folder.rglob("*-korean-[47]00-normal.woff")]):
            family = path.relative_to(folder).parts[0]
            weight = re.search(r"[_-](\d00)", path.stem)
            if path.stem in _ICON_FONTS or (family == _EMOJI_FAMILY and "400" in path.stem):
                self._pictures.append(path)
            elif weight and weight[1] in _WEIGHTS and family != _EMOJI_FAMILY:
                share = _WEIGHTS[weight[1]] * (_ITALIC_SHARE if "Italic" in path.stem else 1)
                if (family in _HELD_OUT) == held_out:
                    self._families[family][path] = share
                elif held_out:
                    self._spares[family][path] = share

    def having(self, letters: str, dice: Dice) -> Path | None:
        """Any font that has all of them."""
        for families in (self._families, self._spares):
            for family in dice.sample(list(families), len(families)):
                if has(path := dice.weighted(families[family]), letters):
                    return path
        return None

    def picture(self, dice: Dice) -> tuple[Path, str] | None:
        """An icon's or an emoji's font, and its letter there."""
        if not self._pictures:
            return None
        path = dice.choice(self._pictures)
        return path, dice.choice(_pictures_in(path))


def has(path: Path, letters: str) -> bool:
    return _letters_in(path).issuperset(letters)


@lru_cache(maxsize=1024)
def sized(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)


@cache
def _letters_in(path: Path) -> frozenset[str]:
    return frozenset(map(chr, TTFont(path, lazy=True).getBestCmap()))


@cache
def _pictures_in(path: Path) -> list[str]:
    return sorted(x for x in _letters_in(path) if "\ue000" <= x <= "\uf8ff" or x >= "\U0001f300")
