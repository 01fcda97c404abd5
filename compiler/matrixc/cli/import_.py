"""`matrixc import`: any readable file into canonical sheets."""

from collections.abc import Sequence
from pathlib import Path

import click

from matrixc.cli import console, options
from matrixc.core.diagnostics import has_errors
from matrixc.core.prose import counted
from matrixc.project.edit import Imported, import_cards, import_sheets
from matrixc.project.find import folder_for_new_files
from matrixc.project.load import read_project
from matrixc.project.settings import load_settings


@click.command("import")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path())
@options.sheet_folder
@options.force
def command(paths: Sequence[str], output: Path | None, force: bool) -> int:
    """Turn a PDF, Word file, spreadsheet or paste into sheets or cards.

    Each character gets a .sheet of its own, and a file of cards becomes one .cards file. One with
    mistakes is imported too, every row kept, for you to mend.

    \b
    Example:
      matrixc import characters.pdf
    """
    output = output or folder_for_new_files()
    with console.progress("Importing", logged=False):
        project = read_project(paths, otherwise=load_settings(output))
        imported, diagnostics = import_sheets(project, output, force=force)
    for each in imported:
        _say_what_was_read(each)
    cards = import_cards(project, output)
    for path, written, count in cards:
        read = f"Read {counted(count, 'Fight Dice definition')} from {path}"
        console.echo(f"{console.style(read, bold=True)}\n{console.style(f'  {written}')}")
    for document in project.card_files:
        if all(each.path != document.source.path for each in cards):
            console.note(f"passed over {document.source.path}: cards need no importing")
    for note in project.notes:
        console.note(note)
    if diagnostics:
        console.echo(err=True)
        console.report(diagnostics)
    if (imported or cards) and has_errors(diagnostics):
        console.note(f"mend the errors above, then check with `matrixc lint {output}`")
    return int(has_errors(diagnostics) or not (imported or cards))


def _say_what_was_read(imported: Imported) -> None:
    count = counted(len(imported.written), "character")
    console.echo(console.style(f"Read {count} from {imported.path}", bold=True))
    for sheet in imported.written:
        size = f"{counted(sheet.sets, 'set')}, {counted(sheet.rows, 'row')}"
        state = ", with mistakes" if sheet.has_errors else ""
        console.echo(console.style(f"  {sheet.path}: {sheet.name}, {size}{state}"))
    if imported.passed_over:
        console.echo(console.style(f"  Passed over: {'; '.join(imported.passed_over)}"))
