"""Tell a sketch's ink from its paper."""

import cv2
import numpy as np

from wirelift.reading.pixels import Colors

INKED = 0.3

_WIDEST_STROKE = 28  # pixels of a close-up
_PAPER_LEVEL, _STROKE_DEPTH = 225, 165  # grey levels of a cleaned close-up
_FIRM_QUANTILE = 0.985
_FAINTEST_FIRM_STROKE = 0.12  # of the paper's lightness, so that grain isn't raised to ink
_SHADE_KEPT = 0.25  # of the paper's own changes: a sheet's edge or a filled area still shows


def ink_of_page(colors: Colors) -> np.ndarray:
    """How much darker than the paper around it each pixel is: 1 for a firm stroke."""
    grey = np.minimum(np.minimum(colors[..., 0], colors[..., 1]), colors[..., 2])
    size = [max(side // 4, 1) for side in grey.shape[::-1]]
    small = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    kernel = np.ones([max(min(size) // 30, 3) | 1] * 2, np.uint8)
    if _is_light_on_dark(small, kernel):
        grey, small = 255 - colors.max(axis=2), 255 - small
    paper = _paper(small, kernel, grey.shape[::-1])
    dark = (paper - grey) / (paper + 20)
    strokes = dark[::2, ::2][dark[::2, ::2] > 0.1]
    firm = float(np.quantile(strokes, 0.8)) if len(strokes) else 1
    return np.clip((dark - 0.04) / (firm - 0.04), 0, 1)


def on_clean_paper(colors: Colors) -> Colors:
    """A close-up in even light, with faint pencil as firm as a marker."""
    height, width = colors.shape[:2]
    size = max(width // 4, 1), max(height // 4, 1)
    small = cv2.resize(colors, size, interpolation=cv2.INTER_AREA)
    kernel = np.ones([_WIDEST_STROKE // 4] * 2, np.uint8)
    if _is_light_on_dark(cv2.cvtColor(small, cv2.COLOR_RGB2GRAY), kernel):
        colors, small = 255 - colors, 255 - small
    paper = _paper(small, kernel, (width, height))
    dark = (paper - colors) / (paper + 20)
    firm = max(float(np.quantile(dark[::2, ::3], _FIRM_QUANTILE)), _FAINTEST_FIRM_STROKE)
    shade = _SHADE_KEPT * (paper - np.median(paper[::8, ::8], axis=(0, 1)))
    return (_PAPER_LEVEL + shade - _STROKE_DEPTH / firm * dark).clip(0, 255).astype(np.uint8)


def _is_light_on_dark(grey: np.ndarray, kernel: np.ndarray) -> bool:
    """Chalk, or a dark drawing app."""
    lighter, darker = (
        cv2.morphologyEx(grey, way, kernel) for way in (cv2.MORPH_CLOSE, cv2.MORPH_OPEN)
    )
    near = cv2.medianBlur(grey, len(kernel)).astype(float)
    return bool((lighter - near).mean() > 1.5 * (near - darker).mean())


def _paper(small: np.ndarray, kernel: np.ndarray, size_wh: tuple[int, ...]) -> np.ndarray:
    """Without the strokes that are narrower than the kernel."""
    lighter = cv2.morphologyEx(small, cv2.MORPH_CLOSE, kernel)
    return cv2.resize(cv2.blur(lighter, kernel.shape), size_wh).astype(np.float32)
