"""Gathers the data for the Typst templates: a sheet, its chart, and the booklet of them all."""

from collections.abc import Sequence

from matrixc.matrix.emit.chart import chart_pages
from matrixc.matrix.emit.standings import Standings
from matrixc.matrix.emit.view import sheet_view
from matrixc.matrix.tables import Character
from matrixc.output.pdf import Chart, render_pdf

CHARACTER = "matrix/emit/templates/character.typ"
BOOKLET = "matrix/emit/templates/booklet.typ"


def sheet_pdf(character: Character, paper: str) -> bytes:
    """Return the printable sheet, on `letter` or `a4` paper."""
    return render_pdf(CHARACTER, sheet_data(character, paper))


def sheet_data(character: Character, paper: str) -> dict[str, object]:
    return {"paper": paper, "name": character.name, "sheet": sheet_view(character)}


def chart_data(character: Character, paper: str) -> dict[str, object]:
    charts = [Chart(dot) for dot in chart_pages(character)]
    return {"paper": paper, "name": character.name, "charts": charts}


def booklet_data(
    characters: Sequence[Character], standings: Sequence[Standings], paper: str
) -> dict[str, object]:
    pages = [sheet_data(each, paper) | chart_data(each, paper) for each in characters]
    ranked = [table for table in standings if len(table.places) > 1]
    return {"paper": paper, "characters": pages, "standings": ranked}
