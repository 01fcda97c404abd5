"""`matrixc new`: a starter sheet, or the settings of a game."""

from pathlib import Path

import click

from matrixc.cli import console, figures, options
from matrixc.core.errors import UsageError
from matrixc.project.edit import start_game, start_sheet
from matrixc.project.find import folder_for_new_files
from matrixc.project.lookup.characters import CharacterLookup


@click.command("new")
@click.argument("name", required=False)
@click.option(
    "--game",
    "title",
    metavar="TITLE",
    help="Write a matrixc.toml for a game of your own.",
)
@click.option("--from", "original", metavar="WHO", help="Start from a copy of this character.")
@options.sheet_folder
@options.force
@options.sheets
def command(
    name: str | None,
    title: str | None,
    original: str | None,
    output: Path | None,
    force: bool,
    sheets: str | None,
) -> None:
    """Start a new character, or a new game.

    \b
    Example:
      matrixc new Nova
      matrixc new Vega --from jayman
      matrixc new --game "Kitchen Wars"
    """
    output = output or folder_for_new_files(starts_game=title is not None)
    if title is not None:
        if name is not None or original:
            hint = 'a title of several words needs quotes: `matrixc new --game "Kitchen Wars"`'
            raise UsageError("--game starts a game, and takes no character", hint)
        path = start_game(title, output)
        console.echo(console.style(f"Wrote {path}. Open it in any text editor and make it yours."))
        where = "" if output == folder_for_new_files() else f' -o "{output}"'
        console.echo(console.style(f"Then add a character, with `matrixc new NAME{where}`."))
        return
    if name is None:
        hint = 'write `matrixc new Nova`, or `matrixc new --game "Kitchen Wars"`'
        raise UsageError("a new character needs a name", hint)
    copied = CharacterLookup(sheets).entry(original) if original else None
    _say_what_next(start_sheet(name, copied, output, force=force))


def _say_what_next(path: Path) -> None:
    file, folder = (f'"{each}"' if " " in str(each) else str(each) for each in (path, path.parent))
    steps = {
        f"matrixc lint {file}": "check it for mistakes",
        f"matrixc play {file} agent": "watch a match",
        f"matrixc odds {file}": "see how strong it is",
        f"matrixc serve {folder}": "see the printed page change as you save",
    }
    console.echo(
        console.style(f"Wrote {path}. Open it in any text editor and make it yours. Then:")
    )
    rows = ((console.style(line, bold=True), purpose) for line, purpose in steps.items())
    console.echo("\n".join(figures.table("<<", [], rows)))
