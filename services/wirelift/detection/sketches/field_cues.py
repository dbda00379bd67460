"""What tells a field from a button: a box's words, its shape, its place and its neighbours."""

import math
import re
from collections.abc import Iterator

import numpy as np

from wirelift.core.geometry import shared_sides, xyxy_of
from wirelift.core.tree import Box, Component
from wirelift.core.vocabulary import TEXTS

BUTTON, FIELD = "button", "text_input"
_NEAR_LINES = 2.5  # how far away a label may be, in heights of the box
_ALIKE_WIDTHS, _ALIKE_HEIGHTS = 1.3, 1.4  # the larger over the smaller
_PEERS_WEIGHT = 0.7  # of the mean of like boxes' cues
_SHARED_WITH_PEERS = ("says", "label", "indent", "left label", "above label")

Cues = dict[str, float]  # each one's strength, by name
_Cue = tuple[str, float]


def cues_by_box(screen: Component) -> dict[Box, Cues]:
    """For each button and field. Like boxes are mostly of one kind, so they share their words."""
    own = [
        (part, dict(_own_cues(part, parent, screen)))
        for parent in screen.walk()
        for part in parent.children
        if part.type in (BUTTON, FIELD)
    ]
    pooled = {part.box: dict(cues) for part, cues in own}
    for part, _ in own:
        peers = [cues for other, cues in own if other is not part and _are_alike(part, other)]
        cues, weight = pooled[part.box], _PEERS_WEIGHT / (len(peers) + 1)
        for name, strength in (cue for peer in peers for cue in peer.items()):
            if name.startswith(_SHARED_WITH_PEERS):
                cues[name] = cues.get(name, 0) + weight * strength
    return pooled


def _are_alike(first: Component, second: Component) -> bool:
    return (
        1 / _ALIKE_WIDTHS < first.box.width / second.box.width < _ALIKE_WIDTHS
        and 1 / _ALIKE_HEIGHTS < first.box.height / second.box.height < _ALIKE_HEIGHTS
        and bool(_captions(first)) == bool(_captions(second))
    )


def _captions(part: Component) -> list[Component]:
    return [child for child in part.children if child.type in TEXTS]


def _own_cues(part: Component, parent: Component, screen: Component) -> Iterator[_Cue]:
    box, captions = part.box, _captions(part)
    shape, width = math.log(box.width / box.height), math.log(box.width / screen.box.width)
    yield "always", 1
    yield f"shape {round(2 * shape)}", 1
    yield f"width {round(2 * width)}", 1
    yield f"in {parent.type}", 1
    yield f"holds {' '.join(sorted({child.type for child in part.children}))}", 1
    state = "captioned" if captions else "bare"
    yield f"{state} shape", shape - 1  # a usual box is near 0 in both
    yield f"{state} width", width + 1
    yield f"{state} row {int(5 * (box.centre[1] - screen.box.y) / screen.box.height)}", 1
    for caption in captions[:1]:
        yield f"indent {round(8 * (caption.box.centre[0] - box.centre[0]) / box.width)}", 1
        yield f"fills {round(4 * caption.box.width / box.width)}", 1
        yield from _word_cues("says", caption.text)
        # "Save location" is an action, and "Your location" isn't.
        if words := re.findall(r"[^\W\d]+", caption.text.casefold()):
            yield f"first {words[0]}", 1
            yield f"last {words[-1]}", 1
    yield from _neighbour_cues(part, screen)


def _neighbour_cues(part: Component, screen: Component) -> Iterator[_Cue]:
    box, captions = part.box, _captions(part)
    others = [other for other in screen.walk() if other.type in TEXTS | {BUTTON, FIELD}]
    others = [other for other in others if other.box != box and other not in captions]
    xyxy = xyxy_of(others)
    across, down = shared_sides(xyxy, np.array(box.xyxy)).T / box.height
    sides = {
        "left": np.where((down > 0.3) & (xyxy[:, 0] < box.x), -across, np.inf),
        "right": np.where((down > 0.3) & (xyxy[:, 2] > box.right), -across, np.inf),
        "above": np.where((across > 0) & (xyxy[:, 3] < box.centre[1]), -down, np.inf),
        "below": np.where((across > 0) & (xyxy[:, 1] > box.centre[1]), -down, np.inf),
    }
    for side, gaps in sides.items():
        if gaps.min(initial=np.inf) > _NEAR_LINES:
            continue
        nearest = others[gaps.argmin()]
        if nearest.type not in TEXTS:
            yield f"{side} box {round(2 * math.log(nearest.box.width / box.width))}", 1
        elif not captions and side in ("left", "above"):
            yield f"{side} label", 1
            yield from _word_cues("label", nearest.text)
        else:
            yield f"{side} text", 1


def _word_cues(place: str, text: str) -> Iterator[_Cue]:
    """Runs of letters too, which survive a misreading and are shared between languages."""
    words = re.findall(r"\w+|[:@*?]|\.\.", text.casefold())
    runs = [f"<{word}>"[k : k + 4] for word in words for k in range(len(word) - 1)]
    for kind, found in (("word", words), ("run", runs)):
        yield from ((f"{place} {kind} {one}", len(found) ** -0.5) for one in found)
