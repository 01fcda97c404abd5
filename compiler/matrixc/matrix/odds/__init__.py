"""Works out who wins a match and how long it takes.

`machine` runs the program on arrays, and `states` finds every state of a match with it. `solver`
and `exact_solver` solve that Markov chain, and `simulate` samples it. `race` is the shortcut for
fighters who never touch, each of whom is a `chain`. `grid` and `exact` choose between the two for
a roster, `strength` ranks it, and `report` explains one fighter, from `influence`, `lengths` and
`advice`. `policy` finds best play for the solver.
`pairings` solves each once, on all cores, and keeps the result between runs.

`results`, `matchups` and `chain` import no numeric library, so that other commands start quickly.
"""
