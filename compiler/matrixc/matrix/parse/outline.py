"""Dividing a file into characters, and finding the name of each."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import groupby

from matrixc.core.names import name_key
from matrixc.matrix.parse.cells import free_text
from matrixc.matrix.parse.classify import Statement
from matrixc.matrix.parse.lines import Description, Heading, Prose, Row, ends_in_action

_FEW = 20


@dataclass(slots=True)
class Outline:
    """The statements of one character."""

    preface: list[Statement] = field(default_factory=list)
    name: Statement | None = None
    description: list[Statement] = field(default_factory=list)
    tables: list[Statement] = field(default_factory=list)
    """Headings, headers and rows, and any stray text among or after them."""


@dataclass(slots=True)
class _Said:
    """What a character says only once. Saying it again after a line of text is someone else."""

    headings: set[str] = field(default_factory=set)
    rolls: set[tuple[str, int]] = field(default_factory=set)

    @classmethod
    def in_run(cls, run: list[Statement]) -> _Said:
        said, heading = cls(), ""
        for statement in run:
            phrase = statement.phrase
            if isinstance(phrase, Heading):
                heading = phrase.label.name
                said.headings.update([] if phrase.continued else [heading])
            elif isinstance(phrase, Row):
                name = phrase.label.name if phrase.label else heading
                said.rolls.update((name, result) for result in _first_few(phrase))
        return said


def outline(statements: list[Statement]) -> list[Outline]:
    first_set = next((at for at, each in enumerate(statements) if _opens_set(each)), None)
    if first_set is None:
        return []
    characters = [_introduced_by(statements[:first_set])]
    said = _Said()
    gap: list[Statement] = []
    runs = [(key, list(run)) for key, run in groupby(statements[first_set:], key=_is_free_text)]
    for is_free_text, run in [*runs, (False, [])]:
        if is_free_text:
            gap = run
            continue
        current, now = characters[-1], _Said.in_run(run)
        repeats_rolls = not said.rolls.isdisjoint(now.rolls)
        repeats = repeats_rolls or not said.headings.isdisjoint(now.headings)
        if run and _is_running_head(gap, current) and not repeats_rolls:
            run[0].tops_page = True
        elif _starts_character(gap, run, redefines=repeats):
            following = _introduced_by(gap)
            # Only the first character may have prose before it.
            current.tables += following.preface
            following.preface = []
            characters.append(following)
            said = _Said()
        else:
            current.tables += gap
        characters[-1].tables += run
        said.headings |= now.headings
        said.rolls |= now.rolls
        gap = []
    return characters


def name_of(statement: Statement) -> str:
    text = statement.line.text
    return free_text(text.lstrip("#") if _is_hash_heading(text) else text)


def _is_free_text(statement: Statement) -> bool:
    return isinstance(statement.phrase, Prose | Description)


def _opens_set(statement: Statement) -> bool:
    phrase = statement.phrase
    return isinstance(phrase, Heading) or (isinstance(phrase, Row) and phrase.label is not None)


def _first_few(row: Row) -> range:
    """Some of a row's results, whatever the dice. Two whole tables for one set share some."""
    low, high, *_ = row.rolls[0]
    if low is None:
        return range(high or 0, (high or 0) + 1)
    return range(low, min(high or low, low + _FEW) + 1)


def _starts_character(gap: list[Statement], run: list[Statement], *, redefines: bool) -> bool:
    """Whether text after a table introduces someone new, or is only stray."""
    candidates = _candidates(gap)
    if not candidates:
        return False
    if _before_description(gap, candidates):
        return True
    return bool(run) and _opens_set(run[0]) and redefines


def _is_running_head(gap: list[Statement], character: Outline) -> bool:
    """The character's name again, at the top of a further page."""
    if len(gap) != 1 or not gap[0].tops_page or character.name is None or gap[0].comments.all:
        return False
    return name_key(name_of(gap[0])) == name_key(name_of(character.name))


def _introduced_by(lines: list[Statement]) -> Outline:
    at = _name_at(lines)
    if at is None:
        return Outline(description=lines)
    return Outline(lines[:at], lines[at], lines[at + 1 :])


def _name_at(lines: list[Statement]) -> int | None:
    candidates = _candidates(lines)
    described = _before_description(lines, candidates)
    headings = [at for at in candidates if _is_heading(lines[at])]
    capitals = [at for at in candidates if lines[at].line.text.isupper()]
    if described:
        # A description may itself go back and forth between `>` lines and plain ones.
        marked = sorted({*headings, *capitals}.intersection(described))
        return marked[-1] if marked else described[0]
    # The last line of a wrapped description can be in capitals by chance: `P228.`
    unpunctuated = [at for at in capitals if not lines[at].line.text.endswith((".", ","))]
    under_banner = [at for at in candidates if lines[at].follows_banner]
    ranked = headings or unpunctuated or capitals or under_banner or candidates[:1]
    return ranked[-1] if ranked else None


def _candidates(lines: list[Statement]) -> list[int]:
    return [at for at, each in enumerate(lines) if _may_be_name(each)]


def _may_be_name(statement: Statement) -> bool:
    phrase = statement.phrase
    if not isinstance(phrase, Prose) or not name_of(statement):
        return False
    return _is_heading(statement) or not ends_in_action(statement.line.text, phrase)


def _before_description(lines: list[Statement], candidates: list[int]) -> list[int]:
    return [
        at
        for at in candidates
        if at + 1 < len(lines) and isinstance(lines[at + 1].phrase, Description)
    ]


def _is_heading(statement: Statement) -> bool:
    return statement.line.is_heading or _is_hash_heading(statement.line.text)


def _is_hash_heading(text: str) -> bool:
    return text.startswith("#") and text.lstrip("#").startswith(" ")
