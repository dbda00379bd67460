"""`wirelift-train sketch-detector`. PyTorch is imported inside each command, so help is instant."""

from collections.abc import Sequence
from pathlib import Path

import click

from wirelift.detection.sketches.detector import CROPS, PAGES, PARTS, TASK
from wirelift.models.store import shipped
from wirelift_training import options
from wirelift_training.data.wireframes import read_wireframes


@click.group("sketch-detector")
def sketch_detector() -> None:
    """The model that finds screens, parts, notes and arrows in photos of wireframes."""


@sketch_detector.command()
@click.option("--photos", required=True, type=options.FOLDER, help="Photos, each with its labels.")
@click.option(
    "--network",
    type=click.Choice([PARTS, CROPS, PAGES]),
    help="For a screen's parts; for a second opinion on them; or for screens, notes and arrows. "
    "By default, the first and then the second.",
)
@click.option("--data", type=options.FOLDER, help="The public sets, to add synthetic pages from.")
@options.fonts
@click.option("--start", type=options.FILE, help="Weights. By default, the shipped network's.")
@click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help="Change a setting.")
@click.option("--steps", type=click.IntRange(1), help="By default, the configuration's.")
@options.workers
@options.device
@options.out
def train(
    photos: Path,
    network: str | None,
    data: Path | None,
    fonts: Path,
    start: Path | None,
    settings: Sequence[str],
    steps: int | None,
    workers: int,
    device: str,
    out: Path,
) -> None:
    """Train. Run the same command again to resume."""
    from wirelift_training.detector.config import load_config
    from wirelift_training.sketch_detector import training
    from wirelift_training.sketch_detector.crops import training as crop_training
    from wirelift_training.sketches.materials import Materials

    if network == CROPS and settings:
        raise click.UsageError(f"--network {CROPS} has nothing to --set")
    labelled = read_wireframes(photos)
    materials = Materials.read(data, fonts) if data else None
    first = network or PARTS
    start = start or shipped(TASK) / f"{first}.safetensors"
    if first == CROPS:
        crop_training.train(labelled, materials, out, start, steps, device)
    else:
        cfg = load_config(str(training.CONFIGS / f"{first}.yaml"), settings)
        cfg.MODEL.DEVICE, cfg.SOLVER.MAX_ITER = device, steps or cfg.SOLVER.MAX_ITER
        training.train(cfg, labelled, materials, out, start, workers)
    if network is None:  # or the second opinion would argue against what was just taught
        start = shipped(TASK) / f"{CROPS}.safetensors"
        crop_training.train(labelled, materials, out / CROPS, start, steps, device)
    click.echo(f"the weights are in {out}")


@sketch_detector.command()
@click.argument("run", type=options.EXISTING)
@click.option(
    "--photos",
    type=options.FOLDER,
    help="Labelled photos to fit the cues for fields on. By default, they are kept.",
)
@options.out
def export(run: Path, photos: Path | None, out: Path) -> None:
    """Write a folder for `wirelift parse --model` and `wirelift serve --model`."""
    from wirelift_training.sketch_detector.export import export as write_folder
    from wirelift_training.sketch_detector.fields import fit_cues

    cues = fit_cues(read_wireframes(photos)) if photos else None
    write_folder(run, cues, out)
    if (run / CROPS).is_dir():
        write_folder(run / CROPS, None, out)
    click.echo(f"wrote {out}")
