"""How long the PDFs of a large roster take, and how their memory grows with it."""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import sheets
from benchmarks.harness import MATRIXC, ROOT, Comparison, DisagreementError, Process, process
from matrixc import load_all

_RELEASE = "d6f26ba"
"""The last release to set a whole booklet as one document. It needs nearly 3 GB here."""


def run() -> list[Comparison]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        few, ours = _build(MATRIXC, 25, folder / "few"), _build(MATRIXC, 100, folder / "ours")
        theirs = _build(_release(folder / "release"), 100, folder / "theirs")
        if load_all(folder / "ours/out/booklet.pdf") != load_all(folder / "theirs/out/booklet.pdf"):
            raise DisagreementError("the two booklets do not read back to the same characters")
    work = "`matrixc build --to pdf`, 100 characters"
    memory, peer = "The same, peak memory", f"matrixc {_RELEASE}"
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


def _release(folder: Path) -> list[str]:
    """Unpack the release from Git, and return the command that runs it with today's libraries."""
    folder.mkdir()
    archive = subprocess.run(["git", "archive", _RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise RuntimeError(f"this clone lacks {_RELEASE}; run `git fetch --unshallow`")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return ["env", f"PYTHONPATH={folder / 'compiler'}", sys.executable, "-m", "matrixc"]
