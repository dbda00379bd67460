"""Whole sheets of screens with their flows and notes, and close-ups of one screen."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from wirelift_training.data.examples import Label, Page
from wirelift_training.dice import Dice
from wirelift_training.sketches.arrangement import arrange, screen_aspect, screen_count
from wirelift_training.sketches.arrows import ArrowStyle, draw_arrow, draw_flow
from wirelift_training.sketches.bending import bend
from wirelift_training.sketches.materials import Materials
from wirelift_training.sketches.notes import Annotator
from wirelift_training.sketches.pen import Area, Pen
from wirelift_training.sketches.photo import MEDIA, photograph, shoot
from wirelift_training.sketches.routes import route
from wirelift_training.sketches.screens import FRAMES, draw_one

_CLOSE_UP_PIXELS = 400_000
_DRAWN_PIXELS = 130_000  # a smaller screen is drawn at about this size, and shrunk onto its sheet
_SLOPPIEST = 0.018  # of its width, by which the hastiest hand bends a screen
_WITH_ARROWS = 0.62  # of sheets with several screens
_TAPPED = ("button", "icon", "link", "list_item", "card", "image")
_POINTED_AT = (*_TAPPED[:3], "image", "text", "heading", "paragraph", "text_input", "dropdown")


def draw_sheet(materials: Materials, dice: Dice) -> Page:
    """A whole upright page of one to twelve screens."""
    long = dice.randint(1000, 1300)
    short = round(long * dice.weighted({0.75: 5, 0.707: 2, 0.5625: 1.5, dice.uniform(0.45, 1): 2}))
    width, height = dice.sample([long, short], 2)
    medium, count = dice.weighted(MEDIA), screen_count(dice)
    pen = Pen(materials, dice, width, height)
    pen.thickness = dice.weighted(
        {1: 1, 2: 3, 3: 2}
        if medium == "whiteboard"
        else {1: 6, 2: 3.5, 3: 3 / count, 5: 0.7 / count**2}
    )
    is_filled = count == 1 and dice.chance(0.45)  # the page is the screen, or nearly
    sheet = Area(0, 0, width, height) if is_filled else _sheet_in_view(dice, width, height, medium)
    has_arrows = count > 1 and dice.chance(_WITH_ARROWS)
    frames, is_ruled = arrange(dice, sheet.inset(14, 18), count, has_arrows and dice.chance(0.75))
    if is_filled:
        frames = [
            sheet.inset(width * dice.uniform(0.015, 0.09), height * dice.uniform(0.015, 0.09))
        ]
    style = "ruled" if is_ruled else dice.weighted(FRAMES | {"none": 5 if count == 1 else 0.6})
    if is_ruled:
        _rule_off(pen, frames)
    sources = (
        {"blocks": 1, "layout": 2.0} if style != "plain" or dice.chance(0.55) else {"screen": 1.0}
    )
    drawn = [_add_screen(pen, frame, style, dice.weighted(sources)) for frame in frames]
    pen.em = min(max(math.sqrt(frames[0].w * frames[0].h) / dice.uniform(12, 22), 12), 32)
    second = pen.afresh(width, height) if dice.chance(0.3) else pen
    second.labels = pen.labels
    screens = [Area.between(*labels[-1].xyxy) for labels in drawn if labels]
    tapped = [
        _areas(labels, _TAPPED[:3]) * 3 + _areas(labels, (*_TAPPED, "text"))
        for labels in drawn
        if labels
    ]
    arrows = draw_flow(second, screens, tapped) if has_arrows and len(screens) > 1 else []
    if screens:
        _annotate(dice.choice([pen, second]), sheet, screens, arrows)
    inks = [pen.ink] if second is pen else [pen.ink, second.ink]
    pixels = photograph(inks, medium, sheet, 1, dice)
    if dice.chance(0.4):
        pixels = cv2.GaussianBlur(pixels, (3, 3), dice.uniform(0.4, 0.9))
    is_flat = medium in ("tablet", "dark", "scan")
    return shoot(pixels, pen.labels, arrows, 0 if is_flat else dice.choice([0, 6, 12, 20]), dice)


def draw_screen(materials: Materials, dice: Dice) -> Page:
    """One screen, as it is cut from a page. What shows of its neighbours is not labelled."""
    aspect = screen_aspect(dice, is_phone=dice.chance(0.5))
    width, height = (
        round(math.sqrt(_CLOSE_UP_PIXELS * aspect)),
        round(math.sqrt(_CLOSE_UP_PIXELS / aspect)),
    )
    view, margin = Area(0, 0, width, height), dice.uniform(0.03, 0.12)
    left, top, right, bottom = (
        min(max(margin * dice.uniform(0.7, 1.3), 0.03), 0.12) / (1 + 2 * margin) for _ in range(4)
    )
    frame = view.place((left, top, 1 - right, 1 - bottom))
    enlarged = dice.choice([1, 1, dice.uniform(1.2, 2), dice.uniform(1.5, 3)])
    pen = Pen(materials, dice, width, height)
    pen.thickness = dice.weighted(
        {1: 4, 2: 4, 3: 1} if enlarged < 1.5 else {1: 1, 2: 4, 3: 3, 4: 1.2, 6: 0.4}
    )
    source = dice.weighted({"blocks": 1, "layout": 1.0})
    screen = draw_one(pen, frame, dice.weighted(FRAMES), source)
    bend(pen, min(frame.w, frame.h) * _SLOPPIEST * pen.haste**1.5)
    second = pen.afresh(width, height) if dice.chance(0.2) else pen
    second.labels = pen.labels
    neighbours = _add_neighbours(pen, frame) if dice.chance(0.5) else []
    if neighbours and dice.chance(0.6):
        _stray_arrows(second, screen, neighbours)
    pen.em = second.em = min(width, height) / dice.uniform(16, 28)
    annotator = Annotator(
        second, view.inset(-width, -height), [screen], _areas(pen.labels, _POINTED_AT)
    )
    if dice.chance(0.5):
        annotator.name_screens()
    for _ in range(dice.choice([0, 0, 0, 1, 3])):
        annotator.remark(may_be_inside=dice.chance(0.3))
    inks = [pen.ink] if second is pen else [pen.ink, second.ink]
    pixels = photograph(inks, dice.weighted(MEDIA), view, enlarged * dice.uniform(0.8, 1.3), dice)
    if enlarged > 1 or dice.chance(0.5):
        pixels = cv2.GaussianBlur(pixels, (0, 0), enlarged * dice.uniform(0.35, 0.65))
    return shoot(pixels, pen.labels, [], dice.choice([0, 3, 6, 9]), dice)


def _areas(labels: Sequence[Label], types: Sequence[str]) -> list[Area]:
    return [Area.between(*label.xyxy) for label in labels if label.types[0] in types]


def _sheet_in_view(dice: Dice, width: int, height: int, medium: str) -> Area:
    view = Area(0, 0, width, height)
    if medium in ("tablet", "dark", "scan") or dice.chance(0.4):
        return view
    left, top, right, bottom = (dice.uniform(0.01, 0.12) * dice.chance(0.6) for _ in range(4))
    return view.place((left, top, 1 - right, 1 - bottom))


def _rule_off(pen: Pen, frames: Sequence[Area]) -> None:
    """Draw each edge once, and sometimes only those that lie between two screens."""
    edges = Counter(
        tuple(round(value) for corner in side for value in frame.at(*corner))
        for frame in frames
        for side in (((0, 0), (1, 0)), ((0, 0), (0, 1)), ((1, 0), (1, 1)), ((0, 1), (1, 1)))
    )
    least = pen.dice.choice([1, 1, 2])
    for (x0, y0, x1, y1), count in edges.items():
        if count >= least:
            pen.stroke([(x0, y0), (x1, y1)])


def _add_screen(sheet: Pen, frame: Area, style: str, source: str) -> list[Label]:
    """Draw a screen apart, large enough for its details, and return its labels, its own last."""
    rim = 30  # pixels, for what strays over the frame
    zoom = (
        1 if source == "screen" else min(max(math.sqrt(_DRAWN_PIXELS / (frame.w * frame.h)), 1), 2)
    )
    pen = sheet.afresh(round(frame.w * zoom) + 2 * rim, round(frame.h * zoom) + 2 * rim)
    pen.thickness = round(sheet.thickness * zoom)
    draw_one(pen, Area(rim, rim, frame.w * zoom, frame.h * zoom), style, source)
    if style != "ruled":
        bend(pen, min(frame.w, frame.h, 300) * zoom * _SLOPPIEST * pen.haste**1.5)
    x, y = round(frame.x - rim / zoom), round(frame.y - rim / zoom)
    corner = np.array((x, y, x, y))
    ink = cv2.blur(pen.ink, (2, 2)) if zoom > 1.5 else pen.ink
    sheet.overlay(cv2.resize(ink, None, fx=1 / zoom, fy=1 / zoom), x, y)
    labels = [
        replace(label, xyxy=tuple(np.array(label.xyxy) / zoom + corner)) for label in pen.labels
    ]
    sheet.labels += labels
    return labels


def _annotate(pen: Pen, sheet: Area, screens: Sequence[Area], arrows: Sequence[np.ndarray]) -> None:
    dice = pen.dice
    annotator = Annotator(pen, sheet, screens, _areas(pen.labels, _POINTED_AT))
    if dice.chance(0.6):
        annotator.name_screens()
    if len(screens) > 2 and dice.chance(0.12):
        annotator.loose_bar()
    if dice.chance(0.3):
        annotator.title()
    for arrow in arrows if dice.chance(0.3) else ():
        annotator.caption(arrow)
    for _ in range(dice.choice([0, 0, 0, 1, 2, 4, 8])):
        annotator.remark(may_be_inside=dice.chance(0.15))


def _add_neighbours(pen: Pen, frame: Area) -> list[Area]:
    dice, neighbours = pen.dice, []
    for across, down in dice.sample([(-1, 0), (1, 0), (0, -1), (0, 1)], dice.randint(1, 3)):
        gap, slip = dice.uniform(8, 70), dice.uniform(-40, 40)
        neighbour = frame._replace(
            x=frame.x + across * (frame.w + gap) + abs(down) * slip,
            y=frame.y + down * (frame.h + gap) + abs(across) * slip,
        )
        real = pen.materials.scraps.shaped(dice, "screen", frame.aspect)
        if real and gap < 30:
            pen.stick(real, neighbour, None)
        else:
            pen.rectangle(neighbour)
        neighbours.append(neighbour)
    return neighbours


def _stray_arrows(pen: Pen, screen: Area, neighbours: Sequence[Area]) -> None:
    dice, style = pen.dice, ArrowStyle.choose(pen.dice)
    buttons = _areas(pen.labels, _TAPPED)
    for neighbour in neighbours:
        away = np.subtract(neighbour[:2], screen[:2]) * dice.uniform(0, 0.2)
        other = neighbour._replace(x=neighbour.x + away[0], y=neighbour.y + away[1])
        if dice.chance(0.6):
            button = dice.choice(buttons) if buttons and dice.chance(0.7) else None
            draw_arrow(pen, route(dice, screen, other, button, style.shape), style)
        else:
            draw_arrow(pen, route(dice, other, screen, None, style.shape), style)
