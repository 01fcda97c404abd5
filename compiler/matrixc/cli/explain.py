"""`matrixc explain`: what a check means."""

from textwrap import fill, indent

import click

from matrixc.cli import console
from matrixc.core.diagnostics import Check, Severity
from matrixc.core.names import match_name, unknown_name
from matrixc.project.checks import CHECKS_BY_TOPIC

_COLUMNS = 88


@click.command("explain")
@click.argument("code", required=False)
def command(code: str | None) -> None:
    """Say what a check means, or list them all.

    \b
    Example:
      matrixc explain missing-roll
    """
    checks = {check.code: check for topic in CHECKS_BY_TOPIC.values() for check in topic}
    if code is not None:
        # As it may be pasted from a message: `error[missing-roll]`.
        typed = code.rpartition("[")[2].rstrip("]:").replace("_", "-")
        name = match_name(typed, checks, "check")
        if name is None:
            raise unknown_name(typed, checks, "check")
        _explain(checks[name])
        return
    margin = max(map(len, checks)) + 4
    for topic, listed in CHECKS_BY_TOPIC.items():
        console.echo(console.style(topic, bold=True))
        for check in listed:
            finds = check.finds if check.severity is Severity.ERROR else f"(warning) {check.finds}"
            first = f"  {check.code}".ljust(margin)
            console.echo(
                fill(finds, _COLUMNS, initial_indent=first, subsequent_indent=" " * margin)
            )
        console.echo()
    console.echo("For an example of one, run `matrixc explain CODE`.")


def _explain(check: Check) -> None:
    console.echo(console.paint(f"{check.severity}[{check.code}]", check.severity.value))
    console.echo(f"\n{fill(check.finds, _COLUMNS)}\n\n{fill(check.why, _COLUMNS)}")
    for title, colour, example in (("Bad", "red", check.bad), ("Good", "green", check.good)):
        if example:
            label = console.style(f"{title}:", fg=colour, bold=True)
            console.echo(f"\n{label}\n{indent(example.rstrip(), '    ')}")
