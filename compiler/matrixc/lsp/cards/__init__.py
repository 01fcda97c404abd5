"""What the editor can ask about a Fight Dice card file."""
