"""Computes odds: exactly for hits and for fighters in contact, and by simulation for duelists."""
