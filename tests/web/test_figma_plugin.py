"""The built plug-in, with its panel in a real browser, against a real server."""

import base64
import io
import json
import random
from itertools import count

import pytest
from PIL import Image
from playwright.sync_api import expect

import wirelift
from flows import FLOW, WORD
from helpers import EXAMPLES, SCREENSHOT, saved, serious_faults, studio_of, token_of
from random_stacks import STYLES, random_element
from web.figma_files import FigmaFile, by_name, image_paint, misplacements, plan_of, walk
from wirelift.core import design as d
from wirelift.core.looks import Gradient, Run, Shadow
from wirelift.design.flexbox import lay_out
from wirelift.design.line_breaks import longest_word
from wirelift.design.themes import palette

FLIPPED, TURNED = [[1, 0], [0, -1]], [[0, -1], [1, 0]]


@pytest.fixture
def open_file(browser, everything):
    with browser.new_context(bypass_csp=True) as context:
        page = context.new_page()
        yield lambda: FigmaFile(page, studio_of(everything))


@pytest.fixture
def file(open_file, everything):
    file = open_file()
    file.connect(studio_of(everything), token_of(everything))
    return file


def design_of(*children, **styles):
    screen = d.Element("screen", "screen", d.fixed(360), d.fixed(640), children=children)
    styles = {"body": d.TextStyle(16, 24)} | styles
    return d.Design((screen,), palette(d.Theme()), styles)


def inbox():
    graph = {
        "canvas": {"width": 390, "height": 844},
        "components": [
            {"type": "toolbar", "text": "Inbox"},
            {
                "type": "list_item",
                "repeat": 3,
                "children": [
                    {"type": "icon", "icon": ["heart", "star", "bell"]},
                    {"type": "text", "text": ["Liked", "Starred", "Reminders"]},
                    {"type": "switch"},
                ],
            },
            {"type": "bottom_navigation", "children": [{"type": "icon", "icon": ["home", "user"]}]},
        ],
    }
    return wirelift.structure(wirelift.generate(graph, n=1, seed=0))


def texts_in(frame):
    return sorted(node["characters"] for node in walk(frame) if node["type"] == "TEXT")


def solid(level):
    return [{"type": "SOLID", "color": dict.fromkeys("rgb", level)}]


def text(characters, x, y, size=16):
    fields = {"characters": characters, "fontSize": size, "fills": solid(0)}
    return {"type": "TEXT", "name": characters, "box": [x, y, 0, 0]} | fields


def shape(name, *box, kind="RECTANGLE", **fields):
    return {"type": kind, "name": name, "box": box, "fills": solid(0.8)} | fields


def frame(*children, **fields):
    return shape("Shop", 0, 0, 390, 700, kind="FRAME", children=children) | fields


def test_an_image_becomes_auto_layout_with_shared_styles(file):
    paint = image_paint(SCREENSHOT.read_bytes())
    file.draw(**shape("Stay", 100, 50, 390, 844, image=paint | {"scaleMode": "FIT"}))
    assert file.press("Make it editable").startswith("Made 1 screen and ")
    frames = {frame["name"]: frame for frame in file.frames()}
    screen = frames["Screen 1"]
    assert (screen["corner"], screen["layoutMode"]) == ([554, 50], "VERTICAL")
    made = by_name(screen)
    button = made["Button: Reserve"]
    (caption,) = (node for node in walk(button) if node["type"] == "TEXT")
    assert button["fills"][0]["color"] == pytest.approx({"r": 0.06, "g": 0.46, "b": 0.43}, abs=0.02)
    assert {button["fillStyle"], caption["textStyle"]} <= set(file.style_names())
    assert made["Icon: search"]["component"].startswith("Icon/search/")
    assert any(paint["type"] == "IMAGE" for node in walk(screen) for paint in node["fills"])
    assert "Components of Stay" in frames
    assert serious_faults(file.page.frames[1]) == set()


def test_auto_layout_lands_on_the_designs_own_boxes(file, sketch, screenshot):
    graphs = [EXAMPLES / f"graphs/{name}.yaml" for name in ("dashboard", "feed")]
    results = [sketch, screenshot, *(wirelift.generate(graph, n=1, seed=0) for graph in graphs)]
    design = wirelift.structure(*results)
    plan = plan_of(design)
    assert file.build(plan).startswith("Made 4 screens")
    found = misplacements(design, plan, file.frames())
    assert len(found) > 100
    assert {key: points for key, points in found.items() if points > 2} == {}


def test_so_does_that_of_stacks_of_every_kind(file):
    dice, ids = random.Random(0), count()
    screens = tuple(
        d.Element(
            f"e{next(ids)}",
            "screen",
            d.fixed(dice.randrange(500, 1200)),
            d.fixed(300),
            children=(random_element(dice, ids, 2), random_element(dice, ids, 2)),
        )
        for _ in range(30)
    )

    def words_fit(screen):  # Figma breaks a word that doesn't, and a design lets it stick out
        texts = (placed for placed in lay_out(screen, STYLES).walk() if placed.lines)
        return all(p.width >= longest_word(p.element.text, STYLES["body"]) for p in texts)

    design = d.Design(tuple(filter(words_fit, screens)), palette(d.Theme()), STYLES)
    plan = plan_of(design)
    assert file.build(plan).startswith("Made ")
    found = misplacements(design, plan, file.frames())
    assert len(found) > 150
    assert {key: points for key, points in found.items() if points > 3} == {}


def test_repeats_are_instances_that_override_only_what_differs(file):
    file.build(plan_of(inbox()))
    shelf, screen = file.frames()
    items = [node for node in walk(screen) if node.get("component") == "List item"]
    assert [texts_in(item) for item in items] == [["Liked"], ["Starred"], ["Reminders"]]
    icons = [n["component"] for item in items for n in walk(item) if n["name"].startswith("Icon")]
    assert icons == [f"Icon/{name}/24" for name in ("heart", "star", "bell")]
    assert set(by_name(items[1])["Text: Starred"]["overridden"]) == {"name", "characters"}
    assert "fillStyleId" not in items[1]["overridden"]
    assert by_name(shelf)["List item"]["type"] == "COMPONENT"
    vectors = [node for node in walk(items[2]) if node["type"] == "VECTOR"]
    assert {vector["strokeStyle"] for vector in vectors} == {"Wirelift/text"}
    bars = screen["children"][-screen["numberOfFixedChildren"] :]
    assert [bar["constraints"]["vertical"] for bar in bars] == ["MIN", "MAX"]


def test_a_second_import_shares_the_styles_that_are_the_same_and_changes_none(file):
    words = d.Element("words", "text", text="Hi", text_style="body")
    for size in (16, 16, 18):
        file.build(plan_of(design_of(words, body=d.TextStyle(size, 24))))
    assert sorted(file.style_names()) == ["Wirelift/body", "Wirelift/body 2", "Wirelift/text"]
    corners = [frame["corner"][0] for frame in file.frames()]
    assert corners == [64, 488, 912]


def test_gradients_shadows_sides_fonts_and_runs_are_carried(file):
    surface = d.Surface(
        "tint",
        "line",
        2,
        8,
        ("left",),
        Gradient(180, ("accent", "tint")),
        Shadow(0, 4, 8, 1, "text"),
    )
    runs = (Run("Was "), Run("$40", strike=True), Run(" now "), Run("$25", True, "accent"))
    design = design_of(
        d.Element("card", "card", d.fixed(200), d.fixed(80), surface=surface),
        d.Element("price", "text", text="Was $40 now $25", text_style="body", runs=runs),
        d.Element("code", "text", text="x = 1", text_style="code"),
        body=d.TextStyle(16, 24, font="Roboto"),
        code=d.TextStyle(12, 16, font="Roboto Mono"),  # the stand-in lacks it
    )
    assert file.build(plan_of(design)) == "Made 1 screen. Inter stands in for Roboto Mono."
    card, price, code = file.frames()[0]["children"]
    assert card["fills"][-1]["gradientTransform"] == [[0, 1, 0], [-1, 0, 1]]
    assert [card[f"stroke{side}Weight"] for side in ("Top", "Left")] == [0, 2]
    assert [(e["offset"]["y"], e["radius"], e["spread"]) for e in card["effects"]] == [(4, 8, 1)]
    assert [node["fontName"]["family"] for node in (price, code)] == ["Roboto", "Inter"]
    assert price["ranges"] == [
        {"text": "$40", "decoration": "STRIKETHROUGH"},
        {"text": "$25", "style": "SemiBold"},
        {"text": "$25", "color": "Wirelift/accent"},
    ]


def test_a_flow_gets_names_links_a_start_notes_and_ink(file):
    file.build(plan_of(FLOW))
    frames = file.frames()
    named = {frame["name"]: frame for frame in frames}
    welcome, home, details = (named[name] for name in ("Welcome", "Home", "Details"))

    def destination(node):
        ((action,),) = (reaction["actions"] for reaction in node["reactions"])
        return action["destinationId"]

    assert destination(by_name(welcome)["Button: Log in"]) == destination(details) == home["id"]
    starts = file.page.evaluate("figma.currentPage.flowStartingPoints")
    assert starts == [{"nodeId": welcome["id"], "name": "Welcome"}]
    assert WORD[0].path in json.dumps(by_name(welcome)["Text (check)"])
    (note,) = (frame for frame in frames if texts_in(frame) == ["Sort by price"])
    assert note["corner"] == [home["corner"][0], home["corner"][1] + home["box"][3] + 16]


def test_a_build_that_fails_leaves_nothing_behind(file):
    plan = plan_of(inbox())
    assert "another release" in file.build(plan | {"format": 2})
    plan["screens"][0]["children"][-1]["fill"] = {"picture": "missing"}
    assert "createImage" in file.build(plan)
    assert (file.frames(), file.style_names()) == ([], [])


def test_a_project_comes_in_with_its_corrections(file, everything):
    def call(method, **request):
        address = f"{studio_of(everything)}/wirelift.v1.ProjectService/{method}"
        return file.page.request.post(address, data=request | {"projectId": "for-figma"}).json()

    call("CreateProject", name="<b>Garden")
    design = json.loads(wirelift.export(inbox(), "design"))
    update = call("AddScreens", requestId="add", design=design)["update"]
    (before,) = (r for r in update["records"] if '"Liked"' in json.dumps(r))
    after = json.loads(json.dumps(before).replace("Liked", "Loved"))
    changes = [{"before": before, "after": after}]
    call("SaveProject", requestId="fix", revision=update["project"]["revision"], changes=changes)
    file.press("List the studio's projects")
    file.panel.get_by_label("Project").select_option(label="<b>Garden")
    assert file.press("Bring it in").startswith("Made 1 screen")
    assert texts_in(file.frames()[1]) == ["Inbox", "Loved", "Reminders", "Starred"]


def test_variations_of_a_sketch_keep_every_layer_and_each_caption_by_its_field(file, sketch):
    file.build(plan_of(sketch))
    file.select(1)
    assert file.press("Make variations").startswith("Made ")
    _, original, *copies = file.frames()

    def shown(frame):
        """All that is painted, and what with."""
        nodes = (node for node in walk(frame) if node["fills"] or node["strokes"])
        return sorted((n["name"], n.get("fillStyle", ""), n.get("strokeStyle", "")) for n in nodes)

    assert len(copies) >= 2
    for copy in copies:
        assert shown(copy | {"name": original["name"]}) == shown(original)
        for holder in walk(copy):
            if holder["name"].startswith(("Text input", "Button")):
                assert texts_in(holder) == texts_in(by_name(original)[holder["name"]])
    layouts = {json.dumps([node["box"] for node in walk(frame)]) for frame in (original, *copies)}
    assert len(layouts) == len(copies) + 1


def test_variations_of_a_frame_made_by_hand_move_its_own_layers(file):
    photo = image_paint(saved(Image.new("RGB", (8, 8), "teal")))
    rows = [
        layer
        for k, name in enumerate(("Fern", "Cactus", "Ivy"))
        for layer in (
            shape(f"Photo {k}", 20, 100 + 110 * k, 88, 88, image=photo),
            text(name, 124, 120 + 110 * k),
            text("Likes shade", 124, 148 + 110 * k, 13),
            shape(
                f"Line {k}", 20, 198 + 110 * k, 350, 0, kind="LINE", strokes=solid(0.7), fills=[]
            ),
        )
    ]
    group = [shape("Rectangle", 0, 0, 200, 48), text("Buy", 86, 14)]
    file.draw(
        **frame(
            shape("Background", 0, 0, 390, 700, fills=solid(0.97)),
            text("Plants", 20, 30, 28),
            shape("Arrow", 340, 36, 24, 24, kind="VECTOR", turn=FLIPPED),
            shape("Ribbon", 300, 30, 16, 36, turn=TURNED),
            *rows,
            {"type": "GROUP", "name": "Button", "box": [20, 460, 200, 48], "children": group},
        )
    )
    (before,) = file.frames()
    assert file.press("Make variations").startswith("Made ")
    original, *copies = file.frames()
    assert original == before
    for copy in copies:
        made = by_name(copy)
        assert texts_in(copy) == texts_in(original)
        assert made["Background"]["box"] == copy["box"]
        assert {made[f"Line {k}"]["type"] for k in range(3)} == {"LINE"}
        assert (made["Arrow"]["turn"], made["Arrow"]["box"][2:]) == (FLIPPED, [24, 24])
        assert made["Arrow"]["box"][1] == pytest.approx(made["Plants"]["box"][1] + 6, abs=6)
        assert made["Ribbon"]["box"][2:] == [16, 36]
        (x, y, width, height), caption = made["Rectangle"]["box"], made["Buy"]["box"]
        assert x <= caption[0] < x + width
        assert y <= caption[1] < y + height


def test_it_says_why_a_frame_gets_no_variations(file):
    lines = [text("One", 20, 20), text("Two", 20, 60)]
    for drawn, reason in (
        (frame(*lines, turn=FLIPPED), "turned or flipped"),
        (frame(shape("Mask", 0, 0, 99, 99, isMask=True), *lines), "has a mask"),
        (frame(lines[0] | {"hasMissingFont": True}, lines[1]), "The font of “One” is missing"),
        (frame(lines[0]), "only one part"),
        (frame(*lines, layoutMode="HORIZONTAL"), "No other arrangement"),
    ):
        file.draw(**drawn)
        assert reason in file.press("Make variations")
    assert len(file.frames()) == 5


def test_an_image_is_read_as_it_shows(file):
    quarters = Image.new("RGB", (800, 400), "white")
    quarters.paste("red", (0, 0, 400, 200))
    quarters.paste("blue", (400, 200, 800, 400))
    content = saved(quarters)

    def sent(width, height, turn=None, **paint):
        file.draw(
            **shape("Image", 0, 0, width, height, image=image_paint(content, **paint), turn=turn)
        )
        with file.page.expect_request("**/Parse") as request:
            file.press("Make it editable")
        return base64.b64decode(request.value.post_data_json["image"])

    def corner(data):
        image = Image.open(io.BytesIO(data)).convert("RGB")
        return image.size, image.getpixel((5, 5))

    file.page.route("**/Parse", lambda route: route.abort())
    red, white, blue = (255, 0, 0), (255, 255, 255), (0, 0, 255)
    assert sent(200, 100) == content
    assert corner(sent(100, 100)) == ((400, 400), red)
    crop = [[0.5, 0, 0.5], [0, 0.5, 0.5]]
    assert corner(sent(100, 50, scaleMode="CROP", imageTransform=crop)) == ((400, 200), blue)
    assert corner(sent(100, 200, rotation=90)) == ((400, 800), white)
    assert corner(sent(200, 100, turn=FLIPPED)) == ((800, 400), white)


def test_it_takes_the_studios_own_addresses_and_remembers_them(open_file, everything):
    file, root, token = open_file(), studio_of(everything), token_of(everything)
    file.connect("ftp://here", "")
    assert "That is no address" in file.press("List the studio's projects")
    file.connect(f"{root}/#project/abc", "")
    assert "Enter the token" in file.press("List the studio's projects")
    file.panel.get_by_label("Address").fill(f"{root.removeprefix('http://')}/#token={token}")
    assert file.press("List the studio's projects") in ("", "The studio has no projects yet.")
    panel = open_file().panel
    expect(panel.get_by_label("Token")).to_have_value(token)
    expect(panel.get_by_label("Address")).to_have_value(root)


def test_a_call_that_hangs_can_be_cancelled(file):
    file.page.route("**/ListProjects", lambda _: None)
    file.panel.get_by_role("button", name="List the studio's projects").click()
    assert file.press("Cancel") == "It was cancelled."
    expect(file.panel.get_by_role("button", name="List the studio's projects")).to_be_enabled()
