"""Drawing charts with Graphviz as WebAssembly."""

import re
from collections.abc import Sequence

import browser
from playground.waiting import at_hand


def draw(dots: Sequence[str]) -> list[str]:
    from matrixc.output.charts import FONT

    render = at_hand("graphviz", browser.graphviz)
    # With no fonts to measure, it knows the widths of a font that is named alone, and of no list.
    svgs = (render(dot.replace(f'"{FONT}"', "Helvetica")) for dot in dots)
    named = (re.sub(r'font-family="[^"]*"', f'font-family="{FONT}"', svg) for svg in svgs)
    return [svg[svg.index("<svg") :].rstrip() for svg in named]
