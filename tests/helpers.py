import io
import itertools
import subprocess
import sys
import tempfile
from contextlib import chdir, contextmanager
from pathlib import Path

import numpy as np
from click.testing import CliRunner

from fleet.processes import Fleet
from wirelift import Box, Component
from wirelift.cli.main import main
from wirelift.core.geometry import iou
from wirelift.core.vocabulary import FLOATING
from wirelift.detection.detections import Detections

ROOT = Path(__file__).resolve().parent.parent
SHARED_DATA = ROOT.parent / "shared/data"
EXAMPLES = ROOT / "examples"
SKETCH, SCREENSHOT, DESKTOP = (
    EXAMPLES / name for name in ("sketch.jpg", "screenshot.png", "desktop.png")
)
FLOW = EXAMPLES / "flow.jpg"
LOGIN = EXAMPLES / "graphs/login.yaml"
BIN = Path(sys.executable).parent


def run(*args, program="wirelift", **options):
    return subprocess.run(
        [BIN / program, *map(str, args)], capture_output=True, text=True, timeout=600, **options
    )


def run_here(*args, program=main, cwd=".", **options):
    """As `run`, but in this process, which has imported and loaded most things already."""
    with chdir(cwd):
        done = CliRunner().invoke(program, list(map(str, args)), catch_exceptions=False, **options)
    return subprocess.CompletedProcess(args, done.exit_code, done.stdout, done.stderr)


def train_here(*args, **options):
    from wirelift_training.cli import main

    return run_here(*args, program=main, **options)


@contextmanager
def running_server(*args):
    with tempfile.TemporaryDirectory() as folder, Fleet(Path(folder)) as fleet:
        process = fleet.serve(*args)
        yield process.address, process


def studio_of(process):
    return process.wait_for(r"studio at (\S+)\n")


def token_of(process):
    return process.wait_for(r"token for .*: (\S+)\n")


def saved(image, file_format="PNG", **options):
    file = io.BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()


def part(name, /, x, y, width, height, *children, key=None, **fields):
    return Component(key or name, name, Box(x, y, width, height), children=children, **fields)


def detections(*rows):
    """Each row is a type, a score, and x0, y0, x1, y1."""
    xyxy = np.array([row[2:] for row in rows], float).reshape(-1, 4)
    return Detections(
        xyxy, np.array([row[0] for row in rows], str), np.array([row[1] for row in rows], float)
    )


def agreement(a, b):
    """The F1 of one document's components against another's, whatever the images' sizes."""
    ours, theirs = list(a.walk()), list(b.walk())
    fractions = [
        np.array([c.box.xyxy for c in d.walk()]) / ([d.width, d.height] * 2) for d in (a, b)
    ]
    same = (iou(*fractions) > 0.6) & np.array([[x.type == y.type for y in theirs] for x in ours])
    return (same.any(axis=0).sum() + same.any(axis=1).sum()) / (len(ours) + len(theirs))


def boxes_of(screen):
    return {component.id: component.box for component in screen.walk()}


def assert_sound(screen, least=8):
    """Children are inside their parents, no smaller than `least`, and apart unless they float."""
    for parent in screen.walk():
        outer = parent.box
        for box in (child.box for child in parent.children):
            assert min(box.width, box.height) > max(least - 1e-3, 0)
            assert (
                min(
                    box.x - outer.x,
                    box.y - outer.y,
                    outer.right - box.right,
                    outer.bottom - box.bottom,
                )
                > -1e-3
            )
        solid = [c.box for c in parent.children if not c.floating and c.type not in FLOATING]
        for a, b in itertools.combinations(solid, 2):
            assert max(b.x - a.right, a.x - b.right, b.y - a.bottom, a.y - b.bottom) > -1e-3


def serious_faults(page):
    """What axe-core finds, by rule."""
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
    found = page.evaluate("axe.run()")["violations"]
    print(*((fault["id"], [node["html"] for node in fault["nodes"]]) for fault in found))
    return {fault["id"] for fault in found if fault["impact"] in ("serious", "critical")}
