"""A design as records by key, and back. A record that a project holds is never changed in place."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from google.protobuf.message import Message

from wirelift.core import design as d
from wirelift.core.errors import NotFoundError
from wirelift.v1 import design_pb2
from wirelift.v1.project_pb2 import Original, Record, TreeNode

# Each is a field of Record.
NODE, COLOR, TEXT_STYLE, ICON = "node", "color", "text_style", "icon"
NOTE, ORIGINAL, CONFLICT, THEME = "note", "original", "conflict", "theme"

Records = Mapping[str, Record]
Edits = dict[str, Record | None]  # None removes the record of that key

_MEANT_WHEN_EMPTY = ("anchor", "box", "element")
_STYLE_FIELDS = dict.fromkeys(("fill", "stroke", "color", "colors"), COLOR) | {
    "text_style": TEXT_STYLE
}
_Message = TypeVar("_Message", bound=Message)


def copied(message: _Message, **changes: Any) -> _Message:
    copy = type(message)()
    copy.CopyFrom(message)
    for name in changes:
        copy.ClearField(name)
    copy.MergeFrom(type(message)(**changes))
    return copy


def key_of(kind: str, name: str) -> str:
    return f"{kind}/{name}"


def record_of(kind: str, value: Any) -> Record:
    """Empty messages are left out, so that records that mean the same are equal."""
    own = value.element if kind == NODE else value
    name = own.id if hasattr(own, "id") else own.name
    record = Record(key=THEME if kind == THEME else key_of(kind, name), **{kind: value})
    _clear_empty(getattr(record, kind))
    return record


def _clear_empty(message: Message) -> None:
    for field, value in message.ListFields():
        if field.message_type and not field.is_repeated:
            _clear_empty(value)
            if not (value.ListFields() or field.name in _MEANT_WHEN_EMPTY):
                message.ClearField(field.name)


def values_of(records: Records, kind: str) -> list[Any]:
    start = key_of(kind, "")
    return [getattr(record, kind) for key, record in records.items() if key.startswith(start)]


def node_of(records: Records, element_id: str) -> TreeNode | None:
    record = records.get(key_of(NODE, element_id))
    return record.node if record else None


def original_of(records: Records, original_id: str) -> Original:
    if not (record := records.get(key_of(ORIGINAL, original_id))):
        raise NotFoundError("the project has no such image")
    return record.original


def originals_of(records: Records) -> list[Original]:
    return sorted(values_of(records, ORIGINAL), key=lambda original: (original.order, original.id))


def nodes_in(records: Records, screen_ids: Iterable[str] | None = None) -> dict[str, Record]:
    """The records of those screens, or of all, and of what is inside them."""
    tree = Tree(records)
    chosen = None if screen_ids is None else set(screen_ids)
    nodes = tree.walk(s for s in tree.children() if chosen is None or s.element.id in chosen)
    return {key: records[key] for key in (key_of(NODE, node.element.id) for node in nodes)}


def edited(records: Records, edits: Edits) -> dict[str, Record]:
    return {key: record for key, record in {**records, **edits}.items() if record}


class Tree:
    def __init__(self, records: Records) -> None:
        self._children: dict[str, list[TreeNode]] = defaultdict(list)
        for node in values_of(records, NODE):
            self._children[node.parent].append(node)

    def children(self, parent: str = "") -> list[TreeNode]:
        """With no parent, the screens."""
        return sorted(self._children.get(parent, ()), key=lambda n: (n.order, n.element.id))

    def levels(self, roots: Iterable[TreeNode]) -> Iterator[list[TreeNode]]:
        """The roots, then their children, and so on. No root may lie on a cycle."""
        level = list(roots)
        while level:
            yield level
            level = [child for node in level for child in self._children.get(node.element.id, ())]

    def walk(self, roots: Iterable[TreeNode]) -> list[TreeNode]:
        return [node for level in self.levels(roots) for node in level]


def style_fields(message: Message) -> Iterator[tuple[Message, str, str]]:
    """Each field of an element that names styles: its message, its name, and their kind."""
    for field, value in message.ListFields():
        if not field.message_type:
            if kind := _STYLE_FIELDS.get(field.name):
                yield message, field.name, kind
        elif field.message_type.name != "Shape":  # whose colours are values, and not names
            for inner in value if field.is_repeated else [value]:
                yield from style_fields(inner)


def style_keys(element: design_pb2.Element) -> Iterator[str]:
    for message, field, kind in style_fields(element):
        names = getattr(message, field)
        yield from (key_of(kind, name) for name in ([names] if isinstance(names, str) else names))


def records_of(design: design_pb2.Design) -> dict[str, Record]:
    """Its pictures are left out, since a project keeps them as files."""
    records = []
    waiting = [("", design.screens)]
    for parent, children in waiting:
        for order, element in enumerate(children, 1):
            node = TreeNode(element=copied(element, children=()), parent=parent, order=order)
            records.append(record_of(NODE, node))
            waiting.append((element.id, element.children))
    lists: dict[str, Iterable[Message]] = {
        COLOR: design.colors,
        TEXT_STYLE: design.text_styles,
        ICON: design.icons,
        NOTE: design.notes,
    }
    records += [record_of(kind, value) for kind, values in lists.items() for value in values]
    return {record.key: record for record in records}


def styles_of(records: Records) -> design_pb2.Design:
    """A design with no screens."""
    colors = values_of(records, COLOR)
    return design_pb2.Design(
        format=d.FORMAT,
        colors=sorted(colors, key=lambda color: (color.name not in d.ROLES, color.name)),
        text_styles=sorted(values_of(records, TEXT_STYLE), key=lambda s: (s.size, s.name)),
    )


def design_of(records: Records, screen_ids: Iterable[str] | None = None) -> design_pb2.Design:
    """All the screens or some, without pictures, and without links to what isn't among them."""
    tree, design = Tree(records), styles_of(records)
    chosen = None if screen_ids is None else set(screen_ids)
    screens = [s for s in tree.children() if chosen is None or s.element.id in chosen]
    shown = {screen.element.id for screen in screens}
    elements = {node.element.id: node.element for node in tree.walk(screens)}
    waiting = [(screen, design.screens) for screen in screens]
    for node, siblings in waiting:
        (element := siblings.add()).CopyFrom(node.element)
        element.link = element.link if element.link in shown else ""
        element.labels = element.labels if element.labels in elements else ""
        waiting += [(child, element.children) for child in tree.children(element.id)]
    icons = {element.icon for element in elements.values()}
    design.icons.extend(icon for icon in values_of(records, ICON) if icon.name in icons)
    for note in values_of(records, NOTE):
        if note.screen in shown or chosen is None:
            design.notes.append(note if note.screen in shown else copied(note, screen=""))
    return design
