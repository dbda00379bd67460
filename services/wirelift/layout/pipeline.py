"""A graph or a tree to its layouts. The library, the command and the servicer all come here."""

import secrets
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from wirelift.components.errors import InputError
from wirelift.components.graph import Graph
from wirelift.components.options import VARY, GenerateOptions
from wirelift.components.tree import Component, Layouts
from wirelift.layout.checks import check_canvas, check_graph
from wirelift.layout.evening import even_out
from wirelift.layout.generation import generate_boxes
from wirelift.layout.reflow import reflow
from wirelift.layout.sampler import Sampler, pixels_per_point
from wirelift.layout.solver import Solver
from wirelift.layout.structure import Structure
from wirelift.layout.trees import build_tree, read_tree, with_neighbour_relations

_TIDY_SLACK = 0.22
_TIDY_SNAP_POINTS = 8
_RESIZE_SNAP_POINTS = 3
_LEAST_SHARE_OF_SIZE = 0.75


class LocalLayout:
    """Safe to share between threads."""

    def __init__(self, model: Path | None = None) -> None:
        self._model = model

    @cached_property
    def sampler(self) -> Sampler:
        """Loaded when it is first needed, since tidying and resizing do without."""
        return Sampler(self._model)

    def generate(self, source: Graph | Component, options: GenerateOptions) -> Layouts:
        if isinstance(source, Graph):
            if options.mode != VARY:
                raise InputError(
                    f"{options.mode} needs a tree of components with boxes, and this is a graph"
                )
            structure = check_graph(source)
        else:
            structure, xyxy = read_tree(source)
            if options.mode != VARY or not source.children:
                return Layouts((_rearranged(structure, xyxy, options.canvas),))
            structure = with_neighbour_relations(structure, xyxy)
        seed = secrets.randbelow(10**6) if options.seed is None else options.seed
        boxes = generate_boxes(self.sampler, structure, options, seed)
        return Layouts(
            tuple(build_tree(structure, xyxy) for xyxy in boxes), seed, self.sampler.device
        )


def _rearranged(
    structure: Structure, xyxy: np.ndarray, canvas: tuple[float, float] | None
) -> Component:
    """Tidied in its own canvas, or carried to another."""
    unit, tolerance = pixels_per_point(structure.canvas), _TIDY_SNAP_POINTS
    if canvas is not None:
        check_canvas(canvas)
        # Components keep their size in points, as on a real device, whatever its density.
        old_unit, unit, tolerance = unit, pixels_per_point(canvas), _RESIZE_SNAP_POINTS
        xyxy = reflow(structure, xyxy * unit / old_unit, canvas)
        structure = replace(structure, canvas=canvas)
    else:
        xyxy = even_out(structure, xyxy, _TIDY_SLACK)
    if len(structure) > 1:
        least = _LEAST_SHARE_OF_SIZE * (xyxy[:, 2:] - xyxy[:, :2])
        xyxy = Solver(structure, least, unit).solve(xyxy, tolerance)
    return build_tree(structure, xyxy)
