"""A Vite project with React and Tailwind, as a ZIP file."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from string import Template

from wirelift.core.design import Design
from wirelift.exports.drawings import Drawing
from wirelift.exports.flow import jsx, stylesheet, tailwind
from wirelift.exports.flow.css import px
from wirelift.exports.flow.jsx import CLASSES, TEXT, Code, Jsx, Value
from wirelift.exports.flow.markup import Screen, screens_of
from wirelift.exports.flow.nodes import Node
from wirelift.exports.flow.react_components import (
    ICON,
    ICON_NAME,
    Component,
    extract_components,
    props_lines,
)
from wirelift.exports.spelling import Names, one_line, slug
from wirelift.images.encoding import describe_picture
from wirelift.images.typeface import DEFAULT_FAMILY, FOLDER, css_fonts

_TEMPLATE = Path(__file__).with_name("react_project")
_TEMPLATE_SUFFIX = ".in"  # so that no tool takes the template for a project
_LONGEST_PARAMETER = 64  # letters, on one line
_REACT_NAMES = {"for": "htmlFor", "checked": "defaultChecked"}
_TAILWINDS_TEXT_WORDS = ("left", "center", "right", "justify", "start", "end", "wrap", "ellipsis")


def write_react(design: Design) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in sorted(_Project(design).files().items()):
            entry = zipfile.ZipInfo(name)  # it has no date, so one design gives one file
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


class _Project:
    def __init__(self, design: Design) -> None:
        self._design, self._font = design, stylesheet.main_font(design)
        self._pictures: dict[str, str] = {}
        self._icon_names = Names()
        self._icons: dict[tuple[object, ...], tuple[str, Drawing]] = {}
        # `text-x` is a size or a colour, whichever has the name.
        sizes = Names([*design.colors, *_TAILWINDS_TEXT_WORDS])
        self._sizes = {name: sizes.fresh(_size_name(name)) for name in design.text_styles}

    def files(self) -> dict[str, str | bytes]:
        design, screens = self._design, screens_of(self._design, are_pages=True)
        for screen in screens:
            screen.node.css["min-height"] = "100vh"
        bodies = [self._jsx(screen.node) for screen in screens]
        names = Names([ICON, ICON_NAME], joint="")
        pages = [names.fresh(_page_name(screen)) for screen in screens]
        components = extract_components(bodies, names)
        files: dict[str, str | bytes] = {
            f"src/components/{component.name}.tsx": _module(component, "./")
            for component in components
        }
        notes = self._notes()
        for screen, name, body in zip(screens, pages, bodies, strict=True):
            about = notes.pop(screen.element.id, [])
            files[f"src/screens/{name}.tsx"] = _module(
                Component(name, {}, body), "../components/", about
            )
        for picture, path in self._pictures.items():
            files[f"public/{path}"] = design.pictures[picture]
        for font in (*(face.file for face in stylesheet.faces(design)), FOLDER / "OFL.txt"):
            files[f"src/fonts/{font.name}"] = font.read_bytes()
        blanks = {
            "name": slug(design.name, "prototype"),
            "title": escape(one_line(design.name) or "Prototype"),
            "notes": "".join(_comments([note for loose in notes.values() for note in loose])),
            "imports": "".join(f'import {{ {p} }} from "./screens/{p}";\n' for p in pages),
            "screens": "".join(
                f'  ["#{screen.anchor}", {page}],\n'
                for screen, page in zip(screens, pages, strict=True)
            ),
            "icons": "".join(self._icon_entries()),
            "styles": self._styles(),
        }
        for template in _TEMPLATE.rglob(f"*{_TEMPLATE_SUFFIX}"):
            name = template.relative_to(_TEMPLATE).with_suffix("").as_posix()
            files[name] = Template(template.read_text("utf-8")).substitute(blanks)
        if not self._icons:
            del files[f"src/components/{ICON}.tsx"]
        return files

    def _notes(self) -> dict[str, list[str]]:
        notes: dict[str, list[str]] = {}
        for note in self._design.notes:
            if note.text:
                notes.setdefault(note.screen, []).append(note.text)
        return notes

    def _jsx(self, node: Node) -> Jsx:
        css, props = node.css, dict[str, Value]()
        if node.drawing:
            props["name"] = self._icon(node.drawing)
        elif node.tag == "img":
            props["src"] = self._picture(node.picture)
        elif node.picture:
            image = {"background-image": f"url(/{self._picture(node.picture)})"}
            css = css | image | stylesheet.COVERING_BACKGROUND
        classes = tailwind.classes(css)
        if node.text_style:
            font = self._design.text_styles[node.text_style].font
            classes += [f"text-{self._sizes[node.text_style]}"]
            classes += [_font_name(font)] * (font != self._font)
        props |= {CLASSES: " ".join(classes)} if classes else {}
        for name, value in node.attributes.items():
            typed: Value = True if name == "checked" else Code(value) if name == "rows" else value
            if not (node.drawing and name in ("role", "aria-hidden")):
                props[_REACT_NAMES.get(name, name)] = typed
        props |= {TEXT: node.text} if node.text else {}
        children = [self._jsx(child) for child in node.children]
        return Jsx(ICON if node.drawing else node.tag, node.name, props, children, node.repeat)

    def _picture(self, key: str) -> str:
        if key not in self._pictures:
            suffix = describe_picture(self._design.pictures[key])[0].removeprefix("image/")
            self._pictures[key] = f"pictures/{len(self._pictures) + 1}.{suffix}"
        return self._pictures[key]

    def _icon(self, drawing: Drawing) -> str:
        if (key := (drawing.name, drawing.artwork, drawing.align)) not in self._icons:
            self._icons[key] = self._icon_names.fresh(slug(drawing.name, "icon")), drawing
        return self._icons[key][0]

    def _icon_entries(self) -> Iterator[str]:
        for name, drawing in self._icons.values():
            yield f'  "{name}": {{\n'
            yield from (f'    {key}: "{value}",\n' for key, value in drawing.svg_attributes.items())
            yield "    paths: [\n"
            for shape in drawing.artwork:
                facts = (f'{jsx.camel_case(k)}: "{v}"' for k, v in shape.attributes().items())
                yield f"      {{ {', '.join(facts)} }},\n"
            yield "    ],\n  },\n"

    def _styles(self) -> str:
        theme = {f"--color-{name}": value for name, value in self._design.colors.items()}
        for name, style in self._design.text_styles.items():
            size = f"--text-{self._sizes[name]}"
            theme |= {size: px(style.size), f"{size}--line-height": px(style.line_height)}
            theme |= {f"{size}--font-weight": "600"} if style.bold else {}
            if style.font != self._font:
                theme[f"--{_font_name(style.font)}"] = css_fonts(style.font)
        faces = "".join(
            stylesheet.font_face(face, f"./fonts/{face.file.name}")
            for face in stylesheet.faces(self._design)
        )
        base = re.sub(r"(?m)^(?=.)", "  ", stylesheet.base(self._design))
        return f"{stylesheet.rule('@theme static', theme)}\n{faces}\n@layer base {{\n{base}}}"


def _size_name(text_style: str) -> str:
    return text_style.removeprefix("text-").strip("-").replace("--", "-") or "size"


def _font_name(font: str) -> str:
    return f"font-{slug(font or DEFAULT_FAMILY, 'own')}"


def _page_name(screen: Screen) -> str:
    name = jsx.pascal_case(screen.anchor)
    return name if name.startswith("Screen") else f"{name}Screen"


def _comments(notes: Sequence[str]) -> Iterator[str]:
    return (f"// Note: {one_line(note)}\n" for note in notes)


def _module(component: Component, folder: str, notes: Sequence[str] = ()) -> str:
    """`folder` leads from the module to the components."""
    imported = {node.tag: [node.tag] for node in component.body.walk() if node.tag[0].isupper()}
    if any(prop.type == ICON_NAME for prop in component.props.values()):
        imported.setdefault(ICON, []).append(f"type {ICON_NAME}")
    imports = [
        f'import {{ {", ".join(names)} }} from "{folder}{module}";'
        for module, names in sorted(imported.items())
    ]
    given = [f"{n} = {prop.default}" if prop.default else n for n, prop in component.props.items()]
    parameter = f"{{ {', '.join(given)} }}: {component.name}Props" if given else ""
    if len(parameter) > _LONGEST_PARAMETER:
        parameter = "{\n" + "".join(f"  {name},\n" for name in given) + f"}}: {component.name}Props"
    function = [
        f"{''.join(_comments(notes))}export function {component.name}({parameter}) {{",
        "  return (",
        *jsx.lines(component.body, "    "),
        "  );",
        "}\n",
    ]
    parts = (imports, list(props_lines(component)) if given else [], function)
    return "\n\n".join("\n".join(part) for part in parts if part)
