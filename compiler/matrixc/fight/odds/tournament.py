"""Runs matches between experts: all against all, or one duelist with and without each card."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import hypot
from typing import NamedTuple

from matrixc.core.progress import Progress
from matrixc.fight.arena import Arena
from matrixc.fight.effects import Place
from matrixc.fight.odds.results import CardWorth, DuelRecord, FightOdds, Kind
from matrixc.fight.odds.simulate import Pairing, Tally, simulate
from matrixc.fight.rules.setup import Setup
from matrixc.fight.tables import Action, Duelist

_PLAYERS = ("expert", "expert")
_BLANK = Action("Blank", Place.GO)

# Unless told how many, share out this many matches, within these bounds for each figure.
_USUAL_MATCHES = 2400
_FEWEST, _MOST = 100, 1000
# Every worth is measured from the whole duelist's win chance, so that gets more matches.
_BASELINE_SHARE = 3


class _Version(NamedTuple):
    """A duelist with one thing taken away."""

    name: str
    kind: Kind
    copies: int
    duelist: Duelist


@dataclass(frozen=True, slots=True)
class Tournament:
    """The terms of every match. `matches` is how many to play for each figure; None picks it."""

    arena: Arena
    advanced: bool
    seed: int
    matches: int | None = None
    workers: int | None = 1
    progress: Progress | None = None

    def run(self, entrants: Sequence[Duelist], opponents: Sequence[Duelist]) -> FightOdds:
        """Study the one entrant against `opponents` or, with none, let all meet each other."""
        return self._study(entrants[0], opponents) if opponents else self._round_robin(entrants)

    def _round_robin(self, duelists: Sequence[Duelist]) -> FightOdds:
        pairs = list(combinations(duelists, 2))
        matches = self._matches_each(len(pairs))
        records = self._play([(one, other, matches) for one, other in pairs])
        both_ways = records + [_reversed(record) for record in records]
        standings = [
            _total([record for record in both_ways if record.duelist == duelist.name])
            for duelist in duelists
        ]
        standings.sort(key=lambda record: -record.win_chance)
        return FightOdds(self.arena.name, self.advanced, self.seed, (*records,), (*standings,))

    def _study(self, duelist: Duelist, field: Sequence[Duelist]) -> FightOdds:
        """Play `duelist` against the field, whole and then without each thing that it has."""
        versions = list(_versions(duelist)) if self.advanced else []
        each = -(-self._matches_each(len(versions) or 1) // len(field))
        baseline = max(self.matches or 0, each * (_BASELINE_SHARE if versions else 1))
        bouts = [(duelist, other, baseline) for other in field]
        bouts += [(version.duelist, other, each) for version in versions for other in field]
        records = self._play(bouts)
        whole, *reduced = (
            _total(records[first : first + len(field)])
            for first in range(0, len(records), len(field))
        )
        worths = [_worth(*pair, whole) for pair in zip(versions, reduced, strict=True)]
        worths.sort(key=lambda worth: -worth.worth)
        pairings = tuple(records[: len(field)])
        return FightOdds(self.arena.name, self.advanced, self.seed, pairings, (whole,), (*worths,))

    def _matches_each(self, figures: int) -> int:
        return self.matches or min(_MOST, max(_FEWEST, _USUAL_MATCHES // figures))

    def _play(self, bouts: Sequence[tuple[Duelist, Duelist, int]]) -> list[DuelRecord]:
        """Play half of each bout from either start zone, since an arena may favour one."""
        pairings: list[Pairing] = []
        for one, other, matches in bouts:
            for seats, count in (((one, other), (matches + 1) // 2), ((other, one), matches // 2)):
                # The intervals take the matches to be independent, so no two share their luck.
                seed = self.seed << 32 | len(pairings)
                setup = Setup(seats, self.arena, self.advanced)
                pairings.append(Pairing(setup, _PLAYERS, count, seed))
        tallies = simulate(pairings, self.workers, self.progress)
        return [
            _record(one, other, home, away)
            for (one, other, _), home, away in zip(bouts, tallies[::2], tallies[1::2], strict=True)
        ]


def _versions(duelist: Duelist) -> Iterator[_Version]:
    """Yield the duelist without each piece of gear, and with each card of the deck made blank."""
    for gear, copies in Counter(duelist.gear).items():
        weapons = tuple(weapon for weapon in duelist.weapons if weapon != gear)
        equipment = tuple(piece for piece in duelist.equipment if piece != gear)
        kind: Kind = "weapon" if gear in duelist.weapons else "equipment"
        without = replace(duelist, weapons=weapons, equipment=equipment)
        yield _Version(gear.name, kind, copies, without)
    if deck := duelist.deck:
        for card, copies in Counter(deck.cards).items():
            entries = tuple((n, _BLANK if held == card else held) for n, held in deck.entries)
            kind = "action" if isinstance(card, Action) else "companion"
            without = replace(duelist, deck=replace(deck, entries=entries))
            yield _Version(card.name, kind, copies, without)


def _record(one: Duelist, other: Duelist, home: Tally, away: Tally) -> DuelRecord:
    wins, losses = home.first_wins + away.second_wins, home.second_wins + away.first_wins
    return DuelRecord(one.name, other.name, wins, losses, home.draws + away.draws)


def _reversed(record: DuelRecord) -> DuelRecord:
    assert record.opponent is not None
    return DuelRecord(record.opponent, record.duelist, record.losses, record.wins, record.draws)


def _total(records: Sequence[DuelRecord]) -> DuelRecord:
    wins = sum(record.wins for record in records)
    losses = sum(record.losses for record in records)
    draws = sum(record.draws for record in records)
    return DuelRecord(records[0].duelist, None, wins, losses, draws)


def _worth(version: _Version, without: DuelRecord, whole: DuelRecord) -> CardWorth:
    """Return a card's worth, with Newcombe's interval for the difference of two win chances."""
    (low, high), (low_without, high_without) = whole.interval, without.interval
    worth = whole.win_chance - without.win_chance
    below = hypot(whole.win_chance - low, high_without - without.win_chance)
    above = hypot(high - whole.win_chance, without.win_chance - low_without)
    bounds = worth - below, worth + above
    return CardWorth(version.name, version.kind, version.copies, worth, bounds, without.matches)
