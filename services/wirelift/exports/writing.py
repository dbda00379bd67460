"""A design, or a tree of boxes, to the bytes of a file."""

from collections.abc import Callable
from functools import partial

from wirelift.core.checks import check_result
from wirelift.core.design import Design
from wirelift.core.design_checks import check_design
from wirelift.core.errors import InputError
from wirelift.core.tree import Document, Result
from wirelift.design.arrange import arrange
from wirelift.exports.absolute import design_layers
from wirelift.exports.absolute.drawio import write_drawio
from wirelift.exports.absolute.excalidraw import write_excalidraw
from wirelift.exports.absolute.layers_json import write_layers
from wirelift.exports.absolute.png import write_png
from wirelift.exports.absolute.svg import write_svg
from wirelift.exports.boxes_png import write_boxes_png
from wirelift.exports.coco import write_coco
from wirelift.exports.figma.writer import write_figma
from wirelift.exports.flow.html import write_html
from wirelift.exports.flow.react import write_react
from wirelift.exports.formats import COCO, DESIGN, JSON, LAYERS, PNG, REACT
from wirelift.exports.json_file import result_json
from wirelift.rpc.design_files import design_json

PLAYED = "played"  # a shared project's page, which is no file format
_FLOWING: dict[str, Callable[[Design], bytes]] = {
    "html": write_html,
    PLAYED: partial(write_html, is_played=True),
    REACT: write_react,
    "figma": write_figma,
}
_ABSOLUTE = {
    "svg": write_svg,
    PNG: write_png,
    "excalidraw": write_excalidraw,
    "drawio": write_drawio,
    LAYERS: write_layers,
}
MOST_PICTURE_BYTES = 200 * 10**6


def write_design(design: Design, file_format: str) -> bytes:
    check_design(design)
    if file_format in (DESIGN, JSON):
        return f"{design_json(design)}\n".encode()
    # A design stores a picture once, and most formats store it for each use.
    shown = sum(len(design.pictures[e.picture]) for e in design.walk() if e.picture)
    if shown > MOST_PICTURE_BYTES:
        raise InputError(f"its pictures are over {MOST_PICTURE_BYTES // 10**6} MB, with repeats")
    if file_format == COCO:
        return write_coco([arrange(design)])
    if file_format in _FLOWING:
        return _FLOWING[file_format](design)
    return _ABSOLUTE[file_format](design_layers.draw(design))


def write_tree(result: Result, file_format: str, image: bytes | None = None) -> bytes:
    """The boxes as they stand: JSON, COCO, or a PNG of them on `image`, the parsed file."""
    check_result(result)
    if file_format == JSON:
        return f"{result_json(result)}\n".encode()
    if file_format == COCO:
        return write_coco([result])
    assert isinstance(result, Document)
    return write_boxes_png(result, image)
