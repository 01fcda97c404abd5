"""One fighter's rolls as a Markov chain, counted in whole throws."""

from matrixc.matrix.rules import Step, Then, sets_in_play, steps
from matrixc.matrix.tables import Character, Mode


class Chain:
    """The sets in play, numbered from the start, and where each of their rows leads.

    With `size` sets, a roll leads to one of `2 * size + 2` places: to another roll in each set,
    to a pass that leaves the coin on each set, to `win` or to `lose`.
    """

    def __init__(self, character: Character, mode: Mode) -> None:
        character.require(mode)
        self.name = character.name
        self.sets = sets_in_play(character, mode)
        self.size = len(self.sets)
        self.win = 2 * self.size
        self.lose = self.win + 1
        self.places = self.lose + 1
        self._number = {move_set.name: number for number, move_set in enumerate(self.sets)}
        self.leads = [
            [self._place(step) for _, step in steps(move_set, mode)] for move_set in self.sets
        ]

    def _place(self, step: Step) -> int:
        if step.then is Then.ROLL_AGAIN:
            return self._number[step.coin]
        if step.then is Then.OTHER_TURN:
            return self.size + self._number[step.coin]
        return self.win if step.then is Then.WIN else self.lose

    def throws(self, number: int) -> dict[int, int]:
        """How many of a set's throws lead to each place."""
        move_set = self.sets[number]
        counts: dict[int, int] = {}
        for row, place in zip(move_set.rows, self.leads[number], strict=True):
            counts[place] = counts.get(place, 0) + move_set.dice.count_throws(row.rolls)
        return counts

    def resting(self) -> list[int]:
        """The sets in which a turn can begin, the start first."""
        places = {place for leads in self.leads for place in leads}
        return [n for n in range(self.size) if n == 0 or self.size + n in places]
