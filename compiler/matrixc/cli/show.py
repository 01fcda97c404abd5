"""`matrixc show`: sheets and cards as they were understood."""

from collections.abc import Sequence

import click

from matrixc.cli import console, options
from matrixc.core.game import ModeNames
from matrixc.fight.show import cards_json, cards_text
from matrixc.matrix import show
from matrixc.matrix.tables import Character
from matrixc.project.find import default_folder
from matrixc.project.lookup.anything import load_anything

_COLUMNS = 88


@click.command("show")
@options.paths
@options.output_format("json")
def command(paths: Sequence[str], output_format: str) -> None:
    """Show how a sheet was read, with each row's chance.

    PATH is a file, a folder, or the name of a character or a card. With none, it is ./sheets if
    there is one, or else the current folder.

    \b
    Example:
      matrixc show sheets/jayman.sheet
      matrixc show kage sai
    """
    with console.progress("Reading", logged=False):
        project, cards = load_anything(paths or [str(default_folder())])
    for note in project.notes:
        console.note(note)
    project.require_clean()
    console.report(project.diagnostics)
    if output_format == "json":
        shown: dict[str, object] = {
            "characters": list(map(show.character_json, project.characters))
        }
        if cards:
            shown |= cards_json(cards)
        console.echo_json(shown)
        return
    blocks = [
        _character(character, project.settings.game.modes) for character in project.characters
    ]
    if cards:
        blocks.append([console.style(line) for line in cards_text(cards)])
    console.echo("\n\n\n".join("\n".join(block) for block in blocks))


def _character(character: Character, names: ModeNames) -> list[str]:
    lines = [console.style(character.name, bold=True, fg="cyan")]
    lines += map(console.style, show.introduction(character, _COLUMNS, names))
    for move_set in character.sets:
        header, *rows = show.set_lines(move_set, names)
        lines += ["", console.style(move_set.heading, bold=True), console.style(header, dim=True)]
        lines += map(console.style, rows)
    return lines
