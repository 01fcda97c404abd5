"""Each choice as a question to a person, and what they type as an answer to it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from matrixc.core.errors import UsageError
from matrixc.core.names import match_name
from matrixc.core.prose import counted, listed, shortened
from matrixc.fight.effects import Box
from matrixc.fight.rules.bonuses import bonus, in_force
from matrixc.fight.rules.choices import (
    Allocate,
    Choice,
    Discard,
    MoveTo,
    Pass,
    Phase,
    Play,
    Prepare,
    Strike,
)
from matrixc.fight.rules.view import View
from matrixc.fight.tables import Action, DeckCard

_NUMBER = re.compile("[0-9]{1,6}")
_NOTHING = ("", "none", "no", "n", "pass")


class Question(NamedTuple):
    prompt: str
    read: Callable[[View, str], Choice]
    """Gives a legal choice, or raises a `UsageError` that says what to type instead."""


def question(view: View) -> Question:
    match view.phase:
        case Phase.START:
            return Question(f"start on which hex? (Enter for {_middle(view)})", _start)
        case Phase.DISCARD:
            return Question("discard which card?", _discard)
        case Phase.PREPARE:
            return Question("lay which cards face down? (Enter for none)", _prepare)
        case Phase.ALLOCATE:
            dice = counted(view.me.pool, "die", "dice")
            return Question(f"split {dice} as Move Attack Block{_bonuses(view)}:", _allocate)
        case Phase.SET:
            return Question("play a card for the Set? (Enter for none)", _play)
        case Phase.GO:
            return Question("play a companion or a Go card? (Enter for none)", _play)
        case Phase.MOVE:
            return Question("move to which hex? (Enter to stay)", _move)
        case _:
            verb = "attack" if view.in_contact else "shoot"
            return Question(f"{verb} with what? (Enter for 1)", _strike)


def sorted_hand(view: View) -> list[DeckCard]:
    """The hand in the order in which its cards are numbered."""
    return sorted(view.hand, key=lambda card: (card.place, card.name))


def usable(view: View, card: DeckCard) -> bool:
    if isinstance(card, Action) and Prepare((card,)) in view.options:
        return True
    return Discard(card) in view.options or Play(card) in view.options


def strikes(view: View) -> list[Strike | Pass]:
    """The ways to attack in the order in which they are numbered: most dice first."""
    armed = [
        (-bonus(choice.weapon.effects, Box.ATTACK), number, choice)
        for number, choice in enumerate(view.options)
        if isinstance(choice, Strike) and choice.weapon
    ]
    return [*(choice for *_, choice in sorted(armed)), Strike() if view.in_contact else Pass()]


def strike_name(choice: Strike | Pass) -> str:
    if isinstance(choice, Pass):
        return "Hold fire"
    return choice.weapon.name if choice.weapon else "Fists"


def _labels(view: View) -> list[str]:
    hexes = sorted(choice.hex for choice in view.options if isinstance(choice, MoveTo))
    return [view.setup.arena.labels[at] for at in hexes]


def _middle(view: View) -> str:
    return _labels(view)[(len(view.options) - 1) // 2]


def _start(view: View, typed: str) -> MoveTo:
    return _move(view, typed or _middle(view))


def _move(view: View, typed: str) -> MoveTo:
    label = "".join(typed.lower().split())
    if view.phase is Phase.MOVE and label in ("", "stay"):
        return MoveTo(view.me.hex)
    if label not in _labels(view):
        hint = f"choose {listed(_labels(view), 'or', most=14)}"
        raise UsageError(f"`{shortened(typed)}` is not a hex that you can reach", hint)
    return MoveTo(view.setup.arena.hex_labelled[label])


def _bonuses(view: View) -> str:
    effects = [effect for _, effect in in_force(view.setup, view.seat, view.me)]
    extras = [f"{dice:+} {box}" for box in Box if (dice := bonus(effects, box))]
    return f" (you have {', '.join(extras)})" if extras else ""


def _allocate(view: View, typed: str) -> Allocate:
    """No message repeats the numbers: they are a secret even when they are wrong."""
    words = re.sub("[,/;]", " ", typed).split()
    third = view.me.pool // 3
    example = f"as in `{third} {view.me.pool - 2 * third} {third}`"
    if len(words) != 3 or not all(map(_NUMBER.fullmatch, words)):
        raise UsageError("type three numbers", f"the dice for Move, Attack and Block, {example}")
    choice = Allocate(*map(int, words))
    if choice not in view.options:
        raise UsageError("that is too many dice", f"use at most {view.me.pool} in all, {example}")
    return choice


def _discard(view: View, typed: str) -> Discard:
    return Discard(_card(view, typed))


def _play(view: View, typed: str) -> Play | Pass:
    return Pass() if typed.lower() in _NOTHING else Play(_card(view, typed))


def _prepare(view: View, typed: str) -> Prepare:
    numbers = typed.replace(",", " ").split()
    words = numbers if all(map(_NUMBER.fullmatch, numbers)) else typed.split(",")
    cards = [] if typed.lower() in _NOTHING else [_card(view, word.strip()) for word in words]
    for choice in view.options:
        if isinstance(choice, Prepare) and Counter(choice.cards) == Counter(cards):
            return choice
    raise UsageError("two of those go in the same box", "lay one card at most on each box")


def _card(view: View, typed: str) -> DeckCard:
    hand = sorted_hand(view)
    card = hand[_picked(typed, [card.name for card in hand], "card")]
    if not usable(view, card):
        raise UsageError("that card cannot be played now", "choose one that has a number")
    return card


def _strike(view: View, typed: str) -> Strike | Pass:
    ways = strikes(view)
    return ways[_picked(typed or "1", [strike_name(way) for way in ways], "weapon")]


def _picked(typed: str, names: Sequence[str], kind: str) -> int:
    if _NUMBER.fullmatch(typed) and 1 <= int(typed) <= len(names):
        return int(typed) - 1
    name = match_name(typed, dict.fromkeys(names), kind)
    if name is None:
        raise UsageError(f"you have no such {kind}", "type its number, or the start of its name")
    return names.index(name)
