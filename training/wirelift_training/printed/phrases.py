"""Invent what an interface might say, in each script."""

import re
import string
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import accumulate

import wordfreq

from wirelift.reading.text.scripts import PICTURE, shapes_of
from wirelift_training.dice import Dice
from wirelift_training.printed.alphabet import CURRENCIES, alphabets

FIGURES, SHORT, UNKNOWN, PICTURES = "figures", "short", "unknown", "pictures"
LANGUAGES: dict[str, dict[str, float]] = {
    "english": {"en": 1},
    "latin": {
        "es": 3, "fr": 3, "de": 3, "pt": 3, "pl": 2, "tr": 2, "cs": 2, "it": 1, "ro": 1, "hu": 1,
        "sv": 1, "da": 1, "lt": 1, "lv": 1, "sk": 1, "is": 0.5, "sh": 0.5,
    },
    "vietnamese": {"vi": 1},
    "cyrillic": {"ru": 6, "uk": 3, "bg": 1, "mk": 1},
    "greek": {"el": 1},
    "hangul": {"ko": 1},
    "chinese": {"zh": 1},
    "japanese": {"ja": 1},
    UNKNOWN: {"ar": 3, "he": 3, "hi": 2, "th": 2, "ka": 1, "hy": 1},
}  # fmt: skip
# wordfreq has no list for these, and the recogniser only has to notice them.
_LETTERS_OF = {"th": (0xE01, 0xE39), "ka": (0x10D0, 0x10F0), "hy": (0x561, 0x586)}
_LISTED = 30_000
_FLATTENING = 0.45  # of the words' frequencies, so that rare letters are seen too
_HARD_ACCENTS = re.compile("[\u0300-\u036f]{2}|[\u0303\u0309]")  # stacked, a tilde or a hook
_FIGURES = (
    "9", "99", "99", "999", "9999", "9,999", "99.9%", "+99%", "-9.9%", "99:99", "9:99 PM", "¤99",
    "¤999", "¤9.99", "¤9,999", "¤99,999", "+ ¤ 999", "- ¤ 9,999", "-¤99.99", "99,99 ¤", "9 999 ¤",
    "99.999¤", "99/99/9999", "9999-99-99", "99.99.9999", "(99)", "#A9A999", "#AA-999999", "v9.9.9",
    "9.9k", "99 GB", "9/99", "99°", "9×", "AA999", "99–99", "+9 (999) 999-9999", "**** 9999", "9+",
    "•••• 9999", "9999 9999", "№ 99", "9 m²", "9½", "±9", "A", "a", "AA", "9a", "9 / 9", "© 9999",
)  # fmt: skip
# As on badges and avatars, where a letter or two must be told from an icon.
_SHORT = ("9", "9", "9", "9", "A", "A", "A", "A", "99", "AA", "$9", "$99", "¤9", "9%", "I a")
_MARKS = (
    *("{},", "{}.") * 6, *("{}:", "{}!", "{}?", "{}...", "({})", "{} &", "{} -", "{} /") * 2,
    "{}'s", "{}’s", '"{}"', "“{}”", "«{}»", "{} –", "{} —", "{} ·", "{} •", "{} |", "{};", "{}*",
    "@{}", "#{}", "[{}]", "{} >", "< {}", "+ {}", "{} →", "← {}", "{}®", "{}™", "¿{}?", "¡{}!",
    "{}-{}", "{}-{}", "{}/{}", "{}_{}", "{}@{}.com", "{}.{}", "{}={}", "{{{}}}", "~{}", "{}\\{}",
)  # fmt: skip


def phrase(kind: str, dice: Dice) -> list[str]:
    """Its words. `PICTURE` stands for an icon or an emoji."""
    if kind == PICTURES:
        return [PICTURE] * dice.choice([1, 1, 1, 2, 4])
    if kind == SHORT:
        return _filled(_SHORT, dice).split()
    if kind == FIGURES:
        words = _filled(_FIGURES, dice).split()
    else:
        words = _sentence(dice.weighted(LANGUAGES[kind]), dice)
        for other in (_filled(_FIGURES, dice), _word("en", dice).title()):
            if dice.chance(0.09):
                place = dice.randint(0, len(words))
                words[place:place] = other.split()
    if dice.chance(0.12):
        words.insert(dice.choice([0, 0, len(words), dice.randint(0, len(words))]), PICTURE)
    return words


def _sentence(language: str, dice: Dice) -> list[str]:
    count = dice.weighted({1: 8, 2: 7, 3: 3, 4: 1, 7: 0.5}) + (language in ("vi", "ko"))
    words = [_word(language, dice) for _ in range(count)]
    case = dice.weighted({"sentence": 4, "title": 2, "lower": 2.5, "upper": 1.5})
    if case == "upper":
        words = [_capitals(word, language) for word in words]
    elif case != "lower":
        titled = len(words) if case == "title" else 1
        words[:titled] = [word.capitalize() for word in words[:titled]]
    if dice.chance(0.22):
        place = dice.randrange(count)
        marked = dice.choice(_MARKS).format(words[place], _word(language, dice))
        words[place : place + 1] = marked.split()
    return words


def _capitals(word: str, language: str) -> str:
    if language == "el":  # its capitals drop their accents
        word = unicodedata.normalize(
            "NFC", unicodedata.normalize("NFD", word).replace("\u0301", "")
        )
    return word.upper()


def _filled(patterns: Sequence[str], dice: Dice) -> str:
    choices = {
        "9": string.digits + "01",
        "A": string.ascii_uppercase,
        "a": string.ascii_lowercase,
        "¤": CURRENCIES + "$$",
    }
    return "".join(dice.choice(choices.get(sign, sign)) for sign in dice.choice(patterns))


def _word(language: str, dice: Dice) -> str:
    if ends := _LETTERS_OF.get(language):
        return "".join(chr(dice.randint(*ends)) for _ in range(dice.randint(3, 9)))
    words, weights = _listed(language)
    return dice.choices(words, cum_weights=weights)[0]


@cache
def _listed(language: str) -> tuple[Sequence[str], list[float]]:
    """The language's words in its own script, and their cumulative weights."""
    known = set(alphabets())
    is_latin = language in LANGUAGES["latin"] or language in ("en", "vi")
    is_spelled = language not in LANGUAGES[UNKNOWN] and language not in ("zh", "ja")
    weights = {}
    for word, frequency in list(wordfreq.get_frequency_dict(language, "small").items())[:_LISTED]:
        word = re.sub("σ$", "ς", word)  # wordfreq folds the case
        if re.search(r"[\d_.']" if is_latin else "[ -~]", word):
            continue
        if known.issuperset(shapes_of(word + word.upper())) if is_spelled else word[0].isalpha():
            weights[word] = frequency**_FLATTENING * (1 if language == "en" else _interest(word))
    return list(weights), list(accumulate(weights.values()))


def _interest(word: str) -> float:
    """A plain word teaches no more than English does, and some accents are hard to tell apart."""
    if word.isascii():
        return 0.25
    return 4 if _HARD_ACCENTS.search(unicodedata.normalize("NFD", word)) else 1
