"""The studio's Batch page, in a browser. Most images are blank, since those parse at once."""

import io
import json
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect

import wirelift
from fleet import trials
from fleet.processes import free_port, wait_until
from helpers import SKETCH, saved, serious_faults, studio_of
from project_tabs import Tab
from web.driving import download, settled
from wirelift.core.options import ParseOptions
from wirelift.jobs.client import RemoteJobs
from wirelift.projects.client import RemoteProjects
from wirelift_training.data.coco import find_annotations, read_coco

UPLOAD = "**/wirelift.v1.JobService/UploadImages"


@pytest.fixture
def batch(studio):
    studio.get_by_role("link", name="Batch").click()
    expect(studio.get_by_role("complementary", name="Jobs")).to_be_visible()
    return studio


def folder_of(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def blanks(folder, count):
    folder_of(folder, {f"{k}.png": trials.blank(k) for k in range(count)})
    return [folder / f"{k}.png" for k in range(count)]


def drop(page, *paths, steps=("dragEnter", "dragOver", "drop")):
    """As from a file manager, so that the browser itself opens any folder."""
    session, data = page.context.new_cdp_session(page), {"items": [], "dragOperationsMask": 1}
    for step in steps:
        event = {"type": step, "x": 900, "y": 500, "data": data | {"files": list(map(str, paths))}}
        session.send("Input.dispatchDragEvent", event)


def hold_uploads(page, after):
    """Gives the list of requests, of which only the first few are let through."""
    routes = []
    page.route(
        UPLOAD, lambda route: (routes.append(route), len(routes) > after or route.continue_())
    )
    return routes


def downloaded(page, item):
    return zipfile.ZipFile(download(page, item, "Download all"))


def test_an_upload_waits_for_a_server_that_was_stopped(page, fleet, tmp_path):
    server = fleet.serve("gateway", "jobs", "--http-port", free_port())
    page.clock.install()
    page.goto(f"{studio_of(server)}/#batch")
    hold_uploads(page, after=4)
    page.get_by_label("Choose images").set_input_files(blanks(tmp_path, 21))
    expect(page.get_by_text("Uploading 5 of 21")).to_be_visible()
    server.kill()
    page.unroute(UPLOAD)
    expect(page.get_by_text("the server doesn't answer. Waiting")).to_be_visible()
    for _ in range(30):  # a minute
        page.clock.run_for(2000)
    server.start()
    expect(page.get_by_text("Parsed 21 of 21.")).to_be_visible(timeout=120_000)


def test_an_upload_goes_on_after_a_reload(batch, tmp_path):
    hold_uploads(batch, after=6)
    batch.get_by_label("Choose images").set_input_files(blanks(tmp_path, 21))
    expect(batch.get_by_text("Parsed 6 of 21.")).to_be_visible()
    batch.unroute_all(behavior="ignoreErrors")
    batch.on("dialog", lambda dialog: dialog.accept())
    batch.reload()
    expect(batch.get_by_text("Parsed 21 of 21. Kept until")).to_be_visible()
    expect(batch.get_by_role("button", name="Stop")).to_have_count(0)


def test_an_upload_that_was_cut_short_names_what_is_missing_and_so_does_its_zip(batch, tmp_path):
    hold_uploads(batch, after=2)
    batch.get_by_label("Choose images").set_input_files(blanks(tmp_path, 4))
    expect(batch.get_by_text("Parsed 2 of 4.")).to_be_visible()
    batch.get_by_role("button", name="Cancel").click()
    expect(batch.get_by_role("group")).to_have_text("2 images not uploaded2.png3.png")
    archive = downloaded(batch, "Components JSON")
    assert archive.namelist() == ["0.json", "1.json", "missing.txt"]
    assert archive.read("missing.txt") == b"2.png: it wasn't uploaded\n3.png: it wasn't uploaded\n"

    batch.unroute_all(behavior="ignoreErrors")
    batch.get_by_role("button", name="Finish without the rest").click()
    expect(batch.get_by_text("3.png: it wasn't uploaded")).to_be_visible()


def test_files_of_one_name_are_all_parsed(batch, tmp_path):
    names = ("a/home.png", "b/home.png", "c/home-2.png", "d/HOME.png")
    folder_of(tmp_path, {name: trials.blank(k) for k, name in enumerate(names)})
    drop(batch, *(tmp_path / name for name in names))
    expect(batch.get_by_text("Parsed 4 of 4.")).to_be_visible()
    assert len({name.lower() for name in downloaded(batch, "Components JSON").namelist()}) == 4


def test_a_drop_counts_though_the_page_changes_under_it(studio, tmp_path):
    files = blanks(tmp_path, 3)
    drop(studio, *files, steps=("dragEnter", "dragOver"))
    studio.goto(f"{studio.url.partition('#')[0]}#batch")
    expect(studio.get_by_role("complementary", name="Jobs")).to_be_visible()
    drop(studio, *files, steps=("drop",))
    expect(studio.get_by_text("Parsed 3 of 3.")).to_be_visible()


def test_a_drop_counts_though_what_it_is_over_goes_at_the_last_moment(studio, tmp_path):
    files = blanks(tmp_path, 2)
    expect(studio.get_by_role("region", name="A new project")).to_be_visible()
    drop(studio, *files, steps=("dragEnter", "dragOver", "dragOver"))
    expect(studio.locator("body")).to_have_class("dropping")
    studio.evaluate("""() => {
        for (const type of ["dragenter", "dragover"])
            addEventListener(type, ({ target }) => target.closest("main") && target.remove());
    }""")
    drop(studio, *files, steps=("drop",))
    studio.wait_for_url("**/#project/**")


def test_a_dropped_folder_is_tidied_corrected_and_downloaded(batch, server, tmp_path):
    photo = Image.open(SKETCH)
    files = {
        "app/a.jpg": SKETCH.read_bytes(),
        "b.webp": saved(photo, "WEBP"),
        "c.png": b"x",
        "notes.txt": b"x",
        ".DS_Store": b"x",
    }
    batch.get_by_label("Tidy each screen").check()
    drop(batch, folder_of(tmp_path / "shop", files))
    expect(batch.get_by_text("Parsed 2 of 3, 1 failed. Tidied.")).to_be_visible(timeout=120_000)
    expect(batch.get_by_text("c.png: not a PNG")).to_be_visible()
    expect(batch.get_by_role("group")).to_have_text(
        "Skipped 1 file: not an image or a PDFnotes.txt"
    )
    settled(batch)
    assert serious_faults(batch) == set()

    with batch.expect_navigation(timeout=120_000):
        batch.get_by_role("button", name="app/a.jpg").click()
    tab = Tab(RemoteProjects(wirelift.Endpoint(server)), batch.url.split("/")[4])
    tab.save(tab.changing(tab.find(text="Recipes"), {"text": "Dinners"}))
    batch.go_back()

    pictures = downloaded(batch, "PNG")
    assert sorted(pictures.namelist()) == ["app/a.png", "b.png", "missing.txt"]
    assert pictures.read("app/a.png") == tab.export("png")
    sizes = [Image.open(io.BytesIO(pictures.read(name))).size for name in ("app/a.png", "b.png")]
    assert sizes[1] == pytest.approx(sizes[0], rel=0.05)
    lacking = pictures.read("missing.txt").decode()
    assert [line.split(":")[0] for line in lacking.splitlines()] == ["c.png", "notes.txt"]

    downloaded(batch, "COCO").extractall(data := tmp_path / "coco")
    records = read_coco(annotations := find_annotations(data, "train"))
    assert [Image.open(record.path).size for record in records] == [photo.size] * 2
    boxes = {
        one.get("text"): one["bbox"] for one in json.loads(annotations.read_bytes())["annotations"]
    }
    assert boxes["Dinners"] == pytest.approx(boxes["Recipes"], abs=8)


def test_jobs_have_dates_and_pages_past_a_hundred(page, fleet):
    server = fleet.serve("gateway", "jobs")
    jobs = RemoteJobs(wirelift.Endpoint(server.address))
    made = [jobs.create(ParseOptions(), f"Job {k}") for k in range(103)]
    page.set_viewport_size({"width": 375, "height": 800})
    page.goto(f"{studio_of(server)}/#batch")
    for newest in (102, 52):
        expect(page.get_by_role("button", name=f"Job {newest} ")).to_be_visible()
        page.get_by_role("button", name="Older", exact=True).click()
    oldest = page.get_by_role("button", name="Job 0 ")
    expect(oldest).to_contain_text(str(made[0].create_time.ToDatetime().year))
    oldest.click()
    page.get_by_role("button", name="Finish without the rest").click()
    wait_until(lambda: jobs.get(made[0].id).state == "done", "the job to be closed")
    assert serious_faults(page) == set()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_a_button_acts_on_the_job_just_picked_however_slow_the_list_is(page, fleet):
    server = fleet.serve("gateway", "jobs")
    jobs = RemoteJobs(wirelift.Endpoint(server.address))
    made = [jobs.create(ParseOptions(), name) for name in ("Unwanted", "Wanted")]
    page.goto(f"{studio_of(server)}/#batch")
    expect(page.get_by_role("heading", name="Wanted", exact=True)).to_be_visible()
    page.route("**/wirelift.v1.JobService/ListJobs", lambda route: None)
    page.get_by_role("button", name="Unwanted").click()
    with page.expect_response("**/wirelift.v1.JobService/CancelJob"):
        page.get_by_role("button", name="Stop").click()
    assert [jobs.get(job.id).state for job in made] == ["cancelled", "open"]
