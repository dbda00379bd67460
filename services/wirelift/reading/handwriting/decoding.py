"""Turn the recogniser's frames into readings, for all the lines of a page together.

A first, plain reading of every line tells the page's language and its words, with which each line
is then decoded. The strokes still decide, so a clearly written name or foreign word stays.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from wirelift.core.tree import Reading
from wirelift.reading.handwriting.language import Language
from wirelift.reading.handwriting.vocabulary import Vocabulary, bare, tokens_of
from wirelift.reading.text import ctc

MOST_READINGS = 5
_LANGUAGE_WEIGHT = 1.45  # against the strokes' 1
_LETTER_BONUS = 2.3  # nats, since the language model charges for each letter
_CLARITY_WEIGHT = 3.0  # a reading that the strokes fit exactly is believed over any vocabulary
_UNSEEN_ACCENT = 1.5  # times its share in the page's language: accents are faint, or left out
_ALIKE = 0.7  # the share of its letters in which another line may differ, to be tried as a reading
_LEAST_BELIEF = 0.005  # for a reading to be offered
_NO_GAP = 3.0  # nats of evidence that two known words were written as one
_MIXED_CASE = 6.0  # nats of evidence that a word such as "iPhone" needs
# A logistic model of whether the best reading is right, over `_evidence`.
_CALIBRATION = (-0.47, 0.5, 0.32, 0.47, 0.55, -1.13, -2.62, -0.4)


class _Line:
    """One line's views, and every text that has been proposed for it."""

    def __init__(self, views: list[np.ndarray], folding: np.ndarray) -> None:
        self.views, self.folded = views, [view @ folding for view in views]
        self.fits: dict[str, float] = {}  # log likelihoods, given the strokes alone
        self.beliefs: dict[str, float] = {}  # best first, and adding up to 1

    def word_counts(self) -> dict[str, float]:
        counts: dict[str, float] = defaultdict(float)
        for text, belief in self.beliefs.items():
            for word in filter(str.isalpha, tokens_of(text) if belief > 0.05 else ()):
                counts[word] += belief
        return counts


class Decoder:
    def __init__(self, letters: Sequence[str], vocabulary: Vocabulary) -> None:
        self._letters, self._vocabulary = letters, vocabulary
        self._numbers = {letter: number for number, letter in enumerate(letters)}
        # Letter case is no evidence for or against a word, so it is settled last.
        self._folding = np.eye(len(letters), dtype=np.float32)[
            [self._numbers[letter.lower()] for letter in letters]
        ]

    def plain_reading(self, frames: np.ndarray) -> tuple[str, float]:
        """What the strokes alone say, in small letters, and its cost in nats."""
        folded = frames @ self._folding
        label = ctc.likeliest_letters(folded)[1].tolist()
        text = "".join(self._letters[number] for number in label)
        return text, -float(ctc.log_likelihoods(folded, [label])[0])

    def listed_share(self, text: str) -> float:
        """The share of its characters that are in known words. Short ones prove nothing."""
        known = [word for word in tokens_of(text) if len(word) > 2 and word in self._vocabulary]
        return sum(map(len, known)) / max(len(text.replace(" ", "")), 1)

    def decode(self, page: Sequence[list[np.ndarray]]) -> list[list[Reading]]:
        """For each line, given as the frames of one or more views of it, its readings."""
        lines = [_Line(views, self._folding) for views in page]
        for line in lines:
            text, cost = self.plain_reading(line.views[0])
            line.beliefs = {" ".join(text.split()): math.exp(-cost)}
        language = self._language_of(lines)
        self._allow_for_accents(lines, language)
        self._search(lines, language)
        language = self._language_of(lines)
        said = sorted({next(iter(line.beliefs)) for line in lines})
        for line in lines:
            best = next(iter(line.beliefs))
            alike = process.extract(best, said, scorer=Levenshtein.normalized_distance, limit=6)
            self._weigh(line, [text for text, apart, _ in alike if apart < _ALIKE], language)
        return [self._readings(line) for line in lines]

    def _language_of(self, lines: list[_Line]) -> Language:
        counts: Counter[str] = Counter()
        for line in lines:
            counts.update(line.word_counts())
        return Language(self._vocabulary, counts)

    def _allow_for_accents(self, lines: list[_Line], language: Language) -> None:
        shares = language.accents()
        accented, plain = self._label(shares), self._label(map(bare, shares))
        unseen = _UNSEEN_ACCENT * np.array(list(shares.values()))
        for frames in (frames for line in lines for frames in line.folded):
            frames[:, accented] += frames[:, plain] * unseen

    def _search(self, lines: list[_Line], language: Language) -> None:
        @cache
        def prior(text: str) -> float:
            bonus = math.exp(_LETTER_BONUS * len(text))
            return language.beginning_chance(text) ** _LANGUAGE_WEIGHT * bonus

        for line in lines:
            found = [ctc.beam_search(frames, self._letters, prior) for frames in line.folded]
            proposed = [" ".join(text.split()) for texts in found for text in texts]
            self._weigh(line, [*line.beliefs, *proposed], language)

    def _weigh(self, line: _Line, proposed: list[str], language: Language) -> None:
        own = line.word_counts()
        if new := sorted(set(proposed) - set(line.fits)):
            line.fits.update(zip(new, self._fits(line, new), strict=True))
        scores = {
            text: fit
            + _CLARITY_WEIGHT * _clarity(fit)
            + _LANGUAGE_WEIGHT * language.log_chance(text, own)
            + _LETTER_BONUS * len(text)
            for text, fit in line.fits.items()
        }
        total = np.logaddexp.reduce(list(scores.values()))
        ranked = sorted(scores, key=lambda text: -scores[text])
        line.beliefs = {text: math.exp(scores[text] - total) for text in ranked}

    def _readings(self, line: _Line) -> list[Reading]:
        beliefs = list(line.beliefs.items())[:MOST_READINGS]
        beliefs = beliefs[:1] + [pair for pair in beliefs[1:] if pair[1] > _LEAST_BELIEF]
        beliefs[0] = self._as_spaced(beliefs[0][0], line), beliefs[0][1]
        beliefs[1:] = [pair for pair in beliefs[1:] if pair[0] != beliefs[0][0]]
        odds = float(np.dot(_CALIBRATION, _evidence(line, self._vocabulary)))
        best = (1 + math.tanh(odds / 2)) / 2
        # The others share what is left with all that wasn't proposed, and stay below the best.
        rest = min((1 - best) / max(1 - beliefs[0][1], 1e-6), best / beliefs[0][1])
        steps = ctc.letter_steps(line.folded[0], [self._label(text) for text, _ in beliefs])
        return [
            Reading(self._cased(text, line.views[0][own]), belief * rest if rank else best)
            for rank, ((text, belief), own) in enumerate(zip(beliefs, steps, strict=True))
        ]

    def _as_spaced(self, text: str, line: _Line) -> str:
        """Known words help to spell "BookShelf", but mustn't part it where no gap was written."""
        fit = line.fits[text]
        for place in reversed([space.start() for space in re.finditer(r"(?<=\w) (?=\w)", text)]):
            joined = text[:place] + text[place + 1 :]
            (joined_fit,) = self._fits(line, [joined])
            if joined_fit - fit > _NO_GAP:
                text, fit = joined, joined_fit
        return text

    def _fits(self, line: _Line, texts: list[str]) -> list[float]:
        labels = [self._label(text) for text in texts]
        fits = [ctc.log_likelihoods(frames, labels) for frames in line.folded]
        return list(map(float, np.mean(fits, axis=0)))

    def _label(self, text: Iterable[str]) -> list[int]:
        return [self._numbers[letter] for letter in text]

    def _cased(self, text: str, frames: np.ndarray) -> str:
        """`frames` has a row for each letter. Hands mix cases, and a typed word shouldn't."""
        capitals = "".join(x.upper() if x.upper() in self._numbers else x for x in text)
        small, large = (frames[range(len(text)), self._label(t)] + 1e-3 for t in (text, capitals))
        leaning = np.log(large / small)

        def cased(match: re.Match[str]) -> str:
            word, upper, own = (
                match[0],
                capitals[slice(*match.span())],
                leaning[slice(*match.span())],
            )
            seen = "".join(
                b if lean > 0 else a for a, b, lean in zip(word, upper, own, strict=True)
            )
            ways = [(0, word), (own[0], upper[0] + word[1:]), (own.sum(), upper)]
            return max([*ways, (own.clip(0).sum() - _MIXED_CASE, seen)])[1]

        return re.sub(r"[^\W\d_]+", cased, text)


def _clarity(fit: float) -> float:
    return -math.log(0.1 - min(fit, 0))


def _evidence(line: _Line, vocabulary: Vocabulary) -> list[float]:
    text, belief = next(iter(line.beliefs.items()))

    def letters_and_figures(reading: str) -> list[str]:
        return re.findall(r"\w+", reading)

    belief = sum(
        own
        for other, own in line.beliefs.items()
        if letters_and_figures(other) == letters_and_figures(text)
    )
    words = [token for token in tokens_of(text) if token.isalpha()]
    return [
        1,
        math.log((belief + 0.002) / (1.002 - belief)),
        _clarity(line.fits[text]),
        min(line.fits[text], 0) / (len(text) + 1),
        math.log(len(text) + 1),
        math.log(len(text.split()) + 1),
        float(any(word not in vocabulary for word in words)),
        float(any(map(str.isdigit, text))),
    ]
