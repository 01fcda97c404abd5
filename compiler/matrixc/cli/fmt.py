"""`matrixc fmt`: the canonical layout."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import unified_diff
from enum import Enum, auto
from typing import TYPE_CHECKING

import click

from matrixc.cli import console, options
from matrixc.core.diagnostics import Severity
from matrixc.core.errors import MatrixcError, UsageError
from matrixc.core.files import write_whole
from matrixc.core.prose import counted, listed

if TYPE_CHECKING:
    from matrixc.core.document import Document
    from matrixc.project.find import FoundFile

_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


class _Result(Enum):
    SAME = auto()
    CHANGED = auto()
    BROKEN = auto()


@click.command("fmt")
@options.paths
@click.option("--check", is_flag=True, help="Change nothing; fail if a file needs it.")
@click.option("--diff", is_flag=True, help="Change nothing; show what would change.")
def command(paths: Sequence[str], check: bool, diff: bool) -> int:
    """Line up the tables in .sheet and .cards files.

    A file with a line that cannot be read is left as it is. With - as the PATH, standard input is
    laid out on standard output.

    \b
    Example:
      matrixc fmt sheets/
    """
    files = _files(paths)
    results = [_format(file, check=check, diff=diff) for file in files]
    if not any(file.is_stdin for file in files):
        console.echo(_summary(results, is_trial=check or diff), err=diff)
    return int(_Result.BROKEN in results or (check and _Result.CHANGED in results))


def _files(paths: Sequence[str]) -> list[FoundFile]:
    from matrixc.project.find import CARDS, SHEET, find_files

    files = [file for file in find_files(paths).files if not file.is_loose]
    for file in files:
        if not file.is_stdin and file.suffix not in (SHEET, CARDS):
            raise UsageError(
                f"{file.path} is not a .sheet or .cards file, so it is not rewritten",
                f"`matrixc import {file.path}` makes a sheet from it",
            )
    if not files:
        raise MatrixcError(
            f"there are no .sheet or .cards files in {listed(paths, 'or')}",
            "`matrixc import` makes sheets from other files",
        )
    return files


def _format(file: FoundFile, *, check: bool, diff: bool) -> _Result:
    document = file.read()
    new = _laid_out(file, document)
    if new is None:
        return _Result.BROKEN
    if file.is_stdin:
        old = "\n".join(document.source.lines).removesuffix("\n") + "\n"
        content = new.encode()
    else:
        from matrixc.readers.text import decode, split_lines

        text, form = decode(file.path.read_bytes())
        old = "\n".join(split_lines(text)).removesuffix("\n") + "\n" * text.endswith(("\n", "\r"))
        content = form.encode_lines(new)
    if diff:
        _show_diff(document.source.path, old, new)
    elif file.is_stdin and not check:
        click.echo(content, nl=False)
    elif old != new:
        if not check:
            write_whole(file.path, content)
        verb = "Would reformat" if check else "Reformatted"
        console.echo(console.style(f"{verb} {document.source.path}"))
        _note_page_numbers(file, document)
    return _Result.SAME if old == new else _Result.CHANGED


def _laid_out(file: FoundFile, document: Document) -> str | None:
    """None, after saying why, if the file must be left alone."""
    from matrixc.project.load import holds_cards, load_files
    from matrixc.project.tidy import formatted

    try:
        _require_text(file)
        new = formatted(document, holds_cards(file, document))
    except MatrixcError as error:
        console.error(error.message, error.hint)
        return None
    if new is None:
        diagnostics = load_files([file], lambda _: document).diagnostics
        console.report(found for found in diagnostics if found.severity is Severity.ERROR)
    return new


def _note_page_numbers(file: FoundFile, document: Document) -> None:
    """They are all that the layout leaves out, and one might have been a row's first number."""
    from matrixc.matrix.parse.parser import parse_sheet
    from matrixc.project.load import holds_cards

    if not holds_cards(file, document) and (numbers := parse_sheet(document).page_numbers):
        found = listed(f"`{number.text}` on line {number.span.line}" for number in numbers)
        console.note(f"left out as page numbers: {found}")


def _require_text(file: FoundFile) -> None:
    from matrixc.readers import formats

    if file.is_stdin or not file.path.is_file():
        return
    with file.path.open("rb") as opened:
        head = opened.read(formats.HEAD_BYTES)
    if formats.is_pdf(head) or formats.is_office(head):
        hint = f"`matrixc import {file.path}` makes a sheet from it"
        raise MatrixcError(f"{file.path} is a document, not a text file", hint)


def _show_diff(path: str, old: str, new: str) -> None:
    for line in unified_diff(old.splitlines(), new.splitlines(), path, path, lineterm=""):
        console.echo(console.style(line, fg=_DIFF_COLOURS.get(line[:1])))


def _summary(results: list[_Result], *, is_trial: bool) -> str:
    wording = {
        _Result.CHANGED: "would be reformatted" if is_trial else "reformatted",
        _Result.SAME: "already in order",
        _Result.BROKEN: "left untouched because of errors",
    }
    counts = ((results.count(result), words) for result, words in wording.items())
    return listed(f"{counted(count, 'file')} {words}" for count, words in counts if count) + "."
