"""What the ledger needs of a database: text under keys, changed atomically one job at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

Outcome = TypeVar("Outcome")


@dataclass
class Draft:
    """One job's record, while it is being changed."""

    read: Callable[[str], str | None]
    writes: dict[str, str] = field(default_factory=dict)
    ranks: dict[str, float | None] = field(default_factory=dict)  # by index; None takes it out


class Records(Protocol):
    """Each call raises UnavailableError if the database can't be used."""

    def change(self, job_id: str, edit: Callable[[Draft], Outcome]) -> Outcome:
        """`edit` may be called again, if another process changed the job meanwhile."""

    def read(self, job_id: str, keys: Sequence[str]) -> list[str | None]: ...

    def ranked(self, index: str, up_to: float, offset: int, count: int) -> list[str]:
        """Job ids, from the lowest rank."""

    def delete(self, job_id: str, indexes: Sequence[str]) -> None: ...
