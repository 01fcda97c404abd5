"""Finds the lines that the grammar reads, but not as their author meant."""

import re
from collections.abc import Callable, Iterable, Iterator

from matrixc.core.checks import SYNTAX
from matrixc.core.diagnostics import Diagnostic, Fix
from matrixc.core.names import edit_distance, nearest
from matrixc.core.prose import listed, shortened
from matrixc.core.source import Line
from matrixc.fight.effects import TIMINGS
from matrixc.fight.icons import DRAWINGS, ICONS
from matrixc.fight.parse.corrections import AMMUNITION, is_file_name, read_instead
from matrixc.fight.parse.errors import Mistake, line_hint
from matrixc.fight.syntax import (
    GEAR,
    Art,
    Copies,
    Definition,
    EffectLine,
    Heading,
    Kind,
    Name,
    Role,
    Statement,
    headings_for,
)
from matrixc.fight.verbs.standing import USES

_ROLE_FOR = {
    Kind.WARRIOR: Role.IS,
    **dict.fromkeys(GEAR, Role.CARRIES),
    Kind.DECK: Role.PLAYS,
}


def find_misreading(
    line: Line,
    statement: Statement | None,
    kind: Kind | None,
    following: Callable[[], Statement | None],
) -> Mistake | None:
    """Return the mistake in a line that parses, but as something its author cannot have meant.

    `kind` is that of the heading above the line, and `following` gives the next statement.
    """
    if isinstance(statement, Heading):
        return _first_reading(
            line, statement, _other_than_heading(line, statement, kind, following)
        )
    if isinstance(statement, Copies) and kind is not Kind.DECK:
        return _not_copies(line, statement, kind)
    if isinstance(statement, Art) and statement.word == "icon":
        return _unknown_icon(statement.path)
    if isinstance(statement, Art) and not is_file_name(statement.path.text):
        message = f"`{shortened(statement.path.text)}` is not the path of a picture"
        hint = "name a file, as in `art art/pistol.png`; flavour text starts with `>`"
        return Mistake(SYNTAX.at(statement.path.span, message, hint=hint))
    return None


def _unknown_icon(name: Name) -> Mistake | None:
    if name.text in ICONS:
        return None
    guess = nearest(name.text, DRAWINGS)
    hint = f"choose from {listed(sorted(DRAWINGS), 'or', most=len(DRAWINGS))}"
    if is_file_name(name.text):
        hint, guess = f"a picture of your own is written `art {name.span.text}`", None
    message = f"there is no icon called `{shortened(name.text)}`"
    fix = Fix(f"Change to {guess}", name.span, guess) if guess else None
    hint = f"did you mean `{guess}`?" if guess else hint
    return Mistake(SYNTAX.at(name.span, message, hint=hint, fix=fix))


def find_shared_limit(card: Definition) -> Diagnostic | None:
    """Return an error if uses are written on one effect's line, and the card has other effects."""
    beside = (rule for item in card.items for rule in item.more)
    limit = next((rule for rule in beside if rule.effect.verb is USES), None)
    if limit is None or sum(not effect.verb.is_aside for effect in card.effects) < 2:
        return None
    hint = (
        f"put `{limit}` on a line of its own to limit them all; or give this effect a card of its "
        "own, or leave it for people to play after `rule:`"
    )
    return SYNTAX.at(limit.span, "uses limit a whole card, not one of its effects", hint=hint)


def _first_reading(
    line: Line, statement: Statement, readings: Iterable[tuple[str, str]]
) -> Mistake | None:
    """Return a mistake that suggests the first of `readings` that the grammar reads."""
    for text, message in readings:
        meant = read_instead(line, text)
        if meant and not isinstance(meant, Copies) and _is_no_new_heading(meant, statement):
            spelt = str(meant) if isinstance(meant, EffectLine) else text
            fix = Fix(f"Change to `{spelt}`", statement.span, spelt)
            hint = f"did you mean `{spelt}`?"
            return Mistake(SYNTAX.at(statement.span, message, hint=hint, fix=fix), meant)
    return None


def _is_no_new_heading(meant: Statement, read: Statement) -> bool:
    return isinstance(read, Heading) or not isinstance(meant, Heading)


def _not_copies(line: Line, copies: Copies, kind: Kind | None) -> Mistake | None:
    """Return the mistake in a number and some words, which only a deck has a use for."""
    number, words = copies.number, copies.name.text
    plus, minus = f"+{number} {words}", f"-{number} {words}"
    if isinstance(bonus := read_instead(line, plus), EffectLine):
        message = "a bonus needs its sign, with no space after a minus"
        # A dash may be a bullet or a minus, and the opponent is seldom given dice.
        if copies.span.text[0].isdigit() and bonus.effect.step.on_self:
            return _first_reading(line, copies, [(plus, message)])
        hint = f"write `{plus}` to add dice, or `{minus}` to take them away"
        return Mistake(SYNTAX.at(copies.span, message, hint=hint))
    readings = [
        (f"{words.lower().removesuffix(' dice')} {number}", "the number comes after the word")
    ]
    if kind in GEAR and nearest(words, ("uses", *AMMUNITION)):
        readings.append((str(USES(number)), "a card that runs out counts its `uses`"))
    mistake = _first_reading(line, copies, readings)
    if mistake or kind in (None, Kind.DUELIST):
        return mistake
    message = f"`{shortened(copies.span.text)}` is not an effect"
    hint = f"{line_hint(line.text, '', kind)}; a deck's lines go under `DECK name`"
    return Mistake(SYNTAX.at(copies.span, message, hint=hint))


def _other_than_heading(
    line: Line, heading: Heading, above: Kind | None, following: Callable[[], Statement | None]
) -> Iterator[tuple[str, str]]:
    """Yield other readings, each with its message, of what parsed as a heading."""
    kind, name = heading.kind, heading.name.text

    def heads_nothing() -> bool:
        if line.text.startswith(kind.upper()):
            return False
        below = following()
        return below is None or isinstance(below, Heading) or kind not in headings_for(below)

    if kind in GEAR:
        word, _, points = name.casefold().rpartition(" ")
        if points.isdigit() and (_is_like_points(word) if word else heads_nothing()):
            yield f"{kind} points {points}", f"this looks like {kind} points, but defines a card"
    if above is Kind.DUELIST and kind in _ROLE_FOR and heads_nothing():
        message = f"this defines {kind.with_article}, and gives the duelist nothing"
        yield f"{_ROLE_FOR[kind]} {name}", message
    if kind is Kind.ACTION and heading.timing is None and (text := _with_timing_last(name)):
        yield f"ACTION {text}", "the timing goes last, in round brackets"


def _is_like_points(word: str) -> bool:
    return word in ("pts", "pool") or edit_distance(word[:9], "points") < 2


def _with_timing_last(name: str) -> str | None:
    """Turn `Dash [move]` and the like into `Dash (move)`. `Counter-attack` has no timing in it."""
    timing = f"(?P<timing>{'|'.join(TIMINGS)})"
    for pattern in (
        rf"(?P<name>.*?\S)( [-–—]+ ?| ?[:,(\[{{] ?){timing}[]}}]?",
        rf"\({timing}\) (?P<name>.+)",
    ):
        if found := re.fullmatch(pattern, name, re.IGNORECASE):
            return f"{found['name']} ({found['timing'].lower()})"
    return None
