"""Draws up a knock-out and a league for a roster, with no odds."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import TypeVar

from matrixc.core.game import Game, Picture
from matrixc.matrix.emit.view import Imprint
from matrixc.matrix.tables import Character
from matrixc.output.pictures import shrunk

TEMPLATE = "matrix/emit/templates/game-night.typ"
LEAST_PLAYERS = 3
_MOST_ON_A_PAGE = 20
_PORTRAIT_PIXELS = 300

_Entry = TypeVar("_Entry")
Bracket = int | tuple["Bracket", "Bracket"]
"""A player's number, or the two brackets whose winners meet."""


def bracket(players: Sequence[int]) -> Bracket:
    """Return a knock-out in which nobody has more than one bye."""
    half = (len(players) + 1) // 2
    return (bracket(players[:half]), bracket(players[half:])) if players[1:] else players[0]


def rounds(count: int) -> Iterator[list[tuple[int, int]]]:
    """Yield the matches of each round of a league, by the circle method."""
    last = count - 1 + count % 2
    for turn in range(last):
        pairs = [((turn + step) % last, (turn - step) % last) for step in range(1, (last + 1) // 2)]
        yield sorted((min(pair), max(pair)) for pair in [(turn, last), *pairs] if max(pair) < count)


def groups(entries: Sequence[_Entry]) -> list[Sequence[_Entry]]:
    """Divide a roster into even groups, each of which fits a page."""
    count = 1
    while len(entries) > count * _MOST_ON_A_PAGE:
        count *= 2
    ends = (len(entries) * part // count for part in range(count + 1))
    return [entries[start:end] for start, end in pairwise(ends)]


def game_night_data(
    characters: Sequence[Character], game: Game, credit: Imprint, portraits: Mapping[str, Picture]
) -> dict[str, object]:
    def player(character: Character) -> dict[str, object]:
        portrait, modes = portraits.get(character.name), character.modes
        is_odd = any(set(modes).isdisjoint(other.modes) for other in characters)
        return {
            "name": character.name,
            "portrait": portrait and shrunk(portrait, _PORTRAIT_PIXELS),
            "modes": modes,
            "note": f"Only {game.modes.phrase(modes[0])}" if is_odd else "",
        }

    drawn = [
        {"players": each, "bracket": bracket(range(len(each))), "rounds": list(rounds(len(each)))}
        for each in groups(list(map(player, characters)))
    ]
    return {
        "paper": game.paper,
        "theme": game.theme,
        "imprint": credit,
        "groups": drawn,
        "finals": bracket(range(len(drawn))),
    }
