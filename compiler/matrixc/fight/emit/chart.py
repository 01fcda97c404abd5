"""Draws the turn as a flow chart, in DOT."""

import graphviz

from matrixc.fight.tables import HAND_SIZE
from matrixc.output.charts import FONT, markup

_GREEN, _GREY = "#0a6b47", "#555d59"

# Each step has a title, what the basic game does there, and what the advanced game adds.
_STEPS = {
    "ready": (
        "READY",
        "Share your pool in secret between Move, Attack and Block",
        f"First draw, discard down to {HAND_SIZE}, and lay Action cards face down",
    ),
    "set": ("SET", "Flip the coin: its winner acts first", "A Set card wins without the coin"),
    "move": (
        "GO: MOVE",
        "One hex a die; contact stops both fighters",
        "First play Companions and Go cards",
    ),
    "fight": (
        "GO: FIGHT",
        "Attack dice against Block dice, then the weakened reply",
        "Choose a weapon, turn cards over, roll saves",
    ),
    "shoot": ("GO: SHOOT", "", "A weapon in range rolls its own dice"),
    "end": (
        "END GAME",
        "Each hit takes a die from the pool",
        "Then roll for poison, burn and paralysis",
    ),
}
_QUESTIONS = {"contact": "In contact?", "empty": "A pool empty?"}
_ARROWS = (
    ("ready", "set", ""),
    ("set", "move", ""),
    ("move", "contact", ""),
    ("contact", "fight", "yes"),
    ("contact", "shoot", "no"),
    ("fight", "end", ""),
    ("shoot", "end", ""),
    ("end", "empty", ""),
    ("empty", "out", "yes"),
)


def turn_chart() -> str:
    graph = graphviz.Digraph(
        "turn",
        graph_attr={
            "label": f'<<font color="{_GREEN}"><i>Italics: the advanced game only</i></font>>',
            "fontname": FONT,
            "fontsize": "11",
            "ranksep": "0.3",
            "nodesep": "0.4",
            "pad": "0.1",
        },
        node_attr={"fontname": FONT, "fontsize": "11", "shape": "box", "margin": "0.16,0.08"},
        edge_attr={"fontname": FONT, "fontsize": "11", "arrowsize": "0.8"},
    )
    for node, (title, basic, advanced) in _STEPS.items():
        style = "rounded" if basic else "rounded,dashed"
        graph.node(node, _step(title, basic, advanced), style=style, group=_column(node))
    for node, question in _QUESTIONS.items():
        graph.node(node, question, shape="diamond", margin="0.04", group="spine")
    graph.node("out", "<<b>KNOCK-OUT</b>>", shape="ellipse", peripheries="2", group="spine")
    for tail, head, answer in _ARROWS:
        weight = "1" if "shoot" in (tail, head) else "20"
        graph.edge(tail, head, label=f"  {answer}" if answer else None, weight=weight)
    # Drawn downward with its arrow reversed, so that it does not pull the steps out of line.
    graph.edge("ready", "empty", "  no: next turn", dir="back", style="dashed", color=_GREY)
    return str(graph.source)


def _column(node: str) -> str:
    return "side" if node == "shoot" else "spine"


def _step(title: str, basic: str, advanced: str) -> str:
    rows = (
        f'<font point-size="14"><b>{markup(title)}</b></font>',
        markup(basic),
        f'<font color="{_GREEN}"><i>{markup(advanced)}</i></font>',
    )
    cells = "".join(f"<tr><td>{row}</td></tr>" for row in rows if row)
    return f'<<table border="0" cellspacing="0" cellpadding="1">{cells}</table>>'
