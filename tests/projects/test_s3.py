"""Projects on real S3 servers."""

import io
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from fleet.processes import free_port, wait_until
from flows import FLOW
from project_tabs import InProcess, Tab, adding
from wirelift.core.errors import NotFoundError, ServerError
from wirelift.storage import ObjectStore

LOCATION = "s3://bucket/ours"


@pytest.fixture
def port(monkeypatch):
    port = free_port()
    monkeypatch.setenv("AWS_ENDPOINT", f"http://127.0.0.1:{port}")
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "key")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "secret")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    return port


def start_seaweedfs(fleet, port):
    identity = {"name": "us", "credentials": [{"accessKey": "key", "secretKey": "secret"}]}
    config = fleet.folder / "s3.json"
    config.write_text(json.dumps({"identities": [identity | {"actions": ["Admin"]}]}))
    ports = [f"-{part}.port={free_port()}" for part in ("master", "volume", "filer")]
    ports += [f"-{part}.port.grpc={free_port()}" for part in ("master", "volume", "filer", "s3")]
    fleet.run(
        *("weed", "server", f"-dir={fleet.folder}", "-ip=127.0.0.1", "-master.telemetry=false"),
        *("-master.peers=none", "-master.volumeSizeLimitMB=16", "-volume.minFreeSpace=0", *ports),
        *("-s3", f"-s3.port={port}", "-s3.port.iceberg=0", f"-s3.config={config}"),
    )

    def is_writable():
        with suppress(ServerError):
            ObjectStore(LOCATION, "trial").put("file", b"x")  # which also makes the bucket
            return True

    wait_until(is_writable, "SeaweedFS")


def test_replicas_share_a_bucket_and_lose_nothing(fleet, port):
    start_seaweedfs(fleet, port)
    (tab := Tab(first := InProcess(LOCATION))).add(FLOW, name="plants.jpg")

    def write(number):
        own = tab.another(InProcess(LOCATION))
        for step in range(8):
            own.save(adding(f"{number}-{step}", tab.project.first_screen))

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(write, range(3)))
    before = len(tab.nodes)
    assert len(tab.refresh().nodes) == before + 24

    copy = first.import_file(io.BytesIO(tab.export("project")))
    second = InProcess(LOCATION)
    second.call("UpdateProject", project_id=tab.project.id, deleted=True)
    second.call("PurgeProject", project_id=tab.project.id)
    with pytest.raises(NotFoundError):
        tab.refresh()
    assert [project.id for project in first.projects()] == [copy.id]
    assert Tab(second, copy.id).records == tab.records
    assert first.store.objects.list(tab.project.id) == []


def test_a_server_that_would_lose_saves_is_refused(fleet, port):
    (fleet.folder / "s3/bucket").mkdir(parents=True)
    fleet.run(
        *("rclone", "serve", "s3", fleet.folder / "s3"),
        *("--addr", f"127.0.0.1:{port}", "--auth-key", "key,secret"),
    ).wait_for("Starting s3 server")
    with pytest.raises(ServerError, match="ignores If-None-Match"):
        Tab(InProcess(LOCATION))
    assert list(InProcess(LOCATION).projects()) == []
