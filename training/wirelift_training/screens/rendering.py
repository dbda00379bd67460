"""Render pages in Chromium, and write them as a COCO set with their words."""

import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright
from tqdm import tqdm

from wirelift.core.errors import InputError
from wirelift_training.browser import launch
from wirelift_training.dice import Dice
from wirelift_training.screens.coco_sets import Shot, write_set
from wirelift_training.screens.content import SCRIPTS, Stock
from wirelift_training.screens.devices import DEVICES
from wirelift_training.screens.pages import page, theme
from wirelift_training.screens.parts import Parts

_HERE = Path(__file__).parent
_FONTS = ("roboto", "roboto", "inter", "inter", "open-sans", "lato", "poppins", "merriweather")
_SUBSETS = ("latin", *SCRIPTS)
# A library sets its colours in its own way, so they are read back from the page.
_SHOW = """async ([attributes, variable, accent, style, direction, markup]) => {
  const source = document.createElement("div");
  source.innerHTML = `<p ${attributes}></p>`;
  for (const element of [document.documentElement, document.body]) {
    for (const { name } of [...element.attributes]) element.removeAttribute(name);
    for (const { name, value } of source.firstChild.attributes) element.setAttribute(name, value);
  }
  document.body.style.setProperty(variable, accent);
  const paper = [document.body, document.documentElement]
    .map((element) => getComputedStyle(element).backgroundColor)
    .find((color) => color !== "rgba(0, 0, 0, 0)");
  const isOurs = !paper || /ios|md/.test(attributes), isDark = attributes.includes("dark");
  const colors = isOurs
    ? `--paper:${isDark ? "#111" : "#fff"};--ink:${isDark ? "#eee" : "#111"}`
    : `--paper:${paper};--ink:${getComputedStyle(document.body).color}`;
  document.body.innerHTML = `<div class="w-page" dir="${direction}">${markup}</div>`;
  document.body.firstChild.style.cssText = `${colors};${style}`;
  document.body.offsetHeight;
  await Promise.all([document.fonts.ready, ...[...document.images].map((i) => i.decode())]);
}"""


def read_kits(is_held_out: bool) -> list[dict[str, Any]]:
    kits = tomllib.loads((_HERE / "kits.toml").read_text(encoding="utf-8"))
    plain = kits.pop("plain")
    return [plain | kit for kit in kits.values() if kit.get("held_out", False) == is_held_out]


def render_set(
    packages: Path,
    stock: Stock,
    devices: str,
    split: str,
    count: int,
    out: Path,
    boxes_only: bool = False,
) -> None:
    """`val` is made with the held-out library alone."""
    screens = _screens(packages, stock, devices, split, count, boxes_only)
    write_set(tqdm(screens, total=count, disable=None), split, out)


def _screens(
    packages: Path, stock: Stock, devices: str, split: str, count: int, boxes_only: bool
) -> Iterator[Shot]:
    density, sizes = DEVICES[devices]
    kits, dice = read_kits(is_held_out=split == "val"), Dice(f"screens {devices} {split}")
    find_labels = (_HERE / "labels.js").read_text(encoding="utf-8")
    with sync_playwright() as playwright, launch(playwright) as browser:
        tab = browser.new_page(device_scale_factor=density, offline=True)
        for number, kit in enumerate(kits):
            _load_kit(tab, packages, kit)
            for _ in range(number, count, len(kits)):
                width, height = dice.choice(sizes)
                script = dice.choice(list(SCRIPTS)) if dice.chance(0.2) else "latin"
                font = dice.choice(_FONTS if script == "latin" else _FONTS[:5])
                style, accent = theme(dice, width, font)
                markup = page(Parts(kit, stock, dice, script), width)
                direction = "rtl" if script == "arabic" else "ltr"
                tab.set_viewport_size({"width": width, "height": height})
                tab.evaluate(
                    _SHOW,
                    [dice.choice(kit["themes"]), kit["accent"], accent, style, direction, markup],
                )
                facts = {"width": width * density, "height": height * density, "script": script}
                jpeg = b"" if boxes_only else tab.screenshot(type="jpeg", quality=90)
                yield Shot(jpeg, facts, tab.evaluate(find_labels), density)


def _load_kit(tab: Page, packages: Path, kit: dict[str, Any]) -> None:
    sheets = [packages / name for name in kit["css"]]
    if not sheets[0].is_file():
        raise InputError(f"{sheets[0]} is missing; run `make kits`")
    families = {*_FONTS, "noto-sans-jp", "noto-sans-arabic"}
    faces = "".join(
        f"@font-face{{font-family:{family};font-weight:{weight};src:url({file.resolve().as_uri()})}}"
        for family in families
        for weight in (400, 700)
        for subset in _SUBSETS
        if (file := packages / family / f"files/{family}-{subset}-{weight}-normal.woff2").is_file()
    )
    links = (
        f'<link rel=stylesheet href="{s.resolve().as_uri()}">'
        for s in [*sheets, _HERE / "page.css"]
    )
    with tempfile.TemporaryDirectory() as folder:
        shell = Path(folder, "page.html")
        shell.write_text(
            f"<!doctype html><meta charset=utf-8>{''.join(links)}<style>{faces}</style>"
        )
        tab.goto(shell.as_uri())
