"""Put a server's or a worker's parts together, as its settings say."""

import logging
from collections.abc import Callable
from functools import cached_property
from typing import Any

from wirelift.core.errors import InputError
from wirelift.detection.client import RemoteDetection
from wirelift.detection.pipeline import LocalDetection
from wirelift.generation.client import RemoteLayout
from wirelift.generation.pipeline import LocalLayout
from wirelift.icon_search.client import RemoteIcons
from wirelift.icon_search.pipeline import LocalIcons
from wirelift.jobs.ledger import Ledger
from wirelift.jobs.records import Records
from wirelift.jobs.sqlite_records import SqliteRecords
from wirelift.jobs.storage import Storage
from wirelift.jobs.task import Task
from wirelift.models.store import read_model
from wirelift.parsing.client import RemoteParsing
from wirelift.parsing.parts import Parser
from wirelift.parsing.pipeline import LocalParsing
from wirelift.rpc import telemetry
from wirelift.rpc.capacity import Capacity
from wirelift.rpc.endpoint import check_token, is_loopback
from wirelift.server.memory import memory_limit
from wirelift.server.settings import Settings


def check_exposure(settings: Settings) -> None:
    if not (is_loopback(settings.host) or settings.token or settings.allow_unauthenticated):
        raise InputError(
            f"anyone who can reach {settings.host} could call this server; set WIRELIFT_TOKEN, "
            "or if something else checks who calls, add --allow-unauthenticated"
        )
    check_token(settings.token)


class Assembly:
    """Each part is made once, when it is first asked for, and its models are loaded then."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @cached_property
    def capacity(self) -> Capacity:
        """The rest of the memory is for the models, and for requests that wait."""
        megabytes = self.settings.call_memory
        memory = megabytes * 10**6 if megabytes else memory_limit() / 3
        return Capacity(memory, self.settings.most_wait)

    @cached_property
    def detection(self) -> LocalDetection:
        settings = self.settings
        detection = LocalDetection(settings.model, settings.threads, settings.torchserve)
        detection.reader.load()
        _ = detection.sketch_detector
        return detection

    @cached_property
    def icons(self) -> LocalIcons:
        return LocalIcons(self.settings.icons, threads=self.settings.threads)

    @cached_property
    def layout(self) -> LocalLayout:
        return LocalLayout(self.settings.layout_model)

    @cached_property
    def _remotes(self) -> dict[str, Any]:
        clients = {"detection": RemoteDetection, "icons": RemoteIcons, "layout": RemoteLayout}
        return {
            name: client(self.settings.endpoint(address))
            for name, client in clients.items()
            if (address := getattr(self.settings, f"{name}_server"))
        }

    @cached_property
    def parsing(self) -> LocalParsing:
        parsing = self.parsing_on_demand
        _ = parsing.detection(), parsing.icons(), parsing.layout()
        return parsing

    @cached_property
    def parsing_on_demand(self) -> LocalParsing:
        """For projects, which may never need a model of their own."""

        def part(name: str) -> Callable[[], Any]:
            return lambda: self._remotes.get(name) or getattr(self, name)

        return LocalParsing(part("detection"), part("icons"), part("layout"))

    @cached_property
    def parser(self) -> Parser:
        address = self.settings.parsing_server
        return RemoteParsing(self.settings.endpoint(address)) if address else self.parsing_on_demand

    def is_own_detector_ready(self) -> bool:
        return "detection" in self._remotes or self.is_detector_ready()

    def is_detector_ready(self) -> bool:
        network = self.detection.detector.network
        return network.is_ready() and self._may_run_on(network.device)

    def is_layout_ready(self) -> bool:
        return self._may_run_on(self.layout.sampler.device)

    def _may_run_on(self, device: str) -> bool:
        if self.settings.require_gpu and not device.startswith("cuda"):
            telemetry.log(
                "not ready", logging.WARNING, cause=f"it needs a GPU, and runs on {device}"
            )
            return False
        return True

    def are_parts_up(self) -> bool:
        return self.is_own_detector_ready() and all(r.is_ready() for r in self._remotes.values())

    @cached_property
    def records(self) -> Records:
        if self.settings.redis:
            from wirelift.jobs.redis_records import RedisRecords

            return RedisRecords(self.settings.redis)
        self.settings.data_dir.mkdir(0o700, parents=True, exist_ok=True)
        return SqliteRecords(self.settings.data_dir / "jobs.sqlite")

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(self.records)

    @cached_property
    def storage(self) -> Storage:
        return Storage(self.settings.storage or str(self.settings.data_dir / "jobs"))

    def check_files(self) -> None:
        """For a worker, whose children would otherwise fail again and again."""
        read_model("detector", self.settings.model)
        if self.settings.icons:
            LocalIcons(self.settings.icons, threads=1)
        _ = self.records, self.storage

    def task(self) -> Task:
        return Task(self.ledger, self.storage, self.parsing, self.are_parts_up)


def start_worker_process(settings: Settings) -> Task:
    """Threads, connections and models don't pass to a child process, so each makes its own."""
    telemetry.start_logging(settings.log_level)
    return Assembly(settings).task()
