import io
import json

import pytest
from PIL import Image

import wirelift
from helpers import ROOT, SKETCH, run_here
from wirelift.server import wiring

SCAN = ROOT / "tests/images/scanned-pdf.pdf"


@pytest.fixture(scope="module")
def pile(tmp_path_factory):
    """A sketch, a blank page, and the sketch again."""
    file, photo = tmp_path_factory.mktemp("scans") / "pile.pdf", Image.open(SKETCH)
    photo.save(file, append_images=[Image.new("RGB", (500, 300), "white"), photo], save_all=True)
    return file


@pytest.fixture(scope="module")
def parsed(pile):
    return wirelift.parse(pile)


def test_a_scanning_apps_file_is_read():
    document = wirelift.parse(SCAN)
    assert (document.kind, len(document.screens)) == ("sketch", 1)
    assert {"Name", "Email", "Sign up"} <= {part.text for part in document.walk()}


def test_every_page_is_parsed_into_one_document(parsed):
    assert [page.box.y for page in parsed.pages] == [0, 1200, 1500]
    first, last = parsed.screens
    assert last.box.y == pytest.approx(first.box.y + 1500)
    assert [c.text for c in first.walk()] == [c.text for c in last.walk()]
    assert len({c.id for c in parsed.walk()}) == len(list(parsed.walk()))


def test_coco_has_an_image_for_each_page(parsed):
    coco = json.loads(wirelift.export(parsed, "coco"))
    assert [image["file_name"] for image in coco["images"]] == [f"pile-{n}.png" for n in "123"]
    first, last = ([a["bbox"] for a in coco["annotations"] if a["image_id"] == n] for n in (1, 3))
    assert first[0] == pytest.approx(last[0], abs=0.11)


def test_the_labelled_png_shows_every_page(parsed, pile):
    png = wiring.parsing().export(parsed, "png", image=pile.read_bytes())
    picture = Image.open(io.BytesIO(png))
    assert (picture.size, picture.getpixel((250, 1350))) == ((900, 2700), (255, 255, 255))


def test_a_server_and_a_job_give_the_same(parsed, pile, server, tmp_path):
    assert wirelift.parse(pile, server=server) == parsed
    job = run_here("jobs", "submit", pile.parent, "--server", server).stdout.strip()
    assert (
        run_here("jobs", "results", job, "--wait", "--out", tmp_path, "--server", server).returncode
        == 0
    )
    assert wirelift.load(tmp_path / "pile.json") == parsed
