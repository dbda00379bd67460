"""The image, with a labelled box around each component."""

from PIL import Image, ImageDraw

from wirelift.components.tree import Document
from wirelift.exports.palette import colour_of
from wirelift.images.typeface import font

_LEAST_WIDTH = 720  # narrower images are enlarged, so that the labels can be read
_MOST_PIXELS = 30_000_000


def draw_boxes(document: Document, image: Image.Image) -> Image.Image:
    room = (_MOST_PIXELS / (image.width * image.height)) ** 0.5
    zoom = max(min(_LEAST_WIDTH / image.width, room), 1)
    canvas = image.resize((round(image.width * zoom), round(image.height * zoom)))
    scale, unit = canvas.width / document.width, max(min(canvas.size) / _LEAST_WIDTH, 1)
    draw, face = ImageDraw.Draw(canvas, "RGBA"), font(round(12 * unit))
    boxes = [(c, [value * scale for value in c.box.xyxy]) for c in document.walk()]
    for component, xyxy in boxes:
        draw.rectangle(xyxy, outline=colour_of(component.type), width=round(2 * unit))

    height = 15 * unit
    placed: list[tuple[float, float, float]] = []
    for component, (x, top, _, _) in boxes:
        label = component.type + ("" if component.score is None else f" {component.score:.2f}")
        width = draw.textlength(label, face) + 6 * unit
        y, x = max(top - height, 0), min(x, canvas.width - width)
        for left, right, other_y in sorted(placed):  # slide past labels that are in the way
            if (
                abs(y - other_y) < height * 0.8
                and left < x + width
                and x < right <= canvas.width - width
            ):
                x = right
        placed.append((x, x + width, y))
        draw.rectangle((x, y, x + width, y + height), fill=(*colour_of(component.type), 215))
        draw.text((x + 3 * unit, y + height / 2), label, "white", face, anchor="lm")
    return canvas
