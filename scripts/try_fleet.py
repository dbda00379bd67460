"""Put a fleet through its trials, on loopback. Usage: try_fleet.py [TRIAL[=SIZE] | scaling]..."""

import sys
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

from fleet import scaling, trials
from fleet.processes import Fleet

Trial = Callable[[Fleet, int], Mapping[str, object]]
SCALING: dict[Trial, int] = {
    scaling.workers: 12,
    scaling.replicas: 12,
    scaling.beside_a_batch: 6,
    scaling.overload: 12,
}
SIZES = {trials.chaos: 300, trials.scale: 10_000, trials.overhead: 60, trials.costs: 8} | SCALING

if __name__ == "__main__":
    by_name = {trial.__name__: trial for trial in SIZES}
    for word in sys.argv[1:] or by_name:
        name, _, size = word.partition("=")
        for trial in SCALING if name == "scaling" else [by_name[name]]:
            with tempfile.TemporaryDirectory() as folder, Fleet(Path(folder)) as fleet:
                for what, figure in trial(fleet, int(size or SIZES[trial])).items():
                    print(f"| {what} | {figure} |", flush=True)
