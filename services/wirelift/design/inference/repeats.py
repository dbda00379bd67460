"""Like elements are one repeated component: they get the same numbers, one type and a name."""

import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from statistics import median_low
from typing import Any

from wirelift.core.copying import replace
from wirelift.core.design import GROUP, TABLE_CELL, TABLE_ROW, Element, TextStyle
from wirelift.core.looks import Gradient, Shadow
from wirelift.core.vocabulary import BARS, CONTROLS, FIELDS, TOGGLES
from wirelift.design.inference.parts import kind_of

_OWN_LAYOUT = ("height", "stack", "surface")
_LAYOUT = (*_OWN_LAYOUT, "width", "margin")
_NEVER_NAMED = CONTROLS | FIELDS | TOGGLES | {TABLE_CELL}
_NEAR_SIZE = 1.1  # times another text style's
_ITEM_NAMES = dict.fromkeys(BARS, "tab") | {"drawer": "menu-item", "table": "table-row"}
_Choice = str | tuple | Gradient | Shadow | None  # values that are alike only if they are equal

Votes = Mapping[str, Callable[[str, str], bool]]


def _shape(element: Element) -> tuple[Any, ...]:
    direction = element.stack.direction if len(element.children) > 1 else ""
    return kind_of(element), direction, bool(element.anchor), *map(_shape, element.children)


def _alike(elements: Sequence[Element]) -> list[list[int]]:
    if sum([bool(element.children) for element in elements]) < 2:
        return []
    found = defaultdict(list)
    kinds = Counter([(kind_of(element), len(element.children)) for element in elements])
    for index, element in enumerate(elements):
        count = len(element.children)
        if count and not element.anchor and kinds[kind_of(element), count] > 1:
            found[_shape(element)].append(index)
    return [indices for indices in found.values() if len(indices) > 1]


def are_near_styles(a: TextStyle, b: TextStyle) -> bool:
    """They may be one style, measured twice."""
    is_near = max(a.size, b.size) <= _NEAR_SIZE * min(a.size, b.size)
    return is_near and (a.bold, a.font) == (b.bold, b.font)


def harmonised(siblings: Sequence[Element], within: float, votes: Votes) -> list[Element]:
    """In siblings that are alike, numbers that differ by `within` or less become the same.

    So do the fields of their words that `votes` names, where it says that the usual value will do.
    """
    result = list(siblings)
    for indices in _alike(siblings):
        agreed = _agreed([siblings[k] for k in indices], within, _OWN_LAYOUT, votes)
        for index, element in zip(indices, agreed, strict=True):
            result[index] = element
    return result


def _agreed(
    elements: Sequence[Element], within: float, names: Sequence[str], votes: Votes
) -> list[Element]:
    changes: list[dict[str, Any]] = [{} for _ in elements]
    for name in names:
        values = [getattr(element, name) for element in elements]
        if values.count(values[0]) < len(values):
            usual = _usual(values)
            for change, value in zip(changes, values, strict=True):
                if value != usual and _is_near(value, usual, within):
                    change[name] = usual
    for name, will_do in votes.items() if all(element.text for element in elements) else ():
        usual = _usual(values := [getattr(element, name) for element in elements])
        for change, value in zip(changes, values, strict=True):
            if value != usual and will_do(usual, value):
                change[name] = usual
    places = zip(*(element.children for element in elements), strict=True)
    children = zip(*(_agreed(place, within, _LAYOUT, votes) for place in places), strict=True)
    for change, element, own in zip(changes, elements, children, strict=False):
        if any(map(operator.is_not, own, element.children)):
            change["children"] = own
    return [
        replace(e, **change) if change else e for e, change in zip(elements, changes, strict=True)
    ]


def _usual(values: list[Any]) -> Any:
    """Of numbers, the median. Of dataclasses, the usual value of each field."""
    if values.count(values[0]) == len(values):
        return values[0]
    if isinstance(values[0], bool):  # if one of like rows needs to wrap, they all may
        return any(values)
    if isinstance(values[0], _Choice):
        return Counter(values).most_common(1)[0][0]
    if isinstance(values[0], int | float):
        return median_low(values)
    choices = Counter(_choices(value) for value in values).most_common(1)[0][0]
    like = [vars(value).values() for value in values if _choices(value) == choices]
    return type(values[0])(*(_usual(list(field)) for field in zip(*like, strict=True)))


def _choices(value: Any) -> tuple[_Choice, ...]:
    return tuple(field for field in vars(value).values() if isinstance(field, _Choice))


def _is_near(a: Any, b: Any, within: float) -> bool:
    if a == b or isinstance(a, bool):
        return True
    if isinstance(a, _Choice):
        return a == b
    if isinstance(a, int | float):
        return abs(a - b) <= within
    return all(
        _is_near(x, y, within) for x, y in zip(vars(a).values(), vars(b).values(), strict=True)
    )


def with_repeats(screens: Sequence[Element]) -> tuple[Element, ...]:
    """A shape is repeated if siblings share it. It then has one name throughout the design."""
    types: dict[tuple[Any, ...], list[Element]] = defaultdict(list)
    holders: dict[tuple[Any, ...], str] = {}
    waiting = [(screen, screen.type) for screen in screens]
    for parent, holder in waiting:
        holder = holder if parent.type == GROUP else parent.type
        waiting += [(child, holder) for child in parent.children if child.children]
        for indices in _alike(parent.children):
            first = parent.children[indices[0]]
            if first.type not in _NEVER_NAMED and _is_worth_a_name(first, indices):
                types[shape := _shape(first)] += [parent.children[k] for k in indices]
                holders.setdefault(shape, holder)
    taken: Counter[str] = Counter()
    marked: dict[str, tuple[str, str]] = {}
    for shape, elements in types.items():
        usual_types = [
            _usual_type(place) for place in zip(*(e.walk() for e in elements), strict=True)
        ]
        taken[name := _name(elements[0], usual_types[0], holders[shape])] += 1
        name += f"-{taken[name]}" * (taken[name] > 1)
        for element in elements:
            for part, usual in zip(element.walk(), usual_types, strict=True):
                marked.setdefault(part.id, (usual, ""))
            marked[element.id] = usual_types[0], name

    def marking(element: Element) -> Element:
        usual, name = marked.get(element.id, (element.type, ""))
        return (
            replace(element, type=usual, repeat=name) if name or usual != element.type else element
        )

    return tuple(screen.changed(marking) if marked else screen for screen in screens)


def _is_worth_a_name(element: Element, indices: Sequence[int]) -> bool:
    leaves = sum(not part.children for part in element.walk())
    return leaves + len(indices) + (element.type != GROUP) >= 5 and (
        leaves > 1 or element.type != GROUP
    )


def _usual_type(elements: Sequence[Element]) -> str:
    named = Counter(element.type for element in elements if element.type != GROUP)
    return named.most_common(1)[0][0] if named else GROUP


def _name(element: Element, usual_type: str, holder: str) -> str:
    if usual_type in ("card", "list_item", TABLE_ROW):
        return usual_type.replace("_", "-")
    if any(part.type in FIELDS for part in element.children):
        return "field"
    if usual_type == GROUP:
        return _ITEM_NAMES.get(holder, "item")
    return "card"
