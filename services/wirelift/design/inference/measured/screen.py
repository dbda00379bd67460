"""A whole screen whose boxes are exact, as a screenshot's and a generated layout's are."""

from collections.abc import Mapping

from wirelift.core import design as d
from wirelift.core.copying import replace
from wirelift.design.inference.measured.columns import column, grid
from wirelift.design.inference.measured.fitting import Fitting
from wirelift.design.inference.measured.rows import row
from wirelift.design.inference.parts import Part
from wirelift.design.inference.wrapping import unbroken


def as_measured(screen: Part, text_styles: Mapping[str, d.TextStyle]) -> d.Element:
    fit = Fitting(screen, text_styles, {d.COLUMN: column, d.ROW: row, d.GRID: grid})
    element = fit.fitted(screen, screen.x0, screen.x1)
    element = replace(element, width=d.fixed(screen.width), height=d.fixed(screen.height))
    return unbroken(fit.measures.sized(element, screen.width))
