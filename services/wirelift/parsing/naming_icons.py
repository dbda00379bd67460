"""Give a tree's icons their names, and named icons their drawings."""

from dataclasses import replace

from wirelift.components.limits import MAX_ICON_QUERIES
from wirelift.components.options import DEFAULT_MATCHES, IconQuery
from wirelift.components.tree import Component, Document, IconMatch, IconMatches
from wirelift.parsing.parts import Icons


def doodles_in(document: Document) -> list[Component]:
    return [part for part in document.walk() if part.type == "icon" and part.picture]


def with_named_icons(document: Document, icons: Icons) -> Document:
    """Detection has given each icon a picture. Only a screenshot's may be worth keeping."""
    pictures = list(dict.fromkeys(part.picture for part in doodles_in(document)))
    answers: dict[bytes, IconMatches] = {}
    for start in range(0, len(pictures), MAX_ICON_QUERIES):
        some = pictures[start : start + MAX_ICON_QUERIES]
        queries = [IconQuery(picture, in_interface=True) for picture in some]
        answers |= zip(some, icons.find(queries, DEFAULT_MATCHES), strict=True)

    def named(part: Component) -> Component:
        if part.type != "icon" or not part.picture:
            return part
        answer = answers[part.picture]
        name = answer.matches[0].name if answer.sure else ""
        is_replaced = part.style is None or bool(name and part.style.color)
        return replace(
            part,
            icon=name,
            picture=b"" if is_replaced else part.picture,
            alternatives=answer.matches,
        )

    return replace(document, screens=tuple(screen.changed(named) for screen in document.screens))


def undrawn_names(screens: tuple[Component, ...]) -> set[str]:
    return {
        part.icon for screen in screens for part in screen.walk() if part.icon and not part.artwork
    }


def with_artwork(screens: tuple[Component, ...], icons: Icons) -> tuple[Component, ...]:
    """For icons that were named in a graph, or by hand. An unknown name stays a placeholder."""
    drawings = icons.get(undrawn_names(screens))

    def drawn(part: Component) -> Component:
        if part.artwork or part.icon not in drawings:
            return part
        match = IconMatch(part.icon, 1, drawings[part.icon])
        return replace(part, alternatives=(match, *part.alternatives))

    return tuple(screen.changed(drawn) for screen in screens)
