"""Our boxes are Chromium's, for stacks of every kind."""

import base64
import random
from itertools import count

import pytest

from random_stacks import STYLES, random_element
from wirelift.core import design as d
from wirelift.design.flexbox import lay_out
from wirelift.images.typeface import font_file

FLEX = {"": "flex-start", "center": "center", "end": "flex-end", "between": "space-between"}


def markup(element, parent):
    stack, width, height, margin = element.stack, element.width, element.height, element.margin
    css = {
        "margin": " ".join(f"{n}px" for n in vars(margin).values()),
        "padding": " ".join(f"{n}px" for n in vars(stack.padding).values()),
        "flex": "0 1 auto" if parent == d.ROW and width.mode == d.HUG else "none",
    }
    for name, sizing in (("width", width), ("height", height)):
        css |= {name: f"{sizing.value}px"} if sizing.mode == d.FIXED else {}
        css |= {f"min-{name}": f"{sizing.least}px"} if sizing.least else {}
        css |= {f"max-{name}": f"{sizing.most}px"} if sizing.most else {}
    if width.mode == d.FILL and parent == d.ROW:
        css["flex"] = f"{width.value} 1 0"
    elif width.mode == d.FILL and parent == d.COLUMN:
        css["width"] = f"calc(100% - {margin.across}px)"
    elif width.mode == d.HUG and parent == d.GRID:
        css["justify-self"] = "start"
    if height.mode == d.FILL:
        css |= {"flex": "1 0 auto"} if parent == d.COLUMN else {"align-self": "stretch"}
    if element.children:
        columns = (
            f"auto-fill,minmax(min({stack.least_column}px,100%)"
            if stack.least_column
            else f"{stack.columns},minmax(0"
        )
        css |= {
            "display": "grid" if stack.direction == d.GRID else "flex",
            "grid-template-columns": f"repeat({columns},1fr))",
            "flex-flow": f"{stack.direction or 'column'} {'wrap' if stack.wrap else 'nowrap'}",
            "gap": f"{stack.line_gap if stack.direction else stack.gap}px {stack.gap}px",
            "justify-content": FLEX[stack.justify],
            "align-items": FLEX[stack.align],
        }
    inside = element.text + "".join(markup(child, stack.direction) for child in element.children)
    style = ";".join(f"{name}:{value}" for name, value in css.items())
    return f'<div id="{element.id}" style="{style}">{inside}</div>'


def test_boxes_are_those_of_chromium(page):
    dice, ids = random.Random(0), count()
    screens = [
        d.Element(
            f"e{next(ids)}",
            "screen",
            d.fixed(dice.randrange(500, 1200)),
            d.hug(300),
            children=(random_element(dice, ids, 2), random_element(dice, ids, 3)),
        )
        for _ in range(60)
    ]
    font = base64.b64encode(font_file().read_bytes()).decode()
    page.set_content(
        f"<style>@font-face {{font-family: Ours; src: url(data:font/otf;base64,{font})}}"
        "* {box-sizing: border-box; font: 10px/14px Ours; font-kerning: none;"
        "text-rendering: geometricPrecision}</style>"
        + "".join(markup(s, d.COLUMN) for s in screens)
    )
    found = page.evaluate(
        """async () => { await document.fonts.load("10px Ours");
        return Object.fromEntries([...document.querySelectorAll("div")].map((e) => {
          const b = e.getBoundingClientRect(), s = e.closest("body > div").getBoundingClientRect();
          return [e.id, [b.x - s.x, b.y - s.y, b.width, b.height]] })) }"""
    )
    wrong = [
        (placed.element.id, placed.box, found[placed.element.id])
        for screen in screens
        for placed in lay_out(screen, STYLES, (screen.width.value, 300)).walk()
        if list(vars(placed.box).values()) != pytest.approx(found[placed.element.id], abs=0.5)
    ]
    assert len(found) > 1000
    assert not wrong
