"""How to train, by how many lines there will be time for."""

from collections.abc import Mapping
from typing import NamedTuple


class Recipe(NamedTuple):
    mixture: Mapping[str, float]  # the shares of real, spliced and synthetic lines
    columns: int  # the width of all of a batch's lines, in pixels
    rate: float  # the recogniser's
    bend: float  # the most elastic warp, in pixels
    is_brief: bool  # the first layers and the batch norms stay as they are, and one alignment does


RECIPES = {
    # Tens of thousands of lines, each seen a few times.
    "cpu": Recipe({"real": 50, "spliced": 15, "synthetic": 35}, 2_000, 3e-4, 1.8, is_brief=True),
    # Millions, so the real ones must be kept from being learned by heart.
    "cuda": Recipe({"real": 31, "spliced": 15, "synthetic": 54}, 40_000, 8e-4, 2.6, is_brief=False),
}
