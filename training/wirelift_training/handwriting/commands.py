"""`wirelift-train handwriting`"""

import json
import os
from pathlib import Path

import click

from wirelift_training import options
from wirelift_training.handwriting.recipes import RECIPES

_photos = click.option(
    "--photos",
    required=True,
    type=options.FOLDER,
    help="Labelled photos of wireframes, in `train` and `val` folders.",
)


@click.group()
def handwriting() -> None:
    """The models that find and read lines of handwriting."""


@handwriting.command()
@_photos
@click.option(
    "--fonts",
    "font_folders",
    multiple=True,
    default=[".dev/fonts", ".dev/fonts/recogniser"],
    type=options.FOLDER,
    show_default=True,
    help="A folder of handwriting fonts, for synthetic lines.",
)
@click.option("--start", type=options.FILE, help="Earlier weights; by default, the print model's.")
@click.option("--minutes", default=30.0, show_default=True, type=click.FloatRange(0))
@click.option("--workers", default=os.cpu_count(), type=click.IntRange(1), help="To make lines.")
@options.device
@options.out
def train(
    photos: Path,
    font_folders: tuple[Path, ...],
    start: Path | None,
    minutes: float,
    workers: int,
    device: str,
    out: Path,
) -> None:
    """Train the recogniser and the line finder on real and synthetic lines."""
    from wirelift_training.handwriting import training
    from wirelift_training.handwriting.word_lists import common_words

    training.train(
        training.Networks.load(start) if start else training.first_networks(photos),
        photos,
        [font for folder in font_folders for font in sorted(folder.glob("*.woff"))],
        common_words(),
        out,
        seconds=60 * minutes,
        recipe=RECIPES[device],
        workers=workers,
        device=device,
    )


@handwriting.command()
@click.argument("weights", type=options.FILE)
@_photos
@options.out
def export(weights: Path, photos: Path, out: Path) -> None:
    """Write the networks as ONNX, with a vocabulary from the `train` photos' labels."""
    from wirelift_training.data.wireframes import read_wireframes
    from wirelift_training.handwriting.export import export
    from wirelift_training.handwriting.training import Networks
    from wirelift_training.handwriting.word_lists import build_vocabulary

    export(Networks.load(weights), build_vocabulary(read_wireframes(photos / "train")), out)


@handwriting.command()
@_photos
@click.option(
    "--model", type=options.FOLDER, help="An exported model; by default, the shipped one."
)
def evaluate(photos: Path, model: Path | None) -> None:
    """Read the `val` photos' texts in their true boxes, and print the scores."""
    from wirelift.reading.text.reader import Reader
    from wirelift_training.data.wireframes import read_wireframes
    from wirelift_training.handwriting.evaluation import scores

    reader = Reader(handwriting_model=model)
    click.echo(json.dumps(scores(reader, read_wireframes(photos / "val"))))
