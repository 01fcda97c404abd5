"""The language server: a thin shell that puts the compiler's answers into an editor."""
