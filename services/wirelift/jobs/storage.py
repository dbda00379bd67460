"""Jobs' images and results, in a folder or in S3-compatible storage. Clients name no path."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

from obstore.exceptions import BaseError
from obstore.store import LocalStore, S3Store

from wirelift.components.errors import InputError, NotFoundError, UnavailableError

_MARKER = "job"
_LAYOUT = "v1"  # the first step of every key, so that a later layout can stand beside this one


class Storage:
    def __init__(self, location: str) -> None:
        """`location` is a folder, or s3://BUCKET/PREFIX with the usual AWS_* variables."""
        self._store: LocalStore | S3Store
        if location.startswith("s3://"):
            with _translated():
                self._store = S3Store.from_url(
                    location,
                    retry_config={"max_retries": 2, "retry_timeout": timedelta(seconds=20)},
                )
        elif "://" in location:
            raise InputError("the storage must be a folder, or s3://BUCKET/PREFIX")
        else:
            Path(location).mkdir(0o700, parents=True, exist_ok=True)
            self._store = LocalStore(Path(location).resolve(), automatic_cleanup=True)

    def mark(self, job_id: str) -> None:
        """So that a lost file can be told from a worker that looks in the wrong place."""
        self._put(f"{job_id}/{_MARKER}", job_id.encode())

    def put_image(self, job_id: str, digest: str, image: bytes) -> None:
        self._put(f"{job_id}/images/{digest}", image)

    def image(self, job_id: str, digest: str) -> bytes:
        try:
            return self._get(f"{job_id}/images/{digest}")
        except NotFoundError:
            self._check_has(job_id)
            raise

    def put_result(self, job_id: str, number: int, json: bytes) -> None:
        self._put(f"{job_id}/results/{number}.json", json)

    def result(self, job_id: str, number: int) -> bytes:
        return self._get(f"{job_id}/results/{number}.json")

    def delete(self, job_id: str) -> None:
        with _translated():
            for files in self._store.list(f"{_LAYOUT}/{job_id}", chunk_size=500):
                try:
                    self._store.delete([file["path"] for file in files])
                except FileNotFoundError:  # another process is deleting it too
                    return self.delete(job_id)
        return None

    def _check_has(self, job_id: str) -> None:
        try:
            self._get(f"{job_id}/{_MARKER}")
        except NotFoundError:
            raise UnavailableError("the job isn't in this storage; see --storage") from None

    def _put(self, key: str, data: bytes) -> None:
        with _translated():
            self._store.put(f"{_LAYOUT}/{key}", data, use_multipart=False)

    def _get(self, key: str) -> bytes:
        with _translated():
            try:
                return bytes(self._store.get(f"{_LAYOUT}/{key}").bytes())
            except FileNotFoundError as error:
                raise NotFoundError("its file is no longer in the storage") from error


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except (BaseError, OSError) as error:
        raise UnavailableError(f"the storage can't be used ({type(error).__name__})") from error
