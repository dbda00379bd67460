"""Cut training views from pages: a whole page, or a close-up of one screen."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from wirelift.core.geometry import sizes_of
from wirelift.core.vocabulary import NOTE, SCREEN
from wirelift.detection.sizing import PAGE_AREA, SCREEN_AREA, Pixels, view_scale
from wirelift.detection.sketches.guesses import NAME
from wirelift_training.data.examples import Page
from wirelift_training.data.wireframes import SKIP
from wirelift_training.dice import Dice

# Width and height. A batch has one shape.
PAGE_SHAPES = ((768, 576), (576, 768))
SCREEN_SHAPES = ((384, 640), (576, 416))
# Under half are mirrored, since the side that a label is on does say something.
_MIRRORED_SHARE, _RESPACED_SHARE = 0.3, 0.7
_BANDS = 5
_SAME_AS = {"chart": "image"}


@dataclass(frozen=True)
class Sheet:
    """A page as arrays, which are quick to warp."""

    pixels: Pixels
    xyxy: np.ndarray  # N, 4
    types: np.ndarray  # N
    arrows: list[np.ndarray]

    @classmethod
    def of(cls, page: Page) -> "Sheet":
        names = {x.words.casefold() for x in page.labels if x.types[0] == SCREEN} - {""}
        types = [
            NAME if x.types[0] == NOTE and x.words.casefold() in names else x.types[0]
            for x in page.labels
        ]
        kinds = np.array([_SAME_AS.get(name, name) for name in types], str)
        xyxy = np.array([x.xyxy for x in page.labels], float).reshape(-1, 4)
        pixels = np.array(page.image)
        # What couldn't be labelled is painted over, so that it isn't learned as bare paper.
        for x0, y0, x1, y1 in xyxy[kinds == SKIP].clip(min=0).astype(int):
            if (patch := pixels[y0:y1, x0:x1]).size:
                patch[:] = np.median(patch[::4, ::4], axis=(0, 1))
        return cls(pixels, xyxy[kinds != SKIP], kinds[kinds != SKIP], list(page.arrows))

    @property
    def size(self) -> np.ndarray:
        return np.array(self.pixels.shape[1::-1], float)

    @cached_property
    def halved(self) -> Pixels:
        return np.asarray(
            cv2.resize(self.pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        )


def page_view(sheet: Sheet, dice: Dice) -> Sheet:
    shape = np.array(PAGE_SHAPES[int(sheet.size[0] < sheet.size[1])])
    scale = view_scale(sheet.size, PAGE_AREA) * math.exp(dice.triangular(-0.3, 0.15, -0.07))
    view = _view(sheet, np.r_[0, 0, sheet.size], scale, shape, dice)
    return _mirrored(view) if dice.chance(_MIRRORED_SHARE) else view


def screen_view(sheet: Sheet, frame_xyxy: np.ndarray, dice: Dice) -> Sheet:
    size = sizes_of(frame_xyxy)
    shape = np.array(SCREEN_SHAPES[int(size[0] > 0.9 * size[1])])
    scale = view_scale(size, SCREEN_AREA) * math.exp(dice.triangular(-0.3, 0.4, -0.03))
    view = _view(sheet, frame_xyxy, scale, shape, dice)
    if dice.chance(_RESPACED_SHARE):
        view = _respaced(view, dice)
    return _mirrored(view) if dice.chance(_MIRRORED_SHARE) else view


def _mirrored(view: Sheet) -> Sheet:
    xyxy = view.xyxy.copy()
    xyxy[:, ::2] = view.size[0] - view.xyxy[:, [2, 0]]
    arrows = [np.c_[view.size[0] - arrow[:, 0], arrow[:, 1]] for arrow in view.arrows]
    return Sheet(np.asarray(cv2.flip(view.pixels, 1)), xyxy, view.types, arrows)


def _respaced(view: Sheet, dice: Dice) -> Sheet:
    """Bands are widened or narrowed, so that a layout can't be known by its proportions."""
    xyxy, sources = view.xyxy.copy(), []
    for axis, side in enumerate(view.size):
        ends = np.cumsum([0, *np.exp(dice.arrays.uniform(-0.3, 0.3, _BANDS))])
        old, new = np.linspace(0, side, _BANDS + 1), side * ends / ends[-1]
        edges = xyxy[:, axis::2]
        edges += np.interp(edges, old, new - old)
        sources.append(np.interp(np.arange(side) + 0.5, new, old).astype(np.float32) - 0.5)
    across, down = np.meshgrid(*sources)
    pixels = cv2.remap(view.pixels, across, down, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    return Sheet(np.asarray(pixels), xyxy, view.types, [])


def _view(sheet: Sheet, xyxy: np.ndarray, scale: float, shape: np.ndarray, dice: Dice) -> Sheet:
    """About that region, as a camera held less squarely would see it."""
    slack = np.abs(sizes_of(xyxy) * scale - shape) / 2 + 12
    stretch, angle = math.exp(dice.triangular(-0.14, 0.14)), math.radians(dice.gauss(0, 1.4))
    cos, sin = math.cos(angle), math.sin(angle)
    shear = [[stretch, dice.gauss(0, 0.02)], [0, 1 / stretch]]
    to_origin, middle, to_view = np.eye(3), np.eye(3), np.eye(3)
    to_origin[:2, 2] = -(xyxy[:2] + xyxy[2:]) / 2
    middle[:2, :2] = scale * np.array([[cos, -sin], [sin, cos]]) @ shear
    middle[2, :2] = dice.arrays.normal(0, 5e-5, 2) * scale
    to_view[:2, 2] = shape / 2 + slack * dice.arrays.uniform(-1, 1, 2)
    return _warped(sheet, to_view @ middle @ to_origin, shape, dice)


def _warped(sheet: Sheet, warp: np.ndarray, shape: np.ndarray, dice: Dice) -> Sheet:
    def moved(points: np.ndarray) -> np.ndarray:
        projected = np.concatenate([points, np.ones_like(points[..., :1])], -1) @ warp.T
        return projected[..., :2] / projected[..., 2:]

    # Sampling alone would break thin strokes.
    is_shrunk = abs(np.linalg.det(warp[:2, :2] / warp[2, 2])) < 0.6**2
    source = sheet.halved if is_shrunk else sheet.pixels
    from_source = np.diag([2.0, 2.0, 1.0]) if is_shrunk else np.eye(3)
    border = np.median(source[::40, ::40], axis=(0, 1)) * dice.choice([1, 1, dice.random()])
    pixels = cv2.warpPerspective(
        source, warp @ from_source, shape.tolist(), borderValue=border.tolist()
    )

    # Ink seldom fills its box's corners, so the box around the moved corners would be too loose.
    x0, y0, x1, y1 = sheet.xyxy.T
    across, down = (x1 - x0) / 4, (y1 - y0) / 4
    outline = [(x, y) for x in (x0 + across, x1 - across) for y in (y0, y1)]
    outline += [(x, y) for x in (x0, x1) for y in (y0 + down, y1 - down)]
    points = moved(np.array(outline).transpose(2, 0, 1))
    xyxy = np.c_[points.min(axis=1), points.max(axis=1)]
    return Sheet(np.asarray(pixels), xyxy, sheet.types, [moved(arrow) for arrow in sheet.arrows])
