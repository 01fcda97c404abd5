"""The parts that both games use: source text, diagnostics, dice and files."""
