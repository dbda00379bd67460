"""The CSS that HTML and React share: the design's variables, the font, and the controls' look."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import uharfbuzz

from wirelift.core.design import Design
from wirelift.exports.flow.nodes import Css
from wirelift.images.typeface import DEFAULT_FAMILY, css_fonts, font_file

COVERING_BACKGROUND = {"background-size": "cover", "background-position": "center"}
_ALWAYS_KEPT = (*range(0x20, 0x7F), *range(0xA0, 0x100), *map(ord, "–—‘’“”•…€"))

# Widths were measured without kerning or ligatures, and text must wrap where it was measured to.
_BASE = """\
body {
  color: var(--color-text);
  font-family: $fonts;
  font-kerning: none;
  font-variant-ligatures: none;
  text-rendering: geometricPrecision;
  overflow-wrap: break-word;
  --accent: var(--color-accent);
}
/* The layout gives a picture its size, and the picture is cropped to it. */
img, svg { display: block; max-width: none; contain: size; object-fit: cover; }
a, button, label, input, select, textarea { pointer-events: auto; }
button, select, [type=checkbox], [type=radio] { cursor: pointer; }
button, th { text-align: inherit; }
table { width: 100%; border-collapse: collapse; }
th { font-weight: inherit; }
select, [type=number], [type=search] { appearance: none; }
option { color: CanvasText; }
textarea { resize: none; }
::placeholder { color: inherit; opacity: 1; }
::-webkit-calendar-picker-indicator, ::-webkit-inner-spin-button { opacity: 0; }
:focus-visible { outline: 2px solid var(--color-link); outline-offset: -2px; }
label:has(:not([type=checkbox], [type=radio], [type=range]):focus-visible) {
  outline: 2px solid var(--color-link);
  outline-offset: -2px;
  & :focus-visible { outline: none; }
}
label:has(> :is(input, textarea):not(:placeholder-shown)) [data-hint] { visibility: hidden; }
[type=range] { accent-color: var(--accent); }
[type=checkbox], [type=radio] {
  appearance: none;
  border: 1.5px solid var(--color-faint);
  border-radius: 25%;
  background: var(--color-surface);
  &:focus-visible { outline-offset: 2px; }
  &:checked { border-color: var(--accent); background: var(--accent); }
}
[type=checkbox]:not([role]):checked::after {
  content: "";
  display: block;
  height: 100%;
  background: var(--color-on-accent);
  clip-path: polygon(16% 55%, 25% 46%, 42% 63%, 75% 25%, 85% 33%, 43% 81%);
}
[type=radio] {
  border-radius: 50%;
  &:checked {
    background: radial-gradient(closest-side, var(--color-on-accent) 44%, var(--accent) 52%);
  }
}
[type=checkbox][role=switch] {
  border: 0;
  border-radius: 999px;
  background: radial-gradient(circle closest-side at 30%, #fff 76%, var(--color-faint) 82%);
  &:checked {
    background: radial-gradient(circle closest-side at 70%, #fff 76%, var(--accent) 82%);
  }
}
"""


class Face(NamedTuple):
    family: str
    bold: bool

    @property
    def file(self) -> Path:
        return font_file(self.family, self.bold)


def main_font(design: Design) -> str:
    """The family of most of its text styles. Only the others name theirs."""
    fonts = Counter(style.font for style in design.text_styles.values())
    return max(fonts, key=fonts.__getitem__, default="")


def faces(design: Design) -> list[Face]:
    families = {main_font(design), *(style.font for style in design.text_styles.values())}
    return [Face(family, bold) for family in sorted(families) for bold in (False, True)]


def base(design: Design) -> str:
    return _BASE.replace("$fonts", css_fonts(main_font(design)))


def color_variables(design: Design, used_in: str) -> Css:
    names = (name for name in design.colors if f"var(--color-{name})" in used_in)
    return {f"--color-{name}": design.colors[name] for name in names}


def rule(selector: str, css: Css) -> str:
    lines = [f"{name}: {value};" for name, value in css.items()]
    if len(line := f"{selector} {{ {' '.join(lines)} }}\n") <= 100:
        return line
    return f"{selector} {{\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def font_face(face: Face, url: str) -> str:
    family, weight = face.family or DEFAULT_FAMILY, 600 if face.bold else 400
    return f"@font-face {{ font-family: {family}; font-weight: {weight}; src: url({url}); }}\n"


def font_subset(face: Face, texts: Iterable[str]) -> bytes:
    """With the letters of these texts, and those of Western Europe for what is typed later."""
    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update({*_ALWAYS_KEPT, *(ord(letter) for text in texts for letter in text)})
    wanted.layout_feature_tag_set.clear()
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING
    return bytes(uharfbuzz.subset(uharfbuzz.Face(face.file.read_bytes()), wanted).blob.data)
