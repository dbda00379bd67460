"""What was seen in an original, and how a person has corrected that since."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from wirelift.core.checks import check_result
from wirelift.core.design import GROUP, MARK
from wirelift.core.nesting import flatten, nest
from wirelift.core.tree import Component, Document
from wirelift.core.vocabulary import CONTROLS, TEXTS
from wirelift.projects import records as r
from wirelift.projects.checks import normalised
from wirelift.projects.packing import packed, unpacked
from wirelift.projects.state import FORMAT
from wirelift.rpc.messages import document_message, read_box, read_document
from wirelift.v1.design_pb2 import Element
from wirelift.v1.project_pb2 import TreeNode
from wirelift.v1.stored_project_pb2 import StoredDocument

# Each is a field of both a component and an element.
CORRECTABLE = ("type", "text", "icon", "checked", "name", "doubtful")


@dataclass(frozen=True)
class Source:
    """The fields are those of `wirelift.v1.StoredDocument`, where each is described."""

    document: Document
    structured: r.Records
    corrected: frozenset[str] = frozenset()

    def to_bytes(self) -> bytes:
        return packed(
            StoredDocument(
                format=FORMAT,
                document=document_message(self.document),
                structured=self.structured.values(),
                corrected=sorted(self.corrected),
            )
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> "Source":
        stored = unpacked(StoredDocument, data)
        # It may have been imported, so it is checked.
        structured = {record.key: record for record in map(normalised, stored.structured)}
        check_result(document := read_document(stored.document))
        return cls(document, structured, frozenset(stored.corrected))


def with_own_links(document: Document) -> Document:
    """A project's links may lead to other images' screens, and a document's can't."""
    screens = {screen.id for screen in document.screens}

    def linked(part: Component) -> Component:
        return part if part.link in screens or not part.link else replace(part, link="")

    return replace(
        document,
        screens=tuple(screen.changed(linked) for screen in document.screens),
        notes=tuple(map(linked, document.notes)),
    )


def corrected_document(source: Source, records: r.Records) -> Document:
    """Without the screens, parts and notes that were removed. Boxes stay where they were seen."""
    tree, document = r.Tree(records), source.document
    screens = (
        _corrected_screen(screen, node, source.structured, records, tree)
        for screen in document.screens
        if (node := r.node_of(records, screen.id))
    )
    notes = (
        note if record.note.text == note.text else _with_words(note, record.note.text)
        for note in document.notes
        if (record := records.get(r.key_of(r.NOTE, note.id)))
    )
    return with_own_links(replace(document, screens=tuple(screens), notes=tuple(notes)))


def _corrected_screen(
    screen: Component, root: TreeNode, structured: r.Records, records: r.Records, tree: r.Tree
) -> Component:
    seen = {part.id for part in screen.walk()}

    def corrected(part: Component) -> Iterator[Component]:
        node, was = r.node_of(records, part.id), r.node_of(structured, part.id)
        if was is None:  # structuring had no use for it, so nobody has judged it
            yield part
        elif node and (node.element.type != GROUP or was.element.type == GROUP):
            inside = tree.children(part.id)
            yield _with_caption(_corrected_part(part, was.element, node), inside, seen, structured)

    old = flatten(screen)
    added = (
        node for node in tree.walk([root]) if node.element.id not in seen and _is_located(node)
    )
    parts = [
        *(new for part in old for new in corrected(part)),
        *(_added_part(node) for node in added if node.element.type not in (GROUP, MARK)),
    ]
    screen = replace(screen, name=root.element.name, link=root.element.link)
    if [(p.id, p.type, p.box) for p in parts] != [(p.id, p.type, p.box) for p in old]:
        return replace(screen, children=nest(parts))
    by_id = {part.id: part for part in parts}
    return screen.changed(lambda part: replace(by_id.get(part.id, part), children=part.children))


def _added_part(node: TreeNode) -> Component:
    element = node.element
    text = "" if element.filler else element.text
    return Component(element.id, element.type, read_box(node.box), text=text, icon=element.icon)


def _corrected_part(part: Component, was: Element, node: TreeNode) -> Component:
    now = node.element
    changes = {n: getattr(now, n) for n in CORRECTABLE if getattr(now, n) != getattr(was, n)}
    if now.filler:
        changes.pop("text", None)
    if "type" in changes and now.type not in TEXTS | {"icon"}:
        changes |= {"text": "", "icon": ""}
    if changes.keys() & {"type", "text", "icon"}:
        changes = {"doubtful": False, "score": None, "ink": (), "readings": ()} | changes
    if changes.get("text") or changes.get("icon"):
        changes["picture"] = b""
    box = read_box(node.box) if _is_located(node) else part.box
    return replace(part, box=box, link=now.link, **changes)


def _with_caption(
    part: Component, inside: list[TreeNode], seen: set[str], structured: r.Records
) -> Component:
    """A control holds the words of a caption that has no box of its own."""
    for node in inside if part.type in CONTROLS else ():
        caption, was = node.element, r.node_of(structured, node.element.id) or TreeNode()
        if caption.text and caption.text != was.element.text and not caption.filler:
            has_box = caption.id in seen or _is_located(node)
            return replace(part, text="") if has_box else _with_words(part, caption.text)
    return part


def _with_words(part: Component, text: str) -> Component:
    return replace(part, text=text, ink=(), readings=(), doubtful=False)


def _is_located(node: TreeNode) -> bool:
    return min(node.box.width, node.box.height) > 0
