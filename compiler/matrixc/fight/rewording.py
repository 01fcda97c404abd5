"""Other ways in which people put a line of a card, and the language's words for them."""

import re
from collections.abc import Iterator

_NUMBERS = ("one", "two", "three", "four", "five", "six")
_END = r"(?=\W*$)"

# A name may follow the first word, and must stay as it is, so these are tried first.
_OPENINGS = (
    (r"^(armou?r|shield|gear|item)\b(?=\W+\w)", "EQUIPMENT"),
    (r"^(carry|wears?|wields?|holds?|weapons(?=\W+[^\W\d]))\b:?", "carries"),
    (r"^(weapon|equipment)s?\W+(?=\d+\W*$)", r"\1 points "),
    (r"^(\S) ?:", r"hex \1:"),
    (r"""^hex ['"‘“`](\S)['"’”`]""", r"hex \1"),
)

_ANYWHERE = (
    *((rf"\b{word}\b", str(number)) for number, word in enumerate(_NUMBERS, start=1)),
    (r"(?<=\d) ?d6\b", ""),
    (r"\((\d+)\)", r"\1"),
    (r"(?<=\w) (an?|the(?! set)|bonus|extra)(?= )", ""),
    (r"\bmovement\b", "move"),
    (r"\bdefen[cs]e\b", "block"),
    (r"\b(enemy|foe|target|them)\b", "other"),
    (r"\b(me|myself|you|yourself)\b", "self"),
    (r"\bstuns?\b", "paralyze"),
    (r"\bburning\b", "burn"),
    (r"^(energy)( pool| dice)+\b", r"\1"),
    (r"^(energy\W+\d+) (dice|points)" + _END, r"\1"),
    (r"^(costs?\W+\d+) (weapon |equipment )?points?" + _END, r"\1"),
    (r"^free" + _END, "costs 0"),
    (r"^(range\W+\d+) hex(es)?" + _END, r"\1"),
    (r"(?<=\d) (dice to|dice|to) (?=move|attack|block)", " "),
    (r"\b(saves? \d+) on\b", r"\1 hit on"),
    (r"\b(saves?) hit\b", r"\1 1 hit"),
    (r"\b4, ?5(, ?|,? or )6\b", "4-6"),
    (r"(?<=on )5(, ?| or )6\b", "5-6"),
    (r"\b(\d) (to 6|or (more|higher|better))\b", r"\1-6"),
    (r"(?<!at )\bend of turn\b", "at end of turn"),
    (r"\b(?:deals?|does) (\d+) (?:damage|hits?)(?: to other)?", r"damage other \1"),
    (r"\b(heals?) self\b", r"\1"),
    (r"\b(heals? \d+|cures? \w+) (self|energy)" + _END, r"\1"),
)


def rewordings(text: str) -> Iterator[str]:
    """`text` after each change that applies to it, with its indentation and its comment."""
    written, slashes, comment = text.partition("//")
    words = written.strip()
    before, _, after = written.partition(words) if words else ("", "", "")
    for pattern, replacement in (*_OPENINGS, *_ANYWHERE):
        words, changes = re.subn(pattern, replacement, words, flags=re.IGNORECASE)
        if changes:
            yield f"{before}{words}{after}{slashes}{comment}"
