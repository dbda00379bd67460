"""Corrected originals as a zip that `wirelift-train` reads, as docs/training.md describes."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import IO, NamedTuple

from wirelift.core.deadlines import check_deadline
from wirelift.core.errors import InputError
from wirelift.core.pages import on_page, page_alone, page_index, pages_of, unturned
from wirelift.core.tree import Box, Component, Document, Page
from wirelift.core.vocabulary import NOTE, SCREEN, SKETCH, TEXTS, TYPES
from wirelift.exports.coco import write_coco
from wirelift.images.encoding import png_bytes
from wirelift.images.pages import page_picture

_LONG_SIDE = 1200  # of the upright photo, in the labels' units
_SKIP, _SQUIGGLE, _ILLEGIBLE = "skip", "~", "?"
_JPEG_START = b"\xff\xd8"


class Example(NamedTuple):
    file: bytes
    document: Document
    unjudged: Sequence[Box]  # frames whose screens were left out, which needn't mean "wrong"


def write_training_set(examples: Iterable[Example], out: IO[bytes]) -> None:
    documents: list[Document] = []
    with zipfile.ZipFile(out, "w") as archive:
        for file, document, unjudged in examples:
            pages = pages_of(document)
            for index, page in enumerate(pages):
                check_deadline()
                own = page_alone(document, index)
                if not own.screens:
                    continue
                stem = re.sub(r"\W+", "-", PurePosixPath(document.image_name).stem)[:60]
                stem = f"{len(documents) + 1:03}-{stem}".rstrip("-")
                suffix, content = _image(file, index, page, document.kind)
                archive.writestr(f"{stem}.{suffix}", content)
                documents.append(replace(own, image_name=f"{stem}.{suffix}"))
                skipped = [on_page(b, page) for b in unjudged if page_index(pages, b) == index]
                if document.kind == SKETCH:
                    archive.writestr(f"{stem}.txt", "\n".join(_lines(own, skipped)) + "\n")
        if not documents:
            raise InputError("there is nothing to learn from: no screen came from an image")
        archive.writestr("annotations.json", write_coco(documents), zipfile.ZIP_DEFLATED)


def _image(file: bytes, index: int, page: Page, kind: str) -> tuple[str, bytes]:
    """Trainers read JPEG and opaque PNG, so anything else is converted, at its own size."""
    if file.startswith(_JPEG_START):
        return "jpg", file
    whole = unturned(page.box, page)
    pixels = page_picture(file, index).pixels.resize((round(whole.width), round(whole.height)))
    if kind != SKETCH:
        return "png", png_bytes(pixels)
    pixels.save(photo := io.BytesIO(), "JPEG", quality=95)
    return "jpg", photo.getvalue()


def _lines(document: Document, skipped: Sequence[Box]) -> Iterator[str]:
    scale = _LONG_SIDE / max(document.width, document.height)

    def line(kind: str, numbers: Iterable[float], words: str = "") -> str:
        place = " ".join(f"{number * scale:.1f}" for number in numbers)
        return f"{kind} {place} | {' '.join(words.split())}" if words else f"{kind} {place}"

    if document.turn:
        yield f"turn {document.turn}"
    for part in (*document.walk(), *document.notes):
        is_known = part.type in (*TYPES, NOTE)
        if part.type != SCREEN or part.score is not None:  # or else no frame was drawn
            yield line(part.type if is_known else _SKIP, part.box.xyxy, _words(part))
    yield from (line("arrow", (*arrow.tail, *arrow.head)) for arrow in document.arrows)
    yield from (line(_SKIP, box.xyxy) for box in skipped)


def _words(part: Component) -> str:
    """A guess that is still in doubt would only teach a model its own mistakes."""
    if part.type == "icon":
        return "" if part.doubtful else part.icon
    if part.type not in TEXTS | {NOTE}:
        return part.name
    if part.doubtful or (part.ink and not part.text):
        return _ILLEGIBLE
    return part.text or _SQUIGGLE
