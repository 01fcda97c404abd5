"""Charts: escaping users' text for DOT, and drawing it for a page or a file."""

import re
from collections.abc import Callable
from functools import lru_cache
from xml.sax.saxutils import escape as xml_escape

from markupsafe import Markup

from matrixc.core.text import printable
from matrixc.output.dot import draw
from matrixc.output.product import Product

FONT = "Helvetica,Arial,sans-serif"
"""These fonts have the same widths, and every Graphviz and browser has one of them."""

_WIDTH = re.compile(r'<svg width="(\d+)pt"')


def markup(text: str) -> str:
    """Escape `text` for use inside an HTML-like label."""
    # Graphviz expands `\N` and its kin in these labels too.
    return xml_escape(printable(text), {'"': "&quot;", "\\": "\\\\", "]": "&#93;"})


def render_svg(dot: str) -> str:
    """Draw one chart."""
    return render_svgs((dot,))[0]


@lru_cache(maxsize=256)
def render_svgs(dots: tuple[str, ...]) -> tuple[str, ...]:
    """Draw several charts at one go."""
    return tuple(map(_without_comments, draw(dots)))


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
