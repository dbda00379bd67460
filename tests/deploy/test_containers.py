"""Each container's own command, arguments and environment, run as a local process.

Only what a container runtime would have supplied is changed: host names and ports, mounted paths,
secrets and GPUs.
"""

import base64
import re
import shutil

import httpx
import yaml

import wirelift
from fleet import trials
from fleet.pods import SECRETS, read_pods
from fleet.processes import free_port, wait_until
from helpers import ROOT, SKETCH
from wirelift.jobs.client import RemoteJobs
from wirelift.rpc.transport import Connection


class Runtime:
    def __init__(self, fleet, names):
        self.fleet, self.ports = fleet, {name: free_port() for name in (*names, "http")}
        (fleet.folder / "volume").mkdir()

    def local(self, text):
        text = re.sub(r"\b([a-z]+):(50051|6379)\b", lambda m: f"127.0.0.1:{self.ports[m[1]]}", text)
        moved = {
            "0.0.0.0": "127.0.0.1",
            "9090": 0,
            "8420": self.ports["http"],
            "/data": self.fleet.folder / "volume",
        }
        return str(moved.get(text, text)).replace("/models", str(self.fleet.folder / "models"))

    def start(self, name, command, variables, **instead):
        variables = {key: self.local(value) for key, value in variables.items()} | instead
        command = [self.local(word) for word in command]
        if name == "redis":
            command += [
                "--bind",
                "127.0.0.1",
                "--port",
                self.ports[name],
                "--dir",
                self.fleet.folder,
            ]
        return self.fleet.run(*command, WIRELIFT_PORT=str(self.ports[name]), **variables)

    def check(self, services, parsing, jobs):
        endpoints = {
            n: wirelift.Endpoint(f"127.0.0.1:{p}", SECRETS["token"]) for n, p in self.ports.items()
        }
        for name in services:
            wait_until(lambda n=name: Connection(endpoints[n]).is_healthy(""), name)
        document = wirelift.parse(SKETCH, tidy=True, server=endpoints[parsing])
        assert {"Save", "search"} <= {c.text or c.icon for c in document.walk()}
        client = RemoteJobs(endpoints[jobs])
        job_id = trials.submit(client, [("a.jpg", SKETCH.read_bytes)])
        assert [result.document.kind for result, _ in client.results(job_id, wait=True)] == [
            "sketch"
        ]
        url = f"http://127.0.0.1:{self.ports['http']}/wirelift.v1.ProjectService"
        with httpx.Client(base_url=url, trust_env=False, timeout=120) as http:
            assert http.post("CreateProject", json={}).status_code == 401
            http.headers["authorization"] = f"Bearer {SECRETS['token']}"
            project = http.post("CreateProject", json={}).json()["update"]["project"]
            image = base64.b64encode(SKETCH.read_bytes()).decode()
            answer = http.post("AddImage", json={"projectId": project["id"], "image": image})
        assert answer.json()["update"]["project"]["screenCount"] == 1


def test_the_pods_of_the_gpu_overlay(fleet, archives):
    pods = read_pods("gpu")
    runtime = Runtime(fleet, pods)
    shutil.copy(
        ROOT / "services/torchserve/config.properties",
        shutil.copytree(archives, fleet.folder / "models"),
    )
    _, torchserve = fleet.torchserve(*map(runtime.local, pods["detection"][0].command))
    for name, (*sidecars, container) in pods.items():
        moved = {"WIRELIFT_TORCHSERVE": torchserve} if sidecars else {}
        runtime.start(
            name, container.command, container.variables, **moved, WIRELIFT_REQUIRE_GPU="0"
        )
    runtime.check(set(pods) - {"redis", "worker"}, parsing="parsing", jobs="jobs")


def test_the_services_of_the_compose_file(fleet):
    given = {"WIRELIFT_TOKEN": SECRETS["token"], "REDIS_PASSWORD": SECRETS["redis-password"]}
    text = re.sub(
        r"\$\{(\w+):\?.*?\}", lambda m: given[m[1]], (ROOT / "deploy/compose.yaml").read_text()
    )
    services = yaml.safe_load(text)["services"]
    runtime = Runtime(fleet, services)
    for name, service in services.items():
        entry = ["wirelift"] if "build" in service else []
        runtime.start(name, entry + service["command"], service.get("environment", {}))
    runtime.check(set(services) - {"redis", "worker"}, parsing="front", jobs="front")
