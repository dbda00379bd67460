"""The print recogniser writes shapes: a Latin, a Cyrillic and a Greek "o" are one to it.

A word's other letters say which script it is in, or else the words around it do.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache

# What the recogniser writes all along a stretch that its alphabets can't spell.
PICTURE = "\ufffc"  # an icon or an emoji
IDEOGRAPHS = "\u3013"  # Chinese or Japanese, which its other head reads
UNKNOWN_SCRIPT = "\ufffd"

_LATIN, _CYRILLIC, _GREEK = "LATIN", "CYRILLIC", "GREEK"  # as Unicode's names begin
# For each script, its letters that are written as another's, and those others.
_TWINS = {
    _LATIN: ("", ""),
    _CYRILLIC: ("АВЕЁЅІЇЈКМНОРСТХаеёѕіїјорсух", "ABEËSIÏJKMHOPCTXaeësiïjopcyx"),
    _GREEK: ("ΑΒΕΖΗΙΪΚΜΝΟΡΤΥΧΓΠΦοόκ", "ABEZHIÏKMNOPTYXГПФoóк"),
}
# Letters that many fonts draw almost alike. They are swapped only to make a word of one script.
_NEAR_TWINS = {
    _LATIN: ("kYµΩπ", "кУμΩπ"),
    _CYRILLIC: ("кУІфтигп", "kYlφτurπ"),
    _GREEK: ("κΙνυτφαπρχ", "klvuтфaпpx"),
}
_SHAPES = {ord(a): b for twins in _TWINS.values() for a, b in zip(*twins, strict=True)}
_WORD = re.compile(r"[^\W\d_\u1100-\uffef]+")
# Most fonts draw "I" as "l". Hardly a word starts with "ln" or "lm", and only a litre is "l" alone.
_CAPITAL_I = re.compile(r"(?<!\S)(?<!\d )l(?=[nm]|\s|$)")
_LEAST_VOTES = 2  # words, for a page to be in another script than Latin


def shapes_of(text: str) -> str:
    return text.translate(_SHAPES)


def is_of_mixed_scripts(shapes: str) -> bool:
    """Such a word is a misreading, often of a script that the recogniser lacks."""
    return not all(_spellings(word) for word in _WORD.findall(shapes))


def in_own_scripts(lines: Sequence[str]) -> list[str]:
    """Spell a page's lines, which are given as shapes. Each keeps its length."""
    votes = [_votes(line) for line in lines]
    page = sum(votes, Counter({_LATIN: _LEAST_VOTES - 1}))

    def spelled(line: str, own: Counter[str]) -> str:
        def word(match: re.Match[str]) -> str:
            ways = _spellings(match[0]) or {_LATIN: match[0]}
            return ways[max(ways, key=lambda script: (own[script], page[script]))]

        return _WORD.sub(word, _CAPITAL_I.sub("I", line))

    return [spelled(line, own) for line, own in zip(lines, votes, strict=True)]


def _votes(line: str) -> Counter[str]:
    """For each script, how many of the words can be in it alone."""
    spellings = map(_spellings, _WORD.findall(line))
    return Counter(next(iter(ways)) for ways in spellings if len(ways) == 1)


def _spellings(word: str) -> dict[str, str]:
    """By script, Latin first."""
    for nearly in (False, True):
        tried = {script: [_in(script, shape, nearly) for shape in word] for script in _TWINS}
        if whole := {script: "".join(letters) for script, letters in tried.items() if all(letters)}:
            return whole
    return {}


@cache
def _in(script: str, shape: str, nearly: bool) -> str:
    """The script's letter of that shape, or "" if it has none."""
    own_script = unicodedata.name(shape, "").partition(" ")[0]
    if own_script == script or own_script not in _TWINS:
        return shape
    for letters, shapes in (_TWINS[script], _NEAR_TWINS[script])[: 1 + nearly]:
        if shape in shapes:
            return letters[shapes.index(shape)]
    return ""
