"""Put edges on whole pixels, in line with those they nearly meet, and exactly within the rules.

Nodes are fixed one by one. A closed system of differences never leads that into a dead end.
"""

import numpy as np

from wirelift.layout.differences import Differences
from wirelift.layout.structure import Structure

_ALIKE_SIZES = 0.12


def snap(
    structure: Structure, system: Differences, spans: np.ndarray, tolerance: float, unit: float
) -> np.ndarray:
    """Along one axis. `spans` is (N, 2); `tolerance` is how far an edge may move to line up."""
    count = len(structure)
    fixed, done = np.zeros((count, 2)), np.zeros(count, bool)
    low, high = system.least[0].copy(), -system.least[:, 0]
    parents, types = np.array(structure.parents), np.array([node.type for node in structure.nodes])

    def fix(point: int, wanted: float) -> float:
        value = float(min(max(wanted, low[point]), high[point]))
        np.maximum(low, value + system.least[point], out=low)
        np.minimum(high, value - system.least[:, point], out=high)
        return value

    fixed[0], done[0] = (fix(0, 0), fix(1, np.inf)), True
    for parent in structure.top_down:
        cousins = (parents >= 0) & (types[parents] == types[parent])
        for node in sorted(structure.children[parent], key=lambda child: spans[child, 0]):
            # It moves with its parent, or snapping a row would leave the row's contents behind.
            start, end = spans[node] + (fixed[parent] - spans[parent]).mean()
            siblings, alike = done & (parents == parent), done & cousins & (types == types[node])
            near = min(tolerance, max((end - start) / 4, unit))
            if np.abs(fixed[parent] - (start, end)).max() <= near:  # it all but fills its parent
                start, size, ends = fixed[parent, 0], np.ptp(fixed[parent]), []
            else:
                sizes = np.diff(fixed[alike])[:, 0]
                size = _nearest(
                    end - start, [sizes], min(1.5 * tolerance, _ALIKE_SIZES * (end - start) + unit)
                )
                lines, outer = fixed[siblings | alike], fixed[parent][None]
                offsets = fixed[alike, 0] - fixed[parents[alike], 0]
                best_first = [
                    np.append(outer[0, 0] + offsets, _in_step(fixed[siblings & alike])),
                    _starts_in_line(outer, size),
                    _starts_in_line(lines, size),
                ]
                start = _nearest((start + end - size) / 2, best_first, near)
                # The first of its size may stretch to sit evenly in its parent, or to meet a line.
                ends = (
                    [] if size in sizes else [outer.sum(axis=1) - start, outer[:, 1], lines[:, 1]]
                )
            fixed[node, 0] = start = fix(2 * node, start)
            end = _nearest(start + size, ends, near) if ends else start + size
            fixed[node, 1], done[node] = fix(2 * node + 1, end), True
    return fixed


def _nearest(value: float, best_first: list[np.ndarray], within: float) -> float:
    for candidates in best_first:
        distances = np.abs(candidates - value)
        if distances.size and distances.min() <= within:
            return float(candidates[distances.argmin()])
    return round(value)


def _starts_in_line(spans: np.ndarray, size: float) -> np.ndarray:
    """Where a span of this size would share a start, an end or a middle with one of these."""
    return np.concatenate([spans[:, 0], spans[:, 1] - size, (spans.sum(axis=1) - size) // 2])


def _in_step(spans: np.ndarray) -> np.ndarray:
    """Where the next of a series would start: after the same gap again, or else with none."""
    series = np.unique(spans, axis=0) if len(spans) > 1 else spans
    gaps = series[1:, 0] - series[:-1, 1]
    return (series[-1:, 1:] + (gaps[-1:] if len(gaps) else 0)).ravel()
