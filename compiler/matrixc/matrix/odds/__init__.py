"""Works out who wins a match and how long it takes.

`chain` states the problem. `floats` and `exact` solve it, and `simulate` samples it. Where the
fighters touch each other, `floats` hands over to `pair` and `exact` to `exact_pair`. `strength`
ranks a roster. `results`, `matchups` and `chain` import no numeric library, so that a command loads
only the one it uses.
"""
