"""The exported project, built by its own command, beside the HTML of the same design."""

import io
import json
import subprocess
import threading
import zipfile
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import wirelift
from flows import FLOW
from helpers import ROOT, part, saved
from wirelift import Style
from wirelift.core.looks import Gradient, Run, Shadow
from wirelift.core.vocabulary import GRAPH_TYPES, TYPES
from wirelift.exports.flow.tailwind import classes

CODE = '"}`${alert(1)}</p>&amp; \\ */\u2028{x}'
PLANTS = (("Fern", "heart"), ("Ivy", "star"), (CODE, "home"))


def card(index, name, icon):
    y = 80 + 96 * index
    inside = (
        part("icon", 32, y + 28, 24, 24, key=f"icon{index}", icon=icon),
        part("text", 72, y + 28, 200, 24, key=f"name{index}", text=name),
        part("text", 310, y + 28, 48, 24, key=f"add{index}", text="Add"),
    )
    return part("card", 16, y, 358, 80, *inside, key=f"card{index}")


SHOP = part("screen", 0, 0, 390, 700, *(card(k, *p) for k, p in enumerate(PLANTS)), name="Shop")
EVERY_TYPE = part(
    "screen",
    *(0, 0, 390, 2600),
    *(
        part(name, 16, 60 * k, 300, 48, checked=k % 2 == 0)
        for k, name in enumerate((*TYPES[1:], *GRAPH_TYPES[:4]))
    ),
    name="Types",
)
_PHOTO, _WHITE = saved(Image.radial_gradient("L")), Style(color="#ffffff", font_size=20, bold=True)
_LOOKS = Style(
    *("#800080", "#00aa00", 3),
    gradient=Gradient(135, ("#ff0000", "#0000ff")),
    shadow=Shadow(0, 6, 12, -2, "#00000060"),
    sides=("top", "left"),
)
_MONO = Style(color="#222222", font_size=18, font="Roboto Mono")
_PRICE = (Run("Was "), Run("$40", strike=True), Run(" $25", True, "#cc0000"))
PHOTOS = part(
    "screen",
    *(0, 0, 390, 700),
    part(
        "image",
        *(0, 0, 390, 200),
        part("text", 21, 150, 95, 15, text="Seedlings", style=_WHITE),
        picture=_PHOTO,
        style=Style(),
    ),
    part("image", 21, 223, 64, 64, picture=_PHOTO, style=Style(radius=32)),
    part("card", 101, 223, 260, 64, style=Style("#ffeedd", "#aa5500", 2, 6)),
    part("card", 21, 320, 340, 64, key="looks", style=_LOOKS),
    part("text", 21, 420, 130, 13, key="price", text="Was $40 $25", style=_MONO, runs=_PRICE),
    style=Style("#f0f4f8"),
    density=1,
)


@pytest.fixture(scope="module")
def design():
    own = wirelift.Document(390, 2600, "sketch", (SHOP, EVERY_TYPE))
    noted = replace(FLOW, notes=(replace(FLOW.notes[0], text=f"Sort\n{CODE}"),))
    return wirelift.structure(noted, own, PHOTOS, theme="paper")


@pytest.fixture(scope="module")
def project(design, tmp_path_factory):
    folder = tmp_path_factory.mktemp("react")
    zipfile.ZipFile(io.BytesIO(wirelift.export(design, "react"))).extractall(folder)
    return folder


@pytest.fixture(scope="module")
def address(project):
    """Its build checks the types first."""
    (project / "node_modules").symlink_to(ROOT / "node_modules")
    built = subprocess.run(["npm", "run", "build"], cwd=project, capture_output=True, text=True)
    assert built.returncode == 0, built.stdout + built.stderr
    files = partial(SimpleHTTPRequestHandler, directory=project / "dist")
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def pixels(page):
    page.evaluate("document.fonts.ready")
    page.evaluate("Promise.all([...document.images].map(image => image.decode()))")
    return np.asarray(Image.open(io.BytesIO(page.screenshot(full_page=True))).convert("RGB"), int)


@pytest.mark.parametrize(
    ("index", "anchor"), [(0, "welcome"), (4, "shop"), (5, "types"), (6, "screen-7")]
)
def test_it_looks_like_the_html(page, design, address, index, anchor):
    page.set_viewport_size({"width": 420, "height": 700})
    page.goto(f"{address}#{anchor}", wait_until="networkidle")
    react = pixels(page)
    alone = replace(design, screens=design.screens[index : index + 1], notes=())
    page.set_content(wirelift.export(alone, "html").decode())
    html = pixels(page)
    assert react.shape == html.shape
    assert html.std() > 5
    assert (np.abs(react - html).max(axis=2) > 24).mean() < 0.001


def test_it_is_clicked_through_and_words_stay_words(page, address):
    page.goto(address)
    page.get_by_role("link", name="Log in").click()
    expect(page.get_by_text("Cactus")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("textbox")).to_be_visible()
    page.goto(f"{address}#shop")
    expect(page.get_by_role("listitem").last).to_contain_text(CODE)


def test_a_repeated_part_is_a_component_with_props_for_what_differs(project):
    component = (project / "src/components/Card.tsx").read_text()
    assert "icon: IconName;\n  text: string;\n" in component
    assert ">Add<" in "".join(component.split())
    assert '<Card icon="star" text="Ivy"' in (project / "src/screens/ShopScreen.tsx").read_text()


def test_it_asks_for_the_versions_that_are_tested(project):
    ours, theirs = (json.loads((f / "package.json").read_text()) for f in (ROOT, project))
    for name, version in (theirs["dependencies"] | theirs["devDependencies"]).items():
        assert version == f"^{ours['devDependencies'][name]}"


@pytest.mark.parametrize(
    ("css", "expected"),
    [
        ({"padding": "8px 16px"}, "px-4 py-2"),
        ({"margin": "6px 0 0"}, "mt-1.5"),
        ({"padding": "1px 0 13px 4px"}, "pl-1 pt-px pb-[13px]"),
        ({"width": "24px", "height": "24px", "left": "-8px"}, "size-6 -left-2"),
        ({"gap": "4px 12px"}, "gap-y-1 gap-x-3"),
        ({"width": "calc(100% - 8px)"}, "w-[calc(100%_-_8px)]"),
        ({"box-shadow": "inset 0 0 0 2px var(--color-line)"}, "inset-ring-2 inset-ring-line"),
    ],
)
def test_css_becomes_tailwinds_own_classes(css, expected):
    assert " ".join(classes(css)) == expected
