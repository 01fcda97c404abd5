"""The expert plays to win, and knows cards only by their effects.

It looks one turn ahead. `card_values` prices effects in dice, for fighters as `health` finds them.
`profile` sums each up in a few numbers, with `guesses` at hidden cards. `win_chance` weighs every
way that the dice of a fight can fall, `forecast` adds movement, and `allocation` solves the matrix
game of both secret allocations. `hand` chooses cards, `ground` hexes and `strike`
weapons, and `player` puts it all together.
"""
