"""How long the PDFs of a large roster take, and how their memory grows with it."""

import tempfile
from pathlib import Path

from benchmarks import sheets
from benchmarks.harness import MATRIXC, Comparison, DisagreementError, Process, process
from benchmarks.release import RELEASE, release
from matrixc import load_all


def run() -> list[Comparison]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        few, ours = _build(MATRIXC, 25, folder / "few"), _build(MATRIXC, 100, folder / "ours")
        theirs = _build(release(folder / "release"), 100, folder / "theirs")
        if load_all(folder / "ours/out/booklet.pdf") != load_all(folder / "theirs/out/booklet.pdf"):
            raise DisagreementError("the two booklets do not read back to the same characters")
    work = "`matrixc build --to pdf`, 100 characters"
    memory, peer = "The same, peak memory", f"matrixc {RELEASE}"
    note = "CPU time of all threads and of Graphviz. Both booklets read back to the same tables."
    return [
        Comparison(work, ours.seconds, peer, theirs.seconds, faster=2, note=note),
        Comparison(memory, ours.megabytes, peer, theirs.megabytes, under=1000, unit="MB"),
        Comparison(memory, ours.megabytes, "25 characters", few.megabytes, within=1.5, unit="MB"),
    ]


def _build(matrixc: list[str], count: int, folder: Path) -> Process:
    folder.mkdir()
    (folder / "roster.sheet").write_text("".join(sheets.roster(count)), encoding="utf-8")
    return process([*matrixc, "build", folder / "roster.sheet", "-o", folder / "out", "--to=pdf"])
