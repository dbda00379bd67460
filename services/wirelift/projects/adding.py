"""What a project gains from a parsed image, or from a design that has none."""

from dataclasses import dataclass, field

from wirelift.core.design import Design
from wirelift.core.tree import Document
from wirelift.projects import records as r
from wirelift.projects.joining import joined
from wirelift.projects.packing import file_hash
from wirelift.projects.sources import Source
from wirelift.rpc.design_messages import design_message
from wirelift.rpc.messages import box_message
from wirelift.v1.project_pb2 import Frame, Original


@dataclass(frozen=True)
class Addition:
    edits: r.Edits
    files: dict[str, bytes] = field(default_factory=dict)  # by their hashes

    @property
    def screens(self) -> list[str]:
        return [screen.element.id for screen in r.Tree(r.edited({}, self.edits)).children()]


def added_design(design: Design, records: r.Records, prefix: str) -> Addition:
    return Addition(dict(joined(design_message(design), records, prefix)), dict(design.pictures))


def added_image(
    original_id: str, image: bytes, document: Document, design: Design, records: r.Records
) -> Addition:
    """The design was structured from the document, whose ids are the project's already."""
    new = joined(design_message(design), records)
    last = max((original.order for original in r.originals_of(records)), default=0)
    original = Original(
        id=original_id,
        name=document.image_name,
        file_hash=file_hash(image) if image else "",
        order=last + 1,
    )
    described = with_source(original, Source(document, r.nodes_in(new)))
    files = {original.file_hash: image} if image else {}
    return Addition({**new, **described.edits}, {**design.pictures, **files, **described.files})


def with_source(original: Original, source: Source) -> Addition:
    """The original's record, and the file that it then names."""
    document, content = source.document, source.to_bytes()
    original = r.copied(
        original,
        document_hash=file_hash(content),
        kind=document.kind,
        turn=document.turn,
        width=document.width,
        height=document.height,
        frames=[
            Frame(screen=screen.id, box=box_message(screen.box)) for screen in document.screens
        ],
    )
    record = r.record_of(r.ORIGINAL, original)
    return Addition({record.key: record}, {original.document_hash: content})
