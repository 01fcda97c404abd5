"""The compiler and engine of Fight Dice.

`parse` reads card files into `syntax`, `checks` finds their faults, and `compile` makes `tables`.
Everything else works from the tables: `rules`, `play` and `players` run matches, `odds` measures
them, and `emit` prints the game.
"""
