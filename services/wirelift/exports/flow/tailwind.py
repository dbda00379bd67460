"""CSS declarations as Tailwind's classes. What has no class of its own is written in brackets."""

import re
from collections.abc import Iterator

from wirelift.exports.flow.nodes import Css

_KEYWORDS = {
    "display": {"flex": "flex", "grid": "grid", "contents": "contents"},
    "position": {"relative": "relative", "absolute": "absolute", "sticky": "sticky"},
    "flex-direction": {"column": "flex-col"},
    "flex-wrap": {"wrap": "flex-wrap"},
    "flex-shrink": {"0": "shrink-0"},
    "flex": {"none": "flex-none", "1 0 auto": "grow shrink-0"},
    "isolation": {"isolate": "isolate"},
    "pointer-events": {"none": "pointer-events-none"},
    "overflow": {"hidden": "overflow-hidden"},
    "overflow-x": {"auto": "overflow-x-auto"},
    "text-overflow": {"ellipsis": "text-ellipsis"},
    "aspect-ratio": {"1": "aspect-square"},
    "border-radius": {"999px": "rounded-full"},
    "min-height": {"100vh": "min-h-screen"},
    "font-weight": {"400": "font-normal", "600": "font-semibold"},
    "text-decoration-line": {"underline": "underline", "line-through": "line-through"},
    "z-index": {"-1": "-z-1"},
}
# The class is this prefix and a word for the value.
_WORDED = {
    "align-items": "items",
    "align-self": "self",
    "justify-content": "justify",
    "justify-self": "justify-self",
    "text-align": "text",
    "white-space": "whitespace",
    "z-index": "z",
    "background-size": "bg",
    "background-position": "bg",
}
_SPACED = {
    "width": "w",
    "height": "h",
    "min-width": "min-w",
    "max-width": "max-w",
    "min-height": "min-h",
    "max-height": "max-h",
    "margin-inline": "mx",
    "margin-block": "my",
} | {side: side for side in ("top", "right", "bottom", "left", "inset")}
_BRACKETED = {
    "border-radius": "rounded",
    "aspect-ratio": "aspect",
    "flex": "flex",
    "box-shadow": "shadow",
    "grid-template-columns": "grid-cols",
    "background-image": "bg",
}
_LENGTH_WORDS = {"0": "0", "1px": "px", "100%": "full", "fit-content": "fit", "auto": "auto"}
_STEP = 4  # pixels, on Tailwind's scale, which also has half steps
_COLOR = r"var\(--color-([a-z0-9-]+)\)"


def classes(css: Css) -> list[str]:
    if "width" in css and css["width"] == css.get("height"):
        rest = {name: value for name, value in css.items() if name not in ("width", "height")}
        return [_spaced("size", css["width"]), *classes(rest)]
    return [word for name, value in css.items() for word in _classes(name, value)]


def _classes(name: str, value: str) -> Iterator[str]:
    if value in _KEYWORDS.get(name, {}):
        yield from _KEYWORDS[name][value].split()
    elif name in _WORDED:
        yield f"{_WORDED[name]}-{value.removeprefix('flex-').removeprefix('space-')}"
    elif name in _SPACED:
        yield _spaced(_SPACED[name], value)
    elif name in ("margin", "padding"):
        yield from _edges(name[0], value.split())
    elif name == "gap":
        gaps = value.split()
        yield from map(_spaced, ("gap",) if len(gaps) == 1 else ("gap-y", "gap-x"), gaps)
    elif name in ("color", "background-color") and (color := re.fullmatch(_COLOR, value)):
        yield f"{'text' if name == 'color' else 'bg'}-{color[1]}"
    elif name == "flex" and (share := re.fullmatch(r"(\d+) 1 0", value)):
        yield f"flex-{share[1]}"
    elif name == "box-shadow" and (ring := re.fullmatch(rf"inset 0 0 0 (\d+)px {_COLOR}", value)):
        yield from ("inset-ring" + f"-{ring[1]}" * (ring[1] != "1"), f"inset-ring-{ring[2]}")
    elif columns := re.fullmatch(r"repeat\((\d+), minmax\(0, 1fr\)\)", value):
        yield f"grid-cols-{columns[1]}"
    elif name in _BRACKETED:
        yield f"{_BRACKETED[name]}-[{_unspaced(value)}]"
    else:
        yield f"[{name}:{_unspaced(value)}]"


def _unspaced(value: str) -> str:
    return value.replace(", ", ",").replace(" ", "_")


def _spaced(prefix: str, length: str) -> str:
    if length in _LENGTH_WORDS:
        return f"{prefix}-{_LENGTH_WORDS[length]}"
    if pixels := re.fullmatch(r"(-?)(\d*[02468])px", length):
        return f"{pixels[1]}{prefix}-{int(pixels[2]) / _STEP:g}"
    return f"{prefix}-[{_unspaced(length)}]"


def _edges(prefix: str, lengths: list[str]) -> Iterator[str]:
    """`lengths` are the one to four of CSS's shorthand."""
    top, right, bottom, left = (*lengths, lengths[1]) if len(lengths) == 3 else (lengths * 4)[:4]
    sides = {"x": left} if left == right else {"l": left, "r": right}
    sides |= {"y": top} if top == bottom else {"t": top, "b": bottom}
    for side, length in ({"": top} if len(lengths) == 1 else sides).items():
        if length != "0":
            yield _spaced(prefix + side, length)
