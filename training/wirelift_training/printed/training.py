"""Train the alphabets' head. The backbone is frozen, so it sees each line only once."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from wirelift.models.runtime import Session
from wirelift.reading.text.strips import LOW, strip_of
from wirelift_training.dice import Dice
from wirelift_training.printed.alphabet import alphabets, is_hangul
from wirelift_training.printed.export import backbone_graph
from wirelift_training.printed.fonts import Fonts
from wirelift_training.printed.network import AlphabetsHead
from wirelift_training.printed.phrases import FIGURES, PICTURES, SHORT, UNKNOWN
from wirelift_training.printed.samples import Sample, samples
from wirelift_training.runs import Run, learning_rate_factor
from wirelift_training.safetensors_files import save_weights

WEIGHTS_FILE = "printed.safetensors"
_LINES_FILE = "lines.pt"
_KINDS = {
    "english": 19, "latin": 12, FIGURES: 17, "cyrillic": 14, "greek": 8, "vietnamese": 26,
    "hangul": 9, "chinese": 1.5, "japanese": 1.5, UNKNOWN: 3, PICTURES: 4, SHORT: 7,
}  # fmt: skip
_SQUEEZES = 0.68, 0.92
_BATCH_STEPS = 768  # the outputs of all of a batch's lines
_RATE, _NEW_RATE, _WARMUP = 8e-4, 2e-3, 100
_STRETCH_WEIGHT = 0.5
_SAMPLED_SYLLABLES = 24  # that a batch without Hangul is scored against
_FREE = -1


class Line(NamedTuple):
    deep: Tensor
    detail: Tensor
    label: str
    forced: Tensor  # each step's letter, where it lies in a stretch; else `_FREE`


def train(fonts: Path, out: Path, *, lines: int, epochs: int) -> None:
    cv2.setNumThreads(0)
    torch.manual_seed(0)
    dice, letters = Dice(0), alphabets()
    made = samples(_KINDS, Fonts(fonts, held_out=False), dice)
    inks = [strip_of(sample.ink, LOW, 0.8).ink for sample in islice(made, 48)]
    strips = torch.from_numpy(np.hstack(inks))[None, None]
    head = AlphabetsHead.from_print_model(letters, strips)
    out.mkdir(parents=True, exist_ok=True)
    if not (cache := out / _LINES_FILE).exists():
        seen = _seen(islice(made, lines), Session(backbone_graph()), dice)
        torch.save([[tuple(line) for line in alike] for alike in seen], cache)
        del seen
    groups = [[Line(*line) for line in alike] for alike in torch.load(cache, mmap=True)]
    batches = [batch for epoch in range(epochs) for batch in _batches(groups, Dice(epoch))]

    new = [*head.hidden.parameters(), *head.parts.parameters(), *head.letters.parameters()]
    tuned = [p for p in head.parameters() if not any(p is other for other in new)]
    optimizer = torch.optim.AdamW(
        [{"params": tuned}, {"params": new}], betas=(0.9, 0.98), weight_decay=0.02, fused=True
    )
    run = Run(out, head, optimizer, {"letters": letters})

    def save() -> None:
        save_weights(run.averaged, {"letters": letters}, out / WEIGHTS_FILE)

    head.eval()  # the batch norms stay as they are
    for step in run.steps(len(batches), save):
        factor = learning_rate_factor(step, len(batches), _WARMUP)
        for group, rate in zip(optimizer.param_groups, (_RATE, _NEW_RATE), strict=True):
            group["lr"] = rate * factor
        losses = _losses(head, batches[step], letters)
        run.learn(torch.stack(list(losses.values())).sum(), losses, 1)


def _seen(made: Iterator[Sample], backbone: Session, dice: Dice) -> list[list[Line]]:
    """The lines' features, grouped by their length and by whether they have Hangul."""
    rows = {letter: row for row, letter in enumerate(alphabets())}
    groups: dict[tuple[int, bool], list[Line]] = defaultdict(list)
    for count, sample in enumerate(made, 1):
        strip = strip_of(sample.ink, LOW, dice.uniform(*_SQUEEZES))
        features = backbone.run(ink=strip.ink[None, None])
        deep, detail = (torch.from_numpy(own[0]).half() for own in features)
        forced = torch.full((len(deep),), _FREE)
        for symbol, start, end in sample.stretches:
            forced[max(round(strip.step_at(start)), 0) : round(strip.step_at(end))] = rows[symbol]
        line = Line(deep, detail, sample.label, forced)
        groups[len(deep), any(map(is_hangul, sample.label))].append(line)
        if count % 2000 == 0:
            print(f"{time.strftime('%X')}  lines {count}", flush=True)
    return list(groups.values())


def _batches(groups: Sequence[Sequence[Line]], dice: Dice) -> list[Sequence[Line]]:
    batches: list[Sequence[Line]] = []
    for alike in groups:
        count = -(-len(alike) * len(alike[0].deep) // _BATCH_STEPS)
        shuffled = dice.sample(alike, len(alike))
        batches += [shuffled[start::count] for start in range(min(count, len(alike)))]
    return dice.sample(batches, len(batches))


def _losses(head: AlphabetsHead, batch: Sequence[Line], letters: list[str]) -> dict[str, Tensor]:
    rows, has_hangul = torch.arange(len(letters)), any(map(is_hangul, batch[0].label))
    if not has_hangul:  # most of the letters are syllables, and a sample of them will do
        first = next(row for row, letter in enumerate(letters) if is_hangul(letter))
        rows = torch.cat([rows[:first], torch.randint(first, len(letters), (_SAMPLED_SYLLABLES,))])
    deep, detail, labels, forced = zip(*batch, strict=True)
    logs = head.scores(torch.stack(deep).float(), torch.stack(detail).float(), rows).log_softmax(2)
    targets = torch.tensor([letters.index(letter) for label in labels for letter in label])
    lengths = torch.tensor([len(label) for label in labels])
    steps = torch.full_like(lengths, logs.shape[1])
    spelling = functional.ctc_loss(logs.transpose(0, 1), targets, steps, lengths, 0, "sum", True)
    stretches = functional.nll_loss(
        logs.flatten(0, 1), torch.cat(forced), ignore_index=_FREE, reduction="sum"
    )
    letter_count = _BATCH_STEPS / 3  # the same for all, so that a small batch counts for less
    return {
        "hangul" if has_hangul else "letters": spelling / letter_count,
        "stretches": _STRETCH_WEIGHT * stretches / letter_count,
    }
