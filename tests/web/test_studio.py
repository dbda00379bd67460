"""From a photo to a prototype, and the board against the HTML export, on a real server."""

import base64
import io
import json

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import wirelift
from flows import FLOW
from helpers import SKETCH, saved, serious_faults
from web.driving import (
    board,
    centre,
    choose,
    click,
    download,
    drag,
    find,
    open_project,
    saved_design,
    settled,
    shown,
)
from web.samples import every_look

PAPER = saved(Image.new("RGB", (FLOW.height, FLOW.width), "ivory"))  # before its turn


def open_flow(page):
    document, image = json.loads(wirelift.to_json(FLOW)), base64.b64encode(PAPER).decode()
    return open_project(page, "AddImage", document=document, image=image)


def test_from_a_photo_through_corrections_to_a_prototype_that_is_played(studio):
    studio.get_by_label("Choose files").set_input_files(SKETCH)
    expect(shown(studio, "Recipes")).to_be_visible(timeout=120_000)
    expect(studio.get_by_role("group", name="The original").locator("image")).to_be_visible()
    click(studio, "Save", click_count=2)
    expect(studio.get_by_label("Words on the board")).to_be_focused()
    studio.keyboard.type("Cook <this> & eat")
    studio.keyboard.press("Enter")
    choose(studio, "Screens", "Tablet")
    choose(studio, "Add", "Heading")
    studio.keyboard.press("1")
    settled(studio)
    click(studio, "Cook <this> & eat")
    drag(studio, centre(studio.locator("[data-handle=link]")), centre(shown(studio, "Heading")))
    expect(studio.locator(".save-state")).to_have_text("Saved")

    studio.reload()
    studio.get_by_role("button", name="Play").click()
    studio.get_by_role("link", name="Cook <this> & eat").click()
    expect(studio.get_by_role("region", name="Screen 2")).to_have_text("Heading")


def test_a_menus_choice_is_made_before_the_next_key_however_slow_the_drawing(studio):
    open_flow(studio)
    studio.get_by_role("button", name="Add", exact=True).click()
    item = studio.get_by_role("menuitem", name="Heading").first
    item.hover()
    studio.evaluate("void (requestAnimationFrame = () => 0)")
    item.click()
    studio.keyboard.press("Enter")
    expect(studio.get_by_label("Words on the board")).to_have_value("Heading")


def test_doubts_are_stepped_through_by_keyboard_with_their_ink_and_other_guesses(studio):
    open_flow(studio)
    studio.keyboard.press("c")
    panel, keys = studio.get_by_role("complementary", name="Correcting"), studio.keyboard
    field, guesses = (
        panel.get_by_role("textbox"),
        panel.get_by_role("listbox").get_by_role("option"),
    )
    expect(panel.get_by_role("group", name="As it was drawn").locator("image")).to_be_visible()
    expect(guesses).to_have_text(["Fern", "Farm", "Keep it as drawn"])
    expect(field).to_be_focused()
    keys.press("ArrowDown")
    expect(field).to_have_value("Farm")
    keys.press("Enter")
    expect(shown(studio, "Farm")).to_be_visible()

    keys.press("Control+z")
    expect(panel).to_contain_text("1 of 2")
    keys.type("cac")
    expect(guesses).to_have_text(["cac", "Cactus"])
    keys.type("ao\n")
    keys.press("Backspace")
    expect(guesses).to_have_text(["Remove it"])
    keys.type("heart\n")  # before its matches have come
    expect(panel).to_contain_text("Nothing is doubtful")
    panel.get_by_role("button", name="Check the other").click()
    keys.press("Alt+ArrowDown")
    expect(field).to_have_value("Log in")
    keys.press("Alt+ArrowUp")
    click(studio, "Log in")
    expect(field).to_have_value("Log in")
    keys.press("Escape")
    expect(board(studio)).to_be_focused()
    welcome = saved_design(studio)["screens"][0]
    for corrected in (find(welcome, "cacao")[-1], find(welcome, "heart")[-1]):
        assert not {"ink", "doubtful"} & set(corrected)


def test_what_was_missed_is_boxed_in_the_original_and_reaches_the_coco_file(studio):
    open_flow(studio)
    photo = studio.get_by_role("group", name="The original")
    expect(photo.locator("image")).to_be_visible()
    x, y = centre(photo)
    drag(studio, (x - 60, y), (x + 60, y + 20))
    studio.get_by_role("menuitem", name="Link").click()
    expect(studio.get_by_label("Words on the board")).to_be_focused()
    studio.keyboard.type("Forgot it?\n")
    assert centre(shown(studio, "Forgot it?"))[1] < centre(shown(studio, "Log in"))[1]
    found = json.loads(download(studio, "COCO").read_text())["annotations"]
    (box,) = (one["bbox"] for one in found if one.get("text") == "Forgot it?")
    # COCO has the file as it lies, before its turn.
    assert (box[0], box[1] + box[3] / 2) == pytest.approx((350, FLOW.width - 195), abs=3)


def test_a_frame_is_removed_and_a_photo_is_turned_and_each_is_undone(studio):
    open_flow(studio)
    names = studio.locator(".title")
    studio.get_by_role("button", name="Turn or reframe").click()
    studio.get_by_role("button", name="Frame of Details").click()
    studio.get_by_role("button", name="Remove the frame").click()
    studio.get_by_role("button", name="Read again").click()
    expect(names).to_have_text(["Welcome", "Home", "Screen 3"])
    studio.keyboard.press("Control+z")
    expect(names).to_have_count(4)

    choose(studio, "Screens", "Turn or reframe")
    x, y = centre(studio.get_by_role("button", name="Frame of Home"))
    drag(studio, (x, y), (x, y + 40))
    assert centre(studio.get_by_role("button", name="Frame of Home"))[1] == pytest.approx(
        y + 40, abs=6
    )
    with studio.expect_response("**/ReparseOriginal") as answer:
        studio.get_by_role("button", name="Turn right").click()
    assert answer.value.json()["original"]["turn"] == 180
    settled(studio)
    studio.get_by_role("button", name="Close").click()
    studio.keyboard.press("Control+z")
    assert [screen.get("name") for screen in saved_design(studio)["screens"]] == [
        "Welcome",
        "Home",
        "Details",
        None,
    ]


def pixels(locator):
    return np.array(Image.open(io.BytesIO(locator.screenshot())).convert("RGB"), int)


@pytest.mark.parametrize("source", ["looks", "sketch", "screenshot", "flow"])
def test_the_board_draws_what_the_html_export_does(studio, request, source):
    if source == "looks":
        design = every_look()
    else:
        result = FLOW if source == "flow" else request.getfixturevalue(source)
        design = json.loads(wirelift.export(result, "design"))
    design |= {"screens": design["screens"][:1], "notes": []}
    width, height = (round(design["screens"][0][side]["value"]) for side in ("width", "height"))
    open_project(studio, "AddScreens", design=design)
    html = download(studio, "HTML").read_text()
    studio.set_viewport_size({"width": 1360, "height": height + 400})
    # Alone, at its own size and on whole pixels, with nothing of the editor's over it.
    studio.evaluate("""() => {
      document.querySelector(".overlay").hidden = true;
      document.querySelector(".world").style.transform = "none";
      document.querySelector(".editor").style.gridTemplateColumns = "200px 1fr 200px";
      for (const part of document.querySelectorAll("[data-doubtful]")) delete part.dataset.doubtful;
    }""")
    drawn = pixels(studio.locator(".slot > .drawn"))
    exported = studio.context.new_page()
    exported.set_viewport_size({"width": width, "height": height})
    exported.set_content(html)
    exported.evaluate("document.fonts.ready")
    reference = pixels(exported.locator("body"))
    assert drawn.shape[:2] == pytest.approx(reference.shape[:2], abs=1)
    rows = min(len(drawn), len(reference))
    differing = np.abs(drawn[:rows, :width] - reference[:rows, :width]).max(axis=2) > 48
    assert differing.mean() < 0.001


@pytest.mark.parametrize(("name", "scheme"), [("studio", "light"), ("phone", "dark")])
def test_every_view_is_accessible_and_fits(request, name, scheme):
    page = request.getfixturevalue(name)

    def check():
        settled(page)
        assert serious_faults(page) == set()
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    page.emulate_media(color_scheme=scheme)
    open_flow(page)
    page.get_by_role("button", name="Layers").click()
    page.get_by_role("treeitem", name="Button Log in").click()
    if name == "phone":
        page.get_by_role("navigation").get_by_role("button", name="Edit").tap()
    check()
    page.get_by_role("button", name="Correct 2 doubtful").click()
    check()
    page.keyboard.press("Escape")
    choose(page, "Screens", "Turn or reframe")
    check()
    page.keyboard.press("Escape")
    page.get_by_role("link", name="All projects").click()
    check()
