"""A whole project as one file: a zip of project.json and files/HASH."""

import json
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO

from google.protobuf import json_format

from wirelift.core.errors import InputError
from wirelift.core.limits import MAX_ARCHIVE_BYTES, MAX_ARCHIVE_FILES, MAX_IMAGE_BYTES
from wirelift.core.sharing import expect_memory
from wirelift.projects import records as r
from wirelift.projects.packing import file_hash
from wirelift.projects.state import FORMAT
from wirelift.v1.project_pb2 import Record
from wirelift.v1.stored_project_pb2 import ProjectFile

_CONTENTS = "project.json"
_FILE = re.compile(r"files/([0-9a-f]{16}|[0-9a-f]{64})")
_MOST_JSON_BYTES = 100_000_000
_BYTES_HELD_A_BYTE = 15  # while JSON is parsed
_NOT_OURS = "this isn't a Wirelift project file, or it is damaged"
TOO_LARGE = f"a project's file can't be over {MAX_ARCHIVE_BYTES // 10**9} GB"


def files_named_by(records: Iterable[Record]) -> set[str]:
    names: set[str] = set()
    for record in records:
        original = record.original
        names |= {record.node.element.picture, original.file_hash, original.document_hash}
        names |= files_named_by(record.conflict.lost)
    return names - {""}


def write_archive(
    name: str, records: r.Records, files: Iterable[tuple[str, bytes]], out: IO[bytes]
) -> None:
    contents = ProjectFile(format=FORMAT, name=name, records=records.values())
    with zipfile.ZipFile(out, "w") as archive:
        text = json_format.MessageToJson(contents, indent=None)
        archive.writestr(_CONTENTS, text, zipfile.ZIP_DEFLATED)
        for key, content in files:
            archive.writestr(f"files/{key}", content)
            if out.tell() > MAX_ARCHIVE_BYTES or len(archive.filelist) > MAX_ARCHIVE_FILES:
                raise InputError(f"{TOO_LARGE}, or hold over {MAX_ARCHIVE_FILES:,} files")


class Archive:
    """Nothing in it is ever used as a path."""

    def __init__(self, file: IO[bytes]) -> None:
        with _as_damage():
            self._zip = zipfile.ZipFile(file)
        entries = self._zip.infolist()
        if len(entries) > MAX_ARCHIVE_FILES:
            raise InputError(f"a project's file can't hold over {MAX_ARCHIVE_FILES:,} files")
        if sum(entry.file_size for entry in entries) > MAX_ARCHIVE_BYTES:
            raise InputError(f"{TOO_LARGE}, once it is unpacked")
        self.hashes = {found[1] for entry in entries if (found := _FILE.fullmatch(entry.filename))}

    def contents(self) -> ProjectFile:
        text = self._read(_CONTENTS, _MOST_JSON_BYTES)
        expect_memory(_BYTES_HELD_A_BYTE * len(text))
        with _as_damage():
            fields = json.loads(text)
            is_later = fields["format"] > FORMAT
        if is_later:
            raise InputError("the project was exported by a later Wirelift; upgrade this one")
        with _as_damage():
            return json_format.ParseDict(fields, ProjectFile())

    def file(self, name: str) -> bytes:
        content = self._read(f"files/{name}", MAX_IMAGE_BYTES)
        if not file_hash(content).startswith(name):
            raise InputError(_NOT_OURS)
        return content

    def _read(self, name: str, most_bytes: int) -> bytes:
        with _as_damage():
            entry = self._zip.getinfo(name)
        if entry.file_size > most_bytes:
            raise InputError(f"it holds a file that is over the limit of {most_bytes // 10**6} MB")
        # Only with these does zipfile stop unpacking at the size that is asked for.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(_NOT_OURS)
        with _as_damage(), self._zip.open(entry) as file:
            return file.read(entry.file_size + 1)


@contextmanager
def _as_damage() -> Iterator[None]:
    kinds = (ValueError, LookupError, TypeError, RuntimeError, EOFError, OSError)
    try:
        yield
    except (*kinds, zipfile.BadZipFile, zlib.error, json_format.ParseError) as error:
        raise InputError(_NOT_OURS) from error
