"""What both games stand on: source text, diagnostics, dice and files."""
