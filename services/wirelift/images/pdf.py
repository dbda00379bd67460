"""Render a PDF's pages, each as the image that it would be if it were saved alone."""

import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager

import pypdfium2 as pdfium
from pypdfium2 import raw

from wirelift.core.errors import InputError, naming
from wirelift.core.limits import (
    MAX_IMAGE_PIXELS,
    MAX_IMAGE_SIDE,
    MAX_PAGES,
    check_image_bytes,
)
from wirelift.images.decoding import DAMAGED, Picture, check_size, expect_pixels, shrink_factor

# PDFium isn't thread-safe, even across documents. So each of its objects is also closed while
# this is held, and never left to the garbage collector.
_PDFIUM = threading.Lock()
_DRAWN_SCALE = 200 / 72  # pixels to a point, for a page that is no scan
_LONGEST_DRAWN_SIDE = 4000  # pixels
_LEAST_SCANNED_SHARE = 0.25  # of a page's area
_LEAST_LAYER_SHARE = 0.3  # of the largest image's area; what is smaller is a logo or a stamp
_LOCKS = (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)


def pdf_pictures(data: bytes) -> Iterator[Picture]:
    """One page at a time. All are checked against the limits before the first is rendered."""
    with _opened(data) as document:
        sizes = [_measured(document, index) for index in range(len(document))]
    for index, size in enumerate(sizes):
        expect_pixels(size)
        with _opened(data) as document:
            picture = _rendered(document, index, size)
        yield picture


def pdf_picture(data: bytes, index: int) -> Picture:
    with _opened(data) as document:
        if not 0 <= index < len(document):
            raise InputError(f"the PDF has no page {index + 1}")
        size = _measured(document, index)
    expect_pixels(size)
    with _opened(data) as document:
        return _rendered(document, index, size)


@contextmanager
def _opened(data: bytes) -> Iterator[pdfium.PdfDocument]:
    check_image_bytes(len(data))
    # PDFium mends a file that is cut off, and then shows its lost pages as blank.
    _, end_marker, rest = data.rpartition(b"%%EOF")
    if not end_marker or b" obj" in rest:
        raise InputError(DAMAGED)
    with _PDFIUM:
        try:
            with closing(pdfium.PdfDocument(data)) as document:
                if len(document) > MAX_PAGES:
                    raise InputError(f"{len(document)} pages are over the limit of {MAX_PAGES}")
                yield document
        except pdfium.PdfiumError as error:
            # For a file with no pages, the code is left over from an earlier file.
            if error.err_code in _LOCKS and b"/Encrypt" in data:
                raise InputError("the PDF is encrypted; save a copy with no password") from None
            raise InputError("the PDF is damaged, or has no pages") from error


def _measured(document: pdfium.PdfDocument, index: int) -> tuple[int, int]:
    """The page's size in pixels: a scan's own, or enough for what is drawn on it."""
    with closing(document[index]) as page, naming(f"page {index + 1}"):
        width, height = page.get_size()
        if not 0 < width * height < math.inf:
            raise InputError("it has no size")
        images = [_placed(image) for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
        is_drawn_on = any(page.get_objects([raw.FPDF_PAGEOBJ_PATH]))
    # A scanner may save the paper coarsely and the ink finely, as two layers.
    largest = max((area for area, _ in images), default=0)
    scale = max((own for area, own in images if area >= _LEAST_LAYER_SHARE * largest), default=0)
    is_scan = sum(area for area, _ in images) >= _LEAST_SCANNED_SHARE * width * height
    drawn = min(_DRAWN_SCALE, _LONGEST_DRAWN_SIDE / max(width, height))
    scale = max(scale, drawn * is_drawn_on) if is_scan else drawn
    most = min((MAX_IMAGE_PIXELS / width / height) ** 0.5, MAX_IMAGE_SIDE / max(width, height))
    scale = min(scale, most)
    return max(round(width * scale), 1), max(round(height * scale), 1)


def _placed(image: pdfium.PdfImage) -> tuple[float, float]:
    """The area of the page that it covers, and its pixels to a point."""
    width, height = image.get_px_size()
    check_size(width, height)
    area, holder = 1.0, image
    while holder is not None:
        a, b, c, d, _, _ = holder.get_matrix().get()
        area, holder = area * abs(a * d - b * c), holder.container
    return area, (width * height / area) ** 0.5 if area else 0


def _rendered(document: pdfium.PdfDocument, index: int, size: tuple[int, int]) -> Picture:
    width, height = (max(side // shrink_factor(size), 1) for side in size)
    with (
        closing(document[index]) as page,
        closing(pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR)) as bitmap,
    ):
        # Unlike `page.render`, this takes an exact size, so a scan's pixels aren't resampled.
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, raw.FPDF_ANNOT)
        pixels = bitmap.to_pil().copy()
        if pixels.getcolors(1):  # PDFium leaves out an image that it can't decode; this raises
            for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
                image.get_bitmap().close()
    return Picture(*size, pixels)
