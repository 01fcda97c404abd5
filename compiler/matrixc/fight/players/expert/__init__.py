"""The player that plays to win, knowing cards only by their effects.

It looks one turn ahead. `stance` sums each fighter up in a few numbers; `exchange` weighs every
way that the dice of a fight can fall, by the `prospects` of the pools that are left; `turn` adds
the footwork; and `allocation` solves the matrix game of both secret allocations.
"""
