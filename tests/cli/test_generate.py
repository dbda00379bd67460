import json

import pytest
from PIL import Image

import wirelift
from helpers import LOGIN, SKETCH, run, run_here

GRAPH = {"components": [{"id": "a", "type": "button", "text": "<b>é</b>"}]}


def test_it_prints_one_line_with_what_the_library_returns():
    result = run("generate", LOGIN, "-n", 2, "--seed", 5)
    assert result.stdout == wirelift.to_json(wirelift.generate(LOGIN, 2, seed=5)) + "\n"
    assert result.stdout.count("\n") == 1
    assert json.loads(result.stdout)["device"] in ("cpu", "cuda")


def test_lines_of_graphs_from_standard_input():
    lines = run("generate", "-", "-n", 1, input=f"{json.dumps(GRAPH)}\n" * 3).stdout.splitlines()
    assert [json.loads(line)["layouts"][0]["children"][0]["text"] for line in lines] == [
        "<b>é</b>"
    ] * 3


def test_a_sheet(tmp_path):
    assert "seed" in run_here("generate", LOGIN, "--out", tmp_path / "sheet.png").stderr
    with Image.open(tmp_path / "sheet.png") as sheet:
        assert sheet.width > 2 * sheet.height


def test_saved_results_go_back_in(tmp_path):
    run_here("parse", SKETCH, "--out", tmp_path / "parsed.json")
    run_here("generate", tmp_path / "parsed.json", "--tidy", "--out", tmp_path / "tidy.json")
    (screen,) = json.loads(
        run_here("generate", tmp_path / "tidy.json", "--resize", "768x1024").stdout
    )["layouts"]
    assert screen["box"] == {"x": 0, "y": 0, "width": 768, "height": 1024}
    assert screen["children"][0]["type"] == "toolbar"


def test_it_says_when_there_are_fewer_than_were_asked_for():
    pinned = "components: [{id: a, type: card, pin: {x: 0, y: 0, width: 50, height: 50}}]"
    assert "only 1 of 4" in run_here("generate", "-", input=pinned).stderr


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["missing.yaml"], "missing.yaml: can't be read"),
        ([SKETCH], "not text"),
        ([LOGIN, "--tidy"], "needs a tree"),
        ([LOGIN, "--resize", "big"], "such as 768x1024"),
        ([LOGIN, "--tidy", "--vary"], "choose one"),
        ([LOGIN, "-n", 99], "from 1 to 32"),
    ],
)
def test_a_mistake_is_one_line(args, message):
    result = run_here("generate", *args)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert message in result.stderr


def test_a_refused_graph_keeps_its_line_and_the_rest_go_on():
    result = run_here(
        "generate",
        "-",
        "-n",
        1,
        input="\n".join(map(json.dumps, [GRAPH, {"components": []}, GRAPH])),
    )
    assert [len(json.loads(line)["layouts"]) for line in result.stdout.splitlines()] == [1, 0, 1]
    assert (result.returncode, result.stderr) == (
        1,
        "error: -: graph 2: the graph has no components\n",
    )
