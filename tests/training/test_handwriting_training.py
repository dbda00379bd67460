from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from PIL import Image, ImageDraw

from wirelift.images.typeface import font, font_file
from wirelift.models.runtime import Session
from wirelift.models.store import read_model, shipped
from wirelift.reading.handwriting.crops import Area, around_block, line_strip
from wirelift.reading.handwriting.lines import lines_in
from wirelift.reading.handwriting.vocabulary import Vocabulary
from wirelift.reading.text.reader import Reader
from wirelift_training.data.wireframes import read_wireframes
from wirelift_training.dice import Dice
from wirelift_training.handwriting import training
from wirelift_training.handwriting.alignment import align
from wirelift_training.handwriting.alphabet import LETTERS, spelled
from wirelift_training.handwriting.evaluation import scores
from wirelift_training.handwriting.export import export
from wirelift_training.handwriting.glyphs import read_font
from wirelift_training.handwriting.line_finder import target_heights
from wirelift_training.handwriting.photos import entries_of
from wirelift_training.handwriting.phrases import Phrases
from wirelift_training.handwriting.recipes import RECIPES
from wirelift_training.handwriting.samples import Samples
from wirelift_training.handwriting.word_lists import build_vocabulary

TEXTS = ("Sign in", "Plan a trip\nwith friends", "Zorbanix")
WORDS = {"en": ["home", "search", "cart"], "ru": ["поиск"]}


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    folder, page = tmp_path_factory.mktemp("photos"), Image.new("L", (1200, 600), 230)
    pen, labels = ImageDraw.Draw(page), ""
    for number, text in enumerate(TEXTS):
        pen.text((50 + 350 * number, 99), text, 40, font(40))
        box = pen.textbbox((50 + 350 * number, 99), text, font(40))
        labels += f"text {' '.join(map(str, box))} | {' '.join(text.split())}\n"
    for split in ("train", "val"):
        (folder / split).mkdir()
        page.save(folder / split / "page.png")
        (folder / split / "page.txt").write_text(labels + "text 9 300 99 330 | ?\n")
    return folder


@pytest.fixture(scope="module")
def entries(photos):
    entries = entries_of(0, read_wireframes(photos / "train")[0])
    start = training.first_networks(photos)
    align(entries, start.recogniser, "cpu")
    return entries


def test_the_converted_print_model_splits_labels_into_their_lines(entries):
    assert tuple("\n".join(line.text for line in entry.lines) for entry in entries) == TEXTS


@pytest.mark.parametrize(
    ("text", "letters"), [("It’s  “ok”…", 'It\'s "ok"...'), ("мой дом 3", "¤ 3"), ("≥", None)]
)
def test_labels_are_spelled_in_the_alphabet(text, letters):
    assert spelled(text) == letters


def test_every_sample_has_room_for_its_letters(entries):
    fonts = [read_font(font_file(), {*LETTERS[2:], *"поискПОИСК"})]
    samples, dice = Samples(entries, fonts, Phrases(["Sign in"], WORDS), RECIPES["cuda"]), Dice(0)
    for ink, text in (samples.strip(dice) for _ in range(200)):
        assert np.isfinite(ink).all()
        assert ink.shape[1] / 4 > len(text)
        assert spelled(text) == text


@pytest.mark.parametrize("angle", [-0.1, 0, 0.06])
def test_the_line_finders_targets_give_the_lines_back(angle):
    text, lines = Area(200, 100, 300, 150), [Area(190, y, 250, 36, angle) for y in (55, 100, 145)]
    heights = target_heights(around_block(text), lines)
    found = lines_in(np.stack([np.where(heights, 9.0, -9.0), np.log(heights + 1e-6)]), text)
    assert np.array(found)[:, :4] == pytest.approx(np.array(lines)[:, :4], abs=12)
    assert [line.angle for line in found] == pytest.approx([angle] * 3, abs=0.02)


def test_it_trains_and_the_export_agrees(photos, entries, tmp_path, monkeypatch):
    a_second_a_step = SimpleNamespace(monotonic=count().__next__, strftime=str)
    monkeypatch.setattr(training, "time", a_second_a_step)
    weights = shipped("handwriting") / training.WEIGHTS_FILE
    start = training.Networks.load(weights)
    options = {
        "seconds": 4,
        "recipe": RECIPES["cpu"]._replace(columns=200),
        "workers": 1,
        "device": "cpu",
    }
    training.train(start, photos, [font_file()], WORDS, tmp_path, **options)
    before, after = map(training.Networks.load, (weights, tmp_path / training.WEIGHTS_FILE))
    assert not all(map(torch.equal, before.parameters(), after.parameters()))

    export(after, build_vocabulary(read_wireframes(photos / "train")), tmp_path)
    files = read_model("handwriting", tmp_path).graphs
    assert "zorbanix" in Vocabulary.from_bytes(files["vocabulary.npz"]).words
    ink = line_strip(entries[0].patch, entries[0].box)[None, None]
    expected = after.recogniser(torch.from_numpy(ink)).detach().exp().numpy()
    assert np.exp(Session(files["recogniser.onnx"]).run(ink=ink)[0]) == pytest.approx(
        expected, abs=0.02
    )
    found = scores(Reader(handwriting_model=tmp_path), read_wireframes(photos / "val"))
    assert (found["texts"], found["texts_right"]) == (3, 1)


def test_the_shipped_model_on_real_photos(shared_data):
    found = scores(Reader(), read_wireframes(shared_data / "sketches/wild/val")[::18])
    assert found["words_right"] > 0.55
    assert found["believed_right"] > 0.8
