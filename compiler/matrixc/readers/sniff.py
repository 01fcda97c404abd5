"""Tell Markdown and spreadsheet exports from plain text, whatever the file is called."""

import re
from collections.abc import Sequence

from matrixc.core.source import Line

SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|])"?[,;\t]*', re.IGNORECASE)

_SAMPLE_LINES = 2000
_DELIMITERS = "\t;,"
_MARKDOWN = re.compile(
    r"""^[ ]{0,8}(?:
        (?=[^\n]*?[-=─═━]{3})(?=[^\n]*?[|+┼┬╬╪╇┳])[-=+|:─-╿ ]+$  # the rule of a table
      | [-=]++(?:[ ]++[-=]{3,}+)++[ ]*$                            # a rule under each column
      | (?:\#{1,6}[ ]+|\*\*|__)[*_]*set[ ]\w+\b                    # a set's heading, marked up
      | ```
    )""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_NUMBERED = re.compile(r"""[\s,;"'=]*+[\d#]""")
# Only a spreadsheet doubles quotes, quotes a line break or a header, or starts a table mid-line.
_PASTED_CELLS = re.compile(
    r'(?:^|\t)"(?:[^"\t\n]*+(?:""|\n)(?:[^"\t]|"")*+|#|\d[^"\t\n]{0,8}(?="\t"))"(?=\t|$)|[^\t\n]\t++#\t',
    re.MULTILINE,
)


def is_markdown(lines: Sequence[Line]) -> bool:
    return bool(_MARKDOWN.search("\n".join(_sample(lines))))


def find_delimiter(lines: Sequence[Line], *, expected: bool) -> str | None:
    """What separates the cells, or None for plain text. In a .csv or .tsv, one is `expected`."""
    sample = _sample(lines)
    if sample and (declared := SEPARATOR_LINE.fullmatch(sample[0])):
        return declared[1]
    numbered = list(filter(_NUMBERED.match, sample))
    if expected:
        return _likeliest(sample, numbered)
    for delimiter in ";,":
        if _records(numbered, delimiter) > len(numbered) / 2:
            return delimiter
    text = "\n".join(sample)
    return "\t" if "\t" in text and _PASTED_CELLS.search(text) else None


def _likeliest(sample: Sequence[str], numbered: Sequence[str]) -> str | None:
    def evidence(delimiter: str) -> tuple[int, int]:
        return _records(numbered, delimiter), sum(delimiter in text for text in sample)

    best = max(_DELIMITERS, key=evidence)
    if best != "," and not _records(numbered, best) and evidence(best)[1] < len(sample) / 2:
        best = ","  # A sheet of one column.
    split = sum(best in text for text in numbered)
    quoted = any(text.startswith('"') for text in sample)
    return best if quoted or split >= len(numbered) / 2 else None


def _records(numbered: Sequence[str], delimiter: str) -> int:
    """How many lines start with a short cell and the delimiter. `2,3 Jab` does not."""
    key = rf'"[^\t]{{1,20}}?"|[^\s{delimiter}]{{1,20}}+(?: ?[-–] ?\d+| or \w+)?+'
    more_numbers = r"(?! ?\d)" if delimiter == "," else ""
    record = re.compile(rf"{delimiter}*+=?(?:{key}) ?{delimiter}{more_numbers}")
    return sum(1 for text in numbered if record.match(text))


def _sample(lines: Sequence[Line]) -> list[str]:
    return [line.text for line in lines[:_SAMPLE_LINES] if line.text]
