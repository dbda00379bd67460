"""`wirelift-train detector`. PyTorch is imported inside each command, so that help is instant."""

import json
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click
from tqdm import tqdm

from wirelift.core.errors import InputError
from wirelift.core.options import DetectOptions
from wirelift.core.vocabulary import KINDS, SCREENSHOT, TYPES
from wirelift.detection.pipeline import LocalDetection
from wirelift.detection.suppression import families
from wirelift.models.store import MANIFEST_FILE, read_model, shipped
from wirelift_training import options
from wirelift_training.data.coco import find_annotations, read_coco
from wirelift_training.data.examples import Record
from wirelift_training.data.filling import CONFIDENT, missing_boxes, read_filled, write_filled
from wirelift_training.data.mixture import own_classes, read_class_maps, read_real_sets, read_recipe
from wirelift_training.data.rico import read_rico
from wirelift_training.data.sources import Stated, Surveyed

if TYPE_CHECKING:
    from wirelift_training.detector.evaluation import Predictor, Report

_DEFAULT_CONFIG = "mobilenet_fpn_neighbours"  # the shipped one, so that all its weights are used
_DEFAULT_MIN_SCORE = 0.5
_COCO_HELP = "A COCO annotation file, or a folder that holds one."
_RICO_HELP = "A folder of RICO's screenshots and hierarchies."


@click.group()
def detector() -> None:
    """The component detector."""


@detector.command()
@click.option("--coco", type=options.EXISTING, help=_COCO_HELP)
@click.option("--rico", type=options.FOLDER, help=_RICO_HELP)
@click.option("--recipe", type=options.FILE, help="A mixture of the sets in --data.")
@click.option("--filled", type=options.FILE, help="What `fill` wrote, to add to the recipe's sets.")
@options.data
@options.fonts
@options.screens
@click.option("--config", default=_DEFAULT_CONFIG, show_default=True, help="A name or a YAML file.")
@click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help="Change a setting.")
@click.option(
    "--start",
    type=options.FILE,
    help="Weights to start from. For MobileNet, by default, the shipped detector's.",
)
@click.option("--steps", type=click.IntRange(1), help="By default, the configuration's.")
@options.workers
@options.device
@options.out
def train(
    coco: Path | None,
    rico: Path | None,
    recipe: Path | None,
    filled: Path | None,
    data: Path | None,
    fonts: Path,
    screens: Path,
    config: str,
    settings: Sequence[str],
    start: Path | None,
    steps: int | None,
    workers: int,
    device: str,
    out: Path,
) -> None:
    """Train. Run the same command again to resume."""
    from wirelift_training.detector import training, weights
    from wirelift_training.detector.config import load_config

    cfg = load_config(config, settings)
    cfg.MODEL.DEVICE, cfg.SOLVER.MAX_ITER = device, steps or cfg.SOLVER.MAX_ITER
    if start is None and "mobilenet" in cfg.MODEL.BACKBONE.NAME:
        start = shipped("detector") / weights.WEIGHTS_FILE
    if recipe and data and not (coco or rico):
        cfg.INPUT.CAPTIONS_LEFT_OUT = True
        mixture = read_recipe(recipe, data, fonts, screens, read_filled(filled) if filled else None)
    elif recipe or bool(coco) == bool(rico):
        raise InputError("give one of --coco, --rico, or --recipe with --data")
    elif filled:
        raise InputError("--filled adds to the sets of a --recipe")
    else:
        mixture = own_classes(
            _records(coco, rico, "train"), Stated(SCREENSHOT) if rico else Surveyed()
        )
    training.train(cfg, mixture, out, start, workers)
    click.echo(f"the weights are in {out / weights.WEIGHTS_FILE}")


@detector.command()
@click.argument("model", type=options.FOLDER)
@click.option("--recipe", required=True, type=options.FILE, help="It says what each set lacks.")
@click.option("--data", required=True, type=options.FOLDER, help="The folder of public sets.")
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path))
def fill(model: Path, recipe: Path, data: Path, out: Path) -> None:
    """Label what the sets of screenshots leave out with an exported model's confident answers."""
    detection, confident = LocalDetection(model), DetectOptions(min_score=CONFIDENT, details=False)
    filled = {
        name: {
            record.path.stem: missing_boxes(
                detection.detect(record.path.read_bytes(), confident), record, source.coverage
            )
            for record in tqdm(source.records, name, disable=None)
        }
        for name, source in read_real_sets(recipe, data).items()
        if source.survey(source.records[0])[0] == SCREENSHOT  # sketches gain nothing
    }
    write_filled(filled, read_model("detector", model).manifest["version"], out)
    for name, images in filled.items():
        click.echo(f"{name}: {sum(map(len, images.values()))} model-labelled boxes")


@detector.command()
@click.argument("model", type=options.EXISTING)
@click.option("--coco", type=options.EXISTING, help=_COCO_HELP)
@click.option("--rico", type=options.FOLDER, help=_RICO_HELP)
@options.data
@options.device
def evaluate(
    model: Path, coco: Path | None, rico: Path | None, data: Path | None, device: str
) -> None:
    """Print COCO's metrics on a validation split; the last line is JSON.

    An exported folder is scored as `parse --no-text` uses it; a run or a weights file, raw.
    """
    from wirelift_training.detector.evaluation import exported_predictor, torch_predictor

    if bool(coco) == bool(rico):
        raise InputError("give one of --coco and --rico")
    exported = (model / MANIFEST_FILE).is_file()
    report = _report(
        exported_predictor(model) if exported else torch_predictor(model, device), coco, rico, data
    )
    for name, (ap, ap50) in report.by_type.items():
        click.echo(f"{name:20} AP {ap:5.1f}  AP50 {ap50:5.1f}")
    click.echo(_threshold_line(report))
    click.echo(f"{report.right_parent:.1%} of the components that were found have the right parent")
    click.echo(
        json.dumps({name: round(value, 2) for name, value in report.metrics.items() if value >= 0})
    )


@detector.command()
@click.argument("run", type=options.EXISTING)
@click.option("--start", required=True, type=options.EXISTING, help="What the run started from.")
@click.option("--share", default=0.6, show_default=True, type=click.FloatRange(0, 1))
@options.out
def blend(run: Path, start: Path, share: float, out: Path) -> None:
    """Average a run's weights with those that it started from. `--share` is the run's."""
    from wirelift_training.detector import weights
    from wirelift_training.sketch_detector import network  # noqa: F401  (it registers)

    weights.blend(run, start, share, out)


@detector.command()
@click.argument("run", type=options.EXISTING)
@click.option(
    "--coco",
    multiple=True,
    type=options.EXISTING,
    help="Validation data to choose thresholds on: one set for each kind of image.",
)
@click.option("--rico", type=options.FOLDER, help="The same, as RICO's files.")
@options.data
@options.out
def export(
    run: Path, coco: Sequence[Path], rico: Path | None, data: Path | None, out: Path
) -> None:
    """Write a folder for `wirelift parse --model` and `wirelift serve --model`."""
    from wirelift_training.detector import weights
    from wirelift_training.detector.evaluation import exported_predictor
    from wirelift_training.detector.export import export as write_folder
    from wirelift_training.onnx_export import update_manifest

    min_scores = dict.fromkeys(KINDS, _DEFAULT_MIN_SCORE)
    sets: list[tuple[Path | None, Path | None]] = [(path, None) for path in coco]
    with tempfile.TemporaryDirectory() as name:  # a failure must leave what is in `out` alone
        draft = Path(name)
        write_folder(*weights.load(run), draft, min_scores)
        for source in sets + [(None, rico)] * bool(rico):
            report = _report(exported_predictor(draft), *source, data)
            click.echo(_threshold_line(report))
            min_scores[report.kind] = report.best_threshold
        update_manifest(draft, min_score=min_scores)
        out.mkdir(parents=True, exist_ok=True)
        for file in draft.iterdir():
            shutil.copy(file, out)
    click.echo(f"wrote {out}")


@detector.command()
@click.argument("model", type=options.FOLDER)
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path))
def torchscript(model: Path, out: Path) -> None:
    """Write an exported detector as the TorchScript file that TorchServe loads."""
    from wirelift_training.detector.torchscript import export_torchscript

    export_torchscript(model, out)


def _records(
    coco: Path | None, rico: Path | None, split: str, data: Path | None = None
) -> list[Record]:
    if coco is None:
        return read_rico(rico or Path(), split)
    file = find_annotations(coco, split)
    if data is None:
        return read_coco(file)
    maps = {(data / name).resolve(): types_of for name, types_of in read_class_maps(data).items()}
    if file.parent.resolve() not in maps:
        raise InputError(f"{file} isn't one of the sets in {data / 'labels.json'}")
    return read_coco(file, maps[file.parent.resolve()])


def _report(
    predict: "Predictor", coco: Path | None, rico: Path | None, data: Path | None
) -> "Report":
    from wirelift_training.detector.evaluation import evaluate as score

    # The public sets don't tell a family's types apart.
    merged = dict(zip(TYPES, families(TYPES).tolist(), strict=True)) if data else {}
    return score(predict, _records(coco, rico, "val", data), merged)


def _threshold_line(report: "Report") -> str:
    return (
        f"{report.kind}: F1.5 is best at a minimum score of {report.best_threshold}, "
        f"with precision {report.precision:.3f} and recall {report.recall:.3f}"
    )
