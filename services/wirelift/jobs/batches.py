"""What callers do with jobs: the ledger and the storage, kept in step."""

import hashlib
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from google.protobuf import json_format

from wirelift.core.errors import InputError, NotFoundError, UnavailableError
from wirelift.core.limits import MAX_IMAGE_NAME_LENGTH, MAX_NAME_LENGTH, check_image_bytes
from wirelift.core.options import ParseOptions
from wirelift.jobs.job import OPEN, Item, Job
from wirelift.jobs.ledger import Ledger, job_id_of
from wirelift.jobs.storage import Storage
from wirelift.v1.component_pb2 import Document

_LONGEST_ERROR = 1_000  # characters
_DEFAULT_PAGE, _LARGEST_PAGE = 100, 500


@dataclass(frozen=True)
class Batches:
    ledger: Ledger
    storage: Storage
    retention_seconds: float
    on_new_work: Callable[[], None]

    def create(self, request_id: str, name: str, options: ParseOptions) -> Job:
        if max(len(request_id), len(name)) > MAX_NAME_LENGTH:
            raise InputError(
                f"a job's name and request id have at most {MAX_NAME_LENGTH} characters"
            )
        request_id = request_id or secrets.token_hex()
        self.storage.mark(job_id_of(request_id))  # first, so that its refusal leaves no job
        return self.ledger.create(request_id, name, options)

    def upload(self, job_id: str, name: str, image: bytes, error: str = "") -> None:
        if not 0 < len(name) <= MAX_IMAGE_NAME_LENGTH:
            raise InputError(
                f"an image needs a name, of at most {MAX_IMAGE_NAME_LENGTH:,} characters"
            )
        job, digest = self.ledger.get(job_id), ""
        try:
            check_image_bytes(len(image))
        except InputError as refusal:
            error = error or str(refusal)
        if not error:
            digest = hashlib.sha256(image).hexdigest()
        if digest and job.state == OPEN:  # the file first, so that a worker never lacks it
            self.storage.put_image(job_id, digest, image)
        try:
            self.ledger.add(job_id, name, digest, error[:_LONGEST_ERROR])
        except NotFoundError:  # it was deleted meanwhile
            self.storage.delete(job_id)
            raise
        self.on_new_work()

    def jobs(self, offset: int, page_size: int) -> list[Job]:
        return self.ledger.jobs(offset, _page(page_size))

    def results(
        self, job: Job, offset: int, page_size: int, with_documents: bool
    ) -> Iterator[tuple[Item, Document | None]]:
        """Each finished item, with its document. That is read only when it is reached."""
        for item in self.ledger.finished_items(job, offset, _page(page_size)):
            document = None
            try:
                if with_documents and not item.error:
                    document = _document(self.storage.result(job.id, item.number))
            except NotFoundError as loss:
                item.error = str(loss)
            yield item, document

    def image(self, job_id: str, name: str) -> bytes:
        if not (item := self.ledger.item(job_id, name)).digest:
            raise NotFoundError(f"it was never uploaded: {item.error}")
        return self.storage.image(job_id, item.digest)

    def delete(self, job_id: str) -> None:
        """The record goes late, so that a crash leaves something to delete again."""
        self.ledger.get(job_id)
        with suppress(UnavailableError):  # on a full disk, nothing is recorded until the files go
            self.ledger.cancel(job_id)
        self.storage.delete(job_id)
        self.ledger.delete(job_id)
        self.storage.delete(job_id)  # what a worker or an upload wrote in between

    def delete_expired(self) -> None:
        for job_id in self.ledger.idle_for(self.retention_seconds):
            with suppress(NotFoundError):
                self.delete(job_id)


def _document(json: bytes) -> Document:
    with suppress(json_format.ParseError, UnicodeError):
        if (document := json_format.Parse(json, Document())).width:
            return document
    raise NotFoundError("its stored result is damaged, or is from a later Wirelift")


def _page(asked: int) -> int:
    return min(asked or _DEFAULT_PAGE, _LARGEST_PAGE)
