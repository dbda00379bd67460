"""A queue for one method, which refuses at once a call that it couldn't start in time."""

import statistics
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from wirelift.core.deadlines import check_deadline, seconds_left
from wirelift.core.errors import BusyError
from wirelift.rpc.capacity import BUSY, wait_until

_REMEMBERED_CALLS = 15


class Turns:
    def __init__(self, count: int, most_wait_seconds: float) -> None:
        self._count, self._most_wait_seconds = count, most_wait_seconds
        self._changed = threading.Condition()
        self._queue: list[object] = []  # in order of arrival; the first `count` are running
        self._durations = deque[float](maxlen=_REMEMBERED_CALLS)

    def check(self) -> None:
        """Raises BusyError if, by the usual length of a call, one that came now would be late."""
        with self._changed:
            rounds = len(self._queue) // self._count
            if rounds and self._durations:
                usual = statistics.median(self._durations)
                if rounds * usual > min(self._most_wait_seconds, seconds_left() - usual):
                    raise BusyError(BUSY)

    @contextmanager
    def take(self) -> Iterator[None]:
        with self._changed:
            self.check()
            self._queue.append(ticket := object())
        try:
            with self._changed:
                wait_until(
                    self._changed,
                    lambda: ticket in self._queue[: self._count],
                    self._most_wait_seconds,
                )
            check_deadline()
            started = time.monotonic()
            yield
            with self._changed:
                self._durations.append(time.monotonic() - started)
        finally:
            with self._changed:
                self._queue.remove(ticket)
                self._changed.notify_all()
