"""Find tables: runs of rows whose contents leave the same gutters from top to bottom."""

from bisect import bisect, bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from statistics import median_low

from wirelift.core.copying import replace
from wirelift.core.design import COLUMN, GROUP, RIGHT, ROW, TABLE_CELL, TABLE_ROW, Element
from wirelift.design.inference.overlaps import EXACT, bands
from wirelift.design.inference.parts import ACROSS, Part, bounds, group_of

# In points.
_TALLEST_ROW = 130
_APART, _RAGGED = 12, 24  # between two rows of one table, and between their ends
_LEAST_GUTTER, _MOST_BEFORE = 10, 12  # of a gutter, this much goes to the cell after it
_LEAST_ITEMS = 3  # a list is a table from so many items, with as many columns of words


def with_tables(parts: Sequence[Part]) -> list[Part]:
    """Each table's rows give way to one part that holds them, and they hold cells."""
    rows = [part for part in parts if _may_be_a_row(part)]
    bare = _between_stripes(rows, parts)
    tables = [table for run in _runs([*rows, *bare]) if (table := _table_among(run))]
    taken = {part for table in tables for row in table.children for part in bare.get(row, [row])}
    return [part for part in parts if part not in taken] + tables


def _between_stripes(rows: list[Part], parts: Sequence[Part]) -> dict[Part, list[Part]]:
    """In a striped table only every other row shows. These are the rest, each with its parts."""
    stripes = sorted((row for row in rows if not row.is_loose), key=lambda row: row.y0)
    pairs = [(a, b) for a, b in pairwise(stripes) if abs(b.y0 - a.y1 - a.height) <= _APART / 2]
    if not pairs:
        return {}
    known, found = set(rows), {}
    others = sorted((part for part in parts if part not in known), key=lambda part: part.y0)
    (first, _), (_, last) = pairs[0], pairs[-1]
    slots = [(a, a.y1, b.y0) for a, b in pairs]
    slots += [(first, first.y0 - first.height, first.y0), (last, last.y1, last.y1 + last.height)]
    for stripe, top, bottom in slots:
        start, end = (bisect_left(others, y, key=lambda part: part.y0) for y in (top, bottom))
        inside = [
            part
            for part in others[start:end]
            if stripe.x0 <= part.x0 and part.x1 <= stripe.x1 and part.y1 <= bottom
        ]
        if len(inside) > 1 and known.isdisjoint(inside):
            known.update(inside)
            found[Part(Element("", GROUP), stripe.x0, top, stripe.x1, bottom, inside)] = inside
    return found


def _runs(rows: list[Part]) -> Iterator[list[Part]]:
    for column in bands(rows, ACROSS, EXACT) if len(rows) > 1 else ():
        run: list[Part] = []
        for row in sorted(column, key=lambda row: row.y0):
            if run and not _follows(run[-1], row):
                yield run
                run = []
            run.append(row)
        yield run


def _may_be_a_row(part: Part) -> bool:
    if part.type not in (TABLE_ROW, "list_item", "container") or part.height > _TALLEST_ROW:
        return False
    contents = _contents(part)
    return len(contents) > 1 and not any(inner.type == "card" for inner in contents)


def _contents(row: Part) -> list[Part]:
    """Holders that don't show may lie across its columns, so they are left out."""
    inside = ([part] if part.element.link else part.leaves() for part in row.children)
    return list(chain.from_iterable(inside))


def _follows(above: Part, row: Part) -> bool:
    gap = row.y0 - above.y1
    if -gap >= min(above.height, row.height) / 2:
        return False
    if above.is_loose or row.is_loose:  # its box is only that of its contents
        return -EXACT.edge <= gap <= 2 * max(above.height, row.height, _APART)
    is_in_line = abs(above.x0 - row.x0) + abs(above.x1 - row.x1) <= _RAGGED
    return is_in_line and abs(gap) <= _APART


def _table_among(rows: list[Part]) -> Part | None:
    """A bar of tools above the rows, or of pages below them, looks like one more."""
    if table := _table(rows):
        return table
    counts = [len(_contents(row)) for row in rows]
    if len(rows) <= _LEAST_ITEMS or median_low(counts) < _LEAST_ITEMS:
        return None
    shorter = (rows[1:], rows[:-1], rows[2:], rows[1:-1], rows[2:-1])
    return next(filter(None, map(_table, shorter)), None)


def _table(rows: list[Part]) -> Part | None:
    if len(rows) < 2 or not (starts := _rules(rows) or _gutters(rows)):
        return None
    table = group_of(rows, COLUMN)
    table.is_loose, starts = False, [x for x in starts if table.x0 < x < table.x1]
    for above, row in pairwise(rows):
        line = (above.y1 + row.y0) // 2
        if not (above.is_loose and row.is_loose):
            line = row.y0 if above.is_loose else above.y1
        above.y1 = row.y0 = line
    for row in rows:
        cells = [
            Part(Element("", TABLE_CELL), x0, row.y0, x1, row.y1)
            for x0, x1 in pairwise([table.x0, *starts, table.x1])
        ]
        for part in _contents(row):
            cell = cells[bisect(starts, part.middle)]
            if _is_a_ruled_cell(part, row) and not cell.element.id:
                cell.element = replace(part.element, type=TABLE_CELL)
                cell.children += part.children
            else:
                cell.children.append(part)
        row.element, row.children = replace(row.element, type=TABLE_ROW), cells
        row.x0, row.x1, row.direction, row.is_loose = table.x0, table.x1, ROW, False
    return table


def _is_a_ruled_cell(part: Part, row: Part) -> bool:
    return part.element.surface.sides == (RIGHT,) and part.height >= row.height - EXACT.edge


def _rules(rows: list[Part]) -> list[float]:
    """Where each column but the first starts, if most rows have a line there."""
    lines = Counter(part.x1 for row in rows for part in row.children if _is_a_ruled_cell(part, row))
    end = bounds(rows)[2] - _LEAST_GUTTER
    return sorted(x for x, count in lines.items() if 2 * count > len(rows) and x < end)


def _gutters(rows: list[Part]) -> list[float]:
    """The same, from the room that all rows leave. Empty if they are only a list."""
    columns = _columns([part for row in rows for part in _contents(row)])
    worded = sum(2 * sum(part.has_words for part in column) > len(rows) for column in columns)
    if min(len(rows), worded) < _LEAST_ITEMS and not any(row.type == TABLE_ROW for row in rows):
        return []
    spans = pairwise(map(bounds, columns))
    return [b[0] - min((b[0] - a[2]) // 2, _MOST_BEFORE) for a, b in spans]


def _columns(parts: list[Part]) -> list[list[Part]]:
    """An icon or a thumbnail is in the column of the words that it stands before."""
    columns: list[list[Part]] = []
    for band in bands(parts, ACROSS, EXACT):
        if columns:
            gutter = bounds(band)[0] - bounds(columns[-1])[2]
            has_words = any(part.has_words for part in columns[-1])
            if gutter < _LEAST_GUTTER or (not has_words and gutter <= EXACT.close):
                columns[-1] += band
                continue
        columns.append(band)
    return columns
