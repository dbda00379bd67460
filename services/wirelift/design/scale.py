"""The one scale of sizes, in points, for what has no look of its own."""

from wirelift.core.design import TextStyle

SPACES = (4, 8, 12, 16, 24, 32, 48, 64, 96)
CONTROL_HEIGHT, SMALL_CONTROL_HEIGHT, CHIP_HEIGHT = 48, 40, 32
BAR_HEIGHT, NAVIGATION_HEIGHT, STATUS_HEIGHT = 56, 64, 24
ICON_SIDE, MARK_SIDE, SWITCH_SIZE = 24, 20, (44, 26)
PADDING = 16
CONTROL_RADIUS, CARD_RADIUS, ROUND = 10, 14, 999
WIDE_FROM = 600  # a screen this wide is no phone's

TEXT_STYLES = {
    "caption": TextStyle(12, 16),
    "small": TextStyle(14, 20),
    "body": TextStyle(16, 24),
    "label": TextStyle(16, 24, bold=True),
    "heading": TextStyle(20, 28, bold=True),
    "title": TextStyle(28, 36, bold=True),
    "body-large": TextStyle(20, 28),
    "label-large": TextStyle(20, 28, bold=True),
    "heading-large": TextStyle(28, 36, bold=True),
    "title-large": TextStyle(40, 48, bold=True),
}
# For a wide screen that holds little.
ENLARGEMENT = 1.25
LARGER_STYLES = {"caption": "small", "small": "body"} | {
    name: f"{name}-large" for name in ("body", "label", "heading", "title")
}


def screen_margin(width: float) -> int:
    return 24 if width >= WIDE_FROM else 16


def space(points: float, least: float = SPACES[0], most: float = SPACES[-1]) -> float:
    """The nearest step of the scale."""
    return max(min(min(SPACES, key=lambda step: abs(step - points)), most), least)


def size(points: float) -> int:
    """The nearest multiple of 8."""
    return max(8 * round(points / 8), 8)
