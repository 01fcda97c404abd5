"""Lists where a fighter can get to, against an opponent who may send it back or defeat it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from matrixc.core.dice import Dice
from matrixc.core.rule import Variable
from matrixc.matrix.checks.outline import Outline, lent_by, reachable
from matrixc.matrix.checks.ranges import MAX_STATES, Exit, State, TooManyValuesError
from matrixc.matrix.effects import START, Action, Effects, Moment, Then, steps_in
from matrixc.matrix.tables import Outcome

_ROUND = (
    Moment.YOUR_END,
    Moment.OTHERS_START,
    Moment.OTHERS_ROLL,
    Moment.OTHERS_END,
    Moment.YOUR_START,
)
"""The moments from one of a fighter's turns to its next throw."""

_NEXT: dict[Moment, tuple[Moment | None, ...]] = {
    Moment.YOUR_END: (Moment.OTHERS_START, Moment.YOUR_START),
    Moment.OTHERS_START: (Moment.OTHERS_ROLL,),
    Moment.OTHERS_ROLL: (Moment.OTHERS_END, Moment.OTHERS_ROLL),
    Moment.OTHERS_END: (Moment.YOUR_START, Moment.OTHERS_START),
    Moment.YOUR_START: (None,),
    Moment.DEFEAT: (Moment.YOUR_START,),
}
"""What comes after each moment, and then what may come instead, as when a turn is lost."""


class Position(NamedTuple):
    coin: str
    amounts: tuple[int, ...]
    """What each listed counter holds."""
    moment: Moment | None = None
    """The moment whose special rules are to fire, or None for a throw."""
    is_others: bool = False
    """Whether it is the other who rolls, on a lent set and without this sheet's special rules."""


Graph = dict[Position, set[Position]]


class Walk:
    """Every position of one fighter in one kind of match, and perhaps some that it never has.

    One that `ignores_guards` asks only what is written where: every guard and price goes either
    way. Any other knows the values of the `listed` counters and the limits of the rest. It may
    raise `TooManyValuesError`.
    """

    def __init__(
        self,
        outline: Outline,
        tables: Mapping[str, Sequence[Outcome]],
        listed: Sequence[str] = (),
        *,
        ignores_guards: bool = False,
        guesses: Mapping[str, str] | None = None,
    ) -> None:
        self._outline, self._tables, self._guesses = outline, tables, guesses or {}
        self.listed, self._ignores_guards = listed, ignores_guards
        self._moments = {rule.moment for rule in outline.rules}
        self._analyses = {
            name: replace(outline.analysis(name), listed=listed, ignores_guards=ignores_guards)
            for name in (None, *tables)
        }
        self.moves: Graph = defaultdict(set)
        """Where the fighter's own rows and rules lead."""
        self.lends: Graph = defaultdict(set)
        """Where they send the other."""
        self.exits: dict[Then, set[Position]] = defaultdict(set)
        self.is_paid: dict[tuple[str, Outcome], bool] = defaultdict(bool)
        self._own: Graph = defaultdict(set)
        self._sure: Graph = defaultdict(set)
        amounts = tuple(outline.counters[name].start for name in listed)
        firsts = Moment.YOUR_START, Moment.OTHERS_START
        starts = [self._position(START, amounts, moment) for moment in firsts]
        self.positions = list(dict.fromkeys(starts))
        self._seen = set(starts)
        self._defeat(starts[-1], self._state(starts[-1]))
        for position in self.positions:
            self._visit(position)
            if listed and len(self.positions) > MAX_STATES * (1 + len(self._moments)):
                raise TooManyValuesError
        self.live = reachable(starts, self._own if ignores_guards else self._sure)
        """The positions that are worth a diagnostic, which the fighter reaches on its own sets."""

    def _position(self, coin: str, amounts: tuple[int, ...], moment: Moment | None) -> Position:
        """Return the next position at which something happens, from a moment on."""
        if moment in _ROUND:
            later = _ROUND[_ROUND.index(moment) :]
            moment = next((each for each in later if each in self._moments), None)
        return Position(coin, amounts, moment)

    def _add(self, position: Position) -> Position:
        if position not in self._seen:
            self._seen.add(position)
            self.positions.append(position)
        return position

    def _state(self, at: Position) -> State:
        known = {Variable(name): (n, n) for name, n in zip(self.listed, at.amounts, strict=True)}
        return State(known, at.coin)

    def _visit(self, at: Position) -> None:
        state = self._state(at)
        if at.is_others:
            self._throw(at, state)
            return
        for way in self._fire(at, at.moment or Moment.YOUR_ROLL, state):
            if at.moment is Moment.DEFEAT:
                self.exits[Then.LOSE].add(at)
                if way.action is Action.SURVIVE or self._outline.character.lives > 1:
                    self._go(at, way.state, Moment.YOUR_START)
            elif way.action not in (None, Action.REROLL):
                self._act(at, way)
            elif at.moment:
                self.exits[Then.OTHER_TURN].add(at)
                usual, *others = _NEXT[at.moment]
                self._go(at, way.state, usual)
                for moment in others:
                    self._go(at, way.state.unsure(), moment)
            else:
                self._throw(at, way.state)

    def _fire(self, at: Position, moment: Moment, state: State) -> Iterator[Exit]:
        analysis, going = self._analyses[None], [state]
        for rule in (each for each in self._outline.rules if each.moment is moment):
            self._lend(at, rule.effects)
            exits = [way for each in going for way in analysis.follow(rule.effects, each)]
            yield from (way for way in exits if way.action)
            going = analysis.joined([way.state for way in exits if not way.action])
        yield from map(Exit, going)

    def _throw(self, at: Position, state: State) -> None:
        dice = next(each.dice for each in self._outline.character.sets if each.name == at.coin)
        if type(dice) is not Dice or self._outline.bonus != (0, 0):
            state = state.unsure()
        for outcome in self._tables[at.coin]:
            self._lend(at, outcome.effects)
            for way in self._analyses[at.coin].follow(outcome.effects, state):
                self.is_paid[at.coin, outcome] |= way.is_paid
                if way.action:
                    self._act(at, way)
                elif way.is_paid:
                    self._act(at, Exit(way.state, outcome.action, outcome.target))
                else:
                    self._act(at, way._replace(action=Action.PASS))

    def _lend(self, at: Position, effects: Effects) -> None:
        for name in lent_by(steps_in(effects)):
            if (name := self._guesses.get(name, name)) in self._tables:
                self.lends[at].add(self._add(Position(name, at.amounts, is_others=True)))

    def _act(self, at: Position, way: Exit) -> None:
        state, action = way.state, way.action
        assert action is not None
        if way.target:
            state = state._replace(coin=way.target)
        if action is Action.OTHERS_SET:
            self._act(at, Exit(state.unsure(), Action.WIN))
            self._act(at, Exit(state.unsure(), Action.PASS))
            return
        # A walk that ignores guards does not count on a price that cannot be paid to end a turn.
        if way.is_paid or not self._ignores_guards:
            self.exits[action.then].add(at)
        if action.then is Then.ROLL_AGAIN:
            self._go(at, state, None)
        elif action.then is Then.OTHER_TURN:
            is_theirs = at.moment in (Moment.OTHERS_START, Moment.OTHERS_ROLL)
            self._go(at, state, Moment.OTHERS_END if is_theirs else Moment.YOUR_END)
        elif action.then is Then.WIN:
            self._go(at, state._replace(coin=START), Moment.OTHERS_START, is_move=False)
            self._defeat(at, state)
        elif action.then is Then.LOSE:
            self._defeat(at, state)

    def _defeat(self, at: Position, state: State) -> None:
        if Moment.DEFEAT in self._moments:
            self._go(at, state._replace(coin=START), Moment.DEFEAT, is_move=False)
        elif self._outline.character.lives > 1:
            self._go(at, state._replace(coin=START), Moment.YOUR_START, is_move=False)

    def _go(self, at: Position, state: State, moment: Moment | None, is_move: bool = True) -> None:
        """Record a step of the fighter's own or, if it is no move, one that befalls it."""
        coin = state.coin or at.coin
        coin = self._guesses.get(coin, coin)
        coin = coin if coin in self._tables else at.coin
        if at.is_others:
            if coin == START:
                self.exits[Then.OTHER_TURN].add(at)
            else:
                self.moves[at].add(self._add(at._replace(coin=coin)))
            return
        amounts = tuple(state.known[Variable(name)][0] for name in self.listed)
        after = self._add(self._position(coin, amounts, moment))
        self._own[at].add(after)
        if state.is_sure:
            self._sure[at].add(after)
        if is_move:
            self.moves[at].add(after)
            if moment not in (None, Moment.DEFEAT):
                self._go(at, state._replace(coin=START), moment, is_move=False)
                self._defeat(at, state)

    def traps(self) -> tuple[set[Position], set[Position]]:
        """Return the positions from which the turn can never end, and else the match."""
        endings = self.exits[Then.WIN] | self.exits[Then.LOSE] | self.exits[Then.DRAW]
        stuck = self._unable(endings, self.moves)
        endless = stuck & self._unable(self.exits[Then.OTHER_TURN], self.moves)
        # The other is left to roll for ever in a lent set too, but may be held in one for good.
        lent = {at for at in endless if at.is_others and self._ignores_guards}
        dead = self._unable(endings | endless, self.moves, self.lends)
        return endless & (self.live | lent), dead & self.live

    @property
    def can_win(self) -> bool:
        """Whether some row or rule wins, or puts the other where it may lose."""
        return bool(self.exits[Then.WIN] or any(self.lends.values()))

    def _unable(self, ways_out: Iterable[Position], *graphs: Graph) -> set[Position]:
        """Return the positions from which these graphs lead to none of the ways out."""
        comes_from: Graph = defaultdict(set)
        for graph in graphs:
            for position, afters in graph.items():
                for after in afters:
                    comes_from[after].add(position)
        return self._seen - reachable(ways_out, comes_from)
