"""Turns a document's lines into statements, which are what the later stages work on."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from unicodedata import normalize

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.game import DEFAULT_GAME, ModeNames
from matrixc.core.rule import Amount, dice_in
from matrixc.core.source import Line
from matrixc.core.text import unescape_slashes
from matrixc.matrix.parse.lines.grammar import (
    caption_of,
    cell_extents,
    field_of,
    formula_of,
    is_divided_header,
    parse_line,
    prose_of,
    rule_line_of,
)
from matrixc.matrix.parse.lines.phrases import (
    Caption,
    Description,
    FieldWords,
    Header,
    Heading,
    PageMark,
    Phrase,
    Prose,
    Row,
    RuleLine,
    SetLabel,
)
from matrixc.matrix.syntax import CharacterSyntax, Comments, Extent, Text
from matrixc.matrix.tables import Mode
from matrixc.readers.read import as_read

_LAST_BRACKETS = re.compile(r"\((?P<words>[^()]{2,120})\)[ \t|]*$")
_HASHES = re.compile(r"^#+ \s*")
# Chinese and Japanese keyboards type digits and signs at full width.
_WIDE_ROLL = re.compile("^[０-９][０-９～－，＋：．]*")
_SLASH = re.compile(r"/(?=/(?!\s*allow\s*:))", re.IGNORECASE)


@dataclass(slots=True)
class Statement:
    """A line with its phrase and its comments. `line` has no comment and no outer spaces."""

    line: Line
    phrase: Phrase
    comments: Comments = Comments()  # noqa: RUF009
    is_indented: bool = False
    tops_page: bool = False
    follows_banner: bool = False
    is_field: bool = False
    """Whether it gives the lives or a counter, and so cannot be a name."""
    notes: tuple[Text, ...] = ()
    """Its footnotes, and what a row has in the columns that are not played."""
    faults: tuple[Diagnostic, ...] = ()
    """What the layout found wrong with it."""

    @property
    def text(self) -> str:
        return self.line.text

    @property
    def heading(self) -> Heading | None:
        return self.phrase if isinstance(self.phrase, Heading) else None

    @property
    def header(self) -> Header | None:
        return self.phrase if isinstance(self.phrase, Header) else None

    @property
    def row(self) -> Row | None:
        return self.phrase if isinstance(self.phrase, Row) else None

    @property
    def prose(self) -> Prose | None:
        return self.phrase if isinstance(self.phrase, Prose) else None

    @property
    def is_description(self) -> bool:
        return isinstance(self.phrase, Description)

    @property
    def is_free_text(self) -> bool:
        return isinstance(self.phrase, Prose | Description)

    @property
    def label(self) -> SetLabel | None:
        """The set that it names, as a heading or a one-line row does."""
        return self.phrase.label if isinstance(self.phrase, Heading | Row) else None

    @property
    def words(self) -> Prose:
        """The free text of a row, or of a line of prose. Other lines have none."""
        return self.phrase.rest if isinstance(self.phrase, Row) else self.prose or Prose()

    @property
    def ends_row(self) -> bool:
        """Whether it ends in an action, as the last line of a row does."""
        return self.words.ends_in_action(self.text) and not self.rule

    @property
    def is_roll_alone(self) -> bool:
        return self.row is not None and self.row.text_start == len(self.text)

    @property
    def unmarked(self) -> str:
        """Its text without the `#` that marks a title."""
        return _HASHES.sub("", self.text)

    @property
    def caption(self) -> Caption:
        """What it says that it is, should it stand near a name."""
        found = caption_of(self.unmarked)
        is_field = not found.kind and self.unmarked == self.text and (self.field or self.rule)
        return Caption("FIELD") if is_field else found

    @property
    def field(self) -> FieldWords | None:
        return field_of(self.text)

    @property
    def rule(self) -> RuleLine | None:
        """What it starts with, if it is a moment and brackets, or a `Rule:`."""
        may_be = self.prose and (":" in self.text or "[" in self.text) and not self.field
        found = rule_line_of(self.text) if may_be else None
        return found if found and (not found.moment or self.text[found.rest] == "[") else None

    @property
    def is_lives_in_words(self) -> bool:
        """Whether it reads as a field whose name comes last, as in `2 lives`."""
        return self.field is not None and self.field.name.end == len(self.text.rstrip("."))

    def as_text(self, text: str | None = None) -> Text:
        """Return it for the syntax tree, perhaps with other words in place of its own."""
        return Text(self.text if text is None else text, self.line.span(), self.comments)

    def as_prose(self) -> Statement:
        return replace(self, phrase=prose_of(self.text))

    def hand_over(self, character: CharacterSyntax) -> None:
        """Give its faults to its character, and its notes too unless it is a row."""
        character.notes += () if self.row else self.notes
        for found in self.faults:
            character.report(found, self.comments)

    def add_comments_above(self, comments: Iterable[str]) -> None:
        self.comments = Comments(tuple(comments)).then(self.comments)


def read_lines(
    lines: Sequence[Line], modes: ModeNames = DEFAULT_GAME.modes
) -> tuple[list[Statement], tuple[str, ...]]:
    """Return a statement for each line that has text, and the comments after the last one."""
    statements: list[Statement] = []
    waiting: list[str] = []
    tops_page = False
    for whole in lines:
        tops_page |= whole.starts_page
        above = statements[-1] if statements else None
        line = whole if whole.text == whole.text.strip() else whole.strip()
        if not line.text[:1].isascii():
            line = line.sub(_WIDE_ROLL, lambda found: normalize("NFKC", found[0]))
        line = _with_usual_modes(with_slashes_as_text(line), modes, above)
        phrase, comment_start = parse_line(line.text)
        comment = ""
        if comment_start is not None:
            comment = _as_typed(line.slice(comment_start))
            line = line.slice(0, comment_start).strip()
        if isinstance(phrase, PageMark) and phrase.is_rule:
            # Within a wrapped row, dashes are part of the text.
            phrase = prose_of(line.text) if above and above.row and not above.ends_row else None
        if phrase is None:
            waiting += [comment] if comment else []
            continue
        comments = Comments(tuple(waiting), comment)
        statements.append(Statement(line, phrase, comments, whole.text[0] == " ", tops_page))
        waiting, tops_page = [], False
    return statements, tuple(waiting)


def set_names(statements: Iterable[Statement]) -> set[str]:
    return {each.label.name for each in statements if each.label}


def formula_heading(
    text: str, heading: Heading
) -> tuple[Heading, Extent, Amount, list[Extent]] | None:
    """Read a heading again if it ends in an amount. Add its place, and those of its counters."""
    found = None if heading.dice else _LAST_BRACKETS.search(text, heading.label.end)
    formula = formula_of(found["words"]) if found else None
    if not (found and formula and dice_in(formula[0])):
        return None
    # `(2 x d6)` is two plain dice.
    if any(at.dice and at.of(text) == found[0].strip(" \t|") for at in heading.dice_in_title):
        return None
    # With plain dice in the amount's place, the grammar finds the title and any `same as`.
    where = Extent(found.start(), found.end("words") + 1)
    plain = "(d6".ljust(where.end - where.start - 1) + ")"
    read = parse_line(text[: where.start] + plain + text[where.end :]).phrase
    places = [at.moved(found.start("words")) for at in formula[1]]
    return (read, where, formula[0], places) if isinstance(read, Heading) else None


def free_text(text: str) -> str:
    """Return text as the tables hold it: single-spaced, and without its escapes."""
    return " ".join(unescape_slashes(text).replace("\\|", "|").split())


def with_slashes_as_text(line: Line) -> Line:
    """Escape the `//` in a line of cells, unless it starts a cell or follows all that matters."""
    phrase, start = parse_line(line.text) if line.is_cells and "//" in line.text else (None, None)
    if not start:
        return line
    before, rest = Statement(line.slice(0, start), phrase or Prose()), line.text[start:]
    later_cells = _SLASH.sub(" ", rest.partition("\t")[2])
    is_whole_row = before.ends_row and not prose_of(later_cells).actions
    is_done = is_whole_row or before.header or (before.heading and before.heading.dice)
    if is_done or before.text.rstrip(" ").endswith("\t") or not _SLASH.match(rest):
        return line
    return before.line.join([line.slice(start).sub(_SLASH, lambda _: "/\\")], "")


def _with_usual_modes(line: Line, modes: ModeNames, above: Statement | None) -> Line:
    """Return a header with the game's names for the kinds of match changed to the grammar's."""
    renamed = sorted(filter(modes.is_renamed, Mode), key=lambda mode: -len(modes.of(mode)))
    if not renamed:
        return line
    names = (re.escape(as_read(modes.of(mode))).replace(r"\ ", " +") for mode in renamed)
    pattern = "|".join(rf"\b(?P<{at}>{name})\b" for at, name in zip(renamed, names, strict=True))
    usual = line.sub(re.compile(pattern, re.IGNORECASE), lambda found: str(found.lastgroup).title())
    read = Statement(usual, parse_line(usual.text).phrase or PageMark())
    if (read.prose or read.row) and not read.words.actions:
        has_titles = above and above.heading and read.prose and len(cell_extents(usual.text)) > 1
        return usual if has_titles or is_divided_header(usual.text) else line
    return usual if read.header else line


def _as_typed(comment: Line) -> str:
    """Return a comment as it was before the reader straightened quotes and the like."""
    span = comment.span()
    return span.text if span.line == span.end_line and span.text.startswith("//") else comment.text
