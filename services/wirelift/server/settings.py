"""The settings of `serve` and `worker`. Each is a flag, and the WIRELIFT_* variable of its name."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

import click
import platformdirs

from wirelift.rpc.endpoint import Endpoint

SERVE, WORKER = "serve", "worker"
_PORT, _COUNT = click.IntRange(0, 65535), click.IntRange(1)
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_PATH = click.Path(path_type=Path)


def _setting(
    default: Any, kind: Any, about: str, only: str = "", metavar: str | None = None
) -> Any:
    option = {"is_flag": True} if kind is bool else {"type": kind, "metavar": metavar}
    return field(
        default=default, repr=False, metadata={"option": option | {"help": about}, "only": only}
    )


def _server_of(service: str, only: str = "") -> Any:
    about = f"Where the {service} service runs, if not in this process."
    return _setting(None, str, about, only, "HOST:PORT")


@dataclass(frozen=True)
class Settings:
    host: str = _setting("127.0.0.1", str, "The address to listen on.")
    port: int = _setting(50051, _PORT, "For gRPC. 0 takes a free one.", SERVE)
    http_port: int | None = _setting(None, _PORT, "By default 8420, or else a free one.", SERVE)
    lan: bool = _setting(False, bool, "Open the studio to phones nearby, with a QR code.", SERVE)
    metrics_port: int | None = _setting(None, _PORT, "For Prometheus. By default, none.")
    token: str = _setting("", str, "Callers must send it, and it is sent to other services.")
    allow_unauthenticated: bool = _setting(
        False, bool, "Listen beyond this machine: something else checks who calls."
    )
    tls_cert: Path | None = _setting(None, _FILE, "Serve over TLS, with this PEM chain.", SERVE)
    tls_key: Path | None = _setting(None, _FILE, "The certificate's key.", SERVE)
    tls_ca: Path | None = _setting(None, _FILE, "The authority to trust for tls:// addresses.")
    concurrency: int = _setting(4, _COUNT, "Calls of each method that run at once.", SERVE)
    most_calls: int = _setting(32, _COUNT, "Calls held at once. More are refused.", SERVE)
    most_wait: float = _setting(
        5, click.FloatRange(0), "A call that would wait longer is refused.", SERVE, "SECONDS"
    )
    call_memory: int | None = _setting(
        None, _COUNT, "For the calls that run. By default, a third of all.", SERVE, "MB"
    )
    require_gpu: bool = _setting(False, bool, "Be unhealthy while a model is on the CPU.", SERVE)
    threads: int | None = _setting(None, _COUNT, "For each model. By default, the cores, up to 4.")
    processes: int | None = _setting(None, _COUNT, "By default, the cores, up to 4.", WORKER)
    log_level: str = _setting(
        "warning" if sys.stderr and sys.stderr.isatty() else "info",
        click.Choice(["info", "warning", "error"], case_sensitive=False),
        "At info, each call has a line.",
    )

    model: Path | None = _setting(None, _PATH, "An exported detector of your own.", metavar="DIR")
    layout_model: Path | None = _setting(None, _PATH, "A layout model of your own.", SERVE, "DIR")
    icons: Path | None = _setting(None, _PATH, "An index of your own icons.", metavar="FILE")
    torchserve: str | None = _setting(
        None, str, "Run the detector's network in this TorchServe.", metavar="HOST:PORT"
    )
    detection_server: str | None = _server_of("detection")
    icons_server: str | None = _server_of("icon")
    layout_server: str | None = _server_of("layout")
    parsing_server: str | None = _server_of("parsing", SERVE)
    jobs_server: str | None = _server_of("job", SERVE)
    projects_server: str | None = _server_of("project", SERVE)

    redis: str | None = _setting(None, str, "Keep jobs here, for `wirelift worker`.", metavar="URL")
    storage: str | None = _setting(
        None, str, "For projects and jobs' files: a folder, or s3://BUCKET/PREFIX.", metavar="PLACE"
    )
    data_dir: Path = _setting(
        platformdirs.user_data_path("wirelift", False),
        _PATH,
        "For all else that is kept.",
        metavar="DIR",
    )
    retention_days: float = _setting(
        30, click.FloatRange(0, 36_500, min_open=True), "How long an idle job is kept.", SERVE
    )

    def endpoint(self, address: str) -> Endpoint:
        return Endpoint(address, self.token, self.tls_ca)


def settings_of(command_name: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    def with_options(command: Callable[..., None]) -> Callable[..., None]:
        for setting in reversed(fields(Settings)):
            if setting.metadata["only"] in ("", command_name):
                command = click.option(
                    f"--{setting.name.replace('_', '-')}",
                    default=setting.default,
                    show_default=bool(setting.default),
                    envvar=f"WIRELIFT_{setting.name.upper()}",
                    **setting.metadata["option"],
                )(command)
        return command

    return with_options
