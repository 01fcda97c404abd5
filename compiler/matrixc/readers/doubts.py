"""Warning of text that was read, but is probably not what its author wrote."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from matrixc.core.checks import BROKEN_CELL, GUESSED_ENCODING, UNKNOWN_MARKUP, UNREADABLE
from matrixc.core.diagnostics import Diagnostic, Severity, is_allowed
from matrixc.core.document import Document
from matrixc.core.prose import counted, listed, shortened
from matrixc.core.source import Line, Source
from matrixc.core.text import printable
from matrixc.readers import formats
from matrixc.readers.normalise import LOST_LETTER, SURELY_GARBLED

# A wrong letter may look like a sign, so only spaces and ASCII punctuation end a word.
_WORD = re.compile(r"[^\s!-/:-@]+")
_COMMENT = re.compile("(?<!:)//")
_WORDS_QUOTED = 4
_WORDS_MEASURED = 200
_NOISY = 1.0
_OLD_ENCODINGS = {"cp1252": "Windows-1252", "macroman": "Mac Roman"}
_ERROR_VALUE = re.compile(r"#(?:(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|ERROR)!|NAME\?|N/A\b)|Err:5\d\d")
# Nobody types these as text, whatever the format.
_MARKUP = re.compile(
    r"""</[a-z][\w-]*+> | <br[ ]?/?> | \[/[a-z]+\] | &(?:amp|nbsp|quot|[lg]t|\#\d+);  # tags
    | \]\((?:http|\S+\.\w{3,4}\)) | \[\[[^\[\]]++\]\] | @\w+\[ | \{\{ | \{@             # links
    | (?<![\w*])(\*\*|~~|__)[^\W_][^*~_\t]*+\1                                     # emphasis
    """,
    re.VERBOSE,
)
_MARKDOWN = re.compile(
    _MARKUP.pattern
    + r"""| <[a-z][\w-]*+(?:[ ][^<>]*+)?/?> | \[\[ | \]\] | \]\( | \$\[       # tags and links
    | \{[%+=~>–.\#] | \}\} | %% | (?<![^ ])\^\d++(?!\S)          # templates, comments and weights
    | (?:\*\*|~~|\'{3})(?=\w) | (?<=\w)(?:\*\*|~~)               # emphasis
    | (?<![\w~])~\w[^~\t]*+(?<=\w)~ | \^\w++\^ | (?<=[ ])\^(?=\t|$)  # strokes, and merged cells
    """,
    re.VERBOSE,
)


def text_document(
    source: Source,
    lines: Sequence[Line],
    found: Iterable[Diagnostic] = (),
    *,
    is_markdown: bool = False,
) -> Document:
    """Return a document of the lines, with the warnings `found` and those that any text can get."""
    # In a card file, marks are part of a name or of a map.
    is_cards = formats.suffix(source.path) == ".cards"
    texts = [line for line in lines if not is_cards or line.text.lstrip().startswith(">")]
    markup = unknown_markup(texts, is_markdown)
    return without_allowed(Document(source, lines, [*found, *markup, *error_values(lines)]))


def lost_letters(lines: Sequence[Line]) -> Iterator[Diagnostic]:
    """Warn of unknown letters once for the file, since one missing font spoils many lines."""
    if affected := [line for line in lines if LOST_LETTER in line.text]:
        at = affected[0].text.index(LOST_LETTER)
        others = f", nor on {counted(len(affected) - 1, 'later line')}" if affected[1:] else ""
        found = UNREADABLE.at(
            affected[0].span(at, at + 1),
            f"the file does not say which letter stands here{others}",
            hint="its font was missing or symbolic; "
            f"import the file, and retype each `{LOST_LETTER}`",
        )
        # The tables can still be played, since a lost roll or action is an error of its own.
        yield replace(found, severity=Severity.WARNING)


def error_values(lines: Sequence[Line]) -> Iterator[Diagnostic]:
    """Warn of the errors, such as `#REF!`, that a spreadsheet wrote out in place of a cell."""
    for line in lines:
        if match := _ERROR_VALUE.search(line.text):
            yield BROKEN_CELL.at(
                line.span(*match.span()),
                f"`{match[0]}` is a spreadsheet's error, and stands in place of the cell's text",
                hint="mend the formula in the spreadsheet, or type the text here",
            )


def unknown_markup(lines: Sequence[Line], is_markdown: bool) -> Iterator[Diagnostic]:
    """Warn of the markup that is left in the lines, unless the author escaped it."""
    for line in lines:
        match = (_MARKDOWN if is_markdown else _MARKUP).search(line.text)
        is_in_comment = match and _COMMENT.search(line.text, 0, match.start())
        if match and not is_in_comment and not (is_markdown and _is_escaped(line, match)):
            yield UNKNOWN_MARKUP.at(
                line.span(*match.span()),
                f"`{shortened(match[0])}` looks like markup, but is read as part of the text",
                hint=f"delete it; to keep it as text, add `// allow: {UNKNOWN_MARKUP.code}`",
            )


def _is_escaped(line: Line, match: re.Match[str]) -> bool:
    span = line.span(*match.span())
    written = span._replace(column=max(span.column - 1, 1)).text
    return any(mark in written for mark in "\\&`")


def repairs(before: Sequence[Line], after: Sequence[Line]) -> list[str]:
    """Tell of a repair of text that may have been sound."""
    changed = [new for old, new in zip(before, after, strict=True) if old.text != new.text]
    if not changed or any(SURELY_GARBLED.search(line.text) for line in before):
        return []
    text = printable(shortened(changed[0].text.strip(), 60))
    return [f"taken for garbled text, and line {changed[0].number} was read as `{text}`"]


def with_encoding_told(document: Document, encoding: str) -> Document:
    """Say that an old encoding is a guess: in a note, or a warning if the words look like noise."""
    if encoding not in _OLD_ENCODINGS:
        return document
    from charset_normalizer.md import mess_ratio

    # The source is searched, since reading has already straightened what looks like a quote.
    unusual = [
        (Line.of(document.source, number), word)
        for number, text in enumerate(document.source.lines, 1)
        if not text.isascii()
        for word in _WORD.finditer(text)
        if not word[0].isascii() and word[0].strip("–—")
    ]
    if not unusual:
        return document
    words = list(dict.fromkeys(word[0] for _, word in unusual))[:_WORDS_MEASURED]
    sample = listed(f"`{printable(shortened(word, 20))}`" for word in words[:_WORDS_QUOTED])
    message = f"read as {_OLD_ENCODINGS[encoding]}, which gives {sample}"
    hint = "if the letters look wrong, save the file with the encoding UTF-8"
    if mess_ratio(" ".join(words), maximum_threshold=_NOISY) < _NOISY:
        return replace(document, guesses=(f"{message}; {hint}",))
    line, word = unusual[0]
    found = GUESSED_ENCODING.at(line.span(*word.span()), f"this file was {message}", hint=hint)
    return without_allowed(replace(document, diagnostics=[*document.diagnostics, found]))


def without_allowed(document: Document) -> Document:
    """Drop the warnings that an `// allow:` on any line of the document names."""
    codes = {found.code for found in document.diagnostics if found.severity is Severity.WARNING}
    allowed = {code for code in codes if is_allowed(code, (line.text for line in document.lines))}
    kept = [found for found in document.diagnostics if found.code not in allowed]
    return replace(document, diagnostics=kept)
