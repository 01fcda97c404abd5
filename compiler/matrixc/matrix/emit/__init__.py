"""Renders characters as Python tables, flow charts, web pages and PDFs."""
