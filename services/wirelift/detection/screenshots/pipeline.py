"""A screenshot to its document. Each screen on a backdrop is parsed as an image of its own."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np
from PIL import Image, ImageDraw

from wirelift.core.nesting import nest, number, reading_order
from wirelift.core.tree import Box, Component, Document
from wirelift.core.vocabulary import NOTE, SCREEN, SCREENSHOT
from wirelift.detection.detector import Detector
from wirelift.detection.screenshots.boards import Board, Frame, find_board
from wirelift.detection.screenshots.density import USUAL_TEXT_POINTS, judge_density
from wirelift.detection.screenshots.tiles import detect_screenshot
from wirelift.detection.sizing import working_width
from wirelift.detection.surveyor import Surveyor
from wirelift.images.decoding import Picture

# Adds the details to a document, given its pixels and its density.
Read = Callable[[Document, Image.Image, float], Document]

_CORNER_SLACK = 1.15  # devices' corners are squircles, and the fit of a circle is rough


@dataclass(frozen=True)
class ScreenshotParser:
    surveyor: Surveyor
    detector: Detector
    min_score: float | None
    read: Read | None

    def parse(self, picture: Picture, glanced_points: float) -> Document:
        document = Document(picture.width, picture.height, SCREENSHOT)
        if board := find_board(picture.pixels, picture.pixels.width / glanced_points):
            return self._with_board(document, picture, board)
        screen = self._screen(picture, glanced_points)
        return replace(document, screens=number([screen]) if screen.children else ())

    def _screen(self, picture: Picture, glanced_points: float) -> Component:
        pixels, density = picture.pixels, judge_density(picture, glanced_points)
        found = detect_screenshot(self.detector, pixels, working_width(picture.width / density))
        found = found.scaled(picture.width / pixels.width, picture.height / pixels.height)
        parts = nest(self.detector.believed(found, SCREENSHOT, self.min_score).components())
        return self._detailed(picture, parts, density)

    def _detailed(
        self, picture: Picture, parts: tuple[Component, ...], density: float
    ) -> Component:
        screen = Component(
            "", SCREEN, Box.from_xyxy(0, 0, picture.width, picture.height), 1.0, parts
        )
        if not (parts and self.read):
            return screen
        document = Document(picture.width, picture.height, SCREENSHOT, number([screen]))
        return self.read(document, picture.pixels, density).screens[0]

    def _with_board(self, document: Document, picture: Picture, board: Board) -> Document:
        scale = picture.width / picture.pixels.width
        screens = reading_order([self._framed(picture, frame) for frame in board.frames])
        remarks = [(box.scaled(scale), self._words_in(picture, box)) for box in board.remarks]
        notes = [Component("", NOTE, box, text=words) for box, words in remarks if words]
        numbered = number([*screens, *notes])
        return replace(document, screens=numbered[: len(screens)], notes=numbered[len(screens) :])

    def _framed(self, picture: Picture, frame: Frame) -> Component:
        own = _cropped(picture, frame.box)
        own = replace(own, pixels=_with_square_corners(own.pixels, frame.radius))
        screen = self._screen(own, self.surveyor.survey(own.pixels).points)
        place = frame.box.scaled(picture.width / picture.pixels.width)

        def placed(part: Component) -> Component:
            box = Box.from_xyxy(*np.add(part.box.xyxy, (place.x, place.y) * 2))
            return replace(part, id="", box=box)

        name = self._words_in(picture, frame.label) if frame.label else ""
        return replace(screen.changed(placed), name=name)

    def _words_in(self, picture: Picture, line: Box) -> str:
        margin = line.height // 2
        around = np.add(line.xyxy, (-margin, -margin, margin, margin))
        box = Box.from_xyxy(*around.clip(0, picture.pixels.size * 2))
        scale = picture.width / picture.pixels.width
        inside = replace(line, x=line.x - box.x, y=line.y - box.y).scaled(scale)
        text = Component("", "text", inside, 1.0)
        read = self._detailed(_cropped(picture, box), (text,), inside.height / USUAL_TEXT_POINTS)
        return " ".join(part.text for part in read.walk() if part.text)


def _cropped(picture: Picture, box: Box) -> Picture:
    """`box` is in `picture.pixels`."""
    whole = box.scaled(picture.width / picture.pixels.width)
    pixels = picture.pixels.crop(box.xyxy)
    return Picture(round(whole.width), round(whole.height), pixels, picture.dpi)


def _with_square_corners(image: Image.Image, radius: float) -> Image.Image:
    """Paint over the bezel or the backdrop that shows in each corner."""
    if not radius:
        return image
    outside = Image.new("L", image.size, 1)
    bounds = (0, 0, image.width - 1, image.height - 1)
    ImageDraw.Draw(outside).rounded_rectangle(bounds, radius * _CORNER_SLACK + 3, 0)
    painted = cv2.inpaint(np.asarray(image), np.asarray(outside), 1, cv2.INPAINT_NS)
    return Image.fromarray(painted)
