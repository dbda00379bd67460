import math
from itertools import islice

import numpy as np
import pytest
import torch
from detectron2.structures import Boxes, ImageList, pairwise_iou
from detectron2.utils.events import EventStorage
from PIL import Image
from safetensors.torch import load_file

from helpers import DESKTOP, SCREENSHOT, SKETCH
from wirelift import InputError
from wirelift.core.vocabulary import KINDS
from wirelift.detection.detector import Detector
from wirelift.detection.sizing import resample
from wirelift.models.store import shipped
from wirelift_training.data.examples import Coverage, Example, Label
from wirelift_training.detector import commands, weights
from wirelift_training.detector.cached_features import head_losses
from wirelift_training.detector.config import config_names, load_config
from wirelift_training.detector.proposals import grid_iou
from wirelift_training.detector.regions import classification_loss, sample_regions
from wirelift_training.detector.targets import collate, without_engulfing_captions
from wirelift_training.detector.training import losses_of
from wirelift_training.dice import Dice

TYPES = ["button", "icon", "text"]
LABELS = [Label((8, 8, 88, 40), ("button",)), Label((10, 70, 40, 100), ("icon", "text"))]
SHIPPED = shipped("detector") / weights.WEIGHTS_FILE


def small_example(labels=LABELS, size=(96, 160), **fields):
    return Example(Image.open(SCREENSHOT).resize(size), labels, "screenshot", 1, **fields)


def small_model(name, *settings):
    torch.manual_seed(0)
    cfg = load_config(
        name, ["MODEL.ROI_HEADS.BATCH_SIZE_PER_IMAGE=8", "MODEL.RESNETS.NORM=BN", *settings]
    )
    cfg.MODEL.TYPES = TYPES
    return weights.build(cfg)


def test_the_papers_configurations_are_all_there():
    expected = {f"r50_{body}{prior}" for body in ("c4", "dc5", "fpn") for prior in ("", "_prior")}
    assert set(config_names()) >= expected | {"r50_retinanet"}


@pytest.mark.parametrize("name", config_names())
def test_each_configuration_takes_a_training_step(name):
    model = small_model(name).train()
    before = {
        key: value.clone()
        for key, value in model.named_parameters()
        if value.requires_grad and value.numel() < 1e6
    }
    with EventStorage():
        losses = losses_of(model, collate([small_example(), small_example([], (70, 90))], TYPES))
    sum(losses.values()).backward()
    torch.optim.SGD(model.parameters(), lr=0.1).step()

    assert all(loss.isfinite() for loss in losses.values())
    assert ("class2" in losses) == name.endswith(("_prior", "_neighbours", "_tuning"))
    moved = " ".join(
        key for key, value in before.items() if not model.get_parameter(key).equal(value)
    )
    assert "backbone" in moved
    assert ("prior.embed" in moved) == name.endswith(("_prior", "_neighbours", "_tuning"))


def test_cached_features_train_the_heads_alone_and_are_computed_once():
    model = small_model("mobilenet_fpn_tuning").train()
    stream = iter([collate([small_example()], TYPES)])
    with EventStorage():
        for losses in islice(head_losses(model, stream, 1, Dice(0)), 3):
            sum(losses.values()).backward()
    learning = {name.split(".")[0] for name, p in model.named_parameters() if p.grad is not None}
    assert learning == {"roi_heads"}


def test_a_blend_lies_between_a_runs_start_and_its_end(tmp_path):
    model, cfg = weights.load(SHIPPED)
    bias = model.roi_heads.box_predictor.cls_score.bias.data
    wanted = bias + 0.25
    bias += 1
    weights.save(model, cfg, tmp_path / weights.WEIGHTS_FILE)
    weights.blend(tmp_path, SHIPPED, 0.25, tmp_path / "blend")
    blended = weights.load(tmp_path / "blend")[0].roi_heads.box_predictor.cls_score.bias
    assert blended.allclose(wanted, atol=0.01)


def test_training_by_default_starts_from_all_of_the_shipped_weights():
    default = next(option.default for option in commands.train.params if option.name == "config")
    assert weights.start_from(small_model(default), TYPES, SHIPPED) >= {
        name for name in load_file(SHIPPED) if name != "roi_heads.prior.graphs"
    }  # the prior's graphs are counted anew, from the user's own classes


def test_the_control_has_a_second_head_and_no_prior():
    model = small_model("mobilenet_fpn", "MODEL.ROI_HEADS.SECOND_HEAD=True").train()
    assert model.roi_heads.prior is None
    assert "class2" in model.learn(collate([small_example()] * 2, TYPES))


def test_a_regions_band_comes_from_the_height_not_the_width():
    heads, seen = small_model("mobilenet_fpn_prior").eval().roi_heads, []
    heads.prior.register_forward_pre_hook(lambda _, args: seen.append(args[3]))
    features = {f"p{k}": torch.zeros(1, 64, 512 >> k, 128 >> k) for k in (3, 4, 5)}
    heads.predict(
        features,
        torch.tensor([[[0.0, 118, 50, 138]]]),
        torch.tensor([[512, 128]]),
        torch.tensor([0]),
    )
    assert seen[0].tolist() == [[0.25]]


def random_boxes(*shape):
    corner = torch.rand(*shape, 2) * 60
    return torch.cat([corner, corner + 20 + torch.rand(*shape, 2) * 40], -1)


@torch.no_grad()
def test_an_image_is_judged_alike_in_a_batch_and_alone():
    heads = weights.load(SHIPPED)[0].roi_heads
    torch.manual_seed(0)
    features = {f"p{k}": torch.randn(3, 64, 256 >> k, 128 >> k) for k in (3, 4, 5)}
    facts = (
        random_boxes(3, 20),
        torch.tensor([[256, 128], [130, 120], [200, 125]]),
        torch.tensor([0, 1, 0]),
    )
    together = heads.predict(features, *facts)[-1].logits
    for row in range(3):
        own = {name: level[row, None] for name, level in features.items()}
        alone = heads.predict(own, *(fact[row, None] for fact in facts))[-1].logits
        assert torch.allclose(alone[0], together[row], atol=1e-3)


def test_a_caption_that_is_nearly_all_of_its_checkbox_is_left_out():
    labels = [
        Label((0, 0, 90, 14), ("checkbox",)),
        Label((16, 0, 90, 14), ("text",)),
        Label((0, 40, 90, 70), ("radio_button",)),
        Label((36, 48, 90, 62), ("text",)),
        Label((0, 80, 90, 94), ("checkbox",)),
        Label((0, 80, 74, 94), ("text",)),  # parsing would put it back on the wrong side
    ]
    assert without_engulfing_captions(small_example(labels)).labels == labels[:1] + labels[2:]
    assert without_engulfing_captions(small_example([])).labels == []


@torch.no_grad()
def test_proposals_are_detectron2s_own():
    model = weights.load(SHIPPED)[0]
    pixels = torch.tensor(resample(Image.open(SCREENSHOT), (200, 410)))
    images = model.preprocess_image([{"image": pixels.permute(2, 0, 1)}])
    features, network = model.backbone(images.tensor), model.proposal_generator
    theirs = network(images, features)[0][0].proposal_boxes.tensor
    assert torch.allclose(
        network.propose(features, torch.tensor([410, 200]))[:200], theirs[:200], atol=1e-3
    )


def test_padding_is_never_learned_from():
    torch.manual_seed(0)
    batch = collate([small_example(), small_example(LABELS[:1]), small_example([])], TYPES)
    regions = sample_regions(random_boxes(3, 40), batch, 16, 0.25)
    assert (regions.boxes[..., 2:] > regions.boxes[..., :2]).all()
    assert (regions.fit >= 1 / 3).sum(1).tolist()[::2] == [4, 0]
    assert (regions.matched[1, regions.fit[1] > 0] == batch.xyxy[1, 0]).all()


def test_grid_iou_is_pairwise_iou():
    model = small_model("mobilenet_fpn")
    anchors = model.proposal_generator.anchor_generator([torch.zeros(1, 1, 7, 5)] * 4)[0]
    truth = Boxes(torch.tensor([label.xyxy for label in LABELS]))
    assert torch.allclose(
        grid_iou(truth.tensor, anchors.tensor.view(7, 5, -1, 4)),
        pairwise_iou(truth, anchors),
        atol=1e-6,
    )


@pytest.mark.parametrize(
    ("box", "coverage", "allowed_classes"),
    [
        ((8, 8, 88, 40), Coverage(), 1),
        ((10, 70, 40, 100), Coverage(), 2),  # a coarse label: icon or text
        ((50, 120, 90, 150), Coverage(), 1),  # background
        ((50, 120, 90, 150), Coverage(unlabelled=frozenset({"button"})), 2),
        ((50, 120, 90, 150), Coverage(incomplete=frozenset(TYPES)), 4),
    ],
)
def test_a_region_is_blamed_only_for_what_its_set_rules_out(box, coverage, allowed_classes):
    batch = collate([small_example(coverage=coverage)], TYPES)
    proposal = torch.tensor([[box]], dtype=torch.float)
    regions = sample_regions(proposal, batch, 64, 0.5)
    loss = classification_loss(torch.zeros(*regions.fit.shape, 4), regions)
    assert loss[(regions.boxes == proposal).all(2)].item() == pytest.approx(
        -math.log(allowed_classes / 4), abs=1e-6
    )


def test_fine_tuning_keeps_the_classes_that_it_knows_by_name():
    source, cfg = weights.load(SHIPPED)
    model = small_model("mobilenet_fpn_neighbours")
    weights.start_from(model, ["Text Input", "Sticker", "icon"], SHIPPED)
    ours, theirs = (m.roi_heads.second_predictor.cls_score.weight for m in (model, source))
    assert ours[0].equal(theirs[cfg.MODEL.TYPES.index("text_input")])
    assert ours[-1].equal(theirs[-1])
    ours, theirs = (m.roi_heads.neighbours.embed.weight for m in (model, source))
    assert ours[:, 2::3].equal(theirs[:, cfg.MODEL.TYPES.index("icon") :: len(cfg.MODEL.TYPES)])
    assert not ours[:, 1::3].any()


def test_what_later_stages_add_to_a_plain_detector_changes_nothing_at_first(tmp_path):
    plain, cfg = small_model("mobilenet_fpn").eval(), load_config("mobilenet_fpn")
    cfg.MODEL.TYPES = TYPES
    weights.save(plain, cfg, tmp_path / "plain.safetensors")
    scores = []
    for name in ("mobilenet_fpn", "mobilenet_fpn_neighbours"):
        model = small_model(name, "MODEL.ROI_BOX_HEAD.POOLER_SAMPLING_RATIO=1").eval()
        weights.start_from(model, TYPES, tmp_path / "plain.safetensors")
        scores.append(raw_regions(model, np.asarray(Image.open(SKETCH).resize((96, 128))), 0)[1])
    assert scores[0] == pytest.approx(scores[1], abs=1e-5)


@torch.no_grad()
def raw_regions(model, pixels, kind):
    """By detectron2's own preprocessing, which the exported graph does for itself."""
    images: ImageList = model.preprocess_image([{"image": torch.tensor(pixels).permute(2, 0, 1)}])
    features, size = model.backbone(images.tensor), torch.tensor(pixels.shape[:2])
    return [x.numpy() for x in model.score_regions(features, size, torch.tensor(kind))]


@pytest.mark.parametrize(
    ("path", "size", "kind"),
    [
        (SCREENSHOT, (400, 800), "screenshot"),
        (SKETCH, (452, 602), "sketch"),
        (DESKTOP, (1024, 640), "screenshot"),
    ],
)
def test_onnx_and_pytorch_agree(path, size, kind):
    pixels, index = resample(Image.open(path), size), KINDS.index(kind)
    boxes, probabilities = raw_regions(weights.load(SHIPPED)[0], pixels, index)
    onnx_boxes, onnx_probabilities = Detector().network.score(pixels, index)

    sure = probabilities[:, :-1].max(axis=1) > 0.3
    distance = np.abs(boxes[sure, None] - onnx_boxes).max(axis=2)
    difference = np.abs(probabilities[sure] - onnx_probabilities[distance.argmin(axis=1)]).max(
        axis=1
    )
    assert sure.sum() > 20
    # Weights are rounded to half precision after folding, so a close call may differ.
    assert np.mean((distance.min(axis=1) < 0.5) & (difference < 0.02)) > 0.95


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("MODEL.PRIOR.BAND=5", "no such setting"),
        ("MODEL.PRIOR.BANDS=0", "over 0"),
        ("SOLVER.OPTIMIZER=adam", "sgd or adamw"),
    ],
)
def test_a_bad_setting_is_named(setting, message):
    with pytest.raises(InputError, match=message):
        small_model("mobilenet_fpn_prior", setting)
