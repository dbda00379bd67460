import json

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import multivariate_normal

import wirelift
from helpers import LOGIN, train_here
from wirelift.core.vocabulary import TYPES
from wirelift.generation.guilget.encoding import WORDS
from wirelift.generation.guilget.tokens import tokenise
from wirelift.models.runtime import Session
from wirelift.models.store import read_model, shipped
from wirelift_training.dice import Dice
from wirelift_training.layout.batches import collate
from wirelift_training.layout.generator import Mixture
from wirelift_training.layout.graphs import draw_graph
from wirelift_training.layout.model import Guilget, outside_parent, sibling_overlap
from wirelift_training.layout.screens import (
    make_screen,
    read_clay,
    read_public,
    read_rendered,
    read_rico,
    read_sketched,
)
from wirelift_training.layout.settings import Settings
from wirelift_training.layout.training import train
from wirelift_training.layout.weights import load

ITEMS = [
    ("list_item", (0, 0.3, 1, 0.5)),
    ("text", (0.2, 0.02, 0.7, 0.08)),
    ("toolbar", (0, 0, 1, 0.1)),
    ("icon", (0.02, 0.02, 0.12, 0.08)),
    ("list_item", (0, 0.1, 1, 0.3)),
    ("text", (0.1, 0.15, 1.05, 0.2)),
]
SCREEN = make_screen(ITEMS, 16 / 9, "annotated")


def test_containment_gives_the_tree_in_reading_order():
    assert [node.type for node in SCREEN.structure.nodes] == [
        "screen",
        "toolbar",
        "list_item",
        "list_item",
        "icon",
        "text",
        "text",
    ]
    assert SCREEN.structure.parents == [-1, 0, 0, 0, 1, 1, 2]
    assert make_screen(ITEMS[:2], 16 / 9, "annotated") is None


@given(st.integers(0, 10**6), st.booleans())
def test_drawn_relations_are_true_of_siblings(seed, ordered):
    encoding, xyxy, _ = draw_graph(SCREEN, Dice(seed), ordered)
    for first, second, axis in encoding.relations:
        assert encoding.parents[first] == encoding.parents[second]
        assert xyxy[first, axis + 2] <= xyxy[second, axis] + 3


def test_graphs_are_drawn_afresh_and_sometimes_sparse():
    dice = Dice(0)
    drawn = {draw_graph(SCREEN, dice).encoding.relations.tobytes() for _ in range(60)}
    assert len(drawn) > 4
    assert b"" in drawn


def test_the_papers_sequence():
    ids = tokenise(draw_graph(SCREEN, Dice(0), vary=False).encoding, triples=True).ids
    assert ids[:, 3].tolist() == [0] + [1, 2, 3, 0] * 6
    assert [WORDS[word] for word in ids[2::4, 0]] == [
        "above",
        "above",
        "left",
        "inside",
        "inside",
        "inside",
    ]


def test_the_overlap_losses_by_hand():
    xyxy = torch.tensor([[[0.0, 0, 100, 100], [0, 0, 40, 40], [30, 0, 50, 10], [90, 90, 110, 110]]])
    parents, is_child = (
        torch.zeros(1, 4, dtype=torch.long),
        torch.tensor([[False, True, True, True]]),
    )
    assert sibling_overlap(xyxy, parents, is_child).item() == pytest.approx(0.5 / 3)
    assert outside_parent(xyxy, parents, is_child).item() == pytest.approx(0.75 / 3)


def test_the_mixture_is_of_bivariate_gaussians():
    mixture = Mixture(
        torch.tensor([0.25]).log(),
        torch.tensor([[1.0, 2]]),
        torch.tensor([[2.0, 3]]),
        torch.tensor([0.5]),
    )
    expected = 0.25 * multivariate_normal([1, 2], [[4, 3], [3, 9]]).pdf([0, 4])
    assert mixture.log_joint(torch.tensor([0.0, 4])).exp().item() == pytest.approx(expected)


@pytest.mark.parametrize(
    "settings", [Settings(), Settings(triples=True, links=False, anchors=False)]
)
def test_every_stage_learns_from_every_loss(settings):
    torch.manual_seed(0)
    model, dice = Guilget(settings), Dice(0)
    losses = {}
    for ordered in (True, False):
        losses |= model(
            collate([draw_graph(SCREEN, dice, ordered) for _ in range(16)], settings.triples),
            ordered,
        )
    assert set(losses) == {
        "semantic",
        "regression",
        "order",
        "mixture",
        "kl",
        "relation",
        "refinement",
        "overlap/siblings",
        "overlap/parent",
    }
    model.total(losses).backward()
    for stage in (model.predictor, model.generator, model.refiner):
        assert (
            0 < sum(p.grad.abs().sum() for p in stage.parameters() if p.grad is not None) < np.inf
        )


@torch.no_grad()
def test_onnx_node_by_node_agrees_with_pytorch_all_at_once():
    model, graphs = load(shipped("layout")), read_model("layout").graphs
    predictor, generator, refiner = (
        Session(graphs[f"{name}.onnx"]) for name in ("predictor", "generator", "refiner")
    )
    batch = collate([draw_graph(SCREEN, Dice(0), vary=False)])
    one = type(batch)(*(part[0].numpy() for part in batch))
    predicted = model.predictor(
        batch.ids, batch.token_links, batch.token_nodes, batch.is_token, batch.facts, batch.style
    )
    aware = model.generator.teach(predicted.nodes, batch.xyxy, batch.context, batch.links)

    nodes, ranks = predictor.run(
        ids=one.ids,
        links=one.token_links,
        token_nodes=one.token_nodes,
        facts=one.facts,
        style=one.style,
    )
    assert ranks == pytest.approx(predicted.ranks[0].numpy(), abs=0.01)
    memory = np.zeros((len(nodes), 1, 2 * nodes.shape[1]), np.float32)
    for k in range(1, len(nodes)):
        memory[k - 1], _, sizes, corners, *_ = generator.run(
            nodes=nodes[k - 1 : k + 1],
            contexts=one.context[None, k - 1 : k + 1],
            last_box=one.xyxy[None, k - 1],
            memory=memory[: k - 1],
            links=one.links[k, :k],
            noise=np.zeros((1, 2), np.float32),
            size_range=np.float32([[0, 0], [1e9, 1e9]]),
        )
        size = model.generator.size_mixture(aware[0, k], batch.context[0, k]).means.exp()
        assert sizes[0] == pytest.approx(size.numpy(), rel=0.01)
        places = model.generator.place_mixture(aware[0, k], batch.context[0, k], size[0])
        assert corners[0, 0] == pytest.approx(places.means.numpy(), abs=0.1)

    (refined,) = refiner.run(
        aware=aware.numpy(),
        xyxy=one.xyxy[None],
        parents=one.parents,
        precedes=one.precedes,
        links=one.links,
    )
    expected = model.refiner(
        aware, batch.xyxy, batch.parents, batch.precedes, batch.links, batch.is_node
    )
    assert refined == pytest.approx(expected.numpy(), abs=0.05)


@pytest.fixture
def rico_and_clay(tmp_path):
    views = [
        {
            "pointer": "a1",
            "class": "android.support.v7.widget.Toolbar",
            "bounds": [0, 84, 1440, 280],
        },
        {"pointer": "b2", "class": "android.widget.ImageView", "bounds": [0, 280, 1440, 1400]},
        {"pointer": "c3", "class": "android.widget.Button", "bounds": [100, 1500, 1340, 1700]},
    ]
    (tmp_path / "5.json").write_text(
        json.dumps(
            {
                "activity": {
                    "root": {"pointer": "r", "bounds": [0, 0, 1440, 2560], "children": views}
                }
            }
        )
    )
    (tmp_path / "label_map.txt").write_text("-1: ROOT\n7: MAP\n13: SPINNER\n18: TOOLBAR\n")
    (tmp_path / "clay_labels.csv").write_text(
        "screen_id,node_id,label\n5,r,-1\n5,a1,18\n5,b2,7\n5,c3,13\n"
    )
    (tmp_path / "split_train_id.txt").write_text("5\n")
    (tmp_path / "split_dev_id.txt").write_text("6\n")
    return tmp_path


def test_the_importers(rico_and_clay):
    (rico,), (clay,) = (
        read_rico(rico_and_clay, "train"),
        read_clay(rico_and_clay, rico_and_clay, "train"),
    )
    assert [node.type for node in rico.structure.nodes] == ["screen", "toolbar", "image", "button"]
    assert [node.type for node in clay.structure.nodes] == ["screen", "toolbar", "map", "dropdown"]
    assert clay.xyxy[1].tolist() == [0, 21, 360, 70]
    assert read_clay(rico_and_clay, rico_and_clay, "val") == []


def test_train_export_and_generate_with_ones_own(rico_and_clay):
    folder = rico_and_clay
    for command in (
        [
            "train",
            "--rico",
            folder,
            "--clay",
            folder,
            "--set",
            "steps=3",
            "--set",
            "width=16",
            "--out",
            folder / "run",
        ],
        ["export", folder / "run", "--out", folder / "model"],
    ):
        result = train_here("layout", *command)
        assert result.returncode == 0, result.stderr
    assert len(list(wirelift.generate(LOGIN, 1, model=folder / "model").layouts[0].walk())) == 7


def test_a_model_that_is_tuned_on_rendered_pages_follows_them(tmp_path):
    boxes = [
        ("toolbar", [0, 0, 1280, 60]),
        ("heading", [40, 90, 300, 40]),
        ("table", [40, 150, 1200, 500]),
    ]
    coco = {
        "images": [{"id": 1, "width": 1280, "height": 800}],
        "annotations": [
            {"image_id": 1, "category_id": TYPES.index(name) + 1, "bbox": box}
            for name, box in boxes
        ],
    }
    for devices in ("phones", "desktops"):
        (tmp_path / devices).mkdir()
        for split in ("train", "val"):
            (tmp_path / devices / f"{split}.json").write_text(json.dumps(coco))
    phone, desktop = screens = read_rendered(tmp_path, "train")
    assert (phone.structure.canvas, desktop.structure.canvas) == ((640, 400), (1280, 800))
    assert desktop.xyxy[2].tolist() == [40, 90, 340, 130]
    assert WORDS[draw_graph(desktop, Dice(0), vary=False).encoding.words[2]] == "heading"

    start = load(shipped("layout"))
    train(
        start.settings.changed(["steps=2", "batch=2"]), screens, [], tmp_path / "run", start=start
    )
    tuned = load(tmp_path / "run")
    assert tuned.settings.styles == "rendered"
    assert torch.allclose(tuned.generator.norm.weight, start.generator.norm.weight, atol=0.01)


def test_each_frame_of_a_wireframe_is_a_layout(tmp_path):
    (tmp_path / "page.png").touch()
    spans = {"screen": (0, 400), "toolbar": (0, 40), "image": (50, 200), "button": (300, 340)}
    lines = (
        f"{name} {x} {y0} {x + 200} {y1}" for x in (0, 300) for name, (y0, y1) in spans.items()
    )
    (tmp_path / "page.txt").write_text("\n".join(lines))
    first, second = read_sketched(tmp_path)
    assert [node.type for node in first.structure.nodes] == ["screen", "toolbar", "image", "button"]
    assert first.xyxy.tolist() == second.xyxy.tolist()
    assert first.xyxy[1].tolist() == [0, 0, 390, 78]


def test_the_public_layouts_come_in_our_types(shared_data):
    screens = read_public(shared_data, "val")
    assert {screen.style for screen in screens} == {"annotated", "views", "tight", "web"}
    assert {node.type for screen in screens for node in screen.structure.nodes} <= set(WORDS)
    assert read_rico(shared_data / "rico-format", "train")
