import pytest
from hypothesis import settings

from helpers import SHARED_DATA, running_server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server():
    with running_server() as (address, _):
        yield address


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the public data sets aren't beside the checkout")
    return SHARED_DATA
