"""`matrixc fmt`: the canonical layout."""

from collections.abc import Sequence
from difflib import unified_diff
from enum import Enum, auto

import click

from matrixc.cli import console, options
from matrixc.core.errors import MatrixcError, SourceError, UsageError
from matrixc.core.files import write_whole
from matrixc.core.prose import counted, listed
from matrixc.project.edit import files_to_format, format_file
from matrixc.project.file import File
from matrixc.project.find import FoundFile, default_folder

_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


class _Result(Enum):
    SAME = auto()
    CHANGED = auto()
    BROKEN = auto()
    UNWRITABLE = auto()


@click.command("fmt")
@options.paths
@click.option("--check", is_flag=True, help="Change nothing; fail if a file needs it.")
@click.option("--diff", is_flag=True, help="Change nothing; show what would change.")
def command(paths: Sequence[str], check: bool, diff: bool) -> int:
    """Line up the tables in .sheet and .cards files.

    A file with a line that cannot be read is left as it is. With - as the PATH, standard input is
    laid out on standard output. With none, it is ./sheets if there is one, or else the current
    folder.

    \b
    Example:
      matrixc fmt sheets/
    """
    files, notes = files_to_format(paths or [str(default_folder())])
    for note in notes:
        console.note(note)
    results = [_format(file, check=check, diff=diff) for file in files]
    if not any(file.is_stdin for file in files):
        console.echo(_summary(results, is_trial=check or diff), err=diff)
    if _Result.UNWRITABLE in results:
        return 2
    return int(_Result.BROKEN in results or (check and _Result.CHANGED in results))


def _format(found: FoundFile, *, check: bool, diff: bool) -> _Result:
    file = File.read(found)
    path = file.document.source.path
    try:
        with console.progress("Formatting", logged=False):
            old, new, content, notes = format_file(file)
    except SourceError as error:
        console.report(error.diagnostics)
        return _Result.BROKEN
    except MatrixcError as error:
        console.error(error.message, error.hint)
        return _Result.BROKEN
    if diff:
        _show_diff(path, old, new)
    elif found.is_stdin and not check:
        click.echo(content, nl=False)
    elif old != new:
        if not check:
            try:
                write_whole(found.path, content)
            except UsageError as error:
                console.error(error.message, error.hint)
                return _Result.UNWRITABLE
        console.echo(console.style(f"{'Would reformat' if check else 'Reformatted'} {path}"))
        for note in notes:
            console.note(note)
    return _Result.SAME if old == new else _Result.CHANGED


def _show_diff(path: str, old: str, new: str) -> None:
    for line in unified_diff(old.splitlines(), new.splitlines(), path, path, lineterm=""):
        console.echo(console.style(line, fg=_DIFF_COLOURS.get(line[:1])))


def _summary(results: list[_Result], *, is_trial: bool) -> str:
    wording = {
        _Result.CHANGED: "would be reformatted" if is_trial else "reformatted",
        _Result.SAME: "already in order",
        _Result.BROKEN: "left untouched because of errors",
        _Result.UNWRITABLE: "could not be written",
    }
    counts = ((results.count(result), words) for result, words in wording.items())
    return listed(f"{counted(count, 'file')} {words}" for count, words in counts if count) + "."
