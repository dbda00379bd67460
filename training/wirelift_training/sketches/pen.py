"""One hand with one pen on one sheet: shaky strokes, and a record of what was drawn where."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from wirelift_training.data.examples import Label
from wirelift_training.dice import Dice
from wirelift_training.sketches.materials import Ink, Materials

_SUBPIXEL_BITS = 3


class Area(NamedTuple):
    x: float
    y: float
    w: float
    h: float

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
        self.wobble = dice.uniform(0.2, 1.8)
        self.em = dice.uniform(15, 34)
        self.fonts = dice.choices(materials.fonts, k=2)
        self.haste = dice.random()  # how uneven its letters are, and how far from square its boxes
        self.case = dice.choice([str.title, str.title, str.capitalize, str.upper, str.lower])
        self.scribbles = dice.choice([0, 0, 0, 0.1, 0.2, 0.4, 1])
        self.retraces = dice.choice([0, 0.2, 0.5, 0.9])
        self.rounds = dice.choice([0, 0.3, 0.9])
        self.borrows = dice.choice([0, 0.15, 0.5])
        self.gutter = dice.uniform(12, 30)  # between a frame and its content

    def mark(self, name: str, area: Area, opaque: bool = False, margin: float = 2.5) -> None:
        # The real sets leave a little paper around the ink, and labels must agree with theirs.
        x, y, w, h = area.inset(*[-self.thickness / 2 - margin] * 2)
        self.labels.append(Label((x, y, x + w, y + h), (name,), opaque))

    def top_of(self, room: Area, least_ems: float, most_ems: float) -> Area:
        return room._replace(h=min(self.em * self.dice.uniform(least_ems, most_ems), room.h))

    def trace(self, strokes: Sequence[np.ndarray], thickness: int | None = None) -> None:
        paths = [(stroke * 2**_SUBPIXEL_BITS).astype(np.int32) for stroke in strokes]
        pressure, width = self.dice.randint(170, 255), thickness or self.thickness
        cv2.polylines(self.ink, paths, False, pressure, width, cv2.LINE_AA, _SUBPIXEL_BITS)

    def stroke(self, path: Sequence[tuple[float, float]] | np.ndarray, shake: float = 1) -> None:
        corners = np.asarray(path, float)
        along = np.r_[0, np.cumsum(np.hypot(*np.diff(corners, axis=0).T))]
        steps = np.union1d(along, np.arange(0, along[-1], 10))
        points = np.stack([np.interp(steps, along, axis) for axis in corners.T], 1)
        knots = np.linspace(0, along[-1] + 1, int(along[-1] / 55) + 2)
        for _ in range(1 + sum(self.dice.chance(self.retraces * odds) for odds in (0.8, 0.25))):
            offsets = self.dice.arrays.normal(0, self.wobble * shake, (2, len(knots)))
            self.trace([points + np.stack([np.interp(steps, knots, o) for o in offsets], 1)])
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
        slips = self.dice.arrays.uniform(-1, 1, (2, 2, 2)) * self.haste * min(min(area[2:]) / 9, 4)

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

    def paste(self, ink: Ink, area: Area) -> None:
        x, y, w, h = int(area.x), int(area.y), max(int(area.w), 2), max(int(area.h), 2)
        ink = cv2.resize(ink, (w, h), interpolation=cv2.INTER_AREA)
        ink = cv2.convertScaleAbs(ink, alpha=255 / max(int(ink.max()) * 0.85, 80))
        ink = ink[max(-y, 0) :, max(-x, 0) :]
        target = self.ink[max(y, 0) :, max(x, 0) :][: ink.shape[0], : ink.shape[1]]
        np.maximum(target, ink[: target.shape[0], : target.shape[1]], out=target)
