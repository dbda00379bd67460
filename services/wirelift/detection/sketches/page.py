"""The looks at a whole page, which find its screens."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from wirelift.core.geometry import areas, bounds, share_inside, shared_sides, sizes_of
from wirelift.detection.sizing import PAGE_AREA, Region, view_scale
from wirelift.detection.sketches.detector import Look, SketchDetector
from wirelift.detection.sketches.guesses import Guesses, voted
from wirelift.images.decoding import Picture

_MARGIN = 0.1  # of the shorter side of what is looked at
_LEAST_SCORE_OF_DRAWING = 0.3
_SMALL_DRAWING = 0.5  # of the photo's area
_STEP_BACK, _STEP_NEARER = 0.7, 1.3  # of the first look's scale
_SMALL_SCREEN = 0.025  # of the photo's area; from further back, such a screen is lost
_LEAST_SCREEN_SCORE, _LEAST_LONE_SCREEN_SCORE = 0.5, 0.15
_AT_EDGE, _SLIVER = 0.02, 0.4  # of the photo's side, and of the smallest whole screen's
_MOST_OVERLAP = 0.2  # of the smaller of two screens
_SAME_HEIGHT = 0.75  # the share of their height that a screen and its sidebar have in common


class Page(NamedTuple):
    turn: int  # degrees clockwise
    picture: Picture  # turned
    look: Look

    @property
    def image(self) -> Image.Image:
        return self.picture.pixels


def look_at_page(detector: SketchDetector, picture: Picture, turn: int) -> Page:
    turned = picture.turned(turn)
    size = turned.pixels.size
    look = detector.look(turned.pixels, (0, 0, *size), view_scale(size, PAGE_AREA))
    return Page(turn, turned, look)


def around(xyxy: np.ndarray, size_wh: tuple[int, int]) -> Region:
    margin = sizes_of(xyxy).min() * _MARGIN
    x0, y0, x1, y1 = (xyxy + np.array([-1, -1, 1, 1]) * margin).clip(0, size_wh * 2)
    return x0, y0, x1, y1


def find_screens(detector: SketchDetector, page: Page) -> tuple[Guesses, Page]:
    """By a second look: nearer if the drawing or its screens are small, and else further back.

    The page comes back with the look that shows the drawing best.
    """
    size, first = page.image.size, page.look.guesses("screens")
    drawn = [page.look.guesses(group) for group in ("screens", "things", "texts")]
    xyxy = np.vstack([some.xyxy[some.scores >= _LEAST_SCORE_OF_DRAWING] for some in drawn])
    region = around(bounds(xyxy), size) if len(xyxy) else (0, 0, *size)
    if areas(np.array([region]))[0] < _SMALL_DRAWING * size[0] * size[1]:
        scale = view_scale(sizes_of(np.array(region)), PAGE_AREA)
        page = page._replace(look=detector.look(page.image, region, scale))
        looks = [first, *[page.look.guesses("screens")] * 2]
    else:
        shares = areas(first.xyxy[first.scores >= _LEAST_SCREEN_SCORE]) / (size[0] * size[1])
        are_small = len(shares) and np.median(shares) < _SMALL_SCREEN
        scale = (_STEP_NEARER if are_small else _STEP_BACK) * view_scale(size, PAGE_AREA)
        looks = [first, detector.look(page.image, (0, 0, *size), scale).guesses("screens")]
    found = voted(looks)
    least = np.clip(found.scores.max(initial=0), _LEAST_LONE_SCREEN_SCORE, _LEAST_SCREEN_SCORE)
    found = apart(found.where(found.scores >= least))
    return found.where(~are_slivers(found.xyxy, size)), page


def are_slivers(xyxy: np.ndarray, size_wh: tuple[int, int]) -> np.ndarray:
    """A narrow frame that the photo's edge cuts off is a piece of the next page."""
    sizes = sizes_of(xyxy)
    is_cut = np.minimum(xyxy[:, :2], size_wh - xyxy[:, 2:]) < _AT_EDGE * np.array(size_wh)
    # A phone is narrow beside a desktop page, so the largest screen is no measure.
    smallest = np.where(is_cut, sizes.max(axis=0, initial=0), sizes).min(axis=0, initial=np.inf)
    return np.asarray((is_cut & (sizes < _SLIVER * smallest)).any(axis=1))


def apart(found: Guesses) -> Guesses:
    """Screens don't overlap. The less likely of two is a piece of the other, or a mistake."""
    xyxy = found.xyxy.copy()
    kept: list[int] = []

    def clashing(box: np.ndarray) -> list[int]:
        shares = np.maximum(share_inside(box[None], xyxy)[0], share_inside(xyxy, box[None])[:, 0])
        return [row for row in kept if shares[row] > _MOST_OVERLAP]

    for row in np.argsort(-found.scores, kind="stable").tolist():
        if not (clashes := clashing(xyxy[row])):
            kept.append(row)
            continue
        other, both = clashes[0], bounds(xyxy[[row, clashes[0]]])
        is_level = shared_sides(xyxy[row], xyxy[other])[1] > _SAME_HEIGHT * sizes_of(both)[1]
        if is_level and clashing(both) == [other]:
            xyxy[other] = both
    return found._replace(xyxy=xyxy).where(np.array(kept, int))
