"""An arena holds a map and its special rules, and knows the geometry of its hexes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from matrixc.fight.effects import Effect, Moment, Place, steps_of
from matrixc.fight.verbs.modifiers import BLOCKS_SHOTS
from matrixc.fight.verbs.standing import BLOCKED

DEFAULT_ARENA = "Courtyard"
PLAIN = "."
START_ZONES = "ABCDEF"
NEEDED_ZONES = START_ZONES[:2]
MAX_HEXES = 1000

Hex = int
"""A hex's position in `Arena.cells`."""

_STEPS = ((-1, -1), (-1, 1), (0, -2), (0, 2), (1, -1), (1, 1))


class Cell(NamedTuple):
    """A hex's place in the drawn map, where neighbours in a row are two columns apart."""

    row: int
    column: int
    symbol: str


@dataclass(frozen=True, slots=True)
class Terrain:
    """The effects that every hex drawn as `symbol` has on a fighter who stands there.

    Terrain that cards place has no symbol until it is on a map.
    """

    symbol: str
    effects: tuple[Effect, ...]
    name: str = ""
    flavour: str = ""
    art: str = ""
    icon: str = ""

    place = Place.HEX

    @property
    def title(self) -> str:
        """Return the symbol, and the name in brackets if there is one."""
        return f"{self.symbol} ({self.name})" if self.name else self.symbol


@dataclass(frozen=True)
class Arena:
    name: str
    rows: tuple[str, ...]
    """The map, a character a hex. Each row is offset from the last by an odd number of columns."""
    terrain: tuple[Terrain, ...] = ()
    effects: tuple[Effect, ...] = ()
    """The rules that hold for all the fighters, wherever they stand."""
    flavour: str = ""

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """Return every hex in reading order, blocked ones included."""
        return tuple(
            Cell(row, column, symbol)
            for row, line in enumerate(self.rows)
            for column, symbol in enumerate(line)
            if symbol != " "
        )

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Return the label of each hex: `c2` is the second from the left in the third row."""
        counts = [0] * len(self.rows)
        labels = []
        for cell in self.cells:
            counts[cell.row] += 1
            labels.append(f"{row_label(cell.row)}{counts[cell.row]}")
        return tuple(labels)

    @cached_property
    def hex_labelled(self) -> dict[str, Hex]:
        return {label: at for at, label in enumerate(self.labels)}

    @cached_property
    def effects_at(self) -> tuple[tuple[Effect, ...], ...]:
        """Return the effects on each hex: the whole arena's, and then the hex's own."""
        own: dict[str, tuple[Effect, ...]] = {}
        for terrain in self.terrain:
            own[terrain.symbol] = own.get(terrain.symbol, ()) + terrain.effects
        return tuple(self.effects + own.get(cell.symbol, ()) for cell in self.cells)

    @cached_property
    def terrain_names(self) -> tuple[str, ...]:
        """Return the name of each hex's terrain, which is empty if it has none."""
        names = {terrain.symbol: terrain.name for terrain in self.terrain}
        return tuple(names.get(cell.symbol, "") for cell in self.cells)

    @cached_property
    def triggers(self) -> frozenset[Hex]:
        """Return the hexes that have an `on enter`."""
        return frozenset(
            at
            for at, effects in enumerate(self.effects_at)
            if any(effect.moment is Moment.ENTER for effect in effects)
        )

    @cached_property
    def blocked(self) -> frozenset[Hex]:
        return frozenset(at for at, here in enumerate(self.effects_at) if steps_of(here, BLOCKED))

    @cached_property
    def zone_letters(self) -> str:
        """Return A, B, and each of C to F that is on the map and is not terrain."""
        drawn = {cell.symbol for cell in self.cells} - {each.symbol for each in self.terrain}
        return "".join(each for each in START_ZONES if each in NEEDED_ZONES or each in drawn)

    @cached_property
    def start_zones(self) -> tuple[tuple[Hex, ...], ...]:
        """Return the open hexes of each start zone, in the order of the sides."""
        open_cells = [(at, cell) for at, cell in enumerate(self.cells) if at not in self.blocked]
        return tuple(
            tuple(at for at, cell in open_cells if cell.symbol == zone)
            for zone in self.zone_letters
        )

    @cached_property
    def floor(self) -> tuple[Hex, ...]:
        """Return the hexes that can be reached on foot from the first start zone."""
        return tuple(sorted(self.walk(self.start_zones[0])))

    @cached_property
    def neighbours(self) -> tuple[tuple[Hex, ...], ...]:
        """Return the open hexes beside each hex: the combat zone of a fighter who is there."""
        open_at = {cell[:2]: at for at, cell in enumerate(self.cells) if at not in self.blocked}
        return tuple(
            tuple(
                open_at[row + down, column + across]
                for down, across in _STEPS
                if (row + down, column + across) in open_at
            )
            for row, column, _ in self.cells
        )

    def distance(self, one: Hex, other: Hex) -> int:
        """Return the distance in a straight line, as range is measured. Contact is 1."""
        a, b = self.cells[one], self.cells[other]
        down = abs(a.row - b.row)
        return down + max(0, (abs(a.column - b.column) - down) // 2)

    def shove(self, by: Hex, start: Hex, steps: int) -> list[Hex]:
        """Return the hexes that a fighter on `start` enters when pushed `steps` away from `by`.

        Negative `steps` pull. The path follows the line through both hexes while there is room.
        """
        origin, victim, apart = self.cells[by], self.cells[start], self.distance(by, start)
        path = [start]
        for step in range(1, abs(steps) + 1):
            # The next point of the line, multiplied by `apart` to keep it in whole numbers.
            along = step if steps > 0 else -step
            row = victim.row * apart + along * (victim.row - origin.row)
            column = victim.column * apart + along * (victim.column - origin.column)
            for beside in self.neighbours[path[-1]]:
                down = abs(self.cells[beside].row * apart - row)
                across = abs(self.cells[beside].column * apart - column)
                if beside != by and across <= apart and across + 3 * down <= 2 * apart:
                    path.append(beside)
                    break
            else:
                break
        return path[1:]

    def is_in_sight(self, one: Hex, other: Hex) -> bool:
        """Return whether a shot can pass. Along the edge between two hexes, either will do."""
        if not self._screens:
            return True
        a, b, apart = self.cells[one], self.cells[other], self.distance(one, other)
        for step in range(1, apart):
            row = a.row * apart + step * (b.row - a.row)
            column = a.column * apart + step * (b.column - a.column)
            offsets = [
                (abs(cell.row * apart - row), abs(cell.column * apart - column))
                for cell in self._screens
            ]
            # How far out in each screen's hex the point lies: at 0 it is on the edge.
            depths = [max(x - apart, x + 3 * y - 2 * apart) for y, x in offsets]
            if min(depths) < 0 or depths.count(0) > 1:
                return False
        return True

    @cached_property
    def _screens(self) -> tuple[Cell, ...]:
        pairs = zip(self.cells, self.effects_at, strict=True)
        return tuple(cell for cell, here in pairs if steps_of(here, BLOCKS_SHOTS))

    def can_take(self, at: Hex, terrain: Terrain) -> bool:
        """Return whether terrain may be placed on a hex. A wall may not cut the floor in two."""
        if not steps_of(terrain.effects, BLOCKED):
            return True
        beside = self.neighbours[at]
        return set(beside) <= self.with_hex(at, terrain, self).walk(beside[:1]).keys()

    def with_hex(self, at: Hex, terrain: Terrain | None, original: "Arena") -> "Arena":
        """Return the arena with terrain on a hex. None uncovers the `original`, or clears that."""
        row, column, symbol = self.cells[at]
        kinds, under = self.terrain, original.cells[at].symbol
        if terrain is None:
            is_own = symbol == under and any(each.symbol == symbol for each in kinds)
            symbol = PLAIN if is_own or symbol == PLAIN else under
        elif same := [k for k in kinds if (k.name, k.effects) == (terrain.name, terrain.effects)]:
            symbol = same[0].symbol
        else:
            taken = {PLAIN, *START_ZONES, *(each.symbol for each in kinds)}
            spare = (terrain.name[0].upper()[0], *"123456789", *map(chr, range(0x3B1, 0x500)))
            symbol = next(each for each in spare if each not in taken)
            kinds += (replace(terrain, symbol=symbol),)
        rows = list(self.rows)
        rows[row] = f"{rows[row][:column]}{symbol}{rows[row][column + 1 :]}"
        return replace(self, rows=tuple(rows), terrain=kinds)

    def walk(self, origins: Iterable[Hex]) -> dict[Hex, int]:
        """Return the fewest steps from any of `origins` to each hex that can be reached on foot."""
        steps = dict.fromkeys(origins, 0)
        queue = list(steps)
        for at in queue:
            for beside in self.neighbours[at]:
                if beside not in steps:
                    steps[beside] = steps[at] + 1
                    queue.append(beside)
        return steps


def row_label(row: int) -> str:
    """Return a row's letters: `a` to `z`, then `aa`, as a spreadsheet names its columns."""
    before, letter = divmod(row, 26)
    return (row_label(before - 1) if before else "") + chr(ord("a") + letter)
