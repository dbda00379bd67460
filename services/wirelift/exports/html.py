"""One self-contained page, with real controls and landmarks, in reading order."""

from collections.abc import Sequence
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, tostring

from wirelift.components.artwork import SIDE
from wirelift.components.tree import Box
from wirelift.components.vocabulary import FIELDS, TEXTS, TOGGLES
from wirelift.exports import theme
from wirelift.exports.layers import Glyph, Layer, Mark, Photo, Rect, Words, short
from wirelift.exports.ornaments import toggle_box
from wirelift.exports.svg import FONTS

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_CSS = f"""
* {{ box-sizing: border-box; margin: 0; padding: 0; border: 0; font: inherit }}
body, body > main {{ display: flex; flex-wrap: wrap; gap: 48px; justify-content: safe center;
  align-items: start }}
body {{ background: #dfe4ec; font-family: {FONTS}; accent-color: {theme.ACCENT} }}
.screen {{ position: relative; flex: none; overflow: hidden }}
.screen [style] {{ position: absolute }}
button, input, select, textarea {{ background: none; color: inherit; resize: none }}
select {{ appearance: none }}
button, a, label, select {{ cursor: pointer }}
[role=switch] {{ appearance: none; border-radius: 99px;
  background: radial-gradient(circle closest-side at 30%, #fff 76%, #c3ccda 82%) }}
[role=switch]:checked {{ background: radial-gradient(circle closest-side at 70%, #fff 76%,
  var(--on, {theme.ACCENT}) 82%) }}
a {{ text-decoration: none }}
::placeholder {{ color: inherit; opacity: 1 }}
.words {{ white-space: pre; display: flex; flex-direction: column }}
.over {{ pointer-events: none }}
"""
_LANDMARKS = {"toolbar": "header", "tab_bar": "nav", "bottom_navigation": "nav", "drawer": "aside"}
_TAGS = _LANDMARKS | {
    "card": "article",
    "heading": "h2",
    "paragraph": "p",
    "text": "p",
    "link": "a",
    "button": "button",
}
_ROLES = {"modal": "dialog", "divider": "separator", "button_bar": "toolbar"}
_INPUTS = {
    "text_input": "text",
    "date_picker": "date",
    "stepper": "number",
    "checkbox": "checkbox",
    "switch": "checkbox",
    "radio_button": "radio",
    "slider": "range",
}
_FLEX = {"left": "start", "center": "center", "right": "end"}


def write_html(screens: Sequence[Layer], title: str) -> bytes:
    page = Element("html")
    head, body = SubElement(page, "head"), SubElement(page, "body")
    SubElement(head, "meta", charset="utf-8")
    SubElement(head, "meta", {"http-equiv": "Content-Security-Policy", "content": _POLICY})
    width = short(max((screen.box.width for screen in screens), default=390))
    SubElement(head, "meta", name="viewport", content=f"width={width}")
    SubElement(head, "title").text = title
    SubElement(head, "style").text = _CSS
    holder = body if len(screens) == 1 else SubElement(body, "main")
    for screen in screens:
        _add_screen(holder, screen, is_alone=len(screens) == 1)
    return b"<!doctype html>\n" + tostring(page, "unicode", method="html").encode() + b"\n"


def _add_screen(holder: Element, screen: Layer, is_alone: bool) -> None:
    style = _css({"width": screen.box.width, "height": screen.box.height} | _paint(screen.backdrop))
    frame = SubElement(holder, "div" if is_alone else "section", {"class": "screen"}, style=style)
    if not is_alone:
        frame.set("aria-label", screen.name)
    for mark in screen.foreground:
        _add_mark(frame, mark, screen.box)
    # What lies between the bars at the start and those at the end is the page's main content.
    runs = [list(run) for _, run in groupby(screen.children, _is_landmark)]
    content = [number for number, run in enumerate(runs) if not _is_landmark(run[0])]
    parent = frame
    for number, run in enumerate(runs):
        if is_alone and content and number == content[0]:
            parent = SubElement(frame, "main")
        for child in run:
            _add_layer(parent, child, screen)
        if content and number == content[-1]:
            parent = frame


def _is_landmark(layer: Layer) -> bool:
    return layer.component.type in {*_LANDMARKS, "status_bar"}


def _add_layer(holder: Element, layer: Layer, parent: Layer, is_inline: bool = False) -> None:
    name = layer.component.type
    if not is_inline and name in FIELDS | TOGGLES | {"slider"}:
        _add_control(holder, layer, parent)
        return
    # A button may hold only inline elements, and no other control.
    tag = "span" if is_inline else _TAGS.get(name, "div")
    element = SubElement(
        holder, tag, style=_css(_place(layer.box, parent.box) | _paint(layer.backdrop))
    )
    element.tail = "\n"
    element.attrib |= {"button": {"type": "button"}, "a": {"href": "#"}}.get(tag, {})
    if not is_inline:
        element.attrib |= _role(layer, parent)
    has_words = any(isinstance(mark, Words) for inner in layer.walk() for mark in inner.marks)
    if tag in ("nav", "aside") or name == "modal" or (tag in ("button", "a") and not has_words):
        element.set("aria-label", layer.name.rpartition(": ")[2])
    for mark in layer.foreground:
        _add_mark(element, mark, layer.box)
    for child in layer.children:
        _add_layer(element, child, layer, is_inline or name in TEXTS | {"button"})


def _role(layer: Layer, parent: Layer) -> dict[str, str]:
    def is_list(candidate: Layer) -> bool:
        kinds = {child.component.type for child in candidate.children}
        return candidate.component.type == "list" and kinds == {"list_item"}

    name = layer.component.type
    if name in ("icon", "image") and not layer.children:
        return {"role": "img", "aria-label": layer.component.icon or name}
    role = "list" if is_list(layer) else "listitem" if is_list(parent) else _ROLES.get(name)
    return {"role": role} if role else {}


def _add_control(holder: Element, layer: Layer, parent: Layer) -> None:
    part = layer.component
    label = SubElement(
        holder, "label", style=_css(_place(layer.box, parent.box) | _paint(layer.backdrop))
    )
    label.tail = "\n"
    texts = [child for child in layer.children if child.component.type in TEXTS]
    marks = [*layer.foreground, *(mark for text in texts[:1] for mark in text.marks)]
    words = next((mark for mark in marks if isinstance(mark, Words)), None)
    caption = " ".join(words.lines) if words else ""
    if part.type in FIELDS:
        for mark in layer.foreground:
            if isinstance(mark, Photo) or (isinstance(mark, Glyph) and part.type != "date_picker"):
                _add_mark(label, mark, layer.box)
        control = _field(label, layer, words, caption)
        shown = [child for child in layer.children if not (words and child in texts[:1])]
    else:
        control = _toggle_or_slider(label, layer, parent)
        for mark in layer.foreground:
            if isinstance(mark, Words):
                _add_mark(label, mark, layer.box)
        shown = list(layer.children)
    control.set("aria-label", caption or layer.name)
    for child in shown:
        _add_layer(label, child, layer, is_inline=True)


def _field(label: Element, layer: Layer, words: Words | None, caption: str) -> Element:
    name, box = layer.component.type, layer.box
    style = _place(box, box) | (_font(words) if words else {"font-size": 15})
    style |= {"padding-left": max(words.box.x - box.x, 0) if words else theme.PADDING}
    style |= {"border-radius": layer.backdrop.radius if layer.backdrop else 0}
    if name == "dropdown":
        control = SubElement(label, "select", style=_css(style))
        SubElement(control, "option").text = caption
        return control
    if name == "text_area":
        style["padding-top"] = max(words.box.y - box.y, 0) if words else theme.PADDING
        return SubElement(label, "textarea", style=_css(style), placeholder=caption)
    return SubElement(label, "input", type=_INPUTS[name], style=_css(style), placeholder=caption)


def _toggle_or_slider(label: Element, layer: Layer, parent: Layer) -> Element:
    part = layer.component
    style = _place(layer.box if part.type == "slider" else toggle_box(part), layer.box)
    if part.picture and part.style and part.style.color:
        style["accent-color"] = style["--on"] = part.style.color
    control = SubElement(label, "input", type=_INPUTS[part.type], style=_css(style))
    if part.checked:
        control.set("checked", "")
    if part.type == "switch":
        control.attrib |= {"role": "switch"}
    if part.type == "radio_button":  # those that share a parent are one choice
        control.set("name", f"choice-{short(parent.box.x)}-{short(parent.box.y)}")
    return control


def _add_mark(element: Element, mark: Mark, within: Box) -> None:
    place = _place(mark.box, within)
    if isinstance(mark, Rect):
        SubElement(element, "span", style=_css(place | _paint(mark)))
    elif isinstance(mark, Words):
        style = place | _font(mark) | {"text-align": mark.align, "align-items": _FLEX[mark.align]}
        span = SubElement(element, "span", {"class": "words", "dir": "auto"}, style=_css(style))
        span.text = "\n".join(mark.lines)
    elif isinstance(mark, Glyph):
        facts = {"class": "over", "viewBox": f"0 0 {SIDE} {SIDE}", "aria-hidden": "true"}
        svg = SubElement(element, "svg", facts, style=_css(place))
        for shape in mark.artwork:
            SubElement(svg, "path", shape.attributes(mark.color))
    else:
        SubElement(element, "img", {"class": "over"}, src=mark.url, alt="", style=_css(place))


Css = dict[str, str | float]


def _place(box: Box, within: Box) -> Css:
    return {
        "left": box.x - within.x,
        "top": box.y - within.y,
        "width": box.width,
        "height": box.height,
    }


def _paint(rect: Rect | None) -> Css:
    """A shadow stands for the outline, since a border would shift what is inside."""
    if rect is None:
        return {}
    outline = rect.stroke and f"inset 0 0 0 {short(rect.stroke_width)}px {rect.stroke}"
    paint: Css = {"background": rect.fill, "border-radius": rect.radius, "box-shadow": outline}
    return {name: value for name, value in paint.items() if value}


def _font(words: Words) -> Css:
    font: Css = {"color": words.color, "font-size": words.size, "line-height": words.line_height}
    return font | ({"font-weight": "600"} if words.bold else {})


def _css(properties: Css) -> str:
    return ";".join(
        f"{name}:{value if isinstance(value, str) else short(value) + 'px'}"
        for name, value in properties.items()
    )
