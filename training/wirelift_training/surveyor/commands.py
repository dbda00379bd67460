"""`wirelift-train surveyor`"""

from pathlib import Path

import click

from wirelift_training import options


@click.command()
@click.option("--recipe", required=True, type=options.FILE)
@click.option("--data", required=True, type=options.FOLDER, help="The folder of public sets.")
@options.fonts
@options.screens
@click.option("--start", required=True, type=options.FILE, help="A MobileNet detector's weights.")
@click.option("--steps", default=750, show_default=True, type=click.IntRange(10))
@options.out
def surveyor(
    recipe: Path, data: Path, fonts: Path, screens: Path, start: Path, steps: int, out: Path
) -> None:
    """Train and export the model that tells sketch from screenshot."""
    from wirelift_training.data.mixture import read_recipe
    from wirelift_training.surveyor.training import export, train

    export(train(read_recipe(recipe, data, fonts, screens), start, steps), out)
