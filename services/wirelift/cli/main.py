"""The entry point."""

import os
import warnings

import click

from wirelift.cli.export import export
from wirelift.cli.generate import generate
from wirelift.cli.icons import icons, index
from wirelift.cli.jobs import jobs
from wirelift.cli.parse import parse
from wirelift.cli.projects import projects
from wirelift.cli.reporting import OneLineErrors
from wirelift.cli.serve import serve, worker


@click.group(
    cls=OneLineErrors,
    commands=[parse, generate, icons, index, export, serve, projects, jobs, worker],
)
@click.version_option(package_name="wirelift")
def main() -> None:
    """Turn screenshots and sketches into editable prototypes, and graphs into layouts."""
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # its errors reach the user in our words
    # Pillow warns of large images and faulty tags, and decoding deals with both.
    warnings.filterwarnings("ignore", module="PIL")
