"""Tell a sketch's ink from its paper."""

import cv2
import numpy as np

from wirelift.reading.pixels import Colors

INKED = 0.3


def ink_of_page(colors: Colors) -> np.ndarray:
    """How much darker than the paper around it each pixel is: 1 for a firm stroke."""
    grey = np.minimum(np.minimum(colors[..., 0], colors[..., 1]), colors[..., 2])
    size = [max(side // 4, 1) for side in grey.shape[::-1]]
    small = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    kernel = np.ones([max(min(size) // 30, 3) | 1] * 2, np.uint8)
    lighter, darker = (
        cv2.morphologyEx(small, way, kernel) for way in (cv2.MORPH_CLOSE, cv2.MORPH_OPEN)
    )
    near = cv2.medianBlur(small, len(kernel)).astype(float)
    if (lighter - near).mean() > 1.5 * (near - darker).mean():  # chalk, or a dark drawing app
        grey, lighter = 255 - colors.max(axis=2), 255 - darker
    paper = cv2.resize(cv2.blur(lighter, kernel.shape), grey.shape[::-1]).astype(np.float32)
    dark = (paper - grey) / (paper + 20)
    strokes = dark[::2, ::2][dark[::2, ::2] > 0.1]
    firm = float(np.quantile(strokes, 0.8)) if len(strokes) else 1
    return np.clip((dark - 0.04) / (firm - 0.04), 0, 1)
