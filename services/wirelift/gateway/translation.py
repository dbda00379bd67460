"""Every RPC as JSON. It is passed on over gRPC, so its checks, limits and errors are the same."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from google.protobuf import json_format
from google.protobuf.message_factory import GetMessageClass

from wirelift.core.errors import InputError, NotServedError
from wirelift.core.limits import MAX_IMAGE_BYTES, MAX_MESSAGE_BYTES
from wirelift.rpc.transport import Connection
from wirelift.v1 import detection_pb2, icon_pb2, job_pb2, layout_pb2, parsing_pb2, project_pb2

TOO_LARGE = f"the request is over the limit of {MAX_IMAGE_BYTES // 10**6} MB"
_FILES = {
    "detection": detection_pb2,
    "icons": icon_pb2,
    "jobs": job_pb2,
    "layout": layout_pb2,
    "parsing": parsing_pb2,
    "projects": project_pb2,
}


class Method(NamedTuple):
    path: str
    service: str  # as `wirelift serve` names it
    request: Any
    response: Any
    takes_stream: bool


METHODS = [
    Method(
        f"/{service.full_name}/{method.name}",
        name,
        GetMessageClass(method.input_type),
        GetMessageClass(method.output_type),
        method.client_streaming,
    )
    for name, file in _FILES.items()
    for service in file.DESCRIPTOR.services_by_name.values()
    for method in service.methods
]


def relay(
    method: Method, body: bytearray, has_lines: bool, backends: Mapping[str, Connection]
) -> bytes:
    """With `has_lines`, each line of the body is one message of a stream."""
    if (backend := backends.get(method.service)) is None:
        raise NotServedError(f"this server doesn't run the {method.service} service")
    if has_lines and not method.takes_stream:
        raise InputError("this method takes one message, as application/json")
    messages = list(
        _messages(method, body.splitlines() if has_lines else [body or bytearray(b"{}")])
    )
    call = backend.channel.stream_unary(
        method.path, method.request.SerializeToString, method.response.FromString
    )
    return json_format.MessageToJson(backend.call(call, iter(messages)), indent=None).encode()


def _messages(method: Method, texts: list[bytearray]) -> Iterator[Any]:
    for text in filter(bytearray.strip, texts):
        try:
            message = json_format.Parse(text.decode("utf-8-sig"), method.request())
        except (json_format.ParseError, UnicodeError) as error:
            raise InputError(str(error).splitlines()[0][:300]) from None
        if message.ByteSize() > MAX_MESSAGE_BYTES:
            raise InputError(TOO_LARGE)
        yield message
