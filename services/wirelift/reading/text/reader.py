"""The models that read words."""

from functools import cached_property
from pathlib import Path

from wirelift.reading.handwriting.reader import HandwritingReader
from wirelift.reading.text.recogniser import PrintRecogniser


class Reader:
    """Safe to share between threads.

    Each model is loaded when it is first needed, since most images need only one.
    """

    def __init__(self, threads: int | None = None, handwriting_model: Path | None = None) -> None:
        self._threads, self._handwriting_model = threads, handwriting_model

    @cached_property
    def handwriting(self) -> HandwritingReader:
        return HandwritingReader(self._handwriting_model, self._threads)

    @cached_property
    def printed(self) -> PrintRecogniser:
        return PrintRecogniser(threads=self._threads)

    def load(self) -> None:
        """For a server, so that its first request doesn't wait."""
        _ = self.handwriting, self.printed
