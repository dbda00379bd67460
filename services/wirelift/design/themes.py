"""The colours of what has none of its own."""

import re
from dataclasses import replace
from functools import lru_cache

from wirelift.core.design import ROLES, Design, Theme
from wirelift.core.errors import InputError
from wirelift.core.spelling import quote, unknown

# In the order of ROLES, up to the accent. The other roles follow from these.
_PALETTES = {
    "light": "#f8f9fc #ffffff #e9edf4 #d9dfe8 #94a3b8 #5b6779 #0f172a #4f46e5",
    "dark": "#111317 #1a1d23 #242830 #333843 #6b7382 #a3abba #f3f5f9 #8b93ff",
    "paper": "#faf6ef #fffdf9 #f0e9dc #e0d6c4 #a89c87 #6d6252 #2b2419 #b4471b",
    "midnight": "#0b1426 #121f38 #1a2a49 #27395c #5c7199 #9db0d0 #eef4ff #38bdf8",
    "mono": "#ffffff #ffffff #f3f3f3 #dcdcdc #9e9e9e #616161 #141414 #141414",
}
THEMES = tuple(_PALETTES)
_TINT_SHARE = 0.12
_READABLE = 4.5  # WCAG's least contrast for text


def check_theme(theme: Theme) -> None:
    if theme.name and theme.name.lower() not in _PALETTES:
        raise unknown("theme", theme.name, THEMES)
    if theme.accent and not re.fullmatch("#?([0-9a-fA-F]{3}){1,2}", theme.accent):
        raise InputError(f"an accent is written #rrggbb, not {quote(theme.accent)}")


def palette(theme: Theme) -> dict[str, str]:
    """A colour for each role."""
    check_theme(theme)
    colors = dict(zip(ROLES, _PALETTES[theme.name.lower() or "light"].split(), strict=False))
    if digits := theme.accent.lstrip("#").lower():
        colors["accent"] = "#" + (digits if len(digits) == 6 else "".join(2 * d for d in digits))
    accent = colors["accent"]
    colors["on-accent"] = "#ffffff" if contrast(accent, "#ffffff") >= _READABLE else "#000000"
    colors["tint"] = _mixed(colors["background"], accent, _TINT_SHARE)
    # A pale accent suits a button's fill, and would be unreadable as a link's words.
    links = (_mixed(accent, colors["text"], step / 10) for step in range(11))
    colors["link"] = next(link for link in links if contrast(link, colors["tint"]) >= _READABLE)
    return colors


def with_theme(design: Design, theme: Theme) -> Design:
    """What had colours of its own in a screenshot keeps them."""
    return replace(design, colors={**design.colors, **palette(theme)})


@lru_cache(maxsize=1024)
def rgb(color: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(color[1:7])
    return red, green, blue


def contrast(a: str, b: str) -> float:
    """WCAG's ratio, from 1 to 21."""
    dark, light = sorted((_luminance(a), _luminance(b)))
    return (light + 0.05) / (dark + 0.05)


def _luminance(color: str) -> float:
    levels = (value / 255 for value in rgb(color))
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _mixed(a: str, b: str, share_of_b: float) -> str:
    mixed = (round(x + (y - x) * share_of_b) for x, y in zip(rgb(a), rgb(b), strict=True))
    return f"#{bytes(mixed).hex()}"
