"""Turn screenshots and sketches into trees of interface components, and graphs into layouts."""

from wirelift.api import generate, parse, to_json
from wirelift.components.errors import InputError, ServerError, WireliftError
from wirelift.components.tree import Box, Component, Document, Layouts

__all__ = [
    "Box",
    "Component",
    "Document",
    "InputError",
    "Layouts",
    "ServerError",
    "WireliftError",
    "generate",
    "parse",
    "to_json",
]
