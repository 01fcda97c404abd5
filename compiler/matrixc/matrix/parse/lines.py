"""Runs the grammar on one line, out of context, and returns a phrase.

Every position in a phrase is an offset in that line. A line that the grammar refuses is prose.
"""

from __future__ import annotations

import re
from functools import cache, lru_cache
from math import prod
from typing import Any, NamedTuple

from lark import Token, Transformer

from matrixc.core.dice import Dice, read_result
from matrixc.core.grammar import Grammar, ParseFailure
from matrixc.matrix.syntax import Roll
from matrixc.matrix.tables import Action, Effect, Gain, Mode, SendBack, Stun, Use


class ActionWords(NamedTuple):
    """Words that spell an action. They may still turn out to be part of a maneuver."""

    action: Action
    start: int
    end: int
    target: str = ""
    """The name of the set that it moves to, as written."""
    target_start: int = 0
    back: bool = False


class Extent(NamedTuple):
    """A range of offsets in a line."""

    start: int
    end: int


class DiceWords(NamedTuple):
    """Words that name dice, with any brackets around them."""

    dice: Dice | None
    """The dice, or None if they are of a kind that matrixc lacks."""
    start: int
    end: int


class Bracket(NamedTuple):
    """A bracket that spells effects. It stays text if it names a counter that is not there."""

    effects: tuple[Effect, ...]
    names: tuple[Extent, ...]
    """The place of each counter's name."""
    start: int
    end: int


class Cells(NamedTuple):
    """The actions and effects in a line's free text, and the tabs or pipes that divide it."""

    actions: tuple[ActionWords, ...]
    breaks: tuple[Extent, ...]
    brackets: tuple[Bracket, ...]


class SetLabel(NamedTuple):
    """The words `SET B` at the start of a heading or of a one-line row."""

    name: str
    where: Extent
    in_capitals: bool


class Heading(NamedTuple):
    """The line that starts a set: `SET B – SPECIALTY MOVES (2 dice)`.

    `has_mark` says whether punctuation, such as the dash, follows the set's name.
    """

    label: SetLabel
    has_mark: bool = False
    title: Extent | None = None
    dice: DiceWords | None = None
    """The plain dice that end the heading."""
    dice_in_title: tuple[DiceWords, ...] = ()
    continued: bool = False
    is_damaged: bool = False
    """Whether only its label could be read."""


class Header(NamedTuple):
    """The line of column titles: `#  If Friend  If Enemy`."""

    columns: tuple[Mode, ...]
    titles: int
    """How many column titles it has, the roll's included."""
    has_hash: bool
    dice: tuple[DiceWords, ...] = ()
    tops_table: bool = False
    """Whether it stands between a heading and the first row, or repeats a line that does."""

    @property
    def is_unmistakable(self) -> bool:
        """Whether it cannot be the words of a wrapped row, as `next move` or `roll Go to` can."""
        return self.has_hash or self.tops_table or (self.titles > 1 and bool(self.columns))


class Row(NamedTuple):
    """A line that starts with a roll, or in the one-line form with a set's label and a roll.

    `has_mark` says whether punctuation, such as a colon, follows the roll.
    """

    label: SetLabel | None
    rolls: tuple[Roll, ...]
    has_mark: bool
    text_start: int
    cells: Cells


class Description(NamedTuple):
    """A line that starts with `>`. Its text begins at `start`."""

    start: int


class PageMark(NamedTuple):
    """A page number, the banner at the top of a page, or a ruled line."""

    is_banner: bool = False
    is_rule: bool = False
    is_in_text: bool = False
    """Whether it is a number that may instead belong to the sentence around it."""


class Prose(NamedTuple):
    """Any other line. It may be a name, a note, or the rest of a wrapped row."""

    cells: Cells


Phrase = Heading | Header | Row | Description | PageMark | Prose


def ends_in_action(text: str, phrase: Row | Prose) -> bool:
    """Return whether the last words of a line spell an action."""
    actions = phrase.cells.actions
    return bool(actions) and not text[actions[-1].end :].strip(" \t|")


def is_roll_alone(text: str, phrase: Phrase) -> bool:
    """Return whether a line is a row with nothing after its roll."""
    return isinstance(phrase, Row) and phrase.text_start == len(text)


class Parsed(NamedTuple):
    """A line's phrase, and the offset of its comment if it has one."""

    phrase: Phrase | None
    """The phrase, or None if the line is blank or only a comment."""
    comment_start: int | None


class Title(NamedTuple):
    """A word or a phrase of a header. `kind` is the name of the grammar's terminal, or `dice`."""

    kind: str
    dice: DiceWords | None = None


class Caption(NamedTuple):
    """A line near a name. `kind` is the name of the grammar's terminal; `rest` follows it."""

    kind: str
    rest: str = ""


class FieldWords(NamedTuple):
    """A line that gives a name a number or two: `Lives: 2`, `2 lives`, `Rage: 0 of 2`."""

    name: Extent
    start: int
    most: int


class LoanWords(NamedTuple):
    """The words `same as Andromeda's C`, which begin at `start`."""

    start: int
    lender: Extent
    lent: Extent | None
    """The name of the lender's set, if it is given."""


STARTS = ("line", "prose", "row", "list_item", "titles", "caption", "field", "effects", "loan")

WIDE_GAP = "   "
"""This many spaces may stand between two columns."""

_ACTIONS = {
    "GO_AGAIN": Action.AGAIN,
    "OTHER_TURN": Action.PASS,
    "YOU_WIN": Action.WIN,
    "YOU_KILL": Action.KILL,
    "YOU_LOSE": Action.LOSE,
}
_COLUMNS = {"IF_FRIEND": Mode.FRIEND, "IF_ENEMY": Mode.ENEMY}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELT_OUT = {word: number for number, word in enumerate(_COUNTING, 1)} | {
    "pair": 2,
    "twelve": 12,
    "twenty": 20,
    "hundred": 100,
    "percentile": 100,
    "%": 100,
}
_NUMBERS = re.compile("|".join(["[0-9]+", *_SPELT_OUT]))
_NAMES_SIDES = re.compile("d[0-9%]|sided|percentile")
_CELL_BREAKS = (re.compile("\t"), re.compile(r"(?<!\\)\|"), re.compile("  +"))
_LIVES = re.compile("lives", re.IGNORECASE)
_DIGITS = re.compile("[0-9]+")


# Characters share most of their rows, and phrases are immutable.
@lru_cache(maxsize=4096)
def parse_line(text: str) -> Parsed:
    """Parse one line. This never fails."""
    parsed = _parser().parse(text, "line")
    if isinstance(parsed, ParseFailure):
        return _parse_prose(text)
    row = parsed.phrase
    # In `3-point landing`, the 3 is no roll.
    if isinstance(row, Row) and not row.has_mark:
        following = text[row.text_start :]
        if following[:1] not in " \t|" and not following.startswith("//"):
            return _parse_prose(text)
    return Parsed(*parsed)


def prose_of(text: str) -> Prose:
    """Parse a line that has no comment as prose, whatever else it might be."""
    phrase = _parse_prose(text).phrase
    assert isinstance(phrase, Prose)
    return phrase


def row_of(text: str) -> Row | None:
    """Parse a line as a row, even if it starts as a description does: `>=11`."""
    row: Row | None = _parse_as("row", text)
    return row


def item_start(text: str) -> int | None:
    """Return the offset of the text after a line's bullet or list number, if it has one."""
    start: int | None = _parse_as("list_item", text)
    return start


def titles_of(text: str) -> tuple[Title, ...]:
    """Parse a header, or one cell of it, in the author's own words."""
    return _parse_as("titles", text) or ()


def is_divided_header(text: str) -> bool:
    """Return whether a line has cells, of which the first is the title of a column of rolls."""
    first, *others = cell_extents(text)
    kinds = {title.kind for title in titles_of(text[slice(*first)])} if others else set()
    return bool(kinds) and kinds <= {"ROLL_TITLE", "dice"}


def cell_extents(text: str) -> list[Extent]:
    """Return a line's cells, empty ones too: between tabs, or else pipes, or else wide spaces."""
    start, end = int(text.startswith("|")), len(text) - text.endswith((" |", "\t|"))
    found = (list(pattern.finditer(text, start, end)) for pattern in _CELL_BREAKS)
    breaks = next(filter(None, found), [])
    starts, ends = [start, *(at.end() for at in breaks)], [*(at.start() for at in breaks), end]
    return list(map(Extent, starts, ends))


def caption_of(text: str) -> Caption:
    """Parse a line near a character's name. Its kind is empty if it does not say what it is."""
    return _parse_as("caption", text) or Caption("")


def field_of(text: str) -> FieldWords | None:
    field: FieldWords | None = _parse_as("field", text)
    return field


def is_lives_in_words(text: str) -> bool:
    """Return whether a line is a field whose name comes last, as in `2 lives`."""
    field = field_of(text)
    return field is not None and field.name.end == len(text.rstrip("."))


def loan_of(text: str, heading: Heading) -> LoanWords | None:
    """Return the words that end a heading's title by naming another character's set."""
    if heading.title is None or heading.is_damaged or "same" not in text.lower():
        return None
    start, end = heading.title
    loan: LoanWords | None = _parse_as("loan", " " * start + text[start:end])
    return loan


@lru_cache(maxsize=1024)
def _parse_as(rule: str, text: str) -> Any:
    """Return what one rule of the grammar makes of the text, or None if it does not fit."""
    parsed = _parser().parse(text, rule)
    return None if isinstance(parsed, ParseFailure) else parsed


@lru_cache(maxsize=1024)
def _parse_prose(text: str) -> Parsed:
    """Parse a line with the grammar's `prose` rule, which accepts any text."""
    return Parsed(*_parser().parse(text, "prose"))


@cache
def _parser() -> Grammar:
    return Grammar("matrix", STARTS, _PhraseBuilder())


def _extent(first: Token, last: Token | None = None) -> Extent:
    last = last or first
    assert first.start_pos is not None and last.end_pos is not None
    return Extent(first.start_pos, last.end_pos)


def _date(first: int, second: int, where: Extent) -> Roll:
    """Return the range that a spreadsheet turned into a date with this day and month."""
    return Roll(min(first, second), max(first, second), *where, is_date=True)


def _month(token: Token) -> int:
    name = token.lstrip("-. ")[:3]
    # Matching as the lexer does also catches the odd letters that it folds, such as a long s.
    return next(n for n, month in enumerate(_MONTHS, 1) if re.match(month, name, re.IGNORECASE))


def _dice(token: Token) -> Dice:
    """Return the dice that `2d6`, `three dice` or `one 20-sided die` stands for."""
    text = token.casefold()
    numbers = [_SPELT_OUT.get(word) or int(word) for word in _NUMBERS.findall(text)]
    sides = numbers.pop() if _NAMES_SIDES.search(text) and numbers else 6
    return Dice(prod(numbers), sides)


def _count(token: str) -> int:
    """Return the number that `3`, `three` or `a` stands for."""
    return int(token) if token.isdigit() else _SPELT_OUT.get(token.casefold(), 1)


def _bracket(token: Token) -> Bracket | None:
    """Return the effects that a bracket spells, or None if it holds other words."""
    spelt: list[tuple[Effect, Token | None]] | None = _parse_as("effects", str(token))
    if spelt is None or any(isinstance(at, Use | Gain) and not at.amount for at, _ in spelt):
        return None
    start, end = _extent(token)
    names = (_extent(name) for _, name in spelt if name)
    places = tuple(Extent(start + name.start, start + name.end) for name in names)
    return Bracket(tuple(effect for effect, _ in spelt), places, start, end)


def _label(keyword: Token, name: Token) -> SetLabel:
    return SetLabel(name.upper(), _extent(keyword, name), keyword.isupper())


class _PhraseBuilder(Transformer[Token, Parsed]):
    """Builds phrases. Lark calls the method named after each rule with that rule's parts."""

    def line(self, parts: list[Any]) -> Parsed:
        phrase, comment = parts
        return Parsed(phrase, comment and comment.start_pos)

    def prose(self, parts: list[Any]) -> Parsed:
        cells, comment = parts
        return self.line([Prose(cells), comment])

    def description(self, parts: list[Token]) -> Description:
        return Description(_extent(parts[0]).start + 1)

    def page_furniture(self, parts: list[Token]) -> PageMark:
        return PageMark(is_banner=parts[0].type == "BANNER", is_rule=parts[0].type == "RULE")

    def heading(self, parts: list[Any]) -> Heading:
        keyword, name, mark, title, final, continued = parts
        label = _label(keyword, name)
        where, in_title = title or (None, ())
        if final and final.type == "NOT_DICE":
            return Heading(label, bool(mark), where or _extent(final), is_damaged=True)
        dice = final and DiceWords(_dice(final), *_extent(final))
        return Heading(label, bool(mark), where, dice, in_title, bool(continued))

    def title(self, parts: list[Token | DiceWords]) -> tuple[Extent, tuple[DiceWords, ...]]:
        first, last = (_extent(at) if isinstance(at, Token) else at for at in (parts[0], parts[-1]))
        dice = tuple(part for part in parts if isinstance(part, DiceWords))
        return Extent(first.start, last.end), dice

    def dice(self, parts: list[Any]) -> DiceWords:
        is_known = parts[0].type == "DICE" and not parts[1]
        return DiceWords(_dice(parts[0]) if is_known else None, *_extent(*parts))

    def list_item(self, parts: list[Token]) -> int:
        return _extent(parts[1]).start

    def titles(self, parts: list[Token | DiceWords]) -> tuple[Title, ...]:
        return tuple(Title(at.type) if isinstance(at, Token) else Title("dice", at) for at in parts)

    def caption(self, parts: list[Token]) -> Caption:
        return Caption(parts[0].type, *map(str, parts[1:]))

    def field(self, parts: list[Any]) -> FieldWords:
        _, name, start, most = parts
        return FieldWords(_extent(name), _count(start), _count(most or start))

    def lives(self, parts: list[Any]) -> FieldWords:
        words = parts[1]
        name, number = _LIVES.search(words), _NUMBERS.search(words.casefold())
        assert name and number
        where = Extent(words.start_pos + name.start(), words.start_pos + name.end())
        return FieldWords(where, _count(number[0]), _count(number[0]))

    def effects(self, parts: list[Any]) -> list[Any]:
        return parts

    def change(self, parts: list[Any]) -> tuple[Effect, Token]:
        verb, amount, name = parts
        return (Use if verb.type == "USE" else Gain)(_count(amount or "1"), str(name)), name

    def change_after_name(self, parts: list[Token]) -> tuple[Effect, Token]:
        name, change = parts
        return (Gain if change[0] == "+" else Use)(int(change[1:]), str(name)), name

    def send_back(self, _: list[Token]) -> tuple[Effect, None]:
        return SendBack(), None

    def stun(self, _: list[Token]) -> tuple[Effect, None]:
        return Stun(), None

    def loan(self, parts: list[Any]) -> LoanWords:
        same_as, before, lender, after = parts[-4:]
        lent = None
        if words := before or (after if after and " " in after else None):
            name = list(re.finditer(r"\w+", words))[1 if before else -1]
            lent = Extent(words.start_pos + name.start(), words.start_pos + name.end())
        return LoanWords(same_as.start_pos, _extent(lender), lent)

    def header(self, titles: list[Token]) -> Header:
        columns = tuple(_COLUMNS[title.type] for title in titles if title.type in _COLUMNS)
        return Header(columns, len(titles), titles[0].type == "HASH")

    def row(self, parts: list[Any], label: SetLabel | None = None) -> Row:
        rolls, mark, cells = parts
        return Row(label, rolls, bool(mark), mark.end_pos if mark else rolls[-1].end, cells)

    def named_row(self, parts: list[Any]) -> Row:
        return self.row(parts[2:], _label(*parts[:2]))

    def rolls(self, rolls: list[Roll]) -> tuple[Roll, ...]:
        return tuple(rolls)

    def one_result(self, parts: list[Token]) -> Roll:
        return self.between(parts)

    def between(self, parts: list[Token]) -> Roll:
        return Roll(read_result(parts[0]), read_result(parts[-1]), *_extent(parts[0], parts[-1]))

    def at_least(self, parts: list[Token]) -> Roll:
        return Roll(read_result(parts[0]), None, *_extent(*parts))

    def at_most(self, parts: list[Token]) -> Roll:
        return Roll(None, read_result(parts[0]), *_extent(*parts))

    def bounded(self, parts: list[Token]) -> Roll:
        sign, number = parts[0], read_result(parts[1])
        if sign[0] in ">≥⩾≧":
            return Roll(number + (sign == ">"), None, *_extent(*parts))
        return Roll(None, number - (sign == "<"), *_extent(*parts))

    def day_and_month(self, parts: list[Token]) -> Roll:
        return _date(int(parts[0]), _month(parts[1]), _extent(*parts))

    def month_and_day(self, parts: list[Token]) -> Roll:
        return _date(_month(parts[0]), int(parts[1]), _extent(*parts))

    def numeric_date(self, parts: list[Token]) -> Roll:
        first, second, _year = map(int, _DIGITS.findall(parts[0]))
        return _date(first, second, _extent(*parts))

    def iso_date(self, parts: list[Token]) -> Roll:
        _year, month, day, *_ = map(int, _DIGITS.findall(parts[0]))
        return _date(month, day, _extent(*parts))

    def cells(self, parts: list[Token | ActionWords]) -> Cells:
        tokens = [part for part in parts if isinstance(part, Token)]
        return Cells(
            tuple(part for part in parts if isinstance(part, ActionWords)),
            tuple(_extent(token) for token in tokens if token.type == "CELL_BREAK"),
            tuple(filter(None, (_bracket(token) for token in tokens if token.type == "BRACKET"))),
        )

    def move(self, parts: list[Any]) -> ActionWords:
        verb, name, and_pass, stop = parts
        action = Action.PASS if and_pass else Action.GOTO
        where = _extent(verb, stop or and_pass or name)
        return ActionWords(action, *where, str(name), name.start_pos, back=verb[0] in "Bb")

    def stay(self, parts: list[Token]) -> ActionWords:
        return ActionWords(_ACTIONS[parts[0].type], *_extent(*parts))
