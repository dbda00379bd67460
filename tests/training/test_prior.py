"""Algorithm 1 and equations 1 to 3, on cases small enough to work by hand."""

import math

import numpy as np
import pytest
import torch
from torch import nn

from wirelift import InputError
from wirelift_training.data.examples import Label
from wirelift_training.detector.config import load_config
from wirelift_training.detector.cooccurrence import build_graphs, count_pairs
from wirelift_training.detector.prior import StructuralPrior

TYPES = ["icon", "text"]


def at(name, centre_y):
    return Label((0, centre_y - 5, 10, centre_y + 5), (name,))


def test_graphs_by_hand():
    # The top band holds an icon and two texts; the text in the bottom band is alone.
    page = [at("icon", 20), at("text", 30), at("text", 90), at("text", 150)]
    top, bottom = build_graphs([("screenshot", 200, page)], TYPES, bands=2)[0]
    # Counts are [[1, 2], [2, 4]]; rows and columns sum to 3 and 6; 2 / sqrt(3 × 6).
    edge = 2 / math.sqrt(18)
    assert top == pytest.approx(np.array([[1, edge, 0], [edge, 1, 0], [0, 0, 1]]))
    assert bottom == pytest.approx(np.eye(3))


def test_each_kind_has_its_own_graphs():
    pages = [
        ("screenshot", 200, [at("icon", 20), at("text", 30)]),
        ("sketch", 200, [at("icon", 170), at("text", 180)]),
    ]
    assert build_graphs(pages, TYPES, bands=2)[:, :, 0, 1].tolist() == [[0.5, 0], [0, 0.5]]


def test_overlapping_bands_share_components():
    centres, classes = np.array([0.3, 0.6]), np.array([0, 1])
    assert count_pairs(centres, classes, 2, bands=2).sum() == 0
    assert count_pairs(centres, classes, 2, bands=2, span=1.5)[:, 0, 1].tolist() == [1, 0]


def prior(*settings):
    cfg = load_config(
        "mobilenet_fpn_prior",
        [f"MODEL.PRIOR.{s}" for s in ("BANDS=2", "DIM=2", "SIGMA=0.5", *settings)],
    )
    module = StructuralPrior(cfg.MODEL.PRIOR, classes=2, features=1)
    module.graphs[0] = torch.tensor([[[1, 0.5], [0.5, 1]], [[1, 0], [0, 1]]])
    module.embed.weight.data = torch.eye(2)[:, : module.embed.in_features]
    module.embed.bias.data.zero_()
    return module


def classifier():
    layer = nn.Linear(1, 2)
    layer.weight.data, layer.bias.data = torch.tensor([[2.0], [0.0]]), torch.tensor([0.0, 4.0])
    return layer


# A region at the top band's centre is one sigma from the other's.
NEAR = 1 / (1 + math.exp(-0.5))


@pytest.mark.parametrize(
    ("settings", "kind", "expected"),
    [
        # S = [.75, .25], so S·E is [.875, .625] in the top band and S in the other. W = diag(2, 4).
        ([], 0, [1.5 + 0.25 * NEAR, 1 + 1.5 * NEAR]),
        (["ASSIGNMENT=single"], 0, [1.75, 2.5]),
        (["ASSIGNMENT=equal"], 0, [1.625, 1.75]),
        (["ASSIGNMENT=single", "MAPPING=hard"], 0, [2, 2]),
        # With one region, every class's node is that region's feature, 3.
        (["ASSIGNMENT=single", "NODES=proposals"], 0, [4.5, 0]),
        ([], 1, [1.5, 1]),
    ],
)
def test_equation_3_by_hand(settings, kind, expected):
    logits = torch.tensor([[math.log(3), 0]])
    result = prior(*settings)(
        torch.tensor([[3.0]]), logits, classifier(), torch.tensor([0.25]), torch.tensor(kind)
    )
    assert result[0].tolist() == pytest.approx(expected)


def test_the_first_classifier_gets_no_gradient_through_the_prior():
    module, first, features = prior(), classifier(), torch.ones(3, 1)
    module(features, first(features), first, torch.rand(3), torch.tensor(0)).sum().backward()
    assert first.weight.grad is None
    assert module.embed.weight.grad.abs().sum() > 0


def test_an_unknown_choice_is_refused():
    with pytest.raises(InputError, match="gaussian, single, equal"):
        prior("ASSIGNMENT=nearest")
