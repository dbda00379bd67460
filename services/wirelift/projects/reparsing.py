"""Parse an original again, or a part of it, and put the result in place of the old screens."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from wirelift.core.design import Design
from wirelift.core.errors import InputError
from wirelift.core.geometry import share_inside, xyxy_of
from wirelift.core.options import AUTO, DetectOptions
from wirelift.core.pages import moved_down, on_page, page_index, pages_of, turned, unturned
from wirelift.core.shared_canvas import with_shared_canvases
from wirelift.core.tree import Box, Component, Document
from wirelift.core.vocabulary import SCREEN, SKETCH
from wirelift.projects import records as r
from wirelift.projects.adding import Addition, with_source
from wirelift.projects.carrying import has_work, pairs, with_additions, with_corrections
from wirelift.projects.conflicts import conflict_record
from wirelift.projects.joining import joined, with_new_ids
from wirelift.projects.sources import Source, corrected_document, with_own_links
from wirelift.rpc.design_messages import design_message
from wirelift.rpc.messages import read_box
from wirelift.v1.project_pb2 import Frame, Original, Record

# Of the whole file, or of one page of a PDF. It gives ids that are new to the project.
Parse = Callable[[DetectOptions, int | None], Document]
_REPLACED = "Parsing again replaced edits to {}. It can come back as it was, as another screen."
_SAME_EDGE = 0.5  # pixels
_SHARE_IN_FRAME = 0.5


@dataclass(frozen=True)
class Reparsed:
    document: Document  # all of the original, with its untouched screens and notes as they were
    replaced: dict[str, str]  # for each screen that was parsed, the id of the old one, if any
    removed: frozenset[str] = frozenset()  # the screens whose frames were removed on purpose


def parse_whole(old: Document, parse: Parse, kind: str, turn: int | None) -> Reparsed:
    """With no `kind`, the old one stays, unless nothing was found as that."""
    kind = kind or (old.kind if old.screens else AUTO)
    new = replace(
        parse(DetectOptions(kind=kind, details=True, turn=turn), None), image_name=old.image_name
    )
    old_ids = pairs([_as_turned(screen, old, new) for screen in old.screens], new.screens)
    return Reparsed(new, {screen.id: old_ids.get(screen.id, "") for screen in new.screens})


def parse_frames(old: Document, parse: Parse, frames: Sequence[Frame]) -> Reparsed:
    screens = {screen.id: screen for screen in old.screens}
    named = [frame.screen for frame in frames if frame.screen]
    if len(set(named)) < len(named) or not screens.keys() >= set(named):
        raise InputError("each frame must be new, or be of another of the image's screens")
    kept = [screens[f.screen] for f in frames if f.screen and _is_as_before(f, screens[f.screen])]
    changed = [frame for frame in frames if frame.screen not in {screen.id for screen in kept}]
    removed = frozenset(screens.keys() - named)
    if not changed:
        return Reparsed(replace(old, screens=tuple(kept)), {}, removed)
    if kept and old.kind != SKETCH:
        raise InputError("only a sketch has frames; first say that this image is one")
    # A new frame is given a number, to be told from the others.
    drawn = [Component(str(k), SCREEN, read_box(frame.box)) for k, frame in enumerate(changed)]
    found = list(_screens_in(old, parse, [frame.box for frame in drawn]))
    old_ids = {new: changed[int(k)].screen for new, k in pairs(drawn, found).items()}
    replaced = {screen.id: old_ids.get(screen.id, "") for screen in found}
    sized = with_shared_canvases([*kept, *found])[len(kept) :]
    wanted = xyxy_of(drawn)
    # The writing in a frame that was missed had been taken for notes.
    notes = (
        note
        for note in old.notes
        if share_inside(np.array([note.box.xyxy]), wanted).max() < _SHARE_IN_FRAME
    )
    document = replace(old, kind=SKETCH, screens=(*kept, *sized), notes=tuple(notes))
    return Reparsed(document, replaced, removed)


def _screens_in(old: Document, parse: Parse, frames: Sequence[Box]) -> Iterator[Component]:
    pages = pages_of(old)
    for index, page in enumerate(pages):
        own = tuple(on_page(box, page) for box in frames if page_index(pages, box) == index)
        if own:
            options = DetectOptions(kind=SKETCH, details=True, turn=page.turn, frames=own)
            found = parse(options, index if old.pages else None)
            yield from (moved_down(screen, page.box.y) for screen in found.screens)


def in_place(
    reparsed: Reparsed,
    original: Original,
    source: Source,
    records: r.Records,
    structure: Callable[[Document], Design],
) -> Addition:
    document, corrected_ids = _corrected(reparsed, source, records)
    fresh = {old or new for new, old in reparsed.replaced.items()}
    untouched = {screen.id for screen in document.screens} - fresh
    removals = _removals(source.document, document, untouched, records)
    old_notes = {note.id for note in source.document.notes}
    parsed = replace(
        document,
        screens=tuple(screen for screen in document.screens if screen.id in fresh),
        notes=tuple(note for note in document.notes if note.id not in old_notes),
    )
    design = structure(with_own_links(parsed))
    new = joined(design_message(design), r.edited(records, removals))
    structured = r.nodes_in(source.structured, untouched) | r.nodes_in(new)
    settled = source.corrected - {part.id for part in parsed.walk()} | corrected_ids
    described = with_source(original, Source(with_own_links(document), structured, settled))
    for screen in parsed.screens:
        new |= with_additions(new, records, screen.id, r.nodes_in(source.structured, [screen.id]))
    edits = {**removals, **new, **_in_old_places(parsed, new, records), **described.edits}
    replaced = {screen.id for screen in source.document.screens} - untouched - reparsed.removed
    edits |= {record.key: record for record in _kept_copies(replaced, fresh, source, records)}
    return Addition(edits, {**design.pictures, **described.files})


def _removals(old: Document, new: Document, untouched: set[str], records: r.Records) -> r.Edits:
    nodes = r.nodes_in(records, {screen.id for screen in old.screens} - untouched)
    return dict.fromkeys([*nodes, *_outdated_notes(old, new, records)])


def _kept_copies(
    replaced: set[str], found_again: set[str], source: Source, records: r.Records
) -> Iterator[Record]:
    """Under new ids, so that a screen can come back beside the one that replaced it."""
    for key in sorted(replaced):
        now, is_carried = r.nodes_in(records, [key]), key in found_again
        was_corrected = any(r.node_of(now, settled) for settled in source.corrected)
        structured = r.nodes_in(source.structured, [key])
        if now and (has_work(now, structured, is_carried) or (was_corrected and not is_carried)):
            screen = {key: record for key, record in now.items() if not record.node.parent}
            yield conflict_record(_REPLACED, screen, with_new_ids(now))


def _in_old_places(parsed: Document, new: r.Records, records: r.Records) -> dict[str, Record]:
    """The screens' records. One that is new comes last."""
    last = max((screen.order for screen in r.Tree(records).children()), default=0)
    placed = {}
    for place, screen in enumerate(parsed.screens, 1):
        old, key = r.node_of(records, screen.id), r.key_of(r.NODE, screen.id)
        node = r.copied(new[key].node, order=old.order if old else last + place)
        placed[key] = r.record_of(r.NODE, node)
    return placed


def _corrected(reparsed: Reparsed, source: Source, records: r.Records) -> tuple[Document, set[str]]:
    """With the old screens' ids and corrections; and the ids of what was corrected."""
    old, new = source.document, reparsed.document
    seen, corrected = (
        {screen.id: _as_turned(screen, old, new) for screen in document.screens}
        for document in (old, corrected_document(source, records))
    )

    def relinked(part: Component) -> Component:
        return replace(part, link=reparsed.replaced.get(part.link) or part.link)

    screens, corrected_ids = [], set()
    for screen in new.screens:
        if (key := reparsed.replaced.get(screen.id, "")) in corrected:
            staying = _without_parts_moved_away(corrected[key], records)
            screen, ids = with_corrections(screen, seen[key], staying, source.corrected)
            corrected_ids |= ids
        screens.append(replace(screen, id=key or screen.id).changed(relinked))
    notes = tuple(map(relinked, new.notes))
    return replace(new, screens=tuple(screens), notes=notes), corrected_ids


def _without_parts_moved_away(screen: Component, records: r.Records) -> Component:
    root = records[r.key_of(r.NODE, screen.id)].node
    inside = {node.element.id for node in r.Tree(records).walk([root])}
    away = {part.id for part in screen.walk() if r.node_of(records, part.id)} - inside
    return screen.changed(lambda part: part.keeping(lambda child: child.id not in away))


def _outdated_notes(old: Document, new: Document, records: r.Records) -> list[str]:
    """One whose words a person has changed stays."""
    kept = {note.id for note in new.notes}
    return [
        record.key
        for note in old.notes
        if note.id not in kept
        and (record := records.get(r.key_of(r.NOTE, note.id)))
        and record.note.text == note.text
    ]


def _is_as_before(frame: Frame, screen: Component) -> bool:
    return np.allclose(read_box(frame.box).xyxy, screen.box.xyxy, rtol=0, atol=_SAME_EDGE)


def _as_turned(screen: Component, old: Document, new: Document) -> Component:
    """Where an old screen's boxes are in the new document."""
    old_pages, new_pages = pages_of(old), pages_of(new)
    index = page_index(old_pages, screen.box)
    if old_pages == new_pages or len(old_pages) != len(new_pages):
        return screen

    def moved(box: Box) -> Box:
        return turned(unturned(box, old_pages[index]), new_pages[index])

    return screen.changed(lambda part: replace(part, box=moved(part.box)))
