"""Errors whose message is meant for the user: one line that names the cause."""

from collections.abc import Iterator
from contextlib import contextmanager


class WireliftError(Exception):
    """Base of every error that Wirelift raises on purpose."""


class InputError(WireliftError, ValueError):
    """The caller's file or option can't be used. Trying again won't help."""


class NotFoundError(InputError):
    """There is no such project, job or image."""


class ServerError(WireliftError):
    """A server couldn't be reached or started, or failed."""


class UnavailableError(ServerError):
    """A server, or something that it needs, is down. Trying again may help."""


class BusyError(ServerError):
    """A server's queue is full. Trying again may help."""


class DeadlineError(ServerError):
    """A server didn't answer in time."""


class CancelledError(ServerError):
    """The caller left before the work was done."""


class DeniedError(ServerError):
    """A server wants its token."""


class NotServedError(ServerError):
    """The server runs, but not this service."""


@contextmanager
def naming(subject: object) -> Iterator[None]:
    """Put a file's name before the message of any InputError that is raised within."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{subject}: {error}") from error
