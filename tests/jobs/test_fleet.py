"""Short forms of the trials in scripts/try_fleet.py. Each raises if anything is lost."""

import re

import httpx
import redis

import wirelift
from fleet import scaling, trials
from fleet.processes import wait_until
from wirelift.jobs.client import RemoteJobs
from wirelift.jobs.queueing import QUEUE


def test_each_image_has_one_result_though_everything_is_killed(fleet):
    assert trials.chaos(fleet, 12)["images"] == 12


def test_a_crowd_gets_answers_or_clean_refusals(fleet):
    (row,) = scaling.overload(fleet, calls_each=1).values()
    answers, refusals = map(int, re.findall(r"(\d+) (?:answers|refusals)", row))
    assert (answers + refusals, min(answers, refusals) > 0) == (64, True)


def test_the_queue_holds_no_image_and_lost_messages_come_back(fleet):
    fleet.redis()
    queue = redis.Redis.from_url(fleet.variables["WIRELIFT_REDIS"])
    client = RemoteJobs(wirelift.Endpoint(fleet.serve("jobs").address))
    job_id = trials.submit(client, trials.uploads(trials.screenshot, range(3)))
    wait_until(lambda: queue.llen(QUEUE) == 3, "a message for each image")
    assert all(len(message) < 2000 for message in queue.lrange(QUEUE, 0, -1))
    queue.delete(QUEUE)

    worker = fleet.run("wirelift", "worker", "--processes", 1, "--metrics-port", 0)
    assert len(list(client.results(job_id, wait=True))) == 3
    port = worker.wait_for(r"metrics on port (\d+)")
    metrics = f"http://127.0.0.1:{port}/metrics"
    counted = 'wirelift_job_images_total{outcome="succeeded"} 3.0'
    wait_until(lambda: counted in httpx.get(metrics, trust_env=False).text, "the count")
    assert worker.stop() == 0
