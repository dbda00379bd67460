"""Drawn, a field and a button are both a box with words in it. The words tell them apart."""

import re
from dataclasses import replace

from wirelift.components.tree import Component

_PROMPT = re.compile(
    r"(enter|type|your|search (for|in|here)) .+|.+@.+"
    r"|(first |last |full |user ?)?name|e-?mail( address| id)?|(confirm |new )?password"
    r"|phone( number)?|mobile( number| no)?|address",
    re.IGNORECASE,
)
_ACTION = re.compile(
    r"(log|sign) ?(in|out|up)( with .+)?|submit|save|cancel|next|continue|done|ok|register|send"
    r"|get started|buy( now)?|add to cart|check ?out|confirm|apply|install|follow|book( now)?",
    re.IGNORECASE,
)


def retyped(part: Component) -> Component:
    caption = " ".join(child.text for child in part.children if child.text)
    if part.type == "button" and _PROMPT.fullmatch(caption):
        return replace(part, type="text_input")
    if part.type == "text_input" and _ACTION.fullmatch(caption):
        return replace(part, type="button")
    return part
