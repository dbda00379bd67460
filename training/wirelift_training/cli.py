"""`wirelift-train`"""

import warnings

import click

from wirelift.cli.reporting import OneLineErrors
from wirelift_training.detector.commands import detector
from wirelift_training.evaluation.commands import evaluate
from wirelift_training.handwriting.commands import handwriting
from wirelift_training.icons.commands import icons
from wirelift_training.layout.commands import layout
from wirelift_training.printed.commands import printed
from wirelift_training.screens.commands import screens
from wirelift_training.sketch_detector.commands import sketch_detector
from wirelift_training.study.commands import study
from wirelift_training.surveyor.commands import surveyor


@click.group(
    cls=OneLineErrors,
    commands=[
        detector,
        sketch_detector,
        surveyor,
        layout,
        icons,
        handwriting,
        printed,
        screens,
        study,
        evaluate,
    ],
)
def main() -> None:
    """Train, evaluate and export Wirelift's models."""
    warnings.filterwarnings("ignore", "torch.meshgrid")  # detectron2's call, and harmless
