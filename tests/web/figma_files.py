"""A Figma file to test in: the built plug-in, and the stand-in for Figma in `figma/`."""

import base64
import json
import subprocess
from functools import cache

from playwright.sync_api import expect

import wirelift
from helpers import ROOT
from wirelift.core.design import GROUP
from wirelift.design.flexbox import lay_out

PLUGIN = ROOT / "services/figma-plugin"
MANIFEST = json.loads((PLUGIN / "manifest.json").read_text())


@cache
def _stand_in():
    command = [ROOT / "node_modules/.bin/esbuild", ROOT / "tests/web/figma/api.ts", "--bundle"]
    return '"use strict";' + subprocess.check_output(command, text=True)


class FigmaFile:
    def __init__(self, page, studio):
        self.page = page
        page.goto(f"{studio}/LICENSES.txt")  # any page will do as Figma's, and this one has fonts
        page.evaluate("html => { window.__html__ = html }", (PLUGIN / MANIFEST["ui"]).read_text())
        page.add_script_tag(content=_stand_in())
        page.add_script_tag(content=(PLUGIN / MANIFEST["main"]).read_text())
        self.panel = page.frame_locator("iframe")
        page.wait_for_function("designer.sent.length > 1")

    def connect(self, address, token):
        self.panel.get_by_label("Address").fill(address)
        self.panel.get_by_label("Token").fill(token)

    def draw(self, **layer):
        """And select it."""
        self.page.evaluate(
            """async (layer) => {
              await figma.loadFontAsync({family: "Inter", style: "Regular"});
              designer.select(designer.drawn(layer));
              designer.fontsLoaded.clear() }""",
            layer,
        )

    def select(self, index):
        self.page.evaluate("k => designer.select(figma.currentPage.children[k])", index)

    def press(self, name):
        """Gives the message that the panel ends with."""
        self.panel.get_by_role("button", name=name).click()
        status = self.panel.get_by_role("status")
        expect(status).not_to_have_class("working", timeout=90_000)
        return status.text_content()

    def build(self, plan):
        return self.page.evaluate(
            """async (plan) => { await figma.ui.onmessage({kind: "build", plan: JSON.parse(plan)});
            return designer.sent.at(-1).message }""",
            json.dumps(plan),
        )

    def frames(self):
        script = "JSON.stringify(figma.currentPage.children.map(designer.described))"
        return json.loads(self.page.evaluate(script))

    def style_names(self):
        return self.page.evaluate("[...designer.styles.values()].map(({name}) => name)")


def plan_of(source):
    return json.loads(wirelift.export(source, "figma"))


def image_paint(content, **paint):
    return {"base64": base64.b64encode(content).decode()} | paint


def walk(node):
    yield node
    for child in node["children"]:
        yield from walk(child)


def by_name(node):
    return {found["name"]: found for found in walk(node)}


def _by_id(layer, node):
    found = {layer["id"]: node}
    for inner, child in zip(layer["children"], node["children"], strict="svg" not in layer):
        found |= _by_id(inner, child)
    return found


def misplacements(design, plan, frames):
    """For each element but groups, by how many points its farthest edge is out in Figma."""
    found = {}
    frames = {frame["name"]: frame for frame in frames}
    for screen, layer in zip(design.screens, plan["screens"], strict=True):
        nodes = _by_id(layer, frames[layer["name"]])
        for placed in lay_out(screen, design.text_styles).walk():
            if (key := placed.element.id) in nodes and placed.element.type != GROUP:
                x, y, width, height = nodes.get(f"{key}.box", nodes[key])["box"]
                edges = zip((x, y, x + width, y + height), placed.box.xyxy, strict=True)
                found[key] = max(abs(ours - theirs) for ours, theirs in edges)
            else:
                assert placed.element.type == GROUP
    return found
