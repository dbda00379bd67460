"""The file that was parsed, as the picture that the document's boxes lie on."""

from PIL import Image

from wirelift.core.pages import pages_of
from wirelift.core.tree import Document
from wirelift.exports.drawings import DESK
from wirelift.images.pages import page_picture

_MOST_PIXELS = 30_000_000


def original(document: Document, file: bytes) -> Image.Image:
    """Each page turned upright, and one under another."""
    pages = pages_of(document)
    pictures = (
        page_picture(file, index).turned(page.turn).pixels for index, page in enumerate(pages)
    )
    if len(pages) == 1:
        return next(pictures)
    scale = min((_MOST_PIXELS / (document.width * document.height)) ** 0.5, 1)

    def scaled(*numbers: float) -> tuple[int, int]:
        return round(numbers[0] * scale), round(numbers[1] * scale)

    sheet = Image.new("RGB", scaled(document.width, document.height), DESK)
    for page, picture in zip(pages, pictures, strict=True):
        if all(size := scaled(page.box.width, page.box.height)):
            sheet.paste(picture.resize(size), scaled(page.box.x, page.box.y))
    return sheet
