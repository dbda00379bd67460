"""A phone's notch and home bar, which templates print and people draw, are not of its screen."""

from wirelift.core.tree import Box, Component

_LEAST_PHONE = 1.4  # its height, over its width
_OFF_CENTRE, _WIDTHS = 0.06, (0.15, 0.65)  # of the screen's width
# Of its height.
_NOTCH_TOP, _NOTCH_BOTTOM = 0.025, 0.08
_HOME_BAR_TOP, _THICKEST_HOME_BAR = 0.94, 0.025


def without_hardware(screen: Component) -> Component:
    if screen.box.height < _LEAST_PHONE * screen.box.width:
        return screen
    return screen.changed(lambda x: x.keeping(lambda part: not _is_hardware(part, screen.box)))


def _is_hardware(part: Component, frame: Box) -> bool:
    box = part.box
    is_centred = abs(box.centre[0] - frame.centre[0]) < _OFF_CENTRE * frame.width
    is_bare = not (part.children or part.text or part.ink)
    if not (is_centred and is_bare and _WIDTHS[0] < box.width / frame.width < _WIDTHS[1]):
        return False
    top, bottom = ((y - frame.y) / frame.height for y in (box.y, box.bottom))
    if part.type in ("button", "text_input"):
        return top < _NOTCH_TOP and bottom < _NOTCH_BOTTOM
    return part.type == "text" and top > _HOME_BAR_TOP and bottom - top < _THICKEST_HOME_BAR
