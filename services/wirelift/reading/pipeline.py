"""Add the details to a document's screens."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
from PIL import Image

from wirelift.core.nesting import number
from wirelift.core.shared_canvas import with_shared_canvases
from wirelift.core.tree import Component, Document
from wirelift.core.vocabulary import SKETCH
from wirelift.reading.screenshot.details import screenshot_details
from wirelift.reading.screenshot.sections import in_sections
from wirelift.reading.sketch.details import sketch_details
from wirelift.reading.sketch.ink import ink_of_page
from wirelift.reading.text.reader import Reader

_MOST_INK_PIXELS = 3_000_000


def add_details(
    document: Document,
    pixels: Image.Image,
    density: float,
    reader: Reader,
    types: Collection[str],
) -> Document:
    """`types` are the detector's. A model with classes of its own gets no others added."""
    notes = document.notes
    if document.kind == SKETCH:
        # Words are read from all the pixels. Ink takes more memory, and needs fewer.
        reduction = round((pixels.width * pixels.height / _MOST_INK_PIXELS) ** 0.5) or 1
        ink = ink_of_page(np.asarray(pixels.reduce(reduction)))
        scale = ink.shape[1] / document.width
        screens, read_notes = sketch_details(
            [screen.scaled(scale) for screen in document.screens],
            [note.scaled(scale) for note in notes],
            np.asarray(pixels.convert("L")),
            ink,
            reader,
            types,
        )
        notes = tuple(replace(a, box=b.box) for a, b in zip(read_notes, notes, strict=True))
        screens = [s.changed(lambda p: p.keeping(lambda c: c.type in types)) for s in screens]
    else:
        scale = pixels.width / document.width

        def read(screen: Component, colors: np.ndarray) -> Component:
            return screenshot_details(screen, colors, density * scale, reader, types)

        screens = [in_sections(screen.scaled(scale), pixels, read) for screen in document.screens]

    def restored(screen: Component, original: Component) -> Component:
        return replace(screen.scaled(1 / scale), box=original.box, density=density)

    numbered = number(list(map(restored, screens, document.screens)))
    if document.kind == SKETCH:
        numbered = with_shared_canvases(numbered)
    return replace(document, screens=numbered, notes=notes)
