"""Lines in, a syntax tree out. Parsing always returns, with every fault in the file."""
