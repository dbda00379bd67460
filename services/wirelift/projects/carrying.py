"""Carry a person's corrections from a screen to the same screen, parsed again."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import linear_sum_assignment

from wirelift.core.design import GROUP
from wirelift.core.geometry import iou, share_inside, xyxy_of
from wirelift.core.nesting import flatten, nest
from wirelift.core.tree import Component
from wirelift.projects import records as r
from wirelift.projects.sources import CORRECTABLE
from wirelift.v1.project_pb2 import Record, TreeNode

_SAME_PLACE = 0.5  # IoU
_SAME_TYPE_BONUS = 0.25  # in IoU, since a button and its caption may have nearly one box
_SHARE_IN_FRAME = 0.5


def pairs(old: Sequence[Component], new: Sequence[Component]) -> dict[str, str]:
    """For each new component that lies where an old one did, the old one's id."""
    if not (old and new):
        return {}
    overlaps = iou(xyxy_of(new), xyxy_of(old))
    are_alike = np.array([part.type for part in new])[:, None] == [part.type for part in old]
    merits = np.where(overlaps >= _SAME_PLACE, overlaps + _SAME_TYPE_BONUS * are_alike, 0)
    rows, columns = linear_sum_assignment(merits, maximize=True)
    return {new[i].id: old[j].id for i, j in zip(rows, columns, strict=True) if merits[i, j]}


def with_corrections(
    new: Component, seen: Component, corrected: Component, settled: Collection[str]
) -> tuple[Component, set[str]]:
    """The screen, with old ids where parts were found again, and the ids of those corrected.

    `seen` and `corrected` are the old screen. `settled` names the corrections that `seen` holds.
    """
    before, after = ({part.id: part for part in flatten(screen)} for screen in (seen, corrected))
    by_hand = {
        key: part
        for key, part in after.items()
        if key in settled or key not in before or _facts(part) != _facts(before[key])
    }
    found = flatten(new)
    old_ids = pairs(list((after | before).values()), found)
    parts = [
        replace(part, id=key)
        for part in found
        if (key := old_ids.get(part.id, part.id)) not in by_hand
        and (key in after or key not in before)  # what was removed stays so
    ]
    frame = xyxy_of([new])
    kept = [p for p in by_hand.values() if share_inside(xyxy_of([p]), frame) >= _SHARE_IN_FRAME]
    is_named_by_hand = corrected.name != seen.name or seen.id in settled
    name = corrected.name if is_named_by_hand else new.name or corrected.name
    screen = replace(new, id=seen.id, name=name, children=nest([*parts, *kept]))
    return screen, {part.id for part in kept} | ({seen.id} if is_named_by_hand else set())


def with_additions(
    new: r.Records, old: r.Records, screen_id: str, structured: r.Records
) -> dict[str, Record]:
    """The screen's records that take on old links, and the elements that a person had added."""
    tree, carried = r.Tree(old), {}
    nodes = tree.walk(filter(None, [r.node_of(old, screen_id)]))
    for node in nodes:
        if node.element.link and (same := r.node_of(new, node.element.id)):
            element = r.copied(same.element, link=node.element.link)
            carried[node.element.id] = r.copied(same, element=element)

    def added(node: TreeNode, parent: str) -> Iterator[TreeNode]:
        own = node.element
        is_own = not (r.node_of(structured, own.id) or r.node_of(new, own.id))
        holder = r.node_of(new, own.id)
        can_hold = is_own or (holder and not holder.element.text)
        children = (
            child
            for child in tree.children(own.id)
            if not (holder and _has_words(new, own.id, child.element.text))
        )
        inside = [n for child in children for n in added(child, own.id if can_hold else parent)]
        is_emptied = own.type == GROUP and not any(n.parent == own.id for n in inside)
        if is_own and not is_emptied:
            yield r.copied(node, parent=parent)
        yield from inside

    carried |= {node.element.id: node for root in nodes[:1] for node in added(root, "")}
    return {record.key: record for record in (r.record_of(r.NODE, n) for n in carried.values())}


def has_work(now: r.Records, structured: r.Records, is_carried: bool) -> bool:
    """Whether a screen has edits; if `is_carried`, edits other than those that are carried."""

    def look(record: Record) -> TreeNode:
        node = record.node
        element = (
            r.copied(node.element, link="", name="", doubtful=False) if is_carried else node.element
        )
        return r.copied(node, element=element, order=node.order if node.parent else 0, box=None)

    def is_corrected(key: str) -> bool:
        own, was = now[key].node.element, structured[key].node.element
        return any(getattr(own, name) != getattr(was, name) for name in ("type", "text", "icon"))

    if not is_carried and now.keys() != structured.keys():
        return True
    # A correction brings its own changes of look, as when a text becomes a heading.
    compared = (
        key for key in now.keys() & structured.keys() if not (is_carried and is_corrected(key))
    )
    return any(look(now[key]) != look(structured[key]) for key in compared)


def _has_words(records: r.Records, holder: str, words: str) -> bool:
    """A caption that was added to a control has been carried already, as the control's words."""
    caption = r.node_of(records, f"{holder}.text")
    return bool(caption and words and caption.element.text.split() == words.split())


def _facts(part: Component) -> tuple[object, ...]:
    return part.box, *(getattr(part, name) for name in CORRECTABLE)
