"""A character as Python tables, flow charts, pages and PDFs."""
