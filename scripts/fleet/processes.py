"""Start, watch and stop the processes of a fleet."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

import psutil

ROOT = Path(__file__).resolve().parent.parent.parent
PATH = os.pathsep.join(
    [str(Path(sys.executable).parent), str(ROOT / ".dev/tools/bin"), os.environ["PATH"]]
)
# Below the ports that the system hands out, so that nothing takes one before its process starts.
_PORTS = iter(range(10_000 + os.getpid() % 20 * 1_000, 32_000))


def free_port() -> int:
    for port in _PORTS:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise RuntimeError("no port is free")


def wait_until(
    is_done: Callable[[], object], what: str, seconds: float = 120, pause: float = 0.05
) -> None:
    deadline = time.monotonic() + seconds
    while not is_done():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(pause)


class Process:
    def __init__(self, command: Sequence[object], log: Path, variables: Mapping[str, str]) -> None:
        self._command, self._log = [str(word) for word in command], log
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("WIRELIFT_")}
        self._variables = inherited | {"PATH": PATH} | dict(variables)
        self.start()

    def start(self) -> None:
        with self._log.open("wb") as log:
            self.popen = subprocess.Popen(
                self._command,
                stdout=log,
                stderr=log,
                env=self._variables,
                cwd=self._log.parent,
                start_new_session=True,
            )

    @property
    def output(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace")

    def wait_for(self, pattern: str) -> str:
        """Return the pattern's group, if it has one, once it shows in the output."""
        wait_until(
            lambda: re.search(pattern, self.output) or self.popen.poll() is not None, pattern
        )
        if not (found := re.search(pattern, self.output)):
            raise RuntimeError(f"{self._command} ended:\n{self.output[-3000:]}")
        return found[found.lastindex or 0]

    @property
    def address(self) -> str:
        return self.wait_for(r"listening on (\S+)\n")

    def family(self) -> list[psutil.Process]:
        parent = psutil.Process(self.popen.pid)
        return [parent, *parent.children(recursive=True)]

    def megabytes(self) -> float:
        """Pages that parent and children share are counted once."""
        return sum(process.memory_full_info().pss for process in self.family()) / 1e6

    def processor_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self.family())

    def stop(self) -> int:
        self.popen.terminate()
        return self.popen.wait(60)

    def kill(self) -> None:
        """With its children, as when a machine is lost."""
        if self.popen.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.popen.pid, signal.SIGKILL)
            self.popen.wait()


class Fleet(ExitStack):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder, self.variables = folder, {"WIRELIFT_DATA_DIR": str(folder / "data")}
        self._count = 0

    def __enter__(self) -> Self:
        return self

    def run(self, *command: object, **variables: str) -> Process:
        self._count += 1
        process = Process(command, self.folder / f"{self._count}.log", self.variables | variables)
        self.callback(process.kill)
        return process

    def serve(self, *arguments: object) -> Process:
        """On a port that stays its own across restarts."""
        return self.run("wirelift", "serve", "--port", free_port(), "--http-port", 0, *arguments)

    def redis(self, *options: object) -> Process:
        """Processes that start after this keep their jobs in it."""
        port = free_port()
        durable = ("--appendonly", "yes", "--appendfsync", "always", "--save", "")
        process = self.run(
            "redis-server", "--bind", "127.0.0.1", "--port", port, *durable, *options
        )
        process.wait_for("Ready to accept connections")
        self.variables["WIRELIFT_REDIS"] = f"redis://127.0.0.1:{port}/0"
        return process

    def torchserve(self, *command: object) -> tuple[Process, str]:
        """Move each of its five ports to a free one, and return the address to call."""
        grpc_port, home = free_port(), self.folder / f"torchserve-{self._count}"
        home.mkdir()  # it keeps one pid file for each temporary folder
        ports = {f"TS_{name}_ADDRESS": f"http://127.0.0.1:{free_port()}" for name in _HTTP_APIS}
        ports |= {"TS_GRPC_INFERENCE_PORT": str(grpc_port)}
        ports |= {"TS_GRPC_MANAGEMENT_PORT": str(free_port())}
        return self.run(
            *command, TMPDIR=str(home), TEMP=str(home), **ports
        ), f"127.0.0.1:{grpc_port}"


_HTTP_APIS = ("INFERENCE", "MANAGEMENT", "METRICS")
