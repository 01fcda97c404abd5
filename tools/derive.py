"""Write the manual's list of checks, which is made from the code."""

from pathlib import Path

from matrixc.core.diagnostics import Check
from matrixc.project.checks import CHECKS_BY_TOPIC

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
    CHECKS_PAGE.write_bytes(checks_page().encode())
