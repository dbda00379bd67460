"""A job and its items, as they are stored."""

import json
from dataclasses import asdict, dataclass, field

from wirelift.core.errors import ServerError
from wirelift.core.options import DetectOptions, ParseOptions
from wirelift.core.tree import Box

RECORD_FORMAT = 1
OPEN, RUNNING, DONE, CANCELLED = "open", "running", "done", "cancelled"


@dataclass
class Job:
    id: str
    name: str
    options: ParseOptions
    created: float
    touched: float
    is_closed: bool = False
    is_cancelled: bool = False
    total: int = 0
    started: int = 0  # items are first taken in order, so those from this number on are fresh
    succeeded: int = 0
    failed: int = 0
    # For each item that was started and isn't finished: when another worker may take it.
    leases: dict[int, float] = field(default_factory=dict)
    # Items are retried one at a time, so none is blamed twice for another's felling a service.
    retrying: int | None = None

    @property
    def finished(self) -> int:
        return self.succeeded + self.failed

    @property
    def has_work(self) -> bool:
        return not self.is_cancelled and self.finished < self.total

    @property
    def state(self) -> str:
        if self.is_cancelled:
            return CANCELLED
        return OPEN if not self.is_closed else RUNNING if self.has_work else DONE

    def waiting(self, now: float) -> int:
        return (
            self.total - self.started + (self.next_retry(now) is not None) if self.has_work else 0
        )

    def next_retry(self, now: float) -> int | None:
        if self.retrying is not None and self.leases.get(self.retrying, now) > now:
            return None
        return min((number for number, until in self.leases.items() if until <= now), default=None)

    def to_json(self) -> str:
        fields = asdict(self)
        # What isn't set is left out, so that an older worker can read it during an upgrade.
        detect = fields["options"]["detect"]
        for name in [name for name in ("turn", "frames") if detect[name] in (None, ())]:
            del detect[name]
        return json.dumps({"format": RECORD_FORMAT} | fields)

    @classmethod
    def from_json(cls, text: str) -> "Job":
        fields = json.loads(text)
        if fields.pop("format") > RECORD_FORMAT:
            raise ServerError("the job was stored by a later Wirelift; upgrade this server")
        options = fields["options"]
        frames = tuple(Box(**frame) for frame in options["detect"].pop("frames", ()))
        detect = DetectOptions(**options["detect"], frames=frames)
        fields["options"] = ParseOptions(detect, options["tidy"])
        fields["leases"] = {int(number): until for number, until in fields["leases"].items()}
        return cls(**fields)


@dataclass
class Item:
    number: int
    name: str
    stem: str
    digest: str  # of the image; empty if the client couldn't read it
    attempts: int = 0
    error: str = ""

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str | None) -> "Item":
        return cls(**json.loads(text or ""))
