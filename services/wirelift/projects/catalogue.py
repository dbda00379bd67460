"""Make, list, copy, import, share and remove projects."""

import hmac
import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from tempfile import TemporaryFile

from wirelift.core.errors import InputError, NotFoundError
from wirelift.core.limits import MAX_NAME_LENGTH
from wirelift.projects import records as r
from wirelift.projects.archive import Archive, files_named_by
from wirelift.projects.checks import check_picture, checked_name
from wirelift.projects.merging import merge, read_patch, theme_records
from wirelift.projects.packing import DamagedError, is_picture
from wirelift.projects.state import State
from wirelift.projects.store import ProjectStore
from wirelift.projects.transfers import Transfers
from wirelift.v1.design_pb2 import Theme
from wirelift.v1.project_pb2 import Change, Project
from wirelift.v1.stored_project_pb2 import StoredRevision

_USUAL_PAGE, _LARGEST_PAGE = 100, 500
_PAGE_TOKEN = re.compile(r"(\d{1,20})-(.+)")  # the last project's time and id
_PLAY_PATH = re.compile(r"/play/([a-z0-9-]+)/[\w-]+", re.ASCII)
_COPY = " copy"


class Catalogue:
    def __init__(self, store: ProjectStore, transfers: Transfers) -> None:
        self._store, self._transfers = store, transfers

    def create(self, project_id: str, name: str) -> State:
        return self._store.create(_new(project_id, name), theme_records(Theme()))

    def page(self, size: int, token: str, deleted: bool) -> tuple[list[Project], str]:
        """And the token for the next, if there is one."""
        found = sorted((p for p in self._store.projects() if p.deleted == deleted), key=_place)
        if token:
            if not (last := _PAGE_TOKEN.fullmatch(token)):
                raise InputError("the page's token isn't one that a list gave")
            found = [project for project in found if _place(project) > (-int(last[1]), last[2])]
        page = found[: min(size or _USUAL_PAGE, _LARGEST_PAGE)]
        return page, f"{-_place(page[-1])[0]}-{page[-1].id}" if len(page) < len(found) else ""

    def update(
        self, project_id: str, name: str | None, deleted: bool | None, shared: bool | None
    ) -> Project:
        def change(state: State) -> StoredRevision | None:
            project = r.copied(state.project)
            if name is not None:
                project.name = checked_name(name)
            if deleted is not None:
                project.deleted = deleted
            if shared is not None:
                fresh = f"/play/{project_id}/{secrets.token_urlsafe(16)}"
                project.play_path = (project.play_path or fresh) if shared else ""
            return None if project == state.project else state.next_revision({}, project=project)

        return self._store.commit(project_id, change).project

    def shared_at(self, play_path: str) -> State:
        with suppress(NotFoundError):
            if found := _PLAY_PATH.fullmatch(play_path):
                state = self._store.load(found[1])
                if (
                    hmac.compare_digest(state.project.play_path, play_path)
                    and not state.project.deleted
                ):
                    return state
        raise NotFoundError("this prototype isn't shared, or is no longer")

    def duplicate(self, project_id: str, copy_id: str, name: str) -> Project:
        state = self._store.salvage(project_id)
        if copy_id == project_id:
            raise InputError("a copy needs an id of its own")
        name = name or (state.project.name[: MAX_NAME_LENGTH - len(_COPY)] + _COPY).strip()
        names = sorted(files_named_by(state.records.values()) & state.files)
        files = ((key, self._store.file(state, key)) for key in names)
        return self._store.create(_new(copy_id, name), state.records, files).project

    def purge(self, project_id: str) -> None:
        # An earlier try may have got part of the way, and one that is damaged can't be binned.
        with suppress(NotFoundError, DamagedError):
            if not self._store.load(project_id).project.deleted:
                raise InputError("only a project that is in the bin can be purged")
        self._store.purge(project_id)
        self._transfers.delete(project_id)

    def import_file(self, project_id: str, earlier_parts: int, last_part: bytes) -> Project:
        with suppress(NotFoundError):
            return self._store.load(project_id).project
        with TemporaryFile() as file:
            self._transfers.read_upload(project_id, earlier_parts, file)
            file.write(last_part)
            project = self._create_from(project_id, Archive(file))
        self._transfers.delete(project.id)
        return project

    def _create_from(self, project_id: str, archive: Archive) -> Project:
        contents = archive.contents()
        patch = read_patch([Change(after=record) for record in contents.records])
        records = r.edited({}, merge(State(""), 0, patch, archive.hashes, lambda _: {}))

        def files() -> Iterator[tuple[str, bytes]]:
            for name in sorted(files_named_by(records.values()) & archive.hashes):
                content = archive.file(name)
                if is_picture(name):
                    check_picture(name, content)
                yield name, content

        return self._store.create(_new(project_id, contents.name), records, files()).project


def _new(project_id: str, name: str) -> Project:
    return Project(id=project_id or secrets.token_hex(10), name=checked_name(name))


def _place(project: Project) -> tuple[int, str]:
    return -project.update_time.ToNanoseconds(), project.id
