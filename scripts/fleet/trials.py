"""What a fleet must withstand. Each trial returns its figures, and raises if anything is lost."""

import io
import statistics
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

import wirelift
from fleet.processes import ROOT, Fleet, Process, wait_until
from wirelift.core.options import DetectOptions, ParseOptions
from wirelift.jobs.client import RemoteJobs, Upload

Figures = dict[str, object]


def screenshot(number: int) -> bytes:
    """Each has its own height, so that a result shows which image it is of."""
    image = Image.open(ROOT / "examples/screenshot.png").convert("RGB").reduce(3)
    image.resize((image.width, 600 + number)).save(file := io.BytesIO(), "JPEG", quality=90)
    return file.getvalue()


def blank(number: int) -> bytes:
    """A blank page never reaches the detector's network, so all that is timed is the job's own."""
    Image.new("RGB", (32, 32), tuple(number.to_bytes(3))).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def uploads(make: Callable[[int], bytes], numbers: range) -> list[Upload]:
    return [(f"{number}.png", partial(make, number)) for number in numbers]


def submit(
    client: RemoteJobs, images: Sequence[Upload], options: ParseOptions | None = None
) -> str:
    job = client.create(options or ParseOptions())
    sum(client.upload(job.id, images))
    return str(client.close(job.id).id)


def chaos(fleet: Fleet, count: int) -> Figures:
    """SIGKILL a worker, then Redis, then the detection service, and start each again."""
    redis, detection = fleet.redis(), fleet.serve("detection")
    front = fleet.serve("jobs")
    worker = fleet.run(
        "wirelift", "worker", "--processes", 2, "--detection-server", detection.address
    )
    client = RemoteJobs(wirelift.Endpoint(front.address))
    job_id = submit(client, uploads(screenshot, range(count)))

    def wait_past(finished: int) -> None:
        wait_until(lambda: client.get(job_id).succeeded > finished, "more results")

    figures: Figures = {"images": count}
    for turn, (name, victim) in enumerate(
        {"worker": worker, "redis": redis, "detection": detection}.items()
    ):
        wait_past(turn * count // 4)
        victim.kill()
        killed = time.monotonic()
        victim.start()
        wait_past(min(client.get(job_id).succeeded + 2, count - 1))  # two were under way already
        figures[f"seconds to resume after {name}"] = round(time.monotonic() - killed, 1)
    heights = Counter((r.name, r.document.height) for r, _ in client.results(job_id, wait=True))
    if heights != Counter((f"{number}.png", 600 + number) for number in range(count)):
        raise AssertionError(f"not exactly one right result for each image: {heights}")
    return figures


def scale(fleet: Fleet, count: int) -> Figures:
    """Time the first and the last tenth of a large job. Flat costs give ratios near 1."""
    redis, front = fleet.redis(), fleet.serve("jobs")
    client, tenth = RemoteJobs(wirelift.Endpoint(front.address)), count // 10
    job_id = client.create(ParseOptions(DetectOptions())).id
    submitting, status, memory = [], [], []
    for start in range(0, count, tenth):
        batch = uploads(blank, range(start, start + tenth))
        submitting.append(seconds_for(partial(sum, client.upload(job_id, batch))) / tenth)
        status.append(
            statistics.median(seconds_for(partial(client.get, job_id)) for _ in range(50))
        )
        memory.append(front.megabytes())
    client.close(job_id)
    worker = fleet.run("wirelift", "worker", "--processes", 2, "--log-level", "warning")
    marks, worker_memory = [], []
    for start in range(tenth // 10, count, tenth):
        wait_until(lambda n=start: client.get(job_id).succeeded >= n, "results", 600)  # type: ignore[misc]
        marks.append(time.monotonic())
        worker_memory.append(worker.megabytes())
    wait_until(lambda: client.get(job_id).state == "done", "the job's end", 600)
    arrivals = [time.monotonic()] + [time.monotonic() for _ in client.results(job_id, wait=False)]
    if len(arrivals) - 1 != count or client.get(job_id).failed:
        raise AssertionError(f"{len(arrivals) - 1} results for {count} images")

    def ends(values: Sequence[float] | np.ndarray, factor: float = 1) -> list[float]:
        return [round(float(values[k]) * factor, 2) for k in (0, -1)]

    return {
        "items": count,
        "ms to submit an item, first and last tenth": ends(submitting, 1000),
        "ms for a status": ends(status, 1000),
        "ms to work an item": ends(np.diff(marks), 1000 / tenth),
        "ms to page an item": ends(np.diff(arrivals[::tenth]), 1000 / tenth),
        "job service's MB": ends([*memory, front.megabytes()]),
        "worker's MB": ends(worker_memory),
        "Redis's MB at the end": round(redis.megabytes()),
    }


def overhead(fleet: Fleet, count: int) -> Figures:
    """Jobs and gRPC against the same work in this process, on the same cores."""
    images = [screenshot(number) for number in range(count)]
    batch = uploads(images.__getitem__, range(count))
    wirelift.parse(images[0])
    loop = seconds_for(lambda: [wirelift.to_json(wirelift.parse(image)) for image in images])
    figures: Figures = {"images a second, in a loop": round(count / loop, 2)}

    def batch_against_loop(address: str) -> float:
        client = RemoteJobs(wirelift.Endpoint(address))
        list(client.results(submit(client, batch[:4]), wait=True))
        return round(
            loop / seconds_for(lambda: list(client.results(submit(client, batch), True))), 2
        )

    everything = fleet.serve()
    figures["embedded jobs' throughput ÷ the loop's"] = batch_against_loop(everything.address)
    image = (ROOT / "examples/screenshot.png").read_bytes()
    for name, text in (("a whole parse", True), ("boxes alone", False)):
        here = partial(wirelift.parse, image, text=text)
        there = partial(here, server=everything.address)
        ratios = [seconds_for(there) / seconds_for(here) for _ in range(max(count // 2, 3))]
        figures[f"gRPC's time ÷ a local call's, {name}"] = round(statistics.median(ratios), 2)
    everything.stop()
    fleet.redis()
    fleet.run("wirelift", "worker")
    figures["Celery's throughput ÷ the loop's"] = batch_against_loop(fleet.serve("jobs").address)
    return figures


def costs(fleet: Fleet, count: int) -> Figures:
    """Each service's processor time for a piece of work, and its memory after all of it.

    These hardly depend on what else runs. The manifests' requests and the sizing come from them.
    """
    redis, fleet.variables["WIRELIFT_THREADS"] = fleet.redis(), "1"
    servers = {name: fleet.serve(name) for name in ("detection", "icons", "layout")}
    for name in ("detection", "icons", "layout", "parsing"):
        servers[name] = servers.get(name) or fleet.serve(name)
        fleet.variables[f"WIRELIFT_{name.upper()}_SERVER"] = servers[name].address
    servers["jobs"] = fleet.serve("jobs", "projects")
    servers["worker"], servers["redis"] = fleet.run("wirelift", "worker", "--processes", 2), redis
    client = RemoteJobs(wirelift.Endpoint(servers["jobs"].address))

    def batch(image: Path, size: int) -> None:
        job_id = submit(client, uploads(lambda k: image.read_bytes() + bytes(k), range(size)))
        wait_until(lambda: client.get(job_id).state == "done", "the batch", 900, 2)
        list(client.results(job_id, wait=False))

    def generate(size: int) -> None:
        for _ in range(size):
            wirelift.generate(examples / "graphs/settings.yaml", server=servers["layout"].address)

    def parse(size: int) -> None:
        for _ in range(size):
            wirelift.parse(examples / "screenshot.png", server=servers["parsing"].address)

    examples, figures = ROOT / "examples", Figures()
    names = ("screenshot.png", "desktop.png", "sketch.jpg", "flow.jpg")
    works = {f"{name} in a batch": partial(batch, examples / name) for name in names}
    for name, work in (works | {"screenshot.png alone": parse, "four layouts": generate}).items():
        work(1)
        before = {key: server.processor_seconds() for key, server in servers.items()}
        work(count)
        figures[f"ms for {name}"] = {
            key: round((server.processor_seconds() - before[key]) * 1000 / count)
            for key, server in servers.items()
        }
    return figures | {"MB": {key: round(server.megabytes()) for key, server in servers.items()}}


def seconds_for(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


@contextmanager
def peak_memory(process: Process) -> Iterator[list[float]]:
    samples, is_over = [process.megabytes()], threading.Event()

    def sample() -> None:
        while not is_over.wait(0.25):
            samples.append(process.megabytes())

    thread = threading.Thread(target=sample)
    thread.start()
    try:
        yield samples
    finally:
        is_over.set()
        thread.join()
