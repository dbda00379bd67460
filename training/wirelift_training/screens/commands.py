"""`wirelift-train screens`"""

from pathlib import Path

import click

from wirelift_training import options


@click.command()
@click.option("--data", required=True, type=options.FOLDER, help="The public sets, for pictures.")
@click.option("--kits", default=".dev/kits", show_default=True, type=options.FOLDER)
@click.option("--icon-sets", default=".dev/icons", show_default=True, type=options.FOLDER)
@click.option("--phones", default=1200, show_default=True, type=click.IntRange(1))
@click.option("--desktops", default=500, show_default=True, type=click.IntRange(1))
@click.option("--val", default=80, show_default=True, help="Of each, from a library kept apart.")
@options.out
def screens(
    data: Path, kits: Path, icon_sets: Path, phones: int, desktops: int, val: int, out: Path
) -> None:
    """Render labelled phone and desktop screens. Run `make kits` first."""
    from wirelift_training.screens.content import Stock
    from wirelift_training.screens.rendering import render_set

    stock = Stock.read(icon_sets, data)
    for devices, count in (("phones", phones), ("desktops", desktops)):
        render_set(kits, stock, devices, "train", count, out / devices)
        render_set(kits, stock, devices, "val", val, out / devices)
