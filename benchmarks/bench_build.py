"""How long the PDFs of a large roster take, and how their memory grows with it."""

import tempfile
from pathlib import Path

from benchmarks import sheets
from benchmarks.harness import MATRIXC, Comparison, Process, agree, process
from matrixc import load_all

_SHEET = "roster.sheet"


def run() -> list[Comparison]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        few, many = _build(25, folder / "few"), _build(100, folder / "many")
        printed, written = (load_all(folder / "many" / at) for at in ("out/booklet.pdf", _SHEET))
    agree("the booklet, read back", [printed == written], [True])
    work, memory = "`matrixc build --to pdf`, 100 characters", "The same, peak memory"
    note = "CPU time of all threads and of Graphviz. The booklet reads back to the same tables."
    return [
        Comparison(work, many.seconds, "25 characters", few.seconds, within=4.5, note=note),
        Comparison(memory, many.megabytes, under=1000, unit="MB"),
        Comparison(memory, many.megabytes, "25 characters", few.megabytes, within=1.5, unit="MB"),
    ]


def _build(count: int, folder: Path) -> Process:
    folder.mkdir()
    (folder / _SHEET).write_text("".join(sheets.roster(count)), encoding="utf-8")
    return process([*MATRIXC, "build", folder / _SHEET, "-o", folder / "out", "--to=pdf"])
