"""An image's bytes to its document. The library, the command and the servicer all come here."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from wirelift.core.errors import InputError
from wirelift.core.options import AUTO, DetectOptions
from wirelift.core.tree import Box, Document
from wirelift.core.vocabulary import SKETCH, TYPES
from wirelift.detection.detector import Detector
from wirelift.detection.screenshots.pipeline import ScreenshotParser
from wirelift.detection.sizing import PHONE_WIDTH
from wirelift.detection.sketches.detector import TASK as SKETCH_TASK
from wirelift.detection.sketches.detector import SketchDetector
from wirelift.detection.surveyor import Surveyor
from wirelift.images.decoding import Picture, is_pdf
from wirelift.images.pages import read_pages
from wirelift.models.store import task_of

if TYPE_CHECKING:
    from wirelift.reading.text.reader import Reader

_LEAST_CONTRAST = 8
_LEAST_SIDE = 16


class LocalDetection:
    """Safe to share between threads."""

    def __init__(
        self, model: Path | None = None, threads: int | None = None, torchserve: str | None = None
    ) -> None:
        """`model` is a detector or a sketch detector of the user's own."""
        is_for_sketches = model is not None and task_of(model) == SKETCH_TASK
        self._has_own_detector = model is not None and not is_for_sketches
        self.detector = Detector(None if is_for_sketches else model, threads, torchserve)
        if is_for_sketches:  # a bad folder is refused now, not at the first sketch
            self.sketch_detector = SketchDetector(model, threads)
        self.surveyor = Surveyor(threads)
        self._threads = threads

    @cached_property
    def sketch_detector(self) -> SketchDetector:
        return SketchDetector(threads=self._threads)

    @cached_property
    def reader(self) -> "Reader":
        """Loaded when it is first needed, since a screenshot's boxes do without."""
        from wirelift.reading.text.reader import Reader

        return Reader(self._threads)

    def detect(self, image: bytes, options: DetectOptions) -> Document:
        if options.frames and is_pdf(image):
            raise InputError("frames can be given for an image, and not for a PDF")
        return read_pages(image, lambda picture: self._detect_turned(picture, options))

    def _detect_turned(self, picture: Picture, options: DetectOptions) -> Document:
        """A turn that is given is made here, so that it holds for every kind of image."""
        if options.turn is None and not options.frames:
            return self._detect_picture(picture, options)
        picture = picture.turned(turn := options.turn or 0)
        frames = tuple(_within(frame, picture) for frame in options.frames)
        upright = replace(options, kind=SKETCH if frames else options.kind, turn=0, frames=frames)
        return replace(self._detect_picture(picture, upright), turn=turn)

    def _detect_picture(self, picture: Picture, options: DetectOptions) -> Document:
        survey = cache(partial(self.surveyor.survey, picture.pixels))
        kind = survey().kind if options.kind == AUTO else options.kind
        if _is_blank(picture.pixels):
            return Document(picture.width, picture.height, kind)
        if kind == SKETCH:
            return self._parse_sketch(picture, options)
        read = partial(self._read, types=self.detector.types) if options.details else None
        parser = ScreenshotParser(self.surveyor, self.detector, options.min_score, read)
        return parser.parse(picture, survey().points)

    def _parse_sketch(self, picture: Picture, options: DetectOptions) -> Document:
        from wirelift.detection.sketches.pipeline import parse_sketch  # SciPy is slow to import

        own = self.detector if self._has_own_detector else None
        read = partial(self._read, types=own.types if own else TYPES) if options.details else None
        return parse_sketch(
            picture,
            self.sketch_detector,
            own,
            options.min_score,
            self.reader.handwriting.legibility,
            read,
            options.turn is not None,
            options.frames,
        )

    def _read(
        self, document: Document, pixels: Image.Image, density: float = 0, *, types: Collection[str]
    ) -> Document:
        from wirelift.reading.pipeline import add_details

        return add_details(document, pixels, density, self.reader, types)


def _within(frame: Box, picture: Picture) -> Box:
    inside = Box.from_xyxy(*np.clip(frame.xyxy, 0, (picture.width, picture.height) * 2))
    if min(inside.width, inside.height) < _LEAST_SIDE * picture.width / picture.pixels.width:
        raise InputError("a frame is too small, or is outside the image")
    return inside


def _is_blank(image: Image.Image) -> bool:
    small = image.reduce(max(min(image.size) // PHONE_WIDTH, 1))
    contrast = np.ptp(np.array(small.getextrema()), axis=1).max()
    return bool(contrast < _LEAST_CONTRAST) or min(image.size) < _LEAST_SIDE
