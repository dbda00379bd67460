"""PP-OCRv6's backbone, unchanged, under two heads: its own, and ours for alphabets."""

import unicodedata
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from wirelift_training.ppocr import Neck, Recogniser, from_print_model, print_model_letters
from wirelift_training.printed.alphabet import is_hangul

_DEEP, _DETAIL, _HIDDEN = 384, 4 * 192 + 384, 224
_LEAST_DEVIATION = 1e-3


class Backbone(nn.Module):
    """From ink [strips, 1, height, width] to two sets of features, each [strips, steps, channels].

    `deep` is all that the original's neck sees. `detail` keeps where in the line's height each
    stroke lies, which accents and Hangul need.
    """

    def __init__(self, original: Recogniser) -> None:
        super().__init__()
        self.original = original

    def forward(self, ink: Tensor) -> tuple[Tensor, Tensor]:
        middle, deep = self.original.features(ink)
        detail = torch.cat([middle.flatten(1, 2), deep[:, :, 0] - deep[:, :, -1]], 1)
        return deep.mean(2).transpose(1, 2), detail.transpose(1, 2)


class OriginalHead(nn.Module):
    """From `deep` to probabilities [strips, steps, letters]."""

    def __init__(self, original: Recogniser) -> None:
        super().__init__()
        self.original = original

    def forward(self, deep: Tensor) -> Tensor:
        return self.original.letters(self.original.steps(_as_row(deep))).softmax(2)


class AlphabetsHead(Neck):
    """A tuned copy of the original's neck. From both sets of features to probabilities.

    A letter's score is its own plus its parts', so that what is learned of an accent or of a
    Hangul vowel holds for every letter that has it.
    """

    has_part: Tensor
    mean: Tensor
    deviation: Tensor

    def __init__(self, letters: Sequence[str], original: Recogniser | None = None) -> None:
        super().__init__()
        original = original or Recogniser(len(letters))
        self.skip, self.reduce, self.local = original.skip, original.reduce, original.local
        self.attend, self.letters = original.attend, original.letters
        parts = [_parts_of(letter) for letter in letters]
        names = sorted({name for own in parts for name in own})
        has_part = torch.tensor([[float(name in own) for name in names] for own in parts])
        self.register_buffer("has_part", has_part, persistent=False)
        self.register_buffer("mean", torch.zeros(_DETAIL))
        self.register_buffer("deviation", torch.ones(_DETAIL))
        self.hidden = nn.Sequential(nn.Linear(_DETAIL, _HIDDEN), nn.GELU())
        self.correction = nn.Linear(_HIDDEN, _DEEP, bias=False)
        self.parts = nn.Linear(_HIDDEN + self.letters.in_features, len(names))
        for weight in (self.correction.weight, *self.parts.parameters()):
            nn.init.zeros_(weight)

    @classmethod
    def from_print_model(cls, letters: Sequence[str], inks: Tensor) -> "AlphabetsHead":
        """A new letter starts as its base, where the original has that."""
        known = set(print_model_letters())
        starts = [x if x in known else unicodedata.normalize("NFD", x)[0] for x in letters]
        original = from_print_model(starts, inks)
        head = cls(letters, original)
        with torch.no_grad():
            deviation, mean = torch.std_mean(Backbone(original)(inks)[1], (0, 1))
        head.mean, head.deviation = mean, deviation.clamp(min=_LEAST_DEVIATION)
        return head

    def forward(self, deep: Tensor, detail: Tensor) -> Tensor:
        return self.scores(deep, detail, slice(None)).softmax(2)

    def scores(self, deep: Tensor, detail: Tensor, rows: Tensor | slice) -> Tensor:
        """Of the letters in `rows`."""
        hidden = self.hidden((detail - self.mean) / self.deviation)
        steps = self.steps(_as_row(deep + self.correction(hidden)))
        parts = self.parts(torch.cat([hidden, steps], 2))
        own = functional.linear(steps, self.letters.weight[rows], self.letters.bias[rows])
        return own + parts @ self.has_part[rows].T


def _as_row(features: Tensor) -> Tensor:
    return features.transpose(1, 2).unsqueeze(2)


def _parts_of(letter: str) -> set[str]:
    if not letter or letter.isascii():
        return set()
    base, *marks = list(unicodedata.normalize("NFD", letter))
    script = unicodedata.name(letter).split()[0] if letter.isalpha() else "SIGN"
    if is_hangul(letter):
        return {script, base, *marks, f"{len(marks)} after the first"}
    return {script, *marks}
