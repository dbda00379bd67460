"""How a fleet scales, and how it bears too many calls. These need two quiet cores.

Each gives its rows of docs/performance.md.
"""

import os
import statistics
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

import wirelift
from fleet.processes import ROOT, Fleet, Process, free_port, wait_until
from fleet.trials import peak_memory, seconds_for, submit, uploads
from wirelift.core.errors import BusyError
from wirelift.jobs.client import RemoteJobs
from wirelift.rpc.transport import Connection
from wirelift.v1 import parsing_pb2, parsing_pb2_grpc

Rows = dict[str, str]
_PHONE = ROOT / "examples/screenshot.png"
_SINGLE_CALLS = 5


def workers(fleet: Fleet, count: int) -> Rows:
    """Each worker has the models itself."""
    fleet.redis()
    client, rates = RemoteJobs(wirelift.Endpoint(fleet.serve("jobs").address)), []
    for started, core in enumerate(_two_cores(), 1):
        worker = _on_core(fleet, core, "worker", "--processes", 1)
        _warm_up(client, [worker], '"event": "image"')
        rates.append(_images_a_second(client, count * started))
    return {
        "A batch of the phone screenshot, on one worker and on two, with a core each": _gain(rates)
    }


def replicas(fleet: Fleet, count: int) -> Rows:
    """As a headless Service's name does, the worker's address stands for both replicas."""
    fleet.redis()
    ports, servers, rates = [free_port(), free_port()], [], []
    both = "ipv4:" + ",".join(f"127.0.0.1:{port}" for port in ports)
    fleet.run("wirelift", "worker", "--processes", 4, "--detection-server", both)
    client = RemoteJobs(wirelift.Endpoint(fleet.serve("jobs").address))
    for core, port in zip(_two_cores(), ports, strict=True):
        servers.append(_on_core(fleet, core, "serve", "detection", "--port", port))
        _warm_up(client, servers, '"code": "OK"')
        before = [server.output.count('"code": "OK"') for server in servers]
        rates.append(_images_a_second(client, count * len(servers)))
    first, second = (
        s.output.count('"code": "OK"') - n for s, n in zip(servers, before, strict=True)
    )
    shared = f"{_gain(rates)} They took {first} and {second} of the calls."
    return {"The same, on one `detection` replica and on two, with a core each": shared}


def beside_a_batch(fleet: Fleet, count: int) -> Rows:
    fleet.redis()
    server = fleet.serve("detection", "parsing", "jobs")
    fleet.run("wirelift", "worker", "--processes", 4, "--detection-server", server.address)
    client = RemoteJobs(wirelift.Endpoint(server.address))
    _warm_up(client, [server], '/Detect", "code": "OK"')

    def single_calls() -> float:
        times = []
        for _ in range(_SINGLE_CALLS):
            time.sleep(1)
            times.append(seconds_for(partial(wirelift.parse, _PHONE, server=server.address)))
        return statistics.median(times)

    alone, job_id = single_calls(), submit(client, uploads(_phone, range(10 * count)))
    beside = single_calls()
    if client.get(job_id).state == "done":
        raise AssertionError("the batch ended too soon")
    return {
        "One parse, alone and while four of a batch's are under way": (
            f"{alone:.2f} s and {beside:.2f} s ({beside / alone:.2f}×)."
        )
    }


def overload(fleet: Fleet, calls_each: int, clients: int = 64) -> Rows:
    """Any error but a refusal for being busy is raised."""
    server, together = fleet.serve("parsing"), threading.Barrier(clients)
    request = parsing_pb2.ParseRequest(image=_PHONE.read_bytes())
    answers: list[float] = []
    refusals: list[float] = []

    def caller() -> Callable[[], parsing_pb2.ParseResponse]:
        connection = Connection(wirelift.Endpoint(server.address))
        parse = parsing_pb2_grpc.ParsingServiceStub(connection.channel).Parse
        return partial(connection.call, parse, request)

    def client(_: int) -> None:
        parse = caller()
        together.wait()
        for _ in range(calls_each):
            started = time.monotonic()
            try:
                if not parse().document.screens:
                    raise AssertionError("an empty answer")
                answers.append(time.monotonic() - started)
            except BusyError:
                refusals.append(time.monotonic() - started)
                time.sleep(1)

    caller()()
    idle = server.megabytes()
    with peak_memory(server) as peak, ThreadPoolExecutor(clients) as threads:
        list(threads.map(client, range(clients)))
    return {
        f"{clients} clients, trying {calls_each} times each, with a second after a refusal": (
            f"{len(answers)} answers, with {_percentiles(answers)}; "
            f"{len(refusals)} refusals, with {_percentiles(refusals)}; no other error. "
            f"The server: {idle:,.0f} MB idle, {max(peak):,.0f} MB at its peak."
        )
    }


def _two_cores() -> list[int]:
    return sorted(os.sched_getaffinity(0))[:2]


def _on_core(fleet: Fleet, core: int, *arguments: object) -> Process:
    return fleet.run("taskset", "--cpu-list", core, "wirelift", *arguments)


def _phone(number: int) -> bytes:
    return _PHONE.read_bytes() + number.to_bytes(4)


def _warm_up(client: RemoteJobs, processes: Sequence[Process], sign_of_work: str) -> None:
    def have_all_worked() -> bool:
        _images_a_second(client, 2)
        return all(sign_of_work in process.output for process in processes)

    wait_until(have_all_worked, "each process to work", 600)


def _images_a_second(client: RemoteJobs, count: int) -> float:
    started, job_id = time.monotonic(), submit(client, uploads(_phone, range(count)))
    wait_until(lambda: client.get(job_id).succeeded == count, "the batch", 600, 0.1)
    return count / (time.monotonic() - started)


def _gain(rates: Sequence[float]) -> str:
    one, two = rates
    return f"{one:.2f} and {two:.2f} images a second ({two / one:.2f}×)."


def _percentiles(seconds: Sequence[float]) -> str:
    return "p50 {:.2f} s and p99 {:.2f} s".format(*np.percentile(seconds, [50, 99]))
