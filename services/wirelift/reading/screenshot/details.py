"""A screenshot's details: enough of its look that an export resembles it.

What reads becomes text, what has a regular shape becomes a surface, and a flat glyph is traced.
All else stays a picture of itself.
"""

from collections.abc import Collection
from dataclasses import replace

import cv2
import numpy as np

from wirelift.core.limits import MAX_TIDIED_COMPONENTS
from wirelift.core.nesting import nest
from wirelift.core.tree import Component, Style
from wirelift.core.vocabulary import CHOICES, TYPES
from wirelift.reading.pixels import Colors
from wirelift.reading.screenshot.controls import with_controls
from wirelift.reading.screenshot.leftovers import with_leftovers
from wirelift.reading.screenshot.painting import Painting
from wirelift.reading.screenshot.panels import Panels
from wirelift.reading.screenshot.pictures import with_pictures
from wirelift.reading.screenshot.solids import find_solids
from wirelift.reading.screenshot.surfaces import find_surfaces, steps_in
from wirelift.reading.screenshot.table_rows import with_table_rows
from wirelift.reading.screenshot.typefaces import with_fonts
from wirelift.reading.screenshot.words.reading import with_words
from wirelift.reading.text.reader import Reader

# A part's type is corrected only if the detector has all that it could become.
_USUAL_TYPES = CHOICES | {"button", "container", "icon", "list_item", "text_area", "text_input"}


def screenshot_details(
    screen: Component, colors: Colors, unit: float, reader: Reader, types: Collection[str] = TYPES
) -> Component:
    """`unit` is the number of pixels in a point. Only parts of the `types` are added."""
    found = with_words(screen, colors, unit, reader.printed)
    most = max(MAX_TIDIED_COMPONENTS, 3 * len(found))  # noise could add no end of marks
    has_usual_types = _USUAL_TYPES.issubset(types)
    backdrop, parts = _with_shapes(found, colors, unit)
    parts = with_fonts(parts, colors, unit)
    parts = with_table_rows(parts, unit) if has_usual_types else parts
    known = [part for part in parts if part.type in types][:most]
    screen = replace(screen, style=backdrop, children=nest(known))
    screen = screen.changed(lambda part: part.keeping(_is_needed))
    if has_usual_types:
        screen = with_controls(screen, unit)
    return with_pictures(screen, colors, unit, has_usual_types)


def _with_shapes(
    parts: list[Component], colors: Colors, unit: float
) -> tuple[Style, list[Component]]:
    """Measured at one or two pixels to a point, which is as fine as a design is, and quick."""
    step = max(int(unit + 0.05), 1)
    height, width = (max(side // step, 1) for side in colors.shape[:2])
    small = colors[: height * step, : width * step]
    small = np.asarray(cv2.resize(small, (width, height), interpolation=cv2.INTER_AREA), np.uint8)
    steps, words = steps_in(small), [part for part in parts if part.text]
    backdrop, *surfaces = find_surfaces(small, steps, unit / step)
    painting = Painting(small, steps, backdrop.style, unit / step)
    panels = Panels((part.scaled(1 / step) for part in parts), painting)
    for surface in surfaces:
        panels.add(surface)
    for solid in find_solids(painting, [part.box for part in panels.parts if part.text]):
        panels.add(solid)
    shapes = (part for part in with_leftovers(panels.parts, painting) if not part.text)
    return backdrop.style, [*words, *(part.scaled(step) for part in shapes)]


def _is_needed(part: Component) -> bool:
    """A band that has its panel's fill, and no rule, is of use only for what it holds."""
    return bool(part.score or part.children or part.style != Style() or part.type != "container")
