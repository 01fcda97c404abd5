"""Rewrites cards from a table, or in the rulebook's words, as the lines of a card file.

Every line keeps its place in the author's file. Lines under a heading pass through unchanged.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from matrixc.core.checks import SYNTAX
from matrixc.core.diagnostics import Diagnostic
from matrixc.core.document import Document
from matrixc.core.names import name_key
from matrixc.core.prose import shortened
from matrixc.core.source import Anchor, Line
from matrixc.fight.parse.layout.blocks import cards_in_blocks, is_heading
from matrixc.fight.parse.layout.prose import played_lines
from matrixc.fight.parse.layout.records import Found, Record, Remark, as_comment, prefixed
from matrixc.fight.parse.layout.rows import UNUSED_CELLS, cards_in_rows
from matrixc.fight.syntax import DECK_CARDS, WITH_EFFECTS
from matrixc.readers.card_columns import column_of, is_header
from matrixc.readers.doubts import without_allowed

_FIELD = re.compile(r"\s*(\w+)\s*:\s*(\S.*?)[\s.]*")
_NUMBER = re.compile(r"[x×]?\s*([0-9]{1,9})(?:[.,]0+|\s*[x×])?")


class _Copies(NamedTuple):
    number: int
    card: Record
    place: Line


def laid_out(document: Document) -> Document:
    """Return the document with a heading for each card, and its stray words as comments."""
    lines: list[Line] = []
    faults = list(document.diagnostics)
    decks: dict[str, list[_Copies]] = {}
    remarks: list[Line] = []
    own_deck = " ".join(re.findall(r"[^\W_]+", PurePath(document.source.path).stem)) or "Cards"
    for found in _found(document):
        read = list(_card(found, decks, own_deck)) if isinstance(found, Record) else [found]
        for each in read:
            if isinstance(each, Remark):
                lines.append(as_comment(each.line))
                remarks += [each.line] * (lines[-1].text != each.line.text.strip())
            elif isinstance(each, Line):
                lines.append(each)
            elif isinstance(each, Diagnostic):
                faults.append(each)
    for each in (each for name, copies in decks.items() for each in _deck(name, copies)):
        lines += [each] if isinstance(each, Line) else []
        faults += [each] if isinstance(each, Diagnostic) else []
    remarks += (each.line for each in document.footnotes)
    quoted = (f"`{shortened(' '.join(each.text.split()))}`" for each in remarks)
    notes = [*document.notes, *quoted]
    lines += _asides(document)
    faults = list(dict.fromkeys(faults))
    return without_allowed(replace(document, lines=lines, diagnostics=faults, notes=notes))


def _found(document: Document) -> Iterator[Found]:
    tabs: Sequence[tuple[Line | None, Sequence[Line]]] = document.tabs
    for tab, lines in tabs or [(None, document.lines)]:
        first = next((at for at, line in enumerate(lines) if is_header(line.text)), len(lines))
        found = list(cards_in_blocks(lines[:first]))
        is_cards = any(isinstance(each, Record) for each in found)
        if (tab or lines[first:]) and not (is_cards or any(map(_heads_lines, found))):
            yield from cards_in_rows(lines, tab)
        else:
            yield from (*found, *cards_in_rows(lines[first:], tab))


def _heads_lines(found: Found) -> bool:
    """Return whether this is a heading in capitals, unlike the title `Weapon list`."""
    if not isinstance(found, Line) or not is_heading(found):
        return False
    return found.text.split()[0].isupper() and not found.text.isupper()


def _card(card: Record, decks: dict[str, list[_Copies]], own_deck: str) -> Iterator[Found]:
    """Yield a card's heading and lines, and add its copies to its deck."""
    lines, said = [], {}
    for line in card.lines:
        field = _FIELD.fullmatch(line.text)
        if field and (role := column_of(field[1])) in ("quantity", "deck") and role not in said:
            said[role] = line.slice(*field.span(2))
            line = prefixed("  ", as_comment(line))
        lines.append(line)
    yield from (card.name.slice(0, 0), prefixed(f"{card.kind.upper()} ", card.name))
    for each in played_lines(card._replace(lines=lines)) if card.kind in WITH_EFFECTS else lines:
        if isinstance(each, Line):
            is_flush = each.text[:1] in "> \t"
            yield from [each if is_flush else prefixed("  ", each)] if each.text else []
        else:
            yield each
    quantity = said.get("quantity")
    number = _NUMBER.fullmatch(quantity.text) if quantity else None
    if quantity and not number:
        message = f"`{shortened(quantity.text)}` is not a number of copies"
        yield SYNTAX.at(quantity.span(), message, hint="write a whole number, such as 4")
    elif said:
        copies = _Copies(int(number[1]) if number else 1, card, quantity or said["deck"])
        name = said["deck"].text if "deck" in said else own_deck
        name = next((each for each in decks if name_key(each) == name_key(name)), name)
        if card.kind in DECK_CARDS or copies.number != 1:
            decks.setdefault(name if card.kind in DECK_CARDS else "", []).append(copies)


def _deck(name: str, copies: list[_Copies]) -> Iterator[Line | Diagnostic]:
    """Yield the lines of the deck that these quantities make. Gear's have no `name`."""
    place, total = copies[0].place, sum(each.number for each in copies)
    if name and total:
        # The name may be the file's, so its place is where there is no text to be taken for it.
        past_end = Anchor(0, place.number, len(place.source.lines[place.number - 1]) + 1)
        yield from (end := Line("", place.source, (past_end,)), prefixed(f"DECK {name}", end))
        yield from (prefixed(f"  {each.number} ", each.card.name) for each in copies)
    elif not name:
        message = "only Action and Companion cards have a quantity, which is their copies in a deck"
        yield UNUSED_CELLS.at(place.span(), message, hint="write 1, or nothing")


def _asides(document: Document) -> Iterator[Line]:
    """Yield as comments the words that the file has outside its lines."""
    yield from (as_comment(each.line) for each in document.footnotes)
    for aside in document.asides:
        words = Line(" ".join(aside.text.split()), document.source, (Anchor(0, 1, 1),))
        yield prefixed(f"// {aside.kind}: ", words)
