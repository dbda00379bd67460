"""Files by key, in a folder or in S3-compatible storage."""

import errno
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from obstore.exceptions import (
    AlreadyExistsError,
    BaseError,
    PermissionDeniedError,
    UnauthenticatedError,
)
from obstore.store import LocalStore, S3Store

from wirelift.core.errors import InputError, NotFoundError, ServerError, UnavailableError

_PROBE = "probe"
_S3_VARIABLES = (
    "AWS_ENDPOINT",
    "AWS_ENDPOINT_URL",
    "AWS_ENDPOINT_URL_S3",
    "AWS_REGION",
    "AWS_DEFAULT_REGION",
    "AWS_ACCESS_KEY_ID",
    "AWS_SESSION_TOKEN",
)
_ENDPOINT = r"https?://([\w.-]+|\[[\da-fA-F:.]+\])(:\d{1,5})?(/[\w./~%-]*)?"


class Listed(NamedTuple):
    key: str
    version: str  # changes whenever the file does
    modified: datetime


class ObjectStore:
    def __init__(self, location: str, prefix: str) -> None:
        """`location` is a folder, or s3://BUCKET/PREFIX with the usual AWS_* variables."""
        self._store: LocalStore | S3Store
        self._prefix, self._folder, self._is_known_to_refuse = prefix, None, False
        if location.startswith("s3://"):
            self._store = _s3_store(location)
        elif "://" in location:
            raise InputError("the storage must be a folder, or s3://BUCKET/PREFIX")
        else:
            Path(location).mkdir(0o700, parents=True, exist_ok=True)
            self._folder = Path(location).resolve()
            self._store = LocalStore(self._folder)

    def get(self, key: str) -> bytes:
        with _translated():
            try:
                return bytes(self._store.get(self._path(key)).bytes())
            except FileNotFoundError as error:
                raise NotFoundError("its file is no longer in the storage") from error

    def put(self, key: str, data: bytes) -> None:
        with _translated():
            self._store.put(self._path(key), data, use_multipart=False)
            if self._folder:
                _flush(self._folder / self._path(key))

    def create(self, key: str, data: bytes) -> bool:
        """Put it unless the key is taken. Of several processes that try at once, one succeeds."""
        if self._folder:
            return self._create_in_folder(self._folder, key, data)
        # A server that ignores the condition would let one writer replace another's work unseen.
        if not self._is_known_to_refuse and all(self._create_in_s3(_PROBE, b"") for _ in range(2)):
            raise ServerError(
                "the S3 server ignores If-None-Match, so it can't keep projects safely"
            )
        self._is_known_to_refuse = True
        return self._create_in_s3(key, data)

    def list(self, folder: str) -> list[Listed]:
        with _translated():
            return [
                Listed(
                    file["path"].removeprefix(self._path("")),
                    file["e_tag"] or "",
                    file["last_modified"],
                )
                for file in self._store.list(self._path(folder)).collect()
            ]

    def delete(self, key: str) -> None:
        with _translated(), suppress(FileNotFoundError):
            self._store.delete(self._path(key))

    def delete_folder(self, folder: str) -> None:
        with _translated():
            if self._folder:
                _remove(self._folder / self._path(folder))
                return
            for files in self._store.list(self._path(folder), chunk_size=500):
                with suppress(FileNotFoundError):  # another process is deleting it too
                    self._store.delete([file["path"] for file in files])

    def _path(self, key: str) -> str:
        return f"{self._prefix}/{key}"

    def _create_in_s3(self, key: str, data: bytes) -> bool:
        with _translated(), suppress(AlreadyExistsError):
            self._store.put(self._path(key), data, mode="create", use_multipart=False)
            return True
        return False

    def _create_in_folder(self, folder: Path, key: str, data: bytes) -> bool:
        """It gets its name only once it is on the disk, since nothing could replace it later."""
        self.put(draft := f"{key}.{secrets.token_hex(8)}.draft", data)
        try:
            with _translated(), suppress(FileExistsError):
                os.link(folder / self._path(draft), folder / self._path(key))
                return True
            return False
        finally:
            self.delete(draft)


def _s3_store(location: str) -> S3Store:
    """What obstore would panic at, on its first request, is refused here."""
    given = {name: os.environ[name] for name in _S3_VARIABLES if name in os.environ}
    endpoints = {name: value for name, value in given.items() if "ENDPOINT" in name}
    for name, value in given.items():
        if not re.fullmatch("[!-~]*", value):
            raise InputError(f"{name} holds a space, a line break or a letter that isn't ASCII")
    for name, value in endpoints.items():
        if not re.fullmatch(_ENDPOINT, value):
            raise InputError(f"{name} must be like https://HOST or http://HOST:PORT")
    is_plain = any(value.startswith("http://") for value in endpoints.values())
    is_allowed = is_plain and "AWS_ALLOW_HTTP" not in os.environ
    try:
        return S3Store.from_url(
            location,
            client_options={"allow_http": True} if is_allowed else None,
            retry_config={"max_retries": 2, "retry_timeout": timedelta(seconds=20)},
        )
    except (BaseError, ValueError) as error:
        raise InputError("the storage must be like s3://BUCKET/PREFIX; check AWS_* too") from error


def _flush(file: Path) -> None:
    """Otherwise a power cut can leave empty a file that was said to be stored."""
    with suppress(FileNotFoundError), file.open("rb+") as written:  # it may have been deleted
        os.fsync(written)


def _remove(folder: Path) -> None:
    """Unlike obstore's listing, this finds what an interrupted write has left."""
    while folder.exists():
        try:
            shutil.rmtree(folder)
        except OSError as error:  # another process may be deleting there too, or writing
            if error.errno not in (errno.ENOENT, errno.ENOTEMPTY):
                raise


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except (BaseError, OSError) as error:
        raise UnavailableError(f"the storage can't be used: {_cause_of(error)}") from error


def _cause_of(error: Exception) -> str:
    """Its own message runs to many lines, and may hold a signed URL."""
    text = str(error)
    if re.search("No space left|quota exceeded|not enough space|StorageFull", text, re.IGNORECASE):
        return "it is full; `wirelift jobs delete` makes room"
    if isinstance(error, PermissionDeniedError | UnauthenticatedError | PermissionError):
        return "access is denied"
    if "NoSuchBucket" in text:
        return "there is no such bucket"
    if "error sending request" in text:
        return "its server can't be reached"
    return type(error).__name__
