"""The shortcut for a race: a match in which neither fighter touches the other.

No roll then changes the other's chances, so each fighter is solved alone, once. That gives five
`curves` over the turn number, and a pairing costs only a few dot products. `turn` solves one turn,
`roster` and `exact` sum the curves, and `timeline` gives the odds from any position.
"""
