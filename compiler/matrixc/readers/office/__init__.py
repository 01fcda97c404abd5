"""Word documents and Excel workbooks: zip archives of XML."""
