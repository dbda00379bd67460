"""Files too large for one message, kept in parts in the storage, where any replica finds them."""

import re
import secrets
from datetime import UTC, datetime, timedelta
from typing import IO

from wirelift.core.deadlines import check_deadline
from wirelift.core.errors import InputError, NotFoundError
from wirelift.core.limits import MAX_ARCHIVE_BYTES, PART_BYTES
from wirelift.projects.archive import TOO_LARGE
from wirelift.projects.store import check_id
from wirelift.storage import ObjectStore

_FOLDER = "parts"  # too short to be a project's id
_KEPT_FOR = timedelta(hours=6)
# The export, the part, and the last part.
_TOKEN = re.compile(r"([0-9a-f]{16})-(\d{1,4})-(\d{1,4})")
_MOST_PARTS = 10_000


class Transfers:
    def __init__(self, objects: ObjectStore) -> None:
        self._objects = objects

    def first_part(self, project_id: str, file: IO[bytes]) -> tuple[bytes, str]:
        """And the token for the next, if there is one."""
        file.seek(0)
        first, name, last = file.read(PART_BYTES), secrets.token_hex(8), 0
        while content := file.read(PART_BYTES):
            check_deadline()
            self._objects.put(_key(project_id, name, last := last + 1), content)
        if last:
            self._delete_old()
        return first, f"{name}-1-{last}" if last else ""

    def next_part(self, project_id: str, token: str) -> tuple[bytes, str]:
        if not (found := _TOKEN.fullmatch(token)):
            raise InputError("the part's token isn't one that an export gave")
        name, number, last = found[1], int(found[2]), int(found[3])
        try:
            content = self._objects.get(_key(project_id, name, number))
        except NotFoundError:
            raise NotFoundError("that export is no longer kept; start it again") from None
        return content, f"{name}-{number + 1}-{last}" if number < last else ""

    def keep_upload(self, project_id: str, number: int, content: bytes) -> None:
        if len(content) > PART_BYTES:
            raise InputError(f"a part is over the limit of {PART_BYTES // 10**6} MB")
        if number >= _MOST_PARTS or number * len(content) > MAX_ARCHIVE_BYTES:
            raise InputError(TOO_LARGE)
        self._objects.put(_key(project_id, "upload", number), content)
        if not number:
            self._delete_old()

    def read_upload(self, project_id: str, parts: int, out: IO[bytes]) -> None:
        for number in range(parts):
            check_deadline()
            try:
                out.write(self._objects.get(_key(project_id, "upload", number)))
            except NotFoundError:
                raise InputError(f"part {number} of the file hasn't come; send it again") from None
            if out.tell() > MAX_ARCHIVE_BYTES:
                raise InputError(TOO_LARGE)

    def delete(self, project_id: str) -> None:
        check_id(project_id)
        self._objects.delete_folder(f"{_FOLDER}/{project_id}")

    def _delete_old(self) -> None:
        for part in self._objects.list(_FOLDER):
            if datetime.now(UTC) - part.modified > _KEPT_FOR:
                self._objects.delete(part.key)


def _key(project_id: str, name: str, number: int) -> str:
    check_id(project_id)
    return f"{_FOLDER}/{project_id}/{name}-{number}"
