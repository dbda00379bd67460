"""Find where each letter of a label is, by forced alignment.

A label has one box however many lines it holds. Each way to split it is read, and the one that
spells the label best is kept.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import batched, islice

import numpy as np
import torch

from wirelift.reading.handwriting import crops
from wirelift.reading.handwriting.crops import Area
from wirelift_training.handwriting.alphabet import INDEX, LETTERS
from wirelift_training.handwriting.photos import Entry, Line
from wirelift_training.handwriting.samples import nearest_width
from wirelift_training.ppocr import Recogniser

# In nats.
_MOST_COST_OF_ONE_LINE, _MOST_COST_OF_SEVERAL = 4.5, 2.2  # for each letter
_LINE_BREAK = 3.0
_LETTER_REACH = 0.7  # line heights from a line's last letter's centre to its end
_OTHER_CASE = [INDEX.get(letter.swapcase(), index) for index, letter in enumerate(LETTERS)]
_BREAK = np.where(np.arange(len(LETTERS)) <= INDEX[" "], 0, -30).astype(np.float32)[None]


@torch.no_grad()
def read_lines(
    model: Recogniser, lines: Sequence[tuple[np.ndarray, Area]], device: str
) -> list[np.ndarray]:
    """For each patch and line in it, the letters' log probabilities at each step."""
    by_width = defaultdict(list)
    frames: dict[int, np.ndarray] = {}
    for index, (_, line) in enumerate(lines):
        by_width[nearest_width(crops.strip_width(line))].append(index)
    for width, indices in by_width.items():
        for batch in batched(indices, 128):
            strips = [
                crops.as_ink(crops.cut(patch, crops.around_line(line), width, crops.STRIP_HEIGHT))
                for patch, line in (lines[index] for index in batch)
            ]
            logs = model(torch.from_numpy(np.stack(strips)[:, None]).to(device))
            frames.update(zip(batch, logs.cpu().numpy(), strict=True))
    return [frames[index] for index in range(len(lines))]


def align(entries: Sequence[Entry], model: Recogniser, device: str) -> None:
    """Give each entry its `lines`, unless no split spells it well enough."""
    for entry in entries:
        entry.lines = [] if entry.is_writing else [Line(entry.box, entry.text)]
    written = [entry for entry in entries if entry.is_writing]
    areas = [(e.patch, area) for e in written for split in e.splits for area in split]
    read = iter(read_lines(model, areas, device))
    trials = [(e, split, list(islice(read, len(split)))) for e in written for split in e.splits]
    trials.sort(key=lambda trial: sum(map(len, trial[2])))
    least: dict[int, float] = {}
    for batch in batched(trials, 64):
        joined = [
            np.concatenate([x for line in frames for x in (line, _BREAK)]) for *_, frames in batch
        ]
        paths = best_paths(joined, [entry.text for entry, *_ in batch])
        for (entry, split, frames), (cost, steps) in zip(batch, paths, strict=True):
            most = _MOST_COST_OF_SEVERAL if len(split) > 1 else _MOST_COST_OF_ONE_LINE
            total = cost + _LINE_BREAK * len(split)
            if total < least.get(id(entry), math.inf):
                least[id(entry)] = total
                is_good = cost < most * (len(entry.text) + 2)
                entry.lines = _lines(entry.text, split, frames, steps) if is_good else []


def best_paths(
    frames: Sequence[np.ndarray], texts: Sequence[str]
) -> Iterator[tuple[float, np.ndarray]]:
    """Viterbi's cost for each text, letter case apart, and the step of each of its letters."""
    length, states = max(map(len, frames)), 2 * max(map(len, texts)) + 1
    logs = np.full((length, len(texts), states), -1e4, np.float32)
    skips = np.full((len(texts), states), -1e4, np.float32)
    for row, (own, text) in enumerate(zip(frames, texts, strict=True)):
        path = np.zeros(2 * len(text) + 1, int)
        path[1::2] = [INDEX[letter] for letter in text]
        others = np.take(_OTHER_CASE, path)
        logs[: len(own), row, : len(path)] = np.maximum(own[:, path], own[:, others])
        logs[len(own) :, row, len(path) - 1] = 0  # wait in the last blank
        skips[row, 2 : len(path)][path[2:] != path[:-2]] = 0
    scores = np.full((len(texts), states + 2), -1e4, np.float32)
    scores[:, 2] = 0
    moves = np.zeros(logs.shape, np.int8)
    for step in range(length):
        stay, advance, skip = scores[:, 2:], scores[:, 1:-1], scores[:, :-2] + skips
        best = np.maximum(np.maximum(stay, advance), skip)
        moves[step] = (best > stay) * (1 + (best > advance))
        scores[:, 2:] = best + logs[step]
    rows, ends = np.arange(len(texts)), np.array([2 * len(text) for text in texts])
    state, visited = ends, np.zeros((length, len(texts)), int)
    for step in reversed(range(length)):
        visited[step] = state
        state = np.maximum(state - moves[step, rows, state], 0)
    for row, end in enumerate(ends):
        first, last = (
            np.searchsorted(visited[:, row], np.arange(1, end, 2), side)
            for side in ("left", "right")
        )
        yield -float(scores[row, end + 2]), (first + last) / 2


def _lines(text: str, split: list[Area], frames: list[np.ndarray], steps: np.ndarray) -> list[Line]:
    lines, start = [], 0
    for area, own in zip(split, frames, strict=True):
        places = np.flatnonzero((steps >= start) & (steps < start + len(own)))
        letters = [place for place in places if text[place] != " "]
        if not letters:
            return []
        span = slice(letters[0], letters[-1] + 1)
        centres = ((steps[span] - start) / len(own) - 0.5) * crops.around_line(area).width
        if len(split) > 1:
            left = max(centres[0] - _LETTER_REACH * area.height, -area.width / 2)
            right = min(centres[-1] + _LETTER_REACH * area.height, area.width / 2)
            shift = (left + right) / 2
            x, y = area.x + shift * math.cos(area.angle), area.y + shift * math.sin(area.angle)
            area, centres = area._replace(x=x, y=y, width=max(right - left, 2)), centres - shift
        lines.append(Line(area, text[span], tuple(centres.tolist())))
        start += len(own) + len(_BREAK)
    return lines
