"""Read a step of the history that the studio of 0.2.0 kept in a browser."""

import json
from dataclasses import replace
from itertools import count

from google.protobuf.json_format import ParseDict, ParseError

from wirelift.core.errors import InputError
from wirelift.core.tree import Component, Document
from wirelift.rpc.messages import read_document
from wirelift.v1 import component_pb2


def read_work(text: str, prefix: str) -> tuple[Document, Document]:
    """As it was shown, which may be tidied; and with the same ids, as it lay in the image."""
    try:
        work = json.loads(text)
        shown = _document(work["doc"], prefix)
        in_image = _document(work["doc"] | {"screens": work["inImage"]}, prefix)
        name = shown.image_name or str(work.get("name", ""))
        screens = tuple(map(_in_image, shown.screens, in_image.screens))
    except (ValueError, LookupError, TypeError, RecursionError, ParseError) as error:
        raise InputError("this isn't work that the studio saved") from error
    shown = replace(shown, image_name=name)
    return shown, replace(shown, screens=screens) if len(screens) == len(shown.screens) else shown


def _document(fields: dict[str, object], prefix: str) -> Document:
    """Its ids are unique only within each screen, and nothing in it links to another."""
    message = ParseDict(fields, component_pb2.Document(), ignore_unknown_fields=True)

    def renamed(screen: Component, number: int) -> Component:
        return screen.changed(
            lambda part: replace(part, id=f"{prefix}-{number}-{part.id}", link="")
        )

    document = read_document(message)
    return replace(document, screens=tuple(map(renamed, document.screens, count())))


def _in_image(shown: Component, as_drawn: Component) -> Component:
    """What was corrected after tidying is only in the screen that was shown."""
    parts = {part.id: part for part in shown.walk()}

    def corrected(part: Component) -> Component:
        now = parts.get(part.id, part)
        part = part.keeping(lambda child: child.id in parts)
        return replace(part, type=now.type, text=now.text, icon=now.icon)

    return replace(as_drawn.changed(corrected), id=shown.id) if shown.canvas else shown
