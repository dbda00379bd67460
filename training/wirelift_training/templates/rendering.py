"""Take shots of the templates' pages, and write them as a COCO set at one pixel for each point."""

import io
import tomllib
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Page, Route, sync_playwright
from tqdm import tqdm

from wirelift.core.errors import InputError
from wirelift.detection.sizing import resample
from wirelift_training.browser import launch
from wirelift_training.dice import Dice
from wirelift_training.screens.coco_sets import Shot, write_set
from wirelift_training.screens.devices import DEVICES
from wirelift_training.templates.restyling import FONTS, random_style, random_words

_HERE = Path(__file__).parent
_DENSITIES = (1, 1, 1.5, 2)
_PHONE_SHARE = 0.45
_SETTLING_MS = 300  # for a page's scripts to draw its icons and charts
_MATERIAL_ICONS = """.material-icons { font-family: material-icons; font-style: normal;
  line-height: 1; display: inline-block; text-transform: none; letter-spacing: normal }"""


def render_templates(
    packages: Path, fonts: Path, photos: Sequence[bytes], split: str, share: float, out: Path
) -> None:
    """`share` multiplies each page's number of shots."""
    write_set(tqdm(_shots(packages, fonts, photos, split, share), disable=None), split, out)


def _shots(
    packages: Path, fonts: Path, photos: Sequence[bytes], split: str, share: float
) -> Iterator[Shot]:
    plan = tomllib.loads((_HERE / "templates.toml").read_text(encoding="utf-8"))
    prepare, find_labels = ((_HERE / f).read_text("utf-8") for f in ("prepare.js", "labels.js"))
    dice, faces = Dice(f"templates {split}"), _font_faces(packages, fonts)
    with sync_playwright() as playwright, launch(playwright) as browser:
        tabs = {d: browser.new_page(device_scale_factor=d, offline=True) for d in set(_DENSITIES)}
        for tab in tabs.values():
            tab.route(lambda url: not url.startswith("file:"), partial(_keep_offline, photos, dice))
        for family in plan["families"].values():
            for name, usual in family[split].items():
                tab, count = tabs[dice.choice(_DENSITIES)], max(round(usual * share), 1)
                _open(tab, packages, family, name, faces)
                for number in range(count):
                    is_phone = dice.chance(family.get("phones", _PHONE_SHARE))
                    size = dice.choice(DEVICES["phones" if is_phone else "desktops"][1])
                    tab.set_viewport_size({"width": size[0], "height": size[1]})
                    scrolled = (number + dice.random()) / count * (number > 0)
                    tab.evaluate(prepare, [random_style(dice), random_words(dice), scrolled])
                    yield _shot(tab, size, tab.evaluate(find_labels, plan["types"]))
                tab.goto("about:blank")


def _keep_offline(photos: Sequence[bytes], dice: Dice, route: Route) -> None:
    """Nothing is fetched. A picture from the network is replaced by one of ours."""
    if route.request.resource_type == "image":
        route.fulfill(body=dice.choice(photos), content_type="image/jpeg")
    else:
        route.abort()


def _font_faces(packages: Path, fonts: Path) -> str:
    faces = [(fonts, family, "latin", weight) for family in FONTS for weight in (400, 700)]
    faces += [(fonts, "noto-sans-jp", "japanese", 400), (packages, "material-icons", "latin", 400)]
    return _MATERIAL_ICONS + "".join(
        f"@font-face{{font-family:{family};font-weight:{weight};src:url("
        f"{(folder / family).resolve().as_uri()}/files/{family}-{subset}-{weight}-normal.woff2)}}"
        for folder, family, subset, weight in faces
    )


def _open(tab: Page, packages: Path, family: dict[str, Any], name: str, faces: str) -> None:
    if not (file := packages / family["folder"] / name).is_file():
        raise InputError(f"{file} is missing; run `make templates`")
    tab.goto(file.resolve().as_uri())
    for sheet in family.get("styles", ()):
        tab.add_style_tag(url=(packages / sheet).resolve().as_uri())
    for script in family.get("scripts", ()):
        tab.add_script_tag(path=packages / script)
    tab.add_style_tag(content=faces)
    tab.wait_for_timeout(_SETTLING_MS)


def _shot(tab: Page, size_wh: tuple[int, int], labels: list[dict[str, Any]]) -> Shot:
    taken = Image.open(io.BytesIO(tab.screenshot(type="jpeg", quality=97)))
    Image.fromarray(resample(taken, size_wh)).save(file := io.BytesIO(), "JPEG", quality=94)
    return Shot(file.getvalue(), {"width": size_wh[0], "height": size_wh[1]}, labels)
