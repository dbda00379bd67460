"""The letters of each of the recogniser's two heads. Letter 0 is CTC's blank."""

import string
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache

import wordfreq

from wirelift.reading.text.scripts import IDEOGRAPHS, PICTURE, UNKNOWN_SCRIPT, shapes_of

CURRENCIES = "$€£¥₹₩₽₺₴₫₱₦฿₪¢"
_SIGNS = "¡¿«»©®™°±×•·–—’“”→←½²№§"
_LATIN = "àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþāăąćčďđēėęěğģīįķĺļľłńņňőœŕřśşšťūůűųźżžșț"
_VIETNAMESE = "ơưĩũạảấầẩẫậắằẳẵặẹẻẽếềểễệỉịọỏốồổỗộớờởỡợụủứừửữựỳỵỷỹ"
_CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґјљњћђџѕ"
_GREEK = "αβγδεζηθικλμνξοπρστυφχψωάέήίόύώϊϋ"
_SYLLABLES = 1200  # of Hangul: all but 0.03% of what is written
_NATIONAL_SETS = ("gb2312", "shift_jis", "big5")
_FIRST_RARE_BIG5 = b"\xc9\x40"


@cache
def alphabets() -> list[str]:
    """Hangul comes last."""
    small = _LATIN + _VIETNAMESE + _CYRILLIC + _GREEK
    plain = " " + string.ascii_letters + string.digits + string.punctuation
    shapes = shapes_of(plain + _SIGNS + CURRENCIES + small + small.upper() + "ßıİς")
    return ["", PICTURE, IDEOGRAPHS, UNKNOWN_SCRIPT, *dict.fromkeys(shapes), *_syllables()]


def is_hangul(letter: str) -> bool:
    return "가" <= letter <= "힣"


def _syllables() -> list[str]:
    counts: Counter[str] = Counter()
    for word, frequency in wordfreq.get_frequency_dict("ko").items():
        counts.update(dict.fromkeys(filter(is_hangul, word), frequency))
    return sorted(syllable for syllable, _ in counts.most_common(_SYLLABLES))


def in_east_asian_use(known: Sequence[str]) -> list[str]:
    """Of the original's letters, those in the common sets of China, Japan and Taiwan, and ours."""
    ours = set(alphabets())

    def is_used(letter: str) -> bool:
        if letter in ours:
            return True
        if unicodedata.category(letter) == "So":
            return False
        simplified, japanese, traditional = (letter.encode(s, "ignore") for s in _NATIONAL_SETS)
        return bool(simplified or japanese) or b"" < traditional < _FIRST_RARE_BIG5

    return list(filter(is_used, known))
