import base64
import http.client
import json
import re
import subprocess
from urllib.parse import urlsplit

import httpx
import pytest

import wirelift
from helpers import ROOT, SKETCH, studio_of, token_of
from wirelift.gateway.app import MAX_BODY_BYTES
from wirelift.gateway.translation import METHODS

LIST_JOBS = "/wirelift.v1.JobService/ListJobs"
IMAGE = base64.b64encode(SKETCH.read_bytes()).decode()


@pytest.fixture
def gateway(everything):
    with httpx.Client(base_url=studio_of(everything), trust_env=False, timeout=60) as client:
        yield client


def test_every_rpc_has_a_route(gateway):
    protos = "".join(file.read_text() for file in (ROOT / "protos").rglob("*.proto"))
    assert len(METHODS) == len(re.findall(r"^\s*rpc ", protos, re.MULTILINE))
    for method in METHODS:
        answer = gateway.post(method.path, json={"noSuchField": 1})
        assert (answer.status_code, answer.json()["code"]) == (400, "invalid_argument")


def test_it_answers_and_refuses_as_grpc_does(gateway, sketch):
    answer = gateway.post(
        "/wirelift.v1.ParsingService/Parse", json={"image": IMAGE, "imageName": "sketch.jpg"}
    )
    assert answer.json()["document"] == json.loads(wirelift.to_json(sketch))
    with pytest.raises(wirelift.InputError) as refusal:
        wirelift.parse(b"words")
    answer = gateway.post("/wirelift.v1.ParsingService/Parse", json={"image": "d29yZHM="})
    assert f"the image: {answer.json()['message']}" == str(refusal.value)
    assert (
        gateway.post("/wirelift.v1.JobService/GetJob", json={"jobId": "0" * 20}).status_code == 404
    )


def test_a_stream_is_a_line_for_each_message(gateway):
    job_id = gateway.post("/wirelift.v1.JobService/CreateJob", json={}).json()["job"]["id"]
    lines = "".join(
        json.dumps({"jobId": job_id, "name": name, "error": "unread"}) + "\n" for name in "ab"
    )
    headers = {"content-type": "application/x-ndjson"}
    assert gateway.post(
        "/wirelift.v1.JobService/UploadImages", content=lines, headers=headers
    ).json() == {"count": 2}
    gateway.post("/wirelift.v1.JobService/DeleteJob", json={"jobId": job_id})


def test_a_body_past_the_limit_is_refused_unread(everything):
    connection = http.client.HTTPConnection(urlsplit(studio_of(everything)).netloc, timeout=20)
    connection.request(
        "POST",
        LIST_JOBS,
        headers={"content-type": "application/json", "content-length": MAX_BODY_BYTES + 1},
    )
    assert b"over the limit of 100 MB" in connection.getresponse().read()


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://elsewhere.example"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
        {"host": "rebound.example", "origin": "http://rebound.example"},
        {"host": "127.0.0.1.rebound.example"},
    ],
)
def test_anyone_else_needs_the_token(gateway, everything, headers):
    for token, status in (("", 401), ("guess", 401), (token_of(everything), 200)):
        given = headers | ({"authorization": f"Bearer {token}"} if token else {})
        assert gateway.post(LIST_JOBS, json={}, headers=given).status_code == status


def test_a_page_from_elsewhere_can_do_nothing_in_a_real_browser(page, gateway, everything):
    before = gateway.post(LIST_JOBS, json={}).json()
    page.goto(studio_of(everything).replace("127.0.0.1", "localhost") + "/LICENSES.txt")
    with page.context.browser.new_context(bypass_csp=True) as context:
        (other := context.new_page()).goto(page.url)
        outcomes = other.evaluate(
            """async (root) => {
              const create = root + "/wirelift.v1.JobService/CreateJob";
              await fetch(create, { method: "POST", mode: "no-cors", body: "{}" });
              const headers = { "content-type": "application/json" };
              const ask = (url) => fetch(url, { method: "POST", headers, body: "{}" });
              const list = create.replace("CreateJob", "ListJobs");
              const answers = [await ask(create), await ask(list)];
              return answers.map((answer) => answer.status);
            }""",
            studio_of(everything),
        )
    assert outcomes == [401, 401]
    assert [job["id"] for job in gateway.post(LIST_JOBS, json={}).json().get("jobs", [])] == [
        job["id"] for job in before.get("jobs", [])
    ]


def test_the_token_is_private_and_outlives_a_restart(fleet):
    server = fleet.serve("gateway")
    token = token_of(server)
    assert server.address
    assert server.stop() == 0
    server.start()
    assert token_of(server) == token
    assert (fleet.folder / "data/token").stat().st_mode & 0o077 == 0


def test_a_given_token_is_always_needed_and_never_shown(fleet):
    server = fleet.serve("gateway", "--token", "sesame")
    url = studio_of(server) + LIST_JOBS
    assert httpx.post(url, json={}, trust_env=False).status_code == 401
    assert (
        httpx.post(
            url, json={}, trust_env=False, headers={"authorization": "Bearer sesame"}
        ).status_code
        == 501
    )
    assert server.address
    assert "sesame" not in server.output


def test_lan_opens_only_the_studio_and_shows_how_to_reach_it(fleet):
    server = fleet.serve("gateway", "--lan")
    assert server.address.startswith("127.0.0.1:")
    is_linked = f"/#token={token_of(server)}" in server.output and "█" in server.output
    assert is_linked or "on no network" in server.output


@pytest.mark.parametrize(
    ("language", "command"),
    [("sh", ["sh", "-e"]), ("python", ["python"]), ("ts", ["node", "--no-warnings"])],
)
def test_the_documented_calls_work(everything, tmp_path, language, command):
    examples = re.findall(
        rf"```{language}\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL
    )
    assert examples
    for example in examples:
        example = example.replace("http://localhost:8420", studio_of(everything))
        (file := tmp_path / f"example.{language.replace('ts', 'mts')}").write_text(
            example.replace("localhost:50051", everything.address)
        )
        result = subprocess.run([*command, file], cwd=ROOT, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        assert re.search("Recipes|heart", result.stdout)
