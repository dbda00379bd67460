"""Which files a command reads, and where its results go."""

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
    """Files as given; from folders and theirs, all that is an image or is named as one."""
    found: list[Path] = []
    for path in paths:
        images = list(_images_in(path, out)) if path.is_dir() else [path]
        if not images:
            raise InputError(f"{path}: there are no images in this folder")
        found += images
    return list(dict.fromkeys(found))


def _images_in(folder: Path, out: Path | None) -> Iterator[Path]:
    from wirelift.detection.decoding import is_image

    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or (out and path.resolve() == out.resolve()):
            continue
        if path.is_dir():
            yield from () if path.is_symlink() else _images_in(path, out)
        elif path.is_file() and (path.suffix.lower() in _IMAGE_SUFFIXES or is_image(path)):
            yield path


def output_names(inputs: Sequence[Path], folder: Path, suffix: str) -> list[Path]:
    """`<stem>.<suffix>` for each input, numbered where that would replace a result or an input."""

    def key(path: Path) -> str:  # as macOS and Windows compare names
        return unicodedata.normalize("NFC", str(path.resolve())).casefold()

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
