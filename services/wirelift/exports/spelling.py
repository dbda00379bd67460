"""How numbers, names and pictures are written in every format."""

import base64
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from wirelift.core.design import Element
from wirelift.core.looks import Run
from wirelift.core.words import writable

_LONGEST_SLUG = 32


def short(number: float) -> str:
    return f"{round(number, 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def data_url(data: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def decoration(run: Run) -> str:
    """Its lines, as CSS and SVG name them."""
    return " ".join(["underline"] * run.underline + ["line-through"] * run.strike)


def one_line(text: str) -> str:
    return " ".join(writable(text).split())


def type_title(type_name: str) -> str:
    return one_line(type_name.replace("_", " ")).capitalize()


def screen_title(screen: Element, index: int) -> str:
    return one_line(screen.name) or f"Screen {index + 1}"


def slug(text: str, otherwise: str) -> str:
    """A name that needs no escaping in CSS, in an address or in a file's name."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).lower()
    words = "-".join(re.findall("[a-z0-9]+", plain))[:_LONGEST_SLUG].strip("-")
    return words if words[:1].isalpha() else f"{otherwise}-{words}".rstrip("-")


class Names:
    """Gives out each name once, and numbers the later ones."""

    def __init__(self, taken: Iterable[str] = (), joint: str = "-") -> None:
        self._uses, self._joint = Counter(taken), joint

    def fresh(self, wanted: str) -> str:
        name = wanted
        while self._uses[name]:
            self._uses[wanted] += 1
            name = f"{wanted}{self._joint}{self._uses[wanted]}"
        self._uses[name] = 1
        return name
