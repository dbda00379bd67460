import tomllib

import pytest

from helpers import ROOT
from wirelift.core.vocabulary import TYPES
from wirelift_training.dice import Dice
from wirelift_training.templates.restyling import random_style, random_words

FOLDER = ROOT / "training/wirelift_training/templates"
PLAN = tomllib.loads((FOLDER / "templates.toml").read_text())
PAGE = """<!doctype html><body style="font:16px Arial;margin:0">
  <div class="card" style="border:1px solid gray;width:300px">
    <div class="card-header">Profile</div>
    <p>Some <b>bold</b> words</p>
    <input type="text" class="form-control" placeholder="Name">
    <label><input type="checkbox">Agree</label>
    <a class="btn" style="background:teal;display:inline-block;padding:8px">Save</a>
    <a class="btn" style="display:block">Cancel</a>
    <button style="visibility:hidden">Hidden</button>
  </div>
  <div><button>Covered</button></div>
  <div style="position:relative;top:-30px;height:40px;background:white"></div>
  <button style="margin-top:3000px">Out of sight</button>"""


def labels_of(page):
    return page.evaluate((FOLDER / "labels.js").read_text(), PLAN["types"])


def test_no_page_is_in_both_splits():
    assert set(PLAN["types"]) <= set(TYPES)
    for family in PLAN["families"].values():
        assert not family["val"].keys() & family["train"].keys()


def test_labels_are_of_what_shows_and_a_run_of_words_is_one(page):
    page.set_content(PAGE)
    types = sorted(label["type"] for label in labels_of(page))
    assert types == ["button", "card", "checkbox", *["text"] * 6, "text_input"]


@pytest.mark.parametrize("seed", range(3))
def test_a_restyled_page_keeps_its_parts(page, seed):
    page.set_content(PAGE)
    dice = Dice(seed)
    page.evaluate((FOLDER / "prepare.js").read_text(), [random_style(dice), random_words(dice), 0])
    assert {label["type"] for label in labels_of(page)} >= {"button", "card", "text_input"}
