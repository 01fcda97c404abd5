"""`matrixc new`: a starter sheet."""

from pathlib import Path

import click

from matrixc.cli import console, options
from matrixc.core.errors import UsageError
from matrixc.core.files import file_stem, refuse_to_overwrite, write_whole
from matrixc.core.prose import shortened
from matrixc.core.text import printable

_LONGEST_NAME = 200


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
    from matrixc.matrix.compile import compile_sheet
    from matrixc.matrix.format import format_character
    from matrixc.matrix.new_sheet import renamed, starter
    from matrixc.project.lookup import Lookup
    from matrixc.readers.read import read_text

    name = " ".join(name.split())
    if not name or len(name) > _LONGEST_NAME or printable(name) != name:
        raise _unfit(name)
    path = output / f"{file_stem(name)}.sheet"
    text = renamed(Lookup(sheets).entry(original).syntax, name) if original else starter(name)
    entries = compile_sheet(read_text(text, str(path))).entries
    expected = read_text(name, str(path)).lines
    if [entry.name for entry in entries if entry.character] != [line.text for line in expected]:
        raise _unfit(name)
    if not force:
        refuse_to_overwrite([path])
    write_whole(path, format_character(entries[0].syntax).encode())
    _say_what_next(path)


def _unfit(name: str) -> UsageError:
    return UsageError(
        f"`{shortened(name)}` would not be read as a character's name",
        "use ordinary words, as in `matrixc new Nova`",
    )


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
