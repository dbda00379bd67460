"""Make a new design part of a project: with ids that are unique there, and sharing its styles."""

import hashlib
import secrets
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from itertools import count

from wirelift.core.design import ROLES
from wirelift.core.nesting import number
from wirelift.core.tree import Component, Document
from wirelift.design.scale import TEXT_STYLES
from wirelift.design.themes import rgb
from wirelift.projects import records as r
from wirelift.v1 import design_pb2
from wirelift.v1.project_pb2 import Record, TreeNode

_SAME_COLOR = 3  # levels of one channel: two screenshots of one app are measured this far apart
_LONGEST_STEM = 56  # characters, which leaves a name room for a number


def id_prefix(request_id: str) -> str:
    """A request that is sent again makes the same ids."""
    return f"i{hashlib.sha256(request_id.encode()).hexdigest()[:10]}"


def with_prefix(document: Document, prefix: str) -> Document:
    """A file that was edited by hand may repeat an id, or lack one, so all are numbered anew."""

    def renamed(part: Component) -> Component:
        return replace(part, id=f"{prefix}-{part.id}", link=part.link and f"{prefix}-{part.link}")

    roots = [root.changed(renamed) for root in number([*document.screens, *document.notes])]
    screens = len(document.screens)
    return replace(document, screens=tuple(roots[:screens]), notes=tuple(roots[screens:]))


def joined(design: design_pb2.Design, records: r.Records, prefix: str = "") -> dict[str, Record]:
    """The records to add. The screens come after the project's, and its styles stay as they are."""
    new = {key: r.copied(record) for key, record in r.records_of(design).items()}
    nodes, notes = r.values_of(new, r.NODE), r.values_of(new, r.NOTE)
    last = max((screen.order for screen in r.Tree(records).children()), default=0)
    styles, names = _shared_styles(new, records)
    repeats = _repeat_names(new, records)
    ids = _fresh_ids([node.element.id for node in nodes], records, prefix)
    for node in nodes:
        element = node.element
        _rename_styles(element, names)
        node.order += 0 if node.parent else last
        node.parent, element.id = ids.get(node.parent, ""), ids[element.id]
        element.link, element.labels = ids.get(element.link, ""), ids.get(element.labels, "")
        element.repeat = repeats.get(element.repeat, "")
    for note in notes:
        note.id = f"{prefix}-{note.id}" if prefix else note.id
        note.screen = ids.get(note.screen, "")
    icons = [record for record in new.values() if record.HasField(r.ICON)]
    added = [
        *(record for record in (*styles, *icons) if record.key not in records),
        *(r.record_of(r.NODE, node) for node in nodes),
        *(r.record_of(r.NOTE, note) for note in notes),
    ]
    return {record.key: record for record in added}


def with_new_ids(records: r.Records) -> dict[str, Record]:
    """A copy of some elements. Links stay as they are."""
    prefix, nodes = id_prefix(secrets.token_hex()), r.values_of(records, r.NODE)
    ids = {node.element.id: f"{prefix}-{number}" for number, node in enumerate(nodes)}
    copies = []
    for node in nodes:
        own = node.element
        element = r.copied(own, id=ids[own.id], labels=ids.get(own.labels, ""))
        copies.append(r.copied(node, element=element, parent=ids.get(node.parent, ""), box=None))
    return {record.key: record for record in (r.record_of(r.NODE, node) for node in copies)}


def _numbered(stem: str) -> Iterator[str]:
    yield stem
    yield from (f"{stem[:_LONGEST_STEM]}-{n}" for n in count(2))


def _first_free(stem: str, is_taken: Callable[[str], object]) -> str:
    return next(name for name in _numbered(stem) if not is_taken(name))


def _fresh_ids(wanted: Collection[str], records: r.Records, prefix: str) -> dict[str, str]:
    ids = {old: f"{prefix}-{old}" if prefix else old for old in wanted}
    taken = set(ids.values())
    for old, new in ids.items():
        if r.node_of(records, new):
            ids[old] = _first_free(new, lambda name: name in taken or r.node_of(records, name))
            taken.add(ids[old])
    return ids


def _shared_styles(new: r.Records, records: r.Records) -> tuple[list[Record], dict[str, str]]:
    """The styles to add, and for each of the new design's keys, its name in the project."""
    added: dict[str, Record] = {}
    names: dict[str, str] = {}
    for kind, standard, are_alike in (
        (r.COLOR, ROLES, _are_colors_alike),
        (r.TEXT_STYLE, TEXT_STYLES, _are_text_styles_alike),
    ):
        # What a theme or the type scale names means the same everywhere, whatever its value.
        measured = [style for style in r.values_of(records, kind) if style.name not in standard]
        for style in r.values_of(new, kind):
            name = style.name
            if name not in standard:
                alike = next((known.name for known in measured if are_alike(known, style)), "")
                keys = (r.key_of(kind, free) for free in _numbered(name))
                free = next(key for key in keys if key not in records and key not in added)
                name = alike or free.partition("/")[2]
            names[r.key_of(kind, style.name)] = name
            record = r.record_of(kind, r.copied(style, name=name))
            added.setdefault(record.key, record)
    return list(added.values()), names


def _are_colors_alike(a: design_pb2.NamedColor, b: design_pb2.NamedColor) -> bool:
    apart = max(abs(x - y) for x, y in zip(rgb(a.value), rgb(b.value), strict=True))
    return apart <= _SAME_COLOR and a.value[7:].lower() == b.value[7:].lower()


def _are_text_styles_alike(a: design_pb2.TextStyle, b: design_pb2.TextStyle) -> bool:
    return r.copied(a, name=b.name) == b


def _rename_styles(element: design_pb2.Element, names: Mapping[str, str]) -> None:
    for message, field, kind in r.style_fields(element):
        if isinstance(old := getattr(message, field), str):
            setattr(message, field, names[r.key_of(kind, old)])
        else:
            old[:] = [names[r.key_of(kind, name)] for name in old]


def _repeat_names(new: r.Records, records: r.Records) -> dict[str, str]:
    """All of one name must have one tree of types, so another tree needs another name."""
    shapes, names = _repeat_shapes(records), {}
    for name, shape in _repeat_shapes(new).items():
        names[name] = next(free for free in _numbered(name) if shapes.get(free, shape) == shape)
        shapes[names[name]] = shape
    return names


def _repeat_shapes(records: r.Records) -> dict[str, object]:
    tree = r.Tree(records)

    def shape(node: TreeNode) -> object:
        return node.element.type, tuple(map(shape, tree.children(node.element.id)))

    examples = {node.element.repeat: node for node in r.values_of(records, r.NODE)}
    return {name: shape(node) for name, node in examples.items() if name}
