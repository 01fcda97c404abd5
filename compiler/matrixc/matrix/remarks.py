"""The English for each note and pause of a program, for the terminal and for `play.html` alike.

A remark has blanks, in brackets because no set or counter has one in its name: `[you]` and
`[other]` are the fighters, `[now]` and `[was]` the note's amounts, and `[by]` their difference.
"""

import re
from collections.abc import Hashable
from typing import NamedTuple, assert_never, cast

from matrixc.core.dice import Dice
from matrixc.core.prose import listed, singular
from matrixc.core.rule import (
    Amount,
    AnyOf,
    Arithmetic,
    Condition,
    Fact,
    Not,
    Relation,
    Test,
    Variable,
    Who,
)
from matrixc.matrix.effects import (
    DOUBLES,
    LIVES_LEFT,
    NEXT_ROLL,
    ROLL,
    START,
    Action,
    Bracket,
    Effect,
    Moment,
    Verb,
    spell_amount,
)
from matrixc.matrix.program import Happening, Pause
from matrixc.matrix.sentences import dice_words, offer, quantity

_NAMES = {Who.SELF: "[you]", Who.OTHER: "[other]"}
_HEADINGS = {
    None: "",
    Moment.YOUR_START: "[you]'s rule at the start of the turn:",
    Moment.OTHERS_START: "[you]'s rule at the start of the turn:",
    Moment.YOUR_ROLL: "[you]'s rule after the roll:",
    Moment.OTHERS_ROLL: "[you]'s rule after the roll:",
    Moment.YOUR_END: "[you]'s rule at the end of the turn:",
    Moment.OTHERS_END: "[you]'s rule at the end of the turn:",
    Moment.DEFEAT: "[you]'s rule on being beaten:",
}
_ACTIONS = {
    Action.GOTO: "[you] rolls there.",
    Action.AGAIN: "[you] goes again.",
    Action.PASS: "The turn ends.",
    Action.WIN: "[you] beats [other].",
    Action.KILL: "[you] beats [other].",
    Action.LOSE: "[you] goes down.",
    Action.DRAW: "That makes it a draw.",
    Action.OTHERS_SET: "[you] rolls on [other]'s set.",
    Action.REROLL: "The dice are rolled again.",
    Action.SURVIVE: "[you] survives, and fights on.",
}


class Remark(NamedTuple):
    """What is said if `[now]` is the same as `[was]`, and any other words if it is more or less.

    The `heading` names the special rule that it is part of.
    """

    same: str
    more: str = ""
    less: str = ""
    heading: str = ""

    def chosen(self, now: int, was: int) -> str:
        return (self.more if now > was else self.less if now < was else "") or self.same


def filled(words: str, you: str, other: str, now: int = 0, was: int = 0) -> str:
    blanks = {"you": you, "other": other, "now": now, "was": was, "by": abs(now - was)}
    return re.sub(rf"\[({'|'.join(blanks)})\]", lambda blank: str(blanks[blank[1]]), words)


def question(pause: Pause) -> str:
    """Return what a player is asked at a `may`."""
    assert pause.question is not None
    words = offer(pause.question[1], pause.question[0])
    return f"{words[0].upper()}{words[1:]}?"


def on_reply(pause: Pause) -> Remark:
    """Return the remark on a reply. `[now]` is the total of the dice, or 1 for yes."""
    if pause.question:
        asked = f"Asked “{question(pause)}”, [you] says"
        return Remark(f"{asked} no.", f"{asked} yes.", heading=_HEADINGS[pause.question[0]])
    if pause.purpose:
        dice = listed(map(dice_words, pause.dice))
        words = f"[you] throws {dice}{purpose(pause)}, and gets [now]."
        return Remark(words, heading=_HEADINGS[pause.purpose[0]])
    return Remark("")


def purpose(pause: Pause) -> str:
    """Return what dice are thrown for, in words that can follow theirs."""
    if pause.purpose is None:
        return f" for set {pause.set}"
    _, what = pause.purpose
    if isinstance(what, Condition):
        return f" to see if {_test(what)}".replace("if the throw is", "if it is")
    return f" for {_amount(Variable(what.subject, what.who))}"


def on_note(happening: Happening, about: Hashable) -> Remark:
    match happening:
        case Happening.THROWN:
            changed = f"The dice show [was] on set {about}, which counts as [now]."
            return Remark(f"[you] rolls [now] on set {about}.", changed, changed)
        case Happening.FIRES:
            moment, bracket = cast(tuple[Moment | None, Bracket], about)
            held = "" if bracket.may else " and ".join(map(_test, bracket.guard))
            return Remark(held and f"{held[0].upper()}{held[1:]}.", heading=_HEADINGS[moment])
        case Happening.DONE:
            moment, effect = cast(tuple[Moment | None, Effect], about)
            return _effect(effect)._replace(heading=_HEADINGS[moment])
        case Happening.COUNTER_ENDS:
            name, wins = cast(tuple[str, bool], about)
            return Remark(f"With {name} at [now], {_ACTIONS[Action.WIN if wins else Action.LOSE]}")
        case Happening.UNPAID:
            return Remark("Cannot pay: nothing happens, and the turn ends.")
        case Happening.LOST_TURN:
            return Remark("[you] loses a turn.")
        case Happening.LOST_LIFE:
            return Remark(f"[you] loses a life. Both coins go back to {START}.")
        case Happening.ROW | Happening.NEW_TURN:
            return Remark("")
        case _:
            assert_never(happening)


def _effect(effect: Effect) -> Remark:
    name, subject = _NAMES[effect.who], effect.subject
    match verb := effect.verb:
        case Action():
            return Remark(f"[you] goes to set {subject}. " * bool(subject) + _ACTIONS[verb])
        case Verb.MOVE:
            return Remark(f"{name}'s coin goes {'back ' * (subject == START)}to set {subject}.")
        case Verb.SKIP:
            return Remark(f"{name}'s next turn will be skipped.")
        case Verb.USE:
            price = quantity(cast(int, effect.amount), subject)
            return Remark(f"{name} uses {price}, and has [now] left.")
        case Verb.GAIN | Verb.LOSE | Verb.SET:
            return _change(name, subject)
        case _:
            assert_never(verb)


def _change(name: str, subject: str) -> Remark:
    if subject == NEXT_ROLL:
        return Remark(
            *(f"{name} will have {n} on the next roll." for n in ("+0", "+[by]", "-[by]"))
        )
    if subject == LIVES_LEFT:
        return Remark(f"{name} gains no life.", f"{name}'s lives go up from [was] to [now].")
    what = "The roll" if subject == ROLL else f"{name}'s {subject}"
    go, stay = ("goes", "stays") if singular(subject) == subject else ("go", "stay")
    moves = (f"{what} {go} {way} from [was] to [now]." for way in ("up", "down"))
    return Remark(f"{what} {stay} at [now].", *moves)


def _amount(amount: Amount) -> str:
    if isinstance(amount, Arithmetic):
        return f"{_amount(amount.left)} {amount.operator} {_amount(amount.right)}"
    if isinstance(amount, Variable) and amount.name != ROLL:
        return f"{_NAMES[amount.who]}'s {spell_amount(Variable(amount.name))}"
    return "the throw" if isinstance(amount, Dice) else spell_amount(amount)


def _test(test: Test, holds: bool = True) -> str:
    no = "" if holds else " not"
    match test:
        case Condition(left, relation, right):
            subject = _amount(left)
            is_plural = isinstance(left, Variable) and singular(subject) != subject
            bound = f"{_amount(right)} {relation}".removesuffix(f" {Relation.IS}")
            if relation is Relation.PARITY:
                bound = "odd" if right else "even"
            return f"{subject} {'are' if is_plural else 'is'}{no} {bound}"
        case Fact(name, subject, who):
            is_in = f"{_NAMES[who]} is{no} in set {subject}"
            return f"the dice are{no} doubles" if name == DOUBLES else is_in
        case Not():
            return _test(test.test, not holds)
        case AnyOf():
            either = " or ".join(" and ".join(map(_test, each)) for each in test.options)
            return either if holds else f"it is not so that {either}"
        case _:
            assert_never(test)
