"""Pods under podman, each with its own address on a bridge. Run it in a new network namespace."""

import json
import os
import re
import socket
import subprocess
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import psutil

import wirelift
from fleet.pods import SECRETS, Container
from fleet.processes import Fleet, wait_until
from wirelift.rpc.transport import Connection

_NETWORK = "192.0.2"  # reserved for examples
_PATIENCE_SECONDS = 600
# These work without systemd, and where limits can't be raised, as on most CI machines.
_PODMAN = ("podman", "--runtime=runc", "--cgroup-manager=cgroupfs", "--events-backend=none")
_LIMITS = ("--ulimit=nofile=1024:1024", "--ulimit=nproc=4096:4096", "--log-driver=k8s-file")


class Cluster:
    def __init__(self, fleet: Fleet, names: Collection[str], images: Mapping[str, str]) -> None:
        """`images` has what runs instead of an image that the manifests name."""
        if [name for _, name in socket.if_nameindex()] != ["lo"]:
            raise RuntimeError("this would change a real network; run it under `unshare --net`")
        self._fleet, self._images = fleet, images
        self.addresses = {name: f"{_NETWORK}.{k}" for k, name in enumerate(names, 2)}
        self._running: dict[str, list[str]] = {}  # each pod's containers' ids
        self._hosts = fleet.folder / "hosts"
        hosts = {"localhost": "127.0.0.1"} | self.addresses
        self._hosts.write_text("".join(f"{address} {name}\n" for name, address in hosts.items()))
        _ip(os.getpid(), "link add name pods up type bridge", f"addr add {_NETWORK}.1/24 dev pods")
        self._namespaces = {name: self._new_namespace(name) for name in names}
        fleet.callback(self._remove_all)

    def start(self, name: str, containers: Sequence[Container]) -> None:
        """In place of the pod of that name, if one runs."""
        self._remove(name)
        for container in containers:
            self._running.setdefault(name, []).append(created := self._create(name, container))
            _podman("start", created)

    def kill_and_restart(self, name: str) -> None:
        for action in ("kill", "wait", "start"):
            _podman(action, *self._running[name])

    def connection(self, name: str) -> Connection:
        return Connection(wirelift.Endpoint(f"{self.addresses[name]}:50051", SECRETS["token"]))

    def wait_for_health(self, name: str, service: str = "") -> None:
        self._wait_until(partial(self.connection(name).is_healthy, service), name)

    def wait_for_log(self, name: str, text: str) -> None:
        self._wait_until(lambda: text in self.log(name), text)

    def _wait_until(self, is_done: Callable[[], bool], what: str) -> None:
        def is_done_and_sound() -> bool:
            self.check()
            return is_done()

        wait_until(is_done_and_sound, what, _PATIENCE_SECONDS, pause=3)

    def log(self, name: str) -> str:
        return _podman("logs", self._running[name][-1], stderr=subprocess.STDOUT)

    def check(self) -> None:
        """Raise if a container has ended, or the kernel has killed part of one for its memory."""
        for name, state in self._states():
            if not state["Running"] or state["OOMKilled"]:
                raise AssertionError(f"{name} failed: {state}\n{self.log(name)[-2000:]}")

    def peak_megabytes(self) -> dict[str, int]:
        """For each pod, the sum of its processes' own peaks since they started."""
        kibibytes = Counter[str]()
        for name, state in self._states():
            main = psutil.Process(state["Pid"])
            for process in (main, *main.children(recursive=True)):
                status = Path(f"/proc/{process.pid}/status").read_text()
                kibibytes[name] += sum(map(int, re.findall(r"VmHWM:\s*(\d+)", status)))
        return {name: size * 1024 // 10**6 for name, size in kibibytes.items()}

    def _states(self) -> list[tuple[str, dict[str, Any]]]:
        owners = {container: name for name, own in self._running.items() for container in own}
        return [(owners[c["Id"]], c["State"]) for c in json.loads(_podman("inspect", *owners))]

    def _new_namespace(self, name: str) -> int:
        """The process that holds it."""
        holder = self._fleet.run("unshare", "--net", "sh", "-c", "echo made; exec sleep infinity")
        holder.wait_for("made")
        pid = holder.popen.pid
        _ip(os.getpid(), f"link add name to-{name} up master pods type veth peer eth0 netns {pid}")
        _ip(
            pid,
            "link set lo up",
            "link set eth0 up",
            f"addr add {self.addresses[name]}/24 dev eth0",
        )
        return pid

    def _create(self, pod: str, container: Container) -> str:
        options = [
            f"--network=ns:/proc/{self._namespaces[pod]}/ns/net",
            *("--no-hosts", "--dns=none", f"--volume={self._hosts}:/etc/hosts:ro"),
            *("--cap-drop=all", "--security-opt=no-new-privileges", "--read-only-tmpfs=false"),
            f"--user={container.user}:{container.user}",
            f"--read-only={container.is_read_only}",
            f"--memory={container.memory_limit}",
            f"--entrypoint={container.command[0]}",
            *(f"--env={name}={value}" for name, value in container.variables.items()),
        ]
        for path, volume in container.mounts.items():
            (folder := self._fleet.folder / volume).mkdir(exist_ok=True)
            os.chown(folder, container.user, container.user)
            options.append(f"--volume={folder}:{path}")
        image = self._images.get(container.image, container.image)
        return _podman("create", "--pull=never", *_LIMITS, *options, image, *container.command[1:])

    def _remove(self, name: str) -> None:
        if containers := self._running.pop(name, None):
            _podman("rm", "--force", "--time=0", *containers)

    def _remove_all(self) -> None:
        for name in list(self._running):
            self._remove(name)


def _ip(pid: int, *commands: str) -> None:
    """In the network namespace of that process."""
    ip = ["nsenter", f"--target={pid}", "--net", "ip", "-batch", "-"]
    subprocess.run(ip, input="\n".join(commands), text=True, check=True)


def _podman(*words: str, stderr: int | None = None) -> str:
    return subprocess.check_output([*_PODMAN, *words], stderr=stderr, text=True).strip()
