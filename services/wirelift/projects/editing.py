"""Change a project's records. Slow work is done first, and a request is carried out only once."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePosixPath

from wirelift.core.checks import check_result
from wirelift.core.design import Design
from wirelift.core.errors import InputError
from wirelift.core.limits import MAX_IMAGE_NAME_LENGTH, MAX_NAME_LENGTH
from wirelift.core.options import DetectOptions, ParseOptions
from wirelift.core.pages import pages_of, unturned
from wirelift.core.tree import Document, Layouts
from wirelift.core.words import writable
from wirelift.images.encoding import png_bytes
from wirelift.images.pages import page_picture
from wirelift.parsing.parts import Parser
from wirelift.parsing.pipeline import LocalParsing
from wirelift.projects import records as r
from wirelift.projects.adding import Addition, added_design, added_image
from wirelift.projects.browser_work import read_work
from wirelift.projects.checks import check_picture, checked_name
from wirelift.projects.joining import id_prefix, with_prefix
from wirelift.projects.merging import Patch, merge
from wirelift.projects.reparsing import Parse, Reparsed, in_place
from wirelift.projects.sources import Source
from wirelift.projects.state import State
from wirelift.projects.store import ProjectStore
from wirelift.v1.design_pb2 import Picture
from wirelift.v1.stored_project_pb2 import StoredReceipt, StoredRevision


@dataclass(frozen=True)
class Request:
    project_id: str
    revision: int  # the one that the caller has
    id: str

    @property
    def prefix(self) -> str:
        """Of the ids that it makes. It is also the id of an original that it adds."""
        return id_prefix(self.id)


class Editing:
    def __init__(self, store: ProjectStore, parser: Parser, parsing: LocalParsing) -> None:
        """`parser` reads images, and may be another process. `parsing` structures the results."""
        self._store, self._parser, self._parsing = store, parser, parsing

    def save(self, request: Request, patch: Patch, pictures: Sequence[Picture]) -> State:
        for picture in pictures:
            check_picture(picture.hash, picture.content)
        files = {picture.hash: picture.content for picture in pictures}

        def change(state: State) -> StoredRevision | None:
            if request.id in state.receipts:
                return None
            edits = self._merged(state, request.revision, patch, files)
            return state.next_revision(edits, files, StoredReceipt(request_id=request.id))

        return self._store.commit(request.project_id, change)

    def add_image(
        self,
        request: Request,
        image: bytes,
        name: str,
        options: ParseOptions,
        document: Document | None = None,
    ) -> State:
        if request.id in (state := self._store.load(request.project_id)).receipts:
            return state
        if document is None:  # untidied, so that its boxes stay on the image
            document = self._parser.parse(image, replace(options, tidy=False))
        else:
            check_result(document)
            if image and (trouble := _misfit(document, image)):
                raise InputError(trouble)
        document = with_prefix(_named(document, name), request.prefix)
        return self._add_image(request, image, document, self._structure(document, options.tidy))

    def add_browser_work(self, request: Request, work: str, image: bytes) -> State:
        shown, in_image = read_work(work, request.prefix)
        check_result(in_image)
        design = self._structure(shown)
        if not image:
            return self.add_screens(request, replace(design, name=shown.image_name))
        image = b"" if _misfit(in_image, image) else image
        return self._add_image(request, image, _named(in_image, ""), design)

    def add_screens(self, request: Request, screens: Layouts | Design) -> State:
        design = screens if isinstance(screens, Design) else self._parsing.design([screens])
        for name, content in design.pictures.items():
            check_picture(name, content)
        return self._add(
            request, design.name, lambda state: added_design(design, state.records, request.prefix)
        )

    def reparse(
        self, request: Request, original_id: str, work: Callable[[Document, Parse], Reparsed]
    ) -> State:
        if request.id in (state := self._store.load(request.project_id)).receipts:
            return state
        original, key = r.original_of(state.records, original_id), r.key_of(r.ORIGINAL, original_id)
        if not original.file_hash:
            raise InputError("the project has this result without its image")
        known = request.revision or state.revision

        def check_is_as_known(state: State) -> None:
            """Or else another's new frame would be taken for one to remove."""
            if state.changed_at[key] > known:
                raise InputError("the image was turned or framed elsewhere meanwhile; try again")

        def parse(options: DetectOptions, page: int | None) -> Document:
            image = self._store.file(state, original.file_hash)
            if page is not None:
                picture = page_picture(image, page)
                image = png_bytes(picture.pixels.resize((picture.width, picture.height)))
            document = self._parser.parse(image, ParseOptions(options))
            return with_prefix(document, f"{request.prefix}{page or ''}")

        def addition(state: State) -> Addition:
            check_is_as_known(state)
            return in_place(reparsed, original, source, state.records, self._structure)

        check_is_as_known(state)
        source = Source.from_bytes(self._store.file(state, original.document_hash))
        reparsed = work(source.document, parse)
        return self._add(request, "", addition)

    def _structure(self, document: Document, tidy: bool = False) -> Design:
        return self._parsing.design([document], tidy=tidy)

    def _add_image(
        self, request: Request, image: bytes, document: Document, design: Design
    ) -> State:
        added = partial(added_image, request.prefix, image, document, design)
        name = PurePosixPath(document.image_name).stem
        return self._add(request, name, lambda state: added(state.records))

    def _add(self, request: Request, name: str, make: Callable[[State], Addition]) -> State:
        """A project that has no name takes `name`."""

        def change(state: State) -> StoredRevision | None:
            if request.id in state.receipts:
                return None
            added = make(state)
            patch = {key: (state.records.get(key), record) for key, record in added.edits.items()}
            edits = self._merged(state, state.revision, patch, added.files)
            receipt = StoredReceipt(request_id=request.id, screens=added.screens)
            named = state.project.name or checked_name(name[:MAX_NAME_LENGTH])
            return state.next_revision(
                edits, added.files, receipt, r.copied(state.project, name=named)
            )

        return self._store.commit(request.project_id, change)

    def _merged(
        self, state: State, revision: int, patch: Patch, files: dict[str, bytes]
    ) -> r.Edits:
        """The files are stored before any revision names them."""
        removed_with = partial(self._store.removed_with, state)
        edits = merge(state, revision, patch, state.files.union(files), removed_with)
        self._store.put_files(state, files)
        return edits


def _named(document: Document, name: str) -> Document:
    return replace(
        document, image_name=writable(name or document.image_name)[-MAX_IMAGE_NAME_LENGTH:]
    )


def _misfit(document: Document, image: bytes) -> str:
    """Why a document's boxes don't lie on an image, if they don't."""
    if any(screen.canvas for screen in document.screens):
        return "a tidied result no longer fits its image, so give one or the other"
    try:
        picture = page_picture(image, 0)
    except InputError as error:
        return str(error)
    page = pages_of(document)[0]
    whole = unturned(page.box, page)
    is_same = math.dist((whole.width, whole.height), (picture.width, picture.height)) < 2
    return "" if is_same else "the result is of an image of another size"
