import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wirelift.reading.text.scripts import in_own_scripts, is_of_mixed_scripts, shapes_of


@pytest.mark.parametrize(
    "page",
    [
        ["Срок 12 мая", "Все", "Войти с Google"],
        ["Νέο μήνυμα", "Το καλάθι", "ΚΑΤΗΓΟΡΙΕΣ"],
        ["Copy", "Open", "Русский", "TAX", "5 kΩ"],
        ["Їжа і напої", "Wi-Fi-мережа"],
    ],
)
def test_twins_are_spelled_in_the_script_around_them(page):
    assert in_own_scripts([shapes_of(line) for line in page]) == page


def test_a_near_twin_gives_way_to_the_rest_of_its_word():
    assert in_own_scripts(["Пoиck", "Póλoı", "εvα"])[::2] == ["Поиск", "ενα"]


def test_a_word_of_two_scripts_is_a_misreading():
    assert is_of_mixed_scripts("Sign жgin")
    assert not is_of_mixed_scripts("Sign жop 3개")


@settings(derandomize=True, max_examples=60)
@given(st.lists(st.text("aoPkvжкГλτ 3-한中", max_size=12), max_size=4))
def test_each_letter_keeps_its_place(lines):
    assert list(map(len, in_own_scripts(lines))) == list(map(len, lines))


@pytest.mark.parametrize(
    ("seen", "meant"),
    [
        ("Sign ln", "Sign In"),
        ("l agree", "I agree"),
        ("lmport it", "Import it"),
        ("ls -la", "ls -la"),
        ("Milk, 2 l", "Milk, 2 l"),
        ("l'eau", "l'eau"),
        ("log in, 5 lb", "log in, 5 lb"),
    ],
)
def test_a_stroke_that_no_word_starts_with_as_l_is_a_capital_i(seen, meant):
    assert in_own_scripts([seen]) == [meant]
