"""`wirelift parse`"""

from collections.abc import Callable
from pathlib import Path

import click
from tqdm import tqdm

from wirelift import api
from wirelift.cli import files
from wirelift.cli.reporting import tell, tell_error
from wirelift.components.errors import InputError, naming
from wirelift.components.options import AUTO, DetectOptions
from wirelift.components.tree import Document
from wirelift.components.vocabulary import KINDS


@click.command()
@click.argument(
    "images",
    metavar="IMAGE_OR_DIR...",
    nargs=-1,
    required=True,
    type=click.Path(readable=False, path_type=Path),
)
@files.format_option
@click.option("--out", metavar="PATH", help="A file for one image; a folder for several.")
@click.option("--min-score", type=float, help="From 0 to 1. By default, the model's own threshold.")
@click.option("--kind", type=click.Choice((AUTO, *KINDS), case_sensitive=False), default=AUTO)
@click.option("--tidy", is_flag=True, help="Align and even out each screen, in its own canvas.")
@click.option(
    "--no-text",
    is_flag=True,
    expose_value=False,
    help="Boxes and types only, which is all that this version finds.",
)
@click.option("--model", metavar="DIR", help="An exported detector of your own.")
@click.option("--server", metavar="HOST:PORT", help="Parse on a running `wirelift serve`.")
def parse(
    images: tuple[Path, ...],
    stated_format: str | None,
    out: str | None,
    min_score: float | None,
    kind: str,
    tidy: bool,
    model: str | None,
    server: str | None,
) -> None:
    """Find the components in screenshots and photos of sketches."""
    options, (target, to_folder) = DetectOptions(min_score, kind), files.read_out(out)
    if len(images) > 1 or images[0].is_dir():
        if target is None or (target.suffix.lower()[1:] in files.FORMATS and not to_folder):
            raise InputError("several images need a folder for their results: add --out DIR")
        to_folder = True
    if to_folder:
        chosen = stated_format or files.FORMATS[0]
    else:
        chosen = files.choose_format(stated_format, target)
        files.refuse_to_overwrite(images[0], target)
    inputs = files.find_images(images, target)
    detection = api.detection(model, server)

    def convert(path: Path) -> bytes:
        with naming(path):
            data = api.read_image(path)
            document = detection.detect(data, options)
            return _render(api.tidied(document, server) if tidy else document, data, chosen)

    if target and to_folder:
        _convert_all(convert, inputs, target, chosen)
    else:
        files.write(convert(inputs[0]), target)
        if target:
            tell(f"wrote {target}")


def _convert_all(
    convert: Callable[[Path], bytes], inputs: list[Path], folder: Path, suffix: str
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    outputs, failures = files.output_names(inputs, folder, suffix), 0
    for path, output in zip(
        tqdm(inputs, unit="image", disable=None, leave=False), outputs, strict=True
    ):
        try:
            files.write(convert(path), output)
        except (InputError, OSError) as error:
            tell_error(error)
            failures += 1
        else:
            if output.stem != path.stem:
                tell(f"{path}: its name was taken, so its result is {output}")
    tell(f"parsed {len(inputs) - failures} of {len(inputs)} images into {folder}")
    if failures:
        raise SystemExit(1)


def _render(document: Document, image: bytes, file_format: str) -> bytes:
    if file_format == "json":
        return f"{api.to_json(document)}\n".encode()
    from wirelift.detection.decoding import decode
    from wirelift.export.boxes_png import draw_boxes, png_bytes
    from wirelift.export.wireframe_png import draw_sheet

    if any(screen.canvas for screen in document.screens):  # its boxes no longer fit the image
        return png_bytes(draw_sheet(document.screens))
    return png_bytes(draw_boxes(document, decode(image).pixels))
