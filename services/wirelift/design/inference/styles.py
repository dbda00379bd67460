"""Bring the many colours and sizes that were measured in screenshots down to a few, with names."""

import colorsys
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from wirelift.core.design import TextStyle
from wirelift.core.tree import Component
from wirelift.design.line_breaks import longest_line
from wirelift.design.themes import rgb
from wirelift.images.typeface import ink_extent

# In levels of one channel. Thin strokes are measured poorly, and pale fills differ by very little.
_SAME_INK, _SAME_LINE, _SAME_FILL, _SAME_PALE_FILL = 26, 12, 8, 3
_PALE_FROM = 225
_MOST_COMPARED = 64
# A shared size may be this much of a measured one. Words that grow may no longer fit their place.
_SMALLEST_SHARE, _LARGEST_SHARE = 0.91, 1.045
_SURE_LENGTH, _UNSURE_SMALLEST_SHARE = 8, 0.8  # letters; a few letters give a poor measure
_USUAL_LEADING = 1.25
_HUES = (
    (15, "red"), (45, "orange"), (68, "yellow"), (160, "green"), (195, "teal"), (250, "blue"),
    (290, "purple"), (345, "pink"), (361, "red"),
)  # fmt: skip


class Measured(NamedTuple):
    """How a screenshot's text is set, in points."""

    size: float
    first_baseline: float
    leading: float  # 0 for one line


def has_measured_text(part: Component) -> bool:
    return bool(part.text.strip() and part.style and part.style.font_size)


def is_glyph(part: Component) -> bool:
    """An icon, or anything else that was traced in a screenshot."""
    return part.type == "icon" or bool(part.ink and part.style and not part.children)


def measured(part: Component) -> Measured:
    assert part.style
    box, lines, size = part.box, part.text.split("\n"), part.style.font_size
    above, below = (ink_extent(lines[k], part.style.font)[k] for k in (0, -1))
    ems = longest_line(part.text, TextStyle(1, 1, part.style.bold, part.style.font), part.runs)
    fitting = box.width / max(ems - 0.1, 0.1)
    if fitting > _UNSURE_SMALLEST_SHARE * size:  # less, and the words were changed by hand
        size = min(size, fitting)
    if len(lines) == 1:
        return Measured(size, box.y + box.height * above / (above + below), 0)
    leading = (box.height - (above + below) * size) / (len(lines) - 1)
    return Measured(size, box.y + above * size, min(max(leading, size), 2.2 * size))


class SharedStyles:
    """Of all that a design's screens hold, in points."""

    def __init__(self, parts: Iterable[Component]) -> None:
        self.colors: dict[str, str] = {}
        self.text_styles: dict[str, TextStyle] = {}
        fills: Counter[str] = Counter()
        lines: Counter[str] = Counter()
        inks: Counter[str] = Counter()
        glyphs: Counter[str] = Counter()
        shadows: Counter[str] = Counter()
        self._measures: dict[int, Measured] = {}
        sizes: list[tuple[float, int]] = []
        for part in parts:
            if style := part.style:
                (lines if part.type == "divider" else fills)[style.fill] += round(part.box.area)
                lines[style.stroke] += round(part.box.width)
                (glyphs if is_glyph(part) else inks)[style.color] += len(part.text) + 1
                fills.update(style.gradient.colors if style.gradient else ())
                shadows.update([style.shadow.color] if style.shadow else ())
            for run in part.runs:
                inks[run.color] += len(run.text)
            if has_measured_text(part):
                self._measures[id(part)] = measure = measured(part)
                sizes.append((measure.size, len(part.text)))
        self.fills = self._named(fills, _SAME_FILL)
        self.lines = self._named(lines, _SAME_LINE)
        self.inks = self._named(inks, _SAME_INK, may_borrow=True)
        self._glyphs = self._named(glyphs, _SAME_LINE, may_borrow=True)
        self.shadows = self._named(shadows, _SAME_LINE)
        self._sizes = _few_sizes(sizes)

    def _named(
        self, weights: Counter[str], tolerance: int, may_borrow: bool = False
    ) -> dict[str, str]:
        """The commonest colours stand for those near them, as may those that are named already."""
        names, own = {"": ""}, list(self.colors.items()) * may_borrow
        for color, _ in weights.most_common():
            if not color:
                continue
            is_pale = tolerance == _SAME_FILL and min(rgb(color)) >= _PALE_FROM
            near = min(((_apart(color, c), n) for n, c in own[-_MOST_COMPARED:]), default=(256, ""))
            if near[0] > (_SAME_PALE_FILL if is_pale else tolerance):
                near = (0, _fresh_name(color.lower(), self.colors))
                self.colors[near[1]] = color.lower()
                own.append((near[1], color))
            names[color] = near[1]
        return names

    def color_of(self, part: Component) -> str:
        """The name for its words, its icon or its mark. A graph's icon has its holder's colour."""
        color = part.style.color if part.style else ""
        own, other = (self._glyphs, self.inks) if is_glyph(part) else (self.inks, self._glyphs)
        return own.get(color) or other.get(color, "")

    def text_style(self, part: Component) -> tuple[str, float]:
        """The name of its shared style, and its first baseline."""
        assert part.style
        measure, bold, font = self._measures[id(part)], part.style.bold, part.style.font
        size = min(self._sizes, key=lambda s: abs(s / measure.size - 0.98))
        usual = round(_USUAL_LEADING * size)
        name = f"{font.lower().replace(' ', '-') or 'text'}-{size}{'-bold' * bold}"
        leading = round(measure.leading) or usual
        for known in (leading, leading - 1, leading + 1):
            is_near = abs(known - (measure.leading or usual)) * part.text.count("\n") <= 2
            if is_near and (known == usual or f"{name}-on-{known}" in self.text_styles):
                leading = known
                break
        name += f"-on-{leading}" * (leading != usual)
        self.text_styles[name] = TextStyle(size, leading, bold, font)
        return name, measure.first_baseline


def _few_sizes(measures: list[tuple[float, int]]) -> list[int]:
    """Whole sizes, each chosen to serve the most letters of those left."""

    def serves(size: int, measure: float, letters: int) -> bool:
        smallest = _SMALLEST_SHARE if letters >= _SURE_LENGTH else _UNSURE_SMALLEST_SHARE
        return smallest <= size / measure <= _LARGEST_SHARE or size == max(int(measure), 1)

    sizes = []
    while measures:
        letters: dict[int, float] = {}
        for measure, count in measures:
            for size in {max(int(measure), 1), int(measure) + 1}:
                if serves(size, measure, count):
                    letters[size] = letters.get(size, 0) + count * (1.5 - abs(size - measure))
        sizes.append(max(letters, key=letters.__getitem__))
        measures = [measure for measure in measures if not serves(sizes[-1], *measure)]
    return sizes


def _apart(a: str, b: str) -> int:
    if a[7:].lower() != b[7:].lower():
        return 256
    (r0, g0, b0), (r1, g1, b1) = rgb(a), rgb(b)
    return max(abs(r0 - r1), abs(g0 - g1), abs(b0 - b1))


def _fresh_name(color: str, taken: Mapping[str, str]) -> str:
    """Such as "blue-600": its hue, and its darkness out of 1,000. Then any opacity, in %."""
    levels = rgb(color)
    hue, lightness, _ = colorsys.rgb_to_hls(*(level / 255 for level in levels))
    family = next(name for end, name in _HUES if 360 * hue < end)
    family = "gray" if max(levels) - min(levels) < 24 else family
    darkness = round(1000 * (1 - lightness))
    plain = {"#ffffff": "white", "#000000": "black"}.get(color[:7])
    name = plain or f"{family}-{max(round(darkness / 50) * 50, 25)}"
    name += f"-{round(int(color[7:], 16) / 2.55)}" if color[7:] else ""
    number, fresh = 1, name
    while taken.get(fresh, color) != color:
        fresh = f"{name}-{(number := number + 1)}"
    return fresh
