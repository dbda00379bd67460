"""Each container's own command, arguments and environment, run as a local process.

Only what a container runtime would have supplied is changed: host names and ports, mounted paths,
and secrets.
"""

import base64
import re
import shutil

import httpx
import yaml

import wirelift
from fleet import trials
from fleet.processes import free_port, wait_until
from helpers import KUBERNETES, ROOT, SKETCH, manifests
from wirelift.jobs.client import RemoteJobs
from wirelift.rpc.transport import Connection

SECRETS = {"token": "sesame", "redis-password": "hunter2"}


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
        url = f"http://127.0.0.1:{self.ports['http']}/wirelift.v1.ParsingService/Parse"
        asked = {
            "json": {"image": base64.b64encode(SKETCH.read_bytes()).decode()},
            "trust_env": False,
            "timeout": 60,
        }
        assert httpx.post(url, **asked).status_code == 401
        answer = httpx.post(url, headers={"authorization": f"Bearer {SECRETS['token']}"}, **asked)
        assert answer.json()["document"]["kind"] == "sketch"


def test_the_pods_of_the_gpu_overlay(fleet, archives):
    objects = manifests(KUBERNETES / "gpu")
    maps = {m["metadata"]["name"]: m["data"] for m in objects if m["kind"] == "ConfigMap"}
    pods = {
        m["metadata"]["name"]: m["spec"]["template"]["spec"]
        for m in objects
        if "template" in m.get("spec", {})
    }
    runtime = Runtime(fleet, pods)
    shutil.copy(
        ROOT / "services/torchserve/config.properties",
        shutil.copytree(archives, fleet.folder / "models"),
    )
    (sidecar,) = pods["detection"]["initContainers"]
    _, torchserve = fleet.torchserve(*map(runtime.local, sidecar["command"] + sidecar["args"]))
    for name, pod in pods.items():
        (container,) = pod["containers"]
        variables = {
            k: v
            for ref in container.get("envFrom", [])
            for k, v in maps[ref["configMapRef"]["name"]].items()
        }

        def expanded(text, known=variables):
            return re.sub(r"\$\((\w+)\)", lambda match: known[match[1]], text)

        for entry in container["env"]:
            secret = entry.get("valueFrom", {}).get("secretKeyRef")
            variables[entry["name"]] = (
                SECRETS[secret["key"]] if secret else expanded(entry["value"])
            )
        moved = {"WIRELIFT_TORCHSERVE": torchserve} if "WIRELIFT_TORCHSERVE" in variables else {}
        runtime.start(
            name, [*container["command"], *map(expanded, container["args"])], variables, **moved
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
