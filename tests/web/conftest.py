import pytest
from playwright.sync_api import expect

from helpers import studio_of

expect.set_options(timeout=30_000)


@pytest.fixture
def studio(page, everything):
    """The first page. Fails the test on any script error, or any request to another host."""
    faults, root = [], studio_of(everything)
    page.on("pageerror", faults.append)
    page.on("request", lambda r: r.url.startswith((root, "blob:", "data:")) or faults.append(r.url))
    page.goto(root)
    yield page
    assert faults == []
