"""The settings that both ends of a call must agree on, and how errors cross it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import grpc

from wirelift.components.errors import InputError, ServerError
from wirelift.components.limits import MAX_IMAGE_BYTES

Response = TypeVar("Response")

# gRPC's own limit is 4 MB, less than a phone's photo.
_MAX_MESSAGE_BYTES = MAX_IMAGE_BYTES + 2**16
MESSAGE_LIMITS = (
    ("grpc.max_send_message_length", _MAX_MESSAGE_BYTES),
    ("grpc.max_receive_message_length", _MAX_MESSAGE_BYTES),
)
_DEADLINE_SECONDS = 300
# gRPC drops a call whose trailers pass 8 kB, and escapes a byte of them to as many as three.
_MAX_DETAIL_BYTES = 2400
# The server has a thread for every call, so that a health check never waits behind real work.
_WORKERS = threading.Semaphore(4)


class Connection:
    def __init__(self, address: str) -> None:
        self.address = address
        self.channel = grpc.insecure_channel(address, MESSAGE_LIMITS)

    def call(self, method: Callable[..., Response], request: object) -> Response:
        """Raise what the same call would have raised in process, or else ServerError."""
        try:
            return method(request, timeout=_DEADLINE_SECONDS)
        except grpc.RpcError as error:
            code, details = error.code(), error.details()
            if code == grpc.StatusCode.INVALID_ARGUMENT:
                raise InputError(details) from None
            if code == grpc.StatusCode.UNAVAILABLE:
                raise ServerError(f"no server answers at {self.address}") from error
            if code == grpc.StatusCode.UNIMPLEMENTED:
                raise ServerError(
                    f"the server at {self.address} doesn't run this service"
                ) from error
            raise ServerError(f"{self.address} answered {code.name}: {details}") from error


@contextmanager
def serving(context: grpc.ServicerContext) -> Iterator[None]:
    """Wait for a turn to work, and answer bad input with its status."""
    try:
        with _WORKERS:
            if not context.is_active():
                context.abort(grpc.StatusCode.CANCELLED, "the caller left")
            yield
    except InputError as error:
        shown = str(error).encode()[:_MAX_DETAIL_BYTES].decode(errors="ignore")
        context.abort(grpc.StatusCode.INVALID_ARGUMENT, shown + "…" * (shown != str(error)))
