"""Lines in, a syntax tree out. No input makes it raise or stop early."""
