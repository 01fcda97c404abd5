"""How strong duelists are, and what their gear and cards are worth, by simulated matches."""
