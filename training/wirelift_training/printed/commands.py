"""`wirelift-train printed`"""

import json
from pathlib import Path

import click

from wirelift_training import options

_fonts = click.option(
    "--fonts",
    default=".dev/print-fonts",
    type=options.FOLDER,
    show_default=True,
    help="What `make print-fonts` fetched.",
)


@click.group()
def printed() -> None:
    """The model that reads the lines of screenshots."""


@printed.command()
@_fonts
@click.option("--lines", default=46_000, show_default=True, type=click.IntRange(1))
@click.option("--epochs", default=3, show_default=True, type=click.IntRange(1))
@options.out
def train(fonts: Path, lines: int, epochs: int, out: Path) -> None:
    """Train the head for alphabets on rendered lines. Their features take 130 kB each."""
    from wirelift_training.printed.training import train

    train(fonts, out, lines=lines, epochs=epochs)


@printed.command()
@click.argument("weights", type=options.FILE)
@options.out
def export(weights: Path, out: Path) -> None:
    """Write the backbone and both heads as ONNX."""
    from wirelift_training.printed.export import export

    export(weights, out)


@printed.command()
@_fonts
@click.option(
    "--lines", default=200, show_default=True, type=click.IntRange(1), help="Of each kind."
)
@click.option(
    "--model", type=options.FOLDER, help="An exported model; by default, the shipped one."
)
def evaluate(fonts: Path, lines: int, model: Path | None) -> None:
    """Read lines in held-out fonts, and print each script's scores."""
    from wirelift.reading.text.recogniser import PrintRecogniser
    from wirelift_training.printed.evaluation import scores

    click.echo(json.dumps(scores(PrintRecogniser(model), fonts, lines)))
