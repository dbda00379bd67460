"""Install as a user does, into an empty environment, and work away from the checkout."""

import json
import shutil
import subprocess
import sys
import zipfile

import httpx
import pytest

from fleet.processes import Fleet
from helpers import LOGIN, ROOT, SKETCH, studio_of


def call(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    call(sys.executable, "-m", "venv", folder)
    return folder / "bin"


def assert_works(environment, elsewhere):
    assert (
        json.loads(call(environment / "wirelift", "parse", SKETCH, cwd=elsewhere))["kind"]
        == "sketch"
    )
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


def test_a_wheel(environment, tmp_path):
    call(environment / "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    assert not [
        name
        for name in zipfile.ZipFile(wheel).namelist()
        if "safetensors" in name or "training" in name
    ]
    call(environment / "pip", "install", wheel)
    assert_works(environment, tmp_path)


def test_a_git_url(environment, tmp_path):
    repository = tmp_path / "repository"
    shutil.copytree(
        ROOT,
        repository,
        ignore=shutil.ignore_patterns(".git", ".dev", ".venv", ".*_cache", "runs", "node_modules"),
    )
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        call(*git, *step)
    call(environment / "pip", "uninstall", "--yes", "wirelift")
    call(environment / "pip", "install", f"git+{repository.as_uri()}")
    shutil.rmtree(repository)
    assert_works(environment, tmp_path)
