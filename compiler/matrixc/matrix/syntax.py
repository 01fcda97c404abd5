"""The syntax tree: a sheet as its author wrote it, with places, comments and any mistakes."""

from __future__ import annotations

import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple, Self

from matrixc.core.diagnostics import Diagnostic, Severity, is_allowed
from matrixc.core.dice import Dice
from matrixc.core.game import DEFAULT_GAME, ModeNames
from matrixc.core.names import name_key
from matrixc.core.prose import singular
from matrixc.core.rule import Condition, Fact, Test, with_tests
from matrixc.core.source import Line, Span
from matrixc.matrix.effects import (
    ITS_MOST,
    ITS_START,
    LIVES_LEFT,
    START,
    Bracket,
    Effect,
    Effects,
    SpecialRule,
    Verb,
    counters_in,
    effect,
    is_counter,
    names_in,
    renamed,
    sets_in,
)
from matrixc.matrix.tables import MAX_AMOUNT, MAX_LIVES, Counter, Mode, Origin, Outcome, amount_of

LIVES = "Lives"
ALLOWED_ERRORS = ("rule-in-text", "unplayed-dice", "bad-field", "unknown-counter")
"""The errors that an `// allow:` lifts. Their words are then printed, and not played."""
MAX_TOTAL = 9_999
"""The most that a row or a heading can name, either side of 0."""


@dataclass(frozen=True, slots=True)
class Extent:
    """A range of offsets in a line."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def slice(self, line: Line) -> Line:
        return line.slice(self.start, self.end)

    def span(self, line: Line) -> Span:
        return line.span(self.start, self.end)

    def moved(self, by: int) -> Self:
        return replace(self, start=self.start + by, end=self.end + by)


class Comments(NamedTuple):
    """The comments above and beside a line, each with its `//`."""

    above: tuple[str, ...] = ()
    beside: str = ""

    @property
    def all(self) -> tuple[str, ...]:
        return (*self.above, self.beside) if self.beside else self.above

    def then(self, later: Comments) -> Comments:
        """Return the comments of the line that results from joining a later line to this one."""
        if later.beside:
            return Comments(self.all + later.above, later.beside)
        return Comments(self.above + later.above, self.beside)

    def allow(self, code: str) -> bool:
        """Return whether one of the comments is an `// allow:` for this check."""
        return is_allowed(code, self.all)

    @property
    def keep_as_text(self) -> bool:
        """Whether they say that the line's rules are only printed, basic effects aside."""
        return self.allow("rule-in-text") or self.allow("unknown-counter")


class Text(NamedTuple):
    """A line of free text: a name, a description, or a line that could not be read."""

    text: str
    span: Span
    comments: Comments = Comments()


class Field(NamedTuple):
    """A line under the name that gives a number: the lives, a counter, or only description."""

    counter: Counter
    name_span: Span
    line: Text

    @property
    def is_lives(self) -> bool:
        return name_key(self.counter.name) == name_key(LIVES)

    @property
    def is_playable(self) -> bool:
        """Whether its numbers can be played. If not, the line is only description."""
        start, most = self.counter.start, self.counter.most
        ends = [at for at in (self.counter.wins_at, self.counter.loses_at) if at is not None]
        if self.is_lives:
            return 0 < start == most <= MAX_LIVES and not ends
        has_sound_ends = len(set(ends)) == len(ends) and set(ends) <= {0, most} - {start}
        return self.has_sound_amounts and has_sound_ends

    @property
    def has_sound_amounts(self) -> bool:
        return self.counter.start <= self.counter.most and 0 < self.counter.most <= MAX_AMOUNT


@lru_cache(maxsize=4096)
def counter_key(name: str) -> str:
    """Return the form in which counters are compared, so that `1 bullet` is one of `Bullets`."""
    one = singular(name_key(name).rstrip(".!:").removeprefix("the ")).removesuffix("s")
    return re.sub("(ve|fe)$", "f", one).rstrip("eiy") or name


class CounterNames:
    """The fields that a bracket can name, by any spelling."""

    def __init__(self, fields: Iterable[Field] = ()) -> None:
        playable = [each for each in fields if each.is_playable]
        counters = [each.counter for each in playable if not each.is_lives]
        self._lives = next((each.counter.start for each in playable if each.is_lives), 1)
        self._counters = {each.name: each for each in counters[::-1]}
        self.names = names = [each.name for each in counters]
        self._names = {key(name): name for key in (counter_key, name_key) for name in names[::-1]}

    def __bool__(self) -> bool:
        return bool(self._names)

    def get(self, name: str) -> str | None:
        return self._names.get(name_key(name)) or self._names.get(counter_key(name))

    def has_word(self, word: str) -> bool:
        """Return whether a word is the name of a field, or the last of its words."""
        return any(counter_key(word) == counter_key(name.split()[-1]) for name in self.names)

    def mentioned_in(self, text: str) -> str | None:
        """Return the first of the fields that a text mentions."""
        words = re.findall(r"\w+", text)
        phrases = (" ".join(words[at : at + n]) for at in range(len(words)) for n in (3, 2, 1))
        return next(filter(None, map(self.get, phrases)), None)

    def held(self, name: str) -> str:
        """Return the counter that a name stands for, or `LIVES_LEFT`, or else no name."""
        return self.get(name) or (LIVES_LEFT if name_key(name) in ("life", "lives") else "")

    def bind(self, each: Effect | Bracket) -> Effect | Bracket | None:
        """Return an effect with its counters spelled as in their fields, if they all have one."""
        if not all(map(self.held, counters_in([each]))):
            return None
        bound = renamed(each, self.held)
        if isinstance(bound, Effect):
            return self._numbered(bound)
        guard = with_tests(bound.guard, self._compared)
        return replace(bound, guard=guard, steps=tuple(map(self._numbered, bound.steps)))

    def _compared(self, test: Condition | Fact) -> Test:
        """Return `Heat is full` as a comparison with a number."""
        if isinstance(test, Condition) and test.right == ITS_MOST:
            counter = self._counters.get(next(iter(names_in(test.left))))
            return test._replace(right=counter.most if counter else self._lives)
        return test

    def _numbered(self, step: Effect) -> Effect:
        """Return `reset Heat` or `refill Heat` as `set Heat to` a number."""
        if step.amount not in (ITS_START, ITS_MOST) or step.subject not in self._counters:
            return step
        counter = self._counters[step.subject]
        amount = counter.start if step.amount == ITS_START else counter.most
        return effect(Verb.SET, amount, step.subject)


class Roll(NamedTuple):
    """A result or a range, such as `7`, `2-5` or `11+`, in which an open end is None.

    `start` and `end` are offsets in the row's line.
    """

    low: int | None
    high: int | None
    start: int
    end: int
    is_date: bool = False

    @property
    def is_backwards(self) -> bool:
        return self.low is not None and self.high is not None and self.low > self.high

    def results(self, dice: Dice) -> tuple[int, ...]:
        """Return the results of `dice` that it covers, even if it is written backwards."""
        return _results(dice, self.low, self.high)

    def totals(self, dice: Dice) -> tuple[int, ...]:
        """Return its results, and the other totals that it names for a counter or a bonus."""
        if dice.is_d66 or self.is_backwards:
            past = {at for at in (self.low, self.high) if at is not None}
        else:
            low = min(dice.lowest, self.high or 0) if self.low is None else self.low
            high = max(dice.highest, low) if self.high is None else self.high
            past = set(range(low, min(high, MAX_TOTAL) + 1))
        return tuple(sorted(past.union(self.results(dice))))


@lru_cache(maxsize=1024)
def _results(dice: Dice, low: int | None, high: int | None) -> tuple[int, ...]:
    if low is not None and high is not None and low > high:
        low, high = high, low
    results = tuple(dice.ways)
    end = None if high is None else bisect_right(results, high)
    return results[None if low is None else bisect_left(results, low) : end]


class BracketSyntax(NamedTuple):
    """A bracket that spells effects, or was meant to. `start` and `end` are offsets in its line."""

    start: int
    end: int
    span: Span
    counters: tuple[tuple[str, Span], ...] = ()
    """Each counter that it names, as written."""
    sets: tuple[tuple[str, Span], ...] = ()
    """Each set that it names, in capitals."""
    effects: Effects = ()
    """What it plays: one guarded `Bracket`, or its steps. With none, it is only text."""
    guard: Span | None = None
    steps: tuple[Span, ...] = ()
    """The place of each of `steps_in(effects)`."""
    is_meant: bool = True
    """Whether it is surely meant as an effect, unlike `[gain the upper hand]`."""
    fault: Diagnostic | None = None
    """Why it is not played, unless it has no guard and only lacks a counter."""
    is_kept_as_text: bool = False
    """Whether it would be played, but for an `// allow:`."""

    @property
    def is_played(self) -> bool:
        return bool(self.effects)


class RuleSyntax(NamedTuple):
    """A special rule: a line under the name, with a moment and brackets."""

    rule: SpecialRule
    """What it plays. With no effects, the line is only description."""
    line: Text
    moment_span: Span
    brackets: tuple[BracketSyntax, ...]


class Cell(NamedTuple):
    """An outcome, with the places of its action and of the set that the action names."""

    outcome: Outcome
    action_span: Span
    target_span: Span | None
    start: int
    """The offset in the row's line at which the cell starts."""
    action_start: int
    end: int
    brackets: tuple[BracketSyntax, ...] = ()
    lenders_fault: Span | None = None
    """In a borrowed row, where the lender names a set that it lacks too."""


@dataclass(frozen=True, slots=True)
class RowSyntax:
    """A row with its wrapped lines joined. `line` stops before any comment."""

    line: Line
    rolls: tuple[Roll, ...]
    cells: tuple[Cell, ...]
    """A cell for each column in the header's order, or none if the row could not be read."""
    comments: Comments
    may_lead_to: frozenset[str] | None = None
    """The sets to which an unreadable row might lead, or None if it might lead to any."""
    notes: tuple[Text, ...] = ()
    """The cells of a Notes column, and of any other that is not played."""
    origin: Origin | None = None
    """Where the row is written, if it is borrowed."""

    @property
    def borrowed(self) -> bool:
        return self.origin is not None

    @property
    def rolls_span(self) -> Span:
        return self.line.span(self.rolls[0].start, self.rolls[-1].end)

    def results(self, dice: Dice) -> tuple[int, ...]:
        if len(self.rolls) == 1:
            return self.rolls[0].results(dice)
        return tuple(sorted(set().union(*(roll.results(dice) for roll in self.rolls))))

    def totals(self, dice: Dice) -> tuple[int, ...]:
        return tuple(sorted(set().union(*(roll.totals(dice) for roll in self.rolls))))


class Loan(NamedTuple):
    """The words `same as Andromeda's C` of a heading."""

    words: Line
    lender: Text
    lent: str
    """The name of the lender's set."""
    dice: Dice | None
    """The dice, if the heading names any."""

    @property
    def span(self) -> Span:
        return self.words.span()


@dataclass(slots=True, eq=False)
class SetSyntax:
    """A set as it is written, under a heading or in one-line rows."""

    name: str
    span: Span
    """The place of `SET B` in its heading, or else in its first one-line row."""
    title: str = ""
    dice: Dice | None = field(default_factory=Dice)
    """The dice, or None if the heading could not be read."""
    columns: tuple[Mode, ...] | None = ()
    """The `If` columns as written. A `Go To` table has none; None marks an unreadable header."""
    heading: Line | None = None
    header: Line | None = None
    heading_comments: Comments = field(default_factory=Comments)
    header_comments: Comments = field(default_factory=Comments)
    remarks: list[Text] = field(default_factory=list)
    """The prose between the heading and the table."""
    body: list[RowSyntax | Text] = field(default_factory=list)
    """The rows and any stray text, in the author's order."""
    lost_row: bool = False
    """Whether some stray text may be a row, in which case gaps in the table prove nothing."""
    loan: Loan | None = None
    dice_words: Line | None = None
    """The words of the heading or the header that give the dice."""
    dice_counters: tuple[tuple[str, Span], ...] = ()
    """Each counter that those words name, as written."""
    later_headings: list[Line] = field(default_factory=list)
    """The headings that carry it on, as on a further page."""
    headers: list[Line] = field(default_factory=list)
    """The header, each time that it is written."""

    @property
    def rows(self) -> Iterator[RowSyntax]:
        return (item for item in self.body if isinstance(item, RowSyntax))

    @property
    def targets(self) -> set[str]:
        return {
            cell.outcome.target for row in self.rows for cell in row.cells if cell.outcome.target
        }

    @property
    def effects(self) -> Effects:
        return tuple(each for row in self.rows for at in row.cells for each in at.outcome.effects)

    @property
    def named_sets(self) -> set[str]:
        """The sets that its actions or its brackets name."""
        return {*self.targets, *sets_in(self.effects)}

    @property
    def named_counters(self) -> set[str]:
        """The counters that its dice or its brackets name."""
        in_dice = names_in(amount_of(self.dice)) if self.dice else ()
        return {*filter(is_counter, in_dice), *counters_in(self.effects)}

    def cell(self, row: RowSyntax, mode: Mode) -> Cell | None:
        """Return a row's cell for this kind of match, or None if it is missing or unreadable."""
        if not row.cells or self.columns is None:
            return None
        if not self.columns:
            return row.cells[0]
        if mode not in self.columns:
            return None
        # A row that replaces borrowed ones may have one cell for both columns.
        return row.cells[self.columns.index(mode) % len(row.cells)]

    def allows(self, code: str) -> bool:
        """Return whether the heading or any row has an `// allow:` for this check.

        Rows count because a set made of one-line rows has no heading.
        """
        comments = (self.heading_comments, *(item.comments for item in self.body))
        return any(each.allow(code) for each in comments)


@dataclass(slots=True)
class CharacterSyntax:
    """A character as it is written, with the faults that the parser found in it."""

    name: Text
    has_name_line: bool
    """Whether the name is written in the sheet. If not, it is the file's name."""
    preface: list[Text] = field(default_factory=list)
    """The titles and prose before the name, which are ignored."""
    byline: Text | None = None
    """The author whom a line such as `By: A. Fan` names."""
    portrait: Text | None = None
    """The path that a `Portrait:` line gives, as written, and the place of that path."""
    description: list[Text] = field(default_factory=list)
    """The other lines under the name, those of the fields and rules included."""
    notes: list[Text] = field(default_factory=list)
    """The footnotes of the lines that are not rows."""
    fields: list[Field] = field(default_factory=list)
    rules: list[RuleSyntax] = field(default_factory=list)
    table_rules: list[Text] = field(default_factory=list)
    """What each `Rule:` says, for the people at the table."""
    paragraphs: list[tuple[Text, ...]] = field(default_factory=list)
    """The lines of each paragraph of the description that reads as a rule, and has no `>`."""
    modes: ModeNames = DEFAULT_GAME.modes
    strays: list[Text] = field(default_factory=list)
    """The rows that belong to no set."""
    sets: list[SetSyntax] = field(default_factory=list)
    afterword: list[Text] = field(default_factory=list)
    """The prose under a subheading after the tables."""
    faults: list[Diagnostic] = field(default_factory=list)
    guesses: list[Diagnostic] = field(default_factory=list)
    """The warnings of what the parser left out or took on a guess."""

    def report(self, found: Diagnostic, comments: Comments) -> None:
        """Record an error or a warning, unless the comments of its line can and do allow it."""
        is_error = found.severity is Severity.ERROR
        if not comments.allow(found.code) or (is_error and found.code not in ALLOWED_ERRORS):
            (self.faults if is_error else self.guesses).append(found)

    def origin(self, set_name: str = "") -> Origin:
        """Return where one of its sets is written, or with no name, the character itself."""
        return Origin(os.path.realpath(self.name.span.source.path), self.name.text, set_name)

    @property
    def set_names(self) -> set[str]:
        """The names of its sets, and of the finish sets that borrowed ones may bring."""
        finishes = (f"{each.name}X" for each in self.sets if each.loan)
        return {*(each.name for each in self.sets), *finishes}

    @property
    def borrows(self) -> bool:
        return any(move_set.loan for move_set in self.sets)

    @property
    def brackets(self) -> Iterator[tuple[BracketSyntax, Comments]]:
        """Every bracket that is written in a special rule or a row, with its line's comments."""
        yield from ((at, rule.line.comments) for rule in self.rules for at in rule.brackets)
        for row in (row for each in self.sets for row in each.rows):
            yield from ((at, row.comments) for cell in row.cells for at in cell.brackets)

    @property
    def counter_names(self) -> Iterator[tuple[str, Span]]:
        """Each name that a heading or a bracket gives as a counter's, as written."""
        yield from (name for each in self.sets for name in each.dice_counters)
        yield from (name for each, _ in self.brackets for name in each.counters)

    @property
    def special_rules(self) -> tuple[SpecialRule, ...]:
        return tuple(each.rule for each in self.rules if each.rule.effects)

    @property
    def playable_fields(self) -> list[Field]:
        """The first field of each name whose numbers can be played."""
        first: dict[str, Field] = {}
        for each in self.fields:
            if each.is_playable:
                first.setdefault(name_key(each.counter.name), each)
        return list(first.values())

    @property
    def unplayed_fields(self) -> list[Field]:
        """The fields that give the lives, or that a bracket names, and are only description."""
        playable = self.playable_fields
        if len(playable) == len(self.fields):
            return []
        named = {counter_key(name) for name, _ in self.counter_names}
        places = {each.name_span for each in playable}
        others = (each for each in self.fields if each.name_span not in places)
        return [each for each in others if each.is_lives or counter_key(each.counter.name) in named]

    @property
    def lives(self) -> int:
        return next((each.counter.start for each in self.playable_fields if each.is_lives), 1)

    @property
    def counters(self) -> list[Field]:
        """The fields that a heading or a played bracket names."""
        names = [name for rule in self.special_rules for name in counters_in(rule.effects)]
        names += (name for each in self.sets if self.fields for name in each.named_counters)
        named = set(map(name_key, names))
        return [each for each in self.playable_fields if name_key(each.counter.name) in named]

    @property
    def loose_rules(self) -> list[tuple[Text, ...]]:
        """The paragraphs that are printed as special rules, though they have no `Rule:`."""
        places = {each.line.span for each in (*self._played_fields, *self.unplayed_fields)}
        return [lines for lines in self.paragraphs if lines[0].span not in places]

    @property
    def rules_for_people(self) -> list[str]:
        """The words of each rule that is printed and not played, in the author's order."""
        rules = sorted([*zip(self.table_rules), *self.loose_rules], key=lambda at: at[0].span.start)
        return [re.sub("^[-*•] ", "", " ".join(line.text for line in lines)) for lines in rules]

    @property
    def prose(self) -> list[Text]:
        """The lines of the description that give no lives, counter or rule."""
        places = {each.line.span for each in self._played_fields}
        places |= {each.span for lines in (self.table_rules, *self.loose_rules) for each in lines}
        places |= {each.line.span for each in self.rules if each.rule.effects}
        return [line for line in self.description if line.span not in places]

    @property
    def _played_fields(self) -> list[Field]:
        return [*self.counters, *(each for each in self.playable_fields if each.is_lives)]

    def column(self, mode: Mode) -> str:
        """Return the title of an `If` column in this character's game."""
        return f"If {self.modes.of(mode)}"

    @property
    def ordered_sets(self) -> list[SetSyntax]:
        """The sets in the author's order, except that A comes first and BX right after B."""
        place = {move_set.name: at for at, move_set in reversed(list(enumerate(self.sets)))}
        if START in place:
            place[START] = -1

        def rank(move_set: SetSyntax) -> tuple[int, int]:
            name = move_set.name
            while name.endswith("X") and name[:-1] in place:
                name = name[:-1]
            return place[name], len(move_set.name)

        return sorted(self.sets, key=rank)


@dataclass(slots=True)
class SheetSyntax:
    """A whole file as it is written."""

    characters: list[CharacterSyntax] = field(default_factory=list)
    banners: list[Text] = field(default_factory=list)
    page_numbers: list[Text] = field(default_factory=list)
    closing_comments: tuple[str, ...] = ()
    faults: list[Diagnostic] = field(default_factory=list)
    """The faults that belong to no one character."""
