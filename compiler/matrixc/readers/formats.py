"""Telling a file's format from its content, whatever the file is called."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from matrixc.core.source import Line
from matrixc.readers.card_columns import has_header
from matrixc.readers.errors import UnreadableError

PLAIN_SUFFIXES = (".sheet", ".cards", ".txt")
MARKDOWN_SUFFIXES = (".md", ".markdown")
DELIMITED_SUFFIXES = (".csv", ".tsv")
TEXT_SUFFIXES = (*PLAIN_SUFFIXES, *MARKDOWN_SUFFIXES, *DELIMITED_SUFFIXES)
PDF_SUFFIXES = (".pdf",)
OFFICE_SUFFIXES = (".docx", ".xlsx")
SUFFIXES = (*TEXT_SUFFIXES, *PDF_SUFFIXES, *OFFICE_SUFFIXES)

HEAD_BYTES = 1024
"""The number of bytes at the start of a file that are enough to tell its format."""

_PDF = re.compile(rb"(?:\A(?:\xef\xbb\xbf)?|[\r\n])%PDF-\d")
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_UNSUPPORTED = (
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0{4}|\0...ftyp(hei|avi)",
        "this is a picture, and matrixc reads only text",
        "give matrixc the document that it shows, or type the tables into a text file; a "
        "portrait or a card's art must be a PNG, JPEG, WebP, GIF or SVG, with that suffix",
    ),
    (
        rb"\{\\rtf",
        "this is a Rich Text (.rtf) file, which matrixc does not read",
        "open it in your word processor, and save it as .docx or as plain text",
    ),
    (
        rb"(?i)(\xef\xbb\xbf)?\s*(<!doctype html|<html[ >]|<\?xml )",
        "this is a web page or an XML file, which matrixc does not read",
        "open it, then copy the tables into a text file or print it to a PDF",
    ),
    (
        rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ",
        "this is a compressed archive",
        "unpack it, and give matrixc the files inside",
    ),
)

SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|])"?[,;\t]*', re.IGNORECASE)
SET_HEADING = re.compile(r"\s*(?:SET\s+\w|(?i:set)\s+(?:[A-Z\d]+\b|\w+\s*(?:$|[-–—:(])))")
"""A line that looks like the start of a set, unlike `Set up the table`."""
_SAMPLE_LINES = 2000
_DELIMITERS = "\t;,"
_MARKDOWN = re.compile(
    r"""^[ ]{0,8}(?:
        (?=[^\n]*?[-=─═━]{3})(?=[^\n]*?[|+┼┬╬╪╇┳])[-=+|:─-╿ ]+$  # the rule of a table
      | [-=]++(?:[ ]++[-=]{3,}+)++[ ]*$                            # a rule under each column
      | (?:\#{1,6}[ ]+|\*\*|__)[*_]*set[ ]\w+\b                    # a set's heading, marked up
      | ``` | >[ ]\[!\w+\]                                       # a code fence, or a callout
    )""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_NUMBERED = re.compile(r"""[\s,;"'=]*+[\d#]""")
# `# Nova` is a name, and a line with a second cell is a header or a row.
_EXPORT_COMMENT = re.compile(
    r"""\A("?)\#++[ ]*+(?!(?:name|character|fighter)[ ]*:|set[ ])
    (?=[a-z][\w -]*:|(?:export|generat|creat|sav|download)ed[ ]|[^,;\t]*\d[-/.]\d+[-/.]\d)
    (?P<words>(?:[^,;\t"]|[,;][ ])++)\1[,;\t]*$""",
    re.VERBOSE | re.IGNORECASE,
)
# Only a spreadsheet doubles quotes, quotes a line break or a header, or starts a table mid-line.
_PASTED_CELLS = re.compile(
    r'(?:^|\t)"(?:[^"\t\n]*+(?:""|\n)(?:[^"\t]|"")*+|#|\d[^"\t\n]{0,8}(?="\t"))"(?=\t|$)|[^\t\n]\t++#\t',
    re.MULTILINE,
)


def suffix(path: str) -> str:
    return PurePath(path).suffix.lower()


def is_pdf(head: bytes) -> bool:
    return bool(_PDF.search(head))


def is_office(head: bytes) -> bool:
    """Return whether a file is a zip archive or an old or locked Office document."""
    return head.startswith((*_ZIP, _COMPOUND))


def is_compound(head: bytes) -> bool:
    """Return whether a file is the container that old and locked Office documents use."""
    return head.startswith(_COMPOUND)


def refuse_unsupported(head: bytes) -> None:
    """Refuse a file in a well-known format that we do not read, and say what to do."""
    for signature, message, hint in _UNSUPPORTED:
        if re.match(signature, head, re.DOTALL):
            raise UnreadableError(message, hint)


def damaged(kind: str) -> UnreadableError:
    """Return the error for a damaged file of this kind."""
    return UnreadableError(
        f"this {kind} is damaged or incomplete",
        "download or copy it again, or save it afresh from the program that made it",
    )


def is_markdown(lines: Sequence[Line]) -> bool:
    """Return whether text has a drawn table, a code fence or a marked-up set heading."""
    return bool(_MARKDOWN.search("\n".join(_sample(lines))))


def with_export_comments(lines: Sequence[Line]) -> list[Line]:
    """Make comments of the lines, such as `# Exported: 3 May`, that a program adds to a CSV."""

    def comment(found: re.Match[str]) -> str:
        return f"// {re.sub('[,;]', '', found['words'])}"  # Either would start a cell.

    return [line.sub(_EXPORT_COMMENT, comment) for line in lines]


def find_delimiter(lines: Sequence[Line], *, expected: bool) -> str | None:
    """Return what separates the cells, or None for plain text. In a .csv, one is `expected`."""
    sample = _sample(lines)
    if sample and (declared := SEPARATOR_LINE.fullmatch(sample[0])):
        return declared[1]
    for delimiter in _DELIMITERS:
        # A sentence that lists the columns has a space after each comma.
        if has_header(text.split(delimiter) for text in sample if expected or ", " not in text):
            return delimiter
    numbered = list(filter(_NUMBERED.match, sample))
    if expected:
        return _likeliest_delimiter(sample, numbered)
    for delimiter in ";,":
        if _count_records(numbered, delimiter) > len(numbered) / 2:
            return delimiter
    text = "\n".join(sample)
    return "\t" if "\t" in text and _PASTED_CELLS.search(text) else None


def _likeliest_delimiter(sample: Sequence[str], numbered: Sequence[str]) -> str | None:
    """Return the delimiter that splits most rows, or None if too few rows are split."""

    def evidence(delimiter: str) -> tuple[int, int]:
        return _count_records(numbered, delimiter), sum(delimiter in text for text in sample)

    best = max(_DELIMITERS, key=evidence)
    if best != "," and not _count_records(numbered, best) and evidence(best)[1] < len(sample) / 2:
        best = ","  # A sheet of one column.
    split = sum(best in text for text in numbered)
    quoted = any(text.startswith('"') for text in sample)
    return best if quoted or split >= len(numbered) / 2 else None


def _count_records(numbered: Sequence[str], delimiter: str) -> int:
    """Count the lines that start with a short cell and the delimiter, unlike `2,3 Jab`."""
    key = rf'"[^\t]{{1,20}}?"|[^\s{delimiter}]{{1,20}}+(?: ?[-–] ?\d+| or \w+)?+'
    more_numbers = r"(?! ?\d)" if delimiter == "," else ""
    record = re.compile(rf"{delimiter}*+=?(?:{key}) ?{delimiter}{more_numbers}")
    return sum(1 for text in numbered if record.match(text))


def _sample(lines: Sequence[Line]) -> list[str]:
    return [line.text for line in lines[:_SAMPLE_LINES] if line.text]


def is_document(path: str) -> bool:
    """Return whether a path names a PDF, Word file or spreadsheet, which we cannot write."""
    return suffix(path) in (*PDF_SUFFIXES, *OFFICE_SUFFIXES)
