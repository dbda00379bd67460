"""Who runs, who waits and who is refused, on a real server whose calls last until let go."""

import queue
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from prometheus_client import REGISTRY

import wirelift
from fleet.processes import wait_until
from wirelift.core.deadlines import check_deadline
from wirelift.core.sharing import expect_memory
from wirelift.rpc import calls
from wirelift.rpc.capacity import Capacity
from wirelift.rpc.server import Listening, Server
from wirelift.rpc.transport import Connection
from wirelift.v1 import job_pb2, job_pb2_grpc

OK, REFUSED = grpc.StatusCode.OK, grpc.StatusCode.RESOURCE_EXHAUSTED
MB = 10**6


class Held(job_pb2_grpc.JobServiceServicer):
    """A job's id is the call's name, and the megabytes that it expects."""

    name = "wirelift.v1.JobService"

    def __init__(self, concurrency, most_wait):
        self.entered, self.steps = queue.Queue(), defaultdict(int)
        self.gates, self.is_over = defaultdict(threading.Event), False
        self.capacity = Capacity(100 * MB, most_wait)
        self.server = Server([self], Listening(concurrency=concurrency), {}, self.capacity)
        self.connection = Connection(wirelift.Endpoint(self.server.address))
        self.get = job_pb2_grpc.JobServiceStub(self.connection.channel).GetJob

    def attach(self, server):
        job_pb2_grpc.add_JobServiceServicer_to_server(self, server)

    def GetJob(self, request, _context):  # noqa: N802
        name, megabytes = request.job_id.split()[:2]
        expect_memory(int(megabytes) * MB)
        self.entered.put(name)
        while not (self.gates[name].wait(0.01) or self.is_over):
            check_deadline()
            self.steps[name] += 1
        return job_pb2.GetJobResponse()

    def send(self, name, megabytes=0, is_batch=False, padding=0, **options):
        request = job_pb2.GetJobRequest(job_id=f"{name} {megabytes} {'x' * padding}")
        return self.get.future(request, metadata=[(calls.BATCH_KEY, "1")] * is_batch, **options)

    def start(self, name, *more, **options):
        call = self.send(name, *more, **options)
        assert self.entered.get(timeout=60) == name
        return call


@pytest.fixture
def serve():
    started = []
    yield lambda *settings: started.append(Held(*settings)) or started[0]
    started[0].is_over = True
    started[0].server.stop()


def test_large_calls_take_turns_and_small_ones_pass_them(serve):
    held = serve(4, 60)
    first, second = held.start("first", 500), held.send("second", 500)
    small = held.start("small", 10)
    assert held.entered.empty()
    held.gates["first"].set()
    assert held.entered.get(timeout=60) == "second"
    held.is_over = True
    assert {call.code() for call in (first, second, small)} == {OK}


def test_a_call_is_refused_if_no_memory_comes_for_its_work_or_its_request(serve):
    held = serve(4, 0.1)
    first = held.start("first", 60)
    assert held.send("work", 60).code() == held.send("request", padding=9 * MB).code() == REFUSED
    held.gates["first"].set()
    assert (first.code(), held.start("next", 60).done()) == (OK, False)


def test_calls_that_each_hold_a_request_do_not_wait_for_each_other(serve):
    held = serve(4, 60)
    held.is_over = True
    sent = [held.send(name, 500, padding=5 * MB) for name in "abc"]
    assert {call.code() for call in sent} == {OK}


def test_a_call_that_would_be_late_is_refused_before_its_deadline(serve):
    held = serve(1, 300)
    usual = held.start("usual")
    time.sleep(1)
    held.gates["usual"].set()
    assert usual.code() == OK
    sent = [held.start("running"), *(held.send("waiting") for _ in range(20))]
    wait_until(lambda: REGISTRY.get_sample_value("wirelift_calls_held") == 21, "the queue")
    assert held.send("late", timeout=20).code() == REFUSED
    held.is_over = True
    assert {call.code() for call in sent} == {OK}


def test_a_batch_neither_queues_before_a_single_call_nor_runs_beside_it(serve):
    held = serve(1, 60)
    batch = [held.start("batch", is_batch=True), held.send("more", is_batch=True)]
    single = held.start("single")
    before = held.steps["batch"]
    wait_until(lambda: held.steps["single"] > 20, "the single call's work")
    assert held.steps["batch"] <= before + 1
    held.gates["single"].set()
    wait_until(lambda: held.steps["batch"] > before + 1, "the batch to go on")
    held.is_over = True
    assert {call.code() for call in (single, *batch)} == {OK}


def test_a_batch_takes_no_memory_that_a_single_call_waits_for(serve):
    held = serve(4, 60)
    running, single = held.start("running", 50, is_batch=True), held.send("single", 70)
    wait_until(lambda: any(s.is_waiting for s in tuple(held.capacity._shares)), "the single call")
    more = held.send("more", 20, is_batch=True)
    with pytest.raises(queue.Empty):
        held.entered.get(timeout=0.5)
    held.is_over = True
    assert {call.code() for call in (running, single, more)} == {OK}


def test_a_users_program_waits_for_a_busy_server_but_a_service_does_not(serve):
    held, request = serve(1, 0), job_pb2.GetJobRequest(job_id="patient 0")
    first = held.start("first")
    with calls.with_request_id("a"), pytest.raises(wirelift.ServerError, match="busy"):
        held.connection.ask(held.get, request)
    labels = {"method": "/wirelift.v1.JobService/GetJob", "code": REFUSED.name}
    refusals = REGISTRY.get_sample_value("wirelift_calls_total", labels)
    with ThreadPoolExecutor() as threads:
        patient = threads.submit(held.connection.ask, held.get, request)
        wait_until(
            lambda: REGISTRY.get_sample_value("wirelift_calls_total", labels) > refusals + 1,
            "tries",
        )
        held.is_over = True
    assert (first.code(), patient.result()) == (OK, job_pb2.GetJobResponse())
