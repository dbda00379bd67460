"""The editor, in Chromium, against a real server. Each test has a project of its own."""

import json

import pytest
from playwright.sync_api import expect

from helpers import SCREENSHOT
from web.driving import (
    board,
    centre,
    choose,
    click,
    download,
    drag,
    find,
    open_project,
    outline,
    saved_design,
    settled,
    shown,
)
from web.samples import HOME, SHOP


@pytest.fixture
def shop(studio):
    return open_project(studio, "AddScreens", design=SHOP)


def home(page):
    return saved_design(page)["screens"][0]


def set_type(page, title):
    page.get_by_role("combobox", name="Type").select_option(label=title)


def test_longer_words_keep_their_size_and_an_icon_button_takes_a_caption(shop):
    click(shop, "Reserve", click_count=2)
    expect(shop.get_by_label("Words on the board")).to_be_focused()
    shop.keyboard.type("Reserve <b> now\n")
    words = shown(shop, "Reserve <b> now")
    expect(words).to_have_css("font-size", "16px")
    expect(words).to_have_css("height", "24px")
    assert words.bounding_box()["width"] < words.locator("..").bounding_box()["width"]

    shop.mouse.click(*centre(shop.locator(".world svg")))
    shop.keyboard.press("Enter")
    shop.keyboard.type("Like\n")
    sign, caption = shop.locator(".world svg").bounding_box(), shown(shop, "Like").bounding_box()
    assert sign["x"] + sign["width"] < caption["x"]
    assert find(home(shop), "Like")[-1]["color"] == "on-accent"
    for _ in range(2):
        shop.keyboard.press("Control+z")
    assert outline(home(shop)) == HOME


def test_content_carries_over_to_a_new_type(shop):
    click(shop, "Reserve")
    set_type(shop, "Link")
    click(shop, "Stays")
    set_type(shop, "Image")
    click(shop, "Cabin")
    set_type(shop, "Button")
    screen = home(shop)
    assert (
        outline(screen)
        == "screen(image card(button(Cabin) Lorem ipsum) Reserve button(square) New)"
    )
    assert find(screen, "Reserve")[-1]["type"] == "link"


def test_a_drag_moves_the_selection_and_only_a_drop_changes_a_parent(shop):
    choose(shop, "Add", "Button")
    expect(board(shop)).to_be_focused()
    x, y = centre(shown(shop, "Stays"))
    drag(shop, centre(shown(shop, "Button")), (x, y - 10))
    assert outline(home(shop)) == HOME.replace("screen(", "screen(button(Button) ")

    click(shop, "Cabin")
    for key in ("ArrowUp", "ArrowDown", "ArrowDown", "ArrowDown", "Shift+ArrowRight"):
        shop.keyboard.press(key)
    *_, card, cabin = find(home(shop), "Cabin")
    assert (outline(card), cabin["margin"]) == ("card(Lorem ipsum Cabin)", {"left": 8})

    x, y = centre(shown(shop, "Thanks"))
    drag(shop, centre(shown(shop, "Cabin")), (x, y + 100))
    assert outline(saved_design(shop)["screens"][1]) == "screen(Thanks Cabin)"


def test_what_floats_snaps_and_escape_calls_a_drag_off(shop):
    start, edge = shown(shop, "New").bounding_box(), shown(shop, "Stays").bounding_box()["x"]
    x, y = centre(shown(shop, "New"))
    drag(shop, (x, y), (x + edge - start["x"] - 2, y))
    assert find(home(shop), "New")[-1]["margin"] == {"left": 16, "top": 500}
    shop.mouse.down()
    shop.mouse.move(x, y - 100, steps=3)
    expect(shop.locator(".ghost")).to_be_visible()
    shop.keyboard.press("Escape")
    shop.mouse.up()
    assert find(home(shop), "New")[-1]["margin"] == {"left": 16, "top": 500}


def test_a_part_is_resized_and_given_a_picture_and_a_screen_is_renamed_and_moved(shop):
    click(shop, "Reserve")
    x, y = centre(shop.locator("[data-handle=e]"))
    drag(shop, (x, y), (x + 400, y))
    assert find(home(shop), "Reserve")[-2]["width"]["mode"] == "fill"
    choose(shop, "Add", "Image")
    shop.get_by_label("Choose a picture").set_input_files(SCREENSHOT)
    expect(shop.locator(".world [style*=blob]")).to_be_visible()

    title = shop.locator("[data-title]", has_text="Booked")
    shop.mouse.dblclick(*centre(title))
    expect(shop.get_by_label("Name on the board")).to_be_focused()
    shop.keyboard.type("Booked up\n")
    drag(shop, centre(title), centre(shown(shop, "Stays")))
    design = saved_design(shop)
    assert [screen["name"] for screen in design["screens"]] == ["Booked up", "Home"]
    assert len(design["pictures"]) == 1


def test_several_are_selected_grouped_spaced_and_copied_to_another_project(shop):
    x, y = centre(shown(shop, "Reserve"))
    drag(shop, (x + 150, y + 80), (x, y))
    expect(shop.get_by_role("heading", name="2 parts")).to_be_visible()
    shop.keyboard.press("Control+g")
    shop.get_by_role("button", name="Row", exact=True).click()
    shop.get_by_role("spinbutton", name="Gap").fill("20")
    shop.get_by_label("Padding, left").fill("6")
    shop.keyboard.press("Escape")
    expect(board(shop)).to_be_focused()
    group = find(home(shop), "Reserve")[1]
    assert outline(group) == "group(button(Reserve) button(square))"
    assert group["stack"] == {"direction": "row", "gap": 20, "lineGap": 24, "padding": {"left": 6}}

    shop.keyboard.press("Control+c")
    shop.get_by_role("link", name="All projects").click()
    shop.get_by_role("button", name="Empty project").click()
    expect(board(shop)).to_be_focused()
    shop.keyboard.press("Control+v")
    pasted = saved_design(shop)
    assert outline(pasted["screens"][0]) == f"screen({outline(group)})"
    assert pasted["icons"] == SHOP["icons"]


def test_arrows_in_a_menu_move_its_focus_and_the_focus_is_never_lost(shop):
    click(shop, "Stays")
    shop.get_by_role("button", name="Arrange").click()
    expect(shop.get_by_role("menu")).to_be_focused()
    for _ in range(2):
        shop.keyboard.press("ArrowDown")
    expect(shop.locator("[data-highlighted]")).to_contain_text("Vary")
    shop.keyboard.press("Escape")
    expect(shop.get_by_role("button", name="Arrange")).to_be_focused()
    assert outline(home(shop)) == HOME

    shop.get_by_label("Words", exact=True).focus()
    shop.keyboard.press("Escape")
    expect(board(shop)).to_be_focused()
    shop.keyboard.press("Delete")
    expect(board(shop)).to_be_focused()
    click(shop, "Cabin", button="right")
    shop.get_by_role("menuitem", name="Delete").click()
    expect(shown(shop, "Cabin")).to_have_count(0)
    expect(board(shop)).to_be_focused()
    assert outline(home(shop)) == HOME.replace("Stays ", "").replace("Cabin ", "")


def test_a_swapped_icon_keeps_its_colour_and_text_and_themes_are_styled(shop):
    shop.get_by_role("button", name="Midnight").click()
    shop.get_by_role("button", name="Teal").click()
    expect(shown(shop, "Reserve").locator("..")).to_have_css(
        "background-color", "rgb(13, 148, 136)"
    )
    for _ in range(2):
        shop.keyboard.press("Control+z")
    expect(shown(shop, "Reserve").locator("..")).to_have_css("background-color", "rgb(79, 70, 229)")
    shop.keyboard.down("Control")
    shop.mouse.click(*centre(shop.locator(".world svg")))
    shop.keyboard.up("Control")
    shop.get_by_label("Search icons").fill("bookmark")
    shop.get_by_role("button", name="bookmark", exact=True).click()
    click(shop, "Cabin")
    shop.get_by_label("Text size").fill("22")
    shop.get_by_role("button", name="Bold").click()
    shop.get_by_role("button", name="Colour: Text").click()
    shop.get_by_label("Another colour").last.fill("#aa3300")

    design = saved_design(shop)
    assert find(design["screens"][0], "bookmark")[-1]["color"] == "on-accent"
    cabin = find(design["screens"][0], "Cabin")[-1]
    assert {"name": cabin["color"], "value": "#aa3300"} in design["colors"]
    assert {"name": cabin["textStyle"], "size": 22, "lineHeight": 33, "bold": True} in design[
        "textStyles"
    ]


def test_a_link_is_drawn_and_played_here_and_by_its_own_address(shop):
    click(shop, "Reserve")
    drag(shop, centre(shop.locator("[data-handle=link]")), centre(shown(shop, "Thanks")))
    shop.keyboard.press("p")
    shop.get_by_role("link", name="Reserve").click()
    expect(shop.get_by_role("region", name="Booked")).to_contain_text("Thanks")
    shop.go_back()
    expect(shop.get_by_role("region", name="Home")).to_be_visible()

    shop.get_by_role("button", name="On a phone").click()
    with shop.expect_response("**/UpdateProject") as shared:
        shop.get_by_role("button", name="Make a link").click()
    expect(shop.get_by_role("dialog")).to_contain_text("wirelift serve --lan")
    shop.goto(shop.url.partition("/#")[0] + shared.value.json()["project"]["playPath"])
    shop.get_by_role("link", name="Reserve").click()
    expect(shop.get_by_text("Thanks")).to_be_visible()


def test_tidy_vary_and_resize_keep_the_words_and_are_undone(shop):
    before = home(shop)
    choose(shop, "Arrange", "Vary")
    shop.get_by_role("button", name="Use variation 1").click()
    assert home(shop) != before
    shop.get_by_role("button", name="Keep it as it was").click()
    assert home(shop) == before
    shop.keyboard.press("Escape")
    with shop.expect_response("**/Generate") as tidied:
        shop.keyboard.press("t")
    assert tidied.value.ok
    settled(shop)
    choose(shop, "Arrange", "Desktop")
    expect(shop.locator(".slot").first).to_have_css("width", "1440px")
    assert find(home(shop), "Reserve")
    shop.get_by_role("button", name="Undo").click()
    assert home(shop)["width"]["value"] == 360


def test_exports_have_an_edit_that_was_just_made(shop):
    shop.context.grant_permissions(["clipboard-read", "clipboard-write"])
    click(shop, "Stays")
    shop.get_by_label("Words", exact=True).fill("Huts & <tents>")
    assert "Huts &amp; &lt;tents&gt;" in download(shop, "HTML").read_text()
    assert download(shop, "React").read_bytes().startswith(b"PK")
    assert json.loads(download(shop, "Excalidraw").read_text())["type"] == "excalidraw"
    choose(shop, "Export", "Copy SVG")
    expect(shop.get_by_text("Copied")).to_be_visible()
    assert ">Huts &amp; &lt;tents&gt;<" in shop.evaluate("navigator.clipboard.readText()")


def test_an_unanswered_request_can_be_cancelled_or_runs_out_and_is_tried_again(shop):
    shop.clock.install()
    shop.route("**/Generate", lambda _: None)
    choose(shop, "Arrange", "Tablet")
    shop.get_by_role("button", name="Cancel").click()
    expect(shop.locator(".notice")).to_have_count(0)

    with shop.expect_request("**/Generate"):
        choose(shop, "Arrange", "Tablet")
    click(shop, "Stays")
    shop.get_by_label("Words", exact=True).fill("Still editable")
    assert find(home(shop), "Still editable")
    shop.clock.fast_forward(181_000)
    expect(shop.locator(".error")).to_contain_text("didn't answer in 180 seconds")
    shop.unroute("**/Generate")
    shop.get_by_role("button", name="Try again").click()
    expect(shop.locator(".slot").first).to_have_css("width", "820px")
    expect(shop.locator(".error")).to_have_count(0)


def test_by_touch_a_swipe_pans_a_pinch_zooms_and_only_a_handle_moves_a_part(phone):
    open_project(phone, "AddScreens", design=SHOP)
    fingers = phone.context.new_cdp_session(phone)

    def swipe(*paths):
        """A path for each finger."""
        for step in range(5):
            points = [
                {"id": k, "x": x0 + (x1 - x0) * step / 4, "y": y0 + (y1 - y0) * step / 4}
                for k, ((x0, y0), (x1, y1)) in enumerate(paths)
            ]
            kind = "touchMove" if step else "touchStart"
            fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        # Lifted while it moves, a finger flings, and Chromium takes the next tap to stop that.
        phone.wait_for_timeout(200)
        fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    small = shown(phone, "Stays").bounding_box()
    x, y = centre(shown(phone, "Cabin"))
    swipe(((x, y - 30), (x, y - 60)), ((x, y + 30), (x, y + 60)))
    assert shown(phone, "Stays").bounding_box()["width"] > 1.4 * small["width"]
    phone.touchscreen.tap(*(start := centre(shown(phone, "Reserve"))))
    swipe((start, (start[0] + 30, start[1] - 80)))
    assert centre(shown(phone, "Reserve"))[1] == pytest.approx(start[1] - 80, abs=8)
    assert outline(home(phone)) == HOME

    handles = [handle.bounding_box() for handle in phone.locator("[data-handle]:visible").all()]
    assert len(handles) == 3
    assert min(min(box["width"], box["height"]) for box in handles) > 43
    x, y = centre(shown(phone, "Stays"))
    swipe((centre(phone.locator("[data-handle=move]")), (x, y - 8)))
    assert outline(home(phone)).startswith("screen(button(Reserve) Stays")

    phone.get_by_role("button", name="Layers").tap()
    phone.get_by_role("treeitem", name="Button square").tap()
    phone.get_by_role("treeitem", name="Icon square").tap()
    phone.get_by_role("navigation").get_by_role("button", name="Edit").tap()
    pad = phone.get_by_role("img", name="A pad to doodle")
    pad.scroll_into_view_if_needed()
    place, (x, y) = pad.bounding_box(), centre(pad)
    swipe(((x - 30, y), (x + 30, y)))
    swipe(((x, y - 30), (x, y + 30)))
    expect(phone.get_by_role("button", name="plus", exact=True)).to_be_visible()
    assert pad.bounding_box() == place
