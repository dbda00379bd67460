"""A sketch's details: its frames' corners, its words, and its doodled icons."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from wirelift.core.nesting import flatten, nest
from wirelift.core.tree import Component
from wirelift.core.vocabulary import TEXTS
from wirelift.reading.sketch.blanks import with_blanks
from wirelift.reading.sketch.corners import find_corners
from wirelift.reading.sketch.doodles import with_doodle
from wirelift.reading.sketch.hardware import without_hardware
from wirelift.reading.sketch.ink import INKED
from wirelift.reading.sketch.loose_ink import loose_marks
from wirelift.reading.sketch.numerals import with_icons_read
from wirelift.reading.sketch.text_boxes import is_caption, texts_to_read
from wirelift.reading.sketch.type_corrections import retyped
from wirelift.reading.sketch.words import with_words
from wirelift.reading.text.reader import Reader


def sketch_details(
    screens: Sequence[Component],
    notes: Sequence[Component],
    grey: np.ndarray,
    ink: np.ndarray,
    reader: Reader,
    types: Collection[str],
) -> tuple[list[Component], list[Component]]:
    """The screens and the notes. Boxes are in the pixels of `ink`; `grey` is the whole photo."""
    zoom = grey.shape[1] / ink.shape[1]
    screens = [_with_loose_marks(screen, notes, ink) for screen in screens]
    if "text" in types:
        screens = [with_icons_read(screen, grey, zoom, reader.handwriting) for screen in screens]
    texts = [texts_to_read(screen, ink) for screen in screens]
    everything = [text for detected, marks in texts for text in detected + marks] + list(notes)
    read = iter(with_words(everything, grey, ink, reader))
    inked, detailed = ink > INKED, []
    for screen, (detected, marks) in zip(screens, texts, strict=True):
        corners, tilt = find_corners(inked, screen)
        words = [*islice(read, len(detected)), *filter(is_caption, islice(read, len(marks)))]
        parts = [
            with_doodle(part, ink, tilt) if part.type == "icon" else part
            for part in flatten(screen)
            if part.type not in TEXTS
        ]
        fields = [part.box for part in parts if part.type == "text_input"]
        parts += with_blanks(words, fields, ink) if "text_input" in types else words
        rounded = tuple((round(x, 1), round(y, 1)) for x, y in corners.tolist())
        nested = without_hardware(replace(screen, children=nest(parts), corners=rounded))
        detailed.append(nested.changed(lambda part: retyped(part, types)))
    return detailed, list(read)


def _with_loose_marks(screen: Component, notes: Sequence[Component], ink: np.ndarray) -> Component:
    marks = loose_marks(screen, [note.box for note in notes], ink)
    return replace(screen, children=nest([*flatten(screen), *marks])) if marks else screen
