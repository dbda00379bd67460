"""Score the recogniser on lines in font families that it never saw."""

from collections import Counter
from itertools import islice
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from wirelift.reading.screenshot.words.expectations import is_sure_in_a_text
from wirelift.reading.text.recogniser import PrintRecogniser
from wirelift.reading.text.scripts import PICTURE, shapes_of
from wirelift_training.dice import Dice
from wirelift_training.printed.fonts import Fonts
from wirelift_training.printed.phrases import FIGURES, LANGUAGES, PICTURES, SHORT, UNKNOWN
from wirelift_training.printed.samples import Sample, samples


def scores(recogniser: PrintRecogniser, folder: Path, count: int) -> dict[str, dict[str, float]]:
    """For `count` lines of each kind. Of icons and unknown scripts, none should be given."""
    fonts, table = Fonts(folder, held_out=True), {}
    for kind in (*LANGUAGES, FIGURES, SHORT, PICTURES):
        made = samples({kind: 1}, fonts, Dice(kind))
        lines = islice((x for x in made if kind == PICTURES or PICTURE not in x.label), count)
        table[kind] = _scores(recogniser, list(lines), is_spelled=kind not in (UNKNOWN, PICTURES))
    return table


def _scores(recogniser: PrintRecogniser, lines: list[Sample], is_spelled: bool) -> dict[str, float]:
    counts: Counter[str] = Counter()
    for line, read in zip(lines, recogniser.read([line.ink for line in lines]), strict=True):
        true, text = shapes_of(line.text), shapes_of(read.text)
        if line.label != true:  # Chinese and Japanese, whose spaces say nothing
            true, text = true.replace(" ", ""), text.replace(" ", "")
        errors = Levenshtein.distance(true, text)
        counts.update(letters=len(true), errors=errors)
        if is_sure_in_a_text(read):
            counts.update(given=1, given_letters=len(true), given_errors=errors)
    shares = {"lines given": counts["given"] / len(lines)}
    if is_spelled:
        shares["error rate"] = counts["errors"] / counts["letters"]
        shares["error rate where given"] = counts["given_errors"] / max(counts["given_letters"], 1)
    return {name: round(share, 3) for name, share in shares.items()}
