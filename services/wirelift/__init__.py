"""Turn screenshots and sketches into editable prototypes, and graphs into layouts."""

from wirelift.api import export, generate, icons, load, parse, to_json
from wirelift.components.errors import InputError, ServerError, WireliftError
from wirelift.components.tree import Box, Component, Document, IconMatch, Layouts, Style
from wirelift.rpc.endpoint import Endpoint

__all__ = [
    "Box",
    "Component",
    "Document",
    "Endpoint",
    "IconMatch",
    "InputError",
    "Layouts",
    "ServerError",
    "Style",
    "WireliftError",
    "export",
    "generate",
    "icons",
    "load",
    "parse",
    "to_json",
]
