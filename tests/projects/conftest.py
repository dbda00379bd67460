import pytest

from flows import FLOW
from project_tabs import InProcess, Tab


@pytest.fixture
def projects(tmp_path):
    return InProcess(tmp_path / "storage")


@pytest.fixture
def tab(projects):
    """Its project has the four screens of `FLOW`."""
    tab = Tab(projects)
    tab.add(FLOW, name="plants.jpg")
    return tab
