"""Parses the lines of a document into a syntax tree. `parser` runs the stages in order."""
