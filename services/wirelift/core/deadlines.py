"""When the work of this thread stops being wanted. Long work calls `check_deadline` as it goes."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from wirelift.core.errors import CancelledError, DeadlineError
from wirelift.core.sharing import give_way

# A caller's clock starts before ours, so one that leaves this near the end has run out of time.
_SKEW_SECONDS = 0.5


class _Deadline(NamedTuple):
    at: float  # by time.monotonic
    is_cancelled: Callable[[], bool]


_NEVER = _Deadline(math.inf, lambda: False)
_current = ContextVar("deadline", default=_NEVER)


@contextmanager
def deadline(seconds: float, is_cancelled: Callable[[], bool] | None = None) -> Iterator[None]:
    token = _current.set(_Deadline(time.monotonic() + seconds, is_cancelled or _NEVER.is_cancelled))
    try:
        yield
    finally:
        _current.reset(token)


def seconds_left() -> float:
    return max(_current.get().at - time.monotonic(), 0)


def check_deadline() -> None:
    """Work can stop here, so it can also pause."""
    give_way()
    is_cancelled = _current.get().is_cancelled()
    if seconds_left() <= (_SKEW_SECONDS if is_cancelled else 0):
        raise DeadlineError("the deadline passed")
    if is_cancelled:
        raise CancelledError("the caller left")
