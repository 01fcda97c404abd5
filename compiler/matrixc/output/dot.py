"""Running whichever Graphviz is at hand. The playground has a stand-in for this module."""

import atexit
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from subprocess import PIPE, Popen, TimeoutExpired
from tempfile import TemporaryFile
from threading import Lock
from typing import IO

from matrixc.core.errors import UsageError

_SECONDS_ALLOWED = 120
# In a process of its own, Graphviz can be stopped, and can neither crash nor chatter in ours.
_PYGRAPHVIZ = """\
import sys, pygraphviz
for dot in sys.stdin.buffer.read().decode().split(sys.argv[1]):
    sys.stdout.buffer.write(pygraphviz.AGraph(string=dot).draw(format="svg", prog="dot"))
"""
# `dot` reads this separator as a comment. No label can hold it, since labels escape the `&`.
_NEXT_CHART = "/*&next*/"
_SVG = re.compile(r"<svg.*?</svg>", re.DOTALL)

_running: set[Popen[bytes]] = set()
_running_lock = Lock()


def draw(dots: Sequence[str]) -> list[str]:
    """Return an `<svg>` for each chart, by `dot` if it is installed and works, or else pygraphviz.

    They share one process, since starting it takes longer than drawing a page.
    """
    installed = shutil.which("dot")
    # -P keeps an author's own .py files, in the current folder, out of the import path.
    commands = [[sys.executable, "-P", "-c", _PYGRAPHVIZ, _NEXT_CHART]]
    if installed:
        commands.insert(0, [installed, "-Tsvg"])
    for command in commands:
        svgs, complaint = _run(command, _NEXT_CHART.join(dots))
        if len(svgs) == len(dots):
            return svgs
    raise UsageError(
        f"Graphviz cannot draw charts on this machine: {complaint}",
        "install Graphviz (https://graphviz.org/download/), or build only `--to py,dot`",
    )


def _run(command: list[str], dot: str) -> tuple[list[str], str]:
    """Run Graphviz, and return the SVGs that it drew and the reason why any may be missing."""
    try:
        # A pipe would stay open for as long as any program that Graphviz starts, as under Wine.
        with TemporaryFile() as log, _tracked_process(command, log) as process:
            drawn, _ = process.communicate(dot.encode(), _SECONDS_ALLOWED)
            log.seek(0)
            errors = log.read()
    except TimeoutExpired:
        return [], f"it had not finished after {_SECONDS_ALLOWED} seconds"
    except OSError as error:
        return [], str(error.strerror)
    svgs = _SVG.findall(drawn.decode(errors="replace")) if process.returncode == 0 else []
    return svgs, errors.decode(errors="replace").strip().rpartition("\n")[2] or "it stopped"


@contextmanager
def _tracked_process(command: list[str], log: IO[bytes]) -> Iterator[Popen[bytes]]:
    """Start a process that is killed when the block ends, or when this program does."""
    with _running_lock:
        process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=log)
        _running.add(process)
    with process:
        try:
            yield process
        finally:
            process.kill()
            with _running_lock:
                _running.discard(process)


@atexit.register
def _stop_layouts() -> None:
    """Kill running layouts: neither Graphviz nor the threads that wait for it hear Ctrl-C."""
    # The lock is never released, or a thread whose `dot` is killed would try the other Graphviz.
    _running_lock.acquire()
    for process in _running:
        process.kill()
