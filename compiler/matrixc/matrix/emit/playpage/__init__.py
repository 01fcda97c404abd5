"""`play.html`: the Matrix Dice Game in one file, for a browser with no internet."""
