"""Projects in an object store, which any number of processes may share.

index/ID                 for lists, and for when the head is damaged; it may lag
ID/head                  names the FOLDER; the project exists once this does
ID/FOLDER/log/REVISION   written once and never changed, so two writers can't both have a number
ID/FOLDER/snapshot       some earlier revision, whole
ID/FOLDER/files/HASH     originals, their documents, and pictures
"""

import re
import secrets
import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

from wirelift.core.deadlines import check_deadline
from wirelift.core.errors import InputError, NotFoundError
from wirelift.projects.packing import DAMAGED, DamagedError, file_hash, packed, unpacked
from wirelift.projects.records import Records
from wirelift.projects.state import FORMAT, State
from wirelift.storage import Listed, ObjectStore
from wirelift.v1.project_pb2 import Project
from wirelift.v1.stored_project_pb2 import StoredHead, StoredRevision, StoredSnapshot

_LAYOUT = "projects/v1"
_ID = re.compile(r"[a-z0-9-]{8,64}")
_REVISIONS_A_SNAPSHOT = 50
_STATES_KEPT = 16  # projects in memory
_READS_AT_ONCE = 16
_DAMAGED_LOG = (
    "one of the project's stored changes is damaged or missing; "
    "a duplicate of the project will have all that came before it"
)


def check_id(project_id: str) -> None:
    if not _ID.fullmatch(project_id):
        raise InputError("a project's id is from 8 to 64 lower-case letters, digits and hyphens")


class ProjectStore:
    def __init__(self, location: str) -> None:
        self.objects = ObjectStore(location, _LAYOUT)
        self._states: dict[str, State] = {}
        self._listed: dict[Listed, Project] = {}
        self._lock, self._threads = threading.Lock(), ThreadPoolExecutor(_READS_AT_ONCE)

    def create(
        self, project: Project, records: Records, files: Iterable[tuple[str, bytes]] = ()
    ) -> State:
        """If its id is taken, give that project. Nobody sees one that is half made."""
        check_id(project.id)
        with suppress(NotFoundError):
            return self._indexed(self.load(project.id))
        empty = State(f"{project.id}/{secrets.token_hex(8)}")
        try:
            hashes = []
            for name, content in files:  # one at a time, since they may not all fit in memory
                check_deadline()
                self.objects.put(_file_key(empty, name), content)
                hashes.append(name)
            first = empty.next_revision(dict(records), hashes, project=project)
            first.project.create_time.FromNanoseconds(time.time_ns())
            self.objects.put(_log_key(empty.folder, 1), packed(first))
        except Exception:
            self.objects.delete_folder(empty.folder)
            raise
        self.objects.create(f"{project.id}/head", _head(empty.after([first])))
        if self._folder_of(project.id) != empty.folder:  # another process came first
            self.objects.delete_folder(empty.folder)
        return self._indexed(self.load(project.id))

    def load(self, project_id: str) -> State:
        folder = self._folder_of(project_id)
        if known := self._states.get(folder):
            state = known.after(list(self._log_after(folder, known.revision)))
        else:
            # A gap in the log would pass for its end, and the next save would fill it.
            names = (entry.key.rpartition("/")[2] for entry in self.objects.list(f"{folder}/log"))
            last = max(map(int, filter(str.isdigit, names)), default=1)
            if (state := self._last_sound(folder)).revision < last:
                raise DamagedError(_DAMAGED_LOG)
        with self._lock:
            self._states.pop(folder, None)
            self._states[folder] = state
            if len(self._states) > _STATES_KEPT:
                del self._states[next(iter(self._states))]
        return state

    def salvage(self, project_id: str) -> State:
        """As `load`; but if the log is damaged, the last revision before that."""
        with suppress(DamagedError):
            return self.load(project_id)
        if not (state := self._last_sound(self._folder_of(project_id))).revision:
            raise DamagedError(DAMAGED)
        return state

    def commit(self, project_id: str, change: Callable[[State], StoredRevision | None]) -> State:
        """`change` runs again, on the newer state, whenever another writer came first."""
        while True:
            check_deadline()
            state = self.load(project_id)
            if (revision := change(state)) is None:
                return self._indexed(state)  # the request's first try may have ended before that
            if self.objects.create(_log_key(state.folder, state.revision + 1), packed(revision)):
                state = state.after([revision])
                if state.revision % _REVISIONS_A_SNAPSHOT == 0:
                    self.objects.put(f"{state.folder}/snapshot", packed(state.snapshot()))
                return self._indexed(state)

    def removed_with(self, state: State, key: str) -> Records:
        """A record that is gone, and all that went in the same revision, as they last were."""
        if key in state.records or key not in state.changed_at:
            return {}
        data = self.objects.get(_log_key(state.folder, state.changed_at[key]))
        return {record.key: record for record in unpacked(StoredRevision, data).removed}

    def put_files(self, state: State, files: Mapping[str, bytes]) -> None:
        def put(name: str) -> None:
            self.objects.put(_file_key(state, name), files[name])

        list(self._threads.map(put, files.keys() - state.files))

    def file(self, state: State, name: str) -> bytes:
        if name not in state.files:
            raise NotFoundError("the project has no such picture or file")
        with suppress(NotFoundError):
            content = self.objects.get(_file_key(state, name))
            if file_hash(content).startswith(name):
                return content
        raise DamagedError(DAMAGED)

    def files(self, state: State, names: Collection[str]) -> Iterator[tuple[str, bytes]]:
        """In order. Only a few are read ahead."""
        waiting = list(names)
        for start in range(0, len(waiting), _READS_AT_ONCE):
            check_deadline()
            some = waiting[start : start + _READS_AT_ONCE]
            yield from self._threads.map(lambda name: (name, self.file(state, name)), some)

    def projects(self) -> list[Project]:
        """Only those that have changed since the last call are read."""
        entries, known = self.objects.list("index"), self._listed
        found = self._threads.map(lambda entry: known.get(entry) or self._summary(entry), entries)
        self._listed = listed = {e: one for e, one in zip(entries, found, strict=True) if one}
        return list(listed.values())

    def purge(self, project_id: str) -> None:
        check_id(project_id)
        self.objects.delete(f"{project_id}/head")
        self.objects.delete(f"index/{project_id}")
        self.objects.delete_folder(project_id)

    def _folder_of(self, project_id: str) -> str:
        with suppress(NotFoundError):
            if _ID.fullmatch(project_id):
                with suppress(DamagedError):
                    return unpacked(StoredHead, self.objects.get(f"{project_id}/head")).folder
                return self._indexed_folder(project_id)
        raise NotFoundError("there is no such project")

    def _indexed_folder(self, project_id: str) -> str:
        with suppress(NotFoundError):
            return unpacked(StoredHead, self.objects.get(f"index/{project_id}")).folder
        raise DamagedError(DAMAGED)

    def _last_sound(self, folder: str) -> State:
        state, revisions = State(folder), []
        with suppress(NotFoundError, DamagedError):  # the log has all that a snapshot has
            snapshot = unpacked(StoredSnapshot, self.objects.get(f"{folder}/snapshot"))
            state = State.from_snapshot(folder, snapshot)
        with suppress(DamagedError):
            for revision in self._log_after(folder, state.revision):
                revisions.append(revision)
        return state.after(revisions)

    def _log_after(self, folder: str, revision: int) -> Iterator[StoredRevision]:
        with suppress(NotFoundError):
            for number in count(revision + 1):
                yield unpacked(StoredRevision, self.objects.get(_log_key(folder, number)))

    def _indexed(self, state: State) -> State:
        self.objects.put(f"index/{state.project.id}", _head(state))
        return state

    def _summary(self, entry: Listed) -> Project | None:
        """Writers may reach the index out of turn, so the log has the last word."""
        project_id, project = entry.key.removeprefix("index/"), Project()
        try:
            folder = self._folder_of(project_id)
        except (NotFoundError, DamagedError):
            return None
        with suppress(NotFoundError, DamagedError):
            head = unpacked(StoredHead, self.objects.get(entry.key))
            project = head.project if head.folder == folder else project
        with suppress(DamagedError):  # it is listed as it last was, and fails when it is opened
            for revision in self._log_after(folder, project.revision):
                project = revision.project
        return project if project.revision else None


def _head(state: State) -> bytes:
    return packed(StoredHead(format=FORMAT, folder=state.folder, project=state.project))


def _log_key(folder: str, revision: int) -> str:
    return f"{folder}/log/{revision:010}"


def _file_key(state: State, name: str) -> str:
    return f"{state.folder}/files/{name}"
