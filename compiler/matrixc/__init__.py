"""A language and compiler for tabletop dice duels."""
