"""Rewrite what drawing tools put in SVG files, and svgelements would misread, in plainer terms."""

import re
from xml.etree.ElementTree import Element

_OPACITY_IN_PERCENT = re.compile(r"(?<![\d.])([\d.]+)%")
_PAINT_SERVER = re.compile(r"""url\(['"]?#([^)'"]+)['"]?\)""")


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def simplify(root: Element) -> None:
    _size_by_view_box(root)
    colors = _first_colors_of_gradients(root)

    def flat(text: str) -> str:
        return _PAINT_SERVER.sub(lambda link: colors.get(link[1], link[0]), text)

    for parent in list(root.iter()):
        for child in list(parent):
            if name_of(child) == "style":  # only what comes first is applied
                parent.remove(child)
                child.text = flat(child.text or "")
                root.insert(sum(name_of(other) == "style" for other in root), child)
            elif name_of(child) == "symbol":  # it is drawn only where it is used
                parent.remove(child)
                root.append(definitions := Element("defs"))
                definitions.append(child)
            elif name_of(child) == "mask" and _hides_nothing(child, root):
                parent.remove(child)
        parent.attrib = {k: flat(v) for k, v in parent.attrib.items() if v != "inherit"}
        if opacity := parent.get("opacity"):
            parent.set("opacity", _OPACITY_IN_PERCENT.sub(r"\1e-2", opacity))


def _size_by_view_box(root: Element) -> None:
    """It alone gives the shape. Sizes such as "1em" and "100%" mean nothing outside a page."""
    sides = [root.attrib.pop(side, "") for side in ("width", "height")]
    if "viewBox" not in root.attrib and all(re.fullmatch(r"[\d.]+(px)?", side) for side in sides):
        root.set("viewBox", f"0 0 {' '.join(sides)}".replace("px", ""))
    root.set("style", re.sub(r"(?<![\w-])(width|height)\s*:[^;]*;?", "", root.get("style", "")))


def _first_colors_of_gradients(root: Element) -> dict[str, str]:
    colors = {}
    for gradient in (e for e in root.iter() if name_of(e).endswith("Gradient")):
        stop = next(iter(gradient), gradient)
        styled = re.search(r"stop-color\s*:\s*([^;]+)", stop.get("style", ""))
        colors[gradient.get("id", "")] = styled[1] if styled else stop.get("stop-color", "black")
    return colors


def _hides_nothing(mask: Element, root: Element) -> bool:
    """Figma wraps many icons in a mask that is one rectangle, as large as the icon."""
    if [name_of(child) for child in mask] != ["rect"]:
        return False
    whole = root.get("viewBox", "").replace(",", " ").split()[2:]
    return [mask[0].get(side) for side in ("width", "height")] == whole
