import json

import numpy as np
import pytest
import torch
from PIL import Image, ImageDraw

from helpers import train_here
from wirelift.core.options import IconQuery
from wirelift.icon_search.pipeline import LocalIcons
from wirelift.icon_search.svg_files import read_svg
from wirelift_training.dice import Dice
from wirelift_training.icons import icon_sets
from wirelift_training.icons.figures import make_figure
from wirelift_training.icons.redrawing import drawn, printed
from wirelift_training.icons.training import contrastive_loss

PATHS = {"plus": "M12 4v16M4 12h16", "minus": "M4 12h16", "square": "M4 4h16v16H4z"}
STROKES = {"plus": [[[9, 9], [0, 20]], [[0, 20], [9, 9]]], "minus": [[[0, 99], [5, 6]]]}


def test_any_right_answer_will_do():
    logits, is_right = torch.tensor([[9.0, -9.0, 0.0]]), torch.tensor([[True, True, False]])
    assert contrastive_loss(logits, is_right) == pytest.approx(0, abs=1e-3)
    assert contrastive_loss(logits, ~is_right) == pytest.approx(9, abs=1e-3)


@pytest.mark.parametrize("redraw", [drawn, printed])
def test_redrawing_is_seeded_and_varied(redraw):
    svg = (
        f'<svg viewBox="0 0 24 24"><path stroke="red" stroke-width="2" d="{PATHS["plus"]}"/></svg>'
    )
    figure = make_figure("own", read_svg(svg.encode()))
    first, again, other = (redraw(figure, Dice(seed)) for seed in (0, 0, 1))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_training_and_export_give_a_model_that_search_can_use(tmp_path):
    def write(name, content):
        (file := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(content if isinstance(content, str) else json.dumps(content))

    facts = {"category": "Math", "tags": ["sign"], "styles": {"outline": {}}}
    write("sets/tabler/icons.json", dict.fromkeys(PATHS, facts))
    write(
        "sets/tabler/tabler-nodes-outline.json", {n: [["path", {"d": d}]] for n, d in PATHS.items()}
    )
    write("sets/tabler/tabler-nodes-filled.json", {})
    write("sets/tabler/LICENSE", "MIT")
    for name in icon_sets.STYLES:
        write(
            f"sets/{name}/icons.json",
            {"icons": {"add": {"body": '<path d="M7 0h2v7h7v2H9v7H7V9H0V7h7z"/>'}}},
        )
    rows = [
        {"word": w, "drawing": (np.array(s) * [[[1], [1 + k / 4]]]).tolist()}
        for w, s in STROKES.items()
        for k in range(8)
    ]
    for name in ("ui-icons", "quickdraw"):
        write(f"data/doodles/{name}/relevant.json", {"plus": "plus"})
        write(f"data/doodles/{name}/train.jsonl", "\n".join(map(json.dumps, rows)))
    photo = Image.new("RGB", (200, 200), "white")
    ImageDraw.Draw(photo).line([(50, 75), (100, 75), (75, 75), (75, 50), (75, 100)], "black", 2)
    for split in ("train", "val"):
        write(f"data/sketches/wild/{split}/a.txt", "icon 300 300 600 600 | plus")
        photo.save(tmp_path / f"data/sketches/wild/{split}/a.png")
    given = ("--data", "data", "--icon-sets", "sets")
    for step in (
        ("train", "--steps", 2, "--out", "run"),
        ("export", "run/encoder.safetensors", "--out", "model"),
        ("tune", "model", "--steps", 2, "--out", "doodles"),
    ):
        result = train_here("icons", *step, *given, cwd=tmp_path)
        assert result.returncode == 0, result.stderr
    assert "queries 1, top1" in result.stdout
    (answer,) = LocalIcons(model=tmp_path / "model").find(
        [IconQuery(strokes=(((0, 0), (9, 0)),), words="sign")], 9
    )
    assert {match.name for match in answer.matches} == set(PATHS)
