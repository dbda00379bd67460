"""Build the images with buildah, on the real base images or, with no registry, on a stand-in."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from fleet.processes import ROOT

PYTHON, REDIS = "docker.io/library/python:3.12-slim-bookworm", "docker.io/library/redis:8"
STAND_IN = "localhost/wirelift-stand-in"
_CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
# As in the real image, Python and pip are under /usr/local.
_STAND_IN_RECIPE = f"""
FROM scratch
COPY root /
ENV PATH=/usr/local/bin:/usr/local/sbin:/usr/sbin:/usr/bin:/sbin:/bin PIP_CERT={_CERTIFICATES}
RUN python3 -m venv /usr/local
"""


def pulled_or_stand_in(name: str) -> str:
    if _succeeds("buildah", "pull", "--quiet", name):
        return name
    if not _succeeds("buildah", "inspect", "--type", "image", STAND_IN):
        _build_stand_in()
    return STAND_IN


def build(target: str, base: str) -> None:
    options = ["--file", "deploy/Dockerfile", "--ignorefile", "deploy/Dockerfile.dockerignore"]
    options += ["--target", target, "--build-arg", f"BASE={base}"]
    _build(f"wirelift:{target}", ROOT, "--layers", *options)


def _build_stand_in() -> None:
    """Debian 12 with its own Python and Redis, trusting the authorities that this machine does."""
    with tempfile.TemporaryDirectory() as temporary:
        root = (folder := Path(temporary)) / "root"
        packages = "--include=ca-certificates,python3-venv,redis-server"
        debootstrap = ["debootstrap", "--variant=minbase", packages, "bookworm", str(root)]
        subprocess.run(["unshare", "--mount", *debootstrap], check=True)  # it mounts /proc there
        shutil.copy(_CERTIFICATES, f"{root}{_CERTIFICATES}")
        (folder / "Dockerfile").write_text(_STAND_IN_RECIPE)
        _build(STAND_IN, folder)


def _build(tag: str, context: Path, *options: str) -> None:
    command = ["buildah", "build", "--isolation", "chroot", "--tag", tag, *options, "."]
    subprocess.run(command, cwd=context, check=True)


def _succeeds(*command: str) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0
