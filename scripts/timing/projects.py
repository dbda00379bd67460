"""What a save and a poll cost in a project of 30 screens, against one of a single screen."""

import secrets
import tempfile
from collections.abc import Callable

from timing.clocks import report, warm_seconds
from timing.samples import list_screen
from wirelift.core.tree import Layouts
from wirelift.projects import records as r
from wirelift.projects.editing import Editing, Request
from wirelift.projects.merging import theme_records
from wirelift.projects.store import ProjectStore
from wirelift.server import wiring
from wirelift.v1.design_pb2 import Theme
from wirelift.v1.project_pb2 import Project

_SCREENS, _COMPONENTS_A_SCREEN = 30, 60


def works_in(folder: str, screens: int) -> dict[str, Callable[[], object]]:
    store, project_id = ProjectStore(folder), secrets.token_hex(8)
    editing = Editing(store, wiring.parsing(), wiring.parsing())
    store.create(Project(id=project_id), theme_records(Theme()))
    layouts = Layouts((list_screen(_COMPONENTS_A_SCREEN),) * screens)
    added = editing.add_screens(Request(project_id, 0, "screens"), layouts)
    key = next(key for key, record in added.records.items() if record.node.element.text)

    def save() -> None:
        state, words = store.load(project_id), secrets.token_hex(4)
        after = r.copied(before := state.records[key])
        after.node.element.text = words
        editing.save(Request(project_id, state.revision, words), {key: (before, after)}, ())

    def poll() -> None:
        (state := store.load(project_id)).update_since(state.revision)

    return {"saving one edit": save, "asking what has changed": poll}


def report_projects() -> None:
    print(f"A project of {_SCREENS} screens, against one of a single screen:")
    with tempfile.TemporaryDirectory() as folder:
        large, small = works_in(folder, _SCREENS), works_in(folder, 1)
        for name in large:
            report(name, warm_seconds(large[name]), warm_seconds(small[name]))
