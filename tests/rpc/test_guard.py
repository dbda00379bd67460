"""Tokens, TLS, limits, deadlines, metrics and logs, on real servers."""

import json
import socket

import grpc
import httpx
import pytest
import trustme
from grpc_health.v1 import health_pb2, health_pb2_grpc

import wirelift
from fleet.processes import free_port, wait_until
from helpers import LOGIN, SCREENSHOT, SKETCH, run
from wirelift.core.limits import MAX_IMAGE_BYTES
from wirelift.rpc.transport import MESSAGE_LIMITS, Connection
from wirelift.v1 import detection_pb2, detection_pb2_grpc, parsing_pb2, parsing_pb2_grpc


def test_a_token_guards_all_but_the_health_check(fleet):
    address = fleet.run("wirelift", "serve", "layout", "--port", 0, WIRELIFT_TOKEN="sesame").address
    assert wirelift.generate(LOGIN, 1, server=wirelift.Endpoint(address, "sesame")).layouts
    for token in ("", "sesam", "sesame "):
        with pytest.raises(wirelift.ServerError, match="needs its token"):
            wirelift.generate(LOGIN, 1, server=wirelift.Endpoint(address, token))
    assert "Unauthenticated" in run("-plaintext", address, "list", program="grpcurl").stderr
    assert Connection(wirelift.Endpoint(address)).is_healthy("")


def test_tls(fleet):
    authority, files = trustme.CA(), {name: fleet.folder / name for name in ("ca", "cert", "key")}
    issued = authority.issue_cert("127.0.0.1")
    for name, pem in {
        "ca": authority.cert_pem,
        "cert": issued.cert_chain_pems[0],
        "key": issued.private_key_pem,
    }.items():
        pem.write_to_path(files[name])
    address = fleet.serve("layout", "--tls-cert", files["cert"], "--tls-key", files["key"]).address
    assert (
        run("generate", LOGIN, "--server", f"tls://{address}", "--tls-ca", files["ca"]).returncode
        == 0
    )
    assert "TLS to" in run("generate", LOGIN, "--server", f"tls://{address}").stderr
    assert run("generate", LOGIN, "--server", address).returncode == 1
    assert (
        "matching pair"
        in run("serve", "layout", "--tls-cert", files["ca"], "--tls-key", files["key"]).stderr
    )


def test_one_upload_limit_holds_at_every_hop(server, fleet):
    front = fleet.serve("parsing", "--detection-server", server).address
    largest = SKETCH.read_bytes().ljust(MAX_IMAGE_BYTES, b"\0")
    assert wirelift.parse(largest, text=False, server=front).screens
    parse = parsing_pb2_grpc.ParsingServiceStub(grpc.insecure_channel(front)).Parse
    with pytest.raises(grpc.RpcError, match="over the limit of 100 MB"):
        parse(parsing_pb2.ParseRequest(image=largest + b"\0"))
    with pytest.raises(grpc.RpcError) as refusal:
        parse(parsing_pb2.ParseRequest(image=largest + bytes(10**6)))
    assert refusal.value.code() == grpc.StatusCode.RESOURCE_EXHAUSTED


def test_a_full_queue_refuses_work_but_not_health(fleet):
    channel = grpc.insecure_channel(
        fleet.serve("detection", "--most-calls", 2).address, MESSAGE_LIMITS
    )
    request = detection_pb2.DetectRequest(image=SKETCH.read_bytes(), details=True)
    calls = [
        detection_pb2_grpc.DetectionServiceStub(channel).Detect.future(request) for _ in range(12)
    ]
    assert health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest()).status == 1
    assert {call.code() for call in calls} == {
        grpc.StatusCode.OK,
        grpc.StatusCode.RESOURCE_EXHAUSTED,
    }


def test_a_deadline_is_passed_on(fleet):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        front = fleet.serve("parsing", "--detection-server", f"127.0.0.1:{silent.getsockname()[1]}")
        parse = parsing_pb2_grpc.ParsingServiceStub(grpc.insecure_channel(front.address)).Parse
        with pytest.raises(grpc.RpcError):
            parse(parsing_pb2.ParseRequest(image=b"x"), timeout=1)
        # A server that was slow to hear of the call sees its caller leave early.
        assert front.wait_for(r'Parse", "code": "(\w+)') in ("DEADLINE_EXCEEDED", "CANCELLED")


def test_calls_under_way_finish_when_it_is_told_to_stop(fleet):
    server = fleet.serve("detection", "--most-wait", 300, "--metrics-port", port := free_port())
    detect = detection_pb2_grpc.DetectionServiceStub(grpc.insecure_channel(server.address)).Detect
    calls = [
        detect.future(detection_pb2.DetectRequest(image=SCREENSHOT.read_bytes(), details=True))
        for _ in range(6)
    ]
    metrics = f"http://127.0.0.1:{port}/metrics"
    wait_until(
        lambda: calls[0].done() or "calls_held 6" in httpx.get(metrics, trust_env=False).text,
        "calls",
    )
    assert server.stop() == 0
    assert all(call.result().document.screens for call in calls)


def test_logs_and_metrics_follow_a_request_and_hold_nothing_of_the_users(everything, fleet):
    front = fleet.serve(
        "parsing", "--detection-server", everything.address, "--metrics-port", port := free_port()
    )
    parse = parsing_pb2_grpc.ParsingServiceStub(grpc.insecure_channel(front.address)).Parse
    request = parsing_pb2.ParseRequest(image=SKETCH.read_bytes(), image_name="private.jpg")
    parse(request, metadata=[("x-request-id", "trace-7")])
    with pytest.raises(grpc.RpcError, match="private"):
        parse(parsing_pb2.ParseRequest(image=b"x", format="private"))
    assert json.loads(everything.wait_for(r"\{.*trace-7.*\}"))["method"].endswith("/Detect")
    assert json.loads(front.wait_for(r"\{.*trace-7.*\}"))["code"] == "OK"
    front.wait_for("INVALID_ARGUMENT")
    metrics = httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text
    assert (
        'wirelift_calls_total{code="OK",method="/wirelift.v1.ParsingService/Parse"} 1.0' in metrics
    )
    assert not any(word in front.output + metrics for word in ("private", "Recipes"))


def test_jobs_are_healthy_only_while_redis_is_there(fleet):
    redis = fleet.redis()
    connection = Connection(wirelift.Endpoint(fleet.serve("jobs").address))
    assert connection.is_healthy("")
    redis.kill()
    wait_until(lambda: not connection.is_healthy(""), "the health to turn")
    assert connection.is_healthy("liveness")
    redis.start()
    wait_until(lambda: connection.is_healthy(""), "the health to return")


def test_a_server_that_requires_a_gpu_is_unhealthy_on_the_cpu(fleet):
    server = fleet.serve("layout", "--require-gpu")
    connection = Connection(wirelift.Endpoint(server.address))
    assert connection.is_healthy("") == ("layout runs on cuda" in server.output)
    assert connection.is_healthy("liveness")
