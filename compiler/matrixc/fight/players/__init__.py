"""The computer players choose from a `View`, and see nothing more."""
