"""How this thread's work shares a server with other work. Outside a server, these do nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol


class Share(Protocol):
    def expect_memory(self, size: int) -> None: ...

    def give_way(self) -> None: ...


_current = ContextVar[Share | None]("share", default=None)


@contextmanager
def using(share: Share) -> Iterator[None]:
    token = _current.set(share)
    try:
        yield
    finally:
        _current.reset(token)


def expect_memory(size: int) -> None:
    """Wait until the next step can have `size` bytes. The last step's are taken to be free again.

    Raises BusyError if that takes too long.
    """
    if share := _current.get():
        share.expect_memory(size)


def give_way() -> None:
    """A batch's work pauses here while someone waits for an answer."""
    if share := _current.get():
        share.give_way()
