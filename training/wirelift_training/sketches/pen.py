"""One hand with one pen on one sheet: shaky strokes, and a record of what was drawn where."""

import copy
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from wirelift.detection.sizing import Region
from wirelift_training.data.examples import Label
from wirelift_training.data.wireframes import SKIP
from wirelift_training.dice import Dice
from wirelift_training.sketches.cuttings import Cutting, Ink
from wirelift_training.sketches.materials import Materials

_SUBPIXEL_BITS = 3
_CASES: list[Callable[[str], str]] = [
    str.title,
    str.title,
    str.capitalize,
    str.upper,
    str.lower,
    str,
]
MOST_ZOOM = 1.9  # a cutting that is enlarged more looks pasted
_PACES, _SWINGS = np.array([0.014, 0.07]), np.array([2.0, 0.7])  # radians a pixel; pixels


class Area(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @classmethod
    def between(cls, x0: float, y0: float, x1: float, y1: float) -> "Area":
        return cls(x0, y0, x1 - x0, y1 - y0)

    @property
    def xyxy(self) -> Region:
        return self.x, self.y, self.right, self.bottom

    @property
    def aspect(self) -> float:
        return max(self.w, 1) / max(self.h, 1)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def middle(self) -> float:
        return self.y + self.h / 2

    def at(self, across: float, down: float) -> tuple[float, float]:
        return self.x + across * self.w, self.y + down * self.h

    def part(self, across: float, down: float, wide: float, high: float) -> "Area":
        return Area(*self.at(across, down), self.w * wide, self.h * high)

    def inset(self, dx: float, dy: float) -> "Area":
        return Area(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def square(self, side: float, across: float = 0.5) -> "Area":
        return Area(self.x + (self.w - side) * across, self.middle - side / 2, side, side)

    def columns(self, count: int, gap: float = 0) -> list["Area"]:
        width = (self.w - gap * (count - 1)) / count
        return [Area(self.x + k * (width + gap), self.y, width, self.h) for k in range(count)]

    def place(self, xyxy: Region) -> "Area":
        """Where a box that is given in fractions of this area lies."""
        return Area.between(*self.at(*xyxy[:2]), *self.at(*xyxy[2:]))

    def shared(self, other: "Area") -> float:
        wide = min(self.right, other.right) - max(self.x, other.x)
        return max(wide, 0) * max(min(self.bottom, other.bottom) - max(self.y, other.y), 0)

    def union(self, other: "Area") -> "Area":
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Area(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)


class Pen:
    def __init__(self, materials: Materials, dice: Dice, width: int, height: int) -> None:
        self.materials, self.dice = materials, dice
        self.ink: Ink = np.zeros((height, width), np.uint8)
        self.labels: list[Label] = []
        # The hand's habits, which hold for the whole page.
        self.thickness = dice.weighted({1: 4, 2: 4, 3: 1.4, 4: 0.5})
        self.wobble = dice.uniform(0.2, 2.2)
        self.em = dice.uniform(15, 34)
        self.fonts = dice.choices(materials.fonts, k=2)
        self.haste = dice.random()  # how uneven its letters are, and how far from square its boxes
        self.case = dice.choice(_CASES)
        self.scribbles = dice.choice([0, 0, 0, 0, 0, 0, 0.1, 0.2, 0.4, 0.9])
        self.retraces = dice.choice([0, 0, 0, 0, 0.1, 0.2, 0.5, 0.9])
        self.rounds = dice.choice([0, 0, 0.3, 0.9])
        self.lifts = dice.choice([0.1, 0.5, 1])  # how often it draws a box side by side
        self.borrows = dice.choice([0.1, 0.6, 0.9, 0.9])  # how often it pastes real ink
        self.crosses = dice.choice([0, 0.3, 0.9])  # how often a picture is a crossed box
        self.adorns = dice.choice([0, 0, 0.1, 0.5])  # how often a line starts with an icon
        self.gutter = dice.uniform(12, 30)  # between a frame and its content

    def afresh(self, width: int, height: int) -> "Pen":
        """The same hand, on a clean sheet."""
        pen = copy.copy(self)
        pen.ink, pen.labels = np.zeros((height, width), np.uint8), []
        return pen

    @property
    def fine(self) -> int:
        """The thickness of strokes in small drawings."""
        return max(min(self.thickness, 2), self.thickness - 1)

    def mark(self, name: str, area: Area, margin: float = 1, words: str = "") -> None:
        """Label what was drawn along an area's edges, and so reaches beyond them."""
        self.mark_exactly(name, area.inset(*[-self.thickness / 2 - margin] * 2), words)

    def mark_exactly(self, name: str, area: Area, words: str = "") -> None:
        self.labels.append(Label(area.xyxy, (name,), name == SKIP, words))

    def top_of(self, room: Area, least_ems: float, most_ems: float) -> Area:
        return room._replace(h=min(self.em * self.dice.uniform(least_ems, most_ems), room.h))

    def trace(self, strokes: Sequence[np.ndarray], thickness: int | None = None) -> None:
        paths = [(stroke * 2**_SUBPIXEL_BITS).astype(np.int32) for stroke in strokes]
        pressure, width = self.dice.randint(180, 255), thickness or self.thickness
        cv2.polylines(self.ink, paths, False, pressure, width, cv2.LINE_AA, _SUBPIXEL_BITS)

    def stroke(self, path: Sequence[tuple[float, float]] | np.ndarray, shake: float = 1) -> None:
        corners = np.asarray(path, float)
        along = np.zeros(len(corners))
        np.cumsum(np.hypot(*(corners[1:] - corners[:-1]).T), out=along[1:])
        steps = np.sort(np.concatenate([along, np.arange(5, along[-1], 10)]))
        points = np.array([np.interp(steps, along, axis) for axis in corners.T]).T
        # Two slow swings on each axis, from the arm and from the wrist.
        shake *= self.wobble * min(1, 0.3 + along[-1] / 150)
        for _ in range(1 + sum(self.dice.chance(self.retraces * odds) for odds in (0.8, 0.25))):
            pace, phase, size = self.dice.arrays.random((3, 2, 2))
            swings = np.sin(steps[:, None, None] * (pace + 0.4) * _PACES + phase * 7) * size
            self.trace([points + swings @ _SWINGS * shake])
        if len(points) > 5 and self.dice.chance(self.retraces):  # a part gone over to mend it
            start = self.dice.randrange(len(points) - 2)
            part = points[start : start + self.dice.randint(3, 9)]
            self.trace([part + self.dice.arrays.normal(0, 1.1, 2) for _ in range(2)])

    def within(self, area: Area, *points: tuple[float, float], shake: float = 1) -> None:
        """Stroke through points that are given as fractions of `area`."""
        self.stroke([area.at(*point) for point in points], shake)

    def rectangle(self, area: Area, radius: float | None = None) -> None:
        if radius is None:
            radius = self.dice.uniform(4, 16) * self.dice.chance(self.rounds)
        radius = min(radius, area.w / 2, area.h / 2)
        slips = (
            self.dice.arrays.uniform(-1, 1, (2, 2, 2))
            * self.haste
            * min(min(area[2:]) / 7, 3 + min(area[2:]) / 50)
        )

        def askew(points: np.ndarray) -> np.ndarray:
            across, down = ((points - area[:2]) / np.maximum(area[2:], 1)).T[..., None]
            top, bottom = (left + (right - left) * across for left, right in slips)
            return np.asarray(points + top + (bottom - top) * down)

        if radius > 0:
            centres = area.inset(radius, radius)
            arcs = []
            for quarter, corner in enumerate([(1, 0), (1, 1), (0, 1), (0, 0)]):
                angles = np.linspace(quarter - 1, quarter, 5) * np.pi / 2
                arcs.append(centres.at(*corner) + radius * np.c_[np.cos(angles), np.sin(angles)])
            self.stroke(askew(np.vstack([*arcs, arcs[0][:1]])))
            return
        if not self.dice.chance(self.lifts):  # in one go, which seldom ends where it began
            corners = np.array([area.at(*c) for c in [(0, 0), (0, 1), (1, 1), (1, 0), (0, 0)]])
            corners[-1] += self.dice.arrays.normal(0, 0.5 + 2 * self.haste, 2)
            self.stroke(askew(corners))
            return
        for side in (0, 1):
            overshoot = self.dice.uniform(-1, 3) * self.wobble
            wide, high = area.inset(-overshoot, 0), area.inset(0, -overshoot)
            self.stroke(askew(np.array([wide.at(0, side), wide.at(1, side)])))
            self.stroke(askew(np.array([high.at(side, 0), high.at(side, 1)])))

    def oval(self, area: Area, filled: bool = False) -> None:
        angles = np.linspace(0, self.dice.uniform(6.2, 6.8), 22) + self.dice.uniform(0, 6)
        points = area.at(0.5, 0.5) + np.c_[np.cos(angles), np.sin(angles)] * area[2:] / 2
        self.stroke(points, 0.4)
        if filled:
            self.fill(points)

    def fill(self, outline: np.ndarray) -> None:
        cv2.fillPoly(self.ink, [outline.astype(np.int32)], self.dice.randint(150, 255))

    def wave(self, area: Area, pace: float = 0) -> None:
        count = max(12, int(area.w / 2))
        pace = pace or self.dice.choice([0.1, 0.2, 0.35, 0.6])
        phase = np.cumsum(self.dice.arrays.uniform(0.4, 1.6, count)) * pace + self.dice.uniform(
            0, 6
        )
        swing = np.sin(phase) * self.dice.arrays.uniform(0.75, 1, count)
        self.stroke(
            np.c_[np.linspace(area.x, area.right, count), area.middle + swing * area.h / 2], 0.3
        )

    def grid(self, area: Area, columns: int, rows: int) -> None:
        for across in np.linspace(0, 1, columns + 1):
            self.within(area, (across, 0), (across, 1))
        for down in np.linspace(0, 1, rows + 1):
            self.within(area, (0, down), (1, down))

    def hatch(self, area: Area) -> None:
        step = self.dice.uniform(6, 16)
        starts = np.arange(step, area.w + area.h, step)
        starts += self.dice.arrays.normal(0, step / 6, len(starts))
        tops = np.c_[np.minimum(starts, area.w), np.maximum(starts - area.w, 0)]
        bottoms = np.c_[np.maximum(starts - area.h, 0), np.minimum(starts, area.h)]
        self.trace(list(np.stack([tops, bottoms], 1) + area[:2]), self.fine)

    def paste(self, ink: Ink, area: Area, stroke: float = 0) -> None:
        """`stroke` is the width of the ink's own lines, which are made more like this pen's."""
        w, h = max(round(area.w), 2), max(round(area.h), 2)
        zoom = math.sqrt(w * h / ink.size)
        if zoom < 0.6:
            ink = cv2.blur(ink, (round(1 / zoom),) * 2)
        ink = cv2.copyMakeBorder(cv2.resize(ink, (w, h)), 2, 2, 2, 2, cv2.BORDER_CONSTANT)
        ink = cv2.convertScaleAbs(ink, alpha=self.dice.uniform(210, 270) / max(int(ink.max()), 80))
        # OpenCV's smoothed lines are about a pixel wider than it is asked for.
        lack = min(self.thickness + 0.5, 1 + min(w, h) / 8) - stroke * zoom if stroke else 0
        if lack > 0.9:
            ink = cv2.dilate(ink, np.ones((min(round(lack), 3) + 1,) * 2, np.uint8))
        elif lack < -1.3:
            ink = cv2.addWeighted(ink, 0.35, cv2.erode(ink, np.ones((2, 2), np.uint8)), 0.75, 0)
        self.overlay(ink, round(area.x) - 2, round(area.y) - 2)

    def overlay(self, ink: Ink, x: int, y: int) -> None:
        ink = ink[max(-y, 0) :, max(-x, 0) :]
        target = self.ink[max(y, 0) :, max(x, 0) :][: ink.shape[0], : ink.shape[1]]
        np.maximum(target, ink[: target.shape[0], : target.shape[1]], out=target)

    def stick(self, cutting: Cutting, area: Area, name: str | None) -> None:
        """Paste a cutting, and label it and what it holds."""
        self.paste(cutting.ink(), area, cutting.stroke)
        for part in cutting.parts if name else ():
            self.mark_exactly(part.type, area.place(part.xyxy), part.words)
        if name:
            self.mark_exactly(name, area.inset(-1, -1), cutting.words)

    def fitting(
        self, role: str, area: Area, stretch: float = 1.35, lines: int = 1
    ) -> Cutting | None:
        """A cutting that can be pasted here without looking enlarged, if one turns up."""
        found = (
            self.materials.scraps.shaped(self.dice, role, area.aspect, stretch, lines)
            for _ in range(3)
        )
        return next(
            (c for c in found if c and c.width * c.height * MOST_ZOOM**2 > area.w * area.h), None
        )

    def borrow(self, name: str, area: Area, stretch: float = 1.35, odds: float = 1) -> bool:
        """Sometimes paste a real drawing in place of a synthetic one, if its shape suits."""
        if not self.dice.chance(self.borrows * odds):
            return False
        cutting = self.fitting(name, area, stretch)
        if not cutting:
            return False
        self.stick(cutting, area, name)
        return True
