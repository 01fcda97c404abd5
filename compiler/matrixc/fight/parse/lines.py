"""Parses one line of a card file with the grammar, and builds its statement."""

from functools import cache
from typing import NamedTuple, cast

from lark import Lark, Token, Tree, UnexpectedInput

from matrixc.core.grammar import load_grammar
from matrixc.core.source import Line, Source, Span
from matrixc.fight import effects as fx
from matrixc.fight.syntax import (
    Art,
    Copies,
    Flavour,
    Heading,
    Item,
    Kind,
    MapRow,
    MapStart,
    Mark,
    Name,
    Role,
    Rule,
    Stat,
    Statement,
    StatName,
    Symbol,
    Use,
)

STARTS = ("line", "deck_line", "map_row")

# A word has several spellings, so stats and conditions are told apart by their first two letters,
# and triggers by those of their last word.
_STATS = {
    "en": StatName.ENERGY,
    "we": StatName.WEAPON_POINTS,
    "eq": StatName.EQUIPMENT_POINTS,
    "co": StatName.COSTS,
}
_CONDITIONS = {"po": fx.Condition.POISON, "bu": fx.Condition.BURN, "pa": fx.Condition.PARALYSIS}
_TRIGGERS = {
    "hi": fx.Trigger.HIT,
    "bl": fx.Trigger.BLOCK,
    "tu": fx.Trigger.END_OF_TURN,
    "en": fx.Trigger.ENTER,
}
_QUOTES = "\"'“”‘’"
_UPWARDS = ("more", "higher", "greater", "above", "over", "least", "+", ">", "≥")
_INCLUSIVE = ("most", "least", "=", "≤", "≥")


class ParseFailure(NamedTuple):
    """The offset at which the grammar could go no further, and the terminals that it wanted."""

    offset: int
    wanted: frozenset[str]


class _ParseFailureError(Exception):
    def __init__(self, token: Token, wanted: str) -> None:
        self.failure = ParseFailure(token.start_pos or 0, frozenset({wanted}))


@cache
def parser() -> Lark:
    return load_grammar("fight", STARTS)


def read_line(line: Line, start: str = "line") -> Item | ParseFailure:
    """Parse any line but a row of a map."""
    if not line.text:
        return Item(None, "", False)
    try:
        parts, comment = _without_comment(parser().parse(line.text, start=start))
        statement = _statement(cast(Tree[Token], parts[0]), line, comment) if parts else None
    except UnexpectedInput as error:
        return _failure(error, line)
    except _ParseFailureError as error:
        return error.failure
    return Item(statement, (comment or "").rstrip(), line.text[0].isspace())


def try_line(text: str) -> Item | ParseFailure:
    """Parse text that is in no file, to see what it would mean."""
    return read_line(Line.of(Source("", [text]), 1))


def read_map_row(line: Line) -> Item | None:
    """Parse a line as a row of hexes, or return None if it is not one."""
    if not line.text.strip():
        return None
    try:
        cells, comment = _without_comment(parser().parse(line.text, start="map_row"))
    except UnexpectedInput:
        return None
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


def _failure(error: UnexpectedInput, line: Line) -> ParseFailure:
    token = getattr(error, "token", None)
    ended = token is not None and token.type == "$END"
    wanted = getattr(error, "expected", None) or getattr(error, "allowed", None) or ()
    return ParseFailure(
        len(line.text.rstrip()) if ended else error.pos_in_stream or 0, frozenset(wanted)
    )


def _statement(tree: Tree[Token], line: Line, comment: Token | None) -> Statement:
    written = line.text[: comment.start_pos if comment else None].rstrip()
    span = line.span(len(written) - len(written.lstrip()), len(written))
    tokens = cast(list[Token], tree.children)
    match tree.data:
        case "heading":
            timing = fx.Place(_word(tokens[2])) if len(tokens) > 2 else None
            return Heading(Kind(_word(tokens[0])), _name(tokens[1], line), timing, span)
        case "flavour":
            return Flavour(" ".join(tokens[0][1:].split()), span)
        case "art":
            return Art(_path(tokens[0], line), span)
        case "stat":
            return Stat(_STATS[_word(tokens[0])[:2]], int(tokens[1]), span)
        case "use":
            names = tuple(_name(token, line) for token in tokens[1:])
            return Use(Role(_word(tokens[0])), names, span)
        case "copies":
            return Copies(int(tokens[0].rstrip("xX× \t")), _name(tokens[1], line), span)
        case "map":
            return MapStart(span)
        case "hex":
            name = " ".join(tokens[1][1:-1].split()) if len(tokens) > 2 else ""
            symbol = Symbol(_symbol(tokens[0]), str(tokens[0]), _span(tokens[0], line), name)
            return Rule(_rule(cast(Tree[Token], tree.children[-1])), symbol, span)
    # Each effect has a rule of its own name, and `_effect` refuses any other.
    return Rule(_rule(tree), None, span)


def _rule(tree: Tree[Token]) -> fx.Effect:
    """Build an effect with its `if`, wherever in the line that stands."""
    if tree.data != "conditional":
        return _effect(tree)
    threshold = next(tree.find_data("threshold"))
    rest = [part for part in tree.children if part is not threshold]
    effect = _effect(cast(Tree[Token], rest[0]) if len(rest) == 1 else Tree("effect", rest))
    number, words = _number_first(cast(list[Token], threshold.children))
    or_more = any(sign in _word(words) for sign in _UPWARDS)
    inclusive = words.type == "OR_BEYOND" or any(sign in _word(words) for sign in _INCLUSIVE)
    energy = int(number) if inclusive else int(number) + (1 if or_more else -1)
    return fx.Conditional(energy, or_more, effect)


def _effect(tree: Tree[Token]) -> fx.Unconditional:
    """Build the effect that a rule of the grammar has matched."""
    tokens = cast(list[Token], tree.children)
    match tree.data:
        case "bonus":
            sign, dice, box, *target = tokens
            number = int(dice) if sign.type == "PLUS" else -int(dice)
            return fx.Bonus(fx.Box(_word(box)), number, *map(_target, target))
        case "reach":
            return fx.Range(int(tokens[0]))
        case "save":
            return _save(*tokens)
        case "shoot":
            return fx.Shoot(int(tokens[0]))
        case "win_set":
            return fx.WinSet()
        case "blocked":
            return fx.Blocked()
        case "immune":
            return fx.Immune(_CONDITIONS[_word(tokens[0])[:2]])
        case "reroll":
            dice, box = _number_first(tokens)
            return fx.Reroll(fx.Box(_word(box)), int(dice))
        case "uses":
            return fx.Uses(_count(tokens[0]))
        case "note":
            return fx.Note(" ".join(tokens[0].partition(":")[2].split()))
        case "effect":
            instant = _instant(cast(Tree[Token], tree.children[-1]))
            if len(tokens) == 1:
                return instant
            last_word = _word(tokens[0]).replace("-", " ").split()[-1]
            return fx.Triggered(_TRIGGERS[last_word[:2]], instant)
    raise NotImplementedError(f"the grammar's rule `{tree.data}` builds no effect")


def _instant(tree: Tree[Token]) -> fx.Instant:
    first, *rest = cast(list[Token], tree.children)
    match tree.data:
        case "heal":
            return fx.Heal(int(first))
        case "cure":
            return fx.Cure(_CONDITIONS[_word(first)[:2]])
        case "inflict":
            return fx.Inflict(_CONDITIONS[_word(first)[:2]], _target(rest[0]))
        case "damage":
            return fx.Damage(int(rest[0]), _target(first))
        case "push":
            return fx.Push(int(first))
        case "pull":
            return fx.Pull(int(first))
        case "draw":
            return fx.Draw(_count(first))
        case "discard":
            return fx.Discard(_count(rest[0]), _target(first))
    raise NotImplementedError(f"the grammar's rule `{tree.data}` builds no instant")


def _save(hits: Token, lowest: Token, *rest: Token) -> fx.Save:
    last = rest[-1] if rest else lowest
    if not 1 <= int(lowest) <= 6 or (last.type == "NUMBER" and int(last) != 6):
        raise _ParseFailureError(lowest, "FACES")
    return fx.Save(int(hits), int(lowest))


def _number_first(tokens: list[Token]) -> list[Token]:
    return sorted(tokens, key=lambda token: token.type != "NUMBER")


def _count(token: Token) -> int:
    """Return the number in a token. One that has none, as in `a card` or `once`, stands for 1."""
    return int("".join(filter(str.isdigit, token)) or 1)


def _word(token: Token) -> str:
    """Return a keyword in lower case."""
    # The grammar ignores case, and so accepts Turkish İ and ı, which casefold does not turn into i.
    return token.replace("İ", "i").replace("ı", "i").casefold()


def _target(token: Token) -> fx.Target:
    return fx.Target.SELF if _word(token) == "self" else fx.Target.OTHER


def _symbol(token: Token) -> str:
    capital = token.upper()
    return capital if len(capital) == 1 else str(token)


def _name(token: Token, line: Line) -> Name:
    return Name(" ".join(token.split()), _span(token, line))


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
