"""A gRPC server with health, reflection, a bounded queue and an orderly stop."""

import ipaddress
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from wirelift.components.errors import ServerError
from wirelift.rpc.transport import MESSAGE_LIMITS

# Calls past this many are refused with RESOURCE_EXHAUSTED, which bounds the memory held by uploads.
_MOST_CALLS = 32
_DRAIN_SECONDS = 20


class Servicer(Protocol):
    name: str

    def attach(self, server: grpc.Server) -> None: ...


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


class Server:
    """Serving from the moment that it is made. Its servicers' models are loaded before then."""

    def __init__(self, servicers: Sequence[Servicer], host: str, port: int) -> None:
        self._server = grpc.server(
            ThreadPoolExecutor(_MOST_CALLS),
            # Without the last, a second server would silently share a port that is in use.
            options=[*MESSAGE_LIMITS, ("grpc.so_reuseport", 0)],
            maximum_concurrent_rpcs=_MOST_CALLS,
        )
        self._health = health.HealthServicer()
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        for servicer in servicers:
            servicer.attach(self._server)
            self._health.set(servicer.name, health_pb2.HealthCheckResponse.SERVING)
        names = [servicer.name for servicer in servicers]
        reflection.enable_server_reflection(
            [*names, health.SERVICE_NAME, reflection.SERVICE_NAME], self._server
        )

        host = f"[{host.strip('[]')}]" if ":" in host else host
        try:
            self.address = f"{host}:{self._server.add_insecure_port(f'{host}:{port}')}"
        except RuntimeError as error:
            raise ServerError(f"can't listen on {host}:{port}; is the port in use?") from error
        self._server.start()

    def stop(self) -> None:
        """Refuse new calls, and let those under way finish."""
        self._health.enter_graceful_shutdown()
        self._server.stop(_DRAIN_SECONDS).wait()
