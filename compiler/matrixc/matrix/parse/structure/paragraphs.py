"""Tells the paragraphs that are rules from flavour, of which only `>` is a sure sign."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import groupby

from matrixc.matrix.parse.errors import DROPPED_TEXT, RULE_IN_TEXT
from matrixc.matrix.parse.errors.strays import looks_like_row
from matrixc.matrix.parse.errors.vocabulary import find_rule, is_descriptive
from matrixc.matrix.parse.lines.statements import Statement, set_names
from matrixc.matrix.parse.structure.names import STOPS
from matrixc.matrix.syntax import CounterNames

_LABEL = re.compile(r"\W{0,3}(?P<label>\w[\w' -]{0,30}?)\**(?: \([^()]*\))?:\**\s+\S")
_TALLY = re.compile(r"\d+ \w+\.?")
_FULL_LINE = 60


def paragraphs(lines: Iterable[Statement]) -> list[list[Statement]]:
    """Group lines of prose, each with those that its sentence wraps onto."""
    found: list[list[Statement]] = []
    for line in lines:
        if found and _carries_on(found[-1], line):
            found[-1].append(line)
        else:
            found.append([line])
    return found


def is_rule(lines: list[Statement], sets: Collection[str], counters: CounterNames) -> bool:
    """Return whether a paragraph with no `>` has the game's words, or a label of its own."""
    if lines[0].is_description or any(each.comments.allow(RULE_IN_TEXT.code) for each in lines):
        return False
    text = " ".join(each.text for each in lines)
    if field := lines[0].field:
        return not is_descriptive(field.name.of(text))
    return bool(_has_label(lines[0]) or _TALLY.fullmatch(text) or find_rule(text, sets, counters))


def take_paragraphs(tables: list[Statement]) -> list[Statement]:
    """Remove the rules and the `>` lines that stand between tables, or under a heading."""
    sets, runs = set_names(tables), [list(run) for _, run in groupby(tables, _is_prose)]
    taken: list[Statement] = []
    for above, run, below in zip(runs, runs[1:], [*runs[2:], []], strict=False):
        heading = above[-1].heading
        is_after_table = above[-1].ends_row and (not below or below[0].heading)
        for lines in paragraphs(run) if _is_prose(run[0]) and (heading or is_after_table) else ():
            first = lines[0]
            is_marked = bool(first.rule) or (first.is_description and not heading)
            is_left = first.text[0].islower() or first.comments.allow(DROPPED_TEXT.code)
            if not is_marked and (is_left or not is_rule(lines, sets, CounterNames())):
                continue
            tables[:] = (each for each in tables if not any(each is at for at in lines))
            if heading and not is_marked:
                place = first.line.sub(re.compile("^"), lambda _: f"In set {heading.label.name}: ")  # noqa: B023
                first = replace(first, line=place).as_prose()
            taken += (first, *lines[1:])
    return taken


def _is_prose(line: Statement) -> bool:
    """Return whether a line is free text that could be no part of a table, and is not played."""
    if not line.is_free_text:
        return False
    is_played = line.is_field or line.is_lives_in_words or (line.rule and line.rule.moment)
    is_row = line.words.breaks or line.text[0] == "#" or (looks_like_row(line) and not line.rule)
    return not (is_played or is_row)


def _has_label(line: Statement) -> bool:
    found = _LABEL.match(line.text)
    if found is None or is_descriptive(found["label"]):
        return False
    # Every stat in a table has a label, so there it takes a sentence to make one a rule.
    is_stat = ":" not in line.line.span().text and len(line.text[found.end() :].split()) < 3
    return not is_stat


def _carries_on(above: list[Statement], line: Statement) -> bool:
    last = above[-1]
    is_labelled = _has_label(line) and not line.text[0].islower()
    if not line.prose or line.field or line.rule or last.field or is_labelled:
        return False
    is_cut = len(last.text) >= _FULL_LINE and not last.text.endswith(STOPS)
    is_closed = last.rule and (last.rule.moment or line.comments.all)
    return not is_closed and (line.text[0].islower() or (is_cut and not above[0].is_description))
