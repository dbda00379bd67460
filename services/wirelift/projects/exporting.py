"""Write a project, or some of its screens, as a file."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import IO

from wirelift.core.design import Design
from wirelift.core.errors import InputError
from wirelift.core.sharing import expect_memory
from wirelift.core.tree import Document
from wirelift.exports.coco import write_coco
from wirelift.exports.formats import COCO, JSON, PROJECT, TRAINING
from wirelift.exports.writing import MOST_PICTURE_BYTES, write_design, write_tree
from wirelift.projects import records as r
from wirelift.projects.archive import files_named_by, write_archive
from wirelift.projects.sources import Source, corrected_document, with_own_links
from wirelift.projects.state import State
from wirelift.projects.store import ProjectStore
from wirelift.projects.training_set import Example, write_training_set
from wirelift.rpc.design_messages import read_design
from wirelift.v1.project_pb2 import Original

_BYTES_HELD_A_BYTE = 6  # of pictures, which a writer copies as base64


class Export:
    def __init__(
        self,
        store: ProjectStore,
        state: State,
        screens: Collection[str] = (),
        original_id: str = "",
    ) -> None:
        """With no `screens` and no `original_id`, it is of the whole project."""
        self._store, self._state, self._original_id = store, state, original_id
        self._originals = r.originals_of(state.records)
        self._screens = set(screens) or None
        if original_id:
            self._originals = [r.original_of(state.records, original_id)]
            own = {frame.screen for frame in self._originals[0].frames}
            self._screens = own & (self._screens or own)

    def write(self, file_format: str, out: IO[bytes]) -> None:
        if file_format == PROJECT:
            self._write_archive(out)
        elif file_format == TRAINING:
            write_training_set(self._examples(), out)
        elif file_format == JSON and self._original_id:
            out.write(write_tree(self._documents(self._originals[0])[1], JSON))
        elif file_format == COCO and self._originals:
            out.write(write_coco(list(self._named_documents())))
        else:
            out.write(write_design(self.design(), file_format))

    def design(self) -> Design:
        message = r.design_of(self._state.records, self._screens)
        if not message.screens:
            raise InputError("there are no screens to export")
        elements = list(message.screens)
        for element in elements:
            elements += element.children
        hashes = sorted({element.picture for element in elements} - {""})
        size = 0
        for key, content in self._store.files(self._state, hashes):
            message.pictures.add(hash=key, content=content)
            if (size := size + len(content)) > MOST_PICTURE_BYTES:
                limit = MOST_PICTURE_BYTES // 10**6
                raise InputError(f"its pictures are over {limit} MB; export fewer screens")
        expect_memory(_BYTES_HELD_A_BYTE * size)
        message.name = self._state.project.name
        return read_design(message)

    def _write_archive(self, out: IO[bytes]) -> None:
        if self._screens is not None:
            raise InputError("a project's file holds all of it, so no screens can be chosen")
        state = self._state
        names = sorted(files_named_by(state.records.values()) & state.files)
        files = ((name, self._store.file(state, name)) for name in names)
        write_archive(state.project.name, state.records, files, out)

    def _documents(self, original: Original) -> tuple[Document, Document]:
        """As it was seen; and as it is corrected, with the chosen screens alone."""
        source = Source.from_bytes(self._store.file(self._state, original.document_hash))
        document = corrected_document(source, self._state.records)
        screens = (s for s in document.screens if self._screens is None or s.id in self._screens)
        return source.document, with_own_links(replace(document, screens=tuple(screens)))

    def _named_documents(self) -> Iterator[Document]:
        """Two photos may well have one name, and COCO tells images apart by it."""
        uses = Counter[str]()
        for original in self._originals:
            document, name = self._documents(original)[1], original.name
            uses[name] += bool(name)
            if document.screens or self._original_id:
                yield replace(
                    document, image_name=f"{uses[name]}-{name}" if uses[name] > 1 else name
                )

    def _examples(self) -> Iterator[Example]:
        for original in self._originals:
            seen, document = self._documents(original)
            if original.file_hash and document.screens:
                yield Example(self._store.file(self._state, original.file_hash), seen, document)
