"""The library's calls, and the one place where local and remote parts are chosen.

Parts are imported when they are first used, so that no command pays for another's start-up.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from os import PathLike, fspath
from pathlib import Path
from typing import Any, BinaryIO, Protocol

from wirelift.components.errors import InputError, naming
from wirelift.components.graph import Graph
from wirelift.components.limits import MAX_GRAPH_BYTES, MAX_IMAGE_BYTES, check_image_bytes
from wirelift.components.options import (
    AUTO,
    DEFAULT_COUNT,
    TIDY,
    VARY,
    DetectOptions,
    GenerateOptions,
)
from wirelift.components.tree import Component, Document, Layouts

FilePath = str | PathLike[str]


class Detection(Protocol):
    def detect(self, image: bytes, options: DetectOptions) -> Document: ...


class Layout(Protocol):
    def generate(self, source: Graph | Component, options: GenerateOptions) -> Layouts: ...


def parse(
    image: FilePath | bytes | bytearray,
    *,
    min_score: float | None = None,
    kind: str = AUTO,
    tidy: bool = False,
    model: FilePath | None = None,
    server: str | None = None,
) -> Document:
    """Find the components in an image file, given its path or its bytes.

    `min_score` defaults to the model's own threshold. `kind` is "auto", "screenshot" or "sketch".
    `tidy` aligns each screen's components, in the screen's own canvas. `model` is the folder of a
    detector of your own; `server` is the HOST:PORT of `wirelift serve`.
    Raises InputError for what can't be used, and ServerError for a server's trouble.
    """
    options, part = (
        DetectOptions(min_score, kind),
        detection(fspath(model) if model else None, server),
    )
    with naming("the image" if isinstance(image, bytes | bytearray) else image):
        if isinstance(image, bytes | bytearray):
            check_image_bytes(len(image))
            data = bytes(image)
        else:
            data = read_image(Path(image))
        document = part.detect(data, options)
        return tidied(document, server) if tidy else document


def generate(
    source: FilePath | Mapping[str, Any] | Component,
    n: int = DEFAULT_COUNT,
    *,
    seed: int | None = None,
    raw: bool = False,
    mode: str = VARY,
    canvas: tuple[float, float] | None = None,
    model: FilePath | None = None,
    server: str | None = None,
) -> Layouts:
    """Make up to `n` different layouts that obey a graph, given as a file or as a dictionary.

    Given a screen in place of a graph, `mode` is "vary", "tidy", or "resize" to `canvas`.
    `raw` skips the solver. `model`, `server` and the errors are as for `parse`.
    """
    from wirelift.layout.graph_files import sources_in

    options, part = (
        GenerateOptions(n, seed, raw, mode, canvas),
        layout(fspath(model) if model else None, server),
    )
    if isinstance(source, Document):
        raise InputError("pass one of the document's screens, not the document")
    if isinstance(source, Component):
        return part.generate(source, options)
    with naming("the graph" if isinstance(source, Mapping) else source):
        sources = sources_in(source) if isinstance(source, Mapping) else read_graphs(Path(source))
        if len(sources) != 1:
            raise InputError(f"it holds {len(sources)} graphs or screens; pass one at a time")
        return part.generate(sources[0], options)


def to_json(result: Document | Layouts) -> str:
    """The result as the command prints it."""
    from wirelift.export.json_file import document_json, layouts_json

    return document_json(result) if isinstance(result, Document) else layouts_json(result)


def tidied(document: Document, server: str | None = None) -> Document:
    part, options = layout(None, server), GenerateOptions(mode=TIDY)
    return replace(
        document,
        screens=tuple(part.generate(screen, options).layouts[0] for screen in document.screens),
    )


def read_image(path: Path) -> bytes:
    if path.is_file():  # refuse a huge file unread
        check_image_bytes(path.stat().st_size)
    data = _read(path, MAX_IMAGE_BYTES)
    check_image_bytes(len(data))
    return data


def read_graphs(file: Path | BinaryIO) -> list[Graph | Component]:
    from wirelift.layout.graph_files import read_sources

    data = (
        _read(file, MAX_GRAPH_BYTES) if isinstance(file, Path) else file.read(MAX_GRAPH_BYTES + 1)
    )
    if not (sources := read_sources(data)):
        raise InputError("the result has no screens")
    return sources


def _read(path: Path, limit: int) -> bytes:
    """One byte past the limit at most, which is enough to tell that the file is over it."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise InputError(f"can't be read: {error.strerror}") from error


@lru_cache(maxsize=4)
def detection(model: str | None = None, server: str | None = None) -> Detection:
    if _is_remote(model, server):
        from wirelift.detection.client import RemoteDetection

        return RemoteDetection(str(server))
    from wirelift.detection.pipeline import LocalDetection

    return LocalDetection(Path(model) if model else None)


@lru_cache(maxsize=4)
def layout(model: str | None = None, server: str | None = None) -> Layout:
    if _is_remote(model, server):
        from wirelift.layout.client import RemoteLayout

        return RemoteLayout(str(server))
    from wirelift.layout.pipeline import LocalLayout

    return LocalLayout(Path(model) if model else None)


def _is_remote(model: str | None, server: str | None) -> bool:
    if server is not None and model is not None:
        raise InputError("a server uses its own model: give the model to `wirelift serve`")
    return server is not None
