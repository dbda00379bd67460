"""The call that this thread is serving. Its id and deadline go on to the calls that it makes."""

import re
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

REQUEST_ID_KEY = "x-request-id"
_LONGEST_SECONDS = 300


class Call(NamedTuple):
    id: str
    deadline: float  # by time.monotonic


_current: ContextVar[Call | None] = ContextVar("call", default=None)


@contextmanager
def within_call(offered_id: str, seconds: float | None = None) -> Iterator[str]:
    """Ids are logged, so one that could be anything but an id is replaced."""
    is_plain = re.fullmatch(r"[\w.:-]{1,80}", offered_id, re.ASCII)
    call_id = offered_id if is_plain else secrets.token_hex(8)
    limit = _LONGEST_SECONDS if seconds is None else min(seconds, _LONGEST_SECONDS)
    token = _current.set(Call(call_id, time.monotonic() + limit))
    try:
        yield call_id
    finally:
        _current.reset(token)


def request_id() -> str:
    return call.id if (call := _current.get()) else ""


def seconds_left() -> float:
    return (
        max(call.deadline - time.monotonic(), 0) if (call := _current.get()) else _LONGEST_SECONDS
    )
