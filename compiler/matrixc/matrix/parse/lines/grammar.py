"""Runs the grammar on a text, out of context. A line that the grammar refuses is prose."""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

from lark import Token, v_args

from matrixc.core.amounts import with_amounts
from matrixc.core.dice import read_result
from matrixc.core.grammar import Grammar, ParseFailure
from matrixc.core.rule import Amount
from matrixc.core.source import Line
from matrixc.matrix.effects import Action, Moment, Verb
from matrixc.matrix.parse.lines.brackets import Bracket, BracketBuilder, Places, extent
from matrixc.matrix.parse.lines.numbers import read_count, read_date, read_dice
from matrixc.matrix.parse.lines.phrases import (
    ActionWords,
    Caption,
    Description,
    DiceWords,
    FieldWords,
    Header,
    Heading,
    LoanWords,
    PageMark,
    Phrase,
    Prose,
    Row,
    RuleLine,
    SetLabel,
    Titles,
)
from matrixc.matrix.syntax import Extent, Roll
from matrixc.matrix.tables import Mode

STARTS: tuple[str, ...] = (
    "line",
    "prose",
    "row",
    "list_item",
    "titles",
    "caption",
    "field",
    "loan",
)
STARTS += ("rule_line", "bracket", "amount")

MOST_COLUMNS = 20

_ACTIONS = {
    "GO_AGAIN": Action.AGAIN,
    "OTHER_TURN": Action.PASS,
    "YOU_WIN": Action.WIN,
    "YOU_KILL": Action.KILL,
    "YOU_LOSE": Action.LOSE,
    "DRAW": Action.DRAW,
    "OTHERS_SET": Action.OTHERS_SET,
}
_REWORDED = {"END_TURN": Action.PASS, "ROLL_AGAIN": Action.AGAIN}
_GUARD = re.compile(r"\[ *(if\b.*|otherwise\b.*|(you +)?may *):", re.IGNORECASE)
_COLUMNS = {"IF_FRIEND": Mode.FRIEND, "IF_ENEMY": Mode.ENEMY}
_CELL_BREAKS = (re.compile("\t"), re.compile(r"(?<!\\)\|"), re.compile("  +"))
_AFTER_ROLL = re.compile(r"[ \t|]|//|$")


class Parsed(NamedTuple):
    phrase: Phrase | None
    """The phrase, or None if the line is blank or only a comment."""
    comment_start: int | None


def parse_line(text: str) -> Parsed:
    """Parse one line. This never fails."""
    parsed: Parsed = _parse("line", text) or _parse("prose", text)
    match parsed.phrase:
        case Row(has_mark=False) as row if not _AFTER_ROLL.match(text, row.text_start):
            parsed = _parse("prose", text)  # In `3-point landing`, the 3 is no roll.
        case Heading(title=Extent() as title, is_damaged=False) as heading if (
            "same" in text.lower()
        ):
            loan = _parse("loan", " " * title.start + title.of(text))
            parsed = parsed._replace(phrase=heading._replace(loan=loan))
    return parsed


def prose_of(text: str) -> Prose:
    """Parse a line as prose, whatever else it might be."""
    prose: Prose = _parse("prose", text).phrase
    return prose


def ends_in_action(text: str) -> bool:
    return prose_of(text).ends_in_action(text)


def row_of(text: str) -> Row | None:
    """Parse a line as a row, even if it starts as a description does: `>=11`."""
    return _parse("row", text) or None


def item_start(text: str) -> int:
    """Return the offset of the text after any bullet or list number."""
    return _parse("list_item", text) or 0


def titles_of(text: str) -> Titles:
    return _parse("titles", text) or Titles()


def caption_of(text: str) -> Caption:
    return _parse("caption", text) or Caption()


def field_of(text: str) -> FieldWords | None:
    return _parse("field", text) or None


def rule_line_of(text: str) -> RuleLine | None:
    return _parse("rule_line", text) or None


def formula_of(text: str) -> tuple[Amount, tuple[Extent, ...]] | None:
    """Return the amount that a text is, and the places of the counters that it names."""
    tokens: list[Token] = []
    amount = _grammar().parse(text, "amount", tokens)
    return None if isinstance(amount, ParseFailure) else (amount, Places.of(tokens).counters)


@lru_cache(maxsize=4096)
def bracket_of(text: str) -> Bracket | None:
    """Read a text in square brackets, unless it neither spells effects nor opens as a guard."""
    if with_guard_first(text):
        return Bracket(0, len(text), None, Places())
    tokens: list[Token] = []
    rule = _grammar().parse(text, "bracket", tokens)
    if isinstance(rule, ParseFailure):
        return Bracket(0, len(text), None, Places(), rule.offset) if _GUARD.match(text) else None
    places = Places.of(tokens, rule)
    does_nothing = any(x.counter and x.verb is not Verb.SET and x.amount == 0 for x in rule.steps)
    return None if does_nothing and not places.guard else Bracket(0, len(text), rule, places)


def with_guard_first(text: str) -> str:
    """Return `[YOU WIN if doubles]` as it must be written, or else no text."""
    steps, found, condition = text[1:-1].partition(" if ")
    meant = f"[if {condition}: {steps.rstrip(', ')}]"
    is_inverted = found and ":" not in text and _parse("bracket", f"[{steps.rstrip(', ')}]")
    return meant if is_inverted and _parse("bracket", meant) else ""


def cell_extents(text: str) -> list[Extent]:
    """Return a line's cells, empty ones too: between tabs, or else pipes, or else wide spaces."""
    start, end = int(text.startswith("|")), len(text) - text.endswith((" |", "\t|"))
    found = (list(pattern.finditer(text, start, end)) for pattern in _CELL_BREAKS)
    breaks = next(filter(None, found), [])
    starts, ends = [start, *(at.end() for at in breaks)], [*(at.start() for at in breaks), end]
    return list(map(Extent, starts, ends))


def cells_of(line: Line) -> list[Line]:
    return [at.slice(line).strip() for at in cell_extents(line.text)[: MOST_COLUMNS + 1]]


def is_roll(text: str) -> bool:
    row = row_of(text)
    return row is not None and row.text_start == len(text)


def is_divided_header(text: str) -> bool:
    """Return whether a line has cells, of which the first is the title of a column of rolls."""
    first, *others = cell_extents(text)
    kinds = set(titles_of(first.of(text)).kinds if others else ())
    return bool(kinds) and kinds <= {"ROLL_TITLE", "WEIGHT_TITLE", "dice"}


# Characters share most of their rows, and a keystroke changes only one line.
@lru_cache(maxsize=8192)
def _parse(start: str, text: str) -> Any:
    """Return what one rule of the grammar makes of the text, or None if it does not fit."""
    parsed = _grammar().parse(text, start)
    return None if isinstance(parsed, ParseFailure) else parsed


@cache
def _grammar() -> Grammar:
    return Grammar("matrix", STARTS, with_amounts(_PhraseBuilder()))


def _label(keyword: Token, name: Token) -> SetLabel:
    return SetLabel(*extent(keyword, name), name.upper(), keyword.isupper())


def _within(token: Token, found: re.Match[str]) -> Extent:
    return Extent(*found.span()).moved(extent(token)[0])


@v_args(inline=True)
class _PhraseBuilder(BracketBuilder):
    def line(self, phrase: Phrase | None, comment: Token | None) -> Parsed:
        return Parsed(phrase, comment.start_pos if comment else None)

    def description(self, _: Token) -> Description:
        return Description()

    def page_mark(self, words: Token) -> PageMark:
        return PageMark(is_banner=words.type == "BANNER", is_rule=words.type == "RULE")

    def heading(self, keyword: Token, name: Token, mark: Token | None, *parts: Any) -> Heading:
        title, final, continued = parts
        label, (where, in_title) = _label(keyword, name), title or (None, ())
        if final and final.type == "NOT_DICE":
            return Heading(label, bool(mark), where or Extent(*extent(final)), is_damaged=True)
        dice = final and DiceWords(*extent(final), read_dice(final))
        return Heading(label, bool(mark or not title), where, dice, in_title, bool(continued))

    def title(self, *parts: Token | DiceWords) -> tuple[Extent, tuple[DiceWords, ...]]:
        places = [Extent(*extent(at)) if isinstance(at, Token) else at for at in parts]
        return Extent(places[0].start, places[-1].end), self.titles(*parts).dice

    def dice(self, words: Token, modifier: Token | None = None) -> DiceWords:
        is_plain = words.type == "DICE" and not modifier
        return DiceWords(*extent(words, modifier), read_dice(words) if is_plain else None)

    def loan(self, *parts: Any) -> LoanWords:
        same_as, set_of, lender, lent = parts[-4:]
        last, name = Extent(*extent(lender)), ""
        if words := set_of or (lent if lent and " " in lent else None):
            found = list(re.finditer(r"\w+", words))[1 if set_of else -1]
            last, name = last if set_of else _within(words, found), found[0].upper()
        return LoanWords(same_as.start_pos, last.end, Extent(*extent(lender)), name)

    def header(self, *titles: Token) -> Header:
        columns = tuple(_COLUMNS[title.type] for title in titles if title.type in _COLUMNS)
        return Header(columns, len(titles), titles[0].type == "HASH")

    def titles(self, *parts: Token | DiceWords) -> Titles:
        kinds = tuple(at.type if isinstance(at, Token) else "dice" for at in parts)
        return Titles(kinds, tuple(at for at in parts if isinstance(at, DiceWords)))

    def list_item(self, _: Token, rest: Token) -> int | None:
        return rest.start_pos

    def caption(self, label: Token, rest: str = "") -> Caption:
        return Caption(label.type, str(rest))

    def field(self, _: Token | None, name: Token, *parts: Any) -> FieldWords:
        start, most, *endings = parts
        ends = dict(endings)
        numbers = read_count(start), read_count(most or start)
        return FieldWords(Extent(*extent(name)), *numbers, ends.get(True), ends.get(False))

    def ending(self, words: Token, amount: Token) -> tuple[bool, int]:
        return words.type == "WINS_AT", read_count(amount)

    def rule_line(self, _: Token | None, words: Token, rest: Token) -> RuleLine:
        moment = None if words.type == "FOR_PEOPLE" else Moment[words.type]
        return RuleLine(moment, Extent(*extent(words)), extent(rest)[0])

    def lives(self, _: Token | None, words: Token) -> FieldWords:
        (name,) = re.finditer("lives", words, re.IGNORECASE)
        return FieldWords(_within(words, name), read_count(words), read_count(words))

    def row(self, *parts: Any) -> Row:
        *rolls, mark, rest = parts
        return Row(None, tuple(rolls), bool(mark), mark.end_pos if mark else rolls[-1].end, rest)

    def named_row(self, keyword: Token, name: Token, *parts: Any) -> Row:
        return self.row(*parts)._replace(label=_label(keyword, name))

    def between(self, low: Token, high: Token | None) -> Roll:
        return Roll(read_result(low), read_result(high or low), *extent(low, high))

    def open_ended(self, number: Token, words: Token) -> Roll:
        result, where = read_result(number), extent(number, words)
        return Roll(result, None, *where) if words.type == "OR_MORE" else Roll(None, result, *where)

    def bounded(self, sign: Token, number: Token) -> Roll:
        if sign[0] in ">≥⩾≧":
            return Roll(read_result(number) + (sign == ">"), None, *extent(sign, number))
        return Roll(None, read_result(number) - (sign == "<"), *extent(sign, number))

    def date(self, *parts: Token) -> Roll:
        """Return the range that a spreadsheet turned into a date with this day and month."""
        numbers = read_date(" ".join(parts))
        low, high = sorted(numbers[1:3] if parts[0].type == "ISO_DATE" else numbers[:2])
        return Roll(low, high, *extent(*parts), is_date=True)

    def text(self, *parts: Token | ActionWords) -> Prose:
        actions, brackets, breaks = [], [], []
        for part in parts:
            if isinstance(part, ActionWords):
                actions.append(part)
            elif part.type == "CELL_BREAK":
                breaks.append(Extent(*extent(part)))
            elif part.type == "BRACKET" and (bracket := bracket_of(str(part))):
                brackets.append(bracket.moved(extent(part)[0]))
        return Prose(tuple(actions), tuple(brackets), tuple(breaks))

    def move(
        self, verb: Token, name: Token, passes: Token | None, stop: Token | None
    ) -> ActionWords:
        action, where = Action.PASS if passes else Action.GOTO, extent(verb, stop or passes or name)
        back, is_reworded = verb[0] in "Bb", verb.type == "TURN_TO"
        return ActionWords(
            *where, action, str(name), extent(name)[0], back, is_reworded=is_reworded
        )

    def stay(self, words: Token, stop: Token | None) -> ActionWords:
        action = _REWORDED.get(words.type) or _ACTIONS[words.type]
        return ActionWords(*extent(words, stop), action, is_reworded=words.type in _REWORDED)

    def lone_effect(self, words: Token, stop: Token | None) -> ActionWords:
        return ActionWords(*extent(words, stop), Action.PASS, effect=self.plain_effect(words))
