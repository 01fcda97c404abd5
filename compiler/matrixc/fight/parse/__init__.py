"""Parses card files into syntax trees. No input makes it raise an exception."""
