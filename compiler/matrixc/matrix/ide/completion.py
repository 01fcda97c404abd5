"""Offers what can be typed next on a line of a sheet."""

from matrixc.core.dice import Dice
from matrixc.core.ide import (
    Completion,
    Completions,
    complete_phrase,
    in_comment,
    last_word,
)
from matrixc.matrix.checks import CHECKS
from matrixc.matrix.effects import START, Action, Moment
from matrixc.matrix.ide.in_brackets import complete_bracket
from matrixc.matrix.parse.errors.typos import set_label
from matrixc.matrix.parse.lines.grammar import parse_line, rule_line_of
from matrixc.matrix.parse.lines.phrases import Description, Header, Heading, Prose, Row
from matrixc.matrix.syntax import ALLOWED_ERRORS, CharacterSyntax
from matrixc.matrix.tables import Mode, Outcome

_STAYING = {
    Action.PASS: "the other fighter's turn",
    Action.AGAIN: "roll again in this set",
    Action.WIN: "the match ends",
    Action.KILL: "the match ends",
    Action.LOSE: "the other fighter wins",
    Action.DRAW: "the match ends, and nobody wins",
    Action.OTHERS_SET: "roll on the set that the other is in",
}
_LINE_STARTS = [
    Completion("SET", "start a table"),
    Completion("#  Maneuver  Go To", "a table's header"),
    Completion("Lives: 2", "under the name"),
    Completion("Health: 6 (lose at 0)", "under the name"),
    *(Completion(f"{moment}:", "a special rule, under the name") for moment in Moment),
    Completion("Rule:", "printed for people, and not played"),
]
_DICE = [
    Completion(f"({dice.label})", dice.results_in_words)
    for dice in map(Dice.from_notation, ("2d6", "d6", "3d6", "d20", "d66", "d100"))
]
_DICE += map(Completion, ("(2d6 + 1)", "(3d6 keep highest 2)"))


def complete(character: CharacterSyntax | None, before: str) -> Completions:
    """Offer what can be typed next. The grammar says what kind of line it is so far."""
    titles = {each.name: each.title for each in character.ordered_sets} if character else {}
    columns = [character.column(mode) if character else mode.column for mode in Mode]
    text = " ".join(before.lstrip("\ufeff").split())
    phrase, comment = parse_line(text)
    if comment is not None:
        return in_comment(before, CHECKS, ALLOWED_ERRORS)
    if isinstance(phrase, Description):
        return Completions()
    rule = rule_line_of(f"{text} [")
    if before.rfind("[") > before.rfind("]") or (rule and rule.moment):
        moment = rule.moment if rule else None
        return complete_bracket(character, before, moment, [] if moment else _actions(titles))
    start = last_word(before)
    # With a name in place of the half-typed word, the grammar can tell whether one belongs there.
    named = " ".join(f"{before[:start]}{START}".lstrip("\ufeff").split())
    match parse_line(named).phrase:
        case Heading(label) if label.end == len(named):
            return Completions(
                start, _names(_unwritten(character, titles) | titles), is_certain=True
            )
        case Row(rest=Prose(actions)) | Prose(actions) if any(
            at.end == len(named) for at in actions
        ):
            return Completions(start, _names(titles), is_certain=True)
    if isinstance(phrase, Header) or text.startswith("#"):
        return complete_phrase(before, list(map(Completion, ("Maneuver", "Go To", *columns))))
    if not isinstance(phrase, Row) and set_label(text):
        return complete_phrase(before, _DICE)
    if not isinstance(phrase, Row) and not before[:start].strip("\ufeff \t"):
        finish = Completion("  ".join(["#", *columns]), "a finish table's header")
        return complete_phrase(before, [*_LINE_STARTS, finish, *(_actions(titles) if text else ())])
    return complete_phrase(before, _actions(titles))


def _names(titles: dict[str, str]) -> list[Completion]:
    return [Completion(name, title, "name") for name, title in titles.items()]


def _unwritten(character: CharacterSyntax | None, titles: dict[str, str]) -> dict[str, str]:
    """Return the sets that the character leads to and does not have yet."""
    wanted = {START}.union(*(each.targets for each in character.sets)) if character else {START}
    return dict.fromkeys(sorted(wanted - titles.keys()), "not written yet")


def _actions(titles: dict[str, str]) -> list[Completion]:
    staying = [
        Completion(Outcome("", action).instruction, does) for action, does in _STAYING.items()
    ]
    moving = [
        Completion(Outcome("", action, name, back).instruction, title)
        for action, back in ((Action.GOTO, False), (Action.GOTO, True), (Action.PASS, False))
        for name, title in titles.items()
    ]
    return staying + moving
