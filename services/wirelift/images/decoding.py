"""Turn an image file, however it was saved, into upright sRGB pixels, or refuse it cheaply."""

import io
import math
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pi_heif
from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError

from wirelift.core.errors import InputError
from wirelift.core.limits import MAX_IMAGE_PIXELS, MAX_IMAGE_SIDE, check_image_bytes
from wirelift.core.sharing import expect_memory

pi_heif.register_heif_opener()

DAMAGED = "the file is cut off or damaged"
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "HEIF", "AVIF", "BMP", "TIFF")
_FORMAT_NAMES = "PNG, JPEG, WebP, GIF, HEIC, AVIF, BMP or TIFF"
_PDF_HEAD_BYTES = 1024
_JPEG_END = b"\xff\xd9"
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_SIDEWAYS = [_TURNS[orientation] for orientation in (5, 6, 7, 8)]
# No later step needs a longer short side, so bigger images shrink while they are decoded.
_ENOUGH_SHORT_SIDE = 1400
# A camera's photo may show a page of many small screens, so 12 megapixels stay whole.
_CAMERA_FORMATS, _ENOUGH_OF_A_PHOTO = ("JPEG", "MPO", "HEIF"), 1900
# At their peaks, for each pixel.
_DECODING_BYTES, _PARSING_BYTES = 12, 16
_DARK_BACKDROP = (32, 32, 32)
# What Pillow's and libheif's readers raise on damaged data.
_DAMAGE = (
    OSError,
    SyntaxError,
    ValueError,
    EOFError,
    RuntimeError,
    LookupError,
    TypeError,
    struct.error,
)


@dataclass(frozen=True)
class Picture:
    """`width` and `height` are the upright file's; `pixels` is RGB and may be smaller."""

    width: int
    height: int
    pixels: Image.Image
    dpi: float = 0  # as the file states it

    def turned(self, degrees: int) -> "Picture":
        """Clockwise, by quarters."""
        width, height = (self.width, self.height)[:: -1 if degrees % 180 else 1]
        pixels = self.pixels.rotate(-degrees, expand=True) if degrees else self.pixels
        return Picture(width, height, pixels, self.dpi)


def decode(data: bytes, most_inked: float = 0.25) -> Picture:
    """Raise InputError unless `data` is a whole image.

    Light paint on a transparent image is laid on a dark backdrop, if it covers under `most_inked`.
    """
    check_image_bytes(len(data))
    try:
        return _load(_open_whole(data), most_inked)
    except InputError:
        raise
    except UnidentifiedImageError:
        raise InputError(f"not a {_FORMAT_NAMES} image, or a damaged one") from None
    except Image.DecompressionBombError:
        raise InputError(f"over the limit of {MAX_IMAGE_PIXELS // 10**6} megapixels") from None
    except _DAMAGE as error:
        raise InputError(DAMAGED) from error


def is_pdf(data: bytes) -> bool:
    return data[:_PDF_HEAD_BYTES].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"%PDF-")


def is_image(path: Path) -> bool:
    """Whether the file begins as an image or a PDF does, whatever it is called."""
    try:
        with path.open("rb") as file:
            if not is_pdf(file.read(_PDF_HEAD_BYTES)):
                _open(file)
    except Image.DecompressionBombError:
        return True
    except _DAMAGE:
        return False
    return True


def _open_whole(data: bytes) -> Image.Image:
    """Check the size and the file's structure, without decoding a pixel."""
    stream = io.BytesIO(data)
    image = _open(stream)
    check_size(*image.size)
    # Opening stops at the first scan, so an embedded thumbnail's end marker isn't counted.
    if image.format in ("JPEG", "MPO") and data.find(_JPEG_END, stream.tell()) < 0:
        raise EOFError
    if image.format == "PNG":
        image.verify()
        return _open(io.BytesIO(data))
    return image


def _open(stream: BinaryIO) -> Image.Image:
    return Image.open(stream, formats=_FORMATS)


def check_size(width: int, height: int) -> None:
    size = f"{width}×{height} pixels is over the limit of"
    if width * height > MAX_IMAGE_PIXELS:
        raise InputError(f"{size} {MAX_IMAGE_PIXELS // 10**6} megapixels")
    if max(width, height) > MAX_IMAGE_SIDE:
        raise InputError(f"{size} {MAX_IMAGE_SIDE} a side")


def shrink_factor(size: tuple[int, int], is_photo: bool = False) -> int:
    return max(min(size) // (_ENOUGH_OF_A_PHOTO if is_photo else _ENOUGH_SHORT_SIDE), 1)


def expect_pixels(size: tuple[int, int], is_photo: bool = False) -> None:
    """On a server, wait for the memory to decode an image of this size, and then to parse it."""
    pixels = size[0] * size[1]
    kept = pixels // shrink_factor(size, is_photo) ** 2
    expect_memory(max(_DECODING_BYTES * pixels, _PARSING_BYTES * kept))


def _load(image: Image.Image, most_inked: float) -> Picture:
    width, height = image.size
    is_photo = image.format in _CAMERA_FORMATS
    shrink = shrink_factor(image.size, is_photo)
    image.draft(None, (width // shrink, height // shrink))
    expect_pixels(image.size, is_photo)
    image.load()
    turn, profile = _turn_upright(image), image.info.get("icc_profile")
    dpi = _stated_dpi(image)
    image = _eight_bit(image)
    if (shrink := shrink_factor(image.size, is_photo)) > 1:
        image = image.reduce(shrink)
    if turn is not None:
        image = image.transpose(turn)
    if turn in _SIDEWAYS:
        width, height = height, width
    return Picture(width, height, _srgb(_opaque(image, most_inked), profile), dpi)


def _stated_dpi(image: Image.Image) -> float:
    try:
        stated = image.info.get("dpi") or [image.getexif().get(ExifTags.Base.XResolution, 0)]
        return dpi if math.isfinite(dpi := float(stated[0])) else 0
    except _DAMAGE:
        return 0


def _turn_upright(image: Image.Image) -> Image.Transpose | None:
    """Pillow's `exif_transpose` also rewrites the tags, and fails on faulty ones."""
    try:
        return _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except _DAMAGE:
        return None


def _eight_bit(image: Image.Image) -> Image.Image:
    """Return the image as L, RGB, RGBA or CMYK."""
    if image.mode[0] in "IF":  # deep grey, which Pillow's own conversion clips
        levels = np.asarray(image)
        white = 65535 if image.mode.startswith("I;16") else max(float(levels.max()), 1)
        grey = np.empty(levels.shape, np.uint8)
        for row, deep in zip(grey, levels, strict=True):  # all at once would take gigabytes
            row[:] = (deep.clip(min=0) * (255 / white)).round()
        grey[levels == image.info.get("transparency", -1)] = 255
        return Image.fromarray(grey)
    if image.has_transparency_data:
        return image if image.mode == "RGBA" else image.convert("RGBA")
    return image if image.mode in ("L", "RGB", "CMYK") else image.convert("RGB")


def _opaque(image: Image.Image, most_inked: float) -> Image.Image:
    if image.mode != "RGBA":
        return image
    backdrop = Image.new(
        "RGB", image.size, _DARK_BACKDROP if _is_light_ink(image, most_inked) else "white"
    )
    backdrop.paste(image, mask=image)
    return backdrop


def _is_light_ink(image: Image.Image, most_inked: float) -> bool:
    """Whether sparse strokes on nothing would all but vanish on white."""
    alpha = image.getchannel("A").point(lambda value: 255 * (value > 127))
    levels = np.array(image.convert("L").histogram(mask=alpha))
    inked = levels.sum()
    return bool(
        0 < inked < image.width * image.height * most_inked and levels[:180].sum() < inked / 20
    )


def _srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if profile and image.mode != "L":
        try:
            source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            target = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, source, target, outputMode="RGB") or image
        except (ImageCms.PyCMSError, OSError):
            pass  # Viewers show an image whose profile is unusable as if it had none.
    return image if image.mode == "RGB" else image.convert("RGB")
