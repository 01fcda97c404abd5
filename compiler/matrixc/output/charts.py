"""Charts: users' text in DOT, and layout by whichever Graphviz this machine has."""

import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import lru_cache
from xml.sax.saxutils import escape as xml_escape

import graphviz
from markupsafe import Markup

from matrixc.core.errors import UsageError
from matrixc.core.text import printable
from matrixc.output.product import Product

FONT = "Helvetica,Arial,sans-serif"
"""Every Graphviz and every browser has a font of these widths."""

_SECONDS_ALLOWED = 120
_WIDEST_TO_FIT = 900
# In a process of its own, Graphviz can be stopped, and can neither crash nor chatter in ours.
_PYGRAPHVIZ = """\
import sys, pygraphviz
graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
sys.stdout.buffer.write(graph.draw(format="svg", prog="dot"))
"""


def label(*lines: str) -> str:
    """A plain label that shows each line as it is written."""
    shown = (printable(line).replace("\\", "\\\\").replace("&", "&amp;") for line in lines)
    plain: str = graphviz.nohtml("\\n".join(shown))
    return plain


def markup(text: str) -> str:
    """`text` as it must be written inside an HTML-like label."""
    # Graphviz expands `\N` and its kin in these labels too.
    return xml_escape(printable(text), {'"': "&quot;", "\\": "\\\\", "]": "&#93;"})


@lru_cache(maxsize=256)
def render_svg(dot: str) -> str:
    """Lay a chart out with `dot` if it is installed and works, else with pygraphviz's own."""
    installed = shutil.which("dot")
    # -P keeps an author's own .py files, in the current folder, out of the import path.
    commands = [[sys.executable, "-P", "-c", _PYGRAPHVIZ]]
    if installed:
        commands.insert(0, [installed, "-Tsvg"])
    for command in commands:
        svg, complaint = _run(command, dot)
        if svg:
            return _tidied(svg)
    raise UsageError(
        f"Graphviz cannot draw charts on this machine: {complaint}",
        "install Graphviz (https://graphviz.org/download/), or build only `--to py,dot`",
    )


def _run(command: list[str], dot: str) -> tuple[str, str]:
    """The SVG, or else why there is none."""
    try:
        done = subprocess.run(
            command, input=dot.encode(), capture_output=True, timeout=_SECONDS_ALLOWED
        )
    except subprocess.TimeoutExpired:
        return "", f"it had not finished after {_SECONDS_ALLOWED} seconds"
    except OSError as error:
        return "", str(error.strerror)
    if done.returncode == 0 and b"</svg>" in done.stdout:
        return done.stdout.decode(errors="replace"), ""
    return "", done.stderr.decode(errors="replace").strip().rpartition("\n")[2] or "it stopped"


def _tidied(svg: str) -> str:
    """Without the comments, which name Graphviz's version, or the DTD, which is a web address."""
    body = svg[svg.index("<svg") :].replace("\r\n", "\n")
    return re.sub(r"<!--.*?-->\n?", "", body, flags=re.DOTALL)


def inline_svg(dot: str) -> Markup:
    """The chart as an element of a page. A wide one scrolls sooner than shrink past reading."""
    svg = render_svg(dot)
    found = re.match(r'<svg width="(\d+)pt"', svg)
    if found and int(found[1]) > _WIDEST_TO_FIT:
        svg = svg.replace("<svg", f'<svg style="min-width: {int(found[1]) * 3 // 5}pt"', 1)
    return Markup(svg)


def svg_product(path: str, dot: Callable[[], str]) -> Product:
    declaration = '<?xml version="1.0" encoding="UTF-8"?>\n'
    return Product(path, dot, lambda: (declaration + render_svg(dot())).encode())
