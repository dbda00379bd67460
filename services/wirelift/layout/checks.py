"""Check a graph as it was typed, and number it. Geometry is checked later, by `constraints`."""

import math
from collections.abc import Mapping
from dataclasses import astuple, replace
from itertools import count

from wirelift.components.errors import InputError, naming
from wirelift.components.graph import DIRECTIONS, INSIDE, PREDICATES, Graph, Node, Relation
from wirelift.components.limits import (
    LEAST_SIDE,
    MAX_CANVAS_SIDE,
    MAX_COMPONENTS,
    MAX_DEPTH,
    MAX_RELATIONS,
)
from wirelift.components.spelling import Spellings, quote, unknown
from wirelift.components.vocabulary import SCREEN, TYPES
from wirelift.layout.structure import Order, Structure

_TYPES = Spellings(
    "type",
    [name for name in TYPES if name != SCREEN],
    {
        "input": "text_input",
        "text field": "text_input",
        "label": "text",
        "title": "heading",
        "picture": "image",
        "photo": "image",
        "toggle": "switch",
        "radio": "radio_button",
        "select": "dropdown",
        "dialog": "modal",
        "app bar": "toolbar",
        "tabs": "tab_bar",
    },
)
PREDICATE_SPELLINGS = Spellings(
    "predicate",
    PREDICATES,
    {
        "left of": "left",
        "to the left of": "left",
        "right of": "right",
        "to the right of": "right",
        "top": "above",
        "top of": "above",
        "bottom": "below",
        "bottom of": "below",
        "under": "below",
        "beneath": "below",
        "in": INSIDE,
        "inside of": INSIDE,
        "within": INSIDE,
    },
)


def check_graph(graph: Graph) -> Structure:
    check_counts(len(graph.components), len(graph.relations))
    if not graph.components:
        raise InputError("the graph has no components")
    check_canvas(graph.canvas)
    components = [_check_node(node, number) for number, node in enumerate(graph.components, 1)]
    ids = {node.id for node in components}
    screen_id = next(name for n in count() if (name := SCREEN + "_" * n) not in ids)
    nodes = [Node(screen_id, SCREEN), *components]
    index_of = _index_ids(nodes)

    parents: dict[int, int] = {}
    orders = []
    for typed in graph.relations:
        with naming(f"in {quote(str(typed))}"):
            subject, other = _find(typed.subject, index_of), _find(typed.object, index_of)
            relation = Relation(
                nodes[subject].id, PREDICATE_SPELLINGS.read(typed.predicate), nodes[other].id
            )
            if subject == other or subject == 0:
                raise InputError("a relation needs a component, and something else to relate it to")
        if relation.predicate != INSIDE:
            axis, subject_first = DIRECTIONS[relation.predicate]
            orders.append(
                Order(
                    *((subject, other) if subject_first else (other, subject)), axis, str(relation)
                )
            )
        elif parents.setdefault(subject, other) != other:
            first = Relation(relation.subject, INSIDE, nodes[parents[subject]].id)
            raise InputError(f"{relation.subject} has two parents: {first}; {relation}")
    structure = Structure(
        nodes, [-1, *(parents.get(k, 0) for k in range(1, len(nodes)))], orders, graph.canvas
    )
    _check_nesting(structure)
    return structure


def check_counts(components: int, relations: int = 0) -> None:
    for number, limit, what in (
        (components, MAX_COMPONENTS, "components"),
        (relations, MAX_RELATIONS, "relations"),
    ):
        if number > limit:
            raise InputError(f"{number} {what} are over the limit of {limit}")


def check_canvas(canvas: tuple[float, float]) -> None:
    if not all(LEAST_SIDE <= side <= MAX_CANVAS_SIDE for side in canvas):
        raise InputError(
            f"the canvas is {canvas[0]:g}×{canvas[1]:g}; "
            f"its width and height must each be from {LEAST_SIDE} to {MAX_CANVAS_SIDE}"
        )


def _index_ids(nodes: list[Node]) -> dict[str, int]:
    index_of: dict[str, int] = {}
    for index, node in enumerate(nodes):
        if index_of.setdefault(node.id, index) != index:
            raise InputError(f"two components have the id {quote(node.id)}")
    return index_of


def _check_node(node: Node, number: int) -> Node:
    if not node.id.strip():
        raise InputError(f"component number {number} has no id")
    with naming(f"component {quote(node.id)}"):
        if not node.type:
            raise InputError("it has no type")
        if not all(value is None or math.isfinite(value) for value in astuple(node.pin)):
            raise InputError("its pin must hold finite numbers")
        return replace(node, type=_TYPES.read(node.type))


def _find(name: str, index_of: Mapping[str, int]) -> int:
    if name in index_of:
        return index_of[name]
    alike = [
        index
        for known, index in index_of.items()
        if known.strip().casefold() == name.strip().casefold()
    ]
    if len(alike) != 1:
        raise unknown("id", name, index_of)
    return alike[0]


def _check_nesting(structure: Structure) -> None:
    for start in range(len(structure)):
        line = [start]
        while line[-1]:
            parent = structure.parents[line[-1]]
            if parent in line:
                ring = line[line.index(parent) :]
                stated = (
                    f"{structure.nodes[k].id} inside {structure.nodes[structure.parents[k]].id}"
                    for k in ring
                )
                raise InputError(f"these contradict each other: {'; '.join(stated)}")
            line.append(parent)
        if len(line) - 1 > MAX_DEPTH:
            raise InputError(
                f"{structure.nodes[start].id} is nested deeper than the limit of {MAX_DEPTH}"
            )
