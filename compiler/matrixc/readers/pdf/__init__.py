"""Reading PDFs with pdfium."""
