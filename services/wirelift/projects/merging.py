"""Merge a patch with what others have saved. The result is a sound design, and loses nothing."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from wirelift.core.design import ROLES, Design
from wirelift.core.errors import InputError
from wirelift.core.limits import MAX_DESIGN_DEPTH, MAX_DESIGN_ELEMENTS
from wirelift.design.themes import palette
from wirelift.projects import records as r
from wirelift.projects.checks import (
    check_node,
    check_records,
    checked_styles,
    described,
    normalised,
)
from wirelift.projects.conflicts import conflict_record
from wirelift.projects.fields import merged
from wirelift.projects.state import State
from wirelift.rpc.design_messages import read_theme
from wirelift.v1.design_pb2 import NamedColor, Theme
from wirelift.v1.project_pb2 import Change, Record

Patch = dict[str, tuple[Record | None, Record | None]]  # for each key, before and after
RemovedWith = Callable[[str], r.Records]

_OVERWRITTEN = "Two edits to {} were made at once. The later one was kept."
_REMOVED = "Work on {} was removed by an edit that was made at the same time."
_UNFITTING = "An edit to {} no longer fits, after another that was made at the same time."
_ROLE_KEYS = frozenset(r.key_of(r.COLOR, role) for role in ROLES)


def read_patch(changes: Sequence[Change]) -> Patch:
    patch: Patch = {}
    for change in changes:
        before = normalised(change.before) if change.HasField("before") else None
        after = normalised(change.after) if change.HasField("after") else None
        keys = {record.key for record in (before, after) if record}
        if len(keys) != 1 or keys <= patch.keys():
            raise InputError("each change must be to one record, and no other change to that")
        patch[keys.pop()] = before, after
    return patch


def theme_records(theme: Theme) -> dict[str, Record]:
    colors = palette(read_theme(theme)).items()
    records = (r.record_of(r.COLOR, NamedColor(name=name, value=value)) for name, value in colors)
    return {record.key: record for record in records}


def merge(
    state: State, revision: int, patch: Patch, files: Collection[str], removed_with: RemovedWith
) -> r.Edits:
    """`revision` is the one that the patch was made against. Conflicts are among the edits."""
    return _Merge(state, revision, patch, files, removed_with).edits()


class _Merge:
    def __init__(
        self,
        state: State,
        revision: int,
        patch: Patch,
        files: Collection[str],
        removed_with: RemovedWith,
    ) -> None:
        self._state, self._revision, self._patch = state, revision, patch
        self._files, self._removed_with = files, removed_with
        self._edits: r.Edits = {}
        self._lost: dict[str, dict[str, Record]] = {_OVERWRITTEN: {}, _REMOVED: {}, _UNFITTING: {}}

    def edits(self) -> r.Edits:
        for key, (before, after) in self._patch.items():
            self._merge_record(key, before, after)
        self._apply_theme()
        given = [after for _, after in self._patch.values() if after]
        self._keep_styles_in_use(given)
        check_records(given, self._draft(), self._files)
        styles = checked_styles(self._draft(), self._files)
        while faults := dict(self._faults(styles)):
            if self._revision >= self._state.revision and not any(map(self._is_orphaned, faults)):
                raise InputError(next(iter(faults.values())))  # no other save is to blame
            draft = self._draft()
            self._lost[_UNFITTING] |= {key: draft[key] for key in faults}
            self._edits = {key: edit for key, edit in self._edits.items() if key not in faults}
        self._remove_what_was_inside()
        self._keep_styles_in_use()  # a refused edit may have been what freed one
        return self._edits | {record.key: record for record in self._conflicts()}

    def _draft(self) -> dict[str, Record]:
        return r.edited(self._state.records, self._edits)

    def _merge_record(self, key: str, before: Record | None, after: Record | None) -> None:
        current = self._state.records.get(key)
        if before == after or current == after:
            return
        if not after:
            self._edits[key] = None
            if current and current != before and not current.HasField(r.NODE):
                self._lost[_REMOVED][key] = current
        elif not current and before and after.WhichOneof("value") in (r.NODE, r.NOTE, r.ORIGINAL):
            self._lost[_REMOVED][key] = after
        elif not current or current == before:
            self._edits[key] = after
        else:
            base = before or Record(key=key)
            self._edits[key] = ours = normalised(merged(base, after, current))
            if ours != (theirs := normalised(merged(base, current, after))):
                self._lost[_OVERWRITTEN][key] = theirs

    def _apply_theme(self) -> None:
        if r.THEME in self._edits and _ROLE_KEYS.isdisjoint(self._patch):
            self._edits |= theme_records((self._edits[r.THEME] or Record()).theme)

    def _keep_styles_in_use(self, given: Iterable[Record] = ()) -> None:
        """One writer may start to use a style that another has removed, before or after."""
        nodes = [record.node for record in given if record.HasField(r.NODE)]
        removed = {key for key, record in self._edits.items() if not record}
        if any(key.startswith((r.COLOR, r.TEXT_STYLE, r.ICON)) for key in removed):
            nodes += r.values_of(self._draft(), r.NODE)
        used = {key for node in nodes for key in r.style_keys(node.element)} | _ROLE_KEYS
        for key in used | {r.key_of(r.ICON, node.element.icon) for node in nodes}:
            if key in removed:
                del self._edits[key]
            elif key not in self._edits and (record := self._removed_with(key).get(key)):
                self._edits[key] = record

    def _faults(self, styles: Design) -> Iterator[tuple[str, str]]:
        """The edits that would break the design, each with the reason."""
        draft = self._draft()
        tree = r.Tree(draft)
        levels = enumerate(tree.levels(tree.children()))
        depths = {node.element.id: depth for depth, level in levels for node in level}
        if len(depths) > MAX_DESIGN_ELEMENTS:
            raise InputError(f"the project is over the limit of {MAX_DESIGN_ELEMENTS:,} elements")
        is_too_deep = max(depths.values(), default=0) > MAX_DESIGN_DEPTH
        for key, record in self._edits.items():
            if not (record and record.HasField(r.NODE)):
                continue
            node, old = record.node, self._state.records.get(key)
            what, parent = described(node.element), r.node_of(draft, node.parent)
            is_moved = not old or old.node.parent != node.parent
            if is_moved and node.element.id not in depths:
                yield key, f"{what} would be inside itself, or inside something that is gone"
            elif is_moved and is_too_deep:
                yield key, f"{what} would be nested deeper than the limit of {MAX_DESIGN_DEPTH}"
            elif is_moved and parent and parent.element.text:
                yield key, f"{what} can't go inside words"
            elif node.element.text and tree.children(node.element.id):
                yield key, f"{what} can't have both words and children"
            elif record != self._patch[key][1]:  # two edits that are sound apart may not be so
                try:
                    check_node(node, styles)
                except InputError as error:
                    yield key, str(error)

    def _is_orphaned(self, key: str) -> bool:
        """Its parent went in an earlier save, or so did that of another refused edit."""
        parent = r.key_of(r.NODE, (self._edits[key] or Record()).node.parent)
        is_gone = parent in self._state.changed_at and parent not in self._state.records
        return is_gone or bool(self._lost[_UNFITTING])

    def _remove_what_was_inside(self) -> None:
        """It is a conflict if any of it holds work that the remover hadn't seen."""
        records, draft = self._state.records, self._draft()
        tree = r.Tree(draft)
        kept = {r.key_of(r.NODE, node.element.id) for node in tree.walk(tree.children())}
        gone = {
            key: draft.get(key, record)
            for key, record in records.items()
            if key not in kept and record.HasField(r.NODE)
        }
        for key, record in gone.items():
            before, after = self._patch.get(key, (None, None))
            is_newer = self._state.changed_at[key] > self._revision
            if record != before if before or after else is_newer:
                self._lost[_REMOVED][key] = record
        self._edits |= dict.fromkeys(gone)

    def _conflicts(self) -> Iterator[Record]:
        for sentence, lost in self._lost.items():
            if lost := {key: one for key, one in lost.items() if not one.HasField(r.CONFLICT)}:
                yield conflict_record(sentence, lost, self._with_what_it_needs(lost))

    def _with_what_it_needs(self, lost: r.Records) -> dict[str, Record]:
        """A part that is gone comes back with all that was removed along with it."""
        draft, gone = self._draft(), dict[str, Record]()
        removed_now = {k: self._state.records[k] for k, edit in self._edits.items() if not edit}
        waiting, seen = list(lost), set(lost)
        for key in waiting:
            if key in draft or key in gone:
                along: r.Records = {}
            else:
                along = removed_now if key in removed_now else self._removed_with(key)
                gone = {k: record for k, record in along.items() if k not in draft} | gone
            nodes = r.values_of({**along, key: lost[key]} if key in lost else along, r.NODE)
            waiting += (parents := {r.key_of(r.NODE, node.parent) for node in nodes} - seen)
            seen |= parents
        return gone | dict(lost)
