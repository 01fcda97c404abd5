"""Runs matches between experts: all against all, or one duelist with and without each card."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from statistics import fmean
from typing import NamedTuple

from matrixc.core.progress import Progress
from matrixc.core.sampling import design_effect, paired_interval
from matrixc.fight.arena import Arena
from matrixc.fight.effects import Place
from matrixc.fight.odds.results import CardWorth, DuelRecord, FightOdds, Kind
from matrixc.fight.odds.simulate import Pairing, simulate
from matrixc.fight.rules.setup import Setup
from matrixc.fight.tables import Action, Duelist

_PLAYERS = ("expert", "expert")
_BLANK = Action("Blank", Place.GO)
_PLACES = (Place.SET, Place.MOVE, Place.ATTACK, Place.BLOCK, Place.GO, Place.COMPANION)

# Unless told how many, share out this many matches, within these bounds for each figure.
_USUAL_MATCHES = 2400
_FEWEST, _MOST = 100, 1000
# The whole duelist's record against each opponent is a figure too, so it gets more matches.
_BASELINE_SHARE = 3


_Scores = list[float]
"""A duelist's result in each match: 1 for a win, 0 for a loss and one half for a draw."""


class _Series(NamedTuple):
    """The matches between two duelists."""

    one: Duelist
    other: Duelist
    matches: int
    streams: tuple[int, int]
    """The random stream for the matches from each start zone. Series may share one."""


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
        """Play each match twice with the same random numbers, the duelists swapping seats."""
        pairs = list(combinations(map(_with_sorted_deck, duelists), 2))
        matches = self._matches_each(len(pairs))
        schedule = [_Series(*pair, matches, (stream, stream)) for stream, pair in enumerate(pairs)]
        records = list(map(_record, schedule, self._play(schedule)))
        both_ways = records + [_reversed(record) for record in records]
        standings = [
            _total([record for record in both_ways if record.duelist == duelist.name])
            for duelist in duelists
        ]
        standings.sort(key=lambda record: -record.win_chance)
        return FightOdds(self.arena.name, self.advanced, self.seed, (*records,), (*standings,))

    def _study(self, duelist: Duelist, field: Sequence[Duelist]) -> FightOdds:
        """Play `duelist` against the field, whole and then without each thing that it has.

        Every version replays the whole duelist's first matches, with the same random numbers.
        """
        versions = list(_versions(duelist)) if self.advanced else []
        each = -(-self._matches_each(len(versions) or 1) // len(field))
        baseline = max(self.matches or 0, each * (_BASELINE_SHARE if versions else 1))
        entrants = [(duelist, baseline), *((version.duelist, each) for version in versions)]
        # An opponent's series are played together, while the expert's caches hold their turns.
        schedule = [
            _Series(entrant, other, matches, (2 * stream, 2 * stream + 1))
            for stream, other in enumerate(field)
            for entrant, matches in entrants
        ]
        scores, step = self._play(schedule), len(entrants)
        worths = [
            _worth(version, scores[::step], scores[at::step])
            for at, version in enumerate(versions, start=1)
        ]
        worths.sort(key=lambda worth: -worth.worth)
        pairings = tuple(map(_record, schedule[::step], scores[::step]))
        standings = (_total(pairings),)
        return FightOdds(self.arena.name, self.advanced, self.seed, pairings, standings, (*worths,))

    def _matches_each(self, figures: int) -> int:
        return self.matches or min(_MOST, max(_FEWEST, _USUAL_MATCHES // figures))

    def _play(self, schedule: Sequence[_Series]) -> list[_Scores]:
        """Play each series from either start zone in turn, since an arena may favour one."""
        pairings = [
            Pairing(
                Setup(seats, self.arena, self.advanced),
                _PLAYERS,
                (matches + 1 - seat) // 2,
                self.seed << 32 | streams[seat],
                paired=True,
            )
            for one, other, matches, streams in schedule
            for seat, seats in enumerate(((one, other), (other, one)))
        ]
        results = iter(simulate(pairings, self.workers, self.progress))
        scores = [[0.0] * each.matches for each in schedule]
        for row, seat in product(scores, range(len(_PLAYERS))):
            row[seat::2] = [0.5 if won is None else float(won == seat) for won in next(results)]
        return scores


def _with_sorted_deck(duelist: Duelist) -> Duelist:
    """Sort the deck by kind, so that one shuffle deals both duelists like hands."""
    if duelist.deck is None:
        return duelist
    entries = sorted(duelist.deck.entries, key=lambda entry: _PLACES.index(entry[1].place))
    return replace(duelist, deck=replace(duelist.deck, entries=tuple(entries)))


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


def _record(series: _Series, scores: _Scores) -> DuelRecord:
    wins, losses, draws = map(scores.count, (1, 0, 0.5))
    return DuelRecord(
        series.one.name, series.other.name, wins, losses, draws, design_effect(scores)
    )


def _reversed(record: DuelRecord) -> DuelRecord:
    assert record.opponent is not None
    return replace(
        record,
        duelist=record.opponent,
        opponent=record.duelist,
        wins=record.losses,
        losses=record.wins,
    )


def _total(records: Sequence[DuelRecord]) -> DuelRecord:
    wins = sum(record.wins for record in records)
    losses = sum(record.losses for record in records)
    draws = sum(record.draws for record in records)
    variances = [record.win_chance * (1 - record.win_chance) for record in records]
    effect = fmean([each.design_effect for each in records], variances) if any(variances) else 1
    return DuelRecord(records[0].duelist, None, wins, losses, draws, effect)


def _worth(version: _Version, whole: Sequence[_Scores], without: Sequence[_Scores]) -> CardWorth:
    """Return a card's worth, from the matches that were played both with it and without."""
    gains = [
        score - reduced
        for scores in zip(whole, without, strict=True)
        for score, reduced in zip(*scores, strict=False)
    ]
    bounds = paired_interval(gains)
    return CardWorth(version.name, version.kind, version.copies, fmean(gains), bounds, len(gains))
