"""Parses the lines of a document into a syntax tree. `parser` lists the passes in order."""
