"""What an editor or a phone shows of a project, beyond its records."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from wirelift.core.errors import InputError, NotFoundError
from wirelift.core.limits import PART_BYTES
from wirelift.core.pages import pages_of
from wirelift.core.tree import Component, Document
from wirelift.exports.originals import original
from wirelift.exports.writing import PLAYED, write_design
from wirelift.images.encoding import picture_bytes
from wirelift.projects.exporting import Export
from wirelift.projects.packing import is_picture
from wirelift.projects.state import State
from wirelift.projects.store import ProjectStore
from wirelift.v1.design_pb2 import Picture

_PIXELS_A_PAGE = 5_000_000  # enough to read handwriting in a crop
_MOST_PIXELS = 16_000_000  # Safari draws no more
_MOST_PICTURES = 1_000


def without_pictures(document: Document) -> Document:
    def bare(part: Component) -> Component:
        return replace(part, picture=b"")

    return replace(document, screens=tuple(screen.changed(bare) for screen in document.screens))


def preview_of(document: Document, file: bytes) -> bytes:
    image = original(document, file)
    most_pixels = min(_PIXELS_A_PAGE * len(pages_of(document)), _MOST_PIXELS)
    scale = (most_pixels / (image.width * image.height)) ** 0.5
    image.thumbnail((image.width * scale, image.height * scale))
    return picture_bytes(image)


def pictures_of(store: ProjectStore, state: State, hashes: Sequence[str]) -> Iterator[Picture]:
    if len(hashes) > _MOST_PICTURES:
        raise InputError(f"ask for at most {_MOST_PICTURES:,} pictures at once")
    if not all(map(is_picture, hashes)):
        raise NotFoundError("the project has no such picture")
    size = 0
    for name, content in store.files(state, hashes):
        if size and size + len(content) > PART_BYTES:
            return
        size += len(content)
        yield Picture(hash=name, content=content)


def prototype_of(store: ProjectStore, state: State) -> str:
    if not state.project.screen_count:
        raise InputError("this prototype has no screens yet")
    return write_design(Export(store, state).design(), PLAYED).decode()
