"""What an editor shows for a card file: colours, names, hovers, completions and renaming.

Names are shared with the project's other card files and the starter set.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from matrixc.core.diagnostics import Fix
from matrixc.core.errors import UsageError
from matrixc.core.ide import (
    Completion,
    Completions,
    Cursor,
    Edit,
    Highlight,
    Hover,
    Mention,
    Symbol,
    SymbolKind,
    apply_edits,
    complete_phrase,
    in_comment,
    last_word,
)
from matrixc.core.prose import shortened
from matrixc.core.source import Span
from matrixc.fight import effects as fx
from matrixc.fight.checks import CHECKS
from matrixc.fight.checks.lines import MISPLACED_LINE, check_lines
from matrixc.fight.checks.names import check_duplicates
from matrixc.fight.compile import CompiledCards
from matrixc.fight.effects import WHEN_PLAYED, Place
from matrixc.fight.fit import misfit
from matrixc.fight.highlight import highlight
from matrixc.fight.icons import DRAWINGS
from matrixc.fight.parse.clauses import ClauseError, counter_key
from matrixc.fight.parse.composed import Layout, assembled
from matrixc.fight.parse.lines import try_line
from matrixc.fight.parse.parser import parse_cards
from matrixc.fight.quantities import QUANTITIES
from matrixc.fight.scope import Scope, interchangeable
from matrixc.fight.sentences import sentence
from matrixc.fight.show import describe
from matrixc.fight.syntax import (
    Art,
    CardFile,
    Copies,
    Definition,
    EffectLine,
    Flavour,
    Heading,
    Item,
    Kind,
    Reference,
    Role,
    StatName,
    Use,
    card_key,
)
from matrixc.fight.verbs.counters import COUNTERS
from matrixc.fight.verbs.instants import INSTANTS
from matrixc.fight.verbs.modifiers import COUNTER, IGNORE
from matrixc.fight.verbs.pieces import PLACE
from matrixc.fight.verbs.standing import BONUS
from matrixc.fight.verbs.table import VERBS
from matrixc.readers.read import as_read, read_text


def _symbol_kind(kind: Kind) -> SymbolKind:
    match kind:
        case Kind.WARRIOR:
            return "character"
        case Kind.WEAPON | Kind.EQUIPMENT:
            return "table"
        case Kind.ACTION | Kind.COMPANION:
            return "card"
        case Kind.ARENA | Kind.TERRAIN:
            return "arena"
        case Kind.DECK:
            return "deck"
        case Kind.DUELIST:
            return "duelist"
        case _:
            assert_never(kind)


class CardsAnalysis:
    def __init__(
        self, file: CardFile, cards: CompiledCards, is_bundled: Callable[[str], bool]
    ) -> None:
        self._file, self._cards, self._is_bundled = file, cards, is_bundled

    def complete(self, cursor: Cursor) -> Completions:
        return complete(self._cards.scope, self._above(cursor), cursor.before)

    def hover(self, cursor: Cursor) -> Hover | None:
        if named := self._named(cursor):
            span, card = named
            if errors := self._cards.errors(card):
                return Hover(span, [card.heading.span.text, f"  error: {errors[0].message}"])
            return Hover(span, describe(self._cards.table(card)))
        above = self._above(cursor)
        for rule in above.lines(EffectLine) if above else ():
            place = Place.HEX if rule.hex else above and above.place
            if cursor.is_level_with(rule.span) and place and misfit(rule.effect, place) is None:
                return Hover(rule.span, [sentence(rule.effect, place)])
        return None

    def mention(self, cursor: Cursor) -> Mention | None:
        if not (named := self._named(cursor)):
            return None
        span, card = named
        return Mention(span, card.name.span, self._uses(card))

    def outline(self) -> list[Symbol]:
        return [
            Symbol(
                card.name.text,
                f"{card.kind} ({card.heading.timing})" if card.heading.timing else card.kind.value,
                _symbol_kind(card.kind),
                card.name.span,
                card.span,
            )
            for card in self._file.definitions
        ]

    def highlights(self) -> Iterable[Highlight]:
        return highlight(self._file, self._cards)

    def additions(self, cursor: Cursor) -> list[Fix]:
        return []

    def renameable(self, cursor: Cursor) -> Span | None:
        named = self._renameable(cursor)
        return named[0] if named else None

    def rename(self, cursor: Cursor, name: str) -> list[Edit]:
        if not (named := self._renameable(cursor)):
            return []
        _, card = named
        # With a `Quantity:`, its own name is also its line in a deck.
        spans = list(dict.fromkeys([card.name.span, *self._uses(card)]))
        return rename_card(self._cards.scope, card, spans, name)

    def _renameable(self, cursor: Cursor) -> tuple[Span, Definition] | None:
        if named := self._named(cursor):
            _, card = named
            paths = {span.source.path for span in (card.name.span, *self._uses(card))}
            if card not in self._cards.definitions or any(map(self._is_bundled, paths)):
                raise UsageError(
                    f"{card.name.text} belongs to the starter set",
                    "copy it into your own file under the new name",
                )
            require_readable(self._cards.scope, card)
        return named

    def _above(self, cursor: Cursor) -> Definition | None:
        above = (card for card in self._file.definitions if card.heading.span.line < cursor.line)
        return max(above, key=lambda card: card.heading.span.line, default=None)

    def _named(self, cursor: Cursor) -> tuple[Span, Definition] | None:
        for card in self._file.definitions:
            if cursor.touches(card.name.span):
                return card.name.span, card
        for reference in self._file.references:
            if cursor.touches(reference.name.span) and (meant := self._cards.resolve(reference)):
                return reference.name.span, meant
        return None

    def _uses(self, card: Definition) -> list[Span]:
        references = (found for file in self._cards.files for found in file.references)
        spans = [found.name.span for found in references if self._cards.resolve(found) is card]
        if card.kind is Kind.TERRAIN:
            named = (name for each in self._cards.definitions for name in each.terrain_named)
            spans += [name.span for name in named if name.key == card.key]
        return list(dict.fromkeys(spans))


# Completion

_HEADINGS = [Completion(kind.upper(), f"start {kind.with_article}") for kind in Kind]
_TIMINGS = [Completion(f"({timing})", WHEN_PLAYED[timing]) for timing in fx.TIMINGS]
# Each keyword, and a whole line that starts with it.
_KEYWORDS = {
    **{str(word): f"{word} 1" for word in (*StatName, *Role)},
    "art": "art art/pistol.png",
    "icon": "icon whip",
    "map": "map",
    "hex": "hex #: blocked",
}
_OPENINGS = ("for 3 turns", fx.NEXT_TURN, fx.THE_DUEL, "may", "otherwise", "text")
_WANTS_AMOUNT = re.compile(r"(?i)\b(if|add|take|heal|damage|shoot|draw|push|pull|set)\b")
_NUMBER = re.compile(r"(?<!\w)[1-9][0-9]?(?!\w)")


def complete(scope: Scope, definition: Definition | None, before: str) -> Completions:
    """Offer what can be typed next. The grammar and the checks say what fits where."""
    if "//" in before:
        return in_comment(before, CHECKS)
    # One more letter turns `carries ` into a whole line, which the grammar can read.
    match _read(f"{before}z").statement:
        case Art(name, _, "icon"):
            icons = [Completion(each) for each in sorted(DRAWINGS)]
            return Completions(name.span.column - 1, icons, is_certain=True)
        case Flavour() | Art():
            return Completions()
        case Heading(Kind.ACTION):
            return complete_phrase(before, _TIMINGS)
        case Heading():
            # `weapon p` may yet become `weapon points`.
            begun = complete_phrase(before, list(_keywords(definition)) if definition else [])
            return (
                begun if begun.is_certain and not before[: begun.start].strip() else Completions()
            )
        case Use() as use:
            return _names(scope, use.references[-1])
        case Copies() as copies if definition and definition.kind is Kind.DECK:
            return _names(scope, copies.reference)
    choices = _HEADINGS
    if definition:
        choices = [*_keywords(definition), *_effects(scope, definition, before), *choices]
    if before[: last_word(before)].strip("\ufeff \t"):
        choices = [choice for choice in choices if choice not in _HEADINGS]
    return complete_phrase(before, choices)


def _read(text: str) -> Item:
    item = try_line(text.replace("\ufeff", " "))
    return item if isinstance(item, Item) else Item(None, "", False)


def _names(scope: Scope, reference: Reference) -> Completions:
    choices = [
        Completion(found.name.text, found.kind, "name") for found in scope.visible(*reference.kinds)
    ]
    return Completions(reference.name.span.column - 1, choices, is_certain=True)


def _keywords(definition: Definition) -> Iterator[Completion]:
    for keyword, line in _KEYWORDS.items():
        trial = Definition(definition.heading, [definition.items[0], _read(line)])
        if all(fault.code != MISPLACED_LINE.code for fault in check_lines(trial)):
            yield Completion(keyword)


def _effects(scope: Scope, definition: Definition, before: str) -> Iterator[Completion]:
    """Offer the effects that fit what the line says so far, and the other parts of a line."""
    place = fx.Place.HEX if before.lower().split()[:1] == ["hex"] else definition.place
    if not place:
        return
    counters = [step.subject for step in fx.steps_of(definition.effects, COUNTER)]
    lead, clause = _lead(before, counters)
    typed = _NUMBER.search(clause)
    for sample in _samples(int(typed[0]) if typed else 1, counters, scope):
        effect = (
            replace(lead, steps=lead.steps + sample.steps)
            if sample.is_bare or not sample.is_simple
            else sample
        )
        if misfit(effect, place) is None or sample.verb.is_price:
            yield Completion(
                str(sample), "" if sample.verb.is_price else sentence(effect, place), "effect"
            )
    yield from (Completion(f"{part}:") for part in (*fx.Moment, *_OPENINGS))
    if _WANTS_AMOUNT.search(clause):
        yield from (Completion(name) for name in (*QUANTITIES, *counters))
        yield from (Completion(f"other's {n}") for n, q in QUANTITIES.items() if q.is_a_fighters)


def _lead(before: str, counters: list[str]) -> tuple[fx.Effect, str]:
    """Return what a line's finished clauses say, and the clause that is being typed."""
    finished, clause = re.findall(r"(?s)(.*[:,])?(.*)", before)[0]
    known = {counter_key(name): name for name in counters}
    try:
        return assembled(Layout.of(finished), known), clause
    except ClauseError:
        return fx.Effect(None, (), ()), clause


def _samples(number: int, counters: list[str], scope: Scope) -> list[fx.Effect]:
    """Return one of every effect, with the number that the author has typed."""
    samples = [effect for verb in VERBS.values() for effect in verb.samples(number)]
    instants = [effect for verb in INSTANTS for effect in verb.samples(number)]
    return [
        *samples,
        *(verb(name, number) for verb in COUNTERS for name in counters),
        *(PLACE(each.name.text) for each in scope.visible(Kind.TERRAIN)),
        *map(IGNORE, scope.terrain),
        *(BONUS(fx.Box.ATTACK, 1).if_energy(number, more) for more in (False, True)),
        *(instant.at(moment) for moment in fx.FIRST_MOMENTS for instant in instants),
    ]


# Renaming


def require_readable(scope: Scope, card: Definition) -> None:
    """Refuse to rename a card that an unreadable line may use, since that use would be missed."""
    for fault in (fault for file in scope.files for fault in file.diagnostics):
        if card.key in card_key("".join(fault.span.source.lines[fault.line - 1 : fault.line])):
            message = f"{_place(fault.span)} cannot be read, and may name this {card.kind}"
            raise UsageError(message, "mend it first")


def rename_card(scope: Scope, card: Definition, spans: Sequence[Span], typed: str) -> list[Edit]:
    """Return the edits that rename a card, after checking that every name still means the same."""
    name = as_read(typed)
    edits = [Edit(span, name) for span in spans]
    touched = {span.source for span in spans}
    files = [
        parse_cards(read_text(apply_edits(file.document.source, edits), file.document.source.path))
        if file.document.source in touched
        else file
        for file in scope.files
    ]
    after = Scope(files, lambda: scope.all_files[len(scope.files) :])
    if _shape(after) != _shape(scope) or after.own[scope.own.index(card)].name.text != name:
        raise _unfit(name)
    twins = dict(zip(scope.own, after.own, strict=True))
    _require_free(scope, card, twins[card])
    for user in scope.visible(*Kind):
        for was, now in zip(user.references, twins.get(user, user).references, strict=True):
            meant = scope.resolve(was)
            if meant is card and user in twins and now.name.text != name:
                raise _unfit(name)
            if after.resolve(now) is not (meant and twins.get(meant, meant)):
                whose = "" if user in twins else ", of the starter set,"
                raise UsageError(
                    f"this would change what {user.name.text}{whose} means by `{was.name.text}`",
                    "if you want that, retype the heading instead",
                )
    return edits


def _shape(scope: Scope) -> list[list[type]]:
    """Return the type of each line and of each name in it, which renaming must not change."""
    return [
        [
            *(type(item.statement) for item in each.items if item.statement),
            *map(type, each.references),
        ]
        for each in scope.own
    ]


def _require_free(scope: Scope, card: Definition, renamed: Definition) -> None:
    for other in scope.visible(*Kind):
        if other is not card and other.key == renamed.key != card.key:
            is_replaced = other.kind in interchangeable(card.kind)
            if is_replaced or any(check_duplicates([other, renamed])):
                message = f"there is already {other.kind.with_article} called {other.name.text}"
                raise UsageError(message, "choose another name")


def _unfit(name: str) -> UsageError:
    return UsageError(
        f"`{shortened(name)}` would not be read as one name" if name else "the name is empty",
        "leave out commas, brackets, `//` and any punctuation at either end",
    )


def _place(span: Span) -> str:
    return f"line {span.line} of {span.source.path}"
