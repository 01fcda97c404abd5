"""The rendering that both games share: HTML, charts, PDFs and Python modules."""
