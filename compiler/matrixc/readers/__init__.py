"""Bytes of any supported file in, lines that remember their origin out."""
