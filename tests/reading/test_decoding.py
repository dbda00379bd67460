import re

import numpy as np
import pytest

from wirelift.models.store import read_model
from wirelift.reading.handwriting.decoding import Decoder
from wirelift.reading.handwriting.vocabulary import Vocabulary


@pytest.fixture(scope="module")
def decode():
    model = read_model("handwriting")
    letters = model.manifest["letters"]
    decoder = Decoder(letters, Vocabulary.from_bytes(model.graphs["vocabulary.npz"]))

    def frames(line):
        """In "[nr]", the letter looks a little more like the first than the second."""
        seen = re.findall(r"\[(.)(.)\]|(.)", line)
        frames = np.full((2 * len(seen) + 1, len(letters)), 1e-7, np.float32)
        frames[::2, 0] = 1
        for frame, (first, second, plain) in zip(frames[1::2], seen, strict=True):
            for letter, chance in [(plain, 1)] if plain else [(first, 0.6), (second, 0.4)]:
                frame[letters.index(letter)] = chance
        return frames

    return lambda *lines: decoder.decode([[frames(line)] for line in lines])


@pytest.mark.parametrize(
    ("seen", "read"),
    [
        ("Passwo[nr]d", "Password"),
        ("Passwond", "Passwond"),
        ("Noor 42", "Noor 42"),
        ("Zażółć", "Zażółć"),
        ("[5S]ign i[mn]", "Sign in"),
        ("$1[O0].50", "$10.50"),
        ("L[oO]GIN", "LOGIN"),
        ("[cC]on[Tt]act u[Ss]", "contact us"),
        ("iPhone", "iPhone"),
        ("PlantConnect", "PlantConnect"),
        ("", ""),
    ],
)
def test_the_vocabulary_changes_only_what_was_in_doubt(decode, seen, read):
    assert decode(seen)[0][0].text == read


@pytest.mark.parametrize(
    ("others", "read"),
    [
        (["Your orders", "Sign out", "Settings"], "Name"),
        (["Esqueci minha senha", "Endereço", "Salvar"], "Nome"),
    ],
)
def test_a_line_is_read_in_its_pages_language(decode, others, read):
    assert decode("N[oa]me", *others)[0][0].text == read


def test_a_name_that_is_clear_on_another_screen_settles_a_doubt(decode):
    for name in ("Zorbanix", "Zorbonix"):
        assert decode("Zorb[oa]nix", name)[0][0].text == name


def test_readings_are_best_first_and_doubt_lowers_them(decode):
    (clear, *_), unclear = decode("Home", "1[79]")
    assert [reading.text for reading in unclear[:2]] == ["17", "19"]
    assert clear.score > 0.9 > 0.7 > unclear[0].score > unclear[1].score
    assert sum(reading.score for reading in unclear) <= 1


def test_a_page_with_no_lines(decode):
    assert decode() == []
