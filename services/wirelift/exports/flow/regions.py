"""Gather nodes into the tags that say what they are together: lists, forms, main content."""

from collections.abc import Sequence

from wirelift.core import design as d
from wirelift.exports.flow.nodes import Node, wrapper
from wirelift.exports.spelling import Names

_LANDMARKS = frozenset({"header", "nav", "aside", "footer"})
_NO_FORMS = frozenset({"label", "ul", "table", "thead", "tbody", "tr"})  # among their children
_NO_TYPING = frozenset({"checkbox", "radio", "range", "search"})


def is_list(element: d.Element) -> bool:
    if element.type == d.TABLE_ROW:  # however alike its cells are
        return False
    kinds = {child.repeat or (child.type == "list_item") for child in element.children}
    return len(kinds) == 1 and all(kinds) and (len(element.children) > 1 or element.type == "list")


def make_list(node: Node) -> None:
    items = []
    for child in node.children:
        if child.tag in ("div", "article") and "role" not in child.attributes:
            child.tag = "li"
        items.append(child if child.tag == "li" else wrapper("li", [child]))
    node.children = items
    _gather(node, "ul", range(len(items)))


def _gather(node: Node, tag: str, indices: Sequence[int], **attributes: str) -> None:
    """From the first of these children to the last. A plain box that fits takes the tag itself."""
    first, last = indices[0], indices[-1]
    run = node.children[first : last + 1]
    for holder, fits in ((node, len(run) == len(node.children)), (run[0], len(run) == 1)):
        is_plain = holder.tag == "div" and not (holder.attributes or holder.repeat)
        if fits and is_plain and (holder.name != "screen" or tag == "main"):
            holder.tag, holder.attributes = tag, attributes
            return
    node.children[first : last + 1] = [wrapper(tag, run, **attributes)]


def mark_main(screen: Node) -> None:
    """What lies between the bars at the start and those at the end."""
    content = [
        index
        for index, child in enumerate(screen.children)
        if child.tag not in _LANDMARKS and child.name != "status-bar"
    ]
    if content:
        _gather(screen, "main", content)


def _is_field(node: Node) -> bool:
    is_control = node.tag in ("input", "textarea", "select")
    return is_control and node.attributes.get("type") not in _NO_TYPING


def _is_button(node: Node) -> bool:
    return node.tag in ("button", "a") and "button" in node.name


def mark_forms(node: Node) -> tuple[bool, bool, bool]:
    """A form is the least run of siblings that has fields with a button after them.

    It returns whether the node holds a field outside any form, a button, and a form.
    """
    if _is_field(node) or _is_button(node):
        return _is_field(node), _is_button(node), False
    found = [mark_forms(child) for child in node.children]
    fields, buttons, forms = ([k for k, has in enumerate(found) if has[n]] for n in range(3))
    after = [k for k in buttons if fields and k > fields[-1]]
    if not after or node.tag in _NO_FORMS or any(fields[0] <= k <= after[0] for k in forms):
        return bool(fields), bool(buttons), bool(forms)
    first = fields[0] - (fields[0] > 0 and "for" in node.children[fields[0] - 1].attributes)
    inside = [inner for child in node.children[first : after[0] + 1] for inner in child.walk()]
    for button in (inner for inner in inside if inner.tag == "button"):
        if button.name == f"{d.PRIMARY}-button":
            button.attributes["type"] = "submit"
    # Outside a dialog, this method checks the fields and sends them nowhere.
    _gather(node, "form", (first, after[0]), method="dialog")
    return False, False, True


def name_radio_groups(screen: Node, prefix: str, names: Names) -> None:
    """Radio buttons are one choice in the least box that holds two or more."""

    def unnamed(node: Node) -> list[Node]:
        if node.attributes.get("type") == "radio":
            return [node]
        radios = [radio for child in node.children for radio in unnamed(child)]
        if len(radios) < 2 and not (radios and node is screen):
            return radios
        name = names.fresh(f"{prefix}-choice")
        for radio in radios:
            radio.attributes["name"] = name
        return []

    unnamed(screen)
