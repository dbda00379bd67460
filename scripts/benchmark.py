"""Time parsing and generating. Each figure is also a ratio to a baseline from the same run."""

import io
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

import wirelift

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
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


def jpeg(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=90)
    return file.getvalue()


def images() -> dict[str, bytes]:
    phone, sketch = Image.open(EXAMPLES / "screenshot.png"), Image.open(EXAMPLES / "sketch.jpg")
    return {
        "phone screenshot, 1170×2340 PNG": (EXAMPLES / "screenshot.png").read_bytes(),
        "the same at 1×, JPEG": jpeg(phone.reduce(3)),
        "desktop page, 1280×800": (EXAMPLES / "desktop.png").read_bytes(),
        "ten screens tall": jpeg(Image.fromarray(np.vstack([np.asarray(phone)] * 10))),
        "sketch, 900×1200": (EXAMPLES / "sketch.jpg").read_bytes(),
        "sketch, 48 megapixels": jpeg(sketch.resize((6000, 8000))),
    }


def list_graph(components: int) -> dict[str, Any]:
    """Rows of an icon, a text and a switch, on a canvas that is tall enough for them."""
    rows, parts = range(components // 4), ("icon", "text", "switch")
    return {
        "canvas": {"width": 360, "height": max(640, 60 * len(rows))},
        "components": [
            {"id": f"{name}{k}", "type": name} for k in rows for name in ("list_item", *parts)
        ],
        "relations": [f"{name}{k} inside list_item{k}" for k in rows for name in parts]
        + [f"icon{k} left text{k}" for k in rows]
        + [f"list_item{k} below list_item{k - 1}" for k in rows[1:]],
    }


def report(name: str, seconds: float, baseline: float, more: str = "") -> None:
    print(f"  {name:36}{seconds * 1000:7.0f} ms {seconds / baseline:6.2f}×{more}", flush=True)


def main() -> None:
    matrix, samples = np.ones((2048, 2048), np.float32), images()
    baseline = warm_seconds(lambda: matrix @ matrix)
    print(f"{os.cpu_count()} cores. Warm, against a 2048² float32 matrix product:")
    report("baseline", baseline, baseline)
    for name, data in samples.items():
        report(name, warm_seconds(partial(wirelift.parse, data)), baseline)
    for count in (20, 52, 100, 200):
        seconds = warm_seconds(partial(wirelift.generate, list_graph(count), 4, seed=0), 5)
        report(f"four layouts of {count} components", seconds, baseline)

    print("The whole command, against starting Python and importing its libraries:")
    baseline, least = cold("-c", "import numpy, onnxruntime, PIL.Image")
    report("baseline", baseline, baseline, f" {least:5.0f} MB")
    with tempfile.TemporaryDirectory() as folder:
        commands: dict[str, tuple[str, Path]] = {}
        for index, (name, data) in enumerate(samples.items()):
            commands[name] = ("parse", Path(folder, str(index)))
            commands[name][1].write_bytes(data)
        commands["four layouts of the settings page"] = (
            "generate",
            EXAMPLES / "graphs/settings.yaml",
        )
        for name, command in commands.items():
            seconds, peak = cold("-m", "wirelift", *command)
            report(name, seconds, baseline, f" {peak:5.0f} MB {peak / least:5.1f}×")


if __name__ == "__main__":
    main()
