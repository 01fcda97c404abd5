"""The page itself."""

from collections.abc import Sequence

from jinja2.utils import htmlsafe_json_dumps

from matrixc.matrix.emit.playpage.export import export
from matrixc.matrix.emit.view import sheet_view
from matrixc.matrix.tables import Character, Mode
from matrixc.output.html import environment


def play_page(characters: Sequence[Character]) -> str:
    """There must be at least one character. The first two start on the table."""
    jinja = environment("matrixc.matrix.emit.playpage", "matrixc.matrix.emit")
    return jinja.get_template("play.html.j2").render(
        sheets=[sheet_view(each) for each in characters],
        modes=list(reversed(Mode)),
        game=htmlsafe_json_dumps(export(characters), separators=(",", ":")),
    )
