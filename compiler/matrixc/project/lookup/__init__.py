"""Resolving names and paths to characters and cards, and choosing opponents."""
