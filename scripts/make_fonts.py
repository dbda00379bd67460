"""Cut font files down to the letters that exports set, and put them among the bundled fonts.

    python scripts/make_fonts.py Roboto_400Regular.ttf Roboto_600SemiBold.ttf ...

The bundled TrueType files were cut from those of Google Fonts, in npm's @expo-google-fonts.
"""

import sys
from pathlib import Path

import uharfbuzz

from wirelift.images.typeface import FOLDER

LETTERS = (
    (0x0020, 0x017F),  # Latin
    (0x01A0, 0x01B0),  # Vietnamese
    (0x0218, 0x021B),  # Romanian
    (0x0384, 0x03CE),  # Greek
    (0x0400, 0x045F),  # Cyrillic
    (0x0490, 0x04E9),
    (0x1EA0, 0x1EF9),  # Vietnamese
    (0x2010, 0x203A),  # punctuation
    (0x20A0, 0x20BF),  # currencies
    (0x2116, 0x2122),  # № and ™
    (0x2190, 0x2193),  # arrows
    (0x2212, 0x2212),  # minus
)


def cut(source: Path) -> None:
    wanted = uharfbuzz.SubsetInput()
    for first, last in LETTERS:
        wanted.unicode_set.add_range(first, last)
    wanted.layout_feature_tag_set.clear()
    wanted.name_id_set.update(range(18))  # with the licence, and the family's name across weights
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING
    family, weight = source.stem.split("_")
    face = uharfbuzz.subset(uharfbuzz.Face(source.read_bytes()), wanted)
    (FOLDER / f"{family}-{weight.lstrip('0123456789')}.ttf").write_bytes(face.blob.data)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        cut(Path(name))
