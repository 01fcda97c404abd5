"""Which files matrixc reads, by suffix."""

PLAIN_SUFFIXES = (".sheet", ".cards", ".txt")
MARKDOWN_SUFFIXES = (".md", ".markdown")
DELIMITED_SUFFIXES = (".csv", ".tsv")
TEXT_SUFFIXES = (*PLAIN_SUFFIXES, *MARKDOWN_SUFFIXES, *DELIMITED_SUFFIXES)
PDF_SUFFIXES = (".pdf",)
OFFICE_SUFFIXES = (".docx", ".xlsx")
SUFFIXES = (*TEXT_SUFFIXES, *PDF_SUFFIXES, *OFFICE_SUFFIXES)
