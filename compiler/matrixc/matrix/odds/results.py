"""The results of odds, simulations and balancing. They are public, and need no numpy."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, Literal, TypeVar

from matrixc.core.game import ModeNames
from matrixc.core.sampling import interval
from matrixc.matrix.effects import Action
from matrixc.matrix.tables import Character, Mode, Outcome

_Number = TypeVar("_Number", float, Fraction)


def rules_left_out(characters: Iterable[Character]) -> tuple[str, ...]:
    """Name each `Rule:` of some characters. They are for people, so no figure follows them."""
    rules = (f"{each.name}'s rule “{note}”" for each in characters for note in each.notes)
    return tuple(dict.fromkeys(rules))


@dataclass(frozen=True, slots=True)
class Matchup(Generic[_Number]):
    """The odds of a match in which `first` goes first."""

    first: str
    second: str
    first_wins: _Number
    turns: _Number
    """The expected number of turns that begin."""
    rolls: _Number
    draws: _Number
    left_out: tuple[str, ...] = ()
    """Each `Rule:` of the two, which the figures leave out."""


@dataclass(frozen=True, slots=True)
class Simulation:
    """The outcome of playing many matches with random dice."""

    matches: int
    first_wins: int
    """How many of the matches the first fighter won."""
    mean_rolls: float
    seed: int
    draws: int = 0
    policy: Literal["best", "always"] | None = None
    """How each `may` was answered: by best play or, if that is too large to find, always yes."""
    expected: Matchup[float] | None = None
    """The calculated odds, unless the match has too many states."""
    left_out: tuple[str, ...] = ()
    """As in `Matchup`."""

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the first fighter's chance."""
        return interval(self.first_wins, self.matches)


@dataclass(frozen=True, slots=True)
class Lengths:
    """The spread of match lengths, in turns. Each fighter's run of rolls is one turn."""

    width: int
    """The number of lengths in each bar."""
    bars: tuple[float, ...]
    """The chance of 1 to `width` turns, of the next `width`, and so on."""
    longer: float
    """The chance of more turns than the bars cover: at most 1%."""
    median: int
    """Half of all matches take no more turns than this. Above 500, it is good to 1%."""
    nine_in_ten: int
    """Nine matches in ten take no more turns than this."""


@dataclass(frozen=True, slots=True)
class Rival:
    """The character's chance to beat one opponent, counting a draw as half."""

    name: str
    going_first: float
    going_second: float
    counts: bool = True
    """False for a boss: one with its own target, whose matches are in no other figure."""

    @property
    def wins(self) -> float:
        return (self.going_first + self.going_second) / 2


@dataclass(frozen=True, slots=True)
class Ending:
    """One way for a match to end: on the character's roll in `set`, or else on the opponent's."""

    set: str | None
    action: Action
    chance: float

    @property
    def won(self) -> bool:
        """Whether the character is the winner."""
        return self.action is not Action.DRAW and (self.action is Action.LOSE) == (self.set is None)


@dataclass(frozen=True, slots=True)
class KeyRow:
    """A row of the character's, and how much it matters."""

    set: str
    rolls: tuple[int, ...]
    outcome: Outcome
    times: float
    """How often it is rolled in a match."""
    swing: float
    """The mean change in the chance to win, each time that it is rolled."""


@dataclass(frozen=True, slots=True)
class Choice:
    """A `may` on the character's sheet, and how to answer it."""

    where: str
    bracket: str
    best: Literal["depends", "always", "never", "either", "unasked"]
    """When yes is best. Only one that `depends` is a real choice."""
    advice: str
    times: float
    """How often it is asked in a match."""
    loss: float
    """About how much strength the `advice` gives up, beside perfect answers."""


@dataclass(frozen=True, slots=True)
class Report:
    """How one character fares. Each figure is a mean over both orders and the rivals who count."""

    name: str
    strength: float
    rank: int
    """The character's rank among its rivals, from 1 for the strongest."""
    rivals: tuple[Rival, ...]
    first_turn_win: float
    """The chance to roll a win before first passing the turn."""
    turns: float
    rolls: float
    lengths: Lengths
    endings: tuple[Ending, ...]
    set_shares: dict[str, float]
    """The share of the character's own rolls that is made in each set in play."""
    key_rows: tuple[KeyRow, ...]
    """The rows in play, sorted by how often they are rolled times their swing, greatest first."""
    draws: float = 0.0
    choices: tuple[Choice, ...] = ()
    always_yes: float | None = None
    """The strength if it says yes at every `may` while its rivals play best, if it has any."""
    never_yes: float | None = None
    left_out: tuple[str, ...] = ()
    """As in `Matchup`."""


@dataclass(frozen=True, slots=True)
class Edit:
    """Two rows `swap` their rolls, one `give`s some rolls to another, or a `number` changes."""

    kind: Literal["swap", "give", "number"]
    set: str
    """Empty for a number under the name."""
    rolls: tuple[int, ...]
    """The rolls that the first row gives up, or those of the number's row."""
    other_rolls: tuple[int, ...]
    """The rolls that the other row had."""
    description: str
    """What to change in the sheet as it is written. No edit depends on another."""
    reason: str = ""

    def __str__(self) -> str:
        return self.description


@dataclass(frozen=True, slots=True)
class Pairing:
    """Two characters, of whom `first` is the favourite, when a toss decides who goes first."""

    first: str
    second: str
    mode: Mode
    wins: float
    """The favourite's chance to win, counting a draw as half."""
    turns: float
    lopsided: bool
    in_design: bool
    """Whether it would stay lopsided if the two were equally strong."""
    cause: str
    """If so, some sentences that say it."""
    description: str

    def __str__(self) -> str:
        return self.description


@dataclass(frozen=True, slots=True)
class Suggestion:
    """Some edits that together bring a character to, or nearer to, the target."""

    after: float
    """The strength once the edits are made."""
    edits: tuple[Edit, ...]
    sheet: str
    """The whole file, edited, with `\\n` line ends. For a PDF, docx or xlsx, a new sheet."""
    diff: str
    """The change as a unified diff."""
    other_after: float | None = None
    """The strength that the edits give in the other kind of match, if that can be played."""
    worst: Pairing | None = None
    """The character's most lopsided pairing once the edits are made, bosses aside."""


@dataclass(frozen=True, slots=True)
class Balance:
    """A character's strength `before` any edit, and the edits that would bring it to the target."""

    before: float
    reached: bool
    """Whether the target was reached. If not, the suggestions are the nearest that were found."""
    suggestions: tuple[Suggestion, ...]
    """The suggestions, the gentlest first.

    There are none if the character is on target, or if no edit helps.
    """
    other_before: float | None = None
    """The strength in the other kind of match, if that can be played."""
    target: float = 0.5
    left_alone: tuple[str, ...] = ()
    """Which rows could not be edited and why, as in "2 of its 40 rows are borrowed"."""
    left_out: tuple[str, ...] = ()
    """As in `Matchup`."""
    obstacles: tuple[str, ...] = ()
    worst: Pairing | None = None
    longest: Pairing | None = None
    """These three are as in `RosterBalance`, for the first suggestion."""


@dataclass(frozen=True, slots=True)
class CharacterBalance:
    """One character of a roster, with a strength for each kind of match in which it has one."""

    name: str
    target: float
    before: dict[Mode, float]
    after: dict[Mode, float]
    """The strengths once every character's edits are made."""
    edits: tuple[Edit, ...]
    left_alone: tuple[str, ...]
    """As in `Balance`."""

    def misses(self, mode: Mode, within: float) -> bool:
        return abs(self.after[mode] - self.target) > within + 1e-12


@dataclass(frozen=True, slots=True)
class EditedFile:
    """A file with the edits of everyone in it. `sheet` and `diff` are as in `Suggestion`."""

    path: str
    sheet: str
    diff: str


@dataclass(frozen=True, slots=True)
class RosterBalance:
    """The edits that together bring a roster to, or nearest to, its targets."""

    reached: bool
    characters: tuple[CharacterBalance, ...]
    files: tuple[EditedFile, ...]
    obstacles: tuple[str, ...]
    """Sentences that say what stands in the way, if the targets were not reached."""
    left_out: tuple[str, ...] = ()
    """As in `Matchup`."""
    worst: Pairing | None = None
    """The most lopsided pairing once the edits are made, bosses aside."""
    longest: Pairing | None = None

    @property
    def modes(self) -> list[Mode]:
        """The kinds of match in which anyone has a strength."""
        return [mode for mode in Mode if any(mode in each.after for each in self.characters)]

    def columns(self, names: ModeNames) -> dict[Mode, str]:
        """Return the kinds of match to show, with headings. If they play alike, one will do."""
        figures = [side for each in self.characters for side in (each.before, each.after)]
        shown = {tuple(round(side.get(mode, -1), 9) for side in figures) for mode in self.modes}
        if len(shown) < len(self.modes):
            return {self.modes[0]: "Strength"}
        return {mode: names.phrase(mode, "as").replace("as", "As", 1) for mode in self.modes}
