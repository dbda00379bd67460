"""What has neither words nor a fill is traced, or else keeps its own pixels."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np
from PIL import Image

from wirelift.core.geometry import shared_areas, xyxy_of
from wirelift.core.nesting import number
from wirelift.core.tree import Box, Component, Style
from wirelift.core.vocabulary import PICTURES, TOGGLES
from wirelift.images.encoding import picture_bytes
from wirelift.reading.pixels import Colors, window
from wirelift.reading.screenshot.erasing import erase
from wirelift.reading.screenshot.icons import traced
from wirelift.reading.screenshot.lifting import Lifting
from wirelift.reading.screenshot.toggles import is_tick_box, with_state

# In points.
_LARGEST_ICON, _LARGEST_DRAWING, _SMALLEST_NAMED = 72, 48, 7
_LONGEST_DRAWING = 2.5  # times its height; what is longer may be words that weren't read
_HALO = 0.12  # ems: the soft edges and the shadow of letters


def with_pictures(screen: Component, colors: Colors, unit: float, may_retype: bool) -> Component:
    """`may_retype` lets a small, flat picture become an icon, and an icon a tick box."""
    (screen,) = number([screen])
    pictured = [part for part in screen.walk() if part.style is None or part.type in PICTURES]
    plate, ids = _without_words(colors, screen, pictured, unit), {part.id for part in pictured}
    words = xyxy_of([part for part in screen.walk() if part.text])

    def styled(part: Component) -> Component:
        if part.id not in ids:
            return part
        if may_retype and part.type == "icon" and is_tick_box(part.box, plate, words, unit):
            part = replace(part, type="checkbox")
        return _styled(part, plate, unit, may_retype)

    screen = screen.changed(styled)
    lifting = Lifting(plate, screen, ids, unit)

    def with_picture(part: Component) -> Component:
        part = part.keeping(lambda child: child.style)
        is_dot = max(part.box.width, part.box.height) < _SMALLEST_NAMED * unit
        if part.id not in ids or (part.ink and (is_dot or part.type != "icon")):
            return part
        if part.ink:  # the picture is only for naming it
            crop = plate[window(part.box, unit + 1)]
            return replace(part, picture=picture_bytes(Image.fromarray(crop)))
        if picture := lifting.picture(part):
            return replace(part, picture=picture_bytes(picture))
        return part if part.children else replace(part, style=None)

    return screen.changed(with_picture)


def _without_words(
    colors: Colors, screen: Component, pictured: Sequence[Component], unit: float
) -> Colors:
    """Text is painted out of the pictures, since it is drawn again on top of them."""
    words = [part for part in screen.walk() if part.text]
    margins = np.array([unit + _HALO * (w.style.font_size if w.style else 0) for w in words])
    around = xyxy_of(words) + np.outer(margins, (-1, -1, 1, 1))
    near = xyxy_of(pictured) + np.multiply((-1, -1, 1, 1), unit + 1)
    is_near = shared_areas(around, near).any(axis=1)
    if not is_near.any():
        return colors
    plate, holes = colors.copy(), np.zeros(colors.shape[:2], bool)
    for xyxy in around[is_near]:
        holes[window(Box.from_xyxy(*xyxy))] = True
    for part in pictured:  # a halo mustn't take a bite from the icon beside it
        if max(part.box.width, part.box.height) < _LARGEST_DRAWING * unit:
            holes[window(part.box)] = False
    for word in compress(words, is_near):
        holes[window(word.box, 1)] = True
    erase(plate, holes, unit)
    return plate


def _styled(part: Component, plate: Colors, unit: float, may_retype: bool) -> Component:
    box = part.box
    if part.type in TOGGLES:
        return with_state(part, plate, unit, may_retype)
    is_drawing = (
        part.type == "image"
        and may_retype
        and max(box.width, box.height) < _LARGEST_DRAWING * unit
        and box.width < _LONGEST_DRAWING * box.height + 8 * unit
    )
    is_icon = part.type == "icon" and max(box.width, box.height) < _LARGEST_ICON * unit
    is_flat = is_drawing or is_icon or part.type in ("rating", "pager_indicator")
    if is_flat and not part.children and (icon := traced(plate, box, unit)):
        kind = "icon" if is_drawing else part.type
        return replace(part, type=kind, box=icon.box, ink=icon.ink, style=Style(color=icon.color))
    return replace(part, style=part.style or Style())
