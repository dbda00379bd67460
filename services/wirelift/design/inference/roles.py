"""Say what elements are for: which words name a field, and which button is the one to press."""

import re
from collections import Counter
from itertools import pairwise

from wirelift.core import design as d
from wirelift.core.copying import replace
from wirelift.core.vocabulary import BARS, FIELDS, OVERLAYS
from wirelift.design.inference.themed import with_emphasis

_LONGEST_CAPTION = 48  # letters
_GOES_ON = re.compile(
    r"\b(log ?in|sign ?in|continue|next|save|submit|confirm|done|send|buy|pay|order|check ?out|"
    r"sign ?up|register|start|started|create|add|book|apply|search|ok|yes)\b",
    re.IGNORECASE,
)
_GOES_BACK = re.compile(
    r"\b(cancel|back|skip|close|no|delete|remove|reset|clear|later|log ?out|"
    r"previous|google|facebook|apple)\b",
    re.IGNORECASE,
)
_MENU_FROM = 3  # buttons side by side, of which none is more important


def with_captions(screen: d.Element) -> d.Element:
    def captioned(parent: d.Element) -> d.Element:
        children = list(parent.children)
        for k, (caption, following) in enumerate(pairwise(parent.children)):
            while following.type == d.GROUP and len(following.children) == 1:
                following = following.children[0]
            is_caption = caption.type == "text" and 0 < len(caption.text) <= _LONGEST_CAPTION
            is_heading = caption.text_style.startswith(("heading", "title"))
            is_plain = not is_heading and caption.text_align != d.CENTER
            if following.type in FIELDS and is_caption and is_plain and not caption.filler:
                children[k] = replace(caption, labels=following.id)
                parent = replace(parent, children=tuple(children))
        return parent

    return screen.changed(captioned) if any(e.type in FIELDS for e in screen.walk()) else screen


def with_a_primary_button(screen: d.Element) -> d.Element:
    """At most one. Where an author has told the secondary ones, the others are all primary."""
    merits: dict[str, float] = {}
    waiting = [(screen, "", 1)]
    for element, holder, alike in waiting:
        counts = Counter(child.type for child in element.children)
        inside = (
            "repeat"
            if element.repeat
            else element.type
            if element.type in BARS | OVERLAYS
            else holder
        )
        waiting += [(child, inside, counts[child.type]) for child in element.children]
        if element.type == "button" and element.emphasis and holder != "repeat":
            merits[element.id] = _merit(element, holder, alike)
    order = {element.id: k for k, element in enumerate(screen.walk())}
    first_field = min((order[e.id] for e, *_ in waiting if e.type in FIELDS), default=0)
    # What sends a form comes after it.
    best = max(
        merits, key=lambda k: (merits[k] - 2 * (order[k] < first_field), -order[k]), default=None
    )
    chosen = {best} if best is not None and merits[best] > 0 else set()
    if any(element.type == "secondary_button" for element, *_ in waiting):
        chosen = set(merits)

    def emphasised(element: d.Element) -> d.Element:
        if element.id not in chosen:
            return element
        inked = element.changed(lambda e: replace(e, color="on-accent") if e.color else e)
        return with_emphasis(inked, d.PRIMARY)

    return screen.changed(emphasised) if chosen else screen


def _merit(button: d.Element, holder: str, alike: int) -> float:
    words = " ".join(element.text for element in button.walk()).strip()
    goes_on, goes_back = bool(_GOES_ON.search(words)), bool(_GOES_BACK.search(words))
    merit = (
        bool(words)
        + goes_on * (3 if len(words.split()) < 3 else 2)
        - 4 * goes_back
        + (button.width.mode == d.FILL) / 2
    )
    merit += 4 * (holder in OVERLAYS) + bool(button.anchor) - 1.5 * (alike >= _MENU_FROM)
    return merit - (holder in BARS - {"button_bar"}) * (3 if holder != "toolbar" else 1)
