"""The library, the command, the servicer and the workers all parse and export through here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from wirelift.core.design import Design, Theme
from wirelift.core.options import TIDY, GenerateOptions, ParseOptions
from wirelift.core.tree import Component, Document, Result, screens_of, with_screens
from wirelift.exports.formats import PNG, RECORDS, check_format
from wirelift.parsing.naming_icons import doodles_in, undrawn_names, with_artwork, with_named_icons
from wirelift.parsing.parts import Detection, Icons, Layout
from wirelift.parsing.placing_notes import with_placed_notes


@dataclass(frozen=True)
class LocalParsing:
    """Each part is given as a function, so that one that isn't needed is never loaded."""

    detection: Callable[[], Detection]
    icons: Callable[[], Icons]
    layout: Callable[[], Layout]

    def parse(self, image: bytes, options: ParseOptions) -> Document:
        document = with_placed_notes(self.detection().detect(image, options.detect))
        if doodles_in(document):
            document = with_named_icons(document, self.icons())
        return (
            replace(document, screens=self.tidied(document.screens)) if options.tidy else document
        )

    def export(
        self,
        result: Result | Design,
        file_format: str,
        tidy: bool = False,
        image: bytes | None = None,
        theme: Theme | None = None,
    ) -> bytes:
        from wirelift.design.themes import with_theme
        from wirelift.exports.writing import write_design, write_tree

        check_format(file_format)
        if isinstance(result, Design):
            return write_design(with_theme(result, theme) if theme else result, file_format)
        if not _keeps_its_boxes(result, file_format, tidy, theme):
            return write_design(self.design([result], theme, tidy), file_format)
        result = with_screens(result, self.tidied(screens_of(result))) if tidy else result
        return write_tree(
            result if file_format in RECORDS else self._drawn(result), file_format, image
        )

    def design(
        self, results: Sequence[Result], theme: Theme | None = None, tidy: bool = False
    ) -> Design:
        """One design of all the results' screens."""
        from wirelift.design.structure import structure

        results = [self._tidied_for_design(result) for result in results] if tidy else results
        return structure([self._drawn(result) for result in results], theme)

    def _tidied_for_design(self, result: Result) -> Result:
        """A sketch is left as drawn: its design is tidy already, and is best made from that."""
        screens = (self.tidied((s,))[0] if s.style or s.canvas else s for s in screens_of(result))
        return with_screens(result, tuple(screens))

    def _drawn(self, result: Result) -> Result:
        screens = screens_of(result)
        if undrawn_names(screens):
            screens = with_artwork(screens, self.icons())
        return with_screens(result, screens)

    def tidied(self, screens: tuple[Component, ...]) -> tuple[Component, ...]:
        options = GenerateOptions(mode=TIDY)
        return tuple(self.layout().generate(screen, options).layouts[0] for screen in screens)


def _keeps_its_boxes(result: Result, file_format: str, tidy: bool, theme: Theme | None) -> bool:
    """Records do, and so does a PNG of what was found in an image."""
    if file_format == PNG and isinstance(result, Document):
        return not (tidy or theme or any(screen.canvas for screen in result.screens))
    return file_format in RECORDS
