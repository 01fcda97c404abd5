"""Fight Dice: cards in, tables out, and all that is made from the tables."""
