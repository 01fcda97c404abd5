"""Arranges a sheet for display. The page and the PDF both print this view, so they agree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from matrixc.core.dice import Dice
from matrixc.core.game import DEFAULT_GAME, Game, ModeNames, Picture
from matrixc.core.prose import listed, percent
from matrixc.core.rule import Who, bounds
from matrixc.core.text import escape_slashes
from matrixc.matrix import sentences
from matrixc.matrix.effects import LIVES_LEFT, START, Action, Stun, price, spell
from matrixc.matrix.emit.lending import divided_counters, rollers, targets
from matrixc.matrix.tables import (
    MAX_LIVES,
    Character,
    Counter,
    Mode,
    MoveSet,
    Outcome,
    Row,
    amount_of,
)

_UNTITLED = "Dice Duels"
_INVENTOR = "Jayman"
_MOST_BOXES = 20
_LONGEST_SCALE = 30
_UNPAID = "If a row says to use more than you have, it does nothing, and your turn ends."
_TWO_MARKS = "On a track in parts, mark one number in each part, and add them up."


@dataclass(frozen=True, slots=True)
class Imprint:
    """Whose game this is, as covers and footers say it."""

    title: str
    version: str
    """Such as "Version 1.0", or empty."""
    by: str
    credit: str
    """What the game owes to the inventor of its rules."""
    line: str
    """The title, version and author together."""


@dataclass(frozen=True, slots=True)
class Scale:
    """A row of numbers, of which one is marked."""

    numbers: tuple[int, ...]
    start: int


@dataclass(frozen=True, slots=True)
class Track:
    """A row of boxes to tick, for lives or a counter."""

    label: str
    """The field as a sheet spells it, such as `Rage: 0 of 2`."""
    start: int
    most: int
    scales: tuple[Scale, ...]
    """What stands in for the boxes of a large counter: every amount, or its tens and ones."""
    is_lives: bool
    is_lent: bool = False
    """Whether only an opponent ever marks it."""


@dataclass(frozen=True, slots=True)
class RuleView:
    lead: str
    """When it applies."""
    said: str
    written: str
    """Its line in a sheet."""
    is_played: bool = True


@dataclass(frozen=True, slots=True)
class CellView:
    text: str
    effects: tuple[str, ...]
    """Its brackets, as sentences."""
    is_fallback: bool
    """Whether the instruction is followed only if the last sentence does not apply."""
    instruction: str
    action: str
    target: str | None
    written: tuple[str, str]
    """Its brackets and its action, as a sheet has them."""


@dataclass(frozen=True, slots=True)
class RowView:
    rolls: str
    written: str
    """The rolls without the `+` of a row that takes every higher total."""
    chance: str
    cells: tuple[CellView, ...]
    """The one cell of a `Go To` table, or a cell for each `If` column."""


@dataclass(frozen=True, slots=True)
class SetView:
    name: str
    title: str
    dice: str
    is_start: bool
    lent: str
    """Whose turn it is for, if an opponent can roll on it."""
    throw: str
    """How to throw its dice, if they are more than a sum of like dice."""
    columns: tuple[str, ...]
    """The `If` columns by their usual names, which read back without the game's settings."""
    headers: tuple[str, ...]
    rows: tuple[RowView, ...]


@dataclass(frozen=True, slots=True)
class Band:
    """A strip across the page: a set, and those that stand to its right."""

    main: SetView
    beside: tuple[SetView, ...]


@dataclass(frozen=True, slots=True)
class SheetView:
    name: str
    by: str
    portrait: Picture | None
    tracks: tuple[Track, ...]
    lent_tracks: tuple[Track, ...]
    """Tracks for an opponent who lacks a counter that both fighters use."""
    rules: tuple[RuleView, ...]
    reminders: tuple[str, ...]
    description: tuple[str, ...]
    """The parts of the description, which ` | ` divides."""
    matches: str
    """The kinds of match that the character can play, such as "between enemies only"."""
    bands: tuple[Band, ...]


def imprint(game: Game, bundled: Sequence[str] = (), lenders: Sequence[str] = ()) -> Imprint:
    """Return the imprint of pages that show these `bundled` characters, and sets of `lenders`."""
    title = game.title or _UNTITLED
    credit = f"Rules by {_INVENTOR}"
    if (bundled or lenders) and game.by != _INVENTOR:
        whose = listed(dict.fromkeys([*bundled, *lenders]), most=6)
        tables = "the tables of" if bundled else "the tables borrowed from"
        credit = f"Rules, and {tables} {whose}, by {_INVENTOR}"
    line = " · ".join(filter(None, (title, game.edition, game.by)))
    return Imprint(title, game.edition, game.by, credit, line)


def sheet_view(
    character: Character, modes: ModeNames = DEFAULT_GAME.modes, portrait: Picture | None = None
) -> SheetView:
    kinds = " or ".join(modes.phrase(mode) for mode in character.modes)
    lives = [Counter("Lives", character.lives, character.lives)] if character.lives > 1 else []
    own, lent = divided_counters(character)
    tracks = tuple(
        replace(track(each, each in lives), is_lent=each not in (*lives, *own))
        for each in (*lives, *character.counters)
    )
    needed = {
        _UNPAID: any(price(each.effects) for each in character.outcomes),
        _TWO_MARKS: any(len(each.scales) > 1 for each in tracks),
    }
    return SheetView(
        name=character.name,
        by=character.byline,
        portrait=portrait,
        tracks=tracks,
        lent_tracks=tuple(track(each) for each in lent if each in own),
        rules=rule_views(character),
        reminders=tuple(words for words, is_needed in needed.items() if is_needed),
        description=tuple(character.description.split(" | ")) if character.description else (),
        matches=kinds if len(character.modes) > 1 else f"{kinds} only",
        bands=_bands(character, modes),
    )


def track(counter: Counter, is_lives: bool = False) -> Track:
    start, most = counter.start, counter.most
    if most <= _LONGEST_SCALE:
        scales = [Scale(tuple(range(most + 1)), start)] if most > _MOST_BOXES else []
    else:
        top, *lower = (10, 1) if most < 200 else (100, 10, 1)
        scales = [Scale(tuple(range(0, most + 1, top)), start // top * top)]
        scales += (Scale(tuple(range(0, 10 * by, by)), start // by % 10 * by) for by in lower)
    return Track(str(counter), start, most, tuple(scales), is_lives)


def rule_views(character: Character) -> tuple[RuleView, ...]:
    rules = (
        RuleView(
            f"{sentences.moment_words(each.moment)},", sentences.rule_sentences(each), str(each)
        )
        for each in character.rules
    )
    notes = (
        RuleView("Rule:", each, f"Rule: {escape_slashes(each)}", is_played=False)
        for each in character.notes
    )
    return (*rules, *notes)


def _bands(character: Character, modes: ModeNames) -> tuple[Band, ...]:
    """Put each finish beside its move set. Two sets with no finish share a band, to save paper."""
    rows: list[list[MoveSet]] = []
    for family in families(character):
        # The first band keeps its right side for the description.
        if len(rows) > 1 and len(family) == len(rows[-1]) == 1:
            rows[-1] += family
        else:
            rows.append(family)
    who = rollers(character)
    views = ([_set(each, character, who[each.name], modes) for each in row] for row in rows)
    return tuple(Band(main, tuple(beside)) for main, *beside in views)


def families(character: Character) -> list[list[MoveSet]]:
    """Group the sets in the author's order, each with the finish sets that directly follow it.

    Keeping the order lets a printed sheet read back to the very same tables.
    """
    found: list[list[MoveSet]] = []
    for move_set in character.sets:
        if found and _finishes(move_set, found[-1][0]):
            found[-1].append(move_set)
        else:
            found.append([move_set])
    return found


def _finishes(finish: MoveSet, moves: MoveSet) -> bool:
    """Return whether one set is the finish of another, as the rulebook's BX is of B."""
    if finish.name == f"{moves.name}X":
        return True
    return bool(finish.columns) and not moves.columns and finish.name in targets(moves, Who.SELF)


def _lent(who: set[Who]) -> str:
    if Who.OTHER not in who:
        return ""
    if Who.SELF in who:
        return "For whoever's coin is here, on their own turn. “You” means that player."
    return "For your opponent's turn, while their coin is here. “You” means them."


def _set(move_set: MoveSet, character: Character, who: set[Who], modes: ModeNames) -> SetView:
    dice, amount = move_set.dice, amount_of(move_set.dice)
    throw = "" if dice == Dice(dice.count, dice.sides) else sentences.throw_words(amount)
    mosts = {LIVES_LEFT: MAX_LIVES} | {each.name: each.most for each in character.counters}
    _, highest = bounds(amount, lambda variable: (0, mosts[variable.name]))
    headers = [f"If {modes.of(mode)}" for mode in move_set.columns] or ["Maneuver", "Go To"]
    return SetView(
        name=move_set.name,
        title=move_set.title,
        dice=move_set.dice.label,
        is_start=move_set.name == START,
        lent=_lent(who),
        throw=throw and f"{throw[0].upper()}{throw[1:]}.",
        columns=tuple(mode.column for mode in move_set.columns),
        headers=("#", *headers),
        rows=tuple(_row(row, move_set, highest) for row in move_set.rows),
    )


def _row(row: Row, move_set: MoveSet, highest: int) -> RowView:
    """Return a row of a set on which the dice and counters can total `highest`."""
    runs = move_set.dice.spell_runs(row.rolls)
    is_open = highest > max(row.rolls) == max(move_set.row_for)
    last = f"{move_set.dice.runs(row.rolls)[-1][0]}+" if is_open else runs[-1]
    return RowView(
        rolls=", ".join([*runs[:-1], last]),
        written=", ".join(runs),
        chance=percent(move_set.dice.chance(row.rolls)),
        cells=tuple(_cell(row.outcome(mode)) for mode in move_set.columns or [Mode.ENEMY]),
    )


def _cell(outcome: Outcome) -> CellView:
    instruction = outcome.instruction
    if outcome.action is Action.PASS and Stun() in outcome.effects:
        ending = "so you go next" if sentences.gives_another_turn(outcome) else "end your turn"
        instruction = instruction.replace("[other turn]", ending)
    return CellView(
        text=outcome.text,
        effects=tuple(sentences.cell_sentences(outcome.effects)),
        is_fallback=sentences.ends_in_choice(outcome.effects),
        instruction=instruction[0].upper() + instruction[1:],
        action=outcome.action.value,
        target=outcome.target,
        written=(spell(outcome.effects), outcome.instruction),
    )
