"""Charts: escaping users' text for DOT, and drawing with whichever Graphviz is at hand."""

import atexit
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from subprocess import PIPE, Popen, TimeoutExpired
from tempfile import TemporaryFile
from threading import Lock
from typing import IO
from xml.sax.saxutils import escape as xml_escape

from markupsafe import Markup

from matrixc.core.errors import UsageError
from matrixc.core.text import printable
from matrixc.output.product import Product

FONT = "Helvetica,Arial,sans-serif"
"""These fonts have the same widths, and every Graphviz and browser has one of them."""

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
_WIDTH = re.compile(r'<svg width="(\d+)pt"')

_running: set[Popen[bytes]] = set()
_running_lock = Lock()


def markup(text: str) -> str:
    """Escape `text` for use inside an HTML-like label."""
    # Graphviz expands `\N` and its kin in these labels too.
    return xml_escape(printable(text), {'"': "&quot;", "\\": "\\\\", "]": "&#93;"})


def render_svg(dot: str) -> str:
    """Draw one chart."""
    return render_svgs((dot,))[0]


@lru_cache(maxsize=256)
def render_svgs(dots: tuple[str, ...]) -> tuple[str, ...]:
    """Draw charts with `dot` if it is installed and works, or else with pygraphviz.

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
            return tuple(map(_without_comments, svgs))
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


def _without_comments(svg: str) -> str:
    """Remove an SVG's comments, which name Graphviz's version."""
    return re.sub(r"<!--.*?-->\n?", "", svg.replace("\r\n", "\n"), flags=re.DOTALL) + "\n"


def inline_svg(dot: str) -> Markup:
    """Draw a chart for a page. A wide one scrolls instead of shrinking until it is unreadable."""
    svg = render_svg(dot)
    if found := _WIDTH.match(svg):
        svg = svg.replace("<svg", f'<svg style="min-width: {int(found[1]) * 3 // 5}pt"', 1)
    return Markup(svg)


def svg_product(path: str, dot: Callable[[], str]) -> Product:
    """Return the product for an SVG file of a chart."""
    declaration = '<?xml version="1.0" encoding="UTF-8"?>\n'
    return Product(path, dot, lambda: (declaration + render_svg(dot())).encode())
