"""Turns the events of a match into sentences for people, and into JSON for programs."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import Any, Literal, NamedTuple, assert_never, get_args

from matrixc.core.prose import counted, listed, singular
from matrixc.fight.effects import Condition, Effect, Place, spelled
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.setup import Setup
from matrixc.fight.tables import Action, Companion, DeckCard, Gear, Warrior, Weapon

Kind = Literal["duel", "turn", "ready", "set", "go", "move", "fight", "end", "result"]
SeatName = Literal["first", "second", "third", "fourth", "fifth", "sixth"]

_CONTACT = {"made": ", into contact", "kept": ", still in contact", "broken": ", breaking off"}
_SHOVED = {**_CONTACT, "broken": ", out of contact"}
_SET_WON = {
    "coin": "wins the flip, and goes first",
    "card": "wins the Set, and goes first",
    "cards cancel": "wins the flip after the cards cancel, and goes first",
}
_STAYED = {
    "chose": "chooses not to move",
    "held": "lost the Set and is held in contact, so does not move",
    "paralyzed": "is paralyzed, so does not move",
    "penalties": "loses every Move die to penalties, so does not move",
    "no room": "has no open hex to step to, so does not move",
}
_HELD_BACK = {
    "chose": "holds fire",
    "no dice": "put no dice in Attack, so does not attack",
    "disarmed": "has had every Attack die knocked out by hits, so does not attack",
    "paralyzed": "is paralyzed, so does not attack",
    "out of contact": "is out of contact, so does not attack",
    "out of range": "is out of range, so does not shoot",
}
_ROLLED = {
    Condition.POISON: ("it takes a die", "it wears off"),
    Condition.BURN: ("it takes a die", "the flames go out"),
    Condition.PARALYSIS: ("still down", "back in action"),
}


class Line(NamedTuple):
    """A sentence of the story, and the seat that it is about, if any."""

    kind: Kind
    text: str
    by: int | None = None


def names(setup: Setup) -> tuple[str, ...]:
    """Return the name of each seat, numbered if another duelist has the same name."""
    own = [duelist.name for duelist in setup.duelists]
    return tuple(
        name if own.count(name) == 1 else f"{name} {seat + 1}" for seat, name in enumerate(own)
    )


def side_names(setup: Setup) -> list[str]:
    return [listed(names(setup)[seat] for seat in side) for side in setup.seats.sides]


def subject(setup: Setup, seats: Sequence[int], singular: str, plural: str) -> str:
    """Return the names of these seats, and the form of a verb that agrees with them."""
    who = listed(names(setup)[seat] for seat in seats)
    return f"{who} {singular if len(seats) == 1 else plural}"


def opening(setup: Setup) -> str:
    """Return the line that introduces a match."""
    return f"{' v '.join(side_names(setup))} in {setup.arena.name}: {game_name(setup)}"


def game_name(setup: Setup) -> str:
    length = "best of three" if len(setup.seats.sides) == 2 else "first to two wins"
    return f"advanced game, {length}" if setup.advanced else "basic game"


def with_effects(card: DeckCard | Gear | Warrior) -> str:
    """Return a card's name, followed by its effects in brackets."""
    return f"{card.name} ({spelled(card.effects)})" if card.effects else card.name


def narrate(setup: Setup, event: ev.Event, viewer: int | None = None) -> list[Line]:
    """Return the one line, or none, that tells the seat `viewer` or an onlooker of `event`."""

    def about(seat: int, kind: Kind, words: str) -> list[Line]:
        return [Line(kind, f"{names(setup)[seat]} {words}", seat)]

    event = ev.seen_by(viewer, event)
    match event:
        case ev.DuelBegan(number):
            return [Line("duel", f"Duel {number}")] if setup.advanced else []
        case ev.Entered(by, at):
            return about(by, "move", f"starts on {_hex(setup, at)}")
        case ev.TurnBegan():
            return [Line("turn", _turn(setup, event))]
        case ev.Drew(by, _, cards):
            return about(by, "ready", f"draws {_cards(cards)}") if cards else []
        case ev.Discarded(by, count, unused, cards):
            if unused:
                what = _cards(cards) or counted(count, "face-down card")
                return about(by, "end", f"discards {what}, unused")
            return about(by, "ready", f"discards {_cards(cards)}") if cards else []
        case ev.Prepared(by, boxes, cards):
            what = _cards(cards) or ("a card" if len(boxes) == 1 else "cards")
            where = listed(box.title() for box in boxes)
            return about(by, "ready", f"lays {what} face down on {where}")
        case ev.Allocated(by, move, attack, block):
            return about(by, "ready", f"allocates {move} Move, {attack} Attack, {block} Block")
        case ev.SetWon(by, how, then):
            rest = f"; then {listed(names(setup)[seat] for seat in then)}" if then else ""
            return about(by, "set", _SET_WON[how] + rest)
        case ev.Played(by, card):
            kind, verb = _how_played(card.place)
            return about(by, kind, f"{verb} {with_effects(card)}")
        case ev.Moved(by, start, at, contact):
            touching = _CONTACT[contact] if contact else ""
            return about(by, "move", f"moves from {start} to {_hex(setup, at)}{touching}")
        case ev.Stayed(by, why):
            return about(by, "move", _STAYED[why])
        case ev.HeldBack(by, why):
            return about(by, "fight", _HELD_BACK[why])
        case ev.Attacked(by, _, using):
            kind = "go" if isinstance(using, Companion) else "fight"
            return [Line(kind, _attack(setup, event), by)]
        case ev.OutOfRange(by, source):
            return about(by, "go", f"is too far away for {source} to shoot")
        case ev.Saved(by, source, rolls, saved):
            result = f"{counted(saved, 'hit')} saved" if saved else "no save"
            return about(by, "fight", f"rolls {_dice(rolls)} for {source}: {result}")
        case ev.Damaged(by, source, dice):
            return about(by, "fight", f"takes {counted(dice, 'hit')} from {source}")
        case ev.Healed(by, source, dice):
            return about(by, "go", f"regains {counted(dice, 'die', 'dice')} from {source}")
        case ev.Afflicted(by, source, condition):
            return about(by, "fight", f"is {condition.adjective} by {source}")
        case ev.Cured(by, source, condition):
            return about(by, "go", f"is no longer {condition.adjective}, thanks to {source}")
        case ev.Resisted(by, source, condition):
            return about(by, "fight", f"is immune to {condition}, thanks to {source}")
        case ev.Shoved(by, source, how, start, at, contact):
            if at == start:
                way = "any closer" if how == "pulled" else "any further"
                return about(by, "move", f"cannot be {how} {way} by {source}")
            touching = _SHOVED[contact] if contact else ""
            return about(
                by, "move", f"is {how} by {source} from {start} to {_hex(setup, at)}{touching}"
            )
        case ev.DrewExtra(by, source, count, cards):
            what = _cards(cards) or counted(count, "card")
            did = f"draws {what}" if count else "has no card to draw"
            return about(by, "go", f"{did} for {source}")
        case ev.LostCards(by, source, count, cards):
            what = _cards(cards) or counted(count, "card")
            did = f"discards {what} at random" if count else "has no card to discard"
            return about(by, "go", f"{did} for {source}")
        case ev.Rerolled(by, source, box, before, after):
            old = f"{box.title()} {'die' if len(before) == 1 else 'dice'} {_dice(before)}"
            return about(by, "fight", f"rerolls {old} for {source}, and gets {_dice(after)}")
        case ev.Used(by, source, left):
            return about(
                by, "fight", f"uses {source}: {counted(left, 'use') if left else 'none'} left"
            )
        case ev.Judged(by, source, effect, pool, holds):
            verdict = f"{source} ({effect.unguarded}) {'holds' if holds else 'does not hold'}"
            return about(by, "ready", f"has {pool} energy at Ready, so {verdict}")
        case ev.Shed(by, source, count, cards):
            return about(
                by, "go", f"discards {_cards(cards) or counted(count, 'card')} for {source}"
            )
        case ev.Threw(by, source, dice, faces, total):
            shown = f"{_dice(faces)}, making {total}" if len(faces) > 1 else total
            return about(by, "go", f"throws {dice} for {source}: {shown}")
        case ev.Counted(by, source, counter, change, value, shared):
            what = f"{abs(change)} {singular(counter) if abs(change) == 1 else counter}"
            now = f"{'gains' if change > 0 else 'loses'} {what}, and has {value}"
            if shared:
                return [Line("go", f"{setup.arena.name} {now}")]
            return [Line("go", f"{names(setup)[by]}'s {source} {now}", by)]
        case ev.Gained(by, source, effect):
            return about(by, "go", f"gets {promised(effect)} from {source}")
        case ev.Did(by, source, effect, where):
            did = f"{effect.verb.tell(effect.step)} {where}".strip()
            return about(by, "go", f"{did} ({source})")
        case ev.ConditionRolled(by, condition, roll, ended):
            outcome = _ROLLED[condition][ended]
            return about(by, "end", f"rolls {roll} for the {condition}: {outcome}")
        case ev.PoolFell(by, lost, pool):
            rest = f"has {pool or 'none'} left"
            return about(by, "end", f"loses {counted(lost, 'die', 'dice')}, and {rest}")
        case ev.DuelEnded(winner):
            return [Line("result", _duel_ended(setup, event), _first_of(setup, winner))]
        case ev.MatchEnded(winner):
            line = Line("result", _match_ended(setup, event), _first_of(setup, winner))
            return [line] if setup.advanced else []
        case _:
            assert_never(event)


def promised(effect: Effect) -> str:
    """Return a line's steps, and then when they hold, as in `+1 attack next turn`."""
    steps = listed(effect.steps)
    if not all(step.verb.is_signed for step in effect.steps):
        steps = f"“{steps}”"
    return f"{steps} {effect.lasts}," if effect.lasts else steps


def _how_played(place: Place) -> tuple[Kind, str]:
    """Return the kind of line and the verb that tell of a card's being played."""
    match place:
        case Place.SET:
            return "set", "plays"
        case Place.GO:
            return "go", "plays"
        case Place.COMPANION:
            return "go", "calls"
        case Place.MOVE:
            return "move", "turns over"
        case Place.ATTACK | Place.BLOCK:
            return "fight", "turns over"
        case Place.WARRIOR | Place.WEAPON | Place.EQUIPMENT | Place.HEX | Place.ARENA:
            raise ValueError(f"a deck holds no {place} cards")
        case _:
            assert_never(place)


def _attack(setup: Setup, event: ev.Attacked) -> str:
    name, other = names(setup)[event.by], names(setup)[event.target]
    shoots, attacks = "shoots", "attacks"
    if len(setup.seats) > 2:
        shoots, attacks = f"shoots at {other}", f"attacks {other}"
    if isinstance(event.using, Companion):
        how = f"{name}'s {event.using.name} {shoots}"
    else:
        how = f"{name} {shoots if event.ranged else attacks}"
        how += f" with {event.using.name}" if event.using else ""
    if not event.attack:
        why = "that hit took the last Attack die" if event.disarmed else "penalties take them all"
        return f"{how}, but has no dice to roll: {why}"
    block = _dice(event.block) or "no block"
    result = counted(event.hits, "hit") if event.hits else f"{other} blocks it all"
    return f"{how}: {_dice(event.attack)} against {block} – {result}"


def _turn(setup: Setup, event: ev.TurnBegan) -> str:
    fighters = [
        f"{name} with {counted(pool, 'die', 'dice')}"
        + (f" ({', '.join(each.adjective for each in held)})" if held else "")
        for name, pool, held in zip(names(setup), event.pools, event.conditions, strict=True)
        if pool
    ]
    return f"Turn {event.turn}: {', '.join(fighters)}"


def _duel_ended(setup: Setup, event: ev.DuelEnded) -> str:
    if event.winner is not None:
        winners = setup.seats.sides[event.winner]
        fall = subject(setup, sorted(setup.seats.enemies[winners[0]]), "is", "are")
        win = subject(setup, winners, "wins", "win")
        return f"{fall} knocked out. {win}{' the duel' * setup.advanced}."
    is_pair = len(setup.seats) == 2
    if event.how == "turn limit":
        who, turns = "Both" if is_pair else "Enemies", counted(setup.max_turns, "turn")
        return f"{who} still stand after {turns}. The duel is a draw."
    result = "replayed" if event.replayed else "a draw"
    return f"{'Both' if is_pair else 'All'} are knocked out. The duel is {result}."


def _match_ended(setup: Setup, event: ev.MatchEnded) -> str:
    score = "-".join(map(str, sorted(event.wins, reverse=True)))
    if event.winner is None:
        return f"Nobody has two wins, so the match is drawn, {score}."
    return f"{subject(setup, setup.seats.sides[event.winner], 'wins', 'win')} the match, {score}."


def _first_of(setup: Setup, side: int | None) -> int | None:
    return None if side is None else setup.seats.sides[side][0]


def _hex(setup: Setup, label: str) -> str:
    """Return a hex's label, and the name of its terrain if that has one."""
    name = setup.arena.terrain_names[setup.arena.hex_labelled[label]]
    return f"{label} ({name})" if name else label


def _cards(cards: Iterable[DeckCard]) -> str:
    return listed(card.name for card in cards)


def _dice(rolls: Iterable[int]) -> str:
    return " ".join(map(str, sorted(rolls)))


def seat_name(seat: int | None) -> SeatName | None:
    return None if seat is None else get_args(SeatName)[seat]


def as_json(setup: Setup, event: ev.Event) -> dict[str, Any]:
    """Return all of `event` as plain data. Hide its secrets with `seen_by` if play goes on."""
    record: dict[str, Any] = {"type": event.tag}
    needless = ("target", "then") if len(setup.seats) == 2 else ()
    for name in (field.name for field in fields(event) if field.name not in needless):
        value = getattr(event, name)
        if name == "then":
            record[name] = [seat_name(seat) for seat in value]
        else:
            record[name] = seat_name(value) if name in ("by", "target", "winner") else _plain(value)
    return record


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Action | Companion | Weapon):
        return value.name
    return str(value) if isinstance(value, str | Effect) else value
