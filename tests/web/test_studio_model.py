"""The studio's logic has no need of a browser. Its tests are in TypeScript, in `model/`."""

import subprocess

import pytest

from helpers import ROOT

FILES = sorted((ROOT / "tests/web/model").glob("*.test.ts"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_in_node(file):
    node = subprocess.run(["node", "--no-warnings", file], capture_output=True, text=True)
    assert node.returncode == 0, node.stdout + node.stderr
