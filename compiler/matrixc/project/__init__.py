"""An author's files taken together: finding, loading and building both games.

What loads sheets imports Fight Dice only on meeting a card, as that takes a tenth of a second.
"""
