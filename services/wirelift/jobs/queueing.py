"""Celery on Redis. There is one message for each waiting image, and it carries nothing.

A worker that gets one takes whichever image is next in the ledger. So a new, small job needn't
wait behind old messages, a lost or repeated message is only a wrong count, and the queue's length
is still the backlog that KEDA scales on.
"""

import logging
import time
import warnings
from collections.abc import Callable
from functools import cache

from celery import Celery, signals
from celery.exceptions import CPendingDeprecationWarning
from kombu.exceptions import OperationalError

from wirelift.components.errors import UnavailableError
from wirelift.jobs.ledger import Ledger
from wirelift.jobs.redis_records import RedisRecords
from wirelift.jobs.task import Task
from wirelift.rpc import telemetry

QUEUE = "wirelift:images"
_TASK = "wirelift.parse_next_image"
_MOST_SENT_AT_ONCE = 200
_LONGEST_TASK_SECONDS = 600


def celery_app(redis_url: str) -> Celery:
    app = Celery("wirelift", broker=redis_url, set_as_current=False)
    app.conf.update(
        task_default_queue=QUEUE,
        task_ignore_result=True,
        task_acks_late=True,
        task_reject_on_worker_lost=True,
        task_time_limit=_LONGEST_TASK_SECONDS,
        task_publish_retry=False,
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        worker_proc_alive_timeout=120,  # a process loads its models before it says that it is up
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_transport_options={"visibility_timeout": 2 * _LONGEST_TASK_SECONDS},
    )
    return app


class Dispatcher:
    """Keeps as many messages in the queue as there are images waiting."""

    def __init__(self, ledger: Ledger, redis_url: str) -> None:
        self._ledger, self._records, self._app = (
            ledger,
            RedisRecords(redis_url),
            celery_app(redis_url),
        )

    def top_up(self) -> bool:
        missing = self._ledger.waiting() - self._records.queue_length(QUEUE)
        try:
            with self._app.producer_or_acquire() as producer:
                for _ in range(min(missing, _MOST_SENT_AT_ONCE)):
                    self._app.send_task(_TASK, producer=producer)
        except OperationalError as error:
            raise UnavailableError("Redis can't be reached") from error
        return missing > _MOST_SENT_AT_ONCE


def run_worker(
    redis_url: str, make_task: Callable[[], Task], processes: int, on_fork: Callable[[], None]
) -> None:
    """Until SIGTERM. Each image is parsed in a child process, which is replaced if it dies."""
    app, task_here = celery_app(redis_url), cache(make_task)

    @app.task(name=_TASK)
    def parse_next_image() -> None:
        try:
            task_here().run()
        except UnavailableError as outage:  # the dispatcher will send another message
            telemetry.log("waiting", logging.WARNING, cause=str(outage))
            time.sleep(1)

    def prepare(**_: object) -> None:
        on_fork()
        task_here()

    warnings.filterwarnings("ignore", category=CPendingDeprecationWarning)  # of a choice made above
    signals.setup_logging.connect(lambda **_: None, weak=False)  # ours is set up already
    signals.worker_process_init.connect(prepare, weak=False)
    app.Worker(
        concurrency=processes,
        pool="prefork",
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    ).start()
