"""Who a name means, and who the opponents are, in each game."""
