"""`matrixc serve`: a preview that follows every save, and Fight Dice in the browser."""
