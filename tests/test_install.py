"""Install as a user does, into an empty environment, and work away from the checkout."""

import json
import subprocess
import sys
import zipfile

import httpx
import pytest

from fleet.processes import Fleet
from helpers import LOGIN, ROOT, SCREENSHOT, SKETCH, studio_of


def call(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    call(sys.executable, "-m", "venv", folder)
    return folder / "bin"


def built(source, environment, folder):
    call(environment / "pip", "wheel", "--no-deps", "--wheel-dir", folder, source)
    (wheel,) = folder.glob("*.whl")
    return wheel


@pytest.fixture(scope="module")
def wheel(environment, tmp_path_factory):
    return built(ROOT, environment, tmp_path_factory.mktemp("wheel"))


def checksums(wheel):
    return {file.filename: file.CRC for file in zipfile.ZipFile(wheel).infolist()}


def assert_works(environment, elsewhere):
    parsed = call(environment / "wirelift", "parse", SCREENSHOT, cwd=elsewhere)
    assert json.loads(parsed)["kind"] == "screenshot"
    assert (
        len(json.loads(call(environment / "wirelift", "generate", LOGIN, cwd=elsewhere))["layouts"])
        == 4
    )
    svg = call(
        environment / "wirelift", "parse", SKETCH, "--tidy", "--format", "svg", cwd=elsewhere
    )
    assert "Recipes</tspan>" in svg
    assert "Icon: search" in svg
    with Fleet(elsewhere) as fleet:
        serving = fleet.run(environment / "wirelift", "serve", "--port", 0, "--http-port", 0)
        assert httpx.get(f"{studio_of(serving)}/studio.js", trust_env=False).is_success
    assert "torch" not in call(environment / "pip", "list")


def test_a_wheel(environment, wheel, tmp_path):
    assert not [name for name in checksums(wheel) if "safetensors" in name or "training/" in name]
    call(environment / "pip", "install", "--no-compile", wheel)
    assert_works(environment, tmp_path)


def test_a_git_url_gives_the_same_wheel(environment, wheel, tmp_path):
    repository = tmp_path / "repository"
    git = ["git", "--git-dir", repository, "--work-tree", ROOT, "-c", "core.compression=0"]
    git += ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    call("git", "init", "--bare", repository)
    for step in (["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        call(*git, *step, cwd=ROOT)
    assert checksums(built(f"git+{repository.as_uri()}", environment, tmp_path)) == checksums(wheel)
