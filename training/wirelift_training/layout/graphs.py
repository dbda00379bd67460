"""Draw a fresh arrangement graph for a real screen (section 3.1)."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wirelift.components.vocabulary import CONTROLS
from wirelift.layout.encoding import Encoding, encode
from wirelift.layout.reflow import reflow
from wirelift.layout.structure import Order, Structure
from wirelift_training.dice import Dice
from wirelift_training.layout.screens import Screen

_OVERLAP_ALLOWED = 3


def relate(xyxy: np.ndarray, a: int, b: int) -> Order | None:
    """The direction with the largest gap, or None if the two overlap."""
    (ax0, ay0, ax1, ay1), (bx0, by0, bx1, by1) = xyxy[a].tolist(), xyxy[b].tolist()
    gap, order = max(
        (bx0 - ax1, (a, b, 0)),
        (ax0 - bx1, (b, a, 0)),
        (by0 - ay1, (a, b, 1)),
        (ay0 - by1, (b, a, 1)),
    )
    return Order(*order) if gap > -_OVERLAP_ALLOWED else None


class Drawn(NamedTuple):
    encoding: Encoding
    xyxy: np.ndarray
    ranks: np.ndarray  # in true reading order


def draw_graph(screen: Screen, dice: Dice, ordered: bool = True, vary: bool = True) -> Drawn:
    """Unless `ordered`, the reading order is hidden. Without `vary`, it is as the paper's."""
    structure, xyxy = screen.structure, screen.xyxy
    if vary:
        structure, xyxy = _on_another_canvas(*_with_parts_left_out(structure, xyxy, dice), dice)
    # People relate neighbours, not shuffled siblings, and state few relations.
    neighbours = vary and dice.chance(0.2 if screen.style == "annotated" else 0.5)
    stated = (
        dice.choice([0, dice.random(), 1] if neighbours else [1, 1, 1, 1, dice.random()])
        if vary
        else 1
    )
    listing = list(range(len(xyxy)))
    chains = (
        structure.children if neighbours else [dice.sample(c, len(c)) for c in structure.children]
    )
    if not ordered:
        listing[1:] = dice.sample(listing[1:], len(listing) - 1)
        structure, xyxy = _keep(structure, xyxy, listing)
    position = np.argsort(listing).tolist()
    pairs = ((position[a], position[b]) for chain in chains for a, b in pairwise(chain))
    orders = [order for pair in pairs if (order := relate(xyxy, *pair)) and dice.chance(stated)]
    ranks = np.array(listing)
    encoding = encode(
        replace(structure, orders=orders),
        structure.canvas,
        screen.style,
        ranks if ordered else None,
    )
    return Drawn(encoding, xyxy[encoding.order].astype(np.float32), ranks[encoding.order])


def _keep(structure: Structure, xyxy: np.ndarray, kept: list[int]) -> tuple[Structure, np.ndarray]:
    position = {old: new for new, old in enumerate(kept)} | {-1: -1}
    nodes, parents = (
        [structure.nodes[k] for k in kept],
        [position[structure.parents[k]] for k in kept],
    )
    return replace(structure, nodes=nodes, parents=parents), xyxy[kept]


def _with_parts_left_out(
    structure: Structure, xyxy: np.ndarray, dice: Dice
) -> tuple[Structure, np.ndarray]:
    """Few people list the status bar, or a button's caption as a component of its own."""
    bare, no_status_bar = dice.chance(0.3), dice.chance(0.85)
    kept = [0]
    for index in structure.top_down[1:]:
        parent = structure.parents[index]
        skipped = no_status_bar and structure.nodes[index].type == "status_bar"
        if (
            parent in kept
            and not skipped
            and not (bare and structure.nodes[parent].type in CONTROLS)
        ):
            kept.append(index)
    return _keep(structure, xyxy, kept)


def _on_another_canvas(
    structure: Structure, xyxy: np.ndarray, dice: Dice
) -> tuple[Structure, np.ndarray]:
    width, height = structure.canvas
    change = dice.weighted({"none": 0.8, "phone": 0.12, "larger": 0.08})
    if change == "none":
        return structure, xyxy
    if change == "phone":
        canvas = (width * dice.uniform(1, 1.2), height * dice.uniform(1, 1.45))
    else:
        canvas = (dice.uniform(max(width, 480), 1440), max(height, dice.uniform(560, 1300)))
    return replace(structure, canvas=canvas), reflow(structure, xyxy, canvas)
