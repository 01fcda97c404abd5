"""The expert looks one turn ahead against its nearest enemy, and knows cards only by their effects.

health, hidden_cards   read the view, and estimate what it hides
card_values, profile   value effects in dice, and sum up each fighter in a few numbers
win_chance, forecast   give the win chance after an attack and its reply, and after movement
allocation             solves the matrix game of the two secret allocations
lines                  judges composed lines on what the view shows, and answers their questions
hand, ground, strike   choose cards, hexes and weapons
player                 calls on these in each phase
"""
