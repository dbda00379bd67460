"""Projects on real servers: the command, HTTP, tokens, and the page for phones."""

import base64
import json

import httpx
from playwright.sync_api import expect

import wirelift
from flows import FLOW
from helpers import SKETCH, run, studio_of
from project_tabs import Tab
from wirelift.core.errors import BusyError
from wirelift.projects.client import RemoteProjects
from wirelift.projects.servicer import ProjectServicer
from wirelift.projects.store import ProjectStore
from wirelift.rpc.server import Listening, Server
from wirelift.server import wiring


def test_the_command_takes_a_photo_to_a_file_and_back(server, tmp_path):
    def command(*words):
        done = run("projects", *words, "--server", server)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    project_id = command("create", "Recipes")
    command("add", "Recipes", SKETCH)
    command("export", project_id, "--out", file := tmp_path / "recipes.wirelift")
    command("delete", "Recipes")
    command("export", command("import", file), "--out", tmp_path / "recipes.html")
    assert "Recipes" in (tmp_path / "recipes.html").read_text()
    command("restore", "Recipes")
    assert command("list").count("1 screen   Recipes") == 2
    refused = run("projects", "rename", "Recipes", "Food", "--server", server)
    assert "2 projects are named 'Recipes'" in refused.stderr


def test_the_client_waits_for_a_busy_server(tmp_path):
    refusals = [BusyError("busy")]

    class BusyAtFirst(ProjectServicer):
        def CreateProject(self, request, context):  # noqa: N802
            if refusals:
                raise refusals.pop()
            return super().CreateProject(request, context)

    servicer = BusyAtFirst(ProjectStore(str(tmp_path)), wiring.parsing(), wiring.parsing())
    server = Server([servicer], Listening(), {})
    try:
        projects = RemoteProjects(wirelift.Endpoint(server.address))
        projects.call("CreateProject", name="Plants")
        assert ([project.name for project in projects.projects()], refusals) == (["Plants"], [])
    finally:
        server.stop()


def test_a_shared_prototype_plays_without_the_token_and_nothing_else_does(fleet, page):
    server = fleet.serve("projects", "gateway", "--token", "sesame")
    projects, root = RemoteProjects(wirelift.Endpoint(server.address, "sesame")), studio_of(server)
    (tab := Tab(projects)).add(FLOW)
    asked = {"project_id": tab.project.id}
    path = projects.call("UpdateProject", shared=True, **asked).project.play_path

    page.set_viewport_size({"width": 390, "height": 700})
    page.goto(root + path)
    assert page.get_by_role("region", name="Welcome").bounding_box()["y"] == 0
    page.get_by_text("Log in").click()
    expect(page.get_by_text("Cactus")).to_be_visible()
    tab.save(tab.changing(tab.find(text="Cactus"), {"text": "<b>Fern"}))
    page.reload()
    expect(page.get_by_text("<b>Fern")).to_be_visible()

    with httpx.Client(base_url=root, trust_env=False, timeout=60) as web:
        export = "/wirelift.v1.ProjectService/ExportProject"
        request, token = asked | {"format": "design"}, {"authorization": "Bearer sesame"}
        assert web.post(export, json=request).status_code == web.get("/phone").status_code == 401
        file = web.post(export, json=request, headers=token).json()["file"]
        assert len(json.loads(base64.b64decode(file["content"]))["screens"]) == 4
        assert web.get("/phone", headers=token).json() == {"links": []}
        assert web.get(path + "x").status_code == 404
        for ending in ({"deleted": True}, {"deleted": False, "shared": False}):
            projects.call("UpdateProject", **asked, **ending)
            assert web.get(path).status_code == 404


def test_projects_outlast_jobs_in_one_storage_and_parse_elsewhere(fleet, server):
    first = fleet.serve(
        *("jobs", "projects", "--storage", fleet.folder / "both", "--parsing-server", server),
        *("--retention-days", 1e-6),
    )
    tab = Tab(RemoteProjects(wirelift.Endpoint(first.address)))
    box = {"x": 145, "y": 60, "width": 620, "height": 1050}
    added = tab.call("AddImage", image=SKETCH.read_bytes(), options={"turn": 0, "frames": [box]})
    assert [frame.box.width for frame in added.original.frames] == [620]
    first.kill()
    second = fleet.serve("projects", "--storage", fleet.folder / "both")
    assert tab.another(RemoteProjects(wirelift.Endpoint(second.address))).records == tab.records
