"""The record that keeps work which would otherwise be lost."""

import secrets
from collections.abc import Sequence
from datetime import UTC, datetime

from wirelift.projects import records as r
from wirelift.projects.checks import described
from wirelift.v1.project_pb2 import Conflict, Record


def conflict_record(sentence: str, subject: r.Records, lost: r.Records) -> Record:
    """`sentence` has a {}, for what `subject` is called."""
    conflict = Conflict(
        id=secrets.token_hex(8),
        description=sentence.format(_called(list(subject.values()))),
        lost=_parents_first(lost),
        create_time=datetime.now(UTC),
    )
    return r.record_of(r.CONFLICT, conflict)


def _called(records: Sequence[Record]) -> str:
    first, kind = records[0], records[0].WhichOneof("value")
    if kind == r.NODE:
        what = described(first.node.element)
    elif kind in (r.NOTE, r.THEME):
        what = "a note" if kind == r.NOTE else "the theme"
    else:
        noun = {r.COLOR: "colour", r.ORIGINAL: "image"}.get(kind, kind.replace("_", " "))
        what = f"the {noun} “{getattr(first, kind).name}”"
    return what + f" and {len(records) - 1} more" * (len(records) > 1)


def _parents_first(records: r.Records) -> list[Record]:
    tree = r.Tree(records)
    nodes = r.values_of(records, r.NODE)
    roots = [node for node in nodes if not r.node_of(records, node.parent)]
    keys = [r.key_of(r.NODE, node.element.id) for node in tree.walk(roots)]
    return [records[key] for key in dict.fromkeys([*keys, *records])]
