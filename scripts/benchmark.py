"""Time every stage. Each figure is also a ratio to a baseline from the same run."""

import os
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

import wirelift
from timing.clocks import cold, report, warm_seconds
from timing.dragging import report_dragging
from timing.growth import report_growth
from timing.projects import report_projects
from timing.samples import (
    EXAMPLES,
    PHONE,
    SHORT,
    SIX_SCREENS,
    SKETCH,
    TABLE,
    TALL,
    images,
    list_graph,
    list_screen,
)
from wirelift.core.options import DetectOptions
from wirelift.core.vocabulary import TYPES
from wirelift.detection.pipeline import LocalDetection
from wirelift.detection.screenshots.tiles import detect_screenshot
from wirelift.detection.sizing import PHONE_WIDTH
from wirelift.images.decoding import decode
from wirelift.parsing.naming_icons import doodles_in, with_named_icons
from wirelift.reading.pipeline import add_details
from wirelift.server import wiring

_MATRIX_SIDE = 2048


def stages(file: bytes, baseline: float) -> dict[str, float]:
    detection, pixels = LocalDetection(), decode(file).pixels
    boxes = detection.detect(file, DetectOptions())
    detailed = detection.detect(file, DetectOptions(details=True))
    document, doodle = wirelift.parse(file), doodles_in(detailed)[0].picture
    density = detailed.screens[0].density
    works: dict[str, Callable[[], object]] = {
        "decoding": partial(decode, file),
        "surveying": partial(detection.surveyor.survey, pixels),
        "detecting": partial(detect_screenshot, detection.detector, pixels, PHONE_WIDTH),
        "text and look": partial(add_details, boxes, pixels, density, detection.reader, TYPES),
        "naming the icons": partial(with_named_icons, detailed, wiring.icons(None, None)),
        "tidying": partial(wiring.parsing().tidied, document.screens),
        "structuring": partial(wirelift.structure, document),
        "writing SVG": partial(wirelift.export, document, "svg"),
        "one search for an icon": partial(wirelift.icons, doodle),
    }
    seconds = {name: warm_seconds(work) for name, work in works.items()}
    for name, taken in seconds.items():
        report(name, taken, baseline)
    return seconds


def commands(samples: dict[str, bytes]) -> None:
    print("The whole command, against starting Python and importing its libraries:")
    baseline, least = cold("-c", "import numpy, onnxruntime, PIL.Image")
    report("baseline", baseline, baseline, f" {least:5.0f} MB")
    with tempfile.TemporaryDirectory() as folder:
        runs: dict[str, tuple[str | Path, ...]] = {}
        for index, (name, data) in enumerate(samples.items()):
            (file := Path(folder, str(index))).write_bytes(data)
            runs[name] = ("parse", file)
        runs["the phone screenshot, --no-text"] = (*runs[PHONE], "--no-text")
        runs["four layouts of the settings page"] = ("generate", EXAMPLES / "graphs/settings.yaml")
        for name, command in runs.items():
            seconds, peak = cold("-m", "wirelift", *command)
            report(name, seconds, baseline, f" {peak:5.0f} MB {peak / least:5.1f}×")


def main() -> None:
    matrix, samples = np.ones((_MATRIX_SIDE, _MATRIX_SIDE), np.float32), images()
    baseline = warm_seconds(lambda: matrix @ matrix)
    print(f"{os.cpu_count()} cores. Warm, against a {_MATRIX_SIDE}² float32 matrix product:")
    report("baseline", baseline, baseline)
    warm = {}
    for name, data in samples.items():
        warm[name] = warm_seconds(partial(wirelift.parse, data), 5)
        boxes = warm_seconds(partial(wirelift.parse, data, text=False), 5)
        report(name, warm[name], baseline, f"   boxes alone {boxes * 1000:5.0f} ms")
    for count in (20, 200):
        name = f"four layouts of {count} components"
        warm[name] = warm_seconds(partial(wirelift.generate, list_graph(count), 4, seed=0), 3)
        report(name, warm[name], baseline)
    for count in (100, 1000):
        name = f"structuring {count} components"
        warm[name] = warm_seconds(partial(wirelift.structure, list_screen(count)))
        report(name, warm[name], baseline)
    print("The stages, on the phone screenshot:")
    detecting = stages(samples[PHONE], baseline)["detecting"]
    commands(samples)
    report_growth()
    report_dragging()
    report_projects()

    from timing import references  # PyTorch's threads mustn't be about while the rest is timed

    pixels = decode(samples[PHONE]).pixels
    arithmetic = references.detector_operations(pixels) / (2 * _MATRIX_SIDE**3) * baseline
    print("Comparisons:")
    report(
        "RapidOCR alone ÷ a whole parse", references.rapidocr_seconds(samples[PHONE]), warm[PHONE]
    )
    report("ResNet-50 FPN at 800×1333 ÷ detecting", references.resnet_seconds(pixels), detecting)
    report("detecting ÷ its own arithmetic", detecting, arithmetic)
    report("a table of 500 cells ÷ a phone screen", warm[TABLE], warm[PHONE])
    report("six sketched screens ÷ one", warm[SIX_SCREENS], warm[SKETCH])
    report("ten screens ÷ one", warm[TALL], warm[SHORT])
    many, few = (warm[f"four layouts of {count} components"] for count in (200, 20))
    report("200 components ÷ 20", many, few)
    many, few = (warm[f"structuring {count} components"] for count in (1000, 100))
    report("structuring 1,000 ÷ 100 (n log n is 15)", many, few)


if __name__ == "__main__":
    main()
