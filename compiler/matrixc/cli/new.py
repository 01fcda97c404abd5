"""`matrixc new`: a starter sheet."""

from pathlib import Path

import click

from matrixc.cli import console, options


@click.command("new")
@click.argument("name")
@click.option("--from", "original", metavar="WHO", help="Start from a copy of this character.")
@options.sheet_folder
@options.force
@options.sheets
def command(name: str, original: str | None, output: Path, force: bool, sheets: str | None) -> None:
    """Start a new character.

    \b
    Example:
      matrixc new Nova
      matrixc new Vega --from jayman
    """
    from matrixc.project.edit import start_sheet
    from matrixc.project.lookup.characters import CharacterLookup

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
    margin = max(map(len, steps))
    for line, purpose in steps.items():
        console.echo(f"  {console.style(line.ljust(margin), bold=True)}  {purpose}")
