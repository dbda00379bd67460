"""Check records that came from outside, each by itself. No message names an id."""

import math
from collections.abc import Collection, Iterable
from dataclasses import replace

from wirelift.core.design import Design, picture_hash
from wirelift.core.design_checks import check_element
from wirelift.core.errors import InputError, naming
from wirelift.core.limits import MAX_ID_LENGTH, MAX_NAME_LENGTH, MAX_TEXT_LENGTH
from wirelift.core.vocabulary import SCREEN
from wirelift.core.words import writable
from wirelift.design.themes import check_theme
from wirelift.images.encoding import describe_picture
from wirelift.projects import records as r
from wirelift.projects.packing import is_picture
from wirelift.rpc.design_messages import read_design, read_element, read_theme
from wirelift.v1.design_pb2 import Element
from wirelift.v1.project_pb2 import Original, Record, TreeNode

_LONGEST_QUOTED = 30  # characters


def checked_name(name: str) -> str:
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(f"a project's name is over the limit of {MAX_NAME_LENGTH} characters")
    return " ".join(writable(name).split())


def check_picture(name: str, content: bytes) -> None:
    if name != picture_hash(content):
        raise InputError("a picture's hash must be the first 16 digits of its SHA-256")
    describe_picture(content)


def normalised(record: Record) -> Record:
    if not (kind := record.WhichOneof("value")):
        raise InputError("a record holds nothing")
    clean = r.record_of(kind, getattr(record, kind))
    if record.key not in ("", clean.key):
        raise InputError("a record's key must be its kind and its id or name")
    if clean.key == r.key_of(kind, "") or len(clean.key) > MAX_ID_LENGTH:
        raise InputError(f"a record needs an id or a name, of up to {MAX_ID_LENGTH} characters")
    return clean


def described(element: Element) -> str:
    """Such as: the text “Log in”."""
    words = " ".join((element.name or element.text).split())
    words = words if len(words) <= _LONGEST_QUOTED else f"{words[:_LONGEST_QUOTED]}…"
    kind = element.type[:_LONGEST_QUOTED].replace("_", " ") or "part"
    return f"the {kind} “{words}”" if words else f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}"


def checked_styles(records: r.Records, files: Collection[str]) -> Design:
    """All that an element may name."""
    pictures = dict.fromkeys(filter(is_picture, files), b"")
    return replace(read_design(r.styles_of(records)), pictures=pictures)


def check_node(node: TreeNode, styles: Design) -> None:
    with naming(described(node.element)):
        if node.element.children:
            raise InputError("a record holds no children; each is a record of its own")
        if not (node.parent or node.element.type == SCREEN):
            raise InputError("only a screen has no parent")
        box = node.box
        if not all(map(math.isfinite, (node.order, box.x, box.y, box.width, box.height))):
            raise InputError("its order and its box must be numbers")
        check_element(read_element(node.element), styles, is_screen=not node.parent)


def check_records(
    records: Iterable[Record], all_records: r.Records, files: Collection[str]
) -> None:
    given = {record.key: record for record in records}
    styles = checked_styles(all_records, files)
    for node in r.values_of(given, r.NODE):
        check_node(node, styles)
    for original in r.values_of(given, r.ORIGINAL):
        _check_original(original, files)
    notes = r.values_of(given, r.NOTE)
    if any(len(note.text) > MAX_TEXT_LENGTH for note in notes):
        raise InputError(f"a note is over the limit of {MAX_TEXT_LENGTH:,} characters")
    if (icons := r.values_of(given, r.ICON)) or notes:  # reading them checks their paths
        read_design(r.copied(r.styles_of(all_records), icons=icons, notes=notes))
    if theme := given.get(r.THEME):
        check_theme(read_theme(theme.theme))


def _check_original(original: Original, files: Collection[str]) -> None:
    has_file = not original.file_hash or original.file_hash in files
    if not (has_file and original.document_hash in files and math.isfinite(original.order)):
        raise InputError("an original must be one that the project has had")
