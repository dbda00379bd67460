"""A file's pages as one document, and the way back from a turned page to the file's own pixels."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import mode

from wirelift.core.nesting import number
from wirelift.core.shared_canvas import with_shared_canvases
from wirelift.core.tree import Arrow, Box, Component, Document, Page
from wirelift.core.vocabulary import SKETCH


def stacked(documents: Sequence[Document]) -> Document:
    """The pages stand one under another, so that one set of coordinates and ids serves all."""
    pages: list[Page] = []
    screens: list[Component] = []
    notes: list[Component] = []
    arrows: list[Arrow] = []
    top = 0
    for index, document in enumerate(documents):
        pages.append(Page(Box(0, top, document.width, document.height), document.turn))
        screens += [_of_page(screen, index, top) for screen in document.screens]
        notes += [_of_page(note, index, top) for note in document.notes]
        arrows += [Arrow(_down(a.tail, top), _down(a.head, top)) for a in document.arrows]
        top += document.height
    if all(screen.size for screen in screens):
        screens = list(with_shared_canvases(screens))
    numbered = number([*screens, *notes])
    return Document(
        width=max(document.width for document in documents),
        height=top,
        kind=mode([document.kind for document in documents if document.screens] or [SKETCH]),
        screens=numbered[: len(screens)],
        turn=pages[0].turn if len(pages) == 1 else 0,
        notes=numbered[len(screens) :],
        arrows=tuple(arrows),
        pages=tuple(pages),
    )


def _down(point: tuple[float, float], distance: float) -> tuple[float, float]:
    return point[0], round(point[1] + distance, 1)


def moved_down(root: Component, distance: float) -> Component:
    return root.changed(
        lambda part: replace(
            part,
            box=replace(part.box, y=round(part.box.y + distance, 1)),
            corners=tuple(_down(corner, distance) for corner in part.corners),
        )
    )


def _of_page(root: Component, index: int, top: float) -> Component:
    return moved_down(root, top).changed(
        lambda part: replace(
            part, id=f"{index} {part.id}", link=part.link and f"{index} {part.link}"
        )
    )


def pages_of(document: Document) -> tuple[Page, ...]:
    """An image is its own only page."""
    return document.pages or (Page(Box(0, 0, document.width, document.height), document.turn),)


def page_index(pages: Sequence[Page], box: Box) -> int:
    return max(sum(page.box.y <= box.centre[1] for page in pages) - 1, 0)


def on_page(box: Box, page: Page) -> Box:
    """Where a box of the document is on its turned page."""
    return replace(box, y=round(box.y - page.box.y, 1))


def page_alone(document: Document, index: int) -> Document:
    """As if that page had been the only image."""
    pages = pages_of(document)
    box = pages[index].box

    def own(roots: Sequence[Component]) -> tuple[Component, ...]:
        return tuple(moved_down(c, -box.y) for c in roots if page_index(pages, c.box) == index)

    arrows = tuple(
        Arrow(_down(arrow.tail, -box.y), _down(arrow.head, -box.y))
        for arrow in document.arrows
        if page_index(pages, Box(*arrow.tail, 0, 0)) == index
    )
    size, turn = (round(box.width), round(box.height)), pages[index].turn
    return Document(
        *size, document.kind, own(document.screens), "", turn, own(document.notes), arrows
    )


def unturned(box: Box, page: Page) -> Box:
    """Where a box of the document is on its page, as the file shows that."""
    x0, y0 = box.x - page.box.x, box.y - page.box.y
    x1, y1, width, height = x0 + box.width, y0 + box.height, page.box.width, page.box.height
    for _ in range(page.turn // 90):
        x0, y0, x1, y1, width, height = y0, width - x1, y1, width - x0, height, width
    return Box.from_xyxy(x0, y0, x1, y1)


def turned(box: Box, page: Page) -> Box:
    """Where a box on a page, as the file shows that, is in the document."""
    moved = unturned(box, Page(unturned(page.box, page), -page.turn % 360))
    return replace(moved, x=moved.x + page.box.x, y=round(moved.y + page.box.y, 1))
