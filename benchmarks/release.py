"""An earlier matrixc, as a peer."""

import subprocess
import sys
from pathlib import Path

from benchmarks.harness import ROOT

RELEASE = "d6f26ba"
"""The last release to set a booklet as one document, and to give each match luck of its own."""


def release(folder: Path) -> list[str]:
    """Unpack the release from Git, and return the command that runs it with today's libraries."""
    folder.mkdir()
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise RuntimeError(f"this clone lacks {RELEASE}; run `git fetch --unshallow`")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return ["env", f"PYTHONPATH={folder / 'compiler'}", sys.executable, "-m", "matrixc"]
