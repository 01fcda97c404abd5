"""The rules of Fight Dice, as a state machine. `machine` is the way in; `view` is the way out."""
