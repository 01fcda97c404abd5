"""An author's files taken together: finding, loading and building both games."""
