"""What real hands contribute to a synthetic page: doodles, drawn elements and handwriting fonts."""

import json
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from wirelift.components.errors import InputError
from wirelift.icon_search.encoder import Encoder
from wirelift.icon_search.library import TABLER_FILE, read_library
from wirelift.models.store import shipped
from wirelift_training.icons.figures import strokes_of

Ink = np.ndarray  # uint8; 0 is paper and 255 is a full stroke
Doodle = list[list[list[int]]]  # strokes, each [xs, ys] in 0–255

FONT_PIXELS, LINE_PIXELS, LETTER_MARGIN = 34, 76, 8
_COMMON = 0.78
# Things from Quick, Draw! that people also use as icons.
_ICON_LIKE = frozenset(
    [
        "airplane",
        "bicycle",
        "bus",
        "calculator",
        "camera",
        "car",
        "coffee cup",
        "crown",
        "diamond",
        "envelope",
        "eyeglasses",
        "face",
        "flower",
        "hamburger",
        "hand",
        "hospital",
        "key",
        "keyboard",
        "light bulb",
        "lightning",
        "megaphone",
        "microphone",
        "moon",
        "paintbrush",
        "passport",
        "pencil",
        "postcard",
        "purse",
        "radio",
        "smiley face",
        "snowflake",
        "star",
        "t-shirt",
        "telephone",
        "television",
        "tent",
        "train",
        "truck",
        "umbrella",
        "wheel",
    ]
)


@dataclass(frozen=True)
class Materials:
    symbols: dict[str, list[Doodle]]
    things: list[Doodle]
    elements: dict[str, list[Path]]
    fonts: list[Path]
    icons: list[list[np.ndarray]]  # the commonest of the shipped library, as strokes

    @classmethod
    def read(cls, data: Path, fonts: Path) -> "Materials":
        faces = sorted(path for path in fonts.glob("*") if path.suffix in (".woff", ".ttf", ".otf"))
        if not faces:
            raise InputError(f"{fonts} has no fonts to letter sketches in; run `make fonts`")
        things = _read_doodles(data / "doodles/quickdraw/train.jsonl")
        folders = sorted((data / "sketches/elements").iterdir())
        symbols = _read_doodles(data / "doodles/ui-icons/train.jsonl")
        # A ringed cross is how people draw a round picture, so only a bare one is an icon here.
        symbols["cancel"] = [d for d in symbols["cancel"] if len(d) == 2] or symbols["cancel"]
        library = read_library(shipped("icons") / TABLER_FILE, Encoder(threads=1))
        return cls(
            symbols=symbols,
            things=[doodle for word in sorted(_ICON_LIKE) for doodle in things.get(word, [])],
            elements={folder.name: sorted(folder.iterdir()) for folder in folders},
            fonts=faces,
            icons=[strokes_of(e.artwork) for e in library.entries if e.commonness > _COMMON],
        )


def _read_doodles(file: Path) -> dict[str, list[Doodle]]:
    doodles = defaultdict(list)
    for row in map(json.loads, file.read_bytes().splitlines()):
        doodles[row["word"]].append(row["drawing"])
    return dict(doodles)


def trim(ink: Ink) -> Ink:
    x, y, width, height = cv2.boundingRect((ink > 60).astype(np.uint8))
    return ink[y : y + height, x : x + width] if width and height else ink


@cache
def element_ink(file: Path) -> Ink:
    grey = np.asarray(Image.open(file).convert("L"), np.int16)
    return trim(np.clip(np.percentile(grey[::4, ::4], 60) - grey, 0, 255).astype(np.uint8))


@cache
def letter_ink(font: Path, letter: str, size: int) -> tuple[Ink, float]:
    """The letter and its width. All have one baseline, and room on either side for flourishes."""
    face = _face(font, size)
    width = face.getlength(letter)
    image = Image.new("L", (int(width) + 2 * LETTER_MARGIN, LINE_PIXELS))
    ImageDraw.Draw(image).text((LETTER_MARGIN, 52), letter, 255, face, anchor="ls")
    return np.asarray(image), width


@cache
def _face(font: Path, size: int) -> ImageFont.FreeTypeFont:
    """Fonts of one nominal size differ twofold, so each is scaled by the height of its letters."""
    _, top, _, bottom = ImageFont.truetype(font, 100).getbbox("Hade")
    return ImageFont.truetype(font, size * 78 / (bottom - top))
