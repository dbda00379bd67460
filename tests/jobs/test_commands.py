"""`wirelift jobs`, against real servers."""

import json
import shutil

import wirelift
from fleet import trials
from fleet.processes import free_port, wait_until
from helpers import SCREENSHOT, SKETCH, run_here
from wirelift.core.options import ParseOptions
from wirelift.jobs.client import RemoteJobs


def files_in(folder):
    return sorted(
        path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()
    )


def test_a_folder_comes_back_in_its_own_shape(server, tmp_path, sketch):
    (tmp_path / "in/shop").mkdir(parents=True)
    shutil.copy(SKETCH, tmp_path / "in/shop/cart.jpg")
    shutil.copy(SCREENSHOT, tmp_path / "in/shop/cart.png")
    (tmp_path / "in/cut.png").write_bytes(SCREENSHOT.read_bytes()[:5000])
    (tmp_path / "in/empty.png").touch()
    at = {"cwd": tmp_path, "env": {"WIRELIFT_SERVER": server}}
    submitted = run_here(
        "jobs", "submit", "in", "--wait", "--out", "out", "--request-id", "one", **at
    )
    job_id = submitted.stdout.strip()
    assert submitted.returncode == 1
    assert "cut.png: the file is cut off" in submitted.stderr
    assert "empty.png: the file is empty" in submitted.stderr
    assert files_in(tmp_path / "out") == ["shop/cart-2.json", "shop/cart.json"]
    assert wirelift.load(tmp_path / "out/shop/cart.json") == sketch
    assert wirelift.load(tmp_path / "out/shop/cart.json").image_name == "shop/cart.jpg"

    assert run_here("jobs", "submit", "in", "--request-id", "one", **at).stdout.strip() == job_id
    status = json.loads(run_here("jobs", "status", job_id, **at).stdout)
    assert [status[key] for key in ("state", "total", "succeeded", "failed")] == ["done", 4, 2, 2]
    assert job_id in run_here("jobs", "list", **at).stdout
    assert len(run_here("jobs", "results", job_id, **at).stdout.splitlines()) == 4
    run_here("jobs", "results", job_id, "--out", "svg", "--format", "svg", **at)
    assert files_in(tmp_path / "svg") == ["shop/cart-2.svg", "shop/cart.svg"]
    assert run_here("jobs", "delete", job_id, **at).returncode == 0
    assert "there is no job" in run_here("jobs", "status", job_id, **at).stderr


def test_a_name_is_only_a_label_at_both_ends(server, tmp_path):
    client = RemoteJobs(wirelift.Endpoint(server))
    names = ["../up.png", str(tmp_path / "rooted.png"), "a\\..\\..\\b.png"]
    job_id = trials.submit(
        client, [*((n, lambda: trials.blank(0)) for n in names), (str(SKETCH), bytes)]
    )
    result = run_here(
        "jobs", "results", job_id, "--wait", "--out", tmp_path / "out", "--server", server
    )
    assert f"{SKETCH}: the file is empty" in result.stderr
    assert [name.split("/")[0] for name in files_in(tmp_path)] == ["out"] * 3


def test_a_job_can_be_larger_than_a_message_and_be_cancelled(server):
    client = RemoteJobs(wirelift.Endpoint(server))
    large = [(f"large{k}", lambda: bytes(40_000_000)) for k in range(3)]
    job_id = trials.submit(client, [*large, *trials.uploads(trials.screenshot, range(40))])
    job = client.cancel(job_id)
    assert (job.state, job.total) == ("cancelled", 43)
    assert len(list(client.results(job_id, wait=True))) == job.succeeded + job.failed < 43
    client.delete(job_id)


def test_without_redis_a_job_survives_a_killed_server(fleet):
    server = fleet.serve("jobs")
    client = RemoteJobs(wirelift.Endpoint(server.address))
    job_id = trials.submit(client, trials.uploads(trials.screenshot, range(6)), ParseOptions())
    wait_until(lambda: client.get(job_id).succeeded, "a result")
    server.kill()
    server.start()
    heights = [result.document.height for result, _ in client.results(job_id, wait=True)]
    assert sorted(heights) == list(range(600, 606))


def test_two_servers_never_share_a_data_folder(fleet):
    assert fleet.serve("jobs").address
    assert fleet.serve("jobs").wait_for("error: .* is in use by another server")
    assert fleet.serve().wait_for("(?s)jobs are off.*listening")


def test_files_can_be_kept_in_s3(fleet):
    (bucket := fleet.folder / "s3/bucket").mkdir(parents=True)
    address = f"127.0.0.1:{free_port()}"
    fleet.run(
        "rclone", "serve", "s3", bucket.parent, "--addr", address, "--auth-key", "key,secret"
    ).wait_for("Starting s3 server")
    fleet.variables |= {
        "AWS_ENDPOINT": f"http://{address}",
        "AWS_ACCESS_KEY_ID": "key",
        "AWS_SECRET_ACCESS_KEY": "secret",
        "NO_PROXY": "127.0.0.1",
        "WIRELIFT_STORAGE": "s3://bucket/ours",
    }
    fleet.redis()
    fleet.run("wirelift", "worker", "--processes", 1)
    client = RemoteJobs(wirelift.Endpoint(fleet.serve("jobs").address))
    job_id = trials.submit(client, [("a.jpg", SKETCH.read_bytes)])
    assert [result.document.kind for result, _ in client.results(job_id, wait=True)] == ["sketch"]
    assert f"ours/v1/{job_id}/results/0.json" in files_in(bucket)
    client.delete(job_id)
    assert files_in(bucket) == []
