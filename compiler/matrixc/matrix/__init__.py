"""The Matrix Dice Game: sheets are compiled to tables, which are played, measured and printed."""
