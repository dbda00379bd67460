"""A server's memory and cores, shared among the calls that run. A batch's calls come second."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from wirelift.core import sharing
from wirelift.core.deadlines import check_deadline
from wirelift.core.errors import BusyError
from wirelift.rpc import telemetry
from wirelift.rpc.calls import POLL_SECONDS

BUSY = "the server is busy; try again shortly"
BATCH_WAIT_SECONDS = 60
# For one image, so that a batch goes on under a steady stream of other calls.
_MOST_PAUSE_SECONDS = 10
# Of the memory. The rest is kept for small calls that someone waits for.
_LARGEST_SHARE = 0.75


class Capacity:
    def __init__(self, memory: float = math.inf, most_wait_seconds: float = math.inf) -> None:
        """`memory` is in bytes. A call that needs more than all of it still runs, in its turn."""
        self._memory, self._most_wait_seconds = memory, most_wait_seconds
        self._changed, self._shares = threading.Condition(), set[CallShare]()

    def wait_seconds(self, is_batch: bool) -> float:
        return BATCH_WAIT_SECONDS if is_batch else self._most_wait_seconds

    @contextmanager
    def share(self, is_batch: bool) -> Iterator["CallShare"]:
        share = CallShare(self, is_batch)
        with self._changed:
            self._shares.add(share)
        try:
            with sharing.using(share):
                yield share
        finally:
            with self._changed:
                self._shares.remove(share)
                self._announce()

    def resize(self, share: "CallShare", kept: float, wanted: float) -> None:
        """While it waits for `wanted` bytes, it holds `kept`."""
        wanted = min(wanted, _LARGEST_SHARE * self._memory)
        with self._changed:
            share.size, share.waiting_since = min(kept, wanted), time.monotonic()
            self._announce()
            wait_until(
                self._changed,
                lambda: wanted <= share.size or self._has_room(share, wanted),
                self.wait_seconds(share.is_batch),
            )
            share.size, share.waiting_since = wanted, math.inf
            self._announce()

    def _has_room(self, share: "CallShare", wanted: float) -> bool:
        others = self._shares - {share}
        if share.is_batch and any(other.is_waiting and not other.is_batch for other in others):
            return False
        batch = [other for other in others if other.is_batch and share.is_batch]
        # A batch never lets up, so its large images would wait for ever if small ones could pass.
        if any(other.waiting_since < share.waiting_since for other in batch):
            return False
        # If all who hold memory are waiting for more, one must go first.
        if all(other.is_waiting for other in others if other.size):
            return True
        return (
            wanted + sum(other.size for other in others) <= self._memory
            and wanted + sum(other.size for other in batch) <= _LARGEST_SHARE * self._memory
        )

    def pause(self, most_seconds: float) -> None:
        """Until no call runs that someone waits for."""
        with self._changed:
            self._changed.wait_for(
                lambda: all(share.is_batch or share.is_waiting for share in self._shares),
                most_seconds,
            )

    def _announce(self) -> None:
        telemetry.CALL_MEMORY.set(sum(share.size for share in self._shares))
        self._changed.notify_all()


class CallShare:
    def __init__(self, capacity: Capacity, is_batch: bool) -> None:
        self.is_batch, self.size = is_batch, 0.0
        self.waiting_since = math.inf  # by time.monotonic, while it waits for memory
        self._capacity, self._request_size = capacity, 0
        self._pause_seconds_left = float(_MOST_PAUSE_SECONDS)

    @property
    def is_waiting(self) -> bool:
        return self.waiting_since < math.inf

    def hold_request(self, size: int) -> None:
        """Memory that every step needs besides its own."""
        self._request_size = size
        self._capacity.resize(self, 0, size)

    def expect_memory(self, size: int) -> None:
        self._capacity.resize(self, self._request_size, self._request_size + size)

    def give_way(self) -> None:
        if self.is_batch and not self.is_waiting and self._pause_seconds_left > 0:
            started = time.monotonic()
            self._capacity.pause(self._pause_seconds_left)
            self._pause_seconds_left -= time.monotonic() - started


def wait_until(changed: threading.Condition, is_done: Callable[[], bool], seconds: float) -> None:
    """With `changed` held. Raises BusyError after `seconds`."""
    end = time.monotonic() + seconds
    while not is_done():
        check_deadline()
        if time.monotonic() >= end:
            raise BusyError(BUSY)
        changed.wait(POLL_SECONDS)
