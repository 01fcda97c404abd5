"""Writes the files that are made from the code: the parse tables, and the list of checks."""

from pathlib import Path

from matrixc.core.diagnostics import Check
from matrixc.core.grammar import store_tables, stored_tables
from matrixc.fight.parse.lines import STARTS as FIGHT_STARTS
from matrixc.matrix.parse.lines import STARTS as MATRIX_STARTS
from matrixc.project.checks import CHECKS_BY_TOPIC

GRAMMARS = {"matrix": MATRIX_STARTS, "fight": FIGHT_STARTS}
CHECKS_PAGE = Path(__file__).resolve().parent.parent / "docs" / "checks.md"

_OPENING = """\
# Checks

<!-- Made from the code by `make derived`. -->

`matrixc lint` runs every check, and `matrixc explain CODE` prints an entry of this page. An error
stops a build; a warning fails only with `--strict`. `// allow: CODE` on a line silences a warning
there."""


def checks_page() -> str:
    parts = [_OPENING]
    for topic, checks in CHECKS_BY_TOPIC.items():
        rows = (f"| [`{c.code}`](#{c.code}) | {c.severity} | {c.finds} |" for c in checks)
        parts += [f"## {topic}", "\n".join(["| Code | Kind | Finds |", "|---|---|---|", *rows])]
        parts += [part for check in checks for part in _entry(check)]
    return "\n\n".join(parts) + "\n"


def _entry(check: Check) -> list[str]:
    examples = (("Bad", check.bad), ("Good", check.good))
    return [
        f"### {check.code}",
        f"{check.finds} {check.why}",
        *(f"{title}:\n\n```text\n{text.rstrip()}\n```" for title, text in examples if text),
    ]


if __name__ == "__main__":
    for name, starts in GRAMMARS.items():
        # Lark numbers its states differently on each run, so current tables are left alone.
        if stored_tables(name) is None:
            store_tables(name, starts)
    CHECKS_PAGE.write_bytes(checks_page().encode())
