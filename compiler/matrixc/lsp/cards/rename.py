"""Renaming a card. The result is compiled, and every name must stand for what it does now."""

from collections.abc import Sequence

from matrixc.core.errors import UsageError
from matrixc.core.prose import shortened
from matrixc.core.source import Span
from matrixc.fight.checks.names import check_duplicates
from matrixc.fight.parse.parser import parse_cards
from matrixc.fight.scope import Scope, interchangeable
from matrixc.fight.syntax import Definition, Kind, card_key
from matrixc.lsp.answers import Edit, as_read, edited
from matrixc.project.cards import starter_set


def require_readable(scope: Scope, card: Definition) -> None:
    """A use on a line that cannot be read would be left behind."""
    for fault in (fault for file in scope.files for fault in file.diagnostics):
        if card.key in card_key("".join(fault.span.source.lines[fault.line - 1 : fault.line])):
            message = f"{_place(fault.span)} cannot be read, and may name this {card.kind}"
            raise UsageError(message, "mend it first")


def rename_card(scope: Scope, card: Definition, spans: Sequence[Span], typed: str) -> list[Edit]:
    name = as_read(typed)
    edits = [Edit(span, name) for span in spans]
    touched = {span.source for span in spans}
    files = [
        parse_cards(edited(file.document.source, edits))
        if file.document.source in touched
        else file
        for file in scope.files
    ]
    after = Scope(files, starter_set)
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
    """What sort of thing each line is, and each name in it."""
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
