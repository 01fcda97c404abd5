"""How quickly `matrixc lint` starts, and how it grows with its input."""

import sys
import tempfile
from pathlib import Path

from benchmarks import sheets
from benchmarks.harness import MATRIXC, Comparison, Process, process

_ROUNDS = 7
_LARK = "import lark"


def run() -> list[Comparison]:
    hundred, thousand = _lint("".join(sheets.roster(100))), _lint("".join(sheets.roster(1000)), 1)
    short, long = _lint(sheets.chain(50)), _lint(sheets.chain(500))
    note = "Ten times the input may cost at most twelve times as much. Start-up is in both figures."
    return [
        *_start_up(),
        Comparison(
            "Lint 1,000 characters",
            thousand.seconds,
            "100 characters",
            hundred.seconds,
            within=12,
            note=note,
        ),
        Comparison(
            "The same, peak memory",
            thousand.megabytes,
            "100 characters",
            hundred.megabytes,
            within=12,
            unit="MB",
        ),
        Comparison("Lint a chain of 500 sets", long.seconds, "50 sets", short.seconds, within=12),
    ]


def _start_up() -> list[Comparison]:
    commands = [*MATRIXC, "lint", "sheets/"], [*MATRIXC, "--help"], [sys.executable, "-c", _LARK]
    # They take turns, so that a busy moment slows all alike. The first round fills the cache.
    rounds = [list(map(process, commands)) for _ in range(_ROUNDS)]
    lint, helps, lark = (min(runs).seconds for runs in zip(*rounds, strict=True))
    peer = f'`python -c "{_LARK}"`'
    return [
        Comparison("`matrixc lint sheets/`", lint, peer, lark, within=8),
        Comparison("`matrixc --help`", helps, peer, lark, within=2),
    ]


def _lint(text: str, repeat: int = 2) -> Process:
    """A run that finds an error fails, so the time is always that of a full check."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "roster.sheet")
        file.write_text(text, encoding="utf-8")
        return process([*MATRIXC, "lint", file], repeat)
