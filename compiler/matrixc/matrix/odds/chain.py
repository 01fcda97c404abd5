"""Describes one fighter as a Markov chain over its positions."""

from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Self, assert_never

from matrixc.core.cache import digest
from matrixc.matrix.effects import Bracket, SpecialRule, Then
from matrixc.matrix.lower import lower_basic
from matrixc.matrix.positions import Move, Moves, explore
from matrixc.matrix.program import Routine
from matrixc.matrix.tables import Character, Mode, MoveSet, Outcome, Row


class Chain:
    """A fighter's routine, its positions numbered from the start, and its transitions.

    With `size` positions, a roll leads to one of `2 * size + 2` places: to another roll in each
    position, to a pass that ends in each position, to `win` or to `lose`.

    A fighter who cannot be followed alone, or has too many positions, lists none. Only the general
    solver can measure it.
    """

    def __init__(self, character: Character, mode: Mode) -> None:
        character.require(mode)
        self.name, self.lives, self.mode = character.name, character.lives, mode
        self.character = character
        self.routine, self.moves = _alone(character, mode)
        self.sets = [character.set_named[position.coin] for position in self.moves]
        """The set of each position."""
        self.size = len(self.sets)
        self.win = 2 * self.size
        self.lose = self.win + 1
        self.places = self.lose + 1
        self._number = {position: number for number, position in enumerate(self.moves)}
        places = {move: self._place(move) for move in set().union(*self.moves.values())}
        self.row_places = [[places[move] for move in moves] for moves in self.moves.values()]
        sends_back = not self.moves or any(move.sends_back for move in places)
        self.touches = self.lives > 1 or sends_back or any(move.stuns for move in places)
        """Whether the fighter can move the other's coin or take its turn, as a lost life does."""
        self.row_throws = {
            each.name: [each.dice.count_throws(row.rolls) for row in each.rows]
            for each in character.sets
        }
        """For each set, how many throws of the dice give each row."""

    @cached_property
    def fingerprint(self) -> str:
        """A digest of all that can decide the fighter's odds: everything but its story."""

        def bare(row: Row) -> Row:
            friend, enemy = (each and replace(each, text="") for each in (row.friend, row.enemy))
            return Row(row.rolls, friend, enemy)

        character = self.character
        sets = [replace(s, title="", rows=tuple(map(bare, s.rows))) for s in character.sets]
        rules = replace(character, name="", description="", byline="", notes=(), sets=tuple(sets))
        mode_matters = any(row.friend != row.enemy for each in sets for row in each.rows)
        return digest(rules, mode_matters and self.mode)

    @property
    def chooses(self) -> bool:
        """Whether the sheet has a `may`."""
        holders: list[Outcome | SpecialRule] = [*self.character.outcomes, *self.character.rules]
        return any(isinstance(b, Bracket) and b.may for each in holders for b in each.effects)

    def meets(self, other: Self) -> bool:
        """Return whether either fighter touches the other, so that their match is no race."""
        return self.touches or other.touches

    @cached_property
    def positions_in(self) -> dict[str, list[int]]:
        """The numbers of the positions in each set that is in play, from the start."""
        found: dict[str, list[int]] = {}
        for number, move_set in enumerate(self.sets):
            found.setdefault(move_set.name, []).append(number)
        return found

    @property
    def tables(self) -> list[tuple[MoveSet, int]]:
        """Each set in play, from the start, with the number that a coin on it holds."""
        sets = self.character.sets
        in_play = {each.name: each for each in self.sets or sets}
        coins = {each.name: coin for coin, each in enumerate(sets)}
        return [(each, coins[name]) for name, each in in_play.items()]

    def _place(self, move: Move) -> int:
        match move.then:
            case Then.ROLL_AGAIN:
                return self._number[move.position]
            case Then.OTHER_TURN:
                return self.size + self._number[move.position]
            case Then.WIN:
                return self.win
            case Then.LOSE:
                return self.lose
            case Then.DRAW:
                raise AssertionError("a basic fighter never draws")
            case _:
                assert_never(move.then)

    def throws(self, number: int) -> dict[int, int]:
        """Count how many throws of the dice lead from a position to each place."""
        return _totals(self.row_places[number], self.row_throws[self.sets[number].name])

    def branch_throws(self, coin: int) -> list[int]:
        """Count how many throws lead to each branch of a set, in a basic fighter's routine."""
        assert self.routine is not None
        throws = self.row_throws[self.routine.sets[coin]]
        return list(_totals(self.routine.cells[coin], throws).values())

    def resting(self) -> list[int]:
        """Return the numbers of the positions in which a race's turn can begin, from the start."""
        places = {place for places in self.row_places for place in places}
        return [n for n in range(self.size) if n == 0 or self.size + n in places]


@lru_cache(maxsize=128)
def _alone(character: Character, mode: Mode) -> tuple[Routine | None, Moves]:
    """A save changes one fighter, and listing the others' positions again would take seconds."""
    routine = lower_basic(character, mode) if character.is_basic else None
    return routine, (routine and explore(routine)) or {}


def _totals(keys: list[int], counts: list[int]) -> dict[int, int]:
    totals = dict.fromkeys(keys, 0)
    for key, count in zip(keys, counts, strict=True):
        totals[key] += count
    return totals
