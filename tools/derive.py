"""Write the manual's list of checks, which is made from the code."""

from pathlib import Path

from matrixc.core.diagnostics import Severity
from matrixc.project.checks import CHECKS_BY_TOPIC

CHECKS_PAGE = Path(__file__).resolve().parent.parent / "docs" / "checks.md"

_OPENING = """\
# Checks

<!-- Made from the code by `make derived`. -->

`matrixc lint` runs every check. An error stops a build; a warning fails only with `--strict`, and
[`// allow: CODE`](sheets.md#silencing-a-warning) silences it. `matrixc explain CODE` prints an
entry of this page, most with an example of the mistake and its repair."""


def checks_page() -> str:
    parts = [_OPENING]
    for topic, checks in CHECKS_BY_TOPIC.items():
        for severity in Severity:
            entries = [
                f"- **`{check.code}`**: {check.finds} {check.why}"
                for check in checks
                if check.severity is severity
            ]
            if entries:
                parts += [f"## {topic}: {severity}s", "\n".join(entries)]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    CHECKS_PAGE.write_bytes(checks_page().encode())
