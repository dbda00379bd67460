"""A real `wirelift serve`, called as other programs call it."""

import base64
import json
import socket

import grpc
import numpy as np
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from PIL import Image

import wirelift
from helpers import LOGIN, SCREENSHOT, SKETCH, run, run_here, running_server, saved
from wirelift.v1 import detection_pb2, detection_pb2_grpc, layout_pb2, layout_pb2_grpc


def grpcurl(*args, **options):
    result = run("-plaintext", *args, program="grpcurl", **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize(
    "options", [{}, {"min_score": 0.0}, {"kind": "screenshot"}, {"tidy": True}]
)
def test_parsing_is_the_same_there_as_here(server, options):
    assert wirelift.parse(SKETCH, server=server, **options) == wirelift.parse(SKETCH, **options)


def test_generating_is_the_same_there_as_here(server):
    assert wirelift.generate(LOGIN, seed=0, server=server) == wirelift.generate(LOGIN, seed=0)
    screen = wirelift.parse(SCREENSHOT).screens[0]
    resize = {"mode": "resize", "canvas": (768, 1024)}
    assert wirelift.generate(screen, server=server, **resize) == wirelift.generate(screen, **resize)


def test_a_photo_far_over_four_megabytes(server, tmp_path):
    pixels = np.asarray(Image.open(SKETCH).resize((3000, 4000)))
    grainy = np.maximum(pixels, 8) - np.random.default_rng(0).integers(0, 8, pixels.shape, np.uint8)
    photo = tmp_path / "photo.png"
    photo.write_bytes(saved(Image.fromarray(grainy), compress_level=1))
    assert photo.stat().st_size > 15e6
    result = json.loads(run_here("parse", photo, "--server", server).stdout)
    assert (result["width"], result["kind"], len(result["screens"])) == (3000, "sketch", 1)


@pytest.mark.parametrize(
    "service",
    ["", *(f"wirelift.v1.{n}Service" for n in ("Detection", "Layout", "Icon", "Parsing", "Job"))],
)
def test_health(server, service):
    with grpc.insecure_channel(server) as channel:
        reply = health_pb2_grpc.HealthStub(channel).Check(
            health_pb2.HealthCheckRequest(service=service)
        )
    assert reply.status == health_pb2.HealthCheckResponse.SERVING


def test_reflection_is_enough_to_call_it(server):
    assert "wirelift.v1.DetectionService" in grpcurl(server, "list")
    request = json.dumps({"image": base64.b64encode(SKETCH.read_bytes()).decode()})
    reply = grpcurl("-d", "@", server, "wirelift.v1.DetectionService/Detect", input=request)
    assert json.loads(reply)["document"] | {"imageName": "sketch.jpg"} == json.loads(
        run_here("parse", SKETCH, "--no-text").stdout
    )

    request = json.dumps(
        {"graph": {"components": [{"id": "bar", "type": "Toolbar", "pin": {"y": 0}}]}, "count": 1}
    )
    reply = grpcurl("-d", request, server, "wirelift.v1.LayoutService/Generate")
    assert json.loads(reply)["layouts"][0]["children"][0]["box"]["y"] == 0


def test_bad_requests_are_invalid_arguments(server):
    with grpc.insecure_channel(server) as channel:
        detect = detection_pb2_grpc.DetectionServiceStub(channel).Detect
        generate = layout_pb2_grpc.LayoutServiceStub(channel).Generate
        for call, request, message in [
            (detect, detection_pb2.DetectRequest(), "empty"),
            (detect, detection_pb2.DetectRequest(image=b"words"), "not a PNG"),
            (detect, detection_pb2.DetectRequest(image=b"x", min_score=2), "from 0 to 1"),
            (generate, layout_pb2.GenerateRequest(), "no graph, tree or design"),
            (generate, layout_pb2.GenerateRequest(graph={}, count=0), "from 1 to 32"),
            (generate, layout_pb2.GenerateRequest(tree={"id": "a"}), "needs a box"),
        ]:
            with pytest.raises(grpc.RpcError) as refusal:
                call(request)
            assert refusal.value.code() == grpc.StatusCode.INVALID_ARGUMENT
            assert message in refusal.value.details()


def test_a_refusal_reads_the_same_from_a_server(server, tmp_path):
    (tmp_path / "cut.png").write_bytes(SCREENSHOT.read_bytes()[:5000])
    here, there = (run("parse", tmp_path / "cut.png", *more) for more in ([], ["--server", server]))
    assert (there.returncode, there.stderr) == (1, here.stderr)


def test_no_server_is_one_line():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        result = run("parse", SKETCH, "--server", address)
    assert (result.returncode, result.stderr) == (1, f"error: no server answers at {address}\n")


def test_a_port_in_use_is_refused(server):
    result = run("serve", "layout", "--port", server.split(":")[1])
    assert result.returncode == 1
    assert "is the port in use?" in result.stderr


def test_it_stays_on_loopback_unless_told_plainly(server):
    assert server.startswith("127.0.0.1:")
    result = run("serve", "--host", "0.0.0.0", "--port", 0)
    assert result.returncode == 1
    assert "--allow-unauthenticated" in result.stderr


def test_one_service_alone_and_an_orderly_stop():
    with running_server("layout") as (address, process):
        assert wirelift.generate(LOGIN, 1, server=address).device in ("cpu", "cuda")
        with pytest.raises(wirelift.ServerError, match="doesn't run this service"):
            wirelift.parse(SKETCH, server=address)
        assert process.stop() == 0


def test_health_is_answered_while_work_is_queued(server):
    with grpc.insecure_channel(server) as channel:
        detect = detection_pb2_grpc.DetectionServiceStub(channel).Detect
        request = detection_pb2.DetectRequest(image=SCREENSHOT.read_bytes())
        calls = [detect.future(request) for _ in range(12)]
        health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
        assert sum(call.done() for call in calls) < 6
        assert len({call.result().SerializeToString() for call in calls}) == 1
