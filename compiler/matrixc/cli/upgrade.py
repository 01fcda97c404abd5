"""`matrixc upgrade`: keeps sheets playing as they did, where a warning has become an error."""

from collections.abc import Sequence

import click

from matrixc.cli import console, options
from matrixc.core.diagnostics import Severity
from matrixc.core.prose import counted
from matrixc.project.find import default_folder
from matrixc.project.load import load_project
from matrixc.project.upgrade import upgrade


@click.command("upgrade")
@options.paths
def command(paths: Sequence[str]) -> int:
    """Have older sheets play as they did.

    Each line with words that cannot be played gets an `// allow:` comment, so that they are only
    printed. With no PATH, it is ./sheets if there is one, or else the current folder.

    \b
    Example:
      matrixc upgrade sheets/
    """
    paths = paths or [str(default_folder())]
    with console.progress("Upgrading", logged=False):
        lifted, notes = upgrade(load_project(paths))
        diagnostics = load_project(paths).diagnostics
    for found in lifted:
        console.echo(console.style(f"{found.path}:{found.line}: allowed: {found.message}"))
    for note in notes:
        console.note(note)
    errors = [each for each in diagnostics if each.severity is Severity.ERROR]
    console.report(errors)
    left = f", and left {counted(len(errors), 'error')} for you to mend" if errors else ""
    console.echo(f"Added {counted(len(lifted), 'comment')}{left}.")
    return int(bool(errors))
