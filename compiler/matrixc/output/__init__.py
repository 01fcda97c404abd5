"""Rendering that both games share: HTML, Graphviz and Typst."""
