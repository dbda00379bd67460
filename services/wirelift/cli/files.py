"""Which files a command reads, and where its results go."""

import os
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

import click

from wirelift.components.errors import InputError

FORMATS = ("json", "png")
format_option = click.option(
    "--format",
    "stated_format",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="By default, as the suffix of --out says, or json.",
)

_IMAGE_SUFFIXES = frozenset(
    {
        ".png",
        ".jpg",
        ".jpeg",
        ".jfif",
        ".webp",
        ".gif",
        ".heic",
        ".heif",
        ".avif",
        ".bmp",
        ".tif",
        ".tiff",
    }
)


def find_images(paths: Sequence[Path], out: Path | None) -> list[Path]:
    """Files as given; from folders and theirs, all that is an image or is named as one.

    What can't be read is kept in the list, so that it fails by name in its turn.
    """
    found = (
        image for path in paths for image in (_images_in(path, out) if path.is_dir() else [path])
    )
    if not (images := list(dict.fromkeys(found))):
        raise InputError(f"there are no images in {', '.join(map(str, paths))}")
    return images


def _images_in(folder: Path, out: Path | None) -> Iterator[Path]:
    from wirelift.detection.decoding import is_image

    if not os.access(folder, os.R_OK | os.X_OK):
        yield folder
        return
    for path in sorted(folder.glob("[!.]*")):
        if path.is_dir():
            is_results = out is not None and out.is_dir() and path.samefile(out)
            yield from () if path.is_symlink() or is_results else _images_in(path, out)
        elif path.suffix.lower() in _IMAGE_SUFFIXES or (path.is_file() and is_image(path)):
            yield path


def read_out(out: str | None) -> tuple[Path | None, bool]:
    """The path, or None for standard output; and whether it names a folder."""
    if not out or out == "-":
        return None, False
    return Path(out), out.endswith(("/", os.sep)) or Path(out).is_dir()


def output_names(inputs: Sequence[Path], folder: Path, suffix: str) -> list[Path]:
    """`<stem>.<suffix>` for each input, numbered where that would replace a result or an input."""

    def key(path: Path) -> str:  # as macOS and Windows compare names
        return unicodedata.normalize("NFC", os.path.realpath(path)).casefold()

    taken = set(map(key, inputs))
    plain = [folder / f"{path.stem}.{suffix}" for path in inputs]
    promised = set(map(key, plain))
    names = []
    for path, name in zip(inputs, plain, strict=True):
        if key(name) in taken:
            numbered = (folder / f"{path.stem}-{n}.{suffix}" for n in count(2))
            name = next(n for n in numbered if key(n) not in taken and key(n) not in promised)
        taken.add(key(name))
        names.append(name)
    return names


def choose_format(stated: str | None, out_file: Path | None) -> str:
    """The stated format, else the one that the file's suffix names, else the first."""
    suffix = out_file.suffix.lower().lstrip(".").replace("jsonl", "json") if out_file else ""
    if stated and suffix in FORMATS and suffix != stated:
        raise InputError(f"--format {stated} doesn't agree with the name {out_file}")
    if not stated and suffix and suffix not in FORMATS:
        raise InputError(f"can't write .{suffix} files; the formats are {', '.join(FORMATS)}")
    chosen = stated or suffix or FORMATS[0]
    if chosen == "png" and out_file is None and sys.stdout.isatty():
        raise InputError("a terminal can't show a PNG; name a file with --out")
    return chosen


def refuse_to_overwrite(source: Path, out: Path | None) -> None:
    if out and out.exists() and source.exists() and out.samefile(source):
        raise InputError(f"--out {out} would overwrite the input")


def write(content: bytes, out: Path | None) -> None:
    if out is None:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    else:
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_bytes(content)
