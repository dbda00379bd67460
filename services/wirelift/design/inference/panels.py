"""Part a screenshot's panels that overlap, where both hold words and so neither should float."""

from wirelift.core.copying import replace
from wirelift.core.design import Element
from wirelift.core.vocabulary import CONTROLS
from wirelift.design.inference.parts import Part, bounds, is_table

_MOST_CUT, _MOST_CUT_FROM_A_PICTURE = 0.5, 0.08  # of its area


def cut_back(panel: Part, other: Part) -> bool:
    """Move one of its edges clear of the other, if that leaves all of its children inside."""
    if not panel.children:
        return False
    x0, y0, x1, y1 = bounds(panel.children)
    cuts = [
        (lost, edge, place)
        for edge, place, is_empty, lost in (
            ("x0", other.x1, other.x1 <= x0, (other.x1 - panel.x0) / panel.width),
            ("x1", other.x0, other.x0 >= x1, (panel.x1 - other.x0) / panel.width),
            ("y0", other.y1, other.y1 <= y0, (other.y1 - panel.y0) / panel.height),
            ("y1", other.y0, other.y0 >= y1, (panel.y1 - other.y0) / panel.height),
        )
        if is_empty
        and 0 < lost <= (_MOST_CUT_FROM_A_PICTURE if panel.element.picture else _MOST_CUT)
    ]
    if cuts:
        setattr(panel, *min(cuts)[1:])
    return bool(cuts)


def may_open(panel: Part) -> bool:
    return bool(panel.children) and panel.type not in CONTROLS and not is_table(panel)


def opened(panel: Part) -> tuple[Part, list[Part]]:
    """Its surface alone, to lie behind, and its children, to flow with its siblings."""
    surface: Element = replace(
        panel.element, type="image" if panel.element.picture else "container"
    )
    return Part(surface, *panel.xyxy, is_behind=True), panel.children
