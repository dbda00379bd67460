"""A project at one revision."""

import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from wirelift.core.errors import InputError
from wirelift.core.limits import MAX_PROJECT_BYTES
from wirelift.projects.records import NODE, Edits, Records, copied, edited, values_of
from wirelift.v1.project_pb2 import Project, Update
from wirelift.v1.stored_project_pb2 import StoredReceipt, StoredRevision, StoredSnapshot

FORMAT = 1
# A request that comes again after this many others is merged again, which seldom changes anything.
_RECEIPTS_KEPT = 2_000


@dataclass(frozen=True)
class State:
    """The fields are those of `wirelift.v1.StoredSnapshot`, where each is described."""

    folder: str  # the first steps of its files' keys
    project: Project = field(default_factory=Project)
    records: Records = field(default_factory=dict)
    changed_at: Mapping[str, int] = field(default_factory=dict)
    files: frozenset[str] = frozenset()
    receipts: Mapping[str, StoredReceipt] = field(default_factory=dict)

    @property
    def revision(self) -> int:
        return self.project.revision

    def next_revision(
        self,
        edits: Edits,
        files: Collection[str] = (),
        receipt: StoredReceipt | None = None,
        project: Project | None = None,
    ) -> StoredRevision:
        edits = {key: record for key, record in edits.items() if record != self.records.get(key)}
        records = edited(self.records, edits)
        size = _size(records)
        if size > MAX_PROJECT_BYTES and size > _size(self.records):
            raise InputError(
                f"the project would be over the limit of {MAX_PROJECT_BYTES // 10**6} MB, "
                "not counting its images"
            )
        nodes = values_of(records, NODE)
        screens = [(node.order, node.element.id) for node in nodes if not node.parent]
        project = copied(
            project or self.project,
            revision=self.revision + 1,
            screen_count=len(screens),
            first_screen=min(screens, default=(0, ""))[1],
            doubtful_count=sum(node.element.doubtful for node in nodes),
        )
        project.update_time.FromNanoseconds(time.time_ns())
        return StoredRevision(
            format=FORMAT,
            project=project,
            records=filter(None, edits.values()),
            removed=[self.records[key] for key, record in edits.items() if not record],
            files=sorted(set(files) - self.files),
            receipt=receipt,
        )

    def after(self, revisions: Sequence[StoredRevision]) -> "State":
        if not revisions:
            return self
        records, changed_at = dict(self.records), dict(self.changed_at)
        receipts = dict(self.receipts)
        for revision in revisions:
            for record in (*revision.removed, *revision.records):
                changed_at[record.key] = revision.project.revision
            for record in revision.removed:
                del records[record.key]
            records |= {record.key: record for record in revision.records}
            if revision.HasField("receipt"):
                receipts[revision.receipt.request_id] = revision.receipt
        return State(
            self.folder,
            revisions[-1].project,
            records,
            changed_at,
            self.files.union(*(revision.files for revision in revisions)),
            dict(list(receipts.items())[-_RECEIPTS_KEPT:]),
        )

    def update_since(self, revision: int, also: Iterable[str] = ()) -> Update:
        """A caller may be ahead of a project that was restored from a backup."""
        if not 0 < revision <= self.revision:
            return Update(project=self.project, records=self.records.values(), whole=True)
        changed = self.changed_at.items() if revision < self.revision else ()
        keys = dict.fromkeys([*(key for key, at in changed if at > revision), *also])
        return Update(
            project=self.project,
            records=[self.records[key] for key in keys if key in self.records],
            removed=[key for key in keys if key not in self.records],
        )

    def snapshot(self) -> StoredSnapshot:
        return StoredSnapshot(
            format=FORMAT,
            project=self.project,
            records=self.records.values(),
            changed_at=self.changed_at,
            files=sorted(self.files),
            receipts=self.receipts.values(),
        )

    @classmethod
    def from_snapshot(cls, folder: str, snapshot: StoredSnapshot) -> "State":
        return cls(
            folder,
            snapshot.project,
            {record.key: record for record in snapshot.records},
            dict(snapshot.changed_at),
            frozenset(snapshot.files),
            {receipt.request_id: receipt for receipt in snapshot.receipts},
        )


def _size(records: Records) -> int:
    return sum(record.ByteSize() for record in records.values())
