"""Build the vocabulary: general word frequencies, mixed with what interfaces say."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import wordfreq

from wirelift.reading.handwriting.vocabulary import EDGE, Vocabulary, bare, shape_of, tokens_of
from wirelift_training.data.wireframes import ILLEGIBLE, Wireframe
from wirelift_training.handwriting.alphabet import LETTERS, spelled
from wirelift_training.handwriting.photos import WRITING

_LISTED = {
    "en": 80_000, "es": 35_000, "pt": 33_000, "fr": 30_000, "de": 30_000, "id": 24_000,
    "it": 24_000, "nl": 24_000, "sv": 15_000, "nb": 12_000, "pl": 20_000, "tr": 20_000,
    "cs": 20_000, "fi": 20_000,
}  # fmt: skip
_WRITTEN_WORDS = 15_000  # of each language, in synthetic lines
_OTHER_SCRIPTS, _OTHER_WORDS = ("ru", "zh", "ja", "ko"), 900
_MOST_INTERFACE_SHARE = 0.6  # of a language's words, where there are many labels in it
_HALF_OF_THAT = 150  # labelled words
# Interfaces have fewer "the" and "of" than prose has, and more of its rarer nouns.
_FLATTENING = 0.8
# A smudge must never become one of these. Written clearly, they are still read.
_OFFENSIVE = re.compile(
    r".*(fuck|shit|nigg|bitch|whore|porn|slut).*|(cunt|fag|faggot|dick|cock|puss(y|ie)|asshole|rape"
    r"|retard(ed)?|nazi|anal|anus|penis|tit|ass|sex|put[ao]|pute|m(i)?erd[ae]|porra|caralho|cazzo)s?"
)
_SMALL_LETTERS = EDGE + "".join(x for x in LETTERS if x.isalpha() and x == x.lower())


def common_words() -> dict[str, list[str]]:
    """For synthetic lines: each language's words, commonest first."""
    words = {code: list(_general(code))[:_WRITTEN_WORDS] for code in _LISTED}
    for code in _OTHER_SCRIPTS:
        listed = wordfreq.top_n_list(code, _OTHER_WORDS, "small")
        words[code] = [word for word in listed if word.isalpha() and not word.isascii()]
    return words


def build_vocabulary(photos: Sequence[Wireframe]) -> Vocabulary:
    general = {code: _general(code) for code in _LISTED}
    own = tomllib.loads(Path(__file__).with_name("interface_phrases.toml").read_text("utf-8"))
    pages = [(code, {x.strip() for x in phrases.split(",")}) for code, phrases in own.items()]
    pages += [(_language_of(texts, general), texts) for texts in map(_texts, photos)]

    interface: dict[str, Counter[str]] = defaultdict(Counter)
    next_words: dict[str, Counter[str]] = defaultdict(Counter)
    next_shapes: dict[str, Counter[str]] = defaultdict(Counter)
    for code, texts in pages:
        # A page counts once for a word, however many of its screens repeat that.
        lines = [[x for x in tokens_of(text) if _is_word(x)] for text in sorted(texts)]
        interface[code].update(sorted({word for line in lines for word in line}))
        for first, second in sorted({pair for line in lines for pair in pairwise(line)}):
            next_words[first][second] += 1
        for text in sorted(texts):
            shapes = 2 * EDGE + "".join(map(shape_of, tokens_of(text))) + EDGE
            for place in range(2, len(shapes)):
                for start in range(place - 2, place + 1):
                    next_shapes[shapes[start:place]][shapes[place]] += 1

    entries = sorted(
        (word, number, frequency)
        for number, code in enumerate(general)
        for word, frequency in _mixed(general[code], interface[code]).items()
    )
    words, word_numbers = np.unique([word for word, _, _ in entries], return_inverse=True)
    counts = Counter(code for code, _ in pages) + Counter(dict.fromkeys(general, 2))
    return Vocabulary(
        words=words.tolist(),
        languages={code: counts[code] / counts.total() for code in general},
        accents={code: _accents(own) for code, own in general.items()},
        word_numbers=word_numbers,
        language_numbers=np.array([number for _, number, _ in entries]),
        frequencies=np.array([frequency for _, _, frequency in entries]),
        letters=_SMALL_LETTERS,
        spelling=_spelling([*words.tolist(), *general["en"], *general["en"]]),
        next_words=next_words,
        next_shapes=next_shapes,
    )


def _is_word(token: str) -> bool:
    return set(token) <= set(_SMALL_LETTERS) and not _OFFENSIVE.fullmatch(token)


def _general(code: str) -> dict[str, float]:
    frequencies = wordfreq.get_frequency_dict(code, "large" if code == "en" else "small")
    listed = list(frequencies.items())[: _LISTED[code]]
    flat = {word: frequency**_FLATTENING for word, frequency in listed if _is_word(word)}
    total = sum(flat.values())
    return {word: frequency / total for word, frequency in flat.items()}


def _accents(frequencies: Mapping[str, float]) -> dict[str, float]:
    letters: dict[str, float] = defaultdict(float)
    for word, frequency in frequencies.items():
        for letter in word:
            letters[letter] += frequency
    accented = [letter for letter in sorted(letters) if bare(letter) != letter]
    return {x: round(letters[x] / (letters[x] + letters[bare(x)]), 4) for x in accented}


def _texts(photo: Wireframe) -> set[str]:
    texts = (spelled(label.words) for label in photo.labels if label.types[0] in WRITING)
    return {text.lower() for text in texts if text and ILLEGIBLE not in text.split()}


def _language_of(texts: set[str], general: Mapping[str, Mapping[str, float]]) -> str:
    words = [token for text in texts for token in tokens_of(text) if len(token) > 2]
    return max(general, key=lambda c: sum(np.log(general[c].get(x, 1e-7)) for x in sorted(words)))


def _mixed(general: Mapping[str, float], interface: Counter[str]) -> dict[str, float]:
    total = interface.total()
    each = _MOST_INTERFACE_SHARE / (total + _HALF_OF_THAT)
    return {
        word: (1 - each * total) * general.get(word, 0) + each * interface[word]
        for word in {*general, *interface}
    }


def _spelling(words: Sequence[str]) -> np.ndarray:
    """Trigrams of letters, which fall back on pairs and then on single letters."""
    numbers = {letter: number for number, letter in enumerate(_SMALL_LETTERS)}
    run = np.array([numbers[x] for x in 2 * EDGE + (2 * EDGE).join(words) + EDGE])
    counts = np.zeros((len(numbers),) * 3)
    np.add.at(counts, (run[:-2], run[1:-1], run[2:]), 1)
    counts[:, 0, 0] = 0  # no word is empty
    chances = np.full(len(numbers), 1 / len(numbers))
    for seen in (counts.sum(axis=(0, 1)), counts.sum(axis=0), counts):
        unseen = 10 + 0.1 * seen.sum(axis=-1, keepdims=True)
        chances = (seen + unseen * chances) / (seen.sum(axis=-1, keepdims=True) + unseen)
    return chances
