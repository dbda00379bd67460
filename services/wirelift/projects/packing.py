"""Stored messages as bytes. Gzip's checksum tells a damaged file from a short one."""

import gzip
import hashlib
import zlib
from typing import TypeVar

from google.protobuf.message import DecodeError

from wirelift.core.design import picture_hash
from wirelift.core.errors import ServerError
from wirelift.core.limits import MAX_MESSAGE_BYTES
from wirelift.projects.state import FORMAT
from wirelift.v1 import stored_project_pb2 as stored

_Stored = TypeVar(
    "_Stored",
    stored.StoredHead,
    stored.StoredRevision,
    stored.StoredSnapshot,
    stored.StoredDocument,
)
_MOST_UNPACKED_BYTES = 2 * MAX_MESSAGE_BYTES  # a revision may replace all of a project
_PICTURE_DIGITS = len(picture_hash(b""))
_GZIP_BITS = 16 + zlib.MAX_WBITS
DAMAGED = "one of the project's files is damaged; restore the storage from a backup"


class DamagedError(ServerError):
    """A stored file isn't as it was written."""


def packed(message: _Stored) -> bytes:
    return gzip.compress(message.SerializeToString(deterministic=True), 1, mtime=0)


def unpacked(kind: type[_Stored], data: bytes) -> _Stored:
    unpacking = zlib.decompressobj(_GZIP_BITS)
    try:
        message = kind.FromString(unpacking.decompress(data, _MOST_UNPACKED_BYTES))
    except (zlib.error, DecodeError) as error:
        raise DamagedError(DAMAGED) from error
    if not (unpacking.eof and message.format):
        raise DamagedError(DAMAGED)
    if message.format > FORMAT:
        raise ServerError("the project was stored by a later Wirelift; upgrade this server")
    return message


def file_hash(content: bytes) -> str:
    """A picture's hash is the start of this."""
    return hashlib.sha256(content).hexdigest()


def is_picture(name: str) -> bool:
    return len(name) == _PICTURE_DIGITS
