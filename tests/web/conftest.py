from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from helpers import studio_of

expect.set_options(timeout=30_000)


@contextmanager
def watched(page, root):
    """Fails the test on any script error, or any request to another host."""
    faults = []
    page.on("pageerror", faults.append)
    page.on("request", lambda r: r.url.startswith((root, "blob:", "data:")) or faults.append(r.url))
    page.emulate_media(reduced_motion="reduce")
    page.goto(root)
    yield page
    assert faults == []


@pytest.fixture
def studio(page, everything):
    """The first page."""
    with watched(page, studio_of(everything)):
        yield page


@pytest.fixture
def phone(browser, everything):
    device = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
    with (
        browser.new_context(**device) as context,
        watched(context.new_page(), studio_of(everything)) as page,
    ):
        yield page
