"""Readers turn any supported file into lines that remember where in it they came from."""
