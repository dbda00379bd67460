"""Trees of components with boxes to a design. Structure is inferred here, and nowhere else."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from statistics import median

from wirelift.core import design as d
from wirelift.core.canvas import on_canvas
from wirelift.core.checks import check_result
from wirelift.core.copying import replace
from wirelift.core.deadlines import check_deadline
from wirelift.core.scale import (
    measured_pixels_per_point,
    pixels_per_point,
    sketched_pixels_per_point,
)
from wirelift.core.tree import Component, Document, Result, screens_of
from wirelift.core.vocabulary import CONTROLS, SCREENSHOT, SKETCH, TEXTS
from wirelift.core.words import writable
from wirelift.design import scale
from wirelift.design.inference.content import Content
from wirelift.design.inference.designed.screen import as_designed
from wirelift.design.inference.grouping import group
from wirelift.design.inference.handwriting import hand_size
from wirelift.design.inference.measured.screen import as_measured
from wirelift.design.inference.overlaps import BY_HAND, EXACT
from wirelift.design.inference.repeats import with_repeats
from wirelift.design.inference.roles import with_a_primary_button, with_captions
from wirelift.design.inference.styles import SharedStyles
from wirelift.design.themes import palette

_BARE_FROM = 1.4  # times the usual size of handwriting


def structure(results: Sequence[Result], theme: d.Theme | None = None) -> d.Design:
    """One design of all the results' screens. An id that is taken gets a suffix."""
    ids = Ids()
    screens: list[tuple[Component, bool]] = []
    notes: list[d.Note] = []
    for result in results:
        check_result(result)
        kind = result.kind if isinstance(result, Document) else ""
        roots = [ids.given(in_points(screen, kind)) for screen in screens_of(result)]
        renamed = {old.id: new.id for old, new in zip(screens_of(result), roots, strict=True)}
        for old, root in zip(screens_of(result), roots, strict=True):
            is_drawn = not (old.canvas or old.style or kind == SCREENSHOT)
            screens.append((_relinked(root, renamed), is_drawn))
        for note in result.notes if isinstance(result, Document) else ():
            about = renamed.get(note.link, "")
            notes.append(d.Note(ids.fresh(note.id), writable(note.text), about, note.ink))
    names = (result.image_name for result in results if isinstance(result, Document))
    name = writable(PurePath(next(names, "")).stem)
    design = design_of(screens, theme or d.Theme(), ids, may_enlarge=True)
    return replace(design, notes=tuple(notes), name=name)


def design_of(
    screens: Sequence[tuple[Component, bool]], theme: d.Theme, ids: "Ids", may_enlarge: bool = False
) -> d.Design:
    """Each screen is in points, has ids from `ids`, and comes with whether a hand placed it."""
    colors = palette(theme)
    # The drawn pages of one design are all set at one size.
    pages = [hand_size(screen) for screen, is_drawn in screens if is_drawn and _is_wide(screen)]
    enlarges_pages = may_enlarge and median(pages or [1]) >= _BARE_FROM
    styles = SharedStyles(part for screen, _ in screens for part in screen.walk())
    content, elements = Content(styles), []
    for screen, is_drawn in screens:
        check_deadline()
        hand = hand_size(screen) if is_drawn else 1
        part = content.screen(screen.scaled(1 / hand) if hand > 1 else screen, is_drawn)
        group(part, BY_HAND if is_drawn else EXACT)
        known = scale.TEXT_STYLES | styles.text_styles
        if is_drawn:
            size = max(round(screen.box.width), 1), max(round(screen.box.height), 1)
            stacked = as_designed(part, known, size, enlarges_pages and _is_wide(screen))
        else:
            stacked = as_measured(part, known)
        elements.append(with_captions(ids.completed(_with_opaque_docks(stacked))))
    design = d.Design(tuple(map(with_a_primary_button, with_repeats(elements))))
    used = [(element.text_style, element.icon, element.picture) for element in design.walk()]
    text_styles, icons, pictures = (
        set(names) for names in zip(*used or [("", "", "")], strict=True)
    )
    known = scale.TEXT_STYLES | dict(sorted(styles.text_styles.items(), key=lambda s: s[1].size))
    return replace(
        design,
        colors=colors | styles.colors,
        text_styles={name: style for name, style in known.items() if name in text_styles},
        icons={name: artwork for name, artwork in content.icons.items() if name in icons},
        pictures={key: data for key, data in content.pictures.items() if key in pictures},
    )


def _is_wide(screen: Component) -> bool:
    return screen.box.width >= scale.WIDE_FROM


def density_of(canvas: Component, was_laid_out: bool, kind: str = "") -> float:
    """Pixels to a point, for a screen that is in its canvas."""
    size = (canvas.box.width, canvas.box.height)
    if canvas.density:
        return canvas.density
    if kind == SKETCH:
        return sketched_pixels_per_point(size)
    # The text boxes of a layout may be any height, so they are no measure.
    return pixels_per_point(size) if was_laid_out else measured_pixels_per_point(canvas)


def in_points(screen: Component, kind: str = "") -> Component:
    is_straight = not (screen.corners or screen.size or screen.box.x or screen.box.y)
    canvas = screen if is_straight else on_canvas(screen)
    density = density_of(canvas, screen.canvas, kind)
    return canvas if density == 1 else canvas.scaled(1 / density)


class Ids:
    """Gives out each id once."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def fresh(self, wanted: str) -> str:
        fresh = wanted = writable(wanted) or "part"
        while self._uses[fresh]:
            self._uses[wanted] += 1
            fresh = f"{wanted}-{self._uses[wanted]}"
        self._uses[fresh] = 1
        return fresh

    def given(self, part: Component) -> Component:
        """With an id of its own for each component, and words that any file can hold."""
        own, children = self.fresh(part.id), part.children
        captions = [child for child in children if child.type in TEXTS]
        if part.type in CONTROLS and part.text and len(captions) == 1:  # it corrects the caption
            children = tuple(
                replace(c, text=part.text, picture=b"") if c is captions[0] else c for c in children
            )
        return replace(
            part,
            id=own,
            type=writable(part.type),
            text=part.text and writable(part.text).strip(),
            name=part.name and writable(part.name),
            children=tuple(map(self.given, children)),
        )

    def completed(self, screen: d.Element) -> d.Element:
        """What structuring added is named after the nearest component that holds it."""

        def named(element: d.Element, holder: str) -> d.Element:
            own = element.id or self.fresh(f"{holder}.{element.type}")
            if own == element.id and not element.children:
                return element
            inside = (named(child, element.id or holder) for child in element.children)
            return replace(element, id=own, children=tuple(inside))

        return named(screen, "")


def _relinked(screen: Component, renamed: dict[str, str]) -> Component:
    if not any(part.link for part in screen.walk()):
        return screen
    return screen.changed(lambda part: replace(part, link=renamed.get(part.link, "")))


def _with_opaque_docks(screen: d.Element) -> d.Element:
    """The rest of the screen scrolls under them."""

    def children() -> Iterator[d.Element]:
        for child in screen.children:
            is_clear = child.dock and not (child.surface.fill or child.picture)
            yield (
                replace(child, surface=replace(child.surface, fill=screen.surface.fill))
                if is_clear
                else child
            )

    has_backdrop = any(child.anchor and child.anchor.behind for child in screen.children)
    return screen if has_backdrop else replace(screen, children=tuple(children()))
