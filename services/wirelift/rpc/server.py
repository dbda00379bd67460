"""A gRPC server with health, reflection, a bounded queue and an orderly stop."""

import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from wirelift.core.errors import ServerError
from wirelift.rpc.capacity import Capacity
from wirelift.rpc.endpoint import host_and_port
from wirelift.rpc.guard import Guard
from wirelift.rpc.transport import MESSAGE_LIMITS

DRAIN_SECONDS = 20
# Serving for as long as the process is, whatever it depends on. A restart cures nothing else.
LIVENESS = "liveness"
_SPARE_THREADS = 24  # for reflection, refusals and health checks, which must never wait behind work
_CHECK_EVERY_SECONDS = 2
_OPTIONS = (
    *MESSAGE_LIMITS,
    ("grpc.so_reuseport", 0),  # or a second server would silently share a port that is in use
    ("grpc.max_connection_age_ms", 120_000),  # clients find new pods only when they reconnect
    # With this on, gRPC takes in megabytes of every waiting call before anyone has asked for them.
    ("grpc.http2.bdp_probe", 0),
)


class Servicer(Protocol):
    name: str

    def attach(self, server: grpc.Server) -> None: ...


@dataclass(frozen=True)
class Listening:
    host: str = "127.0.0.1"
    port: int = 0
    token: str = field(default="", repr=False)
    tls: tuple[Path, Path] | None = None  # the certificate's file, and its key's
    concurrency: int = 4
    most_calls: int = 32
    has_side_door: bool = False  # a plain port on loopback, for a gateway in the same process


class Server:
    """Serving from the moment that it is made. Its servicers' models are loaded before then."""

    def __init__(
        self,
        servicers: Sequence[Servicer],
        how: Listening,
        checks: Mapping[str, Callable[[], bool]],
        capacity: Capacity | None = None,
    ) -> None:
        """`checks` says, for the services that lean on something outside, whether that is there."""
        self._server = grpc.server(
            ThreadPoolExecutor(how.most_calls + _SPARE_THREADS),
            options=_OPTIONS,
            interceptors=[
                Guard(how.token, how.concurrency, how.most_calls, capacity or Capacity())
            ],
        )
        self._health, self._stopping = health.HealthServicer(), threading.Event()
        self._checks = {s.name: checks.get(s.name, lambda: True) for s in servicers}
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        for servicer in servicers:
            servicer.attach(self._server)
        reflection.enable_server_reflection(
            [*self._checks, health.SERVICE_NAME, reflection.SERVICE_NAME], self._server
        )
        self.port = self._listen(how)
        self.address = host_and_port(how.host, self.port)
        self.side_door = ""
        if how.has_side_door:
            self.side_door = f"127.0.0.1:{self._server.add_insecure_port('127.0.0.1:0')}"
        self._check()
        self._server.start()
        threading.Thread(target=self._keep_checking, daemon=True).start()

    def _listen(self, how: Listening) -> int:
        address = host_and_port(how.host, how.port)
        try:
            if how.tls is None:
                return self._server.add_insecure_port(address)
            certificate, key = (file.read_bytes() for file in how.tls)
            credentials = grpc.ssl_server_credentials([(key, certificate)])
            return self._server.add_secure_port(address, credentials)
        except RuntimeError as error:
            raise ServerError(f"can't listen on {address}; is the port in use?") from error

    def _check(self) -> None:
        ready = {name: is_ready() for name, is_ready in self._checks.items()}
        statuses = health_pb2.HealthCheckResponse
        for name, is_serving in (ready | {"": all(ready.values()), LIVENESS: True}).items():
            self._health.set(name, statuses.SERVING if is_serving else statuses.NOT_SERVING)

    def _keep_checking(self) -> None:
        while not self._stopping.wait(_CHECK_EVERY_SECONDS):
            self._check()

    def stop(self) -> None:
        """Refuse new calls, and let those under way finish."""
        self._stopping.set()
        self._health.enter_graceful_shutdown()
        self._server.stop(DRAIN_SECONDS).wait()
