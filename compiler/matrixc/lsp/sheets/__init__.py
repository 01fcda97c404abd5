"""What the editor can ask about a Matrix sheet."""
