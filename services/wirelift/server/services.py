"""The services that one `wirelift serve` runs."""

from collections.abc import Callable, Collection
from functools import partial

from wirelift.core.console import tell
from wirelift.core.errors import UnavailableError
from wirelift.detection.servicer import DetectionServicer
from wirelift.generation.servicer import LayoutServicer
from wirelift.icon_search.servicer import IconServicer
from wirelift.jobs.batches import Batches
from wirelift.jobs.loop import Loop
from wirelift.jobs.servicer import JobServicer
from wirelift.jobs.task import Task
from wirelift.parsing.servicer import ParsingServicer
from wirelift.projects.servicer import ProjectServicer
from wirelift.projects.store import ProjectStore
from wirelift.rpc import telemetry
from wirelift.rpc.server import Servicer
from wirelift.server.assembly import Assembly

_SECONDS_A_DAY = 86_400


class Services:
    def __init__(self, names: Collection[str], parts: Assembly) -> None:
        self.servicers: list[Servicer] = []
        self.checks: dict[str, Callable[[], bool]] = {}
        self.loops: list[Loop] = []
        self._parts = parts
        if "detection" in names:
            network = parts.detection.detector.network
            self._add(DetectionServicer(parts.detection), parts.is_detector_ready)
            tell(f"detection runs on {network.device}")
        if "layout" in names:
            self._add(LayoutServicer(parts.layout), parts.is_layout_ready)
            tell(f"layout runs on {parts.layout.sampler.device}")
        if "icons" in names:
            self._add(IconServicer(parts.icons))
        if "parsing" in names:
            self._add(ParsingServicer(parts.parsing), parts.is_own_detector_ready)
        if "jobs" in names:
            self._add_jobs()
        if "projects" in names:
            self._add_projects()

    def _add(self, servicer: Servicer, is_ready: Callable[[], bool] | None = None) -> None:
        self.servicers.append(servicer)
        self.checks |= {servicer.name: is_ready} if is_ready else {}

    def _add_jobs(self) -> None:
        parts, settings = self._parts, self._parts.settings
        if settings.redis:
            from wirelift.jobs.queueing import Dispatcher

            work = Loop(Dispatcher(parts.ledger, settings.redis).top_up, rest_seconds=1)
        else:
            work = Loop(partial(self._work_as_batch, parts.task()), rest_seconds=1)
            tell(f"jobs are kept in {settings.data_dir}")
        retention = settings.retention_days * _SECONDS_A_DAY
        batches = Batches(parts.ledger, parts.storage, retention, work.wake)
        self.loops += [work, Loop(batches.delete_expired, rest_seconds=min(retention, 60))]
        self._add(JobServicer(batches), self._is_ledger_there)

    def _work_as_batch(self, task: Task) -> bool:
        with self._parts.capacity.share(is_batch=True):
            return task.run()

    def _add_projects(self) -> None:
        parts = self._parts
        location = parts.settings.storage or str(parts.settings.data_dir)
        self._add(ProjectServicer(ProjectStore(location), parts.parser, parts.parsing_on_demand))
        tell(f"projects are kept in {location.rstrip('/')}/projects")

    def _is_ledger_there(self) -> bool:
        try:
            telemetry.IMAGES_WAITING.set(self._parts.ledger.waiting())
        except UnavailableError:
            return False
        return True
