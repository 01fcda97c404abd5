"""The playground's shell around matrixc. It runs in a worker, in a copy of the game's folder."""
