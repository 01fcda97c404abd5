"""Prepares a roster's odds for pages and PDFs: a ranking, a heat map and match lengths."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from matrixc.core.game import DEFAULT_GAME, Game
from matrixc.core.prose import listed, percent
from matrixc.matrix.odds.extremes import Pairings, in_words
from matrixc.matrix.odds.grid import roster_grid
from matrixc.matrix.odds.lengths import match_lengths
from matrixc.matrix.odds.results import Lengths
from matrixc.matrix.odds.strength import Ranking, counted_opponents
from matrixc.matrix.tables import Character, Mode

# The shades run from a likely loss to a likely win. Dark text is easy to read on each.
_SHADES = ("#eba692", "#f4c9bb", "#fae6de", "#f3f3ee", "#d5ecde", "#a3d6b8", "#69bb90")
_UNPLAYED = "#b9bdb8"
_SHADE_EDGES = (0.35, 0.42, 0.48, 0.52, 0.58, 0.65)
_MOST_WITH_FIGURES = 14
_MOST_NUMBERED = 20
_MOST_TILES = 100
_AXIS_LABELS = 8


@dataclass(frozen=True, slots=True)
class Tile:
    """One square of the heat map."""

    chance: str
    shade: str


@dataclass(frozen=True, slots=True)
class Bar:
    """One bar of a chart of match lengths."""

    turns: str
    chance: str
    height: int
    """The height, out of 100."""
    label: str
    """Its first number of turns, on the few bars that the axis names."""


@dataclass(frozen=True, slots=True)
class LengthChart:
    bars: tuple[Bar, ...]
    tallest: str
    median: int
    nine_in_ten: int


@dataclass(frozen=True, slots=True)
class Place:
    """One character's line in the ranking."""

    rank: int
    name: str
    strength: str
    bar: float
    """The strength, out of 100."""
    against: tuple[Tile | None, ...]
    """The chance to beat each character, in ranking order; empty if there are too many."""


@dataclass(frozen=True, slots=True)
class Standings:
    """The ranking for one kind of match."""

    mode: Mode
    kind: str
    """The kind of match in the game's words, such as "between friends"."""
    places: tuple[Place, ...]
    """The characters, with the strongest first."""
    left_out: tuple[str, ...]
    """The characters whose sheets have no column for this kind of match."""
    picture: str
    """The heat map as SVG, where there are too many characters for figures."""
    gaps: tuple[str, ...]
    """What the ranking leaves out, and why, in a few sentences."""
    axis: tuple[int, ...]
    """The picture's numbered columns, from 1; none if its tiles stand for several characters."""
    extremes: tuple[str, ...]
    """The worst pairing and the longest match, in words."""
    shades: tuple[str, ...] = _SHADES


def standings(characters: Sequence[Character], game: Game = DEFAULT_GAME) -> list[Standings]:
    """Return the standings for each kind of match that anyone can play, enemies first."""
    modes = [mode for mode in reversed(Mode) if any(mode in each.modes for each in characters)]
    return [_standings(characters, mode, game) for mode in modes]


def length_charts(
    characters: Sequence[Character], game: Game = DEFAULT_GAME
) -> dict[str, dict[Mode, LengthChart]]:
    """Return the charts of match lengths by character, and then by kind of match."""
    charts: dict[str, dict[Mode, LengthChart]] = {each.name: {} for each in characters}
    for mode in reversed(Mode):
        players = [each for each in characters if mode in each.modes]
        for name, lengths in _lengths(players, mode, game).items():
            if lengths.bars:
                charts[name][mode] = _length_chart(lengths)
    return charts


def _lengths(players: list[Character], mode: Mode, game: Game) -> dict[str, Lengths]:
    """Return the lengths of the matches that count. Those who count all meet, so go together."""
    group, found = counted_opponents(players, game), {}
    if len(group) > 1:
        found = dict(zip((each.name for each in group), match_lengths(group, mode), strict=True))
    for player in players:
        if player.name not in found:
            others = counted_opponents([each for each in players if each is not player], game)
            found[player.name] = match_lengths([player, *others], mode, count=1)[0]
    return found


def _standings(characters: Sequence[Character], mode: Mode, game: Game) -> Standings:
    players = [each for each in characters if mode in each.modes]
    grid = roster_grid(players, mode)
    ranked = Ranking(grid, game)
    order = ranked.order
    wins = grid.wins[np.ix_(order, order)]
    turns = (grid.turns + grid.turns.T) / 2
    with_figures = len(order) <= _MOST_WITH_FIGURES
    has_odds = ranked.opposed | (len(order) == 1)
    places = tuple(
        Place(
            rank=ranked.ranks[index],
            name=grid.names[index],
            strength=percent(_rounded(ranked.strengths[index]), 1) if has_odds[index] else "–",
            bar=round(100 * _rounded(ranked.strengths[index]), 1) if has_odds[index] else 0,
            against=_tiles(wins[row], row) if with_figures else (),
        )
        for row, index in enumerate(order)
    )
    left_out = tuple(each.name for each in characters if mode not in each.modes)
    picture = "" if with_figures else _heat_map(wins)
    return Standings(
        mode,
        game.modes.phrase(mode),
        places,
        left_out,
        picture,
        (*_bosses(ranked), *_drafts(ranked), *grid.reasons, *grid.caveats),
        _axis(len(order)),
        tuple(in_words(Pairings(players, {mode: (grid.wins, turns)}, game))),
    )


def _axis(count: int) -> tuple[int, ...]:
    step = 1 if count <= _MOST_NUMBERED else 5
    return tuple(sorted({1, *range(step, count + 1, step)})) if count <= _MOST_TILES else ()


def _drafts(ranked: Ranking) -> list[str]:
    note = f"Outside the cast, and nobody's opponent: {listed(ranked.drafts)}."
    return [note] if ranked.drafts else []


def _bosses(ranked: Ranking) -> tuple[str, ...]:
    names = listed(ranked.bosses)
    return (f"The ranking leaves out matches against a boss: {names}.",) if ranked.bosses else ()


def _rounded(chance: float) -> float:
    """Drop the last digits, which differ between processors and could tip a later rounding."""
    return round(float(chance), 9)


def _shade(chance: float) -> str:
    return _SHADES[bisect(_SHADE_EDGES, _rounded(chance))]


def _tiles(wins: NDArray[np.float64], own: int) -> tuple[Tile | None, ...]:
    return tuple(
        None
        if column == own or np.isnan(chance)
        else Tile(percent(_rounded(chance)), _shade(chance))
        for column, chance in enumerate(wins)
    )


def _heat_map(wins: NDArray[np.float64]) -> str:
    """Draw the chances as SVG, without figures."""
    size = min(len(wins), _MOST_TILES)
    # In a larger roster, a tile is the mean over a few neighbours in the ranking.
    starts = np.arange(size) * len(wins) // size
    counts = np.diff(starts, append=len(wins))
    known = np.nan_to_num(wins, nan=0.5)
    sums = np.add.reduceat(np.add.reduceat(known, starts, axis=0), starts, axis=1)
    outlines = dict.fromkeys(_SHADES, "")
    for y, row in enumerate(sums / np.outer(counts, counts)):
        x = 0
        for shade, run in groupby(map(_shade, row)):
            length = len(list(run))
            outlines[shade] += f"M{x} {y}h{length}v1h-{length}z"
            x += length
    paths = "".join(f'<path fill="{shade}" d="{d}"/>' for shade, d in outlines.items() if d)
    if size == len(wins):
        unplayed = np.argwhere(np.isnan(wins) | np.eye(size, dtype=bool))
        squares = "".join(f"M{x} {y}h1v1h-1z" for y, x in unplayed)
        lines = "".join(f"M0 {at}H{size}M{at} 0V{size}" for at in range(1, size))
        paths += f'<path fill="{_UNPLAYED}" d="{squares}"/>'
        paths += f'<path stroke="#fff" stroke-width="0.08" d="{lines}"/>'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}"'
        f' preserveAspectRatio="none">{paths}</svg>'
    )


def _length_chart(lengths: Lengths) -> LengthChart:
    chances = [_rounded(chance) for chance in lengths.bars]
    tallest = max(chances) or 1
    # Long numbers need more room on the axis.
    labels = _AXIS_LABELS if lengths.width < 100 else _AXIS_LABELS // 3
    step = -(-len(chances) // labels)
    bars = []
    for index, chance in enumerate(chances):
        first, last = index * lengths.width + 1, (index + 1) * lengths.width
        bars.append(
            Bar(
                turns=f"{first:,}" if first == last else f"{first:,} to {last:,}",
                chance=percent(chance, 1),
                height=round(100 * chance / tallest),
                label="" if index % step else f"{first:,}",
            )
        )
    return LengthChart(tuple(bars), percent(tallest), lengths.median, lengths.nine_in_ten)
