"""`wirelift-train study`"""

import statistics
from pathlib import Path

import click

from wirelift_training import options

_coco = click.option("--coco", required=True, type=options.FOLDER, help="A set of phone screens.")


@click.group()
def study() -> None:
    """Measure what Magic Layouts claims."""


@study.command()
@_coco
@click.option("--base", required=True, type=options.FILE, help="A first-stage detector's weights.")
@click.option("--images", default=1100, show_default=True, help="How many to train on, at most.")
@click.option("--seeds", default=3, show_default=True, type=click.IntRange(2))
@click.option("--steps", default=1000, show_default=True, type=click.IntRange(20))
@options.out
def heads(coco: Path, base: Path, images: int, seeds: int, steps: int, out: Path) -> None:
    """Print each variant's mean AP and AP50 on the set's own classes, with their deviations."""
    from wirelift_training.study.trials import VARIANTS, Study

    prepared = Study.of(coco, base, images, out)
    for variant in VARIANTS:
        columns = zip(*prepared.scores(variant, seeds, steps), strict=True)
        ap, ap50 = (f"{statistics.mean(c):.1f} ± {statistics.stdev(c):.1f}" for c in columns)
        click.echo(f"{variant:20} AP {ap}  AP50 {ap50}")


@study.command()
@_coco
@click.option("--authors", required=True, type=options.FOLDER, help="Their RICO matrices.")
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path))
def graphs(coco: Path, authors: Path, out: Path) -> None:
    """Plot the co-occurrence graphs of a set with RICO's classes, beside the authors'."""
    from wirelift_training.study.plot import compare_graphs

    correlations = compare_graphs(coco, authors, out)
    click.echo("correlation, by band: " + " ".join(f"{value:.2f}" for value in correlations))
