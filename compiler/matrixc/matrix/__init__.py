"""The Matrix Dice Game: sheets in, tables out, and all that is made from the tables."""
