"""Keeping work: the list of projects, several tabs, a server that is down, and the token."""

import base64
import json
from uuid import uuid4

import pytest
from playwright.sync_api import expect

import wirelift
from flows import FLOW
from helpers import ROOT, SKETCH, token_of
from web.driving import (
    board,
    choose,
    click,
    download,
    find,
    open_project,
    saved_design,
    settled,
    shown,
)
from web.samples import SHOP

SAVED_FLOW = {
    "name": "flow.json",
    "mimeType": "application/json",
    "buffer": wirelift.to_json(FLOW).encode(),
}


def rewrite(page, old, new):
    click(page, old)
    page.get_by_label("Words", exact=True).fill(new)
    page.keyboard.press("Escape")


def test_a_project_is_renamed_copied_deleted_brought_back_exported_and_imported(studio, tmp_path):
    name = f"<i>{uuid4().hex[:6]}"
    open_project(studio, "AddScreens", design=SHOP)
    rewrite(studio, "Stays", "Huts")
    with studio.expect_response("**/UpdateProject"):
        studio.get_by_label("Project name").fill(name)
        studio.keyboard.press("Enter")
    studio.get_by_role("link", name="All projects").click()
    choose(studio, f"Actions for {name}", "Duplicate")
    choose(studio, f"Actions for {name} copy", "Rename")
    studio.get_by_role("textbox", name="Name").fill(f"{name} again")
    studio.keyboard.press("Enter")
    links = studio.get_by_role("link", name=name)
    expect(links).to_have_text([f"{name} again", name])

    file = download(studio, "Export as one file", f"Actions for {name} again")
    choose(studio, f"Actions for {name}", "Delete")
    expect(links).to_have_count(1)
    studio.get_by_role("button", name="Undo").click()
    choose(studio, f"Actions for {name} again", "Delete")
    expect(links).to_have_text([name])
    studio.get_by_role("button", name="Bin", exact=True).click()
    choose(studio, f"Actions for {name} again", "Delete for good")
    studio.get_by_role("dialog").get_by_role("button", name="Delete for good").click()
    expect(links).to_have_count(0)

    studio.get_by_label("Choose files").set_input_files(file.rename(tmp_path / "shop.wirelift"))
    expect(shown(studio, "Huts")).to_be_visible()


def test_two_tabs_keep_each_others_edits_and_each_undoes_only_its_own(studio):
    open_project(studio, "AddScreens", design=SHOP)
    other = studio.context.new_page()
    other.goto(studio.url)
    rewrite(other, "Cabin", "Yurt")
    rewrite(studio, "Stays", "Huts")
    expect(shown(studio, "Yurt")).to_be_visible()
    expect(shown(other, "Huts")).to_be_visible()
    studio.keyboard.press("Control+z")
    expect(shown(other, "Stays")).to_be_visible()
    assert find(saved_design(studio)["screens"][0], "Yurt")

    # The very same words, changed in both while one couldn't save.
    other.route("**/SaveProject", lambda route: route.abort())
    rewrite(other, "Thanks", "Cheers")
    rewrite(studio, "Thanks", "Merci")
    saved_design(studio)
    other.unroute("**/SaveProject")
    expect(shown(studio, "Cheers")).to_be_visible()
    studio.get_by_role("button", name="Bring it back").click()
    expect(shown(other, "Merci")).to_be_visible()


def test_edits_made_while_the_server_is_down_outlive_the_page_and_are_sent_later(studio):
    address = open_project(studio, "AddScreens", design=SHOP).url
    studio.context.set_offline(True)
    rewrite(studio, "Stays", "Huts")
    expect(studio.locator(".save-state")).to_contain_text("Edits are kept in this browser")
    rewrite(studio, "Huts", "Tents")
    expect(studio.locator(".save-state")).to_contain_text("Edits are kept in this browser")
    studio.wait_for_timeout(600)  # a patch is closed after a pause in typing
    studio.close()
    studio.context.set_offline(False)
    later = studio.context.new_page()
    later.goto(address)
    assert find(saved_design(later)["screens"][0], "Tents")
    expect(later.locator(".banner")).to_have_count(0)


def test_what_0_2_0_left_in_the_browser_becomes_a_project_once(studio):
    now = json.loads((ROOT / "tests/stored/0.2/browser-work.json").read_text())
    flow = json.loads(wirelift.to_json(FLOW))
    earlier = {"name": "flow", "doc": flow, "shown": 0, "inImage": flow["screens"]}
    studio.evaluate(
        """async ([earlier, now, photo]) => {
          const image = new Blob([Uint8Array.from(atob(photo), (letter) => letter.charCodeAt(0))]);
          const value = { past: [earlier, { ...now, image }], now: { ...now, image }, future: [] };
          const opening = indexedDB.open("keyval-store");
          await new Promise((resolve) => (opening.onsuccess = resolve));
          const writing = opening.result.transaction("keyval", "readwrite");
          writing.objectStore("keyval").put({ format: 1, value }, "work");
          await new Promise((resolve) => (writing.oncomplete = resolve));
        }""",
        [earlier, now, base64.b64encode(SKETCH.read_bytes()).decode()],
    )
    root = studio.url
    studio.reload()
    expect(shown(studio, "Corrected after tidying")).to_be_visible()
    assert len(saved_design(studio)["screens"]) == len(FLOW.screens) + 1
    calls = []
    studio.on("request", lambda request: calls.append(request.url))
    studio.goto("about:blank")
    studio.goto(root)
    expect(studio.get_by_role("link", name="Earlier work")).to_have_count(1)
    assert not [url for url in calls if "CreateProject" in url]


def test_a_pasted_file_joins_the_open_project_and_is_undone(studio):
    open_project(studio, "AddScreens", design=SHOP)
    studio.evaluate(
        """(text) => {
          const clipboardData = new DataTransfer();
          clipboardData.items.add(new File([text], "flow.json"));
          dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }""",
        wirelift.to_json(FLOW),
    )
    expect(shown(studio, "Cactus")).to_be_visible()
    settled(studio)
    studio.keyboard.press("Control+z")
    assert len(saved_design(studio)["screens"]) == len(SHOP["screens"])


def test_a_bad_file_is_named_with_its_cause_and_leaves_no_project(studio):
    bad_part = {"screens": [{"id": "c27", "type": "screen", "box": {"width": "wide"}}]}
    bad_design = SHOP | {"screens": [{"id": "c27", "type": "screen"}]}
    for name, content, cause in (
        ("<b>notes.png", b"words", "Not a PNG"),
        ("cut.json", b'{"screens": [', "It isn't a result or a design"),
        ("odd.json", json.dumps(bad_part).encode(), "It isn't in a format that Wirelift knows"),
        ("bare.json", json.dumps(bad_design).encode(), "A part: a screen needs a fixed width"),
    ):
        studio.get_by_label("Choose files").set_input_files(
            {"name": name, "mimeType": "", "buffer": content}
        )
        expect(studio.locator(".error")).to_contain_text(f"{name}: {cause}")
    studio.reload()
    expect(studio.get_by_role("region", name="Projects")).to_have_attribute("aria-busy", "false")
    expect(studio.get_by_role("link", name="bare")).to_have_count(0)


@pytest.fixture
def stranger(browser, studio):
    """A page that has no token: the server trusts only its own names for this machine."""
    with browser.new_context() as context:
        yield context.new_page(), studio.url.replace("127.0.0.1", "phone.localhost")


def test_a_photo_waits_for_the_token_and_a_wrong_token_is_refused(stranger, everything):
    page, root = stranger
    page.goto(root)
    page.get_by_role("button", name="Close").click()
    page.get_by_label("Choose files").set_input_files(SKETCH)
    page.get_by_label("Token", exact=True).fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("That isn't this server's token")
    page.keyboard.press("Escape")
    expect(page.locator(".error")).to_contain_text("sketch.jpg is kept here")

    page.reload()
    page.get_by_label("Token", exact=True).fill(token_of(everything))
    page.keyboard.press("Enter")
    expect(shown(page, "Recipes")).to_be_visible(timeout=120_000)


def test_what_a_phone_adds_by_the_codes_link_lands_in_the_open_project(
    studio, stranger, everything
):
    phone, root = stranger
    open_project(studio, "AddScreens", design=SHOP)
    # As `--lan` would answer. The tests listen on no other interface.
    studio.route(
        "**/phone",
        lambda route: route.fulfill(json={"links": [f"{root}#token={token_of(everything)}"]}),
    )
    choose(studio, "Screens", "Add from a phone")
    expect(studio.get_by_role("img", name="QR code")).to_be_visible()
    phone.goto(studio.get_by_label("Link", exact=True).input_value())
    expect(phone.get_by_role("heading", level=1)).to_have_text("Add photos to “Shop”")
    assert "token" not in phone.url
    phone.get_by_label("Take a photo").set_input_files(SAVED_FLOW)
    expect(phone.get_by_role("list", name="Added")).to_have_text("flow.json: 4 screens")
    expect(studio.get_by_text("4 screens from flow.json")).to_be_visible()
    expect(shown(studio, "Cactus")).to_be_in_viewport()
    expect(board(studio)).to_be_visible()
