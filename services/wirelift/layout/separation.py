"""Choose, for each pair of siblings, on which side of the other each will stay."""

import numpy as np

from wirelift.components.geometry import sizes_of
from wirelift.layout.constraints import Axes
from wirelift.layout.structure import Structure

Pair = tuple[int, int]


class NoRoomError(Exception):
    def __init__(self, pair: Pair) -> None:
        self.pair = pair


def separate(
    structure: Structure, rules: Axes, xyxy: np.ndarray, tries: int
) -> list[tuple[int, int, int]]:
    """Return (axis, first, second) for each choice, as near to `xyxy` as `rules` allow.

    Choices are greedy. A pair that finds no room chooses first in the next try.
    """
    a, b = np.nonzero(np.triu(structure.kept_apart))
    # How far the first is clear to the left of the second, above it, to its right and below it.
    gaps = np.concatenate([xyxy[b, :2] - xyxy[a, 2:], xyxy[a, :2] - xyxy[b, 2:]], axis=1)
    centres = xyxy[:, :2] + xyxy[:, 2:]
    # Screens are read in rows: of two clear sides, keep the upper one.
    ways = np.argsort(
        -np.minimum(gaps, 0) - 1e-3 * np.tile((0, 1), 2) * (gaps >= 0), axis=1, kind="stable"
    )
    # Neighbours choose first, so that most later choices are implied.
    order = np.argsort(np.abs(centres[a] - centres[b]).sum(axis=1), kind="stable")
    pairs = dict(
        zip(
            zip(a[order].tolist(), b[order].tolist(), strict=True),
            ways[order].tolist(),
            strict=True,
        )
    )
    for attempt in range(tries - 1):
        try:
            return _choose(pairs, rules)
        except NoRoomError as error:
            if error.pair == next(iter(pairs)):
                raise
            # It also tries another side first, or two pairs could take turns in each other's way.
            preferred, *others = pairs.pop(error.pair)
            pairs = {
                error.pair: [*others, preferred] if attempt % 3 == 2 else [preferred, *others]
            } | pairs
    return _choose(pairs, rules)


def _choose(pairs: dict[Pair, list[int]], rules: Axes) -> list[tuple[int, int, int]]:
    axes, chosen = [system.copy() for system in rules], []
    for (a, b), ways in pairs.items():
        options = [(way % 2, *((a, b) if way < 2 else (b, a))) for way in ways]
        if any(axes[axis].implies(2 * first + 1, 2 * second) for axis, first, second in options):
            # It may be implied only by a preferred size, which the solver is free to give up.
            options = [o for o in options if axes[o[0]].implies(2 * o[1] + 1, 2 * o[2])]
        for axis, first, second in options:
            if axes[axis].add(2 * first + 1, 2 * second):
                chosen.append((axis, first, second))
                break
        else:
            raise NoRoomError((a, b))
    return chosen


def packed(structure: Structure, xyxy: np.ndarray, least_wh: np.ndarray) -> np.ndarray:
    """The same components in grids, in their present order: a start for when they overflow."""
    result = xyxy.copy()
    load = least_wh.prod(axis=1)
    for node in reversed(structure.top_down):
        load[node] = max(load[node], 1.3 * load[structure.children[node]].sum())
    for parent in structure.top_down:
        children = [child for child in structure.children[parent] if not structure.floats[child]]
        if not children:
            continue
        children.sort(key=lambda child: (xyxy[child, 1], xyxy[child, 0]))
        origin, extent = result[parent, :2], sizes_of(result[parent])
        wanted = least_wh[children].mean(axis=0)
        columns = max(
            round(np.sqrt(len(children) * extent[0] / extent[1] * wanted[1] / wanted[0])), 1
        )
        rows = [children[start : start + columns] for start in range(0, len(children), columns)]
        tops = np.cumsum([0, *(load[row].max() for row in rows)])
        for row, top, bottom in zip(rows, tops[:-1] / tops[-1], tops[1:] / tops[-1], strict=True):
            cells = min(columns, len(children))
            for column, child in enumerate(row):
                cell = origin + extent * [(column / cells, top), ((column + 1) / cells, bottom)]
                result[child] = (
                    cell + 0.06 * (cell[1] - cell[0]).min() * np.array([[1], [-1]])
                ).ravel()
    return result
