"""Giving `SET` headings to a file that has none, and names its sets in another way.

A spreadsheet is often one long table, with a column for the set and one for the character.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from matrixc.core.names import loose_key
from matrixc.core.source import Line
from matrixc.readers.card_columns import is_header
from matrixc.readers.formats import SET_HEADING

_TITLES = {
    "set": "(set|table)( (id|letter|code))?",
    "title": "(set|table) (name|title)",
    "name": "(character|fighter)( name)?",
    "dice": "dice|die",
    "result": "result|number",
    "roll": r"(dice )?rolls?\b.*|#|\d*d\d+|range|from|min(imum)?|low|weight|chance|%",
}
_MOST_COLUMNS = 40
_SET_WORD = re.compile(r"\A(?:(?i:set|table) +)?")
_TABLE_WORD = re.compile(r"(?i:table)(?= +[A-Z][A-Z0-9]?\b *(?:$|[-–—:(]))")
_SET_TAB = re.compile(r"(?i)set +(?!up\b)\w+ *(?:$|[-–—:(])(?!.*\bnotes?\b)")
_FIRST_TABLE = re.compile(r"(?i:table) +A\b")
_ROLL = re.compile(r"\W{0,3}\d(?!\d* ?d[\di])", re.IGNORECASE)
_TOTAL = re.compile(r"(?i)\t*(total|sum):?\t")
_PIPE = re.compile(r"(?<!\\)\|")
_CELL = re.compile(r"(?<![^\t])[^\t]*")

_Record = dict[int, Line]
"""The cells of a row that have text, by column."""


def key_columns(titles: Iterable[str]) -> dict[str, int]:
    """Return the columns that place a row, or none if this is no header with a column of sets."""
    plain = [" ".join(title.replace("_", " ").casefold().split()) for title in titles]
    if not 2 < len(plain) <= _MOST_COLUMNS or not any("set" in x or "table" in x for x in plain):
        return {}
    found = {
        role: at
        for role, pattern in _TITLES.items()
        for at, title in reversed(list(enumerate(plain)))
        if re.fullmatch(pattern, title)
    }
    for role, stand_in in (("set", "title"), ("roll", "result"), ("roll", "dice")):
        if role not in found and stand_in in found:
            found[role] = found.pop(stand_in)
    found.pop("result", None)
    if not {"set", "roll"} <= found.keys() or is_header("\t".join(plain)):
        return {}
    # A plain `Name` is the maneuver's, unless the sets stand between it and the rolls.
    if "name" in plain and (plain.index("name") < found["set"]) == (found["set"] < found["roll"]):
        found.setdefault("name", plain.index("name"))
    return found


def has_heading(texts: Iterable[str]) -> bool:
    return any(SET_HEADING.match(text) and text.strip().count("\t") < 2 for text in texts)


def with_headings(lines: Sequence[Line], tab: Line | None = None) -> list[Line]:
    """Return the lines, with a heading for each set that a column, `Table A` or their tab names."""
    if has_heading(line.text for line in lines) or any(is_header(line.text) for line in lines):
        return list(lines)
    if tab and _SET_TAB.match(tab.text) and not any(SET_HEADING.match(x.text) for x in lines):
        top = next((at for at, line in enumerate(lines) if line.text.count("\t") > 1), 0)
        return [*lines[:top], tab, *lines[top:]]
    if any(_FIRST_TABLE.match(x.text) and _TABLE_WORD.match(x.text) for x in lines):
        return [x.sub(_TABLE_WORD, lambda at: at[0] if at.start() else "SET") for x in lines]
    cells = [
        x if "\t" in x.text or x.text[:1] == ">" else x.sub(_PIPE, lambda _: "\t") for x in lines
    ]
    return _without_key_columns([line for line in cells if line.text.strip()]) or list(lines)


def _without_key_columns(lines: Sequence[Line]) -> list[Line]:
    """Return the lines with each long table divided into sets, or none if they have none."""
    read: list[Line] = []
    at, is_changed = 0, False
    while at < len(lines):
        header, at = lines[at], at + 1
        keys = key_columns(header.text.split("\t"))
        below = (lines[n] for n in range(at, len(lines) if keys else 0))
        rows = list(takewhile(lambda x: "\t" in x.text and not _TOTAL.match(x.text), below))
        at += len(rows)
        records = [_record(line) for line in rows if line.text != header.text]
        first = records[0] if records else {}
        if keys and keys["set"] in first and _ROLL.match(_text(first, keys["roll"])):
            read += _sets(_record(header), records, keys)
            is_changed = True
        else:
            read += (header, *rows)
    return read if is_changed else []


def _sets(header: _Record, records: Sequence[_Record], keys: dict[str, int]) -> Iterator[Line]:
    """Yield each character's name and sets, wherever in the table their rows stand."""
    name, label = keys.get("name", -1), keys["set"]
    characters: dict[str, dict[str, list[_Record]]] = {}
    above: _Record = {}
    for record in records:
        # An empty cell stands for the one above it.
        above |= {at: record[at] for at in (name, label) if at in record}
        sets = characters.setdefault(loose_key(_text(above, name)), {})
        sets.setdefault(loose_key(_SET_WORD.sub("", _text(above, label))), []).append(
            above | record
        )
    placing = {at for role, at in keys.items() if role != "roll"}
    for sets in characters.values():
        if title := next(iter(sets.values()))[0].get(name):
            # As if on a new page, so that a title above the table is no rival for the name.
            yield replace(title, is_heading=True, starts_page=True)
        for rows in sets.values():
            yield _heading(rows, keys)
            if used := sorted({at for row in rows for at in row} - placing):
                yield from (_line(row, used) for row in (header, *rows))


def _heading(rows: Sequence[_Record], keys: dict[str, int]) -> Line:
    """Return a set's heading. If its rows name several dice, the heading shows the fault."""
    heading = rows[0][keys["set"]]
    heading = _with_text(heading, _SET_WORD.sub("SET ", heading.text))
    for role, form in (("title", "– {}"), ("dice", "({})")):
        cells = [row[keys[role]] for row in rows if keys.get(role) in row]
        if words := ", ".join(text for text, _ in groupby(cell.text for cell in cells)):
            heading = heading.join([_with_text(cells[0], form.format(words))], " ")
    return heading


def _with_text(cell: Line, text: str) -> Line:
    return cell.sub(re.compile(".+"), lambda _: text)


def _record(line: Line) -> _Record:
    cells = (line.slice(*found.span()).strip() for found in _CELL.finditer(line.text))
    return {at: cell for at, cell in enumerate(cells) if cell.text}


def _text(record: _Record, column: int) -> str:
    return record[column].text if column in record else ""


def _line(record: _Record, columns: Sequence[int]) -> Line:
    empty = record[max(record)].slice(0, 0)
    first, *rest = (record.get(at, empty) for at in columns)
    return replace(first.join(rest, "\t"), is_heading=False, starts_page=False)
