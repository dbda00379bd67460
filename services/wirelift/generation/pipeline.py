"""A graph or a screen to layouts. The library, the command and the servicer all come here."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from wirelift.core.canvas import on_canvas
from wirelift.core.checks import check_tree
from wirelift.core.design import GROUP, Design, Element
from wirelift.core.errors import InputError
from wirelift.core.graph import Graph
from wirelift.core.limits import MAX_COMPONENTS, MAX_TIDIED_COMPONENTS
from wirelift.core.options import TIDY, VARY, GenerateOptions
from wirelift.core.scale import measured_pixels_per_point, pixels_per_point
from wirelift.core.tree import Component, Layouts
from wirelift.design.editing.resize import resize, resized
from wirelift.design.editing.tidy import tidied, tidy
from wirelift.design.editing.vary import Proposer, varied, vary
from wirelift.generation.candidates import generate_boxes
from wirelift.generation.checks import check_canvas, check_graph
from wirelift.generation.guilget.sampler import Sampler
from wirelift.generation.structure import Structure
from wirelift.generation.trees import build_tree, read_tree, with_neighbour_relations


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
            return self._sample(structure, options, pixels_per_point(structure.canvas))
        return self._rearranged(source, options)

    def rearrange(
        self, design: Design, options: GenerateOptions
    ) -> tuple[Sequence[Element], int | None]:
        """Screens that can each replace the design's one, and the seed if one was used."""
        _check_one_screen(design, options)
        if options.canvas is not None:
            return resized(design, options.canvas).screens, None
        if options.mode == TIDY:
            return tidied(design).screens, None
        seed = _seed(options)
        return varied(design, options.count, seed, self._proposer(options, seed)), seed

    def _rearranged(self, screen: Component, options: GenerateOptions) -> Layouts:
        check_tree(screen, _most_components(options))
        check_canvas(options.canvas or on_canvas(screen).box.xyxy[2:])
        if options.canvas is not None:
            return Layouts((resize(screen, options.canvas),))
        if options.mode == TIDY or not screen.children:
            return Layouts((tidy(screen),))
        if options.raw:
            return self._proposed(screen, options)
        seed = _seed(options)
        screens = vary(screen, options.count, seed, self._proposer(options, seed))
        return Layouts(tuple(screens), seed, self.sampler.device)

    def _proposer(self, options: GenerateOptions, seed: int) -> Proposer:
        # The structure finishes each proposal, so the solver has nothing to add.
        asked = replace(options, seed=seed, raw=True)
        return lambda screen: self._proposed(screen, asked).layouts

    def _proposed(self, screen: Component, options: GenerateOptions) -> Layouts:
        structure, xyxy = read_tree(screen)
        unit = measured_pixels_per_point(on_canvas(screen))
        return self._sample(with_neighbour_relations(structure, xyxy), options, unit, xyxy)

    def _sample(
        self,
        structure: Structure,
        options: GenerateOptions,
        unit: float,
        original: np.ndarray | None = None,
    ) -> Layouts:
        seed = _seed(options)
        layouts = generate_boxes(self.sampler, structure, options, seed, unit, original)
        return Layouts(
            tuple(build_tree(structure, xyxy) for xyxy in layouts), seed, self.sampler.device
        )


def _seed(options: GenerateOptions) -> int:
    return secrets.randbelow(10**6) if options.seed is None else options.seed


def _most_components(options: GenerateOptions) -> int:
    return MAX_COMPONENTS if options.mode == VARY else MAX_TIDIED_COMPONENTS


def _check_one_screen(design: Design, options: GenerateOptions) -> None:
    if len(design.screens) != 1:
        raise InputError(f"the design has {len(design.screens)} screens; send one at a time")
    if options.raw:
        raise InputError("a design's variations can't be raw")
    (screen,), most = design.screens, _most_components(options)
    if sum(element.type != GROUP for element in screen.walk()) > most:
        raise InputError(f"the screen is over the limit of {most:,} components to {options.mode}")
    check_canvas(options.canvas or (screen.width.value, screen.height.value))
