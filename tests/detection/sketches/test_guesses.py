import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import part
from wirelift.core.geometry import share_inside, sizes_of
from wirelift.detection.sketches.detector import SketchDetector
from wirelift.detection.sketches.fields import with_fields_decided
from wirelift.detection.sketches.guesses import CLASSES, GROUPS, Guesses, voted
from wirelift.detection.sketches.page import apart, are_slivers
from wirelift.detection.sketches.parts import grown, parts_in


def guesses(*rows):
    """Each row is a score, and x0, y0, x1, y1."""
    table = np.array(rows, float).reshape(-1, 5)
    return Guesses(table[:, 1:], table[:, 0], np.ones((len(table), 1)))


def test_each_class_is_in_one_group():
    assert sorted(name for names in GROUPS.values() for name in names) == sorted(CLASSES)


def test_what_only_one_look_saw_scores_half():
    found = voted(
        [guesses((0.8, 0, 0, 50, 20), (0.6, 0, 90, 50, 110)), guesses((0.8, 2, 0, 52, 20))]
    )
    assert found.scores.tolist() == [0.8, 0.3]
    assert found.xyxy[0].tolist() == pytest.approx([1, 0, 51, 20])


def test_a_sidebar_that_was_taken_for_a_screen_joins_its_own():
    found = apart(guesses((0.9, 80, 0, 400, 300), (0.6, 0, 0, 110, 300), (0.9, 420, 0, 600, 300)))
    assert found.xyxy.tolist() == [[0, 0, 400, 300], [420, 0, 600, 300]]


@given(
    st.lists(
        st.tuples(st.floats(0.1, 1), *[st.integers(0, 300)] * 2, *[st.integers(20, 200)] * 2),
        max_size=8,
    )
)
def test_screens_hardly_overlap(rows):
    found = apart(guesses(*((score, x, y, x + w, y + h) for score, x, y, w, h in rows)))
    assert (share_inside(found.xyxy, found.xyxy) - np.eye(len(found.xyxy)) <= 0.2).all()


@pytest.mark.parametrize(
    ("others", "width", "expected"),
    [
        ([(100, 50, 400, 600)], 90, True),
        ([(100, 50, 400, 600)], 280, False),
        ([(20, 20, 960, 380), (400, 400, 680, 900)], 280, False),
        ([(20, 20, 960, 380), (400, 400, 680, 900)], 90, True),
        ([], 90, False),
    ],
)
def test_a_phone_at_the_photos_edge_is_no_sliver_of_the_next_page(others, width, expected):
    frames = np.array([*others, (995 - width, 400, 995, 900)], float)
    assert are_slivers(frames, (1000, 1000)).tolist() == [False] * len(others) + [expected]


def typed(group, score, xyxy, **shares):
    classes = np.array([[shares.get(name, 0) for name in GROUPS[group]]], float)
    return {group: Guesses(np.array([xyxy], float), np.array([score]), classes)}


NOTHING = {g: Guesses(np.empty((0, 4)), np.empty(0), np.empty((0, len(GROUPS[g])))) for g in GROUPS}


def test_a_parts_score_is_the_chance_of_its_own_type():
    box = typed("things", 0.9, (0, 0, 200, 40), text_input=0.4, dropdown=0.2, button=0.4)
    found = parts_in(NOTHING | box, None)
    assert (found.types.tolist(), found.scores.tolist()) == (["text_input"], [pytest.approx(0.54)])


@pytest.mark.parametrize(("score", "expected"), [(0.6, {"checkbox", "text"}), (0.9, {"icon"})])
def test_the_mark_before_some_words_is_the_likelier_of_an_icon_and_a_checkbox(score, expected):
    row = typed("things", 0.7, (10, 10, 160, 34), checkbox=1)
    mark = typed("icons", score, (10, 10, 32, 34), icon=1)
    assert set(parts_in(NOTHING | row | mark, None).types) == expected


@pytest.mark.parametrize(
    ("score", "words", "widths"),
    [
        (0.6, [(0, 70)], [300]),
        (0.4, [(0, 70)], [70]),
        (0.6, [(0, 70), (200, 300)], [70, 100]),
    ],
)
def test_a_sure_word_takes_the_place_of_its_line_only_if_little_is_lost(score, words, widths):
    texts = [typed("texts", 0.9, (x0, 0, x1, 30), text=1)["texts"] for x0, x1 in words]
    texts.append(typed("texts", score, (0, 0, 300, 30), text=1)["texts"])
    found = parts_in(NOTHING | {"texts": Guesses.join(texts)}, None)
    assert sizes_of(found.xyxy)[:, 0].tolist() == widths


@pytest.mark.parametrize(
    ("kind", "score", "xyxy", "top"),
    [
        ("text_input", 0.9, (20, 70, 280, 110), 70),
        ("text_input", 0.55, (20, 70, 280, 110), 100),
        ("image", 0.9, (20, 70, 280, 110), 100),
        ("button", 0.9, (20, 20, 280, 60), 100),
        ("button", 0.9, (250, 70, 380, 110), 100),
    ],
)
def test_a_frame_grows_to_hold_a_sure_control_that_it_cuts_off(kind, score, xyxy, top):
    parts = parts_in(NOTHING | typed("things", score, xyxy, **{kind: 1}), None)
    assert grown(np.array([[0.0, 100, 300, 700]]), 0, parts).tolist() == [0, top, 300, 700]


@pytest.mark.parametrize(
    ("kind", "y", "top"), [("heading", 80, 80), ("heading", 65, 100), ("note", 80, 100)]
)
def test_a_frame_grows_to_hold_a_title_across_its_edge_but_not_a_name_above_it(kind, y, top):
    parts = parts_in(NOTHING | typed("texts", 0.9, (20, y, 280, y + 40), **{kind: 1}), None)
    assert grown(np.array([[0.0, 100, 300, 700]]), 0, parts).tolist() == [0, top, 300, 700]


@pytest.mark.parametrize(
    ("caption", "label", "expected"),
    [
        ("Password", "", "text_input"),
        ("Submit", "", "button"),
        ("Sign in", "", "button"),
        ("", "Name:", "text_input"),
    ],
)
def test_words_decide_where_the_shape_leaves_doubt(caption, label, expected):
    inner = [part("text", 150, 110, 80, 20, text=caption)] * bool(caption)
    beside = [part("text", 30, 110, 70, 20, text=label)] * bool(label)
    screen = part("screen", 0, 0, 360, 640, *beside, part("button", 110, 100, 180, 40, *inner))
    torn = np.isin(GROUPS["things"], ("button", "text_input"))[None] / 2
    things = Guesses(np.array([[110, 100, 290, 140]]), np.ones(1), torn)
    decided = with_fields_decided(screen, SketchDetector().cues, things).children[-1]
    assert (decided.type, decided.doubtful) == (expected, False)
    assert with_fields_decided(screen, {}, things).children[-1].doubtful


@pytest.mark.parametrize(
    ("others", "expected"),
    [(("Username", "Password", "Email"), "text_input"), (("Play", "Log in", "About us"), "button")],
)
def test_a_box_with_an_unknown_word_is_of_the_kind_of_the_boxes_like_it(others, expected):
    boxes = [
        part("button", 70, y, 220, 40, part("text", 140, y + 10, 80, 20, text=caption))
        for y, caption in zip(range(100, 340, 60), ("Zyx", *others), strict=True)
    ]
    torn = np.isin(GROUPS["things"], ("button", "text_input"))[None] / 2
    things = Guesses(np.array([boxes[0].box.xyxy]), np.ones(1), torn)
    screen = part("screen", 0, 0, 360, 640, *boxes)
    assert with_fields_decided(screen, SketchDetector().cues, things).children[0].type == expected
