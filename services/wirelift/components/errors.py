"""Errors whose message is meant for the user: one line that names the cause."""

from collections.abc import Iterator
from contextlib import contextmanager


class WireliftError(Exception):
    """Base of every error that Wirelift raises on purpose."""


class InputError(WireliftError, ValueError):
    """The caller's file or option can't be used. Trying again won't help."""


class ServerError(WireliftError):
    """A server couldn't be reached or started, or failed."""


@contextmanager
def naming(subject: object) -> Iterator[None]:
    """Put a file's name before the message of any InputError that is raised within."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{subject}: {error}") from error
