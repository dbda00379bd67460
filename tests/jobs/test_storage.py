"""Storage that is damaged, full or wrongly set up."""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
import redis

import wirelift
from fleet import trials
from fleet.processes import free_port, wait_until
from helpers import run_here
from wirelift.core.errors import InputError, NotFoundError, UnavailableError
from wirelift.core.options import ParseOptions
from wirelift.jobs.batches import Batches
from wirelift.jobs.client import RemoteJobs
from wirelift.jobs.ledger import Ledger
from wirelift.jobs.redis_records import RedisRecords
from wirelift.jobs.storage import Storage


def test_a_damaged_file_is_named_and_the_rest_are_delivered(fleet, tmp_path):
    server = fleet.serve("jobs")
    client = RemoteJobs(wirelift.Endpoint(server.address))
    job_id = trials.submit(client, trials.uploads(trials.blank, range(6)))
    list(client.results(job_id, wait=True))
    stored = fleet.folder / "data/jobs/v1" / job_id
    whole = (stored / "results/0.json").read_bytes()
    damages = [b"", whole[:20], bytes(len(whole)), b"\xff", b"{}"]
    for number, damage in enumerate(damages):
        (stored / f"results/{number}.json").write_bytes(damage)
    result = run_here("jobs", "results", job_id, "--out", tmp_path, "--server", server.address)
    assert (result.returncode, [file.name for file in tmp_path.glob("*.json")]) == (1, ["5.json"])
    assert all(f"{k}.png: its stored result is damaged" in result.stderr for k in range(5))
    assert "parsed 1 of 6" in result.stderr

    (image := next((stored / "images").iterdir())).write_bytes(b"cut")
    with pytest.raises(NotFoundError, match="damaged"):
        Storage(str(fleet.folder / "data/jobs")).image(job_id, image.name)
    (stored / "results/5.json#1").touch()  # as a write that was interrupted leaves
    client.delete(job_id)
    assert not stored.exists()


def fill(folder):
    with suppress(OSError), (folder / "filler").open("ab", 0) as filler:
        while filler.write(bytes(4096)):
            pass


def test_jobs_can_be_deleted_from_a_full_disk(fleet):
    if subprocess.run("unshare -rm mount -t tmpfs none /tmp", shell=True).returncode:
        pytest.skip("this system lets no user mount a small disk")
    (data := fleet.folder / "data").mkdir()
    serve = f"wirelift serve jobs --port {free_port()}"
    script = f"mount -t tmpfs -o size=4m none {data}; {serve}; echo stopped; "
    script += f"cat /dev/zero >> {data}/filler; {serve}"
    shell = fleet.run("unshare", "-rm", "sh", "-c", script)
    client, at = RemoteJobs(wirelift.Endpoint(shell.address)), ("--server", shell.address)
    jobs = [trials.submit(client, trials.uploads(trials.blank, range(2))) for _ in range(2)]
    wait_until(lambda: all(client.get(job_id).state == "done" for job_id in jobs), "the jobs")

    fill(Path(f"/proc/{shell.popen.pid}/root{data}"))
    (image := fleet.folder / "a.png").write_bytes(trials.blank(0))
    assert "it is full" in run_here("jobs", "submit", image, *at).stderr
    assert {job.id for job in client.jobs()} == set(jobs)
    client.delete(jobs[0])

    shell.family()[1].terminate()
    shell.wait_for("(?s)stopped.*listening")
    client.delete(jobs[1])
    assert list(client.jobs()) == []


def test_jobs_can_be_deleted_from_a_full_redis(fleet):
    fleet.redis()
    url = fleet.variables["WIRELIFT_REDIS"]
    batches = Batches(Ledger(RedisRecords(url)), Storage(str(fleet.folder)), 60, lambda: None)
    job = batches.create("", "", ParseOptions())
    batches.upload(job.id, "a.png", b"image")
    (database := redis.Redis.from_url(url)).config_set("maxmemory", 1)
    with pytest.raises(UnavailableError, match="it is full"):
        batches.upload(job.id, "b.png", b"image")
    batches.delete(job.id)
    assert (database.keys(), list((fleet.folder / "v1").iterdir())) == ([], [])


def test_a_refused_submit_leaves_no_job(fleet, tmp_path):
    at = ("--server", fleet.serve("jobs").address)
    (deep := tmp_path.joinpath(*["long" * 50] * 6)).mkdir(parents=True)
    (deep / "a.png").write_bytes(trials.blank(0))
    assert "at most 1,000 characters" in run_here("jobs", "submit", tmp_path, *at).stderr
    shutil.rmtree(layout := fleet.folder / "data/jobs/v1")
    layout.touch()
    assert "the storage can't be used" in run_here("jobs", "submit", deep, *at).stderr
    assert run_here("jobs", "list", *at).stdout == ""


@pytest.fixture
def s3_variables(monkeypatch):
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "key")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "secret")
    monkeypatch.setenv("AWS_ENDPOINT", f"http://127.0.0.1:{free_port()}")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    return monkeypatch


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("AWS_ENDPOINT", "127.0.0.1:9000"),
        ("AWS_ENDPOINT_URL", "localhost"),
        ("AWS_ENDPOINT_URL_S3", "http://"),
        ("AWS_ACCESS_KEY_ID", "key\n"),
    ],
)
def test_a_faulty_s3_variable_is_named(s3_variables, name, value):
    s3_variables.setenv(name, value)
    with pytest.raises(InputError, match=f"^{name} "):
        Storage("s3://bucket")


@pytest.mark.usefixtures("s3_variables")
def test_an_s3_server_that_is_down_is_an_outage():
    with pytest.raises(UnavailableError, match="can't be reached"):
        Storage("s3://bucket").mark("0" * 20)
