"""Drawing charts with Graphviz as WebAssembly."""

from collections.abc import Sequence

import browser
from playground.waiting import at_hand


def draw(dots: Sequence[str]) -> list[str]:
    render = at_hand("graphviz", browser.graphviz)
    return [svg[svg.index("<svg") :].rstrip() for svg in map(render, dots)]
