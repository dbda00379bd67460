"""The task: take the next image, parse it, and record the result. Running it again is harmless."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import tenacity

from wirelift.core.errors import (
    BusyError,
    DeniedError,
    InputError,
    NotServedError,
    ServerError,
    UnavailableError,
)
from wirelift.exports.json_file import result_json
from wirelift.jobs.ledger import MOST_ATTEMPTS, Claim, Ledger
from wirelift.jobs.storage import Storage
from wirelift.parsing.parts import Parser
from wirelift.rpc import calls, telemetry

LEASE_SECONDS = 15
_RETRY_SECONDS = 2
# A result in hand is worth waiting for Redis or the storage to come back.
_patiently = tenacity.retry(
    retry=tenacity.retry_if_exception_type(UnavailableError),
    wait=tenacity.wait_fixed(1),
    stop=tenacity.stop_after_delay(120),
    reraise=True,
)


class Task:
    def __init__(
        self,
        ledger: Ledger,
        storage: Storage,
        parser: Parser,
        are_services_up: Callable[[], bool] = lambda: True,
        lease_seconds: float = LEASE_SECONDS,
    ) -> None:
        self._ledger, self._storage, self._parser = ledger, storage, parser
        self._are_services_up, self._lease_seconds = are_services_up, lease_seconds
        self._is_in_doubt = True

    def run(self) -> bool:
        """False if no image was waiting. Raises UnavailableError while trying is no use."""
        # While a service is down, nothing is taken, so an outage costs no image its attempts.
        if self._is_in_doubt and not self._are_services_up():
            raise UnavailableError("a service that parsing needs is down")
        self._is_in_doubt = False
        if (claim := self._ledger.claim(self._lease_seconds)) is None:
            return False
        started = time.monotonic()
        with (
            calls.with_request_id(f"{claim.job_id}:{claim.item.number}"),
            calls.ranked(is_batch=True),
        ):
            outcome = self._attempt(claim)
            telemetry.IMAGES.labels(outcome).inc()
            telemetry.log("image", outcome=outcome, ms=round((time.monotonic() - started) * 1000))
        return True

    def _attempt(self, claim: Claim) -> str:
        try:
            with self._holding(claim):
                error = self._work_on(claim)
                if not _patiently(self._ledger.finish)(claim, error):
                    self._storage.delete(claim.job_id)
        except ServerError as trouble:
            # A service that falls over in mid-call may have been felled by this very image.
            is_blameless = isinstance(
                trouble, BusyError | DeniedError | NotServedError | _OutageError
            )
            self._is_in_doubt = True
            telemetry.log(
                "retry",
                logging.WARNING,
                cause=str(trouble) if is_blameless else type(trouble).__name__,
            )
            _patiently(self._ledger.hold)(claim, _RETRY_SECONDS, is_blameless)
            if is_blameless:
                time.sleep(_RETRY_SECONDS / 4)
            return "retried"
        return "failed" if error else "succeeded"

    def _work_on(self, claim: Claim) -> str:
        """Store the item's document, or else return its error."""
        job_id, options, item = claim
        if item.error:
            return item.error
        # Another worker may have met an outage that this one hasn't noticed yet.
        if item.attempts > 1 and not self._are_services_up():
            raise _OutageError("a service that parsing needs is down")
        if item.attempts > MOST_ATTEMPTS:
            return f"given up on: parsing it stopped a worker or a service {MOST_ATTEMPTS} times"
        try:
            with _as_outage():
                image = self._storage.image(job_id, item.digest)
            document = self._parser.parse(image, options)
        except InputError as refusal:
            return str(refusal)
        except ServerError:
            raise
        except Exception:
            telemetry.log_fault("fault")
            return f"a fault in Wirelift; request {calls.request_id()}"
        json = result_json(replace(document, image_name=item.name))
        with _as_outage():
            _patiently(self._storage.put_result)(job_id, item.number, f"{json}\n".encode())
        return ""

    @contextmanager
    def _holding(self, claim: Claim) -> Iterator[None]:
        """Renew the lease while this process lives. It is short, so a death costs little."""
        is_over = threading.Event()

        def renew() -> None:
            while not is_over.wait(self._lease_seconds / 4):
                with suppress(UnavailableError):
                    self._ledger.hold(claim, self._lease_seconds)

        thread = threading.Thread(target=renew, daemon=True)
        thread.start()
        try:
            yield
        finally:
            is_over.set()
            thread.join()


class _OutageError(UnavailableError):
    """One that this image can't have caused."""


@contextmanager
def _as_outage() -> Iterator[None]:
    try:
        yield
    except UnavailableError as error:
        raise _OutageError(str(error)) from error
