"""Cut each family of parts into rows, columns and grids, with the groups that they need.

It is a recursive XY cut. Rows come first, as in a list or a table, except where a caption would be
parted from its picture, or where two columns plainly have nothing to do with each other.
"""

from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise

from wirelift.core.design import COLUMN, GRID, GROUP, ROW, TABLE_CELL
from wirelift.core.vocabulary import BARS, BUTTONS, FIELDS, PICTURES, SCREEN
from wirelift.design.inference.docking import dock_bars, gather_into_bars
from wirelift.design.inference.overlaps import BY_HAND, Slack, bands, part_from_floats
from wirelift.design.inference.parts import (
    ACROSS,
    DOWN,
    Part,
    bounds,
    gaps_between,
    group_of,
    is_table,
    kind_of,
)
from wirelift.design.inference.tables import with_tables

# In levels of groups. With their wrappers, they stay within a design's limit.
_DEEPEST, _HOLDER_DEPTH = 36, 2
_APART = 1.6  # times the gaps within groups, for the gaps between them
_GAP_NOISE = 4  # points
_TALLEST_ROW = 130  # points; of a list or a table
_LEAST_PAIRED = 0.6
_NARROWEST_CELL, _NARROWEST_DRAWN_CELL = 64, 32  # points
_MOST_GUTTERS_TRIED, _MOST_IN_A_LINE = 3, 8
_MARKS = PICTURES | {"icon"}


def group(screen: Part, slack: Slack) -> None:
    """Afterwards each part's children follow one another in its direction."""
    if slack is BY_HAND:
        gather_into_bars(screen)
    _Grouper(slack, slack is BY_HAND and screen.width > screen.height).family(screen, 0)


class _Grouper:
    def __init__(self, slack: Slack, is_a_drawn_page: bool) -> None:
        self._slack, self._is_a_drawn_page = slack, is_a_drawn_page

    def family(self, parent: Part, depth: int) -> None:
        if not parent.children:
            return
        if is_table(parent):
            for cell in (cell for row in parent.children for cell in row.children):
                self.family(cell, depth + _HOLDER_DEPTH)
            return
        if self._slack is not BY_HAND:
            parent.children = with_tables(parent.children)
        part_from_floats(parent, self._slack)
        for part in (*parent.children, *parent.floats):
            is_host = bool(part.floats)  # its own family is settled, and its one child's isn't
            for inner in (*part.children, *part.floats) if is_host else (part,):
                self.family(inner, depth + _HOLDER_DEPTH)
        bars = dock_bars(parent, self._slack) if parent.type == SCREEN else ([], [])
        if parent.children:
            whole = self._cut(parent.children, parent, depth)
            is_new = whole.is_loose and not whole.element.id and whole.direction != GRID
            # A screen that is all one list keeps it, so that the list can become a grid.
            is_list = parent.type == SCREEN and len({c.shape for c in whole.children}) == 1
            if is_new and not (any(bars) or is_list or parent.type == TABLE_CELL):
                parent.direction, parent.children = whole.direction, whole.children
            else:
                parent.children = [whole]
        if any(bars):
            body = parent.children[:1]
            if body and (body[0].direction == GRID or not body[0].is_loose):
                body = [group_of(body, COLUMN)]
            for part in body:
                part.grows = True
                part.y0 = min(part.y0, max((bar.y1 for bar in bars[0]), default=parent.y0))
                part.y1 = max(part.y1, min((bar.y0 for bar in bars[1]), default=parent.y1))
            parent.children = [*bars[0], *body, *bars[1]]

    def _bands(self, parts: Sequence[Part], axis: int) -> list[list[Part]]:
        return bands(parts, axis, self._slack)

    def _cut(self, parts: Sequence[Part], parent: Part, depth: int) -> Part:
        if len(parts) == 1:
            return parts[0]
        if depth >= _DEEPEST:
            parent.floats += parts[1:]
            return parts[0]
        rows, columns = self._bands(parts, DOWN), self._bands(parts, ACROSS)
        if len(rows) == len(columns) == 1:
            return self._untangled(parts, parent, depth)
        is_slanted_bar = self._slack is BY_HAND and parent.type in BARS and len(columns) > 2
        if len(rows) == 1 or is_slanted_bar:
            return self._row(columns, parent, depth)
        if sides := self._independent(columns, rows):
            return group_of([self._cut(side, parent, depth + 1) for side in sides], ROW)
        lines = [
            self._row(self._bands(band, ACROSS), parent, depth + 1)
            if is_joined
            else self._cut(band, parent, depth + 1)
            for band, is_joined in self._with_captions(rows)
        ]
        return self._nested(self._with_grids_joined(lines), DOWN, depth)

    def _row(self, columns: list[list[Part]], parent: Part, depth: int) -> Part:
        cells = [self._cut(column, parent, depth + 1) for column in columns]
        if not self._are_cells(cells):
            return self._nested(cells, ACROSS, depth)
        grid = group_of(cells, GRID)
        grid.columns, grid.is_loose = len(cells), False
        return grid

    def _independent(self, columns: list[list[Part]], rows: list[list[Part]]) -> list[list[Part]]:
        """The two sides of a gutter, if the rows that seem to cross it do so only by chance."""
        gutters = [min(p.x0 for p in b) - max(p.x1 for p in a) for a, b in pairwise(columns)]
        widest = sorted(range(len(gutters)), key=lambda k: -gutters[k])[:_MOST_GUTTERS_TRIED]
        for k in dict.fromkeys(widest[: self._is_a_drawn_page] + [0, 1][: len(gutters)] + widest):
            left = [part for column in columns[: k + 1] for part in column]
            right = [part for column in columns[k + 1 :] for part in column]
            lines = min(self._lines(left), self._lines(right))
            may_be_panes = self._is_a_drawn_page and lines > 2 and k == widest[0]
            if may_be_panes and self._are_two_panes(left, right):
                return [left, right]
            if lines < 2 or self._are_in_step(columns[k], columns[k + 1]):
                continue
            paired, crossing = self._paired(rows, set(left))
            are_long = lines > 3 and gutters[k] >= _NARROWEST_CELL
            if paired < _LEAST_PAIRED * (len(left) + len(right) if are_long else crossing):
                return [left, right]
        return []

    def _are_two_panes(self, left: list[Part], right: list[Part]) -> bool:
        """Neither is only captions or thumbnails for the other, and their lines don't match."""
        kinds = [{kind_of(part.element) for part in side} for side in (left, right)]
        has_boxes = all(own - {"text", "icon"} for own in kinds)
        narrower, wider = sorted(x1 - x0 for x0, _, x1, _ in map(bounds, (left, right)))
        are_panes = has_boxes and len(kinds[0]) > 1 and narrower > wider / 3
        return are_panes and self._lines(left) != self._lines(right)

    def _lines(self, parts: list[Part]) -> int:
        return len(self._bands(parts, DOWN))

    def _are_in_step(self, a: list[Part], b: list[Part]) -> bool:
        """Such as words, and the icons beside them."""
        counts = [self._lines(parts) for parts in (a, b, a + b)]
        return min(counts) > 2 and max(counts) - min(counts) <= 1

    def _paired(self, rows: list[list[Part]], left: set[Part]) -> tuple[int, int]:
        """How many parts are in true rows across a gutter, and in any that cross it."""
        paired = crossing = 0
        for row in rows:
            near, far = ([p for p in row if (p in left) == side] for side in (True, False))
            if near and far:
                is_low = max(p.y1 for p in row) - min(p.y0 for p in row) <= _TALLEST_ROW
                is_a_row = is_low or self._lines(near) == self._lines(far) == 1
                paired += len(row) * (is_a_row and self._are_level(near, far))
                crossing += len(row)
        return paired, crossing

    def _are_level(self, near: list[Part], far: list[Part]) -> bool:
        """Exact boxes that are meant as one row share their tops, middles or bottoms."""
        (_, a0, _, a1), (_, b0, _, b1) = bounds(near), bounds(far)
        apart = min(abs(a0 - b0), abs(a1 - b1), abs(a0 + a1 - b0 - b1) / 2)
        return self._slack is BY_HAND or apart <= _GAP_NOISE

    def _with_captions(self, rows: list[list[Part]]) -> list[tuple[list[Part], bool]]:
        """A row of captions joins the row of what they name, and a sloping line is made whole."""
        joined = [(rows[0], False)]
        for row, below in zip(rows[1:], [*rows[2:], []], strict=True):
            above = joined[-1][0]
            may_continue = len(row) > 1 and 1 < len(above) <= _MOST_IN_A_LINE * len(row)
            is_slanted = self._level(above, row) > self._level(row, below)
            if is_slanted or (may_continue and self._continues(above, row)):
                joined[-1] = (above + row, True)
            else:
                joined.append((row, False))
        return joined

    def _level(self, upper: list[Part], lower: list[Part]) -> float:
        """How far one reaches beside the other, in points, if a hand may have meant one line."""
        both = upper + lower
        if self._slack is not BY_HAND or not lower or len(both) > _MOST_IN_A_LINE:
            return 0
        columns = self._bands(both, ACROSS)
        reach = max(p.y1 for p in upper) - min(p.y0 for p in lower)
        if len(columns) == len(both):
            return max(reach + _GAP_NOISE, 0)
        # The first or the last of several lines beside a picture.
        for lone, others in ((upper, lower), (lower, upper)):
            pictures = [[p] for p in others if p.type in PICTURES]
            if len(lone) == 1 and lone[0].is_writing and any(p in columns for p in pictures):
                follows = lone is lower and any(self._is_next_line(p, lone[0]) for p in upper)
                return max(reach, 1) if follows or reach > lone[0].height / 4 else 0
        return 0

    def _is_next_line(self, above: Part, line: Part) -> bool:
        is_in_line = abs(above.x0 - line.x0) <= self._slack.same
        return above.is_writing and is_in_line and line.y0 - above.y1 <= self._slack.edge

    def _continues(self, above: list[Part], row: list[Part]) -> bool:
        below, columns, bonds = set(row), self._bands(above + row, ACROSS), 0
        for column in columns:
            uppers, lowers = ([p for p in column if (p in below) == side] for side in (False, True))
            bonds += bool(uppers and lowers) and self._are_bound(uppers, lowers)
        return bonds >= max(2, _LEAST_PAIRED * len(columns))

    def _are_bound(self, uppers: list[Part], lowers: list[Part]) -> bool:
        first, upper = min(uppers, key=lambda p: p.y0), max(uppers, key=lambda p: p.y1)
        lower = min(lowers, key=lambda p: p.y0)
        gap = lower.y0 - upper.y1
        if gap > self._slack.close:
            return False
        is_a_tile = first.type == "card" and not first.has_words
        is_named = is_a_tile or first.type in _MARKS | BUTTONS
        if is_named and lower.type not in PICTURES | {first.type}:
            return lower.is_writing or (first is not upper and first.type in _MARKS)
        if not (upper.is_writing and first is upper):
            return False
        is_another_style = lower.is_writing and upper.element.text_style != lower.element.text_style
        return lower.type in FIELDS | {"card"} or (
            is_another_style and gap <= self._slack.close / 3
        )

    def _untangled(self, parts: Sequence[Part], parent: Part, depth: int) -> Part:
        """No clear line parts them, so take the line that crosses the least."""
        options = []
        for axis in (DOWN, ACROSS):
            spans = [self._slack.core(part, axis) for part in parts]
            costs = [part.area * (1 + 20 * part.has_words) for part in parts]
            steps = sorted(
                [(end, -cost) for (_, end), cost in zip(spans, costs, strict=True)]
                + [(start, cost) for (start, _), cost in zip(spans, costs, strict=True)]
            )
            last_start = max(start for start, _ in spans)
            crossed = accumulate(change for _, change in steps)
            options += [
                (cost, -axis, line)
                for (line, change), cost in zip(steps, crossed, strict=True)
                if change < 0 and line <= last_start
            ]
        if not options:
            spread = [
                max(p.span(k)[0] for p in parts) - min(p.span(k)[0] for p in parts) for k in (0, 1)
            ]
            axis = DOWN if 2 * spread[DOWN] >= spread[ACROSS] else ACROSS
            ordered = sorted(parts, key=lambda part: sum(part.span(axis)))
            return group_of(ordered, COLUMN if axis == DOWN else ROW)
        _, axis, line = min(options)
        axis = -axis
        sides: tuple[list[Part], list[Part]] = ([], [])
        for part in parts:
            start, end = self._slack.core(part, axis)
            reach = min(line - start, end - line)
            if reach > self._slack.edge and self._slack is not BY_HAND:
                part.is_behind = not part.has_words
                parent.floats.append(part)
            else:
                sides[start + end > 2 * line].append(part)
        cut = [self._cut(side, parent, depth + 1) for side in sides if side]
        return group_of(cut, COLUMN if axis == DOWN else ROW) if len(cut) > 1 else cut[0]

    def _are_cells(self, cells: Sequence[Part]) -> bool:
        """Cards or pictures of one width, evenly spaced."""
        is_drawn = self._slack is BY_HAND
        are_tiles = is_drawn and len(cells) > 2 and all(cell.type in PICTURES for cell in cells)
        narrowest = _NARROWEST_DRAWN_CELL if are_tiles else _NARROWEST_CELL

        def is_cell(part: Part) -> bool:
            panels = (
                p for p in part.leaves() if not p.is_writing and p.type not in BUTTONS | FIELDS
            )
            return any(p.width >= max(0.7 * part.width, narrowest) for p in panels)

        slack, widths, gaps = (
            self._slack,
            [cell.width for cell in cells],
            gaps_between(cells, ACROSS),
        )
        is_alike = len({cell.shape for cell in cells}) == 1
        return (
            len(cells) > 1
            and all(map(is_cell, cells))
            and slack.are_equal(widths, max(widths) * (1.8 if is_alike and len(cells) > 2 else 1))
            and slack.are_equal(gaps, max(widths))
            and max(gaps) < (1 if is_drawn and is_alike else 0.7) * max(widths)
            and slack.are_equal([cell.y0 for cell in cells], 2 * max(c.height for c in cells))
        )

    def _with_grids_joined(self, lines: list[Part]) -> list[Part]:
        slack, joined = self._slack, lines[:1]
        for line in lines[1:]:
            grid, cells = joined[-1], line.children if line.direction == GRID else [line]
            last = grid.children[-grid.columns :]
            fits = (
                grid.direction == GRID
                and len(cells) <= grid.columns
                and not len(grid.children) % grid.columns
                and all(
                    slack.are_equal([a.x0, b.x0], 2 * a.width)
                    and slack.are_equal([a.width, b.width], 1.5 * a.width)
                    and kind_of(a.element) == kind_of(b.element)
                    for a, b in zip(last, cells, strict=False)
                )
                and (len(cells) == grid.columns or cells[0].shape == last[0].shape)
                and slack.are_equal([line.y0 - grid.y1, _line_gap(grid, line)], 2 * last[0].height)
                and line.y0 - grid.y1 < last[0].height
            )
            if fits:
                grid.children, grid.y1 = grid.children + cells, line.y1
            else:
                joined.append(line)
        return joined

    def _nested(self, parts: list[Part], axis: int, depth: int) -> Part:
        """What is alike and evenly spaced belongs together, and then what is close."""
        direction = COLUMN if axis == DOWN else ROW
        if len(parts) > 2 and depth < _DEEPEST:
            runs = self._runs_of_like(parts, axis)
            if len(runs) > 1:
                parts = [group_of(run, direction) if len(run) > 1 else run[0] for run in runs]
                runs = self._runs_of_close(parts, axis)
                parts = [self._nested(run, axis, depth + 1) for run in runs] if runs else parts
        return group_of(parts, direction) if len(parts) > 1 else parts[0]

    def _runs_of_like(self, parts: list[Part], axis: int) -> list[list[Part]]:
        runs: list[list[Part]] = []
        for _, alike in groupby(parts, key=lambda part: part.shape):
            run = list(alike)
            gaps, first = gaps_between(run, axis), run[0]
            size = max(part.span(axis)[1] - part.span(axis)[0] for part in run)
            is_list = len(run) >= (3 if first.is_writing or first.type == GROUP else 2)
            is_list &= not first.is_writing or len({p.element.text_style for p in run}) == 1
            is_even = is_list and self._slack.are_equal(
                gaps, max(*gaps, 2 * size * (axis == DOWN or not first.has_words))
            )
            is_even = is_even and (axis == DOWN or len(run) > 2 or max(gaps) <= self._slack.close)
            runs += [run] if is_even else [[part] for part in run]
        return runs

    def _runs_of_close(self, parts: list[Part], axis: int) -> list[list[Part]]:
        gaps = [
            max(gap, 0) * _distance(a, b, axis) + _GAP_NOISE
            for gap, (a, b) in zip(gaps_between(parts, axis), pairwise(parts), strict=True)
        ]
        steps = [
            (b / a, a)
            for a, b in pairwise(sorted(gaps))
            if axis == DOWN or a <= 3 * self._slack.close
        ]
        ratio, widest = max(steps, default=(0, 0))
        if ratio < _APART:
            return []
        runs = [parts[:1]]
        for gap, part in zip(gaps, parts[1:], strict=True):
            if gap > widest:
                runs.append([])
            runs[-1].append(part)
        return runs


def _line_gap(grid: Part, line: Part) -> float:
    first, rest = grid.children[: grid.columns], grid.children[grid.columns :][: grid.columns]
    return min(cell.y0 for cell in rest or [line]) - max(cell.y1 for cell in first)


def _distance(a: Part, b: Part, axis: int) -> float:
    """A gap counts for less between a caption and what it names."""
    if axis == DOWN:
        is_bond = (a.is_writing and b.type in FIELDS) or (a.type in _MARKS and b.is_writing)
    else:
        is_bond = a.type in _MARKS and b.has_words
    return 0.5 if is_bond else 1
