"""Generates Fight Dice as a kit to print and play, and as Python tables."""
