"""Puts the events of a match into words."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple, cast

from matrixc.core.game import ModeNames
from matrixc.core.prose import counted, listed
from matrixc.matrix import remarks
from matrixc.matrix.effects import START, Action, SendBack, Then, price
from matrixc.matrix.play import OTHER, Event, Match, Side, Told
from matrixc.matrix.program import Happening, Pause
from matrixc.matrix.replies import totals
from matrixc.matrix.tables import Counter


class Line(NamedTuple):
    """A line of the story, in the turn of `by`. One for a row has its `event`."""

    turn: int
    by: Side
    kind: str
    text: str
    event: Event | None = None


class Narrator:
    """Tells a match as it goes on."""

    def __init__(self, match: Match) -> None:
        self._match, self._told, self._heading = match, 0, ""

    def news(self) -> Iterator[Line]:
        """Yield the lines for what has happened since it was last asked."""
        match, start = self._match, self._told
        if match.is_basic:
            self._told = len(match.events)
            for event in match.events[start:]:
                yield _row(event)
                for sentence in consequences(match, event):
                    yield Line(event.turn, event.by, "done", sentence)
            return
        self._told = len(match.story)
        for told, following in zip_longest(match.story[start:], match.story[start + 1 :]):
            yield from self._lines(told, following and following.happening)

    def _lines(self, told: Told, following: Happening | None) -> Iterator[Line]:
        if told.happening in (Happening.ROW, Happening.THROWN, Happening.NEW_TURN):
            self._heading = ""
        if isinstance(told.about, Event):
            yield _row(replace(told.about, paid=following is not Happening.UNPAID))
        # The row's own line says as much.
        if (told.happening, following, told.value) == (Happening.THROWN, Happening.ROW, told.was):
            return
        now = told.value
        if isinstance(pause := told.about, Pause):
            remark, kind = remarks.on_reply(pause), "answer" if pause.question else "amount"
            now = sum(totals(pause, now)) if isinstance(now, tuple) else now
        else:
            remark, kind = (
                remarks.on_note(cast(Happening, told.happening), pause),
                str(told.happening),
            )
        if words := remark.chosen(cast(int, now), told.was):
            heading = fill(self._match, told.side, remark.heading)
            if heading and heading != self._heading:
                yield Line(told.turn, told.roller, "rule", heading)
            self._heading = heading
            text = fill(self._match, told.side, words, cast(int, now), told.was)
            yield Line(told.turn, told.roller, kind, text)


def _row(event: Event) -> Line:
    text = f"Set {event.set} rolls {event.roll}: {event.outcome}"
    return Line(event.turn, event.by, "row", text, event)


def fill(match: Match, side: Side, words: str, now: int = 0, was: int = 0) -> str:
    """Return a remark about a fighter, with its blanks filled."""
    return remarks.filled(words, fighter(match, side), fighter(match, OTHER[side]), now, was)


def fighter(match: Match, side: Side) -> str:
    """Return a fighter's name, with a number after it if both have the same name."""
    name = match.fighters[side].name
    if name != match.fighters[OTHER[side]].name:
        return name
    return f"{name} {1 if side == 'first' else 2}"


def opening(match: Match, names: ModeNames) -> str:
    kind = names.phrase(match.mode, "as")
    return f"{fighter(match, 'first')} against {fighter(match, 'second')}, {kind}"


def roll(match: Match, event: Event) -> str:
    """Return the set and the roll of an event, padded so that a fighter's rolls line up."""
    sets = (match.fighters if match.is_basic else match.equipped)[event.by].sets
    name_width = max(len(move_set.name) for move_set in sets)
    roll_width = max(len(str(move_set.dice.highest)) for move_set in sets)
    return f"Set {event.set:<{name_width}}  rolls {event.roll:>{roll_width}}"


def holdings(match: Match, side: Side) -> str:
    """Return a fighter's lives and counters as they stand, or nothing if it never had any."""
    character, held = match.equipped[side], match.counters[side]
    lives = [counted(match.lives[side], "life", "lives")] if character.lives > 1 else []
    return ", ".join([*lives, *(_held(c, held) for c in character.counters if c.name in held)])


def _held(counter: Counter, amounts: Mapping[str, int]) -> str:
    return f"{counter.name} {amounts[counter.name]} of {counter.most}"


def consequences(match: Match, event: Event) -> Iterator[str]:
    """Yield a sentence for each thing that a basic fighter's roll did, beyond its action."""
    effects, roller, other = event.outcome.effects, event.by, OTHER[event.by]
    counters = match.fighters[roller].counters
    if not event.paid:
        needs, held = price(event.outcome.effects), event.counters
        short = [
            f"{each.name} (needs {needs[each.name]}, has {held[each.name]})"
            for each in counters
            if needs.get(each.name, 0) > held[each.name]
        ]
        yield f"Not enough {listed(short)}: nothing happens, and the turn ends."
    else:
        named = event.outcome.counters
        if changed := [_held(each, event.counters) for each in counters if each.name in named]:
            yield f"Now {listed(changed)}."
        if SendBack() in effects and event.action.then in (Then.ROLL_AGAIN, Then.OTHER_TURN):
            yield f"{fighter(match, other)}'s coin goes back to {START}."
    if event.lost_turn:
        yield f"{fighter(match, other)} loses a turn, so {fighter(match, roller)} goes on."
    if event.lost_life:
        yield (
            f"{fighter(match, event.lost_life)} loses a life, and has"
            f" {event.lives[event.lost_life]} left. Both coins go back to {START}."
        )


def ending(match: Match) -> str:
    """Say who won and how, or where an unfinished match stands."""
    rolls = counted(match.rolls, "roll")
    length = f"{counted(match.turn, 'turn')} and {rolls}"
    if match.drawn:
        return f"The match is a draw, after {length}."
    if match.winner is None:
        first, second = (_standing(match, side) for side in OTHER)
        task = "choose" if match.pause.question else "roll"
        return (
            f"No winner after {rolls}. {first}, and {second}. "
            f"{fighter(match, match.waiting_for)} is next to {task}."
        )
    winner, loser = fighter(match, match.winner), fighter(match, OTHER[match.winner])
    return f"{winner} wins{_how_won(match, loser)}, after {length}."


def _standing(match: Match, side: Side) -> str:
    held = holdings(match, side)
    place = f"{fighter(match, side)}'s coin is on set {match.coins[side]}"
    return f"{place} ({held})" if held else place


def _how_won(match: Match, loser: str) -> str:
    """Return how the last row's own action won. The story has told any other way."""
    if not (match.is_basic or match.story[-1].happening is Happening.ROW):
        return ""
    ways = {Action.KILL: f" by killing {loser}", Action.LOSE: f" as {loser} goes down"}
    return ways.get(match.events[-1].action, "")
