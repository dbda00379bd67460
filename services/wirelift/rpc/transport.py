"""A client's end of a call: the settings that both ends must agree on, and how errors cross."""

import json
from contextlib import suppress
from typing import Any

import grpc
import tenacity
from grpc_health.v1 import health_pb2, health_pb2_grpc

from wirelift.core import errors
from wirelift.core.deadlines import check_deadline
from wirelift.core.limits import MAX_MESSAGE_BYTES
from wirelift.rpc import calls
from wirelift.rpc.endpoint import TLS_PREFIX, Endpoint, check_token, is_loopback

MESSAGE_LIMITS = (
    ("grpc.max_send_message_length", MAX_MESSAGE_BYTES),
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
)
_CLIENT_OPTIONS = (
    # A name with several addresses, as a headless Service has, is balanced across them.
    ("grpc.service_config", json.dumps({"loadBalancingConfig": [{"round_robin": {}}]})),
    ("grpc.dns_min_time_between_resolutions_ms", 5_000),
    # By default, gRPC waits up to two minutes before it tries a restarted server again.
    ("grpc.max_reconnect_backoff_ms", 2_000),
    ("grpc.use_local_subchannel_pool", 1),
)
# The narrower kinds of error come first.
STATUSES: dict[type[errors.WireliftError], grpc.StatusCode] = {
    errors.NotFoundError: grpc.StatusCode.NOT_FOUND,
    errors.InputError: grpc.StatusCode.INVALID_ARGUMENT,
    errors.BusyError: grpc.StatusCode.RESOURCE_EXHAUSTED,
    errors.UnavailableError: grpc.StatusCode.UNAVAILABLE,
    errors.DeadlineError: grpc.StatusCode.DEADLINE_EXCEEDED,
    errors.CancelledError: grpc.StatusCode.CANCELLED,
}


class Connection:
    def __init__(self, endpoint: Endpoint) -> None:
        self.address, self._token = endpoint.address, endpoint.token
        check_token(self._token)
        target = self.address.removeprefix(TLS_PREFIX)
        is_local = is_loopback(target.rpartition(":")[0])
        options = [*MESSAGE_LIMITS, *_CLIENT_OPTIONS, ("grpc.enable_http_proxy", int(not is_local))]
        if target == self.address:
            self.channel = grpc.insecure_channel(target, options)
        else:
            trusted = grpc.ssl_channel_credentials(
                endpoint.ca.read_bytes() if endpoint.ca else None
            )
            self.channel = grpc.secure_channel(target, trusted, options)

    def call(self, method: Any, request: Any) -> Any:
        """Raise what the same call would have raised in process, or else a ServerError."""
        metadata = {"authorization": self._token and f"Bearer {self._token}"}
        metadata[calls.REQUEST_ID_KEY] = calls.request_id()
        metadata[calls.BATCH_KEY] = "1" if calls.is_batch() else ""
        given = [(key, value) for key, value in metadata.items() if value]
        check_deadline()
        pending = method.future(request, timeout=calls.seconds_left(), metadata=given)
        try:
            while True:
                with suppress(grpc.FutureTimeoutError):
                    return pending.result(calls.POLL_SECONDS)
                check_deadline()
        except grpc.RpcError as error:
            raise self._translated(error) from None
        finally:
            pending.cancel()  # so that the other server stops too

    def ask(self, method: Any, request: Any) -> Any:
        """As `call`, but again if the server is busy.

        A user's program waits its turn. A service tries just one more replica, so that its own
        caller hears early.
        """
        is_a_service = bool(calls.request_id())
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(errors.BusyError),
            wait=tenacity.wait_random_exponential(0.5, 0 if is_a_service else 5),
            stop=tenacity.stop_after_attempt(2)
            if is_a_service
            else tenacity.stop_after_delay(calls.seconds_left()),
            reraise=True,
        )
        return retrying(self.call, method, request)

    def is_healthy(self, service: str) -> bool:
        try:
            return self._health_of(service) == health_pb2.HealthCheckResponse.SERVING
        except grpc.RpcError:
            return False

    def lacks(self, service: str) -> bool:
        """Whether the server says that it doesn't run this service."""
        try:
            self._health_of(service)
        except grpc.RpcError as error:
            return error.code() == grpc.StatusCode.NOT_FOUND
        return False

    def _health_of(self, service: str) -> int:
        stub: Any = health_pb2_grpc.HealthStub(self.channel)
        return int(stub.Check(health_pb2.HealthCheckRequest(service=service), timeout=3).status)

    def _translated(self, error: grpc.RpcError) -> errors.WireliftError:
        code, details, address = error.code(), error.details() or "", self.address
        # Our servers echo the request's id, so without one it is gRPC itself that speaks.
        is_ours = calls.REQUEST_ID_KEY in dict(error.trailing_metadata() or ())  # type: ignore[arg-type]
        if code == grpc.StatusCode.UNIMPLEMENTED:
            return errors.NotServedError(f"the server at {address} doesn't run this service")
        if code == grpc.StatusCode.UNAUTHENTICATED:
            return errors.DeniedError(
                f"the server at {address} needs its token; set WIRELIFT_TOKEN"
            )
        if code in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED) and not is_ours:
            if "handshake" in details.lower() or "certificate" in details.lower():
                return errors.UnavailableError(
                    f"TLS to {address} failed; is WIRELIFT_TLS_CA right?"
                )
            return errors.UnavailableError(f"no server answers at {address}")
        if code == grpc.StatusCode.DEADLINE_EXCEEDED:
            return errors.DeadlineError(f"the server at {address} didn't answer in time")
        for kind, status in STATUSES.items():
            if code == status and is_ours:
                return kind(details)
        return errors.ServerError(f"{address} answered {code.name}: {details}")
