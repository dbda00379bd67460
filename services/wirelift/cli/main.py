"""The entry point."""

import os
import warnings

import click

from wirelift.cli.generate import generate
from wirelift.cli.parse import parse
from wirelift.cli.reporting import OneLineErrors
from wirelift.cli.serve import serve


@click.group(cls=OneLineErrors, commands=[parse, generate, serve])
@click.version_option(package_name="wirelift")
def main() -> None:
    """Turn screenshots and sketches into trees of components, and graphs into layouts."""
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # its errors reach the user in our words
    # Pillow warns of large images and faulty tags, and decoding deals with both.
    warnings.filterwarnings("ignore", module="PIL")
