"""Lists, the bin, copies, and a project as one file."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from flows import FLOW
from helpers import ROOT, SCREENSHOT
from project_tabs import InProcess, Tab, adding
from wirelift.core.errors import InputError, NotFoundError, ServerError
from wirelift.exports.formats import FORMATS
from wirelift.projects import archive, client, transfers
from wirelift.projects import records as r
from wirelift.projects.sources import Source

STORED = ROOT / "tests/stored/0.3"


def names(projects, **which):
    return [project.name for project in projects.projects(**which)]


def test_pages_hold_each_project_once_with_the_last_changed_first(projects):
    ids = [projects.call("CreateProject", name=str(k)).update.project.id for k in range(5)]
    first = projects.call("ListProjects", page_size=2)
    renamed = InProcess(projects.location).call("UpdateProject", project_id=ids[4], name="last")
    assert renamed.project.update_time.ToNanoseconds() > renamed.project.create_time.ToNanoseconds()
    rest = projects.call("ListProjects", page_token=first.next_page_token)
    assert [p.name for p in (*first.projects, *rest.projects)] == list("43210")
    assert (names(projects), rest.next_page_token) == (["last", *"3210"], "")


def test_the_bin_gives_back_all_and_purging_leaves_nothing(tab, projects):
    asked, records = {"project_id": tab.project.id}, tab.records
    with pytest.raises(InputError, match="in the bin"):
        projects.call("PurgeProject", **asked)
    projects.call("UpdateProject", deleted=True, **asked)
    assert (names(projects), names(projects, deleted=True)) == ([], ["plants"])
    projects.call("UpdateProject", deleted=False, **asked)
    assert (names(projects), tab.another().records) == (["plants"], records)

    replica = InProcess(projects.location)
    replica.call("UpdateProject", deleted=True, **asked)
    for _ in range(2):
        replica.call("PurgeProject", **asked)
    with pytest.raises(NotFoundError):
        tab.refresh()
    assert [path for path in projects.location.rglob("*") if path.is_file()] == []
    tab.another(replica)
    assert (tab.refresh().nodes, names(projects)) == ([], [""])


@pytest.mark.parametrize("project_id", ["../../jobs", "index", "UPPER-CASE", "a/b/c/d/e"])
def test_an_id_is_never_a_path(projects, project_id):
    with pytest.raises(NotFoundError):
        projects.call("GetProject", project_id=project_id)
    for method in ("CreateProject", "PurgeProject", "ImportProject"):
        with pytest.raises(InputError):
            projects.call(method, project_id=project_id)


def test_a_copy_and_an_imported_file_outlive_the_project(tab, projects, screenshot, monkeypatch):
    for module in (client, transfers):
        monkeypatch.setattr(module, "PART_BYTES", 50_000)
    original = tab.add(screenshot, SCREENSHOT.read_bytes())
    asked, page = {"project_id": tab.project.id}, tab.export("html")
    projects.call("UpdateProject", shared=True, deleted=True, **asked)
    copy = projects.call("DuplicateProject", name="plants", **asked).project
    file = tab.export("project")
    assert len(file) > 2 * transfers.PART_BYTES
    imported = projects.import_file(io.BytesIO(file))
    projects.call("PurgeProject", **asked)
    assert projects.store.objects.list("parts") == []
    for made in (copy, imported):
        opened = Tab(InProcess(projects.location), made.id)
        assert (opened.records, made.play_path, made.deleted) == (tab.records, "", False)
        assert opened.export("html") == page
        seen = projects.call(
            "GetOriginal", project_id=made.id, original_id=original.id, as_file=True
        )
        assert seen.file == SCREENSHOT.read_bytes()


def rezipped(file, change):
    with zipfile.ZipFile(io.BytesIO(file)) as old:
        files = {name: old.read(name) for name in old.namelist()}
    contents = json.loads(files["project.json"])
    change(files, contents)
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in (files | {"project.json": json.dumps(contents)}).items():
            new.writestr(name, content)
    return out.getvalue()


def last_node(contents):
    return [record["node"] for record in contents["records"] if "node" in record][-1]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda _, contents: contents.update(format=2, unheard_of=1), "later Wirelift"),
        (lambda _, contents: contents.update(records=7), "isn't a Wirelift project"),
        (lambda _, contents: last_node(contents).update(parent="nowhere"), "that is gone"),
        (lambda files, _: files.update(dict.fromkeys(files, b"other")), "damaged"),
        (lambda files, _: files.clear(), "has had"),
        (lambda files, _: files.update(padding=bytes(2_000_000)), "once it is unpacked"),
        (lambda files, _: files.update({f"../{k}": b"" for k in range(50)}), "can't hold over"),
    ],
)
def test_a_faulty_file_is_refused_and_leaves_nothing(tab, tmp_path, monkeypatch, change, cause):
    monkeypatch.setattr(archive, "MAX_ARCHIVE_BYTES", 1_000_000)
    monkeypatch.setattr(archive, "MAX_ARCHIVE_FILES", 50)
    other = InProcess(tmp_path / "other")
    with pytest.raises(InputError, match=cause):
        other.import_file(io.BytesIO(rezipped(tab.export("project"), change)))
    assert [path for path in other.location.rglob("*") if path.is_file()] == []


def test_an_imported_document_can_hold_no_cycle():
    root, inside_itself = adding("a", "").after, r.copied(adding("a", "a").after, key="node/b")
    stored = Source(FLOW, {record.key: record for record in (root, inside_itself)}).to_bytes()
    with pytest.raises(InputError, match="key must be"):
        Source.from_bytes(stored)


def test_a_file_over_the_limit_is_refused_before_any_of_it_is_sent(projects, monkeypatch):
    monkeypatch.setattr(client, "PART_BYTES", 10)
    monkeypatch.setattr(client, "MAX_ARCHIVE_BYTES", 100)
    with pytest.raises(InputError, match="can't be over"):
        projects.import_file(io.BytesIO(bytes(101)))
    assert projects.store.objects.list("parts") == []


@pytest.mark.parametrize("file_format", FORMATS)
def test_every_format_has_the_corrections(tab, file_format):
    before = tab.export(file_format)
    tab.save(tab.changing(tab.find(text="Cactus"), {"text": "Fern"}))
    after = tab.export(file_format)
    assert after != before
    assert file_format in ("png", "react") or (b"Fern" in after and b"Cactus" not in after)


def test_some_screens_are_exported_without_links_to_the_rest(tab):
    design = json.loads(tab.export("design", screens=[tab.project.first_screen]))
    assert ([screen["name"] for screen in design["screens"]], "notes" in design) == (
        ["Welcome"],
        False,
    )
    assert '"link": ' not in json.dumps(design)


def test_a_damaged_snapshot_is_passed_over(tab, projects):
    key = tab.find(text="Cactus")
    for number in range(50):
        tab.save(tab.changing(key, {"text": str(number)}))
    (snapshot,) = projects.location.rglob("snapshot")
    assert tab.another(InProcess(projects.location)).records == tab.records
    snapshot.write_bytes(snapshot.read_bytes()[:-4])
    assert tab.another(InProcess(projects.location)).records == tab.records


def test_a_project_with_a_damaged_head_is_listed_and_opens_whole(tab, projects):
    next(projects.location.rglob("head")).write_bytes(b"")
    restarted = InProcess(projects.location)
    assert names(restarted) == ["plants"]
    assert tab.another(restarted).records == tab.records


@pytest.mark.parametrize("damage", [Path.unlink, lambda file: file.write_bytes(b"")])
def test_a_damaged_project_says_so_and_what_came_before_can_be_copied(tab, projects, damage):
    key, asked = tab.find(text="Cactus"), {"project_id": tab.project.id}
    for words in ("Fern", "Moss", "Ivy"):
        tab.save(tab.changing(key, {"text": words}))
    damage(next(projects.location.rglob("0000000004")))
    restarted = InProcess(projects.location)
    with pytest.raises(ServerError, match="damaged or missing"):
        tab.another(restarted)
    copy = restarted.call("DuplicateProject", **asked).project
    assert Tab(restarted, copy.id).node(key).element.text == "Fern"
    assert names(restarted) == ["plants copy", "plants"]
    restarted.call("PurgeProject", **asked)
    assert names(restarted) == ["plants copy"]


def test_what_0_3_0_stored_opens(tmp_path):
    projects = InProcess(shutil.copytree(STORED / "storage", tmp_path / "storage"))
    with (STORED / "plants.wirelift").open("rb") as file:
        projects.import_file(file)
    assert names(projects) == ["Plants", "Plants"]
    for project in projects.projects():
        tab = Tab(projects, project.id)
        assert (tab.design.colors["background"], len(tab.design.screens)) == ("#faf6ef", 4)
        tab.bring_back(tab.conflicts[0])
        (original,) = r.originals_of(tab.records)
        assert b'"text": "Fern"' in tab.export("json", original_id=original.id)
        assert tab.export("training").startswith(b"PK")
        assert b"data:image/png" in tab.export("html")
