"""Room for a bounded number of calls, which silent callers can't keep from the others."""

import math
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass

from wirelift.core.deadlines import check_deadline
from wirelift.core.errors import BusyError
from wirelift.rpc.calls import POLL_SECONDS
from wirelift.rpc.capacity import BUSY

# gRPC shows only whole messages, so a slow upload looks silent. It goes only if room is short.
SILENT_SECONDS = 5


@dataclass(eq=False)
class _Place:
    is_lasting: bool
    silent_since: float = math.inf  # by time.monotonic, while it waits for a message


class Places:
    def __init__(self, count: int) -> None:
        self._count, self._taken, self._lock = count, set[_Place](), threading.Lock()
        # A read can't time out, so another thread makes it. It ends only after its call has.
        self._readers = ThreadPoolExecutor(2 * count)

    @contextmanager
    def admit(self, frames: Iterator[bytes], is_lasting: bool) -> Iterator[Iterator[bytes]]:
        """Hold a place, and give the call's messages. Raises BusyError if there is none."""
        place = self._take(is_lasting)
        try:
            yield self._arriving(frames, place)
        finally:
            with self._lock:
                self._taken.discard(place)

    def _take(self, is_lasting: bool) -> _Place:
        with self._lock:
            lasting = {place for place in self._taken if place.is_lasting}
            # Streams and batches last long, so they get only half of the places.
            if is_lasting and len(lasting) >= math.ceil(self._count / 2):
                self._put_out_one_of(lasting)
            elif len(self._taken) >= self._count:
                self._put_out_one_of(self._taken)
            self._taken.add(place := _Place(is_lasting))
            return place

    def _put_out_one_of(self, places: set[_Place]) -> None:
        quietest = min(places, key=lambda place: place.silent_since)
        if time.monotonic() - quietest.silent_since < SILENT_SECONDS:
            raise BusyError(BUSY)
        self._taken.remove(quietest)

    def _arriving(self, frames: Iterator[bytes], place: _Place) -> Iterator[bytes]:
        while True:
            place.silent_since = time.monotonic()
            reading = self._readers.submit(next, frames, None)
            while place in self._taken and not wait([reading], POLL_SECONDS).done:
                check_deadline()
            with self._lock:
                place.silent_since = math.inf
                if place not in self._taken:
                    raise BusyError("the server is busy, and this call was silent; try again")
            check_deadline()
            if (frame := reading.result()) is None:
                return
            yield frame
