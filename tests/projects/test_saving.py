"""Patches: alone, repeated, and at the same time as others."""

import random
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from project_tabs import InProcess, adding
from wirelift.core.errors import InputError
from wirelift.projects import records as r
from wirelift.v1.project_pb2 import Change, Record


def words(tab, key):
    return tab.node(key).element.text


def test_a_save_outlives_the_server_and_others_get_only_what_changed(tab, projects):
    other, key = tab.another(), tab.find(text="Cactus")
    tab.save(tab.changing(key, {"text": "Fern"}))
    assert words(tab.another(InProcess(projects.location)), key) == "Fern"
    update = other.call("GetProject").update
    assert ([record.key for record in update.records], update.whole) == ([f"node/{key}"], False)
    assert not other.call("GetProject").update.records


def test_a_patch_that_comes_again_changes_nothing(tab, projects):
    other, key = tab.another(InProcess(projects.location)), tab.find(text="Cactus")
    change, revision = tab.changing(key, {"text": "Fern"}), tab.project.revision
    tab.save(change, request_id="once")
    other.refresh().save(other.changing(key, {"text": "Cactus"}))
    tab.save(change, request_id="once", revision=revision)
    assert (words(tab, key), tab.project.revision, tab.conflicts) == ("Cactus", revision + 2, [])


def test_edits_to_different_fields_both_survive(tab):
    other, card = tab.another(), tab.find(type="card")
    tab.save(tab.changing(card, {"stack": {"gap": 3}, "margin": {"top": 5}}))
    other.save(other.changing(card, {"stack": {"padding": {"left": 7}}, "margin": {"left": 9}}))
    element = other.node(card).element
    assert (element.stack.gap, element.stack.padding.left) == (3, 7)
    assert (element.margin.top, element.margin.left, other.conflicts) == (5, 9, [])


def test_an_empty_message_is_as_good_as_none_but_for_an_anchor(tab):
    other, key = tab.another(), tab.find(text="Cactus")
    tab.save(tab.changing(key, {"anchor": {}}))
    removal = other.changing(key, {"text": "Fern", "surface": {}})
    removal.before.node.element.surface.SetInParent()
    other.save(removal)
    element = other.node(key).element
    assert (element.HasField("anchor"), element.HasField("surface")) == (True, False)
    assert (element.text, other.conflicts) == ("Fern", [])


def test_the_later_of_two_edits_wins_and_the_earlier_is_kept(tab):
    other, key = tab.another(), tab.find(text="Cactus")
    tab.save(tab.changing(key, {"text": "Fern"}))
    other.save(other.changing(key, {"text": "Moss", "color": "link"}))
    (conflict,) = tab.refresh().conflicts
    assert (words(tab, key), "the text “Fern”" in conflict.description) == ("Moss", True)
    tab.bring_back(conflict)
    assert (words(tab, key), tab.node(key).element.color, tab.conflicts) == ("Fern", "link", [])


@pytest.mark.parametrize("is_removed_first", [True, False])
@pytest.mark.parametrize("work", ["edit", "addition"])
def test_work_on_what_another_removed_can_be_brought_back(tab, is_removed_first, work):
    other, card, key = tab.another(), tab.find(type="card"), tab.find(text="Cactus")
    fern = adding("new", card, type="text", text="Fern", text_style="body")
    saves = [
        (tab, tab.removing(tab.find(name="Home"))),
        (other, fern if work == "addition" else other.changing(key, {"text": "Fern"})),
    ]
    for writer, change in saves if is_removed_first else reversed(saves):
        writer.save(change)
    (conflict,) = tab.refresh().conflicts
    assert (len(tab.design.screens), "“Fern”" in conflict.description) == (3, True)
    tab.bring_back(conflict)
    home = tab.design.screens[1]
    assert {"Fern", "logout"} <= {e.text or e.icon for e in home.walk()}
    assert (tab.node(tab.find(type="button")).element.link, tab.conflicts) == (home.id, [])


def test_an_addition_to_what_is_gone_is_kept_whatever_revision_is_given(tab):
    tab.save(tab.removing(card := tab.find(type="card")))
    tab.save(
        adding("a", card), adding("b", "a"), tab.changing(tab.find(text="Terms"), {"text": "Rules"})
    )
    tab.bring_back(tab.conflicts[0])
    assert (tab.node("b").parent, bool(tab.find(text="Rules") and tab.find(text="Cactus"))) == (
        "a",
        True,
    )


def test_two_moves_never_make_a_cycle(tab):
    screen = tab.find(name="Details")
    tab.save(adding("a", screen), adding("b", screen))
    other = tab.another()
    tab.save(tab.changing("a", parent="b"))
    other.save(other.changing("b", parent="a"))
    assert (other.node("a").parent, other.node("b").parent) == ("b", screen)
    assert [record.node.parent for record in other.conflicts[0].lost] == ["a"]


def test_a_style_stays_while_anyone_uses_it(tab):
    tab.save(Change(after=Record(color={"name": "brand", "value": "#123456"})))
    other, key = tab.another(), tab.find(text="Cactus")
    tab.save(tab.removing("color/brand"))
    assert "brand" not in tab.design.colors
    other.save(other.changing(key, {"color": "brand"}))
    tab.refresh().save(tab.removing("color/brand"), tab.removing("color/accent"))
    assert tab.design.colors["brand"] == "#123456"


def test_a_theme_sets_its_colours(tab):
    tab.save(Change(after=Record(theme={"name": "dark", "accent": "#0d9488"})))
    assert (tab.design.colors["background"], tab.design.colors["accent"]) == ("#111317", "#0d9488")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda t, key: t.changing(key, {"color": "none-such"}), "unknown colour"),
        (lambda t, key: t.changing(key, {"picture": "0" * 16}), "unknown picture"),
        (lambda t, key: t.changing(key, {"stack": {"gap": -1}}), "sizes must be"),
        (lambda t, key: t.changing(key, order="NaN"), "must be numbers"),
        (lambda t, key: t.changing(key, parent=key), "inside itself"),
        (lambda t, key: t.changing(key, parent="nowhere"), "that is gone"),
        (lambda t, key: t.changing(key, parent=""), "only a screen"),
        (lambda t, key: t.changing(key, {"children": [{"id": "x"}]}), "no children"),
        (lambda t, key: t.changing(key, {"id": "another"}), "key must be"),
        (lambda t, key: adding("x", key), "inside words"),
        (lambda *_: Change(after=Record(color={"name": "a;}", "value": "#000000"})), "lower-case"),
        (lambda *_: Change(after=Record(icon={"name": "a", "shapes": [{"path": "<"}]})), "path"),
        (lambda *_: Change(after=Record(original={"id": "a", "document_hash": "../a"})), "has had"),
        (lambda *_: Change(after=Record(theme={"name": "lihgt"})), "did you mean"),
        (lambda *_: Change(), "one record"),
    ],
)
def test_a_wrong_patch_changes_nothing_and_its_message_has_no_id(tab, change, cause):
    key, revision = tab.find(text="Cactus"), tab.project.revision
    with pytest.raises(InputError, match=cause) as raised:
        tab.save(tab.changing(tab.find(text="Terms"), {"text": "Rules"}), change(tab, key))
    assert (tab.refresh().project.revision, key in str(raised.value)) == (revision, False)


def random_change(tab, dice, number):
    nodes = sorted(tab.nodes, key=lambda node: node.element.id)
    node, holder = dice.choice(nodes), dice.choice([n for n in nodes if not n.element.text])
    key, mark = node.element.id, f"mark {number}"
    kind = dice.choice(["rename", "rename", "add", "add", "move", "move", "remove", "words"])
    inside = {n.element.id for n in r.Tree(tab.records).walk([node])}
    if kind == "move" and node.parent and holder.element.id not in inside:
        return tab.changing(key, {"name": mark}, parent=holder.element.id)
    if kind == "remove" and node.parent:
        return tab.removing(key)
    if kind == "words" and node.parent and len(inside) == 1:
        return tab.changing(key, {"text": "Words", "textStyle": "body", "name": mark})
    if kind == "add":
        return adding(f"new-{number}", holder.element.id, name=mark)
    return tab.changing(key, {"name": mark})


def marks_in(records):
    return set(re.findall(r"mark \d+", str(list(records))))


@pytest.mark.parametrize("seed", range(6))
def test_stale_tabs_never_break_the_tree_or_lose_unseen_work(tab, seed):
    dice, tabs, watcher = (
        random.Random(seed),
        [tab, *(tab.another() for _ in range(4))],
        tab.another(),
    )
    for number in range(60):
        writer = dice.choice(tabs)
        change = random_change(writer, dice, number)
        unseen = marks_in(watcher.records.values()) - marks_in(n for n in writer.nodes)
        writer.save(change)
        assert watcher.refresh().records == writer.records
        assert len(list(watcher.design.walk())) == len(watcher.nodes)
        assert unseen | marks_in([change.after]) <= marks_in(watcher.records.values())
    assert watcher.conflicts


def test_replicas_that_write_at_once_lose_nothing(tab, projects):
    screen = tab.find(name="Details")

    def write(number):
        own = tab.another(InProcess(projects.location))
        for step in range(15):
            own.save(adding(f"{number}-{step}", screen))

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(write, range(4)))
    fresh = tab.another(InProcess(projects.location))
    assert (len(fresh.nodes) - len(tab.nodes), fresh.conflicts) == (60, [])
    assert fresh.records == tab.refresh().records
    assert [p.revision for p in projects.projects()] == [62]
