"""An open card file. Names are shared with the project's other card files and the starter set."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from lsprotocol.types import SymbolKind

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.errors import UsageError
from matrixc.core.source import Span
from matrixc.fight.compile import CompiledCards
from matrixc.fight.effects import Place, places_for, sentence
from matrixc.fight.show import describe
from matrixc.fight.syntax import Definition, Kind, Rule
from matrixc.lsp.answers import Cursor, Edit, Mention, Note, Symbol
from matrixc.lsp.cards.complete import complete
from matrixc.lsp.cards.rename import rename_card, require_readable
from matrixc.lsp.offers import Offers
from matrixc.lsp.workspace import File
from matrixc.project.cards import starter_set

_ICONS = {
    Kind.WARRIOR: SymbolKind.Class,
    Kind.ACTION: SymbolKind.Event,
    Kind.COMPANION: SymbolKind.Event,
    Kind.ARENA: SymbolKind.Namespace,
    Kind.DECK: SymbolKind.Array,
    Kind.DUELIST: SymbolKind.Object,
}


# The open files of a project are checked one after another, and can share the work.
@lru_cache(maxsize=2)
def _compiled(files: tuple[File, ...]) -> CompiledCards:
    return CompiledCards([file.cards for file in files], starter_set)


class CardsView:
    def __init__(
        self, file: File, project: Sequence[File], is_bundled: Callable[[str], bool]
    ) -> None:
        self._file, self._cards = file.cards, _compiled(tuple(project))
        self._is_bundled = is_bundled

    def diagnostics(self) -> list[Diagnostic]:
        path = self._file.document.source.path
        return [found for found in self._cards.diagnostics if found.path == path]

    def complete(self, cursor: Cursor) -> Offers:
        return complete(self._cards.scope, self._above(cursor), cursor.before)

    def hover(self, cursor: Cursor) -> Note | None:
        if named := self._named(cursor):
            span, card = named
            if errors := self._cards.errors(card):
                return Note(span, [card.heading.span.text, f"  error: {errors[0].message}"])
            return Note(span, describe(self._cards.table(card)))
        above = self._above(cursor)
        for rule in above.lines(Rule) if above else ():
            place = Place.HEX if rule.hex else above and above.place
            if cursor.is_level_with(rule.span) and place and place in places_for(rule.effect):
                return Note(rule.span, [sentence(rule.effect, place)])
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
                _ICONS.get(card.kind, SymbolKind.Struct),
                card.name.span,
                card.span,
            )
            for card in self._file.definitions
        ]

    def renameable(self, cursor: Cursor) -> Span | None:
        named = self._renameable(cursor)
        return named[0] if named else None

    def rename(self, cursor: Cursor, name: str) -> list[Edit]:
        if not (named := self._renameable(cursor)):
            return []
        _, card = named
        return rename_card(self._cards.scope, card, [card.name.span, *self._uses(card)], name)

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
        return [found.name.span for found in references if self._cards.resolve(found) is card]
