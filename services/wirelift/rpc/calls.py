"""The call that this thread is serving. The calls that it makes get its id, deadline and rank."""

import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from wirelift.core import deadlines

REQUEST_ID_KEY = "x-request-id"
BATCH_KEY = "wirelift-batch"  # with any value: nobody is waiting for this call
LONGEST_SECONDS = 300
POLL_SECONDS = 0.1  # how soon a call that is waiting notices that its caller has left

_id = ContextVar("request id", default="")
_is_batch = ContextVar("is batch", default=False)


@contextmanager
def with_request_id(offered_id: str) -> Iterator[str]:
    """Ids are logged, so one that could be anything but an id is replaced."""
    is_plain = re.fullmatch(r"[\w.:-]{1,80}", offered_id, re.ASCII)
    token = _id.set(offered_id if is_plain else secrets.token_hex(8))
    try:
        yield _id.get()
    finally:
        _id.reset(token)


@contextmanager
def within_call(
    offered_id: str, seconds: float | None, is_cancelled: Callable[[], bool] | None = None
) -> Iterator[str]:
    limit = LONGEST_SECONDS if seconds is None else min(seconds, LONGEST_SECONDS)
    with with_request_id(offered_id) as call_id, deadlines.deadline(limit, is_cancelled):
        yield call_id


@contextmanager
def ranked(is_batch: bool) -> Iterator[None]:
    token = _is_batch.set(is_batch)
    try:
        yield
    finally:
        _is_batch.reset(token)


def is_batch() -> bool:
    return _is_batch.get()


def request_id() -> str:
    return _id.get()


def seconds_left() -> float:
    return min(deadlines.seconds_left(), LONGEST_SECONDS)
