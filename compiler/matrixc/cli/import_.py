"""`matrixc import`: any readable file into canonical sheets."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from matrixc.cli import console, options
from matrixc.core.diagnostics import Diagnostic, has_errors
from matrixc.core.files import distinct_stems, refuse_to_overwrite, write_whole
from matrixc.core.prose import counted, listed, shortened

if TYPE_CHECKING:
    from matrixc.matrix.compile import Entry, Sheet


@click.command("import")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path())
@options.sheet_folder
@options.force
def command(paths: Sequence[str], output: Path, force: bool) -> int:
    """Turn a PDF, Word file, spreadsheet or paste into sheets.

    Each character gets a .sheet of its own. One with mistakes is imported too, every row kept,
    for you to mend.

    \b
    Example:
      matrixc import characters.pdf
    """
    from matrixc.project.load import load_project

    project = load_project(paths)
    stems = distinct_stems(entry.name for entry in project.entries)
    targets = {
        entry: output / f"{stem}.sheet" for entry, stem in zip(project.entries, stems, strict=True)
    }
    if not force:
        refuse_to_overwrite(targets.values())
    owned = {id(found) for entry in project.entries for found in entry.diagnostics}
    diagnostics = [found for found in project.diagnostics if id(found) not in owned]
    for sheet in project.sheets:
        entries = [entry for entry in sheet.entries if entry in targets]
        if entries:
            count = counted(len(entries), "character")
            console.echo(
                console.style(f"Read {count} from {sheet.document.source.path}", bold=True)
            )
            for entry in entries:
                diagnostics += _write(sheet, entry, targets[entry])
            if passed_over := list(_passed_over(sheet)):
                console.echo(console.style(f"  Passed over: {'; '.join(passed_over)}"))
    for document in project.card_files:
        console.note(f"passed over {document.source.path}: cards need no importing")
    for note in project.notes:
        console.note(note)
    if diagnostics:
        console.echo(err=True)
        console.report(diagnostics)
    if targets and has_errors(diagnostics):
        console.note(f"mend the errors above, then check with `matrixc lint {output}`")
    return int(has_errors(diagnostics) or not targets)


def _write(sheet: Sheet, entry: Entry, path: Path) -> list[Diagnostic]:
    """Diagnostics point into the new file, which is the one to mend, wherever they can."""
    from matrixc.matrix.compile import compile_sheet
    from matrixc.matrix.new_sheet import standalone
    from matrixc.readers.read import read_text

    is_last = entry is sheet.entries[-1]
    text = standalone(entry.syntax, sheet.tree.closing_comments if is_last else ())
    write_whole(path, text.encode())
    sets = entry.syntax.sets
    rows = counted(sum(len(list(move_set.rows)) for move_set in sets), "row")
    state = "" if entry.character else ", with mistakes"
    console.echo(
        console.style(f"  {path}: {entry.name}, {counted(len(sets), 'set')}, {rows}{state}")
    )
    written = compile_sheet(read_text(text, str(path))).diagnostics
    codes = {found.code for found in written}
    return [*(found for found in entry.diagnostics if found.code not in codes), *written]


def _passed_over(sheet: Sheet) -> Iterator[str]:
    tree = sheet.tree
    if preface := tree.characters[0].preface:
        first, last = preface[0].span.line, preface[-1].span.end_line
        where = f"line {first}" if first == last else f"lines {first} to {last}"
        yield f'{where}, before the first character ("{shortened(preface[0].text)}")'
    if tree.banners:
        yield counted(len(tree.banners), "page banner")
    if numbers := tree.page_numbers:
        yield f"{counted(len(numbers), 'page number')} ({listed(n.text for n in numbers)})"
