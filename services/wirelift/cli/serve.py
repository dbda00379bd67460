"""`wirelift serve`"""

import signal
import threading
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wirelift.cli.reporting import tell
from wirelift.components.errors import InputError

if TYPE_CHECKING:
    from wirelift.rpc.server import Servicer

_SERVICES = ("detection", "layout")


@click.command()
@click.argument("services", metavar="[SERVICE]...", nargs=-1, type=click.Choice(_SERVICES))
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option(
    "--port",
    default=50051,
    show_default=True,
    type=click.IntRange(0, 65535),
    help="0 takes a free one.",
)
@click.option(
    "--model",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="An exported detector of your own.",
)
@click.option(
    "--layout-model",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="An exported layout model of your own.",
)
@click.option(
    "--allow-unauthenticated",
    is_flag=True,
    help="Listen beyond this machine: something else checks who calls.",
)
def serve(
    services: tuple[str, ...],
    host: str,
    port: int,
    model: Path | None,
    layout_model: Path | None,
    allow_unauthenticated: bool,
) -> None:
    """Answer gRPC calls: for every service, or for those named (detection, layout)."""
    from wirelift.rpc.server import Server, is_loopback

    if not is_loopback(host) and not allow_unauthenticated:
        raise InputError(
            f"anyone who can reach {host} could call this server; "
            "if something else checks who calls, add --allow-unauthenticated"
        )
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    wanted = dict.fromkeys(services or _SERVICES)
    servicers = [
        _detection(model) if name == "detection" else _layout(layout_model) for name in wanted
    ]
    server = Server(servicers, host, port)
    tell(f"listening on {server.address}")
    while not stopping.wait(1):  # Windows delivers no signal during an endless wait
        pass
    server.stop()


def _detection(model: Path | None) -> "Servicer":
    from wirelift.detection.pipeline import LocalDetection
    from wirelift.detection.servicer import DetectionServicer

    detection = LocalDetection(model)
    tell(f"detection runs on {detection.detector.session.device}")
    return DetectionServicer(detection)


def _layout(model: Path | None) -> "Servicer":
    from wirelift.layout.pipeline import LocalLayout
    from wirelift.layout.servicer import LayoutServicer

    layout = LocalLayout(model)
    tell(f"layout runs on {layout.sampler.device}")
    return LayoutServicer(layout)
