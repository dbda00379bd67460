"""Jobs' images and results, in a folder or in S3-compatible storage. Clients name no path."""

import hashlib

from wirelift.core.errors import NotFoundError, UnavailableError
from wirelift.storage import ObjectStore

_MARKER = "job"
_LAYOUT = "v1"  # the first step of every key, so that a later layout can stand beside this one


class Storage:
    def __init__(self, location: str) -> None:
        self._files = ObjectStore(location, _LAYOUT)

    def mark(self, job_id: str) -> None:
        """So that a lost file can be told from a worker that looks in the wrong place."""
        self._files.put(f"{job_id}/{_MARKER}", job_id.encode())

    def put_image(self, job_id: str, digest: str, image: bytes) -> None:
        self._files.put(f"{job_id}/images/{digest}", image)

    def image(self, job_id: str, digest: str) -> bytes:
        try:
            image = self._files.get(f"{job_id}/images/{digest}")
        except NotFoundError:
            self._check_has(job_id)
            raise
        if hashlib.sha256(image).hexdigest() != digest:
            raise NotFoundError("its file in the storage is damaged; submit it again")
        return image

    def put_result(self, job_id: str, number: int, json: bytes) -> None:
        self._files.put(f"{job_id}/results/{number}.json", json)

    def result(self, job_id: str, number: int) -> bytes:
        return self._files.get(f"{job_id}/results/{number}.json")

    def delete(self, job_id: str) -> None:
        self._files.delete_folder(job_id)

    def _check_has(self, job_id: str) -> None:
        try:
            self._files.get(f"{job_id}/{_MARKER}")
        except NotFoundError:
            raise UnavailableError("the job isn't in this storage; see --storage") from None
