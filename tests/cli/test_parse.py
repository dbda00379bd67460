import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import wirelift
from helpers import SCREENSHOT, SKETCH, run, run_here
from wirelift.cli.files import ResultFiles


def test_it_prints_what_the_library_returns():
    result = run("parse", SKETCH, "--no-text")
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout == wirelift.to_json(wirelift.parse(SKETCH, text=False)) + "\n"


def test_the_suffix_picks_the_format(tmp_path):
    assert run_here("parse", SKETCH, "--out", tmp_path / "new/boxes.PNG").stdout == ""
    with Image.open(tmp_path / "new/boxes.PNG") as drawn:
        assert (drawn.format, drawn.size) == ("PNG", (900, 1200))


def test_tidy_puts_each_screen_in_its_own_canvas():
    (screen,) = json.loads(run_here("parse", SKETCH, "--tidy").stdout)["screens"]
    assert (screen["canvas"], screen["box"]["x"], screen["box"]["y"]) == (True, 0, 0)
    toolbar = screen["children"][0]["box"]
    assert (toolbar["x"], toolbar["width"]) == (0, screen["box"]["width"])


def test_a_folder_as_people_keep_it(tmp_path):
    folder, out = tmp_path / "my shots", tmp_path / "my shots/results"
    (folder / "older").mkdir(parents=True)
    shutil.copy(SKETCH, folder / "home.png")
    shutil.copy(SCREENSHOT, folder / "older/Home.JPG")
    shutil.copy(SKETCH, folder / "écran sans suffixe")
    (folder / "broken\nname.jpg").write_bytes(SKETCH.read_bytes()[:9000])
    (folder / "._home.png").write_bytes(b"Finder's")
    (folder / "notes.txt").write_text("not an image")

    result = run_here("parse", folder, "--out", out)
    kinds = {path.name: json.loads(path.read_text())["kind"] for path in out.iterdir()}
    assert kinds == {
        "home.json": "sketch",
        "Home-2.json": "screenshot",
        "écran sans suffixe.json": "sketch",
    }
    assert result.returncode == 1
    assert "broken\\nname.jpg: the file is cut off or damaged\n" in result.stderr
    assert "parsed 3 of 4" in result.stderr


def test_an_input_is_never_overwritten(tmp_path):
    image = Path(shutil.copy(SCREENSHOT, tmp_path / "home.png"))
    assert "would overwrite the input" in run_here("parse", image, "--out", image).stderr
    assert run_here("parse", tmp_path, "--out", tmp_path, "--format", "png").returncode == 0
    assert image.read_bytes() == SCREENSHOT.read_bytes()


@given(st.lists(st.from_regex(r"(out|in)/[aA](-[23])?\.(png|jpg)", fullmatch=True), unique=True))
def test_result_names_collide_with_nothing(names):
    stems = [Path("out", Path(name).stem) for name in names]
    results = ResultFiles("png", False, map(Path, names), stems)
    outputs = [str(results.take_name(stem)).lower() for stem in stems]
    assert len(set(outputs)) == len(names)
    assert not set(outputs) & {name.lower() for name in names}


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["missing.png"], "missing.png: can't be read: No such file"),
        (["empty.png"], "empty.png: the file is empty"),
        (["huge.png"], "huge.png: the file is over the limit of 100 MB"),
        (["bare", "--out", "x"], "there are no images in bare"),
        ([SKETCH, SCREENSHOT], "add --out DIR"),
        ([SKETCH, "--out", "x.pdf"], "can't write .pdf"),
        ([SKETCH, "--out", "x.png", "--format", "json"], "doesn't agree"),
        ([SKETCH, "--out", "empty.png/x.json"], "empty.png"),
        ([SKETCH, "--min-score", "80"], "from 0 to 1"),
        ([SKETCH, "--kind", "photo"], "'photo' is not one of"),
        ([SKETCH, "--model", "bare"], "bare is not an exported model"),
    ],
)
def test_a_mistake_is_one_line_that_names_its_cause(tmp_path, args, message):
    (tmp_path / "bare").mkdir()
    (tmp_path / "empty.png").touch()
    with (tmp_path / "huge.png").open("wb") as file:
        file.truncate(10**10)
    result = run("parse", *args, cwd=tmp_path)
    assert result.returncode != 0
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)
    assert message in result.stderr


def test_links_and_names_that_cannot_work_fail_alone(tmp_path):
    (tmp_path / "a loop.png").symlink_to("a loop.png")
    (tmp_path / "b dangling.png").symlink_to("nowhere.png")
    for name in ("c" * 251, "d"):
        Image.new("RGB", (20, 20)).save(tmp_path / f"{name}.png")
    result = run_here("parse", tmp_path, "--out", tmp_path / "out")
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["d.json"]
    assert (result.stderr.count("error: "), result.stderr.count("\n")) == (3, 4)
