import subprocess
import sys

import cv2
import numpy as np
import pytest
from PIL import Image, ImageFont

from wirelift.core.errors import InputError
from wirelift.core.vocabulary import TYPES
from wirelift_training.data.examples import Label, Page
from wirelift_training.data.sources import SyntheticSketches
from wirelift_training.dice import Dice
from wirelift_training.sketches.bending import bend
from wirelift_training.sketches.cuttings import Cutting, Scrapbook, line_count, pack
from wirelift_training.sketches.led_lines import bullets, facts
from wirelift_training.sketches.materials import Materials
from wirelift_training.sketches.page import draw_screen, draw_sheet
from wirelift_training.sketches.pen import Area, Pen
from wirelift_training.sketches.redrawing import redraw
from wirelift_training.sketches.routes import route, trespass
from wirelift_training.sketches.scissors import cut_up


def login_photo(is_dark=False):
    """A screen with a name, a button, and a word that has a rule through it."""
    pixels = np.full((600, 500, 3), 225, np.uint8)
    labels = [Label((58, 78, 342, 562), ("screen",), words="Login")]
    cv2.rectangle(pixels, (60, 80), (340, 560), (30, 30, 90), 2)
    cv2.rectangle(pixels, (120, 400), (280, 460), (30, 30, 90), 2)
    labels.append(Label((118, 398, 282, 462), ("button",)))
    for name, words, x, y in [
        ("note", "Login", 60, 55),
        ("heading", "Welcome", 130, 150),
        ("text", "Struck", 130, 260),
        ("text", "Go on", 160, 440),
    ]:
        ink = cv2.putText(np.zeros((600, 500), np.uint8), words, (x, y), 0, 0.9, 255, 2)
        pixels[ink > 127] = (30, 30, 90)
        left, top, width, height = cv2.boundingRect(ink)
        labels.append(Label((left, top, left + width, top + height), (name,), words=words))
    cv2.line(pixels, (60, 252), (340, 252), (30, 30, 90), 2)
    return Page(Image.fromarray(255 - pixels if is_dark else pixels), labels)


@pytest.fixture(scope="module")
def materials(tmp_path_factory):
    font = tmp_path_factory.mktemp("fonts") / "plain.ttf"
    font.write_bytes(ImageFont.load_default(20).font_bytes)
    doodles = [[[[0, 255, 120], [0, 30, 255]]]]
    words = "avatar back cancel forward leftarrow menu play plus search settings share"
    scraps = Scrapbook([*cut_up(login_photo())] * 2)
    return Materials(dict.fromkeys(words.split(), doodles), doodles, doodles, scraps, [font])


@pytest.fixture(scope="module")
def sheets(materials):
    return [draw_sheet(materials, Dice(seed)) for seed in range(24)]


def areas(page, name):
    return [Area.between(*label.xyxy) for label in page.labels if label.types == (name,)]


@pytest.mark.parametrize("is_dark", [False, True])
def test_a_photo_is_cut_up_by_role_and_tangled_words_are_left(is_dark):
    cuttings = {cutting.role: cutting for cutting in cut_up(login_photo(is_dark))}
    assert set(cuttings) == {"layout", "screen", "name", "heading", "button", "button caption"}
    assert [(part.type, part.words) for part in cuttings["button"].parts] == [("text", "Go on")]
    assert {part.type: part.sides for part in cuttings["layout"].parts}["button"] == "ltrb"
    ink = cuttings["heading"].ink()
    assert ink.max() == 255
    assert np.median(ink) == 0


@pytest.mark.parametrize("width", [4, 5, 6, 7])
def test_packed_ink_keeps_four_levels(width):
    ink = np.random.default_rng(width).integers(0, 4, (3, width), np.uint8) * 85
    assert np.array_equal(Cutting("icon", width, 3, packed=pack(ink)).ink(), ink)


def test_lines_are_counted_from_the_words_and_their_box():
    assert line_count("Sign in", 3.5) == 1
    assert line_count("opens the camera roll", 2.5) == 2
    assert line_count("Unsubscribe", 0.5) == 1


def test_saved_materials_draw_the_same_pages(materials, sheets, tmp_path):
    materials.save(tmp_path / "materials")
    loaded = Materials.load(tmp_path / "materials", materials.fonts[0].parent)
    for seed in range(3):
        again = draw_sheet(loaded, Dice(seed))
        assert (again.image, again.labels) == (sheets[seed].image, sheets[seed].labels)
    with pytest.raises(InputError, match="no fonts"):
        Materials.load(tmp_path / "materials", tmp_path)


def test_drawing_needs_neither_the_models_nor_the_icon_library():
    unwanted = "{'wirelift.models.store', 'wirelift.icon_search.library'}"
    code = f"import sys, wirelift_training.sketches.page; assert not {unwanted} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_sheets_have_screens_and_notes_in_view(sheets):
    for sheet in sheets:
        assert 1000 <= max(sheet.image.size) <= 1300
        assert 1 <= len(areas(sheet, "screen")) <= 12
        for x0, y0, x1, y1 in (label.xyxy for label in sheet.labels):
            assert 0 <= x0 < x1 <= sheet.image.width + 1e-6
            assert 0 <= y0 < y1 <= sheet.image.height + 1e-6
    assert sum(bool(areas(sheet, "note")) for sheet in sheets) > len(sheets) / 3


def test_arrows_lead_from_one_screen_to_another(sheets):
    def nearest(point, screens):
        return np.argmin([np.hypot(*(point - np.clip(point, s[:2], s.xyxy[2:]))) for s in screens])

    ends = [
        [nearest(point, areas(sheet, "screen")) for point in arrow[[0, -1]]]
        for sheet in sheets
        for arrow in sheet.arrows
    ]
    assert len(ends) > 20
    assert all(tail != head for tail, head in ends)


def test_elbowed_arrows_mostly_go_around_a_screen_in_their_way():
    first, between, last = Area(100, 100, 800, 400).columns(3, 60)
    paths = [route(Dice(seed), first, last, None, "elbowed", [between]) for seed in range(40)]
    assert sum(not trespass(path, [between]) for path in paths) > 20


def test_close_ups_hold_one_screen_and_cover_the_drawn_types(materials):
    pages = [draw_screen(materials, Dice(seed)) for seed in range(150)]
    assert all(len(areas(page, "screen")) <= 1 and not page.arrows for page in pages)
    assert all(abs(page.image.width * page.image.height - 400_000) < 2000 for page in pages)
    only_in_real_layouts = {
        "status_bar",
        "button_bar",
        "list",
        "background_image",
        "web_view",
        "advertisement",
        "modal",
    }
    drawn = {label.types[0] for page in pages for label in page.labels}
    assert drawn | only_in_real_layouts == {*TYPES, "note", "chart"}


@pytest.mark.parametrize("seed", range(20))
def test_an_icon_before_words_has_its_own_label_and_a_bullet_has_none(materials, seed):
    pens = [Pen(materials, Dice(seed), 400, 300) for _ in range(2)]
    for pen, block in zip(pens, (facts, bullets), strict=True):
        block(pen, Area(30, 30, 340, 240))
    icons, texts = areas(pens[0], "icon"), areas(pens[0], "text")
    assert len(icons) == len(texts) > 0
    for icon, text in zip(icons, texts, strict=True):
        assert -2 < text.x - icon.right < pens[0].em
    lines = areas(pens[1], "text")
    assert len(lines) == len(pens[1].labels) > 1
    assert all(line.x < 32 for line in lines)


def test_the_detectors_source_gives_only_its_types(materials):
    examples = [SyntheticSketches(materials).draw(Dice(seed)) for seed in range(8)]
    assert {"screen", "text"} <= {x.types[0] for e in examples for x in e.labels} <= set(TYPES)


@pytest.mark.parametrize("seed", range(8))
def test_a_redrawn_and_bent_layout_has_its_ink_in_its_labels(materials, seed):
    layout = next(cutting for cutting in materials.scraps.cuttings if cutting.role == "layout")
    pen = Pen(materials, Dice(seed), 500, 760)
    pen.adorns = 0
    redraw(pen, layout, Area(50, 50, 400, 660))
    bend(pen, 8)
    assert sorted(label.types[0] for label in pen.labels) == sorted(p.type for p in layout.parts)
    labelled = np.zeros(pen.ink.shape, bool)
    for x0, y0, x1, y1 in (map(round, label.xyxy) for label in pen.labels):
        assert pen.ink[y0:y1, x0:x1].max() > 100
        labelled[y0 - 3 : y1 + 3, x0 - 3 : x1 + 3] = True
    assert pen.ink[labelled].sum() > 0.9 * pen.ink.sum()
