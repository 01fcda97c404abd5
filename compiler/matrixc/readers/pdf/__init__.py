"""PDFs, read with pdfium."""
