"""The settings that both ends of a call must agree on, and how errors cross it."""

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
# gRPC drops a call whose trailers pass 8 kB, and a character can take 12 bytes there.
_MAX_DETAIL_CHARACTERS = 600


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
def refusing_bad_input(context: grpc.ServicerContext) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        context.abort(grpc.StatusCode.INVALID_ARGUMENT, str(error)[:_MAX_DETAIL_CHARACTERS])
