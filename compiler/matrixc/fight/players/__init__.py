"""Computer players. Each sees a `View` and nothing more."""
