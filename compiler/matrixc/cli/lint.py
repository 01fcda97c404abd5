"""`matrixc lint`: every fault in the files."""

from collections.abc import Sequence

import click

from matrixc.cli import console, options
from matrixc.core.diagnostics import Diagnostic, Severity, has_errors
from matrixc.core.prose import counted, listed
from matrixc.core.text import printable
from matrixc.project.find import default_folder
from matrixc.project.load import load_project
from matrixc.project.project import Project


@click.command("lint")
@options.paths
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@options.output_format("json", "github")
# For the Git hook, whose user may replace its arguments with flags, paths or both.
@click.option("--default-path", hidden=True)
def command(
    paths: Sequence[str], strict: bool, output_format: str, default_path: str | None
) -> int:
    """Check sheets and cards for mistakes.

    PATH is a file, a folder, or - for standard input. With none, it is ./sheets if there is
    one, or else the current folder.

    \b
    Example:
      matrixc lint sheets/
    """
    paths = paths or [default_path or str(default_folder())]
    with console.progress("Checking", logged=False):
        project = load_project(paths)
    diagnostics = project.diagnostics
    if output_format == "json":
        found = [diagnostic.to_json() for diagnostic in diagnostics]
        console.echo_json({"diagnostics": found, **_counts(project), "notes": project.notes})
    else:
        if output_format == "github":
            for diagnostic in diagnostics:
                console.echo(_annotation(diagnostic))
        else:
            console.report(diagnostics, err=False)
        for note in project.notes:
            console.echo(f"{console.paint('note', 'frame')}: {printable(note)}")
        console.echo(_summary(project))
    return int(has_errors(diagnostics) or (strict and bool(diagnostics)))


def _counts(project: Project) -> dict[str, int]:
    return {
        "files": len(project.sheets) + len(project.card_files),
        "characters": len(project.entries),
        "cards": project.cards.count if project.cards else 0,
    }


def _summary(project: Project) -> str:
    counts = _counts(project)
    held = (
        [counted(counts["characters"], "character")]
        if counts["characters"] or not counts["cards"]
        else []
    )
    if counts["cards"]:
        held.append(counted(counts["cards"], "Fight Dice definition"))
    severities = [diagnostic.severity for diagnostic in project.diagnostics]
    faults = [counted(severities.count(kind), kind) for kind in Severity if kind in severities]
    colour = "red" if Severity.ERROR in severities else "yellow" if faults else "green"
    verdict = console.style(listed(faults) or "no problems", fg=colour, bold=True)
    summary = f"Read {listed(held)} in {counted(counts['files'], 'file')}: {verdict}."
    if faults:
        summary += f"\nFor more on a check, run `matrixc explain {project.diagnostics[0].code}`."
    return summary


def _annotation(diagnostic: Diagnostic) -> str:
    """Return a workflow command, which GitHub shows beside the line."""
    path = _escaped(diagnostic.path).replace(":", "%3A").replace(",", "%2C")
    place = f"file={path},line={diagnostic.line},col={diagnostic.column},title={diagnostic.code}"
    lines = (diagnostic.message, diagnostic.label, f"help: {diagnostic.hint}")
    text = _escaped("\n".join(filter(None, lines)))
    return f"::{diagnostic.severity} {place}::{text}"


def _escaped(text: str) -> str:
    return "%0A".join(printable(line) for line in text.replace("%", "%25").split("\n"))
