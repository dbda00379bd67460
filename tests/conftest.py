import os
import subprocess

import pytest
from filelock import FileLock
from hypothesis import settings
from playwright.sync_api import sync_playwright

import wirelift
from fleet.processes import PATH, Fleet
from helpers import ROOT, SCREENSHOT, SHARED_DATA, SKETCH, running_server
from wirelift_training.browser import launch

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


for name in [name for name in os.environ if name.startswith("WIRELIFT_")]:
    del os.environ[name]
os.environ["PATH"] = PATH

# These start first, so that no process is left with one of them at the end.
SLOW = ("tests/web/", "tests/test_install", "tests/training/", "tests/jobs/", "tests/deploy/")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.nodeid.startswith(SLOW))


@pytest.fixture(scope="session", autouse=True)
def _own_data_folder(tmp_path_factory):
    os.environ["WIRELIFT_DATA_DIR"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="session")
def everything():
    """One `wirelift serve`, as it runs on a laptop."""
    with running_server("--most-wait", 300) as (_, process):
        yield process


@pytest.fixture(scope="session")
def server(everything):
    return everything.address


@pytest.fixture
def fleet(tmp_path_factory):
    with Fleet(tmp_path_factory.mktemp("fleet")) as processes:
        yield processes


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    with launch(playwright) as chromium:
        yield chromium


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1360, "height": 860}) as context:
        yield context.new_page()


@pytest.fixture(scope="session")
def sketch():
    return wirelift.parse(SKETCH)


@pytest.fixture(scope="session")
def screenshot():
    return wirelift.parse(SCREENSHOT)


@pytest.fixture(scope="session")
def archives(tmp_path_factory, worker_id):
    """A folder with what `make archive` builds, once for all of pytest's processes."""
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "archives"
    with FileLock(folder.with_suffix(".lock")):
        if not list(folder.glob("*.mar")):
            make = ["make", "-o", "env", "archive", f"ARCHIVES={folder}"]
            subprocess.run(make, cwd=ROOT, check=True)
    return folder


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the public data sets aren't beside the checkout")
    return SHARED_DATA
