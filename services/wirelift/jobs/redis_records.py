"""Records in Redis: a hash for each job, and a sorted set for each index."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from wirelift.components.errors import InputError, UnavailableError
from wirelift.jobs.records import Draft, Outcome

_JOB, _INDEX = "wirelift:job:{}", "wirelift:index:{}"


class RedisRecords:
    def __init__(self, url: str) -> None:
        try:
            self._redis: Any = redis.Redis.from_url(
                url,
                decode_responses=True,
                socket_timeout=10,
                socket_connect_timeout=3,
                retry=Retry(NoBackoff(), 1),  # once, for a connection that a restart has closed
            )
        except ValueError as error:  # its message may quote the password
            raise InputError("the Redis URL must be like redis://:PASSWORD@HOST:PORT/0") from error

    def change(self, job_id: str, edit: Callable[[Draft], Outcome]) -> Outcome:
        key = _JOB.format(job_id)

        def attempt(pipe: Any) -> Outcome:
            draft = Draft(lambda name: pipe.hget(key, name))
            outcome = edit(draft)
            pipe.multi()
            if draft.writes:
                pipe.hset(key, mapping=draft.writes)
            for index, rank in draft.ranks.items():
                if rank is None:
                    pipe.zrem(_INDEX.format(index), job_id)
                else:
                    pipe.zadd(_INDEX.format(index), {job_id: rank})
            return outcome

        with _translated():
            return self._redis.transaction(attempt, key, value_from_callable=True)

    def read(self, job_id: str, keys: Sequence[str]) -> list[str | None]:
        with _translated():
            return self._redis.hmget(_JOB.format(job_id), keys) if keys else []

    def ranked(self, index: str, up_to: float, offset: int, count: int) -> list[str]:
        with _translated():
            return self._redis.zrangebyscore(_INDEX.format(index), "-inf", up_to, offset, count)

    def delete(self, job_id: str, indexes: Sequence[str]) -> None:
        with _translated(), self._redis.pipeline() as pipe:
            pipe.unlink(_JOB.format(job_id))
            for index in indexes:
                pipe.zrem(_INDEX.format(index), job_id)
            pipe.execute()

    def queue_length(self, queue: str) -> int:
        with _translated():
            return int(self._redis.llen(queue))


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except redis.RedisError as error:
        raise UnavailableError(f"Redis can't be used ({type(error).__name__})") from error
