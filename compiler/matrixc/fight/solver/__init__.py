"""The mathematics of Fight Dice: the chance of each number of hits, and best play in contact."""
