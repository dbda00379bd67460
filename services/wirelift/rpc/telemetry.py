"""Metrics, and logs as JSON lines. Neither holds anything that a user sent."""

import json
import logging
import queue
import traceback
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from logging.handlers import QueueHandler, QueueListener
from pathlib import Path
from typing import Any

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    make_wsgi_app,
    start_http_server,
)

from wirelift.core.errors import ServerError
from wirelift.rpc.calls import request_id

CALLS = Counter("wirelift_calls", "Finished calls.", ["method", "code"])
HTTP_CALLS = Counter("wirelift_http_calls", "Finished calls to the gateway.", ["method", "code"])
CALL_SECONDS = Histogram("wirelift_call_seconds", "With the wait for a turn.", ["method"])
CALLS_HELD = Gauge("wirelift_calls_held", "Waiting or running.", multiprocess_mode="livesum")
CALL_MEMORY = Gauge("wirelift_call_memory_bytes", "Set aside.", multiprocess_mode="livesum")
IMAGES = Counter("wirelift_job_images", "Attempts at a job's image, by their end.", ["outcome"])
IMAGES_WAITING = Gauge("wirelift_job_images_waiting", "In all jobs.", multiprocess_mode="livemax")

_MOST_WAITING_LINES = 10_000
_log = logging.getLogger("wirelift")


def log(event: str, level: int = logging.INFO, **fields: Any) -> None:
    _log.log(level, event, extra={"fields": fields})


def log_fault(event: str, **fields: Any) -> None:
    _log.exception(event, extra={"fields": fields})


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": record.getMessage(),
        }
        line |= {"request_id": request_id()} if request_id() else {}
        line |= getattr(record, "fields", {})
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's message may quote the input, so only its kind and its place are kept.
            frames = traceback.extract_tb(error.__traceback__)
            line["error"] = type(error).__name__
            line["at"] = " < ".join(f"{Path(f.filename).name}:{f.lineno}" for f in frames[::-1])
        return json.dumps(line)


def start_logging(level: str) -> None:
    """If nobody reads standard error, lines are dropped, and calls go on."""
    lines: queue.Queue[logging.LogRecord] = queue.Queue(_MOST_WAITING_LINES)
    handler = QueueHandler(lines)
    handler.setFormatter(_JsonLines())
    logging.raiseExceptions = False
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    _log.setLevel(level.upper())
    QueueListener(lines, logging.StreamHandler()).start()


def serve_metrics(
    host: str,
    port: int,
    registry: CollectorRegistry = REGISTRY,
    is_live: Callable[[], bool] | None = None,
) -> int:
    """With `is_live`, the path /live is a liveness probe, for a process that has no gRPC port."""
    try:
        server = start_http_server(port, host, registry)[0]
    except OSError as error:
        raise ServerError(f"can't serve metrics on {host}:{port}; is the port in use?") from error
    metrics = make_wsgi_app(registry)

    def answer(request: dict[str, Any], start: Callable[..., Any]) -> Iterable[bytes]:
        if is_live is None or request["PATH_INFO"] != "/live":
            return metrics(request, start)
        start("200 OK" if is_live() else "503 Service Unavailable", [])
        return []

    server.set_app(answer)
    return server.server_port
