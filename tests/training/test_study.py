import torch

from helpers import part
from wirelift import Document
from wirelift_training.data.examples import Label, Record
from wirelift_training.detector.neighbours import Neighbours
from wirelift_training.detector.parents import right_parents
from wirelift_training.study.regions import Regions
from wirelift_training.study.trials import VARIANTS, Study

BOXES = [(0, 0, 100, 100), (10, 10, 40, 30), (200, 0, 300, 100)]
RECORD = Record(
    "a.png",
    400,
    400,
    [Label(box, (name,)) for box, name in zip(BOXES, ["card", "text", "card"], strict=True)],
)


def test_a_child_whose_parent_was_missed_has_the_wrong_parent():
    card, text = part("card", 0, 0, 100, 100, score=1), part("text", 10, 10, 30, 20, score=1)
    for found, verdicts in (((card, text), [True, True]), ((text,), [False])):
        assert right_parents(Document(400, 400, "", found), RECORD, {"card", "text"}) == verdicts


def test_a_region_hears_of_its_parent_and_its_row():
    neighbours = Neighbours(classes=3, width=11)
    torch.nn.init.eye_(neighbours.embed.weight)
    torch.nn.init.zeros_(neighbours.embed.bias)
    heard = neighbours(torch.tensor(BOXES).float(), 99 * torch.eye(3)[[0, 1, 0]])
    # Two classes each for: what holds it, what it holds, its column, its row.
    assert (heard[:, :8] > 0.1).nonzero().tolist() == [[0, 3], [0, 6], [1, 0], [2, 6]]


def test_every_variant_learns_regions_whose_features_give_them_away():
    xyxy, classes = (
        torch.tensor([[*BOXES, (0, 200, 99, 299)]]).float(),
        torch.tensor([[0, 1, 0, 2]]),
    )
    regions = Regions(
        torch.eye(3)[classes].repeat(1, 1, 100), xyxy, torch.tensor([400.0]), classes, xyxy
    )
    study = Study(["card", "text"], [RECORD], [RECORD], regions, regions)
    assert all(next(study.scores(variant, 1, 40))[1] > 99 for variant in VARIANTS)
