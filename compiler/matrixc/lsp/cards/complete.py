"""What can be typed next in a card file. The grammar and the checks say what fits where."""

import re
from collections.abc import Iterator

from lsprotocol.types import CompletionItemKind

from matrixc.core.source import Line, Source
from matrixc.fight import effects as fx
from matrixc.fight.checks import CHECKS
from matrixc.fight.checks.lines import MISPLACED_LINE, check_lines
from matrixc.fight.effects import WHEN_PLAYED, sentence
from matrixc.fight.parse.lines import read_line
from matrixc.fight.scope import Scope
from matrixc.fight.syntax import (
    Copies,
    Definition,
    Flavour,
    Heading,
    Item,
    Kind,
    Reference,
    Role,
    StatName,
    Use,
)
from matrixc.lsp.offers import Offer, Offers, in_comment, last_word, phrases

_HEADINGS = [Offer(kind.upper(), f"start {kind.with_article}") for kind in Kind]
_TIMINGS = [Offer(f"({timing})", WHEN_PLAYED[timing]) for timing in fx.TIMINGS]
# Each keyword, and a whole line that starts with it.
_KEYWORDS = {
    **{str(word): f"{word} 1" for word in (*StatName, *Role)},
    "map": "map",
    "hex": "hex #: blocked",
}
_NUMBER = re.compile(r"(?<!\w)[1-9][0-9]?(?!\w)")


def complete(scope: Scope, definition: Definition | None, before: str) -> Offers:
    if "//" in before:
        return in_comment(before, CHECKS)
    # One more letter turns `carries ` into a whole line, which the grammar can read.
    match _read(f"{before}z").statement:
        case Flavour():
            return Offers()
        case Heading(Kind.ACTION):
            return phrases(before, _TIMINGS)
        case Heading():
            # `weapon p` may yet become `weapon points`.
            begun = phrases(before, list(_keywords(definition)) if definition else [])
            return begun if begun.is_certain and not before[: begun.start].strip() else Offers()
        case Use() as use:
            return _names(scope, use.references[-1])
        case Copies() as copies if definition and definition.kind is Kind.DECK:
            return _names(scope, copies.reference)
    choices = _HEADINGS
    if definition:
        choices = [*_keywords(definition), *_effects(definition, before), *choices]
    if before[: last_word(before)].strip("\ufeff \t"):
        choices = [choice for choice in choices if choice not in _HEADINGS]
    return phrases(before, choices)


def _read(text: str) -> Item:
    item = read_line(Line.of(Source("", [text.replace("\ufeff", " ")]), 1))
    return item if isinstance(item, Item) else Item(None, "", False)


def _names(scope: Scope, reference: Reference) -> Offers:
    choices = [
        Offer(found.name.text, found.kind, CompletionItemKind.Reference)
        for found in scope.visible(*reference.kinds)
    ]
    return Offers(reference.name.span.column - 1, choices, is_certain=True)


def _keywords(definition: Definition) -> Iterator[Offer]:
    for keyword, line in _KEYWORDS.items():
        trial = Definition(definition.heading, [definition.items[0], _read(line)])
        if all(fault.code != MISPLACED_LINE.code for fault in check_lines(trial)):
            yield Offer(keyword)


def _effects(definition: Definition, before: str) -> Iterator[Offer]:
    place = fx.Place.HEX if before.lower().split()[:1] == ["hex"] else definition.place
    typed = _NUMBER.search(before)
    for effect in _samples(int(typed[0]) if typed else 1):
        if place and place in fx.places_for(effect):
            yield Offer(str(effect), sentence(effect, place), CompletionItemKind.Function)


def _samples(number: int) -> list[fx.Effect]:
    """Every effect, with the number that the author has typed."""
    instants: list[fx.Instant] = [
        fx.Heal(number),
        *map(fx.Cure, fx.Condition),
        *(fx.Inflict(condition, target) for target in fx.Target for condition in fx.Condition),
        *(fx.Damage(number, target) for target in fx.Target),
    ]
    return [
        *(fx.Bonus(box, dice) for dice in (number, -number) for box in fx.Box),
        *(fx.Bonus(box, -number, fx.Target.OTHER) for box in fx.Box),
        fx.Range(max(2, number)),
        fx.Save(number, 5),
        fx.Shoot(number),
        fx.WinSet(),
        fx.Blocked(),
        *instants,
        *(fx.Triggered(trigger, instant) for trigger in fx.Trigger for instant in instants),
    ]
