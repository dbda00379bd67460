"""Train the recogniser and the line finder together, for a given time."""

import copy
import multiprocessing
import random
import re
import time
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from queue import Empty

import cv2
import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from wirelift.reading.handwriting.crops import STRIP_HEIGHT, around_line, as_ink, cut
from wirelift.reading.handwriting.symbols import OTHER_SCRIPT
from wirelift_training.data.wireframes import read_wireframes
from wirelift_training.handwriting.alignment import align, read_lines
from wirelift_training.handwriting.alphabet import INDEX, LETTERS
from wirelift_training.handwriting.glyphs import read_font
from wirelift_training.handwriting.line_finder import LineFinder, line_finder_loss
from wirelift_training.handwriting.photos import Entry, Line, entries_of
from wirelift_training.handwriting.phrases import Phrases
from wirelift_training.handwriting.recipes import Recipe
from wirelift_training.handwriting.samples import Blocks, Samples, Strips, unpacked
from wirelift_training.handwriting.wear import distorted
from wirelift_training.ppocr import Recogniser, from_print_model
from wirelift_training.safetensors_files import save_weights

WEIGHTS_FILE = "handwriting.safetensors"
_LINE_FINDER_RATE = 3e-3
_WARMUP_STEPS, _DECAYING_SHARE = 150, 0.7
# Batches of different widths have different statistics, so the run ends with those of inference.
_FROZEN_NORMS_SHARE = 0.15
_REALIGNED_AT = 0.15  # of the time
_REPORTS = 10
_KEPT_BATCHES = 600


class Networks(nn.Module):
    def __init__(self, recogniser: Recogniser | None = None) -> None:
        super().__init__()
        self.recogniser, self.line_finder = recogniser or Recogniser(len(LETTERS)), LineFinder()

    @classmethod
    def load(cls, path: Path) -> "Networks":
        networks = cls()
        networks.load_state_dict(load_file(path))
        return networks.eval()

    def save(self, path: Path) -> None:
        save_weights(self, {"letters": LETTERS}, path)


def first_networks(photos: Path) -> Networks:
    """The print model, with its batch norms set on a sample of the photos' texts."""
    sample = read_wireframes(photos / "train")[::22]
    entries = [entry for photo in sample for entry in entries_of(0, photo)][::6]
    strips = [as_ink(cut(e.patch, around_line(e.box), 144, STRIP_HEIGHT)) for e in entries]
    inks = torch.from_numpy(np.stack(strips)[:, None])
    return Networks(from_print_model(LETTERS, inks))


def train(
    networks: Networks,
    photos: Path,
    fonts: Sequence[Path],
    words: Mapping[str, Sequence[str]],
    out: Path,
    *,
    seconds: float,
    recipe: Recipe,
    workers: int,
    device: str,
) -> None:
    """`photos` holds `train` and `val`. The time includes reading them."""
    deadline = time.monotonic() + seconds
    cv2.setNumThreads(0)
    written = "".join(word for own in words.values() for word in own)
    letters = {*LETTERS[2:], *written, *written.upper()} - {OTHER_SCRIPT}
    with multiprocessing.get_context("fork").Pool(workers) as pool:
        taught, held_out = (
            [e for own in pool.starmap(entries_of, enumerate(wireframes), 1) for e in own]
            for wireframes in (read_wireframes(photos / split) for split in ("train", "val"))
        )
        glyphs = pool.map(partial(read_font, letters=letters), fonts, 1)
    phrases = Phrases([entry.text for entry in taught if entry.is_writing], words)
    out.mkdir(parents=True, exist_ok=True)
    networks.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    averaged = copy.deepcopy(networks).eval()
    networks.train()
    if recipe.is_brief:
        networks.recogniser.eval().first_layers().requires_grad_(False)
    learners = {
        "recogniser": _Learner(networks.recogniser, averaged.recogniser, recipe.rate),
        "line_finder": _Learner(networks.line_finder, averaged.line_finder, _LINE_FINDER_RATE),
    }
    start, reports = time.monotonic(), 0
    # The labels are aligned again once the recogniser has learned to read handwriting.
    for until in (1,) if recipe.is_brief else (_REALIGNED_AT, 1):
        align(taught + held_out, averaged.recogniser, device)
        counts = Counter(len(entry.lines) for entry in taught if entry.is_writing)
        print(f"texts by their number of lines, 0 if unaligned: {sorted(counts.items())}")
        for batch, fresh in _batches(Samples(taught, glyphs, phrases, recipe), workers):
            progress = (time.monotonic() - start) / max(deadline - start, 1)
            _learn(learners, batch, progress, recipe.bend, device)
            if progress * _REPORTS >= reports + 1 or progress >= 1:
                reports += 1
                averaged.save(out / WEIGHTS_FILE)
                losses = "  ".join(f"{name} {own.report()}" for name, own in learners.items())
                right = words_right(averaged.recogniser, held_out, device)
                print(f"{time.strftime('%X')}  {losses}  new strips {fresh}  val words {right:.3f}")
            if progress >= until:
                break


def _learn(
    learners: Mapping[str, "_Learner"],
    batch: Strips | Blocks,
    progress: float,
    bend: float,
    device: str,
) -> None:
    ink = unpacked(torch.from_numpy(batch.ink).to(device)[:, None].float())
    if isinstance(batch, Strips):
        learner = learners["recogniser"]
        loss = _ctc_loss(learner.outputs(distorted(ink, bend)), batch.texts)
    else:
        learner, heights = learners["line_finder"], torch.from_numpy(batch.heights).to(device)
        loss = line_finder_loss(learner.outputs(distorted(ink, 0)), heights)
    learner.learn(loss, progress)


def words_right(model: Recogniser, entries: Sequence[Entry], device: str) -> float:
    """With no vocabulary, and with the lines as the labels split them."""
    lines = [
        (entry.patch, line)
        for entry in entries
        if entry.is_writing
        for line in entry.lines or [Line(entry.box, entry.text)]
    ]
    frames = read_lines(model, [(patch, line.area) for patch, line in lines], device)
    right = total = 0
    for (_, line), logs in zip(lines, frames, strict=True):
        best = logs.argmax(axis=1)
        read = "".join(LETTERS[letter] for letter in best[np.diff(best, prepend=0) != 0])
        true, found = (Counter(re.findall(r"\w+", text.casefold())) for text in (line.text, read))
        right, total = right + (true & found).total(), total + true.total()
    return right / max(total, 1)


class _Learner:
    def __init__(self, model: nn.Module, averaged: nn.Module, rate: float) -> None:
        self._model, self._rate, self._steps = model, rate, 0
        self._parameters = list(model.parameters())
        self._losses: list[Tensor] = []
        groups = [
            {"params": [p for p in self._parameters if p.ndim > 1], "weight_decay": 0.05},
            {"params": [p for p in self._parameters if p.ndim <= 1], "weight_decay": 0},
        ]
        self._optimizer = torch.optim.AdamW(groups, rate, (0.9, 0.98))
        self._means, self._values = (
            [value for value in part.state_dict().values() if value.is_floating_point()]
            for part in (averaged, model)
        )

    def outputs(self, ink: Tensor) -> Tensor:
        with torch.autocast(ink.device.type, torch.bfloat16, enabled=ink.is_cuda):
            return self._model(ink)

    def learn(self, loss: Tensor, progress: float) -> None:
        self._steps += 1
        factor = min(self._steps / _WARMUP_STEPS, 1, max(1 - progress, 0) / _DECAYING_SHARE)
        for group in self._optimizer.param_groups:
            group["lr"] = self._rate * factor
        self._optimizer.zero_grad()
        loss.backward()
        if nn.utils.clip_grad_norm_(self._parameters, 2).isfinite():
            self._optimizer.step()
        torch._foreach_lerp_(self._means, self._values, max(0.004, 9 / (self._steps + 10)))
        self._losses.append(loss.detach())
        if progress > 1 - _FROZEN_NORMS_SHARE:
            for layer in self._model.modules():
                if isinstance(layer, nn.BatchNorm2d):
                    layer.eval()

    def report(self) -> str:
        losses, self._losses = self._losses, []
        return f"step {self._steps} loss {float(sum(losses)) / max(len(losses), 1):.3f}"


def _ctc_loss(logs: Tensor, texts: Sequence[str]) -> Tensor:
    letters = torch.tensor([INDEX[x] for text in texts for x in text], dtype=torch.long)
    lengths = torch.tensor([len(text) for text in texts])
    steps = torch.full_like(lengths, logs.shape[1])
    total = functional.ctc_loss(
        logs.transpose(0, 1), letters.to(logs.device), steps, lengths, 0, "sum", zero_infinity=True
    )
    return total / (len(letters) + len(texts))


def _batches(samples: Samples, workers: int) -> Iterator[tuple[Strips | Blocks, int]]:
    """Batches, and how many strips have been made. A GPU that would wait gets a recent batch."""
    context = multiprocessing.get_context("fork")
    queue = context.Queue(4 * workers)

    def make(seed: int) -> None:
        for batch in samples.batches(seed):
            queue.put(batch)

    makers = [context.Process(target=make, args=(random.getrandbits(64),)) for _ in range(workers)]
    recent: deque[Strips | Blocks] = deque(maxlen=_KEPT_BATCHES)
    fresh = 0
    for maker in makers:
        maker.daemon = True
        maker.start()
    try:
        while True:
            try:
                batch = queue.get(block=len(recent) < 20)
            except Empty:
                batch = random.choice(recent)
            else:
                recent.append(batch)
                fresh += len(batch.ink) * isinstance(batch, Strips)
            yield batch, fresh
    finally:
        for maker in makers:
            maker.kill()
