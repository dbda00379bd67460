import shutil

import numpy as np
import pytest
from PIL import Image, ImageDraw

from helpers import train_here
from wirelift.images.typeface import font, font_file
from wirelift.models.store import read_model
from wirelift.reading.text.recogniser import TASK, PrintRecogniser
from wirelift.reading.text.scripts import PICTURE, shapes_of
from wirelift_training.dice import Dice
from wirelift_training.printed.alphabet import alphabets
from wirelift_training.printed.phrases import FIGURES, phrase


def test_the_shipped_head_has_todays_alphabet():
    assert read_model(TASK).manifest["letters"]["alphabets"] == "".join(alphabets())


@pytest.mark.parametrize("kind", ["english", "vietnamese", "greek", FIGURES])
def test_phrases_are_in_the_alphabet(kind):
    dice = Dice(0)
    written = "".join(word for _ in range(200) for word in phrase(kind, dice))
    assert set(shapes_of(written)) <= set(alphabets())
    assert PICTURE in written


def test_a_trained_head_exports_and_reads(tmp_path):
    (family := tmp_path / "fonts/inter").mkdir(parents=True)
    shutil.copy(font_file(), family / "Inter_400Regular.ttf")
    run, model = tmp_path / "run", tmp_path / "model"
    train_here(
        "printed", "train", "--fonts", family.parent, "--lines", 12, "--epochs", 1, "--out", run
    )
    train_here("printed", "export", run / "printed.safetensors", "--out", model)
    image = Image.new("L", (200, 40))
    ImageDraw.Draw(image).text((4, 4), "Checkout", 255, font(24))
    left, top, right, bottom = image.getbbox()
    ink = np.asarray(image)[top - 1 : bottom + 1, left - 1 : right + 1] / 255
    assert PrintRecogniser(model).read([ink])[0].text == "Checkout"
