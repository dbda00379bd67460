"""Weigh the evidence for a page's doodles: their looks, their captions, and what people draw."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from wirelift.icon_search.ink import Ink
from wirelift.icon_search.library import Entry, Library
from wirelift.models.runtime import Session
from wirelift.models.store import read_model

DOODLES_FILE = "doodles.onnx"
SURE_SHARE = 0.95

# In nats. The model's card says how they were chosen.
_LIKENESS, _COMMONNESS, _DRAWN, _CAPTION = 24, 2.7, 0.8, 2
_NO_ICON = 17.5  # the evidence for "none of these"
_SAME_DOODLE = 0.7  # the likeness from which two drawings are of one thing


class DoodleReader:
    """Its network is the icon encoder's twin, whose vectors lie in the same space."""

    def __init__(self, library: Library, folder: Path | None, threads: int | None) -> None:
        model = read_model("doodles", folder)
        self._session = Session(model.graphs[DOODLES_FILE], threads)
        self._icons = library.vectors[library.starts]
        self._prior = prior_of(library.entries, model.manifest["times_drawn"])

    def shares(self, cuttings: Sequence[Ink], relevance: np.ndarray) -> np.ndarray:
        """(cuttings, icons): the chance that each is meant. `relevance` is their captions'."""
        (vectors,) = self._session.run(inks=np.stack(cuttings))
        shares = np.empty_like(relevance)
        for group in repeats(vectors):
            evidence = (
                self._prior
                + _LIKENESS * (self._icons @ vectors[group].mean(axis=0))
                + _CAPTION * relevance[group].max(axis=0)
            )
            odds = np.exp(evidence - _NO_ICON)
            shares[group] = odds / (1 + odds.sum())
        return shares


def prior_of(entries: Sequence[Entry], times_drawn: Mapping[str, int]) -> np.ndarray:
    """`times_drawn` counts the real wireframes that have each name."""
    commonness, times = np.array([(e.commonness, times_drawn.get(e.name, 0)) for e in entries]).T
    return _COMMONNESS * commonness + _DRAWN * np.log1p(3 * times)


def repeats(vectors: np.ndarray) -> list[np.ndarray]:
    """Groups of drawings of one thing, each gathered around its most typical."""
    is_alike = vectors @ vectors.T > _SAME_DOODLE
    is_left, groups = np.ones(len(vectors), bool), []
    for typical in np.argsort(-is_alike.sum(axis=1), kind="stable"):
        if is_left[typical]:
            groups.append(np.flatnonzero(is_alike[typical] & is_left))
            is_left[groups[-1]] = False
    return groups
