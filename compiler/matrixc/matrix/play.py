"""Plays a match between two compiled characters, pause by pause."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile
from random import Random
from typing import Literal, NamedTuple, cast

from matrixc.core.errors import UsageError
from matrixc.core.rule import Who
from matrixc.matrix import program
from matrixc.matrix.effects import COIN, LIVES_LEFT, START, Action, SendBack
from matrixc.matrix.lower import lower
from matrixc.matrix.program import End, Happening, Label, Note, Pause, Stop
from matrixc.matrix.replies import Reply, entries, misfit
from matrixc.matrix.tables import Character, Mode, Outcome
from matrixc.matrix.variables import with_loans_from

Side = Literal["first", "second"]
SIDES: tuple[Side, Side] = ("first", "second")
OTHER: dict[Side, Side] = {"first": "second", "second": "first"}

# A match that is won once in a trillion turns would not end today.
MAX_ROLLS = 100_000
_STEPS_A_ROLL = 20
_FIRST_LOOK_AHEAD = 64
_MOST_STATES_AHEAD = 20_000

Player = Callable[[Pause], Reply | None]
"""A function that replies to the pause of a match, or stops the match with None."""
Answer = Callable[[], bool | None]
"""The same, for a `may`."""


@dataclass(frozen=True, slots=True)
class Event:
    """One row: who rolled it, in which set, what the sheet says, and what came of it."""

    by: Side
    set: str
    roll: int
    outcome: Outcome
    turn: int = 1
    """The number of the turn. A lost turn has none."""
    paid: bool = True
    """False if the row's uses could not be paid, so that it only passed the turn."""
    counters: dict[str, int] = field(default_factory=dict, hash=False)
    """What the roller's counters hold afterwards."""
    lives: dict[Side, int] = field(default_factory=dict, hash=False)
    """The lives that each fighter has afterwards."""
    lost_life: Side | None = None
    """The fighter who lost a life and fights on."""
    lost_turn: Side | None = None
    """The fighter whose turn would have come next, and is skipped."""

    @property
    def text(self) -> str:
        return self.outcome.text

    @property
    def action(self) -> Action:
        return self.outcome.action

    @property
    def target(self) -> str | None:
        return self.outcome.target


class Told(NamedTuple):
    """One thing that happened: a `Note` of the program, or else the reply to a `Pause`."""

    roller: Side
    turn: int
    side: Side
    happening: Happening | None
    about: Hashable | Pause
    """As in the note, except that a row's is its `Event`, without what came of it."""
    value: Reply
    was: int = 0


class State(NamedTuple):
    """Whose turn it is, the pause of that fighter's routine, and both fighters' variables."""

    side: Side
    pause: int
    variables: dict[Side, dict[str, int]]


class Match:
    """A match, finished or not. `winner` is None until someone has won, and in a draw."""

    def __init__(self, first: Character, second: Character, mode: Mode) -> None:
        self.fighters: dict[Side, Character] = {"first": first, "second": second}
        self.mode = mode
        self.is_basic = first.is_basic and second.is_basic
        self.events: list[Event] = []
        self.story: list[Told] = []
        self.turn = 1
        """The number of the turn in progress, or of the last one."""
        self.rolls = 0
        """The throws on a set so far, rerolls included."""
        self.winner: Side | None = None
        self.drawn = False
        self.endless = False
        """Whether play was stopped because no rolls could ever end the match."""
        self._routines = dict(zip(SIDES, lower(first, second, mode), strict=True))
        self.equipped: dict[Side, Character] = {
            "first": with_loans_from(second, first),
            "second": with_loans_from(first, second),
        }
        """Each fighter, with the sets and counters that the other lends."""
        self._in_play = {
            side: {c.name for c in each.counters} for side, each in self.fighters.items()
        }
        variables = {side: each.start for side, each in self._routines.items()}
        self.state = State("first", self._routines["first"].opening, variables)
        self._row: Event | None = None

    @property
    def is_over(self) -> bool:
        return self.drawn or self.winner is not None

    @property
    def to_roll(self) -> Side:
        return self.state.side

    @property
    def pause(self) -> Pause:
        return self._pause(self.state)

    @property
    def waiting_for(self) -> Side:
        """The fighter who is to throw or to answer."""
        return _side(self.state.side, self.pause.who)

    @property
    def coins(self) -> dict[Side, str]:
        held = self.state.variables
        return {side: each.sets[held[side][COIN]] for side, each in self._routines.items()}

    @property
    def counters(self) -> dict[Side, dict[str, int]]:
        """What each fighter's counters hold. A lent one is left out until it first changes."""
        return {
            side: {n: held[n] for n in self._routines[side].counters if n in self._in_play[side]}
            for side, held in self.state.variables.items()
        }

    @property
    def lives(self) -> dict[Side, int]:
        return {side: held[LIVES_LEFT] for side, held in self.state.variables.items()}

    @property
    def row_ahead(self) -> Outcome | None:
        """At a `may` between a throw and its row, the cell that follows if the answer is no."""
        state = self.state
        while (pause := self._pause(state)).question:
            state, stop, notes = self._after(state, next(iter(pause.branches)))
            for note in (each for each in notes if each.happening is Happening.ROW):
                return self._cell(self.to_roll, note.about)[1]
            if isinstance(stop, End):
                break
        return None

    def _cell(self, roller: Side, about: Hashable) -> tuple[str, Outcome]:
        """Return the set's name and the cell that a `ROW` note is about."""
        whose, name, number = cast(tuple[Who, str, int], about)
        row = self.equipped[_side(roller, whose)].set_named[name].rows[number]
        return name, row.outcome(self.mode)

    def _pause(self, state: State) -> Pause:
        return self._routines[state.side].pauses[state.pause]

    def _after(self, state: State, entry: Label) -> tuple[State, Stop | End, list[Note]]:
        side, held = state.side, {side: each.copy() for side, each in state.variables.items()}
        stop, notes = program.run(self._routines[side], entry, held[side], held[OTHER[side]])
        if isinstance(stop, End):
            return state._replace(variables=held), stop, notes
        return State(_side(side, stop.who), cast(int, stop.pause), held), stop, notes

    def _is_trapped(self) -> bool:
        """Return whether it is certain that nothing can cost either fighter a life from here."""

        def key(state: State) -> object:
            return *state[:2], *(tuple(each.values()) for each in state.variables.values())

        seen, waiting = {key(self.state)}, [self.state]
        while waiting and len(seen) < _MOST_STATES_AHEAD:
            state = waiting.pop()
            for entry in self._pause(state).branches:
                after, stop, notes = self._after(state, entry)
                if isinstance(stop, End) or any(n.happening is Happening.LOST_LIFE for n in notes):
                    return False
                if key(after) not in seen:
                    seen.add(key(after))
                    waiting.append(after)
        return not waiting

    def _entry(self, reply: Reply) -> Label:
        """Return where a reply to the pause leads, or raise `UsageError` if it does not fit."""
        if len(found := entries(self.pause, reply)) == 1:
            return found.pop()
        number = 1 + sum(isinstance(each.about, Pause) for each in self.story)
        raise misfit(self.pause, reply, number, self.fighters[self.waiting_for].name)

    def advance(self, reply: Reply | None) -> Event | None:
        """Go on to the next pause, and return the row whose effects that completes, if any.

        The start of a turn takes no reply.
        """
        side, pause = self.state.side, self.pause
        entry = next(iter(pause.branches)) if reply is None else self._entry(reply)
        if reply is not None:
            self.story.append(Told(side, self.turn, self.waiting_for, None, pause, reply))
        self.rolls += pause.set is not None
        self.state, stop, notes = self._after(self.state, entry)
        for happening, who, about, amount, _, was in notes:
            self.turn += happening is Happening.NEW_TURN
            values = cast(int, amount), cast(int, was)
            self._tell(Told(side, self.turn, _side(side, who), happening, about, *values))
        if isinstance(stop, End):
            self._end(_side(side, stop.winner) if stop.winner else None)
        for each, held in self.state.variables.items():
            start = self._routines[each].start
            self._in_play[each].update(name for name in held if held[name] != start[name])
        is_turn_over = any(each.happening is Happening.NEW_TURN for each in notes)
        if not (self._row and (self.is_over or is_turn_over or self.pause.set)):
            return None
        event = replace(self._row, counters=self.counters[side], lives=self.lives)
        self.events.append(event)
        self._row = None
        return event

    def _end(self, winner: Side | None) -> None:
        self.winner, self.drawn = winner, winner is None
        # A counter that ends the match is shown where it ended, and not back at its start.
        for told in takewhile(lambda each: each.turn == self.turn, reversed(self.story)):
            if told.happening is Happening.COUNTER_ENDS:
                name, _ = cast(tuple[str, bool], told.about)
                self.state.variables[told.side][name] = cast(int, told.value)

    def _tell(self, told: Told) -> None:
        if told.happening is Happening.ROW:
            name, cell = self._cell(told.side, told.about)
            self._row = Event(told.side, name, cast(int, told.value), cell, self.turn)
            told = told._replace(about=self._row)
        elif self._row and told.happening is Happening.UNPAID:
            self._row = replace(self._row, paid=False)
        elif self._row and told.happening is Happening.LOST_LIFE:
            self._row = replace(self._row, lost_life=told.side)
        elif self._row and told.happening is Happening.LOST_TURN:
            self._row = replace(self._row, lost_turn=told.side)
        self.story.append(told)


def _side(roller: Side, who: Who) -> Side:
    return roller if who is Who.SELF else OTHER[roller]


def endless_match(*fighters: Character) -> UsageError:
    """Return the error that says why a match between two fighters may never end."""
    one, other = sorted(each.name for each in fighters)
    if not all(each.is_basic for each in fighters):
        return UsageError(
            f"a match between {one} and {other} may never end:"
            " it can reach a point from which neither can win, or the one behind can stall",
            "give each a way to win from every set, or add a counter that ends the match in time",
        )
    return UsageError(
        f"a match between {one} and {other} may never end:"
        f" each can keep sending the other back to {START} before either can win",
        f"give one of them a way to win in a single turn from set {START},"
        f" or a turn that ends without `{SendBack()}`",
    )


def run(match: Match, player: Player, max_rolls: int = MAX_ROLLS) -> Iterator[Event]:
    """Play on until the match is over, nobody can win, the player stops, or after `max_rolls`."""
    steps = 0
    while not match.is_over and match.rolls < max_rolls and steps < _STEPS_A_ROLL * max_rolls:
        # Looking ahead is costly, so it is done ever more seldom.
        if steps >= _FIRST_LOOK_AHEAD and steps.bit_count() == 1 and match._is_trapped():
            match.endless = True
            return
        steps, reply = steps + 1, None
        if (match.pause.dice or match.pause.question) and (reply := player(match.pause)) is None:
            return
        if event := match.advance(reply):
            yield event


def seeded(seed: int | None, answer: Answer = lambda: True) -> Player:
    """Return a player who throws random dice, the same ones for the same seed."""
    rng = Random(seed)

    def reply(pause: Pause) -> Reply | None:
        return answer() if pause.question else tuple(n for d in pause.dice for n in d.throw(rng))

    return reply


def scripted(replies: Iterable[Reply], answer: Answer = lambda: True) -> Player:
    """Return a player who gives these replies in order, and then stops the match.

    A `may` for which the script has no answer next is left to `answer`.
    """
    remaining, put_back = iter(replies), list[Reply | None]()

    def reply(pause: Pause) -> Reply | None:
        given = put_back.pop() if put_back else next(remaining, None)
        if pause.question and not isinstance(given, bool):
            put_back.append(given)
            return answer()
        return given

    return reply
