"""What can be typed next on a sheet. The grammar says what kind of line it is so far."""

from lsprotocol.types import CompletionItemKind

from matrixc.core.dice import Dice
from matrixc.lsp.offers import Offer, Offers, in_comment, last_word, phrases
from matrixc.matrix.checks import CHECKS
from matrixc.matrix.parse.classify import set_label
from matrixc.matrix.parse.lines import Description, Header, Heading, Prose, Row, parse_line
from matrixc.matrix.syntax import CharacterSyntax
from matrixc.matrix.tables import START, Action, Mode, Outcome

_STAYING = {
    Action.PASS: "the other fighter's turn",
    Action.AGAIN: "roll again in this set",
    Action.WIN: "the match ends",
    Action.KILL: "the match ends",
    Action.LOSE: "the other fighter wins",
}
_COLUMNS = [Offer(title) for title in ("Maneuver", "Go To", *(mode.column for mode in Mode))]
_LINE_STARTS = [
    Offer("SET", "start a table"),
    Offer("#  Maneuver  Go To", "a table's header"),
    Offer(f"#  {Mode.FRIEND.column}  {Mode.ENEMY.column}", "a finish table's header"),
]
_DICE = [
    Offer(f"({dice.label})", dice.results_in_words)
    for dice in map(Dice.from_notation, ("2d6", "d6", "3d6", "d20", "d66", "d100"))
]


def complete(character: CharacterSyntax | None, before: str) -> Offers:
    titles = {each.name: each.title for each in character.ordered_sets} if character else {}
    text = " ".join(before.lstrip("\ufeff").split())
    phrase, comment = parse_line(text)
    if comment is not None:
        return in_comment(before, CHECKS)
    if isinstance(phrase, Description):
        return Offers()
    start = last_word(before)
    # With a name in place of the half-typed word, the grammar can tell whether one belongs there.
    named = " ".join(f"{before[:start]}{START}".lstrip("\ufeff").split())
    match parse_line(named).phrase:
        case Heading(label) if label.where.end == len(named):
            return Offers(start, _names(_unwritten(character, titles) | titles), is_certain=True)
        case Row(cells=cells) | Prose(cells) if cells.deeds and cells.deeds[-1].end == len(named):
            return Offers(start, _names(titles), is_certain=True)
    if isinstance(phrase, Header) or text.startswith("#"):
        return phrases(before, _COLUMNS)
    if not isinstance(phrase, Row) and set_label(text):
        return phrases(before, _DICE)
    if not isinstance(phrase, Row) and not before[:start].strip("\ufeff \t"):
        return phrases(before, [*_LINE_STARTS, *(_actions(titles) if text else ())])
    return phrases(before, _actions(titles))


def _names(titles: dict[str, str]) -> list[Offer]:
    return [Offer(name, title, CompletionItemKind.Reference) for name, title in titles.items()]


def _unwritten(character: CharacterSyntax | None, titles: dict[str, str]) -> dict[str, str]:
    """The sets that the character needs and does not have yet."""
    wanted = {START}.union(*(each.targets for each in character.sets)) if character else {START}
    return dict.fromkeys(sorted(wanted - titles.keys()), "not written yet")


def _actions(titles: dict[str, str]) -> list[Offer]:
    staying = [Offer(Outcome("", action).instruction, does) for action, does in _STAYING.items()]
    moving = [
        Offer(Outcome("", action, name, back).instruction, title)
        for action, back in ((Action.GOTO, False), (Action.GOTO, True), (Action.PASS, False))
        for name, title in titles.items()
    ]
    return staying + moving
