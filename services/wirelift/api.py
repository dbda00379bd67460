"""The library's calls."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike, environ
from pathlib import Path
from typing import Any

from wirelift import inputs
from wirelift.core.design import Design, Theme
from wirelift.core.design_checks import check_design
from wirelift.core.errors import InputError, naming
from wirelift.core.limits import check_image_bytes
from wirelift.core.options import (
    AUTO,
    DEFAULT_COUNT,
    DEFAULT_MATCHES,
    VARY,
    DetectOptions,
    GenerateOptions,
    IconQuery,
    ParseOptions,
)
from wirelift.core.tree import Box, Component, Document, IconMatch, Layouts, Result
from wirelift.rpc.endpoint import Endpoint
from wirelift.server import wiring

FilePath = str | PathLike[str]
ImageFile = FilePath | bytes | bytearray


def parse(
    image: ImageFile,
    *,
    min_score: float | None = None,
    kind: str = AUTO,
    text: bool = True,
    tidy: bool = False,
    turn: int | None = None,
    frames: Iterable[Box] = (),
    model: FilePath | None = None,
    icons: FilePath | None = None,
    server: str | Endpoint | None = None,
) -> Document:
    """Turn an image file, given as its path or its bytes, into trees of components.

    `min_score` defaults to the model's own threshold. `kind` is "auto", "screenshot" or "sketch".
    Without `text`, there are only boxes and types. `tidy` aligns each screen's components, in the
    screen's own canvas. `turn` (degrees clockwise) and a sketch's `frames` (in the turned image)
    are found unless they are given. `model` is the folder of a detector of your own, and `icons` an
    index of your own icons; `server` is the HOST:PORT of `wirelift serve`, or an Endpoint.
    Raises InputError for what can't be used, and ServerError for a server's trouble.
    """
    options = ParseOptions(DetectOptions(min_score, kind, text, turn, tuple(frames)), tidy)
    parser = wiring.parser(_path(model), _path(icons), _endpoint(server))
    with naming("the image" if isinstance(image, bytes | bytearray) else image):
        document = parser.parse(_image_bytes(image), options)
    name = "" if isinstance(image, bytes | bytearray) else inputs.name_of(Path(image))
    return replace(document, image_name=name)


def generate(
    source: FilePath | Mapping[str, Any] | Component,
    n: int = DEFAULT_COUNT,
    *,
    seed: int | None = None,
    raw: bool = False,
    mode: str = VARY,
    canvas: tuple[float, float] | None = None,
    model: FilePath | None = None,
    server: str | Endpoint | None = None,
) -> Layouts:
    """Make up to `n` different layouts that obey a graph, given as a file or as a dictionary.

    Given a screen in place of a graph, `mode` is "vary", "tidy", or "resize" to `canvas`.
    `raw` skips the solver. `model`, `server` and the errors are as for `parse`.
    """
    from wirelift.generation.graph_files import sources_in

    options, part = (
        GenerateOptions(n, seed, raw, mode, canvas),
        wiring.layout(_path(model), _endpoint(server)),
    )
    if isinstance(source, Document):
        raise InputError("pass one of the document's screens, not the document")
    if isinstance(source, Component):
        return part.generate(source, options)
    with naming("the graph" if isinstance(source, Mapping) else source):
        is_given = isinstance(source, Mapping)
        sources = sources_in(source) if is_given else inputs.read_graphs(Path(source))  # type: ignore[arg-type]
        if len(sources) != 1:
            raise InputError(f"it holds {len(sources)} graphs or screens; pass one at a time")
        return part.generate(sources[0], options)


def icons(
    sketch: ImageFile | None = None,
    *,
    strokes: Iterable[Iterable[Sequence[float]]] = (),
    text: str = "",
    k: int = DEFAULT_MATCHES,
    icons: FilePath | None = None,
    server: str | Endpoint | None = None,
) -> tuple[IconMatch, ...]:
    """Find the `k` likeliest icons for an image or for strokes, for words, or for both together.

    Each stroke is a list of (x, y). `icons`, `server` and the errors are as for `parse`.
    """
    try:
        points = tuple(tuple((float(x), float(y)) for x, y in stroke) for stroke in strokes)
    except (TypeError, ValueError) as error:
        raise InputError("each stroke must be a list of (x, y)") from error
    part = wiring.icons(_path(icons), _endpoint(server))
    if sketch is None:
        return part.find([IconQuery(b"", points, text)], k)[0].matches
    with naming("the sketch" if isinstance(sketch, bytes | bytearray) else sketch):
        return part.find([IconQuery(_image_bytes(sketch), points, text)], k)[0].matches


def structure(
    *results: Result | Component, theme: str = "", accent: str = "", icons: FilePath | None = None
) -> Design:
    """Make one design of all the results' screens: stacks that reflow, with shared styles.

    Sketches and graphs get the colours of `theme`, with `accent` (#rrggbb) in place of its own.
    """
    wholes = [Layouts((one,)) if isinstance(one, Component) else one for one in results]
    return wiring.parsing(index=_path(icons)).design(wholes, Theme(theme, accent))


def arrange(design: Design, window: tuple[float, float] | None = None) -> Layouts:
    """A design's screens as trees of components with boxes, at their own size or at `window`."""
    from wirelift.design.arrange import arrange

    check_design(design)
    return arrange(design, window)


def load(path: FilePath) -> Result | Design:
    """Open the JSON that `parse` or `generate` saved, or a saved design."""
    with naming(path):
        return inputs.read_saved(Path(path))


def export(
    result: Result | Component | Design,
    format: str,
    *,
    tidy: bool = False,
    icons: FilePath | None = None,
    theme: str = "",
    accent: str = "",
) -> bytes:
    """The bytes of a file, in a format such as "svg", "html", "react", "png", "json" or "design".

    `theme` and `accent` are as for `structure`.
    """
    whole = Layouts((result,)) if isinstance(result, Component) else result
    chosen = Theme(theme, accent) if theme or accent else None
    return wiring.parsing(index=_path(icons)).export(whole, format, tidy, theme=chosen)


def to_json(result: Result | Design) -> str:
    """The result as the command prints it."""
    from wirelift.exports.json_file import result_json
    from wirelift.rpc.design_files import design_json

    return design_json(result) if isinstance(result, Design) else result_json(result)


def _endpoint(server: str | Endpoint | None) -> Endpoint | None:
    if not isinstance(server, str):
        return server
    return Endpoint(
        server, environ.get("WIRELIFT_TOKEN", ""), _path(environ.get("WIRELIFT_TLS_CA"))
    )


def _path(path: FilePath | None) -> Path | None:
    return Path(path) if path else None


def _image_bytes(image: ImageFile) -> bytes:
    if not isinstance(image, bytes | bytearray):
        return inputs.read_image(Path(image))
    check_image_bytes(len(image))
    return bytes(image)
