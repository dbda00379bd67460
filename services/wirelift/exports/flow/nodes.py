"""A screen as HTML and React both get it: tags, with attributes and CSS declarations."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from wirelift.exports.drawings import Drawing

Css = dict[str, str]


@dataclass
class Node:
    tag: str
    name: str = ""  # what it is, as a start for the name of a class or a prop
    css: Css = field(default_factory=dict)
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list)
    text: str = ""
    text_style: str = ""
    picture: str = ""  # an img's source, or else its background
    drawing: Drawing | None = None  # only on an svg
    repeat: str = ""
    has_runs: bool = False  # its children are runs of one text, so nothing may stand between them

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)


def wrapper(tag: str, children: list[Node], **attributes: str) -> Node:
    """It adds meaning and no box, so its children stay in their parent's stack."""
    return Node(tag, "contents", {"display": "contents"}, attributes, children)
