"""One self-contained page. Linked screens are shown one at a time, by the address's fragment."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape

from wirelift.core.design import Design, Note
from wirelift.core.words import writable
from wirelift.exports import drawings
from wirelift.exports.drawings import DESK, DESK_TEXT, NOTE_PADDING, NOTE_WIDTH, Drawing
from wirelift.exports.flow import stylesheet
from wirelift.exports.flow.css import px
from wirelift.exports.flow.markup import ALL_SCREENS, Screen, screens_of
from wirelift.exports.flow.nodes import Css, Node
from wirelift.exports.spelling import Names, data_url, one_line, slug
from wirelift.images.encoding import describe_picture
from wirelift.images.typeface import css_fonts

_POLICY = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'"
_RESET = """\
* { box-sizing: border-box; margin: 0; padding: 0; border: 0; font: inherit; color: inherit; }
a { text-decoration: none; }
ul { list-style: none; }
button, input, select, textarea { background: none; border-radius: 0; text-rendering: inherit; }
"""
_NOTES = f"""\
.notes {{ display: grid; gap: 12px; justify-items: start; padding: 12px 0; }}
:is(body, main) > .notes {{ flex-basis: 100%; justify-items: center; }}
.notes > * {{
  width: {NOTE_WIDTH}px;
  max-width: 100%;
  padding: {NOTE_PADDING}px;
  border-radius: 6px;
  background: {drawings.NOTE_PAPER};
  color: {DESK_TEXT};
  font-size: 14px;
  line-height: 19px;
  white-space: pre-line;
}}
"""
_SIDE_BY_SIDE = f"""\
body {{ background: {DESK}; }}
#{ALL_SCREENS} {{ display: flex; flex-wrap: wrap; gap: 48px; justify-content: safe center; }}
#{ALL_SCREENS} > section {{ max-width: 100%; padding: 16px 0 24px; }}
section > h1 {{ padding-bottom: 12px; font-weight: 600; color: {DESK_TEXT}; contain: inline-size; }}
"""
# Going to a fragment is a step in the browser's history, so its back button needs no script.
_ONE_AT_A_TIME = f"""\
body > nav {{
  display: flex;
  flex-wrap: wrap;
  gap: 4px;
  justify-content: center;
  padding: 10px;
  background: #fff;
  color: {DESK_TEXT};
  font-size: 14px;
}}
body > nav a {{
  max-width: 16em;
  padding: 6px 12px;
  border-radius: 8px;
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
  &:hover {{ text-decoration: underline; }}
}}
:target {{ scroll-margin-top: 100vh; outline: none; }}
@media screen {{
  main:not(:target):has(> :target) > section:not(:target),
  main:not(:target, :has(> :target)) > section ~ section {{ display: none; }}
}}
@media print {{ body > nav {{ display: none; }} }}
"""
_FILLING_A_PHONE = f"""\
@media screen and (width < 600px) {{
  body {{ display: flex; flex-direction: column; }}
  body > nav {{ order: 1; }}
  #{ALL_SCREENS}:not(:target) > section {{ padding: 0; > h1 {{ display: none; }} }}
}}
"""
_NOTES_BESIDE = """{
  main:not(:target) > section { position: relative; }
  main:not(:target) > section > .notes { position: absolute; left: calc(100% + 24px); top: 36px; }
  main:not(:target) > section > .notes > * { max-width: none; }
}
"""
_ROOM_FOR_NOTES = NOTE_WIDTH + 40
_VOID_TAGS = frozenset({"img", "input"})
# These are named after what holds them, as in "card-title".
_COMMON_NAMES = frozenset(
    {"row", "column", "grid", "spacer", "text", "heading", "icon", "image", "input", "mark"}
)


def write_html(design: Design, is_played: bool = False) -> bytes:
    """If `is_played`, a linked screen starts at the top of a phone, with the index below it."""
    is_alone = len(design.screens) == 1
    screens = screens_of(design, are_pages=is_alone)
    notes = defaultdict(list)
    known = {screen.element.id for screen in screens}
    for note in design.notes:
        if note.text or note.ink:
            notes[note.screen if note.screen in known and not is_alone else None].append(note)
    css = _RESET + stylesheet.base(design) + _NOTES * bool(notes)
    if is_alone:
        screens[0].node.css["min-height"] = "100vh"
        body = [screens[0].node, *_notes(notes[None])]
    else:
        is_linked = any(element.link in known for element in design.walk())
        has_titles = is_linked or any(screen.element.name for screen in screens)
        sections = [_section(screen, has_titles, notes[screen.element.id]) for screen in screens]
        main = Node("main", attributes={"id": ALL_SCREENS}, children=sections + _notes(notes[None]))
        body = [_index(screens), main] if is_linked else [main]
        css += _SIDE_BY_SIDE + (_index_css(screens) if is_linked else "")
        css += _FILLING_A_PHONE * (is_linked and is_played)
    title = (is_alone and design.screens[0].name) or design.name
    return _Page(design).written(one_line(title) or "Prototype", css, body).encode()


def _section(screen: Screen, has_title: bool, notes: Sequence[Note]) -> Node:
    size = screen.element.width.value, screen.element.height.value
    screen.node.css |= {"width": px(size[0]), "max-width": "100%", "min-height": px(size[1])}
    title = [Node("h1", attributes={"dir": "auto"}, text=screen.title)] * has_title
    facts = {"id": screen.anchor, "aria-label": screen.title, "tabindex": "-1"}
    return Node("section", attributes=facts, children=[*title, screen.node, *_notes(notes)])


def _notes(notes: Sequence[Note]) -> list[Node]:
    cards = []
    for note in notes:
        card = Node("div", attributes={"role": "note", "dir": "auto"}, text=writable(note.text))
        if not note.text:
            ink = drawings.ink_drawing(note.ink, "")
            width = NOTE_WIDTH - 2 * NOTE_PADDING
            height = min(width * ink.view.height / ink.view.width, drawings.TALLEST_NOTE_INK)
            facts = {"role": "img", "aria-label": "Handwriting"}
            size = {"width": "100%", "height": px(height)}
            card.children = [Node("svg", "note-ink", size, facts, drawing=ink)]
        cards.append(card)
    return [Node("div", attributes={"class": "notes"}, children=cards)] if cards else []


def _index(screens: Sequence[Screen]) -> Node:
    """Every screen can be reached from here, even one that nothing links to."""
    titles = {screen.anchor: screen.title for screen in screens} | {ALL_SCREENS: "All screens"}
    links = [
        Node("a", attributes={"href": f"#{anchor}", "dir": "auto"}, text=title)
        for anchor, title in titles.items()
    ]
    return Node("nav", attributes={"aria-label": "Screens"}, children=links)


def _index_css(screens: Sequence[Screen]) -> str:
    current = ["body:not(:has(:target)) > nav > :first-child"] + [
        f'body:has(#{anchor}:target) > nav > [href="#{anchor}"]'
        for anchor in (*(screen.anchor for screen in screens), ALL_SCREENS)
    ]
    roomy = px(max(screen.element.width.value for screen in screens) + 2 * _ROOM_FOR_NOTES)
    beside = f"@media screen and (min-width: {roomy}) {_NOTES_BESIDE}"
    return _ONE_AT_A_TIME + beside + ",\n".join(current) + f" {{ background: {DESK}; }}\n"


class _Page:
    """Nodes with the same declarations share a class, and those with one drawing a symbol."""

    def __init__(self, design: Design) -> None:
        self._design, self._font = design, stylesheet.main_font(design)
        self._class_names = Names(["notes", *(f"font-{name}" for name in design.text_styles)])
        self._classes: dict[tuple[tuple[str, str], ...], str] = {}
        self._rules: list[str] = []
        self._symbol_names = Names()
        self._symbols: dict[tuple[object, ...], tuple[str, Drawing]] = {}
        self._backgrounds: dict[str, str] = {}

    def written(self, title: str, css: str, body: Sequence[Node]) -> str:
        markup = [line for node in body for line in self._lines(node, "", "  ")]
        css += "\n" + "".join(self._text_styles()) + "\n" + "".join(self._rules)
        variables = stylesheet.rule(":root", stylesheet.color_variables(self._design, css))
        lines = (
            "<!doctype html>",
            "<html>",
            "<head>",
            '<meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{escape(title)}</title>",
            f"<style>\n{variables}\n{css}</style>",
            f"<style>\n/* Embedded files */\n{''.join(self._embedded(body))}</style>",
            "</head>",
            "<body>",
            *markup,
            *self._sprite(),
            "</body>",
            "</html>\n",
        )
        return "\n".join(lines)

    def _text_styles(self) -> Iterator[str]:
        for name, style in self._design.text_styles.items():
            font = {"font-size": px(style.size), "line-height": px(style.line_height)}
            font |= {"font-weight": "600"} if style.bold else {}
            font |= {"font-family": css_fonts(style.font)} if style.font != self._font else {}
            yield stylesheet.rule(f".font-{name}", font)

    def _embedded(self, body: Sequence[Node]) -> Iterator[str]:
        nodes = [node for top in body for node in top.walk()]
        texts = [node.text + node.attributes.get("placeholder", "") for node in nodes]
        for face in stylesheet.faces(self._design):
            font = stylesheet.font_subset(face, texts)
            yield stylesheet.font_face(face, data_url(font, f"font/{face.file.suffix[1:]}"))
        for picture, variable in self._backgrounds.items():
            yield f":root {{ {variable}: url({self._url(picture)}); }}\n"

    def _sprite(self) -> Iterator[str]:
        if not self._symbols:
            return
        yield '  <svg width="0" height="0" aria-hidden="true">'
        for name, drawing in self._symbols.values():
            paths = "".join(f"<path{_attributes(s.attributes())}/>" for s in drawing.artwork)
            yield f'    <symbol id="{name}"{_attributes(drawing.svg_attributes)}>{paths}</symbol>'
        yield "  </svg>"

    def _url(self, picture: str) -> str:
        content = self._design.pictures[picture]
        return data_url(content, describe_picture(content)[0])

    def _lines(self, node: Node, holder: str, indent: str) -> Iterator[str]:
        is_common = node.name in _COMMON_NAMES
        classes = [
            self._class(node, f"{holder}-{node.name}" if is_common and holder else node.name)
        ]
        classes.append(node.text_style and f"font-{node.text_style}")
        facts = {"class": " ".join(filter(None, classes))} if any(classes) else {}
        facts |= node.attributes | ({"src": self._url(node.picture)} if node.tag == "img" else {})
        start = f"{indent}<{node.tag}{_attributes(facts)}>"
        if node.tag in _VOID_TAGS:
            yield start
        elif node.drawing:
            yield f'{start}<use href="#{self._symbol(node.drawing)}"/></svg>'
        elif node.text or node.has_runs or not node.children:
            inside = "".join(line for child in node.children for line in self._lines(child, "", ""))
            yield f"{start}{escape(node.text, quote=False)}{inside}</{node.tag}>"
        else:
            holder = holder if is_common or node.name in ("contents", "screen") else node.name
            yield start
            for child in node.children:
                yield from self._lines(child, holder, indent + "  ")
            yield f"{indent}</{node.tag}>"

    def _class(self, node: Node, wanted: str) -> str:
        css: Css = node.css
        if node.picture and node.tag != "img":
            fresh = f"--picture-{len(self._backgrounds) + 1}"
            image = f"var({self._backgrounds.setdefault(node.picture, fresh)})"
            css = css | {"background-image": image} | stylesheet.COVERING_BACKGROUND
        if not css:
            return ""
        if (key := (("", wanted), *css.items())) not in self._classes:
            self._classes[key] = self._class_names.fresh(wanted)
            self._rules.append(stylesheet.rule(f".{self._classes[key]}", css))
        return self._classes[key]

    def _symbol(self, drawing: Drawing) -> str:
        if (key := (drawing.name, drawing.artwork, drawing.align)) not in self._symbols:
            # No screen's or field's id has an underscore.
            name = self._symbol_names.fresh(f"icon_{slug(drawing.name, 'own')}")
            self._symbols[key] = name, drawing
        return self._symbols[key][0]


def _attributes(facts: dict[str, str]) -> str:
    return "".join(
        f' {name}="{escape(value)}"' if value or name == "alt" else f" {name}"
        for name, value in facts.items()
    )
