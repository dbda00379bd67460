"""Corrected originals as a zip that `wirelift-train` reads, as docs/training.md describes."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from typing import IO, NamedTuple

from wirelift.core.deadlines import check_deadline
from wirelift.core.errors import InputError
from wirelift.core.pages import page_alone, pages_of
from wirelift.core.tree import Box, Component, Document
from wirelift.core.vocabulary import NOTE, SCREEN, SKETCH, TEXTS, TYPES
from wirelift.exports.coco import write_coco
from wirelift.images.encoding import png_bytes
from wirelift.images.pages import page_picture

_LONG_SIDE = 1200  # of the upright photo, in the labels' units
_SKIP, _SQUIGGLE, _ILLEGIBLE = "skip", "~", "?"
_NAME_DEPTH = 0.3  # of a frame's shorter side: the band above or below it that holds its name
_LONGEST_STEM = 60  # characters
_JPEG_START = b"\xff\xd8"


class Example(NamedTuple):
    file: bytes
    seen: Document
    corrected: Document


def write_training_set(examples: Iterable[Example], out: IO[bytes]) -> None:
    documents: list[Document] = []
    with zipfile.ZipFile(out, "w") as archive:
        for file, seen, corrected in examples:
            name = re.sub(r"\W+", "-", PurePosixPath(seen.image_name).stem)[:_LONGEST_STEM]
            for index in range(len(pages_of(seen))):
                check_deadline()
                if not (document := page_alone(corrected, index)).screens:
                    continue
                stem = f"{len(documents) + 1:03}-{name}".rstrip("-")
                suffix, content = _image(file, index, document.kind)
                archive.writestr(f"{stem}.{suffix}", content)
                documents.append(replace(document, image_name=f"{stem}.{suffix}"))
                if document.kind == SKETCH:
                    lines = _lines(document, _unlabelled(page_alone(seen, index), document))
                    archive.writestr(f"{stem}.txt", "".join(f"{line}\n" for line in lines))
        if not documents:
            raise InputError("there is nothing to learn from: no screen came from an image")
        archive.writestr("annotations.json", write_coco(documents), zipfile.ZIP_DEFLATED)


def _unlabelled(seen: Document, corrected: Document) -> Iterator[Box]:
    """Where a missing label doesn't mean that nothing is there."""
    kept = {screen.id for screen in corrected.screens}
    for screen in seen.screens:
        frame = screen.box
        if screen.id not in kept:  # it may be unwanted, and yet have been found rightly
            yield frame
        if screen.name:  # a result doesn't keep the box of the writing that gave the name
            depth = _NAME_DEPTH * min(frame.width, frame.height)
            yield from (
                Box(frame.x, y, frame.width, depth) for y in (frame.y - depth, frame.bottom)
            )


def _image(file: bytes, index: int, kind: str) -> tuple[str, bytes]:
    """Trainers read JPEG and opaque PNG, so anything else is converted, at its own size."""
    if file.startswith(_JPEG_START):
        return "jpg", file
    picture = page_picture(file, index)
    pixels = picture.pixels.resize((picture.width, picture.height))
    if kind != SKETCH:
        return "png", png_bytes(pixels)
    pixels.save(photo := io.BytesIO(), "JPEG", quality=95)
    return "jpg", photo.getvalue()


def _lines(document: Document, skipped: Iterable[Box]) -> Iterator[str]:
    scale = _LONG_SIDE / max(document.width, document.height)

    def line(kind: str, numbers: Iterable[float], words: str = "") -> str:
        place = " ".join(f"{number * scale:.1f}" for number in numbers)
        return f"{kind} {place} | {' '.join(words.split())}" if words else f"{kind} {place}"

    if document.turn:
        yield f"turn {document.turn}"
    has_frames = len(document.screens) > 1 or document.screens[0].score is not None
    for part in (*document.walk(), *document.notes):
        is_known = part.type in (*TYPES, NOTE)
        if part.type != SCREEN or has_frames:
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
