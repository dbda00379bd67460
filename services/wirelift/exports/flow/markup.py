"""A design's elements as nodes: the tag for each type, and links that a browser can follow."""

import re
from dataclasses import dataclass, replace

from wirelift.core import design as d
from wirelift.core.looks import runs_in
from wirelift.core.vocabulary import BUTTONS, FIELDS, TOGGLES
from wirelift.core.words import writable
from wirelift.exports.drawings import LARGEST_SIGN, SIGN_SHARE, Drawing, drawing_of
from wirelift.exports.flow import controls, css, regions, tables
from wirelift.exports.flow.nodes import Node
from wirelift.exports.spelling import Names, one_line, screen_title, slug, type_title

ALL_SCREENS = "all"  # an id that no screen gets

_TAGS = dict.fromkeys(BUTTONS, "button") | {
    "toolbar": "header",
    "tab_bar": "nav",
    "bottom_navigation": "nav",
    "drawer": "aside",
    "card": "article",
    "heading": "h2",
    "link": "a",
}
_ROLES = {"modal": "dialog", "divider": "separator", "button_bar": "toolbar"}
_INPUTS = FIELDS | TOGGLES | {"slider"}
_PRESSED = _INPUTS | BUTTONS | {"link"}
_STACK_NAMES = {d.COLUMN: "column", d.ROW: "row", d.GRID: "grid"}
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_COVERING = {"position": "absolute", "inset": "0"}
_WHOLE = {"width": "100%", "height": "100%"}
_SIGN = {
    "width": f"min({SIGN_SHARE:.0%}, {LARGEST_SIGN}px)",
    "max-height": f"{SIGN_SHARE:.0%}",
    "aspect-ratio": "1",
}


@dataclass(frozen=True)
class Screen:
    element: d.Element
    title: str
    anchor: str  # its id in the page, and so the fragment of its address
    node: Node


@dataclass(frozen=True)
class _Context:
    stack: d.Stack | None = None  # its parent's
    link: str = ""  # of the nearest element around it that has one
    is_inline: bool = False  # a button or a label may hold no blocks, and no other control
    swap: tuple[d.Element, Node] | None = None  # a placeholder or a mark, and its control


def screens_of(design: d.Design, are_pages: bool) -> list[Screen]:
    """`are_pages` says that each will be alone in a window, with its own `main` and `h1`."""
    ids = Names([ALL_SCREENS])
    titles = [screen_title(screen, index) for index, screen in enumerate(design.screens)]
    anchors = {
        screen.id: ids.fresh(slug(title, "screen"))
        for screen, title in zip(design.screens, titles, strict=True)
    }
    screens = []
    for element, title in zip(design.screens, titles, strict=True):
        node = _Markup(design, element, anchors, ids).node(element, _Context())
        regions.name_radio_groups(node, anchors[element.id], ids)
        regions.mark_forms(node)
        if are_pages:
            regions.mark_main(node)
            if heading := next((inner for inner in node.walk() if inner.tag == "h2"), None):
                heading.tag = "h1"
        screens.append(Screen(element, title, anchors[element.id], node))
    return screens


class _Markup:
    def __init__(
        self, design: d.Design, screen: d.Element, anchors: dict[str, str], ids: Names
    ) -> None:
        self._design, self._screen, self._anchors = design, screen, anchors
        fields = {element.id for element in screen.walk() if element.type in _INPUTS}
        self._captions = {e.labels: one_line(e.text) for e in screen.walk() if e.labels in fields}
        self._field_ids = {
            key: ids.fresh(f"{slug(caption, 'text')}-field")
            for key, caption in self._captions.items()
        }

    def node(self, element: d.Element, context: _Context) -> Node:
        if context.swap and context.swap[0] is element:
            return self._placed(context.swap[1], element, context)
        if element.type in _INPUTS and not context.is_inline and context.stack:
            return self._input(element, context)
        node, link = self._box(element, context), self._link(element)
        if context.is_inline:
            node.tag = "span"
        elif node.tag in ("button", "a"):
            self._make_pressable(node, element, context)
        elif link and context.stack and not self._holds_controls(element):
            self._make_link(node, element, link)
        else:
            self._describe(node, element)
        self._show(node, element)
        is_inline = context.is_inline or node.tag == "button"
        is_inline |= element.type in _PRESSED and node.tag == "a"
        inner = _Context(element.stack, link or context.link, is_inline, context.swap)
        node.children += [self.node(child, inner) for child in element.children]
        if tables.is_table(element) and not is_inline:
            tables.make_table(node, element)
        elif regions.is_list(element) and not is_inline:
            regions.make_list(node)
        if link and node.tag != "a" and not context.is_inline:
            self._add_hotspot(node, element, link, is_over=False)
        return node

    def _box(self, element: d.Element, context: _Context) -> Node:
        node = Node(
            _TAGS.get(element.type, "p" if element.text else "div") if context.stack else "div",
            _name(element) if context.stack else "screen",
            css.declarations(element, context.stack),
            text=writable(element.text),
            text_style=element.text_style if element.text else "",
            picture=element.picture,
            repeat=element.repeat if context.stack else "",
        )
        if _RIGHT_TO_LEFT.search(element.text):
            node.attributes["dir"] = "auto"
        if runs := runs_in(element.runs, node.text):
            is_bold = self._design.text_styles[element.text_style].bold
            node.text, node.has_runs = "", True
            node.children = [
                Node("s" if run.strike else "span", "run", css.run(run, is_bold), text=run.text)
                for run in runs
            ]
        return node

    def _link(self, element: d.Element) -> str:
        return "" if element.link == self._screen.id else self._anchors.get(element.link, "")

    def _holds_controls(self, element: d.Element) -> bool:
        inside = (inner for child in element.children for inner in child.walk())
        return any(inner.type in _PRESSED or self._link(inner) for inner in inside)

    def _describe(self, node: Node, element: d.Element) -> None:
        if element.labels in self._field_ids:
            node.tag, node.attributes["for"] = "label", self._field_ids[element.labels]
        elif element.type in _ROLES:
            node.attributes["role"] = _ROLES[element.type]
        elif node.tag == "h2" and not element.text:
            node.tag = "div"
        if node.tag in ("nav", "aside") or element.type == "modal":
            node.attributes["aria-label"] = type_title(element.type)

    def _make_pressable(self, node: Node, element: d.Element, context: _Context) -> None:
        """A button leads where it or its caption does, or else where what is around it does."""
        link = next(filter(None, map(self._link, element.walk())), context.link)
        if link or node.tag == "a":
            self._make_link(node, element, link or self._anchors[self._screen.id])
        else:
            node.attributes |= {"type": "button"} | _label_if_mute(element)

    def _make_link(self, node: Node, element: d.Element, link: str) -> None:
        node.tag = "a"
        node.attributes |= {"href": f"#{link}"} | _label_if_mute(element)

    def _add_hotspot(self, node: Node, element: d.Element, link: str, is_over: bool) -> None:
        """Links can't be nested. So this lies under the contents, which let clicks through."""
        label = "Next screen" if element is self._screen else _label(element)
        facts = {"href": f"#{link}", "aria-label": label}
        place = _COVERING | {"z-index": "1" if is_over else "-1"}
        if node.tag == "ul":  # which may hold nothing but its items
            node.tag, node.children = "div", [regions.wrapper("ul", node.children)]
        node.children.insert(0, Node("a", "hotspot", place, facts))
        node.css = {"position": "relative", "isolation": "isolate"} | node.css
        node.css["pointer-events"] = "none"

    def _show(self, node: Node, element: d.Element) -> None:
        """A plain box becomes its picture or its drawing. Any other holds it."""
        is_plain = node.tag in ("div", "span") and node.name != "screen" and not node.attributes
        if element.picture and is_plain and not (element.children or element.text):
            node.tag, node.attributes = "img", {"alt": ""}
        if not (drawing := drawing_of(element, self._design)):
            return
        tint = {} if drawing.color == "text" else {"color": css.color(drawing.color)}
        if is_plain and not drawing.is_sign:
            node.tag, node.drawing, node.attributes = "svg", drawing, _facts(element, drawing)
            node.css |= tint
            return
        size = _SIGN if drawing.is_sign else _WHOLE
        node.children = [Node("svg", "icon", size | tint, {"aria-hidden": "true"}, drawing=drawing)]
        node.css = {
            "display": "flex",
            "justify-content": "center",
            "align-items": "center",
        } | node.css
        if is_plain:
            node.attributes = {"role": "img", "aria-label": type_title(element.type)}

    def _input(self, field: d.Element, context: _Context) -> Node:
        caption, link = self._captions.get(field.id, ""), self._link(field)
        is_typed_in = field.type in FIELDS
        words = controls.placeholder_of(field) if is_typed_in else None
        control = controls.control(field, words, caption)
        if caption:
            control.attributes["id"] = self._field_ids[field.id]
        elif is_typed_in or not controls.placeholder_of(field):
            control.attributes["aria-label"] = _label(field)
        if not link and not field.text and field.children in ((), (words,)):
            # A field keeps its look. A toggle's own would stay the same when it was pressed.
            box = controls.as_one_box(field) if is_typed_in else replace(field, surface=d.Surface())
            control.name, control.picture = _name(field), field.picture * is_typed_in
            return self._placed(control, box, context)
        if is_typed_in:
            field, stand_in = controls.with_room_to_type(field)
        else:
            stand_in = next((inner for inner in field.walk() if inner.type == d.MARK), None)
        node = self._box(field, context)
        inner = _Context(field.stack, "", True, (stand_in, control) if stand_in else None)
        node.tag = "label"
        node.children += [self.node(child, inner) for child in field.children]
        if stand_in is None or stand_in is field:
            _lay_over(control, node, field)
        if link:
            node.tag = "div"
            control.attributes["aria-label"] = caption or _label(field)
            self._add_hotspot(node, field, link, is_over=True)
        return node

    def _placed(self, control: Node, element: d.Element, context: _Context) -> Node:
        assert context.stack
        place = css.declarations(replace(element, text=""), context.stack)
        control.css = place | controls.shrinkable(element, context.stack) | control.css
        return control


def _lay_over(control: Node, label: Node, field: d.Element) -> None:
    """For a control that has no place among its label's children, as where those are ink."""
    if field.type in TOGGLES:
        label.picture, place = "", controls.beside_its_words(field)
    else:
        place = _COVERING | _WHOLE | css.edges("padding", field.stack.padding)
    if field.type in FIELDS:
        control.attributes.setdefault("placeholder", " ")
        for node in label.walk():
            if node.drawing and node.name != "icon":
                node.attributes["data-hint"] = ""
    control.css = place | control.css
    label.css = {"position": "relative"} | label.css
    label.children.append(control)


def _name(element: d.Element) -> str:
    if element.repeat:
        return element.repeat
    if element.type == d.GROUP:
        return _STACK_NAMES[element.stack.direction] if element.children else "spacer"
    if element.type == "button" and element.emphasis:
        return f"{element.emphasis}-button"
    return "label" if element.labels else slug(element.type, "part")


def _label(element: d.Element) -> str:
    words = next(filter(None, (one_line(inner.text) for inner in element.walk())), "")
    icon = next(filter(None, (one_line(inner.icon) for inner in element.walk())), "")
    return words or (element.type not in _INPUTS and icon) or type_title(element.type) or "Part"


def _label_if_mute(element: d.Element) -> dict[str, str]:
    return {} if any(inner.text for inner in element.walk()) else {"aria-label": _label(element)}


def _facts(element: d.Element, drawing: Drawing) -> dict[str, str]:
    label = "Handwriting" if drawing.name == "ink" and element.type != "icon" else _label(element)
    return {"role": "img", "aria-label": label}
