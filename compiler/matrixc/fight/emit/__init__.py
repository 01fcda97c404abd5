"""Fight Dice to print and play, and as Python tables."""
