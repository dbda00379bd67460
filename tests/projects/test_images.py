"""Adding images, and parsing them again."""

import io
import json
from dataclasses import replace

import pytest
from PIL import Image

import wirelift
from flows import FLOW
from helpers import EXAMPLES, ROOT, SCREENSHOT, SKETCH, saved
from project_tabs import InProcess, Tab, adding
from wirelift.core.errors import InputError
from wirelift.projects import records as r
from wirelift.rpc.design_messages import design_message
from wirelift.rpc.messages import component_message
from wirelift.server import wiring
from wirelift.v1.project_pb2 import Change


class Watched:
    """The real parser, which notes what it was asked."""

    def __init__(self):
        self.asked = []

    def parse(self, image, options):
        self.asked.append(options.detect)
        return wiring.parsing().parse(image, options)


def test_an_image_is_parsed_once_though_it_is_sent_twice(tmp_path):
    tab = Tab(InProcess(tmp_path, parser := Watched()))
    for _ in range(2):
        added = tab.call("AddImage", image=SKETCH.read_bytes(), name="app/food.jpg", request_id="1")
    assert (len(parser.asked), tab.project.name, tab.project.screen_count) == (1, "food", 1)
    asked = {"project_id": tab.project.id, "original_id": added.original.id}
    seen = tab.projects.call("GetOriginal", **asked)
    preview = Image.open(io.BytesIO(seen.preview.content))
    assert preview.size == (seen.document.width, seen.document.height)
    assert {tab.node(part.id).element.type for part in seen.document.screens} == {"screen"}
    assert tab.projects.call("GetOriginal", as_file=True, **asked).file == SKETCH.read_bytes()


def test_images_get_their_own_ids_and_links_and_share_styles_and_files(tab, screenshot):
    tab.add(FLOW)
    screens = tab.design.screens
    assert [screen.name for screen in screens] == ["Welcome", "Home", "Details", ""] * 2
    assert (screens[2].link, screens[6].link) == (screens[1].id, screens[5].id)

    tab.add(screenshot, SCREENSHOT.read_bytes())
    before, files = tab.design, len(tab.projects.store.load(tab.project.id).files)
    tab.add(screenshot, SCREENSHOT.read_bytes())
    after = tab.design
    assert (after.colors, after.text_styles) == (before.colors, before.text_styles)
    assert {e.repeat for e in after.walk()} == {e.repeat for e in before.walk()}
    assert len(tab.projects.store.load(tab.project.id).files) == files + 1  # its document


def test_a_screenshot_keeps_its_look_where_its_names_are_taken(projects, screenshot):
    tab, design = Tab(projects), wirelift.structure(screenshot)
    green = replace(design, colors=dict.fromkeys(design.colors, "#00ff00"), screens=())
    tab.call("AddScreens", design=design_message(green))
    tab.call("AddScreens", design=design_message(design))
    assert tab.export("png") == wirelift.export(design, "png")
    hashes = list(design.pictures)
    pictures = projects.call("GetPictures", project_id=tab.project.id, hashes=hashes).pictures
    assert {picture.hash: picture.content for picture in pictures} == design.pictures


@pytest.mark.parametrize("name", ["0" * 16, "../log/0000000009"])
def test_a_design_whose_picture_is_misnamed_is_refused(tab, name):
    design = replace(tab.design, pictures={name: SKETCH.read_bytes()})
    revision = tab.project.revision
    with pytest.raises(InputError, match="picture's hash"):
        tab.call("AddScreens", design=design_message(design))
    assert tab.refresh().project.revision == revision


def test_layouts_become_screens(tab):
    layouts = wirelift.load(ROOT / "tests/stored/0.1/layouts.json").layouts
    added = tab.call("AddScreens", layouts=map(component_message, layouts * 2))
    assert list(added.screens) == [screen.id for screen in tab.design.screens[4:]]
    assert len(added.screens) == 2 * len(layouts)


def test_a_result_must_fit_its_image(tab, sketch):
    with pytest.raises(InputError, match="another size"):
        tab.add(sketch, SCREENSHOT.read_bytes())


def test_work_that_a_browser_kept_opens_with_its_corrections(projects):
    tab, work = Tab(projects), (ROOT / "tests/stored/0.2/browser-work.json").read_text()
    (screen,) = tab.call("AddBrowserWork", work=work, image=SKETCH.read_bytes()).screens
    assert (tab.project.name, tab.design.screens[0].id) == ("sketch", screen)
    assert tab.find(text="Corrected after tidying")
    (original,) = r.originals_of(tab.records)
    coco = json.loads(tab.export("coco", original_id=original.id))
    assert (coco["images"][0]["width"], coco["images"][0]["height"]) == Image.open(SKETCH).size
    assert "Corrected after tidying" in [one.get("text") for one in coco["annotations"]]
    tab.call("AddBrowserWork", work=work)
    assert len(tab.design.screens) == 2
    with pytest.raises(InputError, match="isn't work"):
        tab.call("AddBrowserWork", work="[]")


@pytest.fixture(scope="module")
def flow():
    return wirelift.parse(EXAMPLES / "flow.jpg")


def reframe(tab, original, frames):
    return tab.call("ReparseOriginal", original_id=original.id, frames={"frames": frames}).original


def test_a_moved_frame_alone_is_parsed_again_and_corrections_stay(tmp_path, flow):
    tab = Tab(InProcess(tmp_path, parser := Watched()))
    original = tab.add(flow, (EXAMPLES / "flow.jpg").read_bytes())
    first, moved, *_ = tab.design.screens
    outside, inside, removed = (
        [e.id for e in screen.walk() if e.type == "text"][k]
        for screen, k in ((first, 0), (moved, 0), (moved, 1))
    )
    tab.save(
        tab.changing(outside, {"text": "Elsewhere", "link": moved.id}),
        tab.changing(inside, {"text": "Mine", "type": "heading", "link": first.id}),
        tab.changing(moved.id, {"name": "Renamed"}),
        tab.removing(removed),
        adding("added", moved.id, 99, type="divider"),
    )
    before, stale = dict(tab.records), tab.another()
    others = [screen for screen in tab.design.screens if screen.id != moved.id]

    for _ in range(2):  # the second time, the corrections are in what was seen
        frame = next(frame for frame in original.frames if frame.screen == moved.id)
        frame.box.x, frame.box.width = frame.box.x - 3, frame.box.width + 6
        original = reframe(tab, original, original.frames)
    assert [len(asked.frames) for asked in parser.asked] == [1, 1]
    assert [screen for screen in tab.design.screens if screen.id != moved.id] == others
    again, mine = tab.design.screens[1], tab.node(inside).element
    assert (again.id, again.name, tab.node("added").parent) == (moved.id, "Renamed", moved.id)
    assert (mine.text, mine.type, mine.link, tab.node(removed)) == (
        "Mine",
        "heading",
        first.id,
        None,
    )
    assert tab.conflicts == []
    with pytest.raises(InputError, match="elsewhere meanwhile"):
        reframe(stale, original, [])

    keys = before.keys() | tab.records.keys()
    tab.save(*(Change(before=tab.records.get(key), after=before.get(key)) for key in keys))
    assert tab.records == before


def test_a_frame_is_removed_and_drawn_again(projects, flow):
    tab = Tab(projects)
    original = tab.add(flow, (EXAMPLES / "flow.jpg").read_bytes())
    *kept, last = original.frames
    words = {e.text for e in tab.design.screens[-1].walk()}
    original = reframe(tab, original, kept)
    assert [screen.id for screen in tab.design.screens] == [frame.screen for frame in kept]
    assert len(json.loads(tab.export("json", original_id=original.id))["screens"]) == len(kept)
    reframe(tab, original, [*kept, {"box": last.box}])
    drawn, beside = tab.design.screens[-1], tab.design.screens[0]
    assert len(words & {e.text for e in drawn.walk()}) > 0.7 * len(words)
    assert drawn.width == beside.width
    with pytest.raises(InputError, match="outside the image"):
        reframe(tab, original, [{"box": {"x": -500, "y": 0, "width": 100, "height": 100}}])


def test_a_photo_is_turned_and_links_to_its_screen_stay(tab):
    sideways = saved(Image.open(SKETCH).rotate(90, expand=True), "JPEG")
    original = tab.call("AddImage", image=sideways, options={"turn": 0, "kind": "sketch"}).original
    terms, screen = tab.find(text="Terms"), original.frames[0].screen
    tab.save(tab.changing(terms, {"link": screen}), tab.changing(screen, {"stack": {"gap": 77}}))
    turned = tab.call("ReparseOriginal", original_id=original.id, turn=90).original
    assert (turned.turn, turned.width, turned.height) == (90, *Image.open(SKETCH).size)
    assert ([frame.screen for frame in turned.frames], tab.find(link=screen)) == ([screen], terms)
    assert "Recipes" in {element.text for element in tab.design.screens[-1].walk()}
    tab.bring_back(*tab.conflicts)
    assert sorted(screen.stack.gap == 77 for screen in tab.design.screens[4:]) == [False, True]


def test_a_frame_is_drawn_on_the_second_page_of_a_pdf(projects, sketch):
    photo, tab = Image.open(SKETCH), Tab(projects)
    pdf = saved(Image.new("RGB", photo.size, "white"), "PDF", save_all=True, append_images=[photo])
    original = tab.call("AddImage", image=pdf, options={"kind": "sketch"}).original
    (frame,) = original.frames
    (again,) = reframe(tab, original, [{"box": frame.box}]).frames
    assert again.screen != frame.screen
    assert again.box.y == pytest.approx(frame.box.y, abs=1)
    assert tab.find(text="Recipes")
