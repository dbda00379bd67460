"""An element's properties as CSS declarations. `design/flexbox.py` gives the same boxes."""

from collections.abc import Iterator

from wirelift.core import design as d
from wirelift.core.looks import Run
from wirelift.exports.drawings import TABLE_ROW
from wirelift.exports.flow.nodes import Css
from wirelift.exports.spelling import decoration, short

_PLACES = {d.START: "flex-start", d.CENTER: "center", d.END: "flex-end", d.BETWEEN: "space-between"}
_TEXT_ALIGNS = {d.CENTER: "center", d.END: "right"}
_SHADOW_OFFSETS = {d.TOP: "0 {}", d.BOTTOM: "0 -{}", d.LEFT: "{} 0", d.RIGHT: "-{} 0"}
_BEHIND, _DOCKED, _FLOATING = "-1", "1", "2"


def px(points: float) -> str:
    return "0" if (number := short(points)) == "0" else f"{number}px"


def color(name: str) -> str:
    return f"var(--color-{name})"


def edges(name: str, room: d.Edges) -> Css:
    sides = [px(side) for side in (room.top, room.right, room.bottom, room.left)]
    while len(sides) > 1 and sides[-1] == sides[max(len(sides) - 3, 0)]:
        sides.pop()
    return {} if sides == ["0"] else {name: " ".join(sides)}


def declarations(element: d.Element, parent: d.Stack | None) -> Css:
    """A screen has no parent. Its size is the window's, or its frame's."""
    place = {} if parent is None else placement(element, parent)
    return _stack(element) | place | _surface(element) | words(element)


def placement(element: d.Element, parent: d.Stack) -> Css:
    if element.anchor:
        return _floating(element, element.anchor) | _limits(element)
    docking = {"position": "sticky", element.dock: "0", "z-index": _DOCKED} if element.dock else {}
    sizes = _width(element, parent) | _height(element, parent) | _limits(element)
    return docking | sizes | edges("margin", element.margin)


def _stack(element: d.Element) -> Css:
    stack, css = element.stack, {}
    if element.stacked:
        css = _grid(stack) if stack.direction == d.GRID else _flex(element)
        if not _stretches(stack):
            css["align-items"] = _PLACES[stack.align]
        has_lines = stack.direction == d.GRID or (stack.direction == d.ROW and stack.wrap)
        gaps = dict.fromkeys((px(stack.line_gap if has_lines else stack.gap), px(stack.gap)))
        if list(gaps) != ["0"] and (len(element.stacked) > 1 or stack.direction == d.GRID):
            css["gap"] = " ".join(gaps)
    if any(child.anchor for child in element.children):
        css |= {"position": "relative", "isolation": "isolate"}
    return css | edges("padding", stack.padding)


def _stretches(stack: d.Stack) -> bool:
    """Most children of a plain column fill it, so it is the others that say what they do."""
    return stack.direction == d.COLUMN and stack.align == d.START


def _flex(element: d.Element) -> Css:
    stack, css = element.stack, {"display": "flex"}
    if stack.direction == d.COLUMN:
        css["flex-direction"] = "column"
    elif stack.wrap:
        css["flex-wrap"] = "wrap"
    return css | ({"justify-content": _PLACES[stack.justify]} if stack.justify else {})


def _grid(stack: d.Stack) -> Css:
    columns = f"{stack.columns}, minmax(0, 1fr)"
    if stack.least_column:
        columns = f"auto-fill, minmax(min({px(stack.least_column)}, 100%), 1fr)"
    return {"display": "grid", "grid-template-columns": f"repeat({columns})"}


def all_but(points: float) -> str:
    return f"calc(100% {'-+'[points < 0]} {px(abs(points))})" if points else "100%"


def _width(element: d.Element, parent: d.Stack) -> Css:
    width = element.width
    if width.mode == d.FIXED:
        return {"width": px(width.value)} | ({"flex": "none"} if parent.direction == d.ROW else {})
    if width.mode == d.HUG and _stretches(parent):
        return {"align-self": "flex-start"}
    if width.mode == d.HUG:
        return {"justify-self": "start"} if parent.direction == d.GRID else {}
    if parent.direction == d.ROW:
        return {"flex": f"{short(max(width.value, 1))} 1 0"}
    if (
        parent.direction == d.GRID
        or element.ratio
        or (parent.align and (width.most or width.least))
    ):
        return {"width": all_but(element.margin.across)}
    return {} if _stretches(parent) else {"align-self": "stretch"}


def _height(element: d.Element, parent: d.Stack) -> Css:
    height, is_in_column = element.height, parent.direction == d.COLUMN
    if height.mode == d.FILL:
        share = short(max(height.value, 1))
        return {"flex": f"{share} 0 auto"} if is_in_column else {"align-self": "stretch"}
    css = {"height": px(height.value)} if height.mode == d.FIXED else {}
    # Anything else is already kept from shrinking below its content.
    could_shrink = css or height.least or element.ratio or element.one_line
    return css | ({"flex-shrink": "0"} if is_in_column and could_shrink else {})


def _limits(element: d.Element) -> Css:
    limits = {
        "min-width": element.width.least,
        "max-width": element.width.most,
        "min-height": element.height.least,
        "max-height": element.height.most,
    }
    css = {name: px(points) for name, points in limits.items() if points}
    if element.ratio and element.height.mode != d.FIXED:
        css["aspect-ratio"] = f"{element.ratio:.4g}"
    return css


def _floating(element: d.Element, anchor: d.Anchor) -> Css:
    css, margin = {"position": "absolute"}, vars(element.margin)
    for size, sizing, place, sides, centring in (
        ("width", element.width, anchor.across, (d.LEFT, d.RIGHT), "margin-inline"),
        ("height", element.height, anchor.down, (d.TOP, d.BOTTOM), "margin-block"),
    ):
        held = {d.START: sides[:1], d.CENTER: sides, d.END: sides[1:]}[place]
        css |= {side: px(margin[side]) for side in held}
        if place == d.CENTER:
            css |= {centring: "auto", size: "fit-content"}
        if sizing.mode == d.FIXED:
            css[size] = px(sizing.value)
        elif sizing.mode == d.FILL:
            css[size] = all_but(sum(margin[side] for side in sides))
    return css | {"z-index": _BEHIND if anchor.behind else _FLOATING}


def _surface(element: d.Element) -> Css:
    surface, css = element.surface, {}
    if surface.fill:
        css["background-color"] = color(surface.fill)
    if surface.radius:
        css["border-radius"] = px(surface.radius)
    if gradient := surface.gradient:
        colors = ", ".join(map(color, gradient.colors))
        css["background-image"] = f"linear-gradient({short(gradient.angle)}deg, {colors})"
    if shadows := ", ".join(_shadows(surface)):
        css["box-shadow"] = shadows
    if element.type == "table" and not (element.children or element.picture):
        rule = f"transparent 0 {px(TABLE_ROW - 1)}, {color('line')} 0 {px(TABLE_ROW)}"
        css["background-image"] = f"repeating-linear-gradient({rule})"
    return css


def _shadows(surface: d.Surface) -> Iterator[str]:
    if surface.stroke and (width := px(surface.stroke_width)) != "0":
        # A border would take room, and the design's outline takes none.
        for offsets in [_SHADOW_OFFSETS[side] for side in surface.sides] or ["0 0 0 {}"]:
            yield f"inset {offsets.format(width)} {color(surface.stroke)}"
    if shadow := surface.shadow:
        yield " ".join((*map(px, shadow.sizes), color(shadow.color)))


def run(own: Run, is_in_bold: bool) -> Css:
    css = {"color": color(own.color)} if own.color else {}
    if own.bold != is_in_bold:
        css["font-weight"] = "600" if own.bold else "400"
    return css | ({"text-decoration-line": rules} if (rules := decoration(own)) else {})


def words(element: d.Element) -> Css:
    if not element.text:
        return {}
    css = {"color": color(element.color)} if element.color not in ("", "text") else {}
    if element.text_align:
        css["text-align"] = _TEXT_ALIGNS[element.text_align]
    if element.one_line:
        css |= {"white-space": "nowrap", "overflow": "hidden", "text-overflow": "ellipsis"}
    if "\n" in element.text:
        css["white-space"] = "pre" if element.one_line else "pre-line"
    return css
