"""Sample more layouts than were asked for, and keep the best that differ."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import cycle

import numpy as np

from wirelift.core.errors import InputError
from wirelift.core.geometry import sizes_of
from wirelift.core.options import GenerateOptions
from wirelift.core.vocabulary import GRAPH_TYPES
from wirelift.generation.composition.pages import VARIANTS, compose
from wirelift.generation.composition.stacks import Relations
from wirelift.generation.guilget.sampler import Sampler
from wirelift.generation.ranking import flaws, likeness
from wirelift.generation.sizes import comfortable_sizes, near_original
from wirelift.generation.solver.constraints import size_range
from wirelift.generation.solver.overlap_removal import packed
from wirelift.generation.solver.regularisation import even_out
from wirelift.generation.solver.solver import Solver
from wirelift.generation.structure import Structure

_LEAST_SAMPLES = 20
_SPARE_SOLUTIONS = 2
# The room that a composition needs, over the room that there is.
_MOST_SQUEEZE, _SQUEEZE_OVER_BEST = 2, 1.1
_CROWD = 48
_SLACK = 0.45
_SNAP_POINTS = 7
_FLAW_WEIGHT = 0.5
# Layouts differ if their likeness is under the first; failing enough of those, under the second.
_DISTINCT = (0.6, 0.95)


def generate_boxes(
    sampler: Sampler,
    structure: Structure,
    options: GenerateOptions,
    seed: int,
    unit: float,
    original: np.ndarray | None = None,
) -> list[np.ndarray]:
    least, most = (
        sizes * unit for sizes in comfortable_sizes(structure, structure.canvas[0] / unit)
    )
    if original is not None:
        least, most = near_original(structure, original, least, most)
    solver = Solver(structure, least, unit)
    possible = size_range(solver.rules)
    sizes = np.stack([np.clip(least, *possible), np.clip(most, *possible)], axis=1)
    count = max(_LEAST_SAMPLES, 3 * options.count)
    samples = sampler.sample(structure, sizes, count, np.random.default_rng(seed), unit)

    def best_distinct(layouts: np.ndarray, wanted: int) -> np.ndarray:
        # The layout that is most like the rest of the samples is the most typical of the data.
        merit = likeness(layouts, samples).mean(axis=1) - _FLAW_WEIGHT * flaws(
            structure, layouts, least
        )
        return layouts[_distinct(layouts, np.argsort(-merit, kind="stable").tolist(), wanted)]

    if options.raw:
        return list(best_distinct(samples, options.count))

    def composed(count: int) -> list[np.ndarray]:
        wanted = count + _SPARE_SOLUTIONS
        if not (drafts := _composed(structure, best_distinct(samples, len(samples)), wanted, unit)):
            return []
        # Words have been measured now, and may need less than was guessed.
        fitted = Solver(structure, np.minimum(least, sizes_of(np.array(drafts)).max(axis=0)), unit)
        solved = _solved(best_distinct(np.array(drafts), wanted), partial(_finish_composed, fitted))
        return list(best_distinct(solved, count))

    def sampled(count: int) -> list[np.ndarray]:
        drafts = _grids(structure, samples, sizes) if _is_a_crowd(structure) else samples
        drafts = best_distinct(drafts, count + _SPARE_SOLUTIONS)
        return list(best_distinct(_solved(drafts, partial(_finish_sampled, solver)), count))

    if not _is_bare(structure):
        return composed(options.count) or sampled(options.count)
    # The model's own boxes are the nearest to real screens, and composed ones are the neatest.
    with suppress(InputError):
        if options.count > 1 and (others := composed(options.count - 1)):
            layouts = np.array(sampled(1) + others)
            return list(layouts[sorted(_distinct(layouts, [*range(len(layouts))], options.count))])
    return sampled(options.count)


def _solved(drafts: np.ndarray, finish: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    solved = []
    for draft in drafts:
        try:
            solved.append(finish(draft))
        except InputError as error:
            refusal = error
    if not solved:
        raise refusal
    return np.array(solved)


def _finish_composed(solver: Solver, xyxy: np.ndarray) -> np.ndarray:
    return xyxy if solver.is_solved(xyxy) else solver.solve(xyxy, tolerance=1)


def _finish_sampled(solver: Solver, xyxy: np.ndarray) -> np.ndarray:
    return solver.solve(even_out(solver.structure, xyxy, _SLACK), _SNAP_POINTS)


def _is_bare(structure: Structure) -> bool:
    """It has no words to measure, and no order to follow."""
    says_more = any(n.text or n.icon or n.align or n.type in GRAPH_TYPES for n in structure.nodes)
    return not (says_more or structure.is_in_reading_order)


def _composed(
    structure: Structure, proposals: np.ndarray, wanted: int, unit: float
) -> list[np.ndarray]:
    """Empty if the graph is too full for standard sizes."""
    relations = Relations(structure)
    turns = zip(cycle(proposals), cycle(VARIANTS), range(max(len(VARIANTS), 2 * wanted)))
    made = [compose(relations, proposal, variant, unit) for proposal, variant, _ in turns]
    limit = min(_SQUEEZE_OVER_BEST * min(squeeze for _, squeeze in made), _MOST_SQUEEZE)
    return [xyxy for xyxy, squeeze in made if squeeze <= limit]


def _is_a_crowd(structure: Structure) -> bool:
    """More loose siblings than any screen in the data has: the model would scatter them."""
    largest = max(sum(not structure.children[k] for k in family) for family in structure.children)
    return largest > _CROWD and len(structure.orders) < largest / 4


def _grids(structure: Structure, samples: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """In the listing's order, with more and fewer columns."""
    listed = samples[0].copy()
    solid = np.flatnonzero(~structure.floats)[1:]
    listed[solid, 1] = solid
    shapes = np.geomspace(0.6, 2.5, len(samples))
    return np.array([packed(structure, listed, sizes[:, 0] * (shape, 1)) for shape in shapes])


def _distinct(layouts: np.ndarray, best_first: list[int], wanted: int) -> list[int]:
    alike, chosen = likeness(layouts, layouts), best_first[:1]
    for limit in _DISTINCT:
        for index in best_first:
            if len(chosen) < wanted and alike[index, chosen].max() < limit:
                chosen.append(index)
    return chosen
