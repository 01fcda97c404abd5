"""Parses one line of a card file with the grammar, and builds its statement."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import pairwise
from typing import TypeVar, cast

from lark import Token, Tree

from matrixc.core.grammar import Grammar, ParseFailure
from matrixc.core.rule import Who
from matrixc.core.source import Line, Source, Span
from matrixc.fight import effects as fx
from matrixc.fight.parse.names import as_typed, extent
from matrixc.fight.syntax import (
    Art,
    Copies,
    EffectLine,
    Flavour,
    Ground,
    Heading,
    Item,
    Kind,
    MapRow,
    MapStart,
    Mark,
    Name,
    Role,
    Stat,
    Statement,
    StatName,
    Symbol,
    Timing,
    Use,
)
from matrixc.fight.verbs.table import VERBS
from matrixc.fight.verbs.verb import Verb

STARTS = ("line", "deck_line", "map_row")

# What each terminal stands for. A word has several spellings, and its terminal has one name.
_STATS = {stat.name: stat for stat in StatName}
_TIMINGS = {timing.name: timing for timing in fx.TIMINGS}
_BOXES = {box.name: box for box in fx.Box}
_CONDITIONS = {**{each.name: each for each in fx.Condition}, "FIRE": fx.Condition.BURN}
_MOMENTS = {
    "ON_HIT": fx.Moment.HIT,
    "ON_BLOCK": fx.Moment.BLOCK,
    "AT_END": fx.Moment.END_OF_TURN,
    "ON_ENTER": fx.Moment.ENTER,
}
# Whether a bound holds upwards, and how far its last value is from the number that is written.
_BOUNDS = {
    **dict.fromkeys(("OR_LESS", "AT_MOST"), (False, 0)),
    **dict.fromkeys(("OR_MORE", "AT_LEAST"), (True, 0)),
    "BELOW": (False, -1),
    "ABOVE": (True, 1),
}
_NUMBERS = ("NUMBER", "NUMBER_WORD", "D6", "COUNTED_USES")
_LESS = ("MINUS", "LOSE", "FEWER")
_COUNTING = "one two three four five six seven eight nine ten eleven twelve"
_NUMBER_WORDS = {
    **{word: number for number, word in enumerate(_COUNTING.split(), start=1)},
    **dict.fromkeys(("a", "an", "single", "once"), 1),
    "twice": 2,
}
_QUOTES = "\"'“”‘’"

T = TypeVar("T")


class _ParseFailureError(Exception):
    def __init__(self, token: Token, wanted: str) -> None:
        self.failure = ParseFailure(token.start_pos or 0, lambda: {wanted})


@cache
def parser() -> Grammar:
    return Grammar("fight", STARTS)


def read_line(line: Line, start: str = "line") -> Item | ParseFailure:
    """Parse any line but a row of a map."""
    if not line.text:
        return Item(None, "", False)
    parsed = _parse(line.text, start)
    if isinstance(parsed, ParseFailure):
        return parsed
    parts, comment = _without_comment(parsed)
    try:
        trees = _separated(cast(Tree[Token], parts[0])) if parts else []
        statements = [_statement(tree, line, comment) for tree in trees]
    except _ParseFailureError as error:
        return error.failure
    first, more = next(iter(statements), None), cast(list[EffectLine], statements[1:])
    return Item(first, (comment or "").rstrip(), line.text[0].isspace(), tuple(more))


def _separated(tree: Tree[Token]) -> list[Tree[Token]]:
    """Return the tree of each statement on a line, with any uses last."""
    if tree.data != "several":
        return [tree]
    trees = cast(list[Tree[Token]], tree.children)
    others = [token for token in _tokens(tree) if token.type == "OTHER"]
    # In `the enemy takes 1 damage and loses 1 block`, one word stands for both.
    are_named = all({"SELF", "OTHER"} & {each.type for each in _tokens(part)} for part in trees)
    if others and not are_named and all(part.data != "uses" for part in trees):
        raise _ParseFailureError(others[0], "OWN_LINES")
    return sorted(trees, key=lambda part: part.data == "uses")


def try_line(text: str) -> Item | ParseFailure:
    """Parse text that is in no file, to see what it would mean."""
    return read_line(Line.of(Source("", [text]), 1))


def read_map_row(line: Line) -> Item | None:
    """Parse a line as a row of hexes, or return None if it is not one."""
    if not line.text.strip() or isinstance(parsed := _parse(line.text, "map_row"), ParseFailure):
        return None
    cells, comment = _without_comment(parsed)
    marks = tuple(
        Mark(_symbol(cell), cell.start_pos or 0, _span(cell, line))
        for cell in cast(list[Token], cells)
    )
    row = MapRow(marks, line.text[: marks[-1].offset + 1], marks[0].span.to(marks[-1].span))
    return Item(row, (comment or "").rstrip(), True)


def _without_comment(tree: Tree[Token]) -> tuple[list[Token | Tree[Token]], Token | None]:
    parts = tree.children
    if parts and isinstance(last := parts[-1], Token) and last.type == "COMMENT":
        return parts[:-1], last
    return parts, None


# Cards share many of their lines, and a keystroke changes only one.
@lru_cache(maxsize=4096)
def _parse(text: str, start: str) -> Tree[Token] | ParseFailure:
    parsed: Tree[Token] | ParseFailure = parser().parse(text, start)
    return parsed


def _statement(tree: Tree[Token], line: Line, comment: Token | None) -> Statement:
    written = line.text[: comment.start_pos if comment else None].rstrip()
    span = line.span(len(written) - len(written.lstrip()), len(written))
    tokens = cast(list[Token], tree.children)
    match tree.data:
        case "heading":
            timing = _meaning(tree, _TIMINGS) if len(tokens) > 2 else None
            named = _name(tokens[0], tokens[1], line)
            typed = as_typed(line.text, tokens[0].end_pos or 0, named.span.text)
            return Heading(Kind(_word(tokens[0])), named, timing, span, typed)
        case "timing":
            return Timing(_meaning(tree, _TIMINGS), span)
        case "flavour":
            return Flavour(" ".join(tokens[0][1:].split()), span)
        case "art":
            return _art(tree, line, span)
        case "stat":
            return Stat(_meaning(tree, _STATS), _number(tree), span)
        case "use":
            names = tuple(_name(before, token, line) for before, token in pairwise(tokens))
            return Use(Role(_word(tokens[0])), names, span)
        case "copies":
            return Copies(int(tokens[0].rstrip("xX× \t")), _name(tokens[0], tokens[1], line), span)
        case "counted":
            named = Name(" ".join(tokens[0].split()), _span(tokens[0], line))
            return Copies(int(tokens[1][1:]), named, span)
        case "map":
            return MapStart(span)
        case "hex":
            name = _terrain_name(tokens[1]) if isinstance(tokens[1], Token) else ""
            symbol = Symbol(_symbol(tokens[0]), str(tokens[0]), _span(tokens[0], line), name)
            body = tree.children[-1]
            if isinstance(body, Token):
                inside = line.slice((body.start_pos or 0) + 1, (body.end_pos or 0) - 1).strip()
                return Ground(symbol, Name(name, inside.span() if body[0] == "(" else span), span)
            if body.data == "art":
                return _art(body, line, span)._replace(hex=symbol)
            return EffectLine(_effect(body), symbol, span)
    return EffectLine(_effect(tree), None, span)


def _art(tree: Tree[Token], line: Line, span: Span) -> Art:
    *icon, written = _tokens(tree)
    named = _path(written, line)
    if icon:
        return Art(named._replace(text=named.text.casefold().rstrip(".")), span, "icon")
    return Art(named, span)


def _effect(tree: Tree[Token]) -> fx.Effect:
    """Build an effect with its trigger and its `if`, wherever in the line those stand."""
    branches = cast(list[Tree[Token]], tree.children) if tree.data == "effect" else [tree]
    by_rule = {branch.data: branch for branch in branches}
    trigger, threshold = by_rule.pop("trigger", None), by_rule.pop("threshold", None)
    (step,) = by_rule.values()
    verb = VERBS[step.data]
    effect = verb(*(_part(step, verb, key) for key in verb.parts))
    if _target(step, verb.who) is not effect.step.who:
        raise _ParseFailureError(_tokens(step)[0], "OWN_HEAL")
    if trigger:
        if not verb.is_instant:
            raise _ParseFailureError(_tokens(step)[0], "INSTANT")
        effect = effect.at(_meaning(trigger, _MOMENTS))
    if threshold:
        or_more, offset = _meaning(threshold, _BOUNDS)
        effect = effect.if_energy(_number(threshold) + offset, or_more)
    return effect


def _part(step: Tree[Token], verb: Verb, key: str) -> object:
    """Read one of a verb's parts from its words, which may be in any order."""
    match key:
        case "box":
            return _meaning(step, _BOXES)
        case "condition":
            return _meaning(step, _CONDITIONS)
        case "target":
            return _target(step, verb.who)
        case "lowest":
            return _lowest_face(next(step.find_data("faces")))
        case "text":
            return " ".join(re.split("[-:–—]", _tokens(step)[0], maxsplit=1)[1].split())
    is_negative = verb.is_signed and any(each.type in _LESS for each in _tokens(step))
    return -_number(step) if is_negative else _number(step)


def _target(step: Tree[Token], usual: Who) -> Who:
    said = {token.type for token in _tokens(step)}
    unnamed = Who.OTHER if "DEAL" in said else usual
    return next((who for who in Who if who.name in said), unnamed)


def _lowest_face(faces: Tree[Token]) -> int:
    """Return the lowest face that saves. The faces must run from there up to 6."""
    tokens = _tokens(faces)
    said = {token.type for token in tokens}
    lowest, *higher = (int(token) for token in tokens if token.type == "NUMBER")
    expected = [6] if said & {"DASH", "THROUGH"} else list(range(min(lowest, 6) + 1, 7))
    if not 1 <= lowest <= 6 or ("OR_MORE" not in said and higher != expected):
        raise _ParseFailureError(tokens[0], "FACES")
    return lowest


def _tokens(tree: Tree[Token]) -> list[Token]:
    return list(tree.scan_values(lambda value: isinstance(value, Token)))


def _meaning(tree: Tree[Token], meanings: Mapping[str, T]) -> T:
    """Return the meaning of the first token in `tree` that has one in `meanings`."""
    return next(meanings[token.type] for token in _tokens(tree) if token.type in meanings)


def _number(tree: Tree[Token]) -> int:
    """Return the first number in `tree`, whether it is in figures or in words."""
    token = next(token for token in _tokens(tree) if token.type in _NUMBERS)
    first = re.findall("[0-9]+|[a-z]+", _word(token))[0]
    return _NUMBER_WORDS.get(first) or int(first)


def _word(token: Token) -> str:
    """Return a keyword in lower case."""
    # The grammar ignores case, and so accepts Turkish İ and ı, which casefold does not turn into i.
    return token.replace("İ", "i").replace("ı", "i").casefold()


def _symbol(token: Token) -> str:
    capital = token.upper()
    return capital if len(capital) == 1 else str(token)


def _name(before: Token, token: Token, line: Line) -> Name:
    at = token.start_pos or 0
    listed = token.type == "LISTED_NAME"
    start, end = extent(line.text, before.end_pos or 0, at, at + len(token), listed=listed)
    return Name(" ".join(line.text[start:end].split()), line.span(start, end))


def _terrain_name(token: Token) -> str:
    """Return the name in `(Deep water)` or in `is Deep water`."""
    return " ".join(token[1:-1].split() if token[0] == "(" else token.split()[1:])


def _path(token: Token, line: Line) -> Name:
    text = token.rstrip()
    if text[0] in _QUOTES and text[-1] in _QUOTES:
        text = text.strip(_QUOTES + " \t")
    start = line.text.index(text, token.start_pos)
    span = line.span(start, start + len(text))
    # The line has had its curly quotes and the like made plain, but a file's name has not.
    return Name(span.text, span)


def _span(token: Token, line: Line) -> Span:
    return line.span(token.start_pos or 0, token.end_pos)
