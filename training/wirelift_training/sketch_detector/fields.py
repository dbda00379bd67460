"""Fit the cues that tell a field from a button, on the labels of real photos."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import dok_array
from scipy.special import expit

from wirelift.core.geometry import share_inside, xyxy_of
from wirelift.core.nesting import nest
from wirelift.core.tree import Box, Component
from wirelift.core.vocabulary import SCREEN, TEXTS, TYPES
from wirelift.detection.sketches.field_cues import BUTTON, FIELD, Cues, cues_by_box
from wirelift_training.data.wireframes import Wireframe

_PENALTY = 1.0
_LEAST_PHOTOS = 2  # a cue that one photo alone shows is that project's own word

Case = tuple[Cues, bool]  # those of a box, and whether it is a field


def cases_in(photo: Wireframe) -> Iterator[Case]:
    parts = [
        Component("", x.types[0], Box.from_xyxy(*x.xyxy), text=x.words * (x.types[0] in TEXTS))
        for x in photo.labels
        if x.types[0] in TYPES
    ]
    xyxy = xyxy_of(parts)
    for frame in (part for part in parts if part.type == SCREEN):
        inside = share_inside(xyxy, np.array([frame.box.xyxy]))[:, 0] > 0.5
        held = [part for part, it in zip(parts, inside, strict=True) if it and part.type != SCREEN]
        screen = Component("", SCREEN, frame.box, children=nest(held))
        cues = cues_by_box(screen)
        for part in (part for part in screen.walk() if part.type in (BUTTON, FIELD)):
            yield cues[part.box], part.type == FIELD


def fit_cues(photos: Sequence[Wireframe]) -> dict[str, float]:
    by_photo = [list(cases_in(photo)) for photo in photos]
    seen = Counter(cue for cases in by_photo for cue in {c for found, _ in cases for c in found})
    names = sorted(cue for cue, count in seen.items() if count >= _LEAST_PHOTOS)
    columns = {cue: column for column, cue in enumerate(names)}
    cases = [case for some in by_photo for case in some]
    table = dok_array((len(cases), len(names)))
    for row, (found, _) in enumerate(cases):
        for cue in found.keys() & columns.keys():
            table[row, columns[cue]] = found[cue]
    matrix, signs = table.tocsr(), np.array([1 if is_field else -1 for _, is_field in cases])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        margins = signs * (matrix @ weights)
        value = np.logaddexp(0, -margins).sum() + _PENALTY * weights @ weights / 2
        return value, _PENALTY * weights - matrix.T @ (signs * expit(-margins))

    fitted = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {
        cue: round(w, 2) for cue, w in zip(names, fitted.tolist(), strict=True) if abs(w) >= 0.02
    }
