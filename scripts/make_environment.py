"""Build the environment that a file lists. Usage: make_environment.py FILE PREFIX [cpu|cuda]"""

import asyncio
import os
import subprocess
import sys
import tomllib
from pathlib import Path

from rattler import VirtualPackage, install, solve

ROOT = Path(__file__).resolve().parent.parent


async def install_conda(specs: list[str], prefix: Path) -> None:
    records = await solve(["conda-forge"], specs, virtual_packages=VirtualPackage.detect())
    await install(records, prefix, show_progress=sys.stderr.isatty())


def main(file: Path, prefix: Path, build: str = "cpu") -> None:
    wanted = tomllib.loads(file.read_text(encoding="utf-8"))
    asyncio.run(install_conda([spec.format(build=build) for spec in wanted["conda"]], prefix))
    if "pip" not in wanted:
        return
    pip = [str(prefix / "bin/python"), "-m", "pip", "install", "--quiet", "--no-compile"]
    ours = ["--editable", str(ROOT), "--editable", str(ROOT / "training")]
    # detectron2's metadata asks for a formatter that it never imports.
    quiet = ["--root-user-action=ignore", "--no-warn-conflicts"]
    subprocess.run([*pip, *quiet, *wanted["pip"], *ours], check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]).resolve(), *sys.argv[3:])
    # rattler's threads can crash Python as it shuts down, which would fail a finished install.
    os._exit(0)
