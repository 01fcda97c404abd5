"""Says what each part of a card file was understood as. A line that is not played stays plain.

The syntax tree says which lines count. It has no places for their words, which the lexer gives.
"""

from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from lark import Token, Tree

from matrixc.core.diagnostics import Severity
from matrixc.core.grammar import ParseFailure
from matrixc.core.ide import Highlight, Highlighter, HighlightKind
from matrixc.core.source import Line, Span
from matrixc.core.text import DASHES
from matrixc.fight.arena import START_ZONES
from matrixc.fight.compile import CompiledCards
from matrixc.fight.parse.clauses import parse_clause
from matrixc.fight.parse.composed import FIELD, TEXT_LINE, Layout
from matrixc.fight.parse.lines import parser, read_line
from matrixc.fight.syntax import (
    CardFile,
    Copies,
    Definition,
    EffectLine,
    Heading,
    MapRow,
    Statement,
    Unread,
    headings_for,
)
from matrixc.fight.verbs.modifiers import COUNTER

# What the words of each rule of the grammar are. Those of any other rule are an effect.
_RULES: dict[str, HighlightKind | None] = {
    **dict.fromkeys(("heading", "timing", "use", "map"), "keyword"),
    **dict.fromkeys(("stat", "art"), "field"),
    "flavour": "text",
    "copies": "number",
    "counted": "number",
}
# The exceptions, in any rule. Only the syntax tree knows what a name or a hex stands for.
_TERMINALS: dict[str, HighlightKind | None] = {
    **dict.fromkeys(("KIND", "ACTION"), "heading"),
    **dict.fromkeys(("SYMBOL", "HEX_NAME"), "name"),
    **dict.fromkeys(("_HEX", "_ABILITY"), "keyword"),
    **dict.fromkeys(("NAME", "ACTION_NAME", "LISTED_NAME", "CELL", "_AND", "_THEN"), None),
    "PATH": "text",
    "COMMENT": "comment",
}
_NUMBERS = ("NUMBER", "NUMBER_WORD")


class _Words(NamedTuple):
    kind: HighlightKind | None
    start: int
    end: int


def highlight(file: CardFile, cards: CompiledCards) -> Iterable[Highlight]:
    marks = Highlighter(file.document.source)
    refused = {found.span for found in cards.diagnostics if found.severity is Severity.ERROR}
    misread = {found.line for found in file.diagnostics}
    misread |= {label.span.line for found in file.diagnostics for label in found.related}
    for line, card, statement in _in_context(file):
        # A heading that is still being typed has its keyword, and no more.
        is_heading = isinstance(statement, Heading) or (statement is not None and not card)
        is_played = card and line.number not in misread and _fits(statement, card, refused)
        if is_played or is_heading or "//" in line.text:
            is_composed = isinstance(statement, EffectLine) and _is_composed(line, statement)
            words = _clauses(line.text) if is_composed else _words(line.text, _start(statement))
            for kind, start, end in words:
                if is_played or kind == "comment" or (is_heading and kind == "heading"):
                    marks.mark_in(kind, line, start, end)
    for card in file.definitions:
        if card.heading.span.line not in misread:
            marks.mark("name", card.name.span)
        for reference in filter(cards.resolve, card.references):
            marks.mark("reference", reference.name.span)
        _map(marks, card)
    return marks.highlights()


def _in_context(file: CardFile) -> Iterator[tuple[Line, Definition | None, Statement | None]]:
    """Yield each line that has text, with the definition that it belongs to and its statement."""
    found: dict[int, tuple[Definition | None, Statement]] = {
        item.statement.span.line: (card, item.statement)
        for card in file.definitions
        for item in card.items
        if item.statement
    }
    found |= {lost.span.line: (None, lost) for lost in file.lost_headings}
    card = None
    for line in file.document.lines:
        if line.text:
            # The line that gives an Action's timing has no statement of its own.
            card, statement = found.get(line.number, (card, None))
            yield line, card, statement


def _fits(statement: Statement | None, card: Definition, refused: Container[Span]) -> bool:
    if statement is None or isinstance(statement, Heading):
        return True
    is_sound = not isinstance(statement, Unread) and statement.span not in refused
    return is_sound and card.kind in headings_for(statement)


def _is_composed(line: Line, rule: EffectLine) -> bool:
    return rule.effect.verb is COUNTER or isinstance(read_line(line), ParseFailure)


@lru_cache(maxsize=4096)
def _clauses(text: str) -> tuple[_Words, ...]:
    """Return the runs of words in a composed line."""
    layout = Layout.of(text)
    head = _words(f"{text[: layout.start]} blocked", "line")[:-1]
    comment = _Words("comment", len(text) - len(layout.comment), len(text))
    if field := FIELD.fullmatch(layout.text):
        body = [_Words("field", *field.span(1)), _Words("number", field.start(2), len(layout.text))]
    elif words := TEXT_LINE.fullmatch(layout.text, layout.start):
        body = [_Words("keyword", *words.span(1)), _Words("text", *words.span(2))]
    else:
        body = [_Words(_role(text[start:end]), start, end) for start, end in layout.clauses()]
    return (*head, *body, *[comment] * bool(layout.comment))


def _role(clause: str) -> HighlightKind:
    tree = parse_clause(clause)
    is_opening = isinstance(tree, Tree) and tree.data in ("moment", "stay", "gate")
    return "keyword" if is_opening else "effect"


def _start(statement: Statement | None) -> str:
    """Return the rule of the grammar by which a statement was read."""
    if isinstance(statement, MapRow):
        return "map_row"
    return "deck_line" if isinstance(statement, Copies) else "line"


def _map(marks: Highlighter, arena: Definition) -> None:
    kinds: dict[str, HighlightKind] = dict.fromkeys(START_ZONES, "keyword")
    kinds |= {symbol.text: "reference" for symbol in arena.hexes}
    for row in arena.lines(MapRow):
        for mark in row.marks if arena.kind in headings_for(row) else ():
            marks.mark(kinds.get(mark.symbol), mark.span)


# A keystroke changes one line, and only that line is read again.
@lru_cache(maxsize=4096)
def _words(text: str, start: str) -> tuple[_Words, ...]:
    """Return the runs of words in a line, by what they would be if the line were played."""
    tokens: list[Token] = []
    tree = parser().parse(text, start, tokens)
    if isinstance(tree, Tree):
        return tuple(_joined(_kinds(tokens, tree)))
    first = (_of(token, _TERMINALS.get(token.type)) for token in tokens[:1])
    # The lexer stopped short of any comment. The slashes of a web address start none.
    slashes = text.replace("://", ":  ").find("//")
    return (*first, *([_Words("comment", slashes, len(text))] if slashes >= 0 else ()))


def _kinds(tokens: list[Token], tree: Tree[Token]) -> Iterator[_Words]:
    rules = (str(part.data) for part in tree.children if isinstance(part, Tree))
    usual = _RULES.get(next(rules, ""), "effect")
    triggers = [trigger.children[0] for trigger in tree.find_data("trigger")]
    last_of_if = [each.children[-1] for each in tree.find_data("threshold")]
    in_if = False
    for token in tokens:
        in_if |= token.type == "_IF"
        kind = "keyword" if in_if or token in triggers else _TERMINALS.get(token.type, usual)
        words = _of(token, "number" if token.type in _NUMBERS and kind != "effect" else kind)
        if token.type == "NOTE":
            # People play what follows `rule:`, and matrixc only prints it.
            end = words.start + next(n for n, char in enumerate(token, 1) if char in f":{DASHES}")
            yield from (_Words("keyword", words.start, end), _Words("text", end, words.end))
        else:
            yield words
        in_if &= not any(token is last for last in last_of_if)


def _of(token: Token, kind: HighlightKind | None) -> _Words:
    return _Words(kind, token.start_pos or 0, token.end_pos or 0)


def _joined(words: Iterable[_Words]) -> list[_Words]:
    runs: list[_Words] = []
    for each in words:
        if runs and runs[-1].kind == each.kind:
            runs[-1] = runs[-1]._replace(end=each.end)
        else:
            runs.append(each)
    return runs
