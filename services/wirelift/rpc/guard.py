"""What happens around every call: the token, the queue, errors, metrics and the log."""

import hmac
import logging
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

import grpc
from google.protobuf.message import DecodeError

from wirelift.core.deadlines import check_deadline
from wirelift.core.errors import InputError, WireliftError
from wirelift.rpc import calls, telemetry
from wirelift.rpc.capacity import CallShare, Capacity
from wirelift.rpc.places import Places
from wirelift.rpc.transport import STATUSES
from wirelift.rpc.turns import Turns

# gRPC drops a call whose trailers pass 8 kB, and escapes a byte of them to as many as three.
_MAX_DETAIL_BYTES = 2400
# Kubernetes' probes send no credentials.
_OPEN_TO_ALL = "/grpc.health.v1.Health/Check"
_REFLECTION, _REFLECTION_PLACES = "/grpc.reflection.", 16
# As it came, parsed, read, passed on to another service, and as part of the answer.
_COPIES_OF_A_REQUEST = 6


def is_bearer_of(token: str, authorization: str) -> bool:
    scheme, _, offered = authorization.partition(" ")
    return scheme.lower() == "bearer" and hmac.compare_digest(offered.encode(), token.encode())


class Guard(grpc.ServerInterceptor):
    def __init__(self, token: str, concurrency: int, most_calls: int, capacity: Capacity) -> None:
        self._token, self._places = token, Places(most_calls)
        self._reflection_places = Places(_REFLECTION_PLACES)
        self._concurrency, self._capacity = concurrency, capacity
        self._turns: dict[tuple[str, bool], Turns] = {}

    def intercept_service(self, continuation: Callable[..., Any], details: Any) -> Any:
        handler, metadata = continuation(details), dict(details.invocation_metadata)
        if details.method == _OPEN_TO_ALL:
            return handler
        if self._token and not is_bearer_of(self._token, metadata.get("authorization", "")):
            return grpc.stream_stream_rpc_method_handler(_deny)
        if handler and details.method.startswith(_REFLECTION):
            return grpc.stream_stream_rpc_method_handler(
                partial(self._reflect, handler), response_serializer=handler.response_serializer
            )
        if handler is None or not details.method.startswith("/wirelift."):
            return handler
        # Taken as a stream, a request is read only once there is room for it.
        return grpc.stream_unary_rpc_method_handler(
            partial(self._serve, handler, details.method, metadata),
            response_serializer=handler.response_serializer,
        )

    def _serve(
        self,
        handler: Any,
        method: str,
        metadata: Mapping[str, str],
        frames: Iterator[bytes],
        context: Any,
    ) -> Any:
        started, code, message, response = time.monotonic(), grpc.StatusCode.OK, "", None
        offered_id, is_batch = metadata.get(calls.REQUEST_ID_KEY, ""), calls.BATCH_KEY in metadata
        with _within_call(offered_id, context) as call_id, calls.ranked(is_batch):
            context.set_trailing_metadata([(calls.REQUEST_ID_KEY, call_id)])
            try:
                with (
                    self._places.admit(frames, handler.request_streaming or is_batch) as arriving,
                    telemetry.CALLS_HELD.track_inprogress(),
                ):
                    response = self._answer(
                        handler, self._turns_of(method, is_batch), arriving, context
                    )
                check_deadline()  # an answer that nobody gets isn't logged as OK
            except WireliftError as error:
                code, message = _status_of(error)
            except grpc.RpcError:  # the caller left, or gRPC refused its message
                code = grpc.StatusCode.CANCELLED
            except Exception:
                telemetry.log_fault("fault", method=method)
                code, message = grpc.StatusCode.INTERNAL, f"a fault in Wirelift; request {call_id}"
            _record(method, code, time.monotonic() - started)
        if code != grpc.StatusCode.OK:
            context.abort(code, message)
        return response

    def _reflect(self, handler: Any, frames: Iterator[bytes], context: Any) -> Iterator[Any]:
        """Tools leave these streams open, and each takes a thread."""
        try:
            with _within_call("", context), self._reflection_places.admit(frames, True) as arriving:
                yield from handler.stream_stream((_parsed(handler, f) for f in arriving), context)
        except WireliftError as error:
            context.abort(*_status_of(error))

    def _answer(self, handler: Any, turns: Turns, frames: Iterator[bytes], context: Any) -> Any:
        if handler.request_streaming:
            with self._capacity.share(is_batch=True) as share:
                return handler.stream_unary((_held(handler, f, share) for f in frames), context)
        turns.check()
        if (frame := next(frames, None)) is None:
            raise InputError("the call holds no request")
        with turns.take(), self._capacity.share(calls.is_batch()) as share:
            return handler.unary_unary(_held(handler, frame, share), context)

    def _turns_of(self, method: str, is_batch: bool) -> Turns:
        """A search for an icon never waits behind parsing, nor a designer behind a batch."""
        new = Turns(self._concurrency, self._capacity.wait_seconds(is_batch))
        return self._turns.setdefault((method, is_batch), new)


def _held(handler: Any, frame: bytes, share: CallShare) -> Any:
    share.hold_request(_COPIES_OF_A_REQUEST * len(frame))
    return _parsed(handler, frame)


def _within_call(offered_id: str, context: Any) -> AbstractContextManager[str]:
    return calls.within_call(offered_id, context.time_remaining(), lambda: not context.is_active())


def _status_of(error: WireliftError) -> tuple[grpc.StatusCode, str]:
    fitting = (status for kind, status in STATUSES.items() if isinstance(error, kind))
    return next(fitting, grpc.StatusCode.INTERNAL), _shortened(str(error))


def _parsed(handler: Any, frame: bytes) -> Any:
    try:
        return handler.request_deserializer(frame)
    except DecodeError as error:
        raise InputError(
            "the request is not this method's message, or is nested too deeply"
        ) from error


def _deny(_frames: Iterator[bytes], context: Any) -> Iterator[bytes]:
    _record("", grpc.StatusCode.UNAUTHENTICATED, 0)
    context.abort(grpc.StatusCode.UNAUTHENTICATED, "send the token: authorization: Bearer TOKEN")
    yield b""


def _shortened(message: str) -> str:
    shown = message.encode(errors="replace")[:_MAX_DETAIL_BYTES].decode(errors="ignore")
    return shown + "…" * (len(shown) < len(message))


def _record(method: str, code: grpc.StatusCode, seconds: float) -> None:
    telemetry.CALLS.labels(method, code.name).inc()
    telemetry.CALL_SECONDS.labels(method).observe(seconds)
    level = logging.WARNING if code == grpc.StatusCode.INTERNAL else logging.INFO
    telemetry.log("call", level, method=method, code=code.name, ms=round(seconds * 1000, 1))
