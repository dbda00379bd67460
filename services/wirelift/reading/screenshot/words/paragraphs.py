"""Join lines that are set alike into texts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from statistics import median

import numpy as np

from wirelift.core.geometry import bounds, shared_areas, xyxy_of
from wirelift.core.limits import MAX_RUNS, MAX_TEXT_LENGTH
from wirelift.core.looks import Run
from wirelift.core.tree import CENTER, LEFT, RIGHT, Box, Component, Style
from wirelift.reading.pixels import distance, rgb_of
from wirelift.reading.screenshot.words.lettering import BOLD, SetLine

_SAME_COLOR = 40
_SAME_WEIGHT = 0.8  # in boldness
_SIZES = 0.85, 1.18  # of the line above
_GAPS = -0.2, 1.1  # below the line above, in its size
# Without a detected box to say so, a line is taken to have wrapped only if it is long.
_WRAPPED_WORDS = 4
_CLEAR_WEIGHT = 0.4  # in boldness, from where bold begins


def paragraphs(
    lines: Sequence[SetLine], part: Component | None, others: np.ndarray
) -> list[Component]:
    """`part` is what the detector found there. No text's box may cover one of the `others`."""
    blocks: list[list[SetLine]] = []
    open_blocks: list[list[SetLine]] = []
    for line in sorted(lines, key=lambda line: line.box.y):
        followed = (b for b in open_blocks if _follows(line, b[-1]))
        fitting = (
            b for b in followed if _is_in_limits([*b, line]) and _is_clear([*b, line], others)
        )
        if block := next(fitting, None):
            block.append(line)
        else:
            blocks.append(block := [line])
        open_blocks = [b for b in open_blocks if b is not block]
        if part or len(line.text.split()) >= _WRAPPED_WORDS:
            open_blocks.append(block)
    return [_component(part or Component("", "text", block[0].box), block) for block in blocks]


def _follows(line: SetLine, above: SetLine) -> bool:
    return (
        _GAPS[0] < (line.box.y - above.box.bottom) / above.size < _GAPS[1]
        and line.box.x < above.box.right
        and above.box.x < line.box.right
        and _SIZES[0] < line.size / above.size < _SIZES[1]
        and (abs(line.boldness - above.boldness) < _SAME_WEIGHT or len(line.runs + above.runs) > 2)
        and any(_is_same_color(a.color, b.color) for a in line.runs for b in above.runs)
    )


def _is_same_color(a: str, b: str) -> bool:
    return a == b or bool(distance(rgb_of(a), rgb_of(b)) < _SAME_COLOR)


def _is_in_limits(block: list[SetLine]) -> bool:
    """A long listing is several texts. In a design, a space can become a run of its own."""
    length = sum(len(line.text) + 1 for line in block)
    return length <= MAX_TEXT_LENGTH and 2 * sum(len(line.runs) for line in block) <= MAX_RUNS


def _is_clear(block: list[SetLine], others: np.ndarray) -> bool:
    """Whether the box around the lines holds nothing else, which would be painted out with them."""
    own = xyxy_of(block)
    covered = shared_areas(bounds(own)[None], others)[0] - shared_areas(own, others).sum(axis=0)
    return not (covered > 0).any()


def _component(part: Component, lines: list[SetLine]) -> Component:
    letters: Counter[str] = Counter()
    for run in (run for line in lines for run in line.runs):
        letters[run.color] += len(run.text)
    style = Style(
        color=letters.most_common(1)[0][0],
        font_size=round(median(line.size for line in lines), 1),
        bold=sum(line.boldness for line in lines) / len(lines) > BOLD,
        align=_alignment(lines) if len(lines) > 1 else "",  # one line's box says all
    )
    box = Box.from_xyxy(*bounds(xyxy_of(lines)))
    text = "\n".join(line.text for line in lines)
    return replace(part, box=box, text=text, style=style, runs=_runs(lines, style))


def _alignment(lines: list[SetLine]) -> str:
    edges = np.array([(line.box.x, line.box.centre[0], line.box.right) for line in lines])
    return (LEFT, CENTER, RIGHT)[int((np.ptp(edges, axis=0) + np.array([0, 2, 2])).argmin())]


def _runs(lines: list[SetLine], style: Style) -> tuple[Run, ...]:
    """None if all of the text is as its style says."""
    pieces = []
    for line in lines:
        has_one_weight = len({run.bold for run in line.runs}) == 1
        for place, run in enumerate(line.runs, 1):
            ending = "\n" * (place == len(line.runs) and line is not lines[-1])
            color = "" if _is_same_color(run.color, style.color) else run.color
            is_near = abs(line.boldness - BOLD) < _CLEAR_WEIGHT
            bold = style.bold if has_one_weight and is_near else run.bold
            pieces.append((replace(run, text="", bold=bold, color=color), run.text + ending))
    joined = tuple(
        replace(look, text="".join(text for _, text in same))
        for look, same in groupby(pieces, lambda piece: piece[0])
    )
    return () if joined == (Run(joined[0].text, style.bold),) else joined
