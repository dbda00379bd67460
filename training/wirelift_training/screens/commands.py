"""`wirelift-train screens`"""

from pathlib import Path

import click

from wirelift_training import options


@click.group()
def screens() -> None:
    """Rendered screens, with exact labels."""


@screens.command()
@click.option("--data", required=True, type=options.FOLDER, help="The public sets, for pictures.")
@click.option("--kits", default=".dev/kits", show_default=True, type=options.FOLDER)
@click.option("--icon-sets", default=".dev/icons", show_default=True, type=options.FOLDER)
@click.option("--phones", default=1000, show_default=True, type=click.IntRange(1))
@click.option("--desktops", default=450, show_default=True, type=click.IntRange(1))
@click.option("--val", default=60, show_default=True, help="Of each, from a library kept apart.")
@click.option("--boxes-only", is_flag=True, help="No images: quicker, for the layout model.")
@options.out
def render(
    data: Path,
    kits: Path,
    icon_sets: Path,
    phones: int,
    desktops: int,
    val: int,
    boxes_only: bool,
    out: Path,
) -> None:
    """Render labelled phone and desktop screens. Run `make kits` first."""
    from wirelift_training.screens.content import Stock
    from wirelift_training.screens.rendering import render_set

    stock = Stock.blank() if boxes_only else Stock.read(icon_sets, data)
    for devices, count in (("phones", phones), ("desktops", desktops)):
        render_set(kits, stock, devices, "train", count, out / devices, boxes_only)
        render_set(kits, stock, devices, "val", val, out / devices, boxes_only)


@screens.command()
@click.option("--data", required=True, type=options.FOLDER, help="The public sets, for pictures.")
@click.option("--kits", default=".dev/kits", show_default=True, type=options.FOLDER)
@click.option("--packages", default=".dev/templates", show_default=True, type=options.FOLDER)
@click.option("--times", default=1.0, show_default=True, help="Multiplies the number of shots.")
@options.out
def templates(data: Path, kits: Path, packages: Path, times: float, out: Path) -> None:
    """Render the example pages of open templates, labelled. Run `make kits templates` first."""
    from wirelift_training.screens.content import read_photos
    from wirelift_training.templates.rendering import render_templates

    photos = read_photos(data)
    for split in ("train", "val"):
        render_templates(packages, kits, photos, split, times, out / "templates")


@screens.command()
@click.argument("coco", type=options.FILE)
@click.option("--model", type=options.FOLDER, help="An exported detector of your own.")
def read(coco: Path, model: Path | None) -> None:
    """Print the character error rate of parsing, on a split that `render` wrote."""
    from wirelift_training.screens.reading import character_errors

    for script, figures in character_errors(coco, model).items():
        click.echo(f"{script}: " + ", ".join(f"{name} {value}" for name, value in figures.items()))
