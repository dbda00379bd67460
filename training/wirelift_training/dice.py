"""One seeded source of randomness, for scalars and arrays alike."""

import random
from collections.abc import Mapping

import numpy as np


class Dice(random.Random):
    def __init__(self, seed: int | str) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(self.getrandbits(64))

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def weighted[T](self, weights: Mapping[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]
