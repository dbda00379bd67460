"""Measure a call or a command, and print it against its baseline."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

# Run from a small parent, since a child's peak memory starts from that of the process it left.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def warm_seconds(work: Callable[[], object], repeats: int = 9) -> float:
    work()
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def cold(*arguments: str | Path) -> tuple[float, float]:
    """Seconds and peak megabytes of a new Python process."""
    command = [sys.executable, "-c", _MEASURE, sys.executable, *map(str, arguments)]
    seconds, peak = np.median(
        [list(map(float, subprocess.check_output(command).split())) for _ in range(3)], axis=0
    )
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e3)


def report(name: str, seconds: float, baseline: float, more: str = "") -> None:
    print(f"  {name:44}{seconds * 1000:7.0f} ms {seconds / baseline:6.2f}×{more}", flush=True)
