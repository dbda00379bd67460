"""Give each component its content and its look, as a part that is yet to be placed."""

import math
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from wirelift.core import design as d
from wirelift.core.artwork import ICON_OVERHANG, Artwork
from wirelift.core.copying import replace
from wirelift.core.geometry import share_inside, xyxy_of
from wirelift.core.looks import Runs, runs_in, runs_over
from wirelift.core.tree import Box, Component, IconMatch, Style
from wirelift.core.vocabulary import (
    BARS,
    BUTTONS,
    CHOICES,
    CONTROLS,
    FIELDS,
    GRAPH_TYPES,
    GROUPS,
    SCREEN,
    TEXTS,
    TOGGLES,
    TYPES,
)
from wirelift.design import scale
from wirelift.design.inference import themed
from wirelift.design.inference.handwriting import USUAL_LINE, line_height
from wirelift.design.inference.parts import Part, bounds
from wirelift.design.inference.styles import SharedStyles, has_measured_text, is_glyph
from wirelift.design.line_breaks import broken, longest_line
from wirelift.images.typeface import CAP_HEIGHT

_LARGER_WRITING = 1.45  # times the screen's usual line
_MOST_IN_A_CONTROL, _MOST_COMPARED = 4, 200
_SMALLEST_MARK = 12  # points
_DRAWN_LINE = 30  # points, from one squiggle to the next
_ALIGNMENTS = {"center": d.CENTER, "right": d.END}
_SHADOW_SIZES = ("x", "y", "blur", "spread")
_MAY_BLEND_IN = frozenset({"container", "list", "list_item"})
_PRESSED = CONTROLS | FIELDS | TOGGLES


class Content:
    """It gathers the icons and pictures of all the screens that it is given."""

    def __init__(self, styles: SharedStyles) -> None:
        self._styles = styles
        self.icons: dict[str, Artwork] = dict(themed.FIELD_ICONS)
        self.pictures: dict[str, bytes] = {}
        self._backdrop: d.Surface | None = None  # the flat fill that the parts at hand lie on

    def screen(self, screen: Component, is_drawn: bool) -> Part:
        """`is_drawn` says that its boxes are around handwriting, and not around type."""
        lines = [line_height(c) for c in screen.walk() if c.type in TEXTS and c.text]
        self._usual_line, self._is_drawn = max(median(lines or [USUAL_LINE]), 1), is_drawn
        words = (part for part in screen.walk() if part.type in TEXTS)
        self._screen, self._first_words = screen, min(words, key=lambda c: c.box.y, default=None)
        return self._holder(replace(screen, type=SCREEN), SCREEN)

    def _parts(self, parent: Component) -> Iterator[Part]:
        for child in parent.children:
            is_words = child.type in TEXTS and not child.picture
            if is_words or is_glyph(child):
                part = (self._words if is_words else self._icon)(child, parent.type)
                part.is_floating = child.floating
                yield part
                yield from self._parts(replace(child, type=parent.type))
            else:
                part = self._holder(child, parent.type)
                part.is_floating = child.floating
                if part.children or not part.is_loose:
                    yield part

    def _element(self, part: Component) -> d.Element:
        if part.picture:
            self.pictures[key := d.picture_hash(part.picture)] = part.picture
        return d.Element(
            part.id,
            part.type,
            picture=key if part.picture else "",
            link=part.link,
            name=part.name,
            checked=part.checked,
            doubtful=part.doubtful,
        )

    def _icon(self, part: Component, holder: str) -> Part:
        element, box = self._element(part), part.box
        if not part.picture:
            if part.artwork:
                self.icons.setdefault(part.icon, part.artwork)
            color = self._styles.color_of(part)
            ink = () if part.icon else part.ink
            element = replace(element, icon=part.icon, color=color or "text", ink=ink)
            side = max(box.width, box.height) * ICON_OVERHANG if part.style else _side(box)
            if holder in BARS and not (part.style or self._is_drawn):  # its box is what is pressed
                side = min(side, scale.ICON_SIDE)
            box = box if ink and part.style else Box.around(box.centre, round(side), round(side))
        return _part(element, box, ink=part.box if part.style else None)

    def _words(self, part: Component, holder: str) -> Part:
        if has_measured_text(part):
            return self._measured_words(part)
        element, box = self._element(part), part.box
        text = part.text.strip()
        if part.ink and not text:
            return _part(self._unread(element, part), box)
        name = (self._drawn_style if self._is_drawn else _fitting_style)(part, holder)
        style = scale.TEXT_STYLES[name]
        is_quiet = not style.bold and not text
        color = "link" if part.type == "link" else "muted" if is_quiet else "text"
        color = self._styles.color_of(part) or color
        if self._is_drawn:  # a hand breaks its lines where the paper ends, or after a colon
            text = ":\n".join(" ".join(line.split()) for line in text.split(":\n"))
        lines = round(box.height / (_DRAWN_LINE if self._is_drawn else style.line_height))
        is_one_line = part.type == "heading" or (self._is_drawn and holder in _PRESSED)
        element = replace(
            element,
            text=text or themed.filler(box.width, 1 if is_one_line else max(lines, 1), style),
            filler=not text,
            text_style=name,
            color=color,
        )
        if self._is_drawn:
            return _part(element, box)
        height = style.line_height * len(broken(element.text, style, box.width + 1))
        if height < box.height and part.type != "paragraph":
            box = Box.around(box.centre, box.width, height)
        return _part(element, replace(box, height=height), ink=part.box)

    def _unread(self, element: d.Element, part: Component) -> d.Element:
        """Its lines of ink are as tall as type would have been."""
        box, is_heading = part.box, part.type == "heading"
        lines = max(int(box.height / max(self._usual_line, USUAL_LINE) + 0.2 - is_heading), 1)
        height = lines * scale.TEXT_STYLES["heading" if is_heading else "body"].line_height
        size = d.fixed(max(round(box.width * height / max(box.height, 1)), 1)), d.fixed(height)
        return replace(element, ink=part.ink, color="text", width=size[0], height=size[1])

    def _drawn_style(self, part: Component, holder: str) -> str:
        if holder in ("bottom_navigation", "status_bar"):
            return "caption"
        if holder == "tab_bar" or part.type == "paragraph":
            return "small" if holder != SCREEN else "body"
        share = line_height(part) / self._usual_line
        # The size of handwriting wanders, so it makes a heading only of the first words.
        is_first = part is self._first_words and bool(part.text) and not part.text.endswith(":")
        if part.type == "heading" or (is_first and share > _LARGER_WRITING):
            is_title = holder == SCREEN and is_first and share > 1.1
            return "title" if is_title else "heading" if holder != "list_item" else "label"
        return "body"

    def _measured_words(self, part: Component) -> Part:
        assert part.style
        name, baseline = self._styles.text_style(part)
        style, box, lines = self._styles.text_styles[name], part.box, part.text.split("\n")
        width = longest_line(part.text, style, part.runs)
        text = _rejoined(lines, style, width, part.runs)
        runs = (run.recolored(self._styles.inks.__getitem__) for run in part.runs)
        element = replace(
            self._element(part),
            text=text,
            runs=runs_in(tuple(runs), text),
            text_style=name,
            text_align=_ALIGNMENTS.get(part.style.align, d.START),
            color=self._styles.color_of(part) or "text",
        )
        top = round(baseline - (style.line_height + CAP_HEIGHT * style.size) / 2)
        x0, x1 = round(box.x), max(round(box.right), math.ceil(round(box.x) + width + 0.5))
        return Part(element, x0, top, x1, top + style.line_height * len(lines), ink=box.xyxy)

    def _holder(self, part: Component, parent: str) -> Part:
        is_a_group = part.type in GROUPS or part.type == d.TABLE_CELL  # tables find their own cells
        kind = d.GROUP if is_a_group else "image" if part.type in TEXTS else part.type
        is_low = part.box.centre[1] > self._screen.box.height / 2
        surface = self._surface(part, part.style) if part.style else themed.surface_of(kind, is_low)
        backdrop = self._backdrop
        if kind in _MAY_BLEND_IN and part.children and replace(surface, radius=0) == backdrop:
            surface = d.Surface()
        elif surface.fill or surface.gradient or part.picture:
            is_flat = part.style and not (surface.gradient or part.picture)
            self._backdrop = d.Surface(surface.fill) if is_flat else None
        element = replace(self._element(part), type=kind, surface=surface)
        part = _with_own_caption(part)
        children = list(self._parts(_with_strays_adopted(part) if self._is_drawn else part))
        self._backdrop = backdrop
        is_plain = all(c.type in TEXTS | {"icon"} for c in children)
        is_simple = is_plain and len(children) <= _MOST_IN_A_CONTROL
        if not part.style and kind in _PRESSED and is_simple:
            return _part(self._control(element, part.box, children, parent), part.box)
        if not part.style and kind in BUTTONS:
            element = replace(element, emphasis=d.SECONDARY)
        box = part.box
        if kind == "divider" and not part.style:
            is_upright = box.height > box.width
            box = Box.around(box.centre, *((1, box.height) if is_upright else (box.width, 1)))
        if kind in TOGGLES and part.style:
            element = replace(element, color=self._styles.color_of(part))
        holder = _part(element, box)
        holder.children = children
        if kind in CHOICES and part.picture and part.style:
            _give_a_mark(holder, self._styles.color_of(part))
        is_painted = surface.fill or surface.stroke or surface.gradient or surface.shadow
        is_unseen = not (is_painted or part.picture or kind == SCREEN)
        if is_unseen and kind not in _PRESSED and (children or part.style or kind == d.GROUP):
            holder.is_loose = True
            if children:
                holder.x0, holder.y0, holder.x1, holder.y1 = bounds(children)
        return holder

    def _control(self, element: d.Element, box: Box, parts: list[Part], parent: str) -> d.Element:
        is_row = all(a.y0 < b.y1 for a in parts for b in parts)
        parts = sorted(parts, key=lambda part: part.x0 if is_row else part.y0)
        content = [part.element for part in parts]
        # Which way a toggle faces, and where the lone icon of an empty field goes.
        is_before = bool(parts) and parts[0].middle < box.centre[0] - 1
        is_end = is_before if element.type in TOGGLES else not is_before
        stack = d.Stack(justify=d.END if is_end else d.START)
        if (
            element.type in TOGGLES
            and is_before
            and parts[0].x0 - box.x > box.x + box.width - parts[-1].x1
        ):
            stack = d.Stack()
        return themed.control(replace(element, stack=stack), content, parent in BARS)

    def _surface(self, part: Component, style: Style) -> d.Surface:
        fills = self._styles.lines if part.type == "divider" else self._styles.fills
        stroke = self._styles.lines[style.stroke] if style.stroke_width else ""
        is_round = 0 < min(part.box.width, part.box.height) <= 2 * style.radius + 1
        shadow = style.shadow and style.shadow.recolored(self._styles.shadows.__getitem__)
        return d.Surface(
            fills[style.fill],
            stroke,
            max(round(style.stroke_width), 1) if stroke else 0,
            scale.ROUND if is_round and style.radius > 2 else 2 * round(style.radius / 2),
            style.sides if stroke else (),
            style.gradient and style.gradient.recolored(self._styles.fills.__getitem__),
            shadow and replace(shadow, **{k: round(getattr(shadow, k)) for k in _SHADOW_SIZES}),
        )


def _part(element: d.Element, box: Box, ink: Box | None = None) -> Part:
    x, y = round(box.x), round(box.y)
    width, height = max(round(box.width), 1), max(round(box.height), 1)
    return Part(element, x, y, x + width, y + height, ink=ink.xyxy if ink else None)


def _give_a_mark(choice: Part, color: str) -> None:
    """A screenshot's checkbox is a picture of its mark and its words. A real one replaces it."""
    room = min((part.x0 for part in choice.children if part.is_text), default=0) - choice.x0
    if room >= _SMALLEST_MARK and all(part.is_text for part in choice.children):
        side = max(min(room - 4, choice.height, scale.MARK_SIDE), 1)
        mark = d.Element("", d.MARK, color=color, checked=choice.element.checked)
        middle = choice.children[0].y0 + min(choice.children[0].height, choice.height) / 2
        choice.children.insert(0, _part(mark, Box(choice.x0, middle - side / 2, side, side)))
        choice.element = replace(choice.element, picture="", color=color)


def _side(box: Box) -> float:
    """A long box, as in a tab bar, is no larger an icon."""
    return max(min(box.width, box.height), 1)


def _fitting_style(part: Component, holder: str) -> str:
    """The largest that the box has room for."""
    box = part.box
    names = ["body", "small", "caption"]
    if part.type == "heading":
        names = ["title", "heading", "label", *names[1:]][holder in BARS :]
    elif holder == "toolbar" and part.type == "text":
        names.insert(0, "heading")
    for name in names:
        style = scale.TEXT_STYLES[name]
        lines = broken(part.text, style, box.width + 1)
        is_whole = longest_line("\n".join(lines), style) <= box.width + 1
        if is_whole and len(lines) * style.line_height <= box.height + 1:
            return name
    return names[-1]


def _rejoined(lines: list[str], style: d.TextStyle, width: float, runs: Runs) -> str:
    """A line break is kept only where the next word would have fitted before it."""
    text, owns = lines[0], runs_over(runs, lines) or [()] * len(lines)
    for (before, own), (line, following) in pairwise(zip(lines, owns, strict=True)):
        together = broken(f"{before} {line}", style, width, own + following)[0]
        text += ("\n" if len(together) > len(before) else " ") + line
    return text


def _with_strays_adopted(parent: Component) -> Component:
    """Handwriting often runs over the edge of the control that it belongs to."""
    children = dict(enumerate(parent.children))
    empty = [k for k, c in children.items() if c.type in _PRESSED and not c.children]
    words = [k for k, c in children.items() if c.type in TEXTS]
    if not (empty and words) or len(children) > _MOST_COMPARED:
        return parent
    xyxy = xyxy_of(parent.children)
    for k, shares in zip(words, share_inside(xyxy[words], xyxy[empty]), strict=True):
        if shares.max() >= 0.5:
            control = children[key := empty[shares.argmax()]]
            children[key] = replace(control, children=(*control.children, children.pop(k)))
    return replace(parent, children=tuple(children.values()))


def _with_own_caption(part: Component) -> Component:
    """A graph's component has words and an icon of its own. In a design they are its children."""
    text, box = part.text.strip(), part.box
    if part.type == SCREEN or any(child.type in TEXTS for child in part.children):
        return part
    if part.ink and not (text or part.icon or part.children):  # a caption that wasn't read
        return replace(part, children=(Component("", "text", box, ink=part.ink),))
    is_bare = not (part.style or part.children or part.icon or part.link or part.ink)
    is_own_type = part.type not in (*TYPES, *GRAPH_TYPES)
    if (
        not text
        and is_bare
        and (is_own_type or (part.type in BUTTONS and box.width > 1.5 * box.height))
    ):
        text = part.type.replace("_", " ").capitalize() if is_own_type else "Button"
    if part.type == "avatar":
        text = "".join(word[0] for word in text.split()[:2]).upper()
    if not (text or part.icon):
        return part
    style = scale.TEXT_STYLES["heading" if part.type == "toolbar" else "body"]
    icon_room = (scale.ICON_SIDE + 8 * bool(text)) * bool(part.icon)
    inset = min(scale.PADDING, box.width / 8)
    width = min(math.ceil(longest_line(text, style)), max(box.width - 2 * inset - icon_room, 1))
    height = min(style.line_height * len(broken(text, style, width)), box.height)
    is_centred = part.type not in FIELDS | TOGGLES | {"toolbar", "list_item", "card"}
    x = box.centre[0] - (width + icon_room) / 2 if is_centred else box.x + inset
    x += (box.width - 2 * inset - width - icon_room + inset) * (part.type in TOGGLES - {"switch"})
    y = box.centre[1] if is_centred or box.height < 3 * height else box.y + inset + height / 2
    look = part.style and Style(color=part.style.color)
    added = []
    if part.icon:
        place = Box(x, y - scale.ICON_SIDE / 2, scale.ICON_SIDE, scale.ICON_SIDE)
        matches = (IconMatch(part.icon, 1, part.artwork),)
        added.append(Component("", "icon", place, icon=part.icon, alternatives=matches, style=look))
    if text:
        place = Box(x + icon_room, y - height / 2, width, height)
        added.append(Component("", "text", place, text=text, style=look))
    return replace(part, children=(*added, *part.children))
