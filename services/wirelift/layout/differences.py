"""A system of constraints "a is at least so far before b", kept closed under addition.

Every hard rule of a layout has that form along one axis. So one table answers at once whether a
rule still fits or is already implied, and which rules contradict it.
"""

import numpy as np

_SLACK = 1e-6


class Differences:
    def __init__(self, count: int) -> None:
        # least[a, b] is the least that b - a can be.
        self.least = np.full((count, count), -np.inf)
        np.fill_diagonal(self.least, 0)
        self.rules: list[tuple[int, int, float, str]] = []  # none was implied when it was added

    def copy(self) -> "Differences":
        other = Differences(0)
        other.least, other.rules = self.least.copy(), self.rules.copy()
        return other

    def implies(self, a: int, b: int, gap: float = 0) -> bool:
        return bool(self.least[a, b] >= gap - _SLACK)

    def allows(self, a: int, b: int, gap: float = 0) -> bool:
        return bool(self.least[b, a] + gap <= _SLACK)

    def add(self, a: int, b: int, gap: float = 0, reason: str = "") -> bool:
        """Require b - a ≥ gap. Return False, and change nothing, if that can't be."""
        if not self.allows(a, b, gap):
            return False
        if not self.implies(a, b, gap):
            self.rules.append((a, b, gap, reason))
            to_b = self.least[:, a] + gap
            rows = np.flatnonzero(to_b > self.least[:, b])
            self.least[rows] = np.maximum(self.least[rows], to_b[rows, None] + self.least[b])
        return True

    def chain(self, start: int, end: int) -> list[tuple[int, int, float, str]]:
        """The fewest rules that together give `least[start, end]`."""
        tight: dict[int, list[tuple[int, int, float, str]]] = {}
        for rule in self.rules:
            a, b, gap, _ = rule
            if (
                self.least[start, a] > -np.inf
                and self.least[start, a] + gap >= self.least[start, b] - _SLACK
            ):
                tight.setdefault(a, []).append(rule)
        paths: dict[int, list[tuple[int, int, float, str]]] = {start: []}
        queue = [start]
        for point in queue:
            for rule in tight.get(point, ()):
                if rule[1] not in paths:
                    paths[rule[1]] = [*paths[point], rule]
                    queue.append(rule[1])
        return paths[end]
