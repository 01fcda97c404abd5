"""Finds gentle edits that bring one character, or a whole roster, to its targets.

`edits` and `numbers` list what may be changed, `limits` by how much, and `fixed` what may not.
`drafts` puts that together. `search` has `measure` solve a plan and `model` choose the next.
`roster` sets the goal and gives the results, `reasons` explains them, and `rewrite` puts them into
the author's own text.
"""
