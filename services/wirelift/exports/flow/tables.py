"""Rows whose cells are in line, as a table that the browser lays out."""

from wirelift.core import design as d
from wirelift.exports.flow import css
from wirelift.exports.flow.nodes import Node
from wirelift.exports.spelling import short

_IN_A_HEADING = frozenset({d.TABLE_CELL, "checkbox", "icon", d.MARK})
# The table's own layout does the work of these.
_SIZING = frozenset({"flex", "flex-shrink", "align-self", "min-width", "min-height"})
_PLACING = _SIZING | {"display", "flex-direction", "justify-content", "align-items"}


def is_table(element: d.Element) -> bool:
    """An edit may have made it something that only stacks can show."""
    rows, stack = element.children, element.stack
    if not rows or stack.direction != d.COLUMN or stack.gap or stack.justify:
        return False
    columns = {
        tuple((cell.width, cell.stack.padding.across) for cell in row.children) for row in rows
    }
    return len(columns) == 1 and all(map(_is_a_row, rows))


def _is_a_row(row: d.Element) -> bool:
    is_plain = row.stack == d.Stack(d.ROW, align=d.CENTER) and row.width == d.fill()
    is_plain &= row.type == d.TABLE_ROW and row.height.mode == d.HUG and bool(row.children)
    return is_plain and all(
        (part is row or (part.type == d.TABLE_CELL and part.width.mode == d.FILL))
        and part.margin == d.Edges()
        and not (part.picture or any(child.anchor for child in part.children))
        and not (part.link or part.anchor or part.dock or part.text)
        for part in (row, *row.children)
    )


def make_table(node: Node, element: d.Element) -> None:
    """`node` has a child for each row. It scrolls sideways where the words need more room."""
    has_heading = _has_heading(element)
    widths = [max(c.width.value, 1) + c.stack.padding.across for c in element.children[0].children]
    for index, (row, line) in enumerate(zip(element.children, node.children, strict=True)):
        line.tag = "tr"
        line.css = {name: value for name, value in line.css.items() if name not in _PLACING}
        line.css |= {"height": css.px(row.height.least)} if row.height.least else {}
        cells = zip(row.children, line.children, widths, strict=True)
        line.children = [_cell(cell, box, width / sum(widths)) for cell, box, width in cells]
        for cell in line.children if has_heading and not index else ():
            cell.tag, cell.attributes["scope"] = "th", "col"
    head, body = node.children[:has_heading], node.children[has_heading:]
    parts = [Node("thead", children=head)] * has_heading + [Node("tbody", children=body)]
    node.children = [Node("table", children=parts)]
    node.css["overflow-x"] = "auto"


def _has_heading(table: d.Element) -> bool:
    """Its first row is only words, which are set otherwise than those below."""

    def looks(row: d.Element) -> list[tuple[str, str]]:
        return [(e.text_style, e.color) for e in row.walk() if e.text]

    first, *rest = table.children
    is_words = all(e.text or e.children or e.type in _IN_A_HEADING for e in first.walk())
    return bool(rest) and is_words and all(looks(row) != looks(first) for row in rest)


def _cell(cell: d.Element, box: Node, share: float) -> Node:
    """It holds its words itself. Anything else keeps its stack, inside it."""
    width = {"width": f"{short(100 * share)}%"}
    own = {name: value for name, value in box.css.items() if name not in _PLACING}
    if not box.children:
        return Node("td", "cell", width | own)
    words = box.children[0]
    if len(box.children) == 1 and words.tag == "p" and _only_sets_words(cell.children[0]):
        set_as = {name: value for name, value in words.css.items() if name != "align-self"}
        words.tag, words.name, words.css = "td", "cell", width | own | set_as
        return words
    box.name = "column"
    box.css = {name: value for name, value in box.css.items() if name in _PLACING - _SIZING}
    return Node("td", "cell", width | own, children=[box])


def _only_sets_words(words: d.Element) -> bool:
    is_bare = words.margin == words.stack.padding == d.Edges() and words.surface == d.Surface()
    return is_bare and (words.width, words.height) == (d.fill(), d.hug()) and not words.anchor
