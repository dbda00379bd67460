"""The `figma` format: all that the plug-in needs to build a design, as JSON."""

import base64
import json
from dataclasses import replace
from typing import Any

from wirelift.core import design as d
from wirelift.core.words import writable
from wirelift.exports import drawings
from wirelift.exports.figma.components import share_components
from wirelift.exports.figma.layers import Layers
from wirelift.exports.figma.pictures import within_figmas_limit
from wirelift.exports.spelling import screen_title
from wirelift.images.typeface import DEFAULT_FAMILY

FORMAT = 1

_NOTE_COLORS = {"note-paper": drawings.NOTE_PAPER, "note-text": drawings.DESK_TEXT}
_NOTE_STYLES = {"note": d.TextStyle(14, 20)}


def write_figma(design: d.Design) -> bytes:
    design = replace(
        design,
        colors=_NOTE_COLORS | dict(design.colors),
        text_styles=_NOTE_STYLES | dict(design.text_styles),
    )
    layers, ids = Layers(design), {screen.id for screen in design.screens}
    linked = [_with_working_links(screen, ids) for screen in design.screens]
    screens = [layers.of(s) | {"name": screen_title(s, index)} for index, s in enumerate(linked)]
    notes = [
        {"screen": note.screen, "layer": layers.of(_card(note)) | {"name": "Note"}}
        for note in design.notes
        if note.text or note.ink
    ]
    plan = {
        "format": FORMAT,
        "name": writable(design.name),
        "colors": design.colors,
        "textStyles": {name: _text_style(style) for name, style in design.text_styles.items()},
        "pictures": {
            key: base64.b64encode(within_figmas_limit(design.pictures[key])).decode()
            for key in sorted({element.picture for element in design.walk()} - {""})
        },
        "components": share_components(screens),
        "screens": screens,
        "starts": _starts(linked),
        "notes": notes,
    }
    return json.dumps(plan, separators=(",", ":")).encode()


def _text_style(style: d.TextStyle) -> dict[str, Any]:
    sizes = {"size": max(style.size, 1), "lineHeight": style.line_height}
    return {"family": style.font or DEFAULT_FAMILY, "bold": style.bold} | sizes


def _with_working_links(screen: d.Element, ids: set[str]) -> d.Element:
    """Figma refuses a link to the screen that it is on."""
    others = ids - {screen.id}
    return screen.changed(lambda e: replace(e, link="") if e.link and e.link not in others else e)


def _starts(screens: list[d.Element]) -> list[str]:
    """The first screen, and each that has links and that no earlier start leads to."""
    links = {screen.id: {element.link for element in screen.walk()} - {""} for screen in screens}
    starts: list[str] = []
    reached: set[str] = set()
    for key, leads_to in links.items():
        if key not in reached and (leads_to or not starts):
            starts.append(key)
            waiting = [key]
            while waiting:
                reached.add(screen := waiting.pop())
                waiting += links[screen] - reached
    return starts


def _card(note: d.Note) -> d.Element:
    inset, width = drawings.NOTE_PADDING, drawings.NOTE_WIDTH
    content = d.Element(f"{note.id}.text", "text", d.fill(), color="note-text")
    if note.text:
        content = replace(content, text=note.text, text_style="note")
    else:
        view = drawings.ink_view(note.ink)
        height = min((width - 2 * inset) * view.height / view.width, drawings.TALLEST_NOTE_INK)
        content = replace(content, ink=note.ink, height=d.fixed(height))
    stack, paper = d.Stack(padding=d.Edges(*[inset] * 4)), d.Surface("note-paper", radius=6)
    return d.Element(
        note.id, "note", d.fixed(width), stack=stack, children=(content,), surface=paper
    )
