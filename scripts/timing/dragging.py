"""Time dragging in the studio: a project of 30 screens, against one of a single screen.

It counts the processor time of the page's main thread, for each move of the pointer.
"""

import json
import statistics
import tempfile
from pathlib import Path
from typing import Any

import httpx
from playwright.sync_api import Page, sync_playwright

import wirelift
from fleet.processes import Fleet
from timing.clocks import report
from timing.samples import EXAMPLES
from wirelift_training.browser import launch

_SCREENS, _MOVES, _REPEATS = 30, 30, 3
_WORDS = "Lakeside retreat"  # in the example


def _project(root: str, design: dict[str, Any], screens: int) -> str:
    key = f"dragging-{screens}"
    calls: list[tuple[str, dict[str, Any]]] = [("CreateProject", {})]
    calls += [("AddScreens", {"requestId": str(k), "design": design}) for k in range(screens)]
    for method, request in calls:
        address = f"{root}/wirelift.v1.ProjectService/{method}"
        httpx.post(address, json=request | {"projectId": key}, timeout=120).raise_for_status()
    return key


def _seconds_a_move(page: Page, selector: str, button: Any = "left") -> float:
    meter = page.context.new_cdp_session(page)
    meter.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent() -> float:
        metrics = meter.send("Performance.getMetrics")["metrics"]
        return float(next(one["value"] for one in metrics if one["name"] == "TaskDuration"))

    times = []
    for _ in range(_REPEATS):
        box = page.locator(selector).first.bounding_box()
        assert box
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.move(x, y)
        page.mouse.down(button=button)
        start = spent()
        page.mouse.move(x - 30, y + 3 * _MOVES, steps=_MOVES)
        times.append((spent() - start) / _MOVES)
        page.mouse.move(x, y)
        page.mouse.up(button=button)
    return statistics.median(times)


def _drags(page: Page, address: str) -> dict[str, float]:
    page.goto("about:blank")
    page.goto(address)
    words = f".world >> text={_WORDS}"
    page.locator(words).first.click()
    page.keyboard.press("2")  # one screen fills the board, whatever their number
    return {
        "moving a part": _seconds_a_move(page, words),
        "resizing a part": _seconds_a_move(page, "[data-handle=se]"),
        "panning": _seconds_a_move(page, words, "middle"),
    }


def report_dragging() -> None:
    design = json.loads(wirelift.export(wirelift.parse(EXAMPLES / "screenshot.png"), "design"))
    with (
        tempfile.TemporaryDirectory() as folder,
        Fleet(Path(folder)) as fleet,
        sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        root = fleet.serve("projects", "gateway").wait_for(r"studio at (\S+)\n")
        page = browser.new_page(viewport={"width": 1440, "height": 900}, reduced_motion="reduce")
        one, many = (
            _drags(page, f"{root}/#project/{_project(root, design, count)}")
            for count in (1, _SCREENS)
        )
        parts = page.locator(".world [data-id]").count()
    print(f"A move of the pointer among {_SCREENS} screens ({parts} parts), against one screen:")
    for name, seconds in many.items():
        report(name, seconds, one[name])
