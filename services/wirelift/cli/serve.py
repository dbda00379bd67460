"""`wirelift serve` and `wirelift worker`"""

import os
import signal
import ssl
import tempfile
import threading
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from wirelift.core.console import tell
from wirelift.core.errors import InputError
from wirelift.server.settings import SERVE, WORKER, Settings, settings_of

SERVICES = ("detection", "layout", "icons", "parsing", "jobs", "projects", "gateway")


@click.command()
@click.argument("services", metavar="[SERVICE]...", nargs=-1, type=click.Choice(SERVICES))
@settings_of(SERVE)
def serve(services: tuple[str, ...], **given: Any) -> None:
    """Run every service, or those named.

    They are detection, layout, icons, parsing, jobs, projects and gateway.
    """
    from wirelift.rpc import telemetry
    from wirelift.rpc.server import DRAIN_SECONDS, Listening, Server
    from wirelift.server.assembly import Assembly, check_exposure
    from wirelift.server.services import Services

    settings, stopping = Settings(**given), threading.Event()
    check_exposure(settings)
    names = _with_own_data(
        services, settings, click.get_current_context().with_resource(ExitStack())
    )
    names = _with_room_for_projects(names, settings, is_named=bool(services))
    how = Listening(
        settings.host,
        settings.port,
        settings.token,
        _tls_files(settings),
        settings.concurrency,
        settings.most_calls,
        has_side_door="gateway" in names,
    )
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    telemetry.start_logging(settings.log_level)
    running = Services(names, parts := Assembly(settings))
    if settings.metrics_port is not None:
        tell(f"metrics on port {telemetry.serve_metrics(settings.host, settings.metrics_port)}")
    server = Server(running.servicers, how, running.checks, parts.capacity)
    for loop in running.loops:
        loop.start()
    gateway = None
    if "gateway" in names:
        from wirelift.server.studio import start_gateway

        gateway = start_gateway(settings, names, server.side_door, how.tls)
    tell(f"listening on {server.address}")
    while not stopping.wait(1):  # Windows delivers no signal during an endless wait
        pass
    if gateway:
        gateway.stop()
    server.stop()
    for loop in running.loops:
        loop.stop(DRAIN_SECONDS)


def _with_own_data(
    services: tuple[str, ...], settings: Settings, held: ExitStack
) -> tuple[str, ...]:
    """Another server's jobs aren't this one's to parse, show or expire. All else can run."""
    from filelock import FileLock, Timeout

    names = services or SERVICES
    if settings.redis or "jobs" not in names:
        return names
    try:
        settings.data_dir.mkdir(0o700, parents=True, exist_ok=True)
        held.enter_context(FileLock(settings.data_dir / "jobs.lock", blocking=False))
    except OSError as error:
        trouble = (
            "is in use by another server" if isinstance(error, Timeout) else "can't be written"
        )
        return _without("jobs", names, f"{settings.data_dir} {trouble}", bool(services))
    return names


def _with_room_for_projects(
    names: tuple[str, ...], settings: Settings, is_named: bool
) -> tuple[str, ...]:
    """Unlike jobs, they may share their folder with another server."""
    if settings.storage or "projects" not in names:
        return names
    try:
        settings.data_dir.mkdir(0o700, parents=True, exist_ok=True)
        (settings.data_dir / "projects").mkdir(0o700, exist_ok=True)
    except OSError:
        return _without("projects", names, f"{settings.data_dir} can't be written", is_named)
    return names


def _without(service: str, names: tuple[str, ...], trouble: str, is_named: bool) -> tuple[str, ...]:
    """A service that was asked for by name must run."""
    if is_named:
        raise InputError(f"{trouble}; see --data-dir")
    tell(f"{service} are off, since {trouble}; see --data-dir")
    return tuple(name for name in names if name != service)


def _tls_files(settings: Settings) -> tuple[Path, Path] | None:
    if not (settings.tls_cert or settings.tls_key):
        return None
    if not (settings.tls_cert and settings.tls_key):
        raise InputError("TLS needs both --tls-cert and --tls-key")
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(
            settings.tls_cert, settings.tls_key, ""
        )
    except ssl.SSLError as error:
        raise InputError("--tls-cert and --tls-key must be a matching pair of PEM files") from error
    return settings.tls_cert, settings.tls_key


@click.command()
@settings_of(WORKER)
def worker(**given: Any) -> None:
    """Parse the images of the jobs in Redis."""
    settings = Settings(**given)
    if not settings.redis:
        raise InputError("a worker needs --redis; without Redis, `wirelift serve` runs jobs itself")
    with tempfile.TemporaryDirectory() as counters:
        # The children count in files here. prometheus_client looks for this when it is imported.
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = counters
        _work(settings, settings.redis)


def _work(settings: Settings, redis_url: str) -> None:
    from prometheus_client import CollectorRegistry, multiprocess

    from wirelift.jobs.worker import Worker
    from wirelift.models.runtime import useful_cores
    from wirelift.rpc import telemetry
    from wirelift.server.assembly import Assembly, check_exposure, start_worker_process

    processes = settings.processes or useful_cores()
    settings = replace(settings, threads=settings.threads or max(useful_cores() // processes, 1))
    Assembly(settings).check_files()
    telemetry.start_logging(settings.log_level)
    working = Worker(redis_url, processes, partial(start_worker_process, settings))
    if settings.metrics_port is not None:
        check_exposure(settings)
        multiprocess.MultiProcessCollector(registry := CollectorRegistry())
        port = telemetry.serve_metrics(
            settings.host, settings.metrics_port, registry, working.is_live
        )
        tell(f"metrics on port {port}")
    tell(f"working in {processes} process{'es' * (processes > 1)}")
    working.run()
