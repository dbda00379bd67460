"""One screen as a design that can be changed, and the way back to the screen's own tree."""

import math
from dataclasses import replace

from wirelift.core import design as d
from wirelift.core.canvas import on_canvas
from wirelift.core.limits import LEAST_SIDE
from wirelift.core.scale import pixels_per_point
from wirelift.core.tree import Box, Component
from wirelift.design.arrange import ink_box
from wirelift.design.editing.soundness import around, sound
from wirelift.design.flexbox import Placed, lay_out
from wirelift.design.inference.parts import is_writing
from wirelift.design.line_breaks import longest_line
from wirelift.design.structure import Ids, density_of, design_of

_SHARE_BEFORE = {d.CENTER: 0.5, d.END: 1.0}


def is_sketched(screen: Component) -> bool:
    """It is still in its photo, and has not been tidied."""
    return bool(screen.corners or screen.size) and not screen.style


class Rearranged:
    def __init__(self, screen: Component, is_drawn: bool) -> None:
        """`is_drawn` lets every size and gap be chosen afresh."""
        self.canvas = on_canvas(screen)
        self.density = density_of(self.canvas, screen.canvas)
        ids = Ids()
        self._in_points = ids.given(self.canvas.scaled(1 / self.density))
        self.design = design_of([(self._in_points, is_drawn)], d.Theme(), ids)
        self.screen = self.design.screens[0]
        self.pins = {part.id: part.box for part in self._in_points.walk() if part.pinned}
        self.pins.pop(self._in_points.id, None)

    def density_on(self, canvas: tuple[float, float]) -> float:
        """Components keep their size in points, as on a real device, whatever its density."""
        return self.density if canvas[0] == self.canvas.box.width else pixels_per_point(canvas)

    def tree(
        self,
        screen: d.Element,
        canvas: tuple[float, float] | None = None,
        farthest: float = math.inf,
    ) -> Component:
        """The components in the places that `screen` gives them.

        On another `canvas`, a pin holds only a size. What would move
        more than `farthest` points stays where it was.
        """
        places = lay_out(screen, self.design.text_styles).by_id()
        size = canvas or (self.canvas.box.width, self.canvas.box.height)
        unit = self.density_on(size)
        zoom = unit / self.density

        def moved(own: Component, part: Component) -> Component:
            children = tuple(map(moved, own.children, part.children))
            placed = places.get(part.id)
            box, text = self._box_and_text(part, placed) if placed else (None, part.text)
            stays = farthest < math.inf and not (box and _distance(box, part.box) <= farthest)
            if own is not self.canvas and own.pinned and box and canvas:
                box = replace(box, width=part.box.width, height=part.box.height)
            if (stays or (own.pinned and not canvas)) and own is not self.canvas:
                return replace(own, children=children)
            return replace(
                own,
                box=box.scaled(unit) if box else around(children) or own.box.scaled(zoom),
                text=own.text if text == part.text else text,
                style=own.style.scaled(zoom) if own.style and zoom != 1 else own.style,
                children=children,
            )

        tree = moved(self.canvas, self._in_points)
        has_grown = farthest == math.inf and tree.box.height > size[1] + unit
        box = Box(0, 0, size[0], tree.box.height if has_grown else size[1])
        return sound(replace(tree, box=box, density=round(unit, 4)), unit)

    def _box_and_text(self, part: Component, placed: Placed) -> tuple[Box, str]:
        """Boxed as the component was: a screenshot's words and icons by their ink."""
        element, box, old = placed.element, placed.box, part.box
        if element.text:
            style = self.design.text_styles[element.text_style]
            before = _SHARE_BEFORE.get(element.text_align, 0)
            if not part.style:
                longest = longest_line("\n".join(placed.lines), style, placed.element.runs)
                width = min(math.ceil(longest), box.width)
                width = box.width if element.filler and len(placed.lines) > 1 else width
                width = max(width, min(LEAST_SIDE, box.width), 1)
                return Box(
                    round(box.x + before * (box.width - width)), box.y, width, box.height
                ), part.text
            ink = ink_box(placed, style)
            if len(placed.lines) != part.text.count("\n") + 1 or old.width > box.width * 1.15 + 2:
                return ink, "\n".join(placed.lines) if part.text else ""
            width = min(old.width, box.width + 1)
            x = ink.x + before * (ink.width - width)
            return Box(x, ink.centre[1] - old.height / 2, width, old.height), part.text
        if is_writing(element):  # its ink keeps its shape, in a box that may fill a line
            width = min(round(box.height * old.width / max(old.height, 1)), box.width) or box.width
            x = box.x + _SHARE_BEFORE.get(element.text_align, 0) * (box.width - width)
            return Box(round(x), round(box.y), width, box.height), part.text
        if part.type == "icon" and part.style:
            return Box.around(box.centre, old.width, old.height), part.text
        if part.type == "divider" and not part.style:  # its line is drawn through its middle
            sides = (max(side, LEAST_SIDE) for side in (box.width, box.height))
            return Box.around(box.centre, *sides), part.text
        return Box(
            *(round(n) for n in (box.x, box.y)),
            *(max(round(n), 1) for n in (box.width, box.height)),
        ), part.text


def _distance(a: Box, b: Box) -> float:
    return max(abs(x - y) for x, y in zip(a.xyxy, b.xyxy, strict=True))
