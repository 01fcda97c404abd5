"""Events in words, for the terminal and the browser alike."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import fields
from typing import Any, Literal, NamedTuple

from matrixc.core.prose import counted, listed
from matrixc.fight.effects import Condition
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.setup import Setup
from matrixc.fight.tables import Action, Companion, DeckCard, Gear, Weapon

Kind = Literal["duel", "turn", "ready", "set", "go", "move", "fight", "end", "result"]

_CONTACT = {"made": ", into contact", "kept": ", still in contact", "broken": ", breaking off"}
_SET_WON = {
    "coin": "wins the flip, and goes first",
    "card": "wins the Set, and goes first",
    "cards cancel": "wins the flip after the cards cancel, and goes first",
}
_ROLLED = {
    Condition.POISON: ("it takes a die", "it wears off"),
    Condition.BURN: ("it takes a die", "the flames go out"),
    Condition.PARALYSIS: ("still down", "back in action"),
}


class Line(NamedTuple):
    kind: Kind
    text: str
    by: int | None = None


def names(setup: Setup) -> tuple[str, str]:
    """What to call the two seats; a mirror match numbers them."""
    first, second = (duelist.name for duelist in setup.duelists)
    return (first, second) if first != second else (f"{first} 1", f"{second} 2")


def opening(setup: Setup) -> str:
    game = "advanced game, best of three" if setup.advanced else "basic game"
    return f"{' v '.join(names(setup))} in {setup.arena.name}: {game}"


def with_effects(card: DeckCard | Gear) -> str:
    return f"{card.name} ({', '.join(map(str, card.effects))})" if card.effects else card.name


def narrate(setup: Setup, event: ev.Event, viewer: int | None = None) -> list[Line]:
    """What the seat `viewer`, or an onlooker, is told of `event`: one line, or none."""
    event = ev.seen_by(viewer, event)
    match event:
        case ev.DuelBegan(number):
            return [Line("duel", f"Duel {number}")] if setup.advanced else []
        case ev.TurnBegan():
            return [Line("turn", _turn(setup, event))]
        case ev.DuelEnded():
            return [Line("result", _duel_ended(setup, event), event.winner)]
        case ev.MatchEnded():
            return [Line("result", _match_ended(setup, event), event.winner)] * setup.advanced
        case _:
            kind, deed = _deed(event, names(setup)[1 - event.by])
            return [Line(kind, names(setup)[event.by] + deed, event.by)] if deed else []


def _deed(event: ev.Event, other: str) -> tuple[Kind, str]:
    """The rest of a sentence that starts with the fighter's name."""
    match event:
        case ev.Entered(_, at):
            return "move", f" starts on {at}"
        case ev.Drew(_, _, cards) if cards:
            return "ready", f" draws {_cards(cards)}"
        case ev.Discarded(_, count, True, cards):
            return "end", f" discards {_cards(cards) or counted(count, 'face-down card')}, unused"
        case ev.Discarded(_, _, False, cards) if cards:
            return "ready", f" discards {_cards(cards)}"
        case ev.Prepared(_, boxes, cards):
            what = _cards(cards) or ("a card" if len(boxes) == 1 else "cards")
            return "ready", f" lays {what} face down on {listed(box.title() for box in boxes)}"
        case ev.Allocated(_, move, attack, block):
            return "ready", f" allocates {move} Move, {attack} Attack, {block} Block"
        case ev.SetWon(_, how):
            return "set", f" {_SET_WON[how]}"
        case ev.Played(_, card):
            return _played(card)
        case ev.Moved(_, start, at, contact):
            return "move", f" moves from {start} to {at}{_CONTACT[contact] if contact else ''}"
        case ev.Attacked():
            return "go" if isinstance(event.using, Companion) else "fight", _attack(event, other)
        case _:
            return _consequence(event)


def _consequence(event: ev.Event) -> tuple[Kind, str]:
    match event:
        case ev.Saved(_, source, rolls, saved):
            result = f"{counted(saved, 'hit')} saved" if saved else "no save"
            return "fight", f" rolls {_dice(rolls)} for {source}: {result}"
        case ev.Damaged(_, source, dice):
            return "fight", f" takes {counted(dice, 'hit')} from {source}"
        case ev.Healed(_, source, dice):
            return "go", f" regains {counted(dice, 'die', 'dice')} from {source}"
        case ev.Afflicted(_, source, condition):
            return "fight", f" is {condition.adjective} by {source}"
        case ev.Cured(_, source, condition):
            return "go", f" is no longer {condition.adjective}, thanks to {source}"
        case ev.ConditionRolled(_, condition, roll, ended):
            return "end", f" rolls {roll} for the {condition}: {_ROLLED[condition][ended]}"
        case ev.PoolFell(_, lost, pool):
            return "end", f" loses {counted(lost, 'die', 'dice')}, and has {pool or 'none'} left"
        case _:
            return "ready", ""


def _played(card: DeckCard) -> tuple[Kind, str]:
    verbs: dict[str, tuple[Kind, str]] = {
        "set": ("set", "plays"),
        "go": ("go", "plays"),
        "companion": ("go", "calls"),
        "move": ("move", "turns over"),
    }
    kind, verb = verbs.get(card.place, ("fight", "turns over"))
    return kind, f" {verb} {with_effects(card)}"


def _attack(event: ev.Attacked, other: str) -> str:
    if isinstance(event.using, Companion):
        how = f"'s {event.using.name} shoots"
    else:
        how = " shoots" if event.ranged else " attacks"
        how += f" with {event.using.name}" if event.using else ""
    if not event.attack:
        return f"{how}, but has no dice to roll"
    block = _dice(event.block) or "no block"
    result = counted(event.hits, "hit") if event.hits else f"{other} blocks it all"
    return f"{how}: {_dice(event.attack)} against {block} – {result}"


def _turn(setup: Setup, event: ev.TurnBegan) -> str:
    sides = [
        f"{name} with {counted(pool, 'die', 'dice')}"
        + (f" ({', '.join(each.adjective for each in held)})" if held else "")
        for name, pool, held in zip(names(setup), event.pools, event.conditions, strict=True)
    ]
    return f"Turn {event.turn}: {', '.join(sides)}"


def _duel_ended(setup: Setup, event: ev.DuelEnded) -> str:
    if event.winner is not None:
        winner, loser = names(setup)[event.winner], names(setup)[1 - event.winner]
        return f"{loser} is knocked out. {winner} wins{' the duel' * setup.advanced}."
    if event.how == "turn limit":
        return f"Both still stand after {counted(setup.max_turns, 'turn')}. The duel is a draw."
    return f"Both are knocked out. The duel is {'replayed' if event.replayed else 'a draw'}."


def _match_ended(setup: Setup, event: ev.MatchEnded) -> str:
    score = f"{max(event.wins)}-{min(event.wins)}"
    if event.winner is None:
        return f"The match is drawn, {score}."
    return f"{names(setup)[event.winner]} wins the match, {score}."


def _cards(cards: Iterable[DeckCard]) -> str:
    return listed(card.name for card in cards)


def _dice(rolls: Iterable[int]) -> str:
    return " ".join(map(str, sorted(rolls)))


SeatName = Literal["first", "second"]

_TYPES: dict[type[ev.Event], str] = {
    ev.DuelBegan: "duel",
    ev.Entered: "start",
    ev.TurnBegan: "turn",
    ev.Drew: "draw",
    ev.Discarded: "discard",
    ev.Prepared: "face-down",
    ev.Allocated: "allocate",
    ev.SetWon: "set",
    ev.Played: "card",
    ev.Moved: "move",
    ev.Attacked: "attack",
    ev.Saved: "save",
    ev.Damaged: "damage",
    ev.Healed: "heal",
    ev.Afflicted: "condition",
    ev.Cured: "cure",
    ev.ConditionRolled: "condition-roll",
    ev.PoolFell: "pool",
    ev.DuelEnded: "duel-end",
    ev.MatchEnded: "match-end",
}


def seat_name(seat: int | None) -> SeatName | None:
    if seat is None:
        return None
    return "second" if seat else "first"


def as_json(event: ev.Event) -> dict[str, Any]:
    """All of `event`: pass it through `seen_by` first if the match is still being played."""
    record: dict[str, Any] = {"type": _TYPES[type(event)]}
    for field in fields(event):
        value = getattr(event, field.name)
        record[field.name] = seat_name(value) if field.name in ("by", "winner") else _plain(value)
    return record


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Action | Companion | Weapon):
        return value.name
    return str(value) if isinstance(value, str) else value
