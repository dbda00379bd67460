"""Write the encoder as ONNX, and Tabler's icons as a library for it."""

import math
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file
from scipy.cluster.vq import kmeans2

from wirelift.icon_search import encoder as runtime
from wirelift.icon_search.ink import INK_SIDE, ink_of_strokes
from wirelift.icon_search.library import TABLER_FILE, Entry, Library
from wirelift_training.icons import icon_sets
from wirelift_training.icons.figures import Doodle, Figure
from wirelift_training.icons.training import WEIGHTS_FILE, Encoder
from wirelift_training.onnx_export import to_onnx, write_model

# Another set's icon is a look of Tabler's if it is this like it: not a stranger, and not a copy.
_NAMESAKE_LIKENESS = (0.45, 0.93)
_LOOKS_OF_A_DOODLE = 4
_HANDICAP, _NEIGHBOURS = 0.3, 10
_SELDOM_DRAWN = {"Brand", "Letters", "Numbers", "Currencies", "Laundry", "Zodiac", "Extensions"}


def export(
    weights: Path,
    folder: Path,
    figures: dict[str, list[Figure]],
    doodles: dict[str, list[Doodle]],
    out: Path,
) -> None:
    network = Encoder()
    network.load_state_dict(load_file(weights))
    inks = torch.zeros(2, INK_SIDE, INK_SIDE, dtype=torch.uint8)
    graph = to_onnx(network, {"inks": inks}, ["vectors"], {"inks": {0: "n"}, "vectors": {0: "n"}})
    shape = f"uint8, count × {INK_SIDE} × {INK_SIDE}, white on black"
    write_model(out, "icons", {runtime.ENCODER_FILE: graph}, input={"inks": shape})
    if weights.resolve() != (out / WEIGHTS_FILE).resolve():
        shutil.copyfile(weights, out / WEIGHTS_FILE)
    shutil.copyfile(folder / "tabler/LICENSE", out / "TABLER-LICENSE.txt")

    encoder, facts = runtime.Encoder(out), icon_sets.tabler_facts(folder)
    outlines = icon_sets.tabler_outlines(folder)
    entries = [
        Entry.of(
            name,
            " ".join(map(str, fact["tags"])),
            _commonness(name, facts, figures[name]),
            outlines[name],
        )._replace(aliases=icon_sets.SYNONYMS.get(name, ""))
        for name, fact in facts.items()
    ]
    looks = {name: _looks(figures[name], encoder) for name in facts}
    _add_doodled_looks(
        looks, doodles["ui-icons"], {entry.name: entry.commonness for entry in entries}, encoder
    )
    starts = np.cumsum([0, *map(len, looks.values())])[:-1]
    vectors = np.concatenate(list(looks.values()))
    handicaps = _handicaps(vectors, starts, doodles["quickdraw"][::3], encoder)
    library = Library(entries, vectors, starts, handicaps)
    (out / TABLER_FILE).write_bytes(library.to_bytes(encoder))


def _commonness(name: str, facts: dict[str, dict[str, Any]], figures: list[Figure]) -> float:
    """An icon is common if many other sets have it, and if it is no variant of another."""
    others = len({figure.icon_set for figure in figures} & set(icon_sets.STYLES))
    is_variant = any(name[:k] in facts for k, letter in enumerate(name) if letter == "-")
    is_plain = not is_variant and facts[name]["category"] not in _SELDOM_DRAWN
    spread = math.log1p(others) / math.log1p(len(icon_sets.STYLES))
    return round(0.55 * spread + 0.3 * is_plain + 0.15 * (name in icon_sets.SYNONYMS), 2)


def _looks(figures: list[Figure], encoder: runtime.Encoder) -> np.ndarray:
    own, *others = encoder.encode([figure.ink for figure in figures])
    kept = [own]
    for vector in others:
        if vector @ own > _NAMESAKE_LIKENESS[0] and max(kept @ vector) < _NAMESAKE_LIKENESS[1]:
            kept.append(vector)
    return np.array(kept)


def _encoded(doodles: list[Doodle], encoder: runtime.Encoder) -> np.ndarray:
    inks = (ink_of_strokes(doodle.strokes) for doodle in doodles)
    return encoder.encode([ink for ink in inks if ink is not None])


def _handicaps(
    vectors: np.ndarray, starts: np.ndarray, doodles: list[Doodle], encoder: runtime.Encoder
) -> np.ndarray:
    """Some icons lie near many drawings, above all those that training had drawings of."""
    likeness = np.maximum.reduceat(_encoded(doodles, encoder) @ vectors.T, starts, axis=1)
    return _HANDICAP * np.sort(likeness, axis=0)[-_NEIGHBOURS:].mean(axis=0)


def _add_doodled_looks(
    looks: dict[str, np.ndarray],
    doodles: list[Doodle],
    commonness: dict[str, float],
    encoder: runtime.Encoder,
) -> None:
    """Give the usual ways of doodling each interface symbol to the icon that each is most like."""
    for names in dict.fromkeys(doodle.names for doodle in doodles if doodle.names[0] in looks):
        vectors = _encoded([doodle for doodle in doodles if doodle.names == names], encoder)
        for centre in kmeans2(vectors, _LOOKS_OF_A_DOODLE, minit="++", seed=0)[0]:
            centre /= np.linalg.norm(centre)
            name = max(names, key=lambda n: looks[n][0] @ centre + 0.2 * commonness[n])
            looks[name] = np.vstack([looks[name], centre])
