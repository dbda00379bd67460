"""The ledger's rules, on both of its databases."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fleet.processes import Fleet
from helpers import ROOT
from wirelift.core.errors import InputError, NotFoundError
from wirelift.core.options import DetectOptions, ParseOptions
from wirelift.core.tree import Box
from wirelift.jobs.job import Item, Job
from wirelift.jobs.ledger import Ledger
from wirelift.jobs.redis_records import RedisRecords
from wirelift.jobs.sqlite_records import SqliteRecords


class Clock:
    now = 1000.0

    def __call__(self):
        self.now += 0.001
        return self.now


@pytest.fixture(scope="module", params=["sqlite", "redis"])
def records(request, tmp_path_factory):
    with Fleet(tmp_path_factory.mktemp("records")) as fleet:
        if request.param == "redis":
            fleet.redis()
            yield RedisRecords(fleet.variables["WIRELIFT_REDIS"])
        else:
            yield SqliteRecords(fleet.folder / "jobs.sqlite")


def empty_ledger(records):
    ledger = Ledger(records, clock := Clock())
    for job in ledger.jobs(0, 1000):
        ledger.delete(job.id)
    return ledger, clock


def filled(ledger, count, names=None):
    job = ledger.create("", "", ParseOptions())
    for name in names or (f"{k}.png" for k in range(count)):
        ledger.add(job.id, name, "digest")
    return ledger.close(job.id).id


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.sampled_from(["claim", "finish", "wait", "renew"]), st.integers(0, 99)),
        max_size=40,
    )
)
def test_whatever_workers_do_each_image_finishes_once(records, steps):
    ledger, clock = empty_ledger(records)
    job_id, claims = filled(ledger, 5), []
    for step, number in steps:
        if step == "claim":
            claims += filter(None, [ledger.claim(10)])
        elif step == "wait":
            clock.now += number / 5
        elif claims and step == "finish":
            ledger.finish(claims[number % len(claims)], "bad" * (number % 2))
        elif claims:
            ledger.hold(claims[number % len(claims)], 10)
    clock.now += 11
    while claim := ledger.claim(10):
        ledger.finish(claim)
    job = ledger.get(job_id)
    items = ledger.finished_items(job, 0, 99)
    assert (job.state, sorted(item.number for item in items)) == ("done", [0, 1, 2, 3, 4])
    assert job.failed == sum(bool(item.error) for item in items)


def test_workers_at_once_never_take_the_same_image(records):
    ledger, _ = empty_ledger(records)
    filled(ledger, 40)
    with ThreadPoolExecutor(8) as threads:
        claims = list(threads.map(ledger.claim, [60] * 48))
    assert sorted(claim.item.number for claim in claims if claim) == list(range(40))


def test_a_lease_keeps_others_off_until_it_lapses(records):
    ledger, clock = empty_ledger(records)
    filled(ledger, 1)
    first = ledger.claim(10)
    clock.now += 9
    ledger.hold(first, 10)
    clock.now += 9
    assert (ledger.claim(10), ledger.waiting()) == (None, 0)
    clock.now += 2
    assert (ledger.waiting(), ledger.claim(10).item.attempts) == (1, 2)


def test_images_that_failed_together_are_retried_apart(records):
    ledger, clock = empty_ledger(records)
    filled(ledger, 2)
    assert all([ledger.claim(10), ledger.claim(10)])
    clock.now += 11
    first = ledger.claim(10)
    assert ledger.claim(10) is None
    ledger.finish(first)
    assert ledger.claim(10).item.number == 1


def test_a_small_job_isnt_stuck_behind_a_huge_one(records):
    ledger, _ = empty_ledger(records)
    filled(ledger, 100)
    small = filled(ledger, 2)
    assert [ledger.claim(10).job_id for _ in range(4)].count(small) == 2


def test_repeats_change_nothing_and_conflicts_are_refused(records):
    ledger, _ = empty_ledger(records)
    job = ledger.create("mine", "", ParseOptions())
    ledger.add(job.id, "a.png", "digest")
    ledger.close(job.id)
    ledger.add(ledger.create("mine", "", ParseOptions()).id, "a.png", "digest")
    assert [(j.id, j.total) for j in ledger.jobs(0, 9)] == [(job.id, 1)]
    for message, conflict in {
        "other options": lambda: ledger.create("mine", "", ParseOptions(tidy=True)),
        "different image": lambda: ledger.add(job.id, "a.png", "other"),
        "closed": lambda: ledger.add(job.id, "b.png", "digest"),
    }.items():
        with pytest.raises(InputError, match=message):
            conflict()


def test_no_two_images_share_a_stem(records):
    ledger, _ = empty_ledger(records)
    names = ["a-2.png", "a.png", "A.jpg", "a.gif", "b/a.png", "a-3.png"]
    job_id = filled(ledger, 0, names)
    stems = [ledger.item(job_id, name).stem for name in names]
    assert stems == ["a-2", "a", "A-3", "a-4", "b/a", "a-3-2"]


def test_only_an_idle_job_expires(records):
    ledger, clock = empty_ledger(records)
    busy, cancelled = filled(ledger, 1), ledger.cancel(filled(ledger, 1)).id
    clock.now += 100
    assert (ledger.idle_for(99), ledger.idle_for(101)) == ([cancelled], [])
    assert ledger.claim(10).job_id == busy
    with pytest.raises(NotFoundError):
        ledger.get("../" + busy)


@pytest.mark.parametrize(
    ("release", "given"), [("0.2", {}), ("0.3", {"turn": 90, "frames": (Box(10, 20, 300, 600),)})]
)
def test_records_that_a_release_stored_open_whole(release, given):
    job, item = (ROOT / "tests/stored" / release / "job-record.txt").read_text().splitlines()
    detect = DetectOptions(0.3, "sketch", True, **given)
    assert Job.from_json(job).options == ParseOptions(detect, tidy=True)
    assert (Job.from_json(job).to_json(), Item.from_json(item).to_json()) == (job, item)
