"""The studio's Compose page, in a real browser, against a real server."""

import json

import pytest
from playwright.sync_api import expect

import wirelift
from helpers import serious_faults
from web.driving import choose, download, settled

# As the studio of 0.2.0 stored it.
EARLIER_GRAPH = {
    "canvas": {"width": 820, "height": 1180},
    "components": [
        {"id": "card-1", "type": "card"},
        {"id": "heading-1", "type": "heading", "text": "Ferns"},
        {"id": "text_input-1", "type": "text_input", "text": "Email", "icon": "mail"},
    ],
    "relations": [
        {"subject": "heading-1", "predicate": "inside", "object": "card-1"},
        {"subject": "text_input-1", "predicate": "below", "object": "card-1"},
    ],
}


@pytest.fixture
def compose(studio):
    studio.get_by_role("link", name="Compose").click()
    return studio


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def add(page, kind, holder=None):
    button(page, f"Add to {holder}" if holder else "Add a component").click()
    page.get_by_role("menuitem", name=kind, exact=True).click()
    expect(page.locator(".node :is(input, textarea):focus")).to_have_count(1)


def outline(page):
    """Each row's name, indented by its depth."""
    return page.locator(".node .handle").evaluate_all(
        """(handles) => handles.map((handle) => {
          let indent = "";
          for (let at = handle; at; at = at.parentElement) if (at.matches("li li")) indent += " ";
          return indent + handle.ariaLabel.replace("Move ", "") })"""
    )


def saved(page):
    return json.loads(download(page, "Download the graph", "More").read_text())


def call(page, method, **request):
    return page.request.post(f"{page.url.split('#')[0]}wirelift.v1.{method}", data=request).json()


def test_a_grid_of_repeated_cards_is_composed_named_and_given_icons(compose):
    add(compose, "Grid")
    add(compose, "Card", "Grid 1")
    compose.keyboard.type("Plant")
    add(compose, "Text", "Plant")
    compose.keyboard.type("Fern\nIvy")
    add(compose, "Icon", "Plant")
    button(compose, "Icon of Icon 1: none").click()
    compose.get_by_role("dialog").get_by_role("button", name="heart", exact=True).click()
    button(compose, "Options of Plant").click()
    compose.get_by_label("Copies").fill("4")
    button(compose, "Options of Grid 1").click()
    compose.get_by_label("Columns").select_option("2")
    button(compose, "Options of Icon 1").click()
    button(compose, "Icon of copy 2: heart").click()
    compose.get_by_role("dialog").get_by_role("button", name="bell", exact=True).click()
    assert outline(compose) == ["Grid 1", " Plant", "  Text 1", "  Icon 1"]
    expect(button(compose, "Edit layout 1").get_by_text("Ivy")).to_have_count(2)

    (screen,) = wirelift.generate(saved(compose), n=1, seed=0).layouts
    parts = {part.id: part for part in screen.walk()}
    assert [parts[f"text-1-{k}"].text for k in range(1, 5)] == ["Fern", "Ivy", "Fern", "Ivy"]
    assert [parts[f"icon-1-{k}"].icon for k in range(1, 4)] == ["heart", "bell", "heart"]
    assert parts["card-1-1"].box.y == parts["card-1-2"].box.y < parts["card-1-3"].box.y


def test_components_move_by_keys_and_by_dragging_and_every_edit_is_undone(compose):
    for kind in ("Card", "Heading", "Button"):
        add(compose, kind)
    compose.keyboard.type("Buy")
    button(compose, "Move Button 1").press("ArrowUp")
    expect(button(compose, "Move Button 1")).to_be_focused()
    compose.keyboard.press("ArrowRight")
    expect(compose.locator("li li .handle")).to_be_focused()
    assert outline(compose) == ["Card 1", " Button 1", "Heading 1"]

    button(compose, "Move Card 1").drag_to(button(compose, "Move Button 1"))  # into itself
    button(compose, "Move Heading 1").drag_to(
        button(compose, "Move Button 1"), target_position={"x": 8, "y": 3}
    )
    assert outline(compose) == ["Card 1", " Heading 1", " Button 1"]
    button(compose, "Add a relation").click()
    button(compose, "Remove Card 1").click()
    expect(compose.get_by_text("Say what a screen holds")).to_be_visible()

    compose.keyboard.press("Control+z")
    expect(compose.get_by_label("Relation 1: subject")).to_have_value("button-1")
    for _ in range(4):
        button(compose, "Undo").click()
    assert outline(compose) == ["Card 1", "Heading 1", "Button 1"]
    compose.keyboard.press("Control+z")
    expect(compose.get_by_label("Button 1: text")).to_have_value("Button")
    compose.keyboard.press("Control+Shift+z")
    expect(compose.get_by_label("Button 1: text")).to_have_value("Buy")


def test_a_contradiction_is_marked_on_its_causes_and_told_in_names(compose):
    for kind in ("Heading", "Button", "Link"):
        add(compose, kind)
    compose.get_by_label("Heading 1: name").fill("Greeting")
    button(compose, "Options of Button 1").click()
    compose.get_by_label("Copies").fill("2")
    for _ in range(3):
        button(compose, "Add a relation").click()
    compose.get_by_label("Relation 2: subject").select_option(label="Greeting")
    status = compose.get_by_role("region", name="Layouts").get_by_role("status")
    expect(status).to_contain_text("“Greeting” below “Button 1”")
    expect(compose.locator(".at-fault")).to_have_count(2)
    assert compose.locator(".at-fault").get_by_label("Relation 3: subject").count() == 0

    compose.get_by_label("Type").select_option("chip")
    expect(status).to_contain_text("“Greeting” below “Chip 1”")
    button(compose, "Remove relation 2").click()
    expect(status).to_have_text("Pick a layout to edit it.")


def test_layouts_go_into_a_new_project_or_an_old_one(compose):
    button(compose, "Sign-in").click()
    compose.get_by_label("Screen's name").fill("Front door")
    button(compose, "Edit layout 1").click()
    compose.wait_for_url("**#project/*")
    project = compose.url.rpartition("/")[2]

    compose.go_back()
    choose(compose, "More", "Inbox")
    compose.get_by_label("Project to add it to").select_option(project)
    expect(button(compose, "Edit layout 2")).to_contain_text("Starred")
    button(compose, "Edit layout 2").click()
    compose.wait_for_url(f"**#project/{project}/*")
    update = call(compose, "ProjectService/GetProject", projectId=project)["update"]
    elements = [record["node"]["element"] for record in update["records"] if "node" in record]
    assert update["project"]["name"] == "Front door"
    assert {e["name"] for e in elements if e["type"] == "screen"} == {"Front door", "Inbox"}
    assert {"Welcome back", "Ravi"} <= {e.get("text") for e in elements}


def test_a_graph_of_0_2_0_opens_whole_and_two_tabs_keep_each_others_edits(compose):
    compose.evaluate(
        """(value) => new Promise((done) => {
          indexedDB.open("keyval-store").onsuccess = ({target: {result}}) => {
            const store = result.transaction("keyval", "readwrite").objectStore("keyval");
            store.put({format: 1, value}, "graph").onsuccess = () => done() } })""",
        EARLIER_GRAPH,
    )
    compose.reload()
    expect(button(compose, "Edit layout 1")).to_contain_text("Ferns")
    assert saved(compose) == EARLIER_GRAPH

    other = compose.context.new_page()
    other.goto(compose.url)
    other.get_by_label("Heading 1: text").fill("Palms")
    expect(compose.get_by_label("Heading 1: text")).to_have_value("Palms")


@pytest.mark.parametrize(("width", "scheme"), [(1360, "light"), (390, "dark")])
def test_it_is_accessible_and_fits_the_window(compose, width, scheme):
    compose.set_viewport_size({"width": width, "height": 800})
    compose.emulate_media(color_scheme=scheme)
    button(compose, "Shop").click()
    button(compose, "Add a relation").click()
    button(compose, "Options of Icon 1").click()
    expect(button(compose, "Edit layout 1")).to_contain_text("Cactus")
    settled(compose)
    assert serious_faults(compose) == set()
    choice = button(compose, "Edit layout 1")
    frame, icon = choice.bounding_box(), choice.locator("svg").last.bounding_box()
    assert icon["y"] > frame["y"] + 0.85 * frame["height"]  # the bottom bar is at the bottom
    assert compose.evaluate("document.documentElement.scrollWidth") <= width
