"""All that the parser can say: a message, a hint, and perhaps a label for the place."""

from dataclasses import replace
from typing import NamedTuple

from matrixc.core.checks import NO_SHEETS, SYNTAX, TOO_LARGE, UNREADABLE
from matrixc.core.diagnostics import Check, Diagnostic, Fix, Severity
from matrixc.core.dice import MAX_COUNT, MAX_SIDES
from matrixc.core.source import Span
from matrixc.matrix.parse.errors import (
    DROPPED_TEXT,
    GUESSED_NAME,
    MISSING_COLUMN,
    RULE_IN_TEXT,
    UNPLAYED_DICE,
)

MAX_SETS = 500
MOST_LINES = 40
"""How far a wrapped row looks for its action, so that joining rows takes linear time."""


class Message(NamedTuple):
    text: str
    hint: str
    label: str = ""
    check: Check = SYNTAX
    severity: Severity | None = None
    """Its own, where that is not the check's."""

    def at(self, span: Span, /, **values: object) -> Diagnostic:
        """Fill in the values. If one is called `meant`, an editor offers to write it at `span`."""
        text, hint, label = (part.format(**values) for part in self[:3])
        meant = str(values.get("meant", ""))
        fix = Fix(f"Write `{meant}`", span, meant) if meant else None
        found = self.check.at(span, text, hint=hint, label=label, fix=fix)
        return replace(found, severity=self.severity or found.severity)


_ROLLS = "`7`, `2-5`, `2,3`, `11+` or `4 or less`"
_ACTIONS = "`[other turn]`, `Go again`, `Go to B`, `Go to B, [other turn]`, `YOU WIN`, "
_ACTIONS += "`YOU LOSE`, `DRAW` or `Roll on other's set`"
_ADD_HEADING = "put a heading such as `SET A – BASIC MOVES (2 dice)` above"
_ADD_HEADER = "put the header `#  If Friend  If Enemy` under the set's heading"
_AS_NOTE = "if it is a note, start it with `//`"
_USE_THE_FILE = "give matrixc the PDF, Word or spreadsheet file itself, or put each row on one line"
_TO_KEEP = f"to keep it as a note, add `// allow: {DROPPED_TEXT.code}`"
_WANTS_ACTION = "expected an action here"
_ACTION_LAST = "an action must end its cell"

# Whole files

NO_CHARACTER = Message(
    "there is no character in this file",
    "a character needs a `SET A` heading with rows under it; `matrixc new NAME` makes one",
    check=NO_SHEETS,
)
EMPTY_FILE = NO_CHARACTER._replace(text="this file is empty")
ROWS_WITHOUT_SETS = Message(
    "this file has rows, but no set for them to belong to",
    f"{_ADD_HEADING} the first row\n"
    "every table needs one: the first is `SET A`, and `Go to Guns` leads to `SET GUNS`",
    check=NO_SHEETS,
)
COLUMN_OF_SETS = Message(
    "this table names the sets in a column, but its first row has no set or no roll",
    "title the column of rolls `Roll`, and fill in both cells right under the titles",
    check=NO_SHEETS,
)
SCRAMBLED = Message(
    "the columns came apart when this text was copied: {how}",
    _USE_THE_FILE,
    "first seen here",
    UNREADABLE,
)
SCRAMBLED_PDF = SCRAMBLED._replace(
    text="the columns came apart in this PDF: {how}",
    hint="give matrixc the file that the PDF was made from, or fit each table to the page",
)
TOO_MANY_SETS = Message(
    f"this character has more than {MAX_SETS} sets",
    "use fewer sets; if these are several characters, give each a name and a set A",
    check=TOO_LARGE,
)

# Names, and text that is left out

RIVAL_NAME = Message(
    "`{name}` was taken for the character's name",
    "start the line that is not the name with `//`, or with `>` if it is description",
    check=GUESSED_NAME,
)
NAME_OF_CELLS = Message(
    "all the cells of this line were taken for one name, `{name}`",
    "give the name a line of its own, with the description under it",
    check=GUESSED_NAME,
)
NAME_IN_MARGIN = Message(
    "this character has no name above its tables, so it takes the file's",
    "if the {kind} has its name (`{words}`), type that above the first set",
    check=GUESSED_NAME,
)
TABLE_AS_PROSE = Message(
    "this table is not played, and is printed as plain lines, without its columns",
    "give each line its own label, as in `Lives: 2`, or start it with `>` if it is description",
    check=DROPPED_TEXT,
)
FIELD_ABOVE_NAME = Message(
    "`{words}` stands above the character's name, so it is left out",
    f"move it to just under the name\n{_AS_NOTE}",
    check=DROPPED_TEXT,
)
DROPPED_REMARK = Message(
    "the text above the table of set {set} is neither played nor printed",
    f"to print it, move it into the heading\n{_TO_KEEP}",
    check=DROPPED_TEXT,
)
DROPPED_AFTERWORD = Message(
    "the text from `{words}` on is neither played nor printed",
    f"to print it, move it to just under the character's name\n{_TO_KEEP}",
    check=DROPPED_TEXT,
)
DROPPED_NUMBER = Message(
    "`{number}` was taken for a page number, and left out of the text around it",
    "if it is part of the text, move it to the end of the line above; if not, delete it",
    check=DROPPED_TEXT,
)
DROPPED_ROLL = Message(
    "`{words}` was taken for the start of the maneuver, not for a roll",
    "another row has this roll: delete that row, or these words",
    check=DROPPED_TEXT,
)
DROPPED_COLUMN = Message(
    "{column} was taken for notes, which are neither played nor printed",
    "move its words into the maneuver, or call the column `Notes`",
    check=DROPPED_TEXT,
)

# Headings and their dice

MISTYPED_HEADING = Message("`{words}` is not how a heading starts", "did you mean `{meant}`?")
NO_SET_WORD = Message("this heading lacks the word `SET`", "write `{meant}`")
BAD_HEADING = Message(
    "the heading of set {set} cannot be read",
    "write it as `SET {set} – BASIC MOVES (2 dice)`; the title and dice are optional",
)
NOT_DICE = Message(
    "`{words}` does not say which dice to roll",
    "write `(2 dice)`, `(1 die)`, `(3d6)`, `(d20)`, `(2d6+1)` or `(2 dice + Heat)`",
    "expected the dice, and nothing after them",
)
UNKNOWN_DICE = Message("`{words}` cannot be rolled as it is written here", "{advice}")
TOO_MANY_DICE = Message(
    "{words} is past the limit for dice",
    f"use at most {MAX_COUNT} dice, of at most {MAX_SIDES} sides",
    check=TOO_LARGE,
)
NO_DICE = Message(
    "{words} cannot be rolled", "name at least one die, as in `(1 die)`, `(2 dice)` or `(d20)`"
)
OTHER_DICE = Message(
    "set {set} would be rolled with {dice}, not with `{words}`",
    "name the dice just once, in brackets at the end of the heading",
    "not played",
    UNPLAYED_DICE,
)
DICE_OR_TITLE = OTHER_DICE._replace(
    hint="if the words are only a title, end the heading with `({dice})`\n"
    "to roll them, end it with `({named})`, and change the rows to fit",
    severity=Severity.WARNING,
)
UNROLLED_DICE = OTHER_DICE._replace(
    text="`{words}` is not played as it is written, so set {set} would be rolled with {dice}",
    hint="{advice}",
)
NOT_ONLY_DICE = OTHER_DICE._replace(
    text="`{words}` stands where the dice of set {set} go, and cannot be rolled",
    hint="{advice}\nif the words are a title, put them before those brackets",
)
LOAN_UNDER_HEADING = Message(
    "`same as` belongs on the heading's own line", "write `{heading}: {words}`"
)

# Headers

BAD_HEADER = Message(
    "this table's header cannot be read",
    "write `#  Maneuver  Go To` or `#  If Friend  If Enemy`; a comment starts with `//`\n"
    "other names for the two kinds of match go under `[modes]` in matrixc.toml",
    "expected a title for each column, with a tab or `|` between them",
)
FOLDED_TABLE = Message(
    "this table has two columns of rolls, as if its halves stood side by side",
    "move the right-hand half under the left, so that each line has one row",
)
ROLLS_ACROSS = Message(
    "this table has its rolls across the top, and matrixc reads them down the side",
    "turn the table, so that each line has a roll, a maneuver and an action",
)
TWO_DICE = Message(
    "this table is read with two dice apart, and matrixc reads one column of rolls",
    "end the heading with `(d66)`, and give each outcome a row that starts with the first die as "
    "the tens and the second as the units, as in `11-16,21-23`",
)
WEIGHTS_UNLIKE_DICE = Message(
    "these rows have weights or chances in place of rolls, and {dice} cannot give those odds",
    "end the heading with `({fit})`, or give each row its rolls",
)
WEIGHTS_WITHOUT_DICE = Message(
    "these rows have weights or chances in place of rolls, and no die gives those odds",
    f"they add up to {{total}}: use whole numbers from 1 up that add up to at most {MAX_SIDES}",
)
NOT_A_HUNDRED = Message(
    "the chances of these rows add up to {total}%",
    "make them add up to 100%, or give each row its rolls",
)
MISSING_HEADER = Message(
    "the rows of set {set} have two outcomes, but its table has room for one", _ADD_HEADER
)
CHANGED_HEADER = Message(
    "set {set} already has a header, with other columns",
    "if a new table starts here, put its `SET` heading above this line",
)

# Lines that have no place

OUTSIDE_ANY_SET = Message("this {what} belongs to no set", f"{_ADD_HEADING} it")
STRAY_DESCRIPTION = Message(
    "a description belongs right under the character's name",
    "move it there, or start it with `//` to make it a comment\n"
    "a description is printed, but never played",
)
STRAY_TEXT = Message(
    "`{words}` is not a row or a set's heading",
    f"{_AS_NOTE}\nif it is flavour or a rule, move it under the name\n"
    "if it is a new character's name, a set A must follow it",
    "text inside or after a table",
)
STRAY_FIELD = STRAY_TEXT._replace(
    hint="move it to just under the character's name, above the first set"
)
STRAY_REST_OF_ROW = STRAY_TEXT._replace(
    hint=f"{_AS_NOTE}\nif it is the rest of the row above, the columns came apart: {_USE_THE_FILE}"
)
STRAY_ROW = Message(
    "this line starts as a row does, but has no place in the table",
    f"if it is a row, give it a free roll and end it with {_ACTIONS}\n{_AS_NOTE}",
)
BAD_ONE_LINE_ROW = Message(
    "this one-line row cannot be read",
    "write it as `SET {set} 2-5: Quick jab [other turn]`",
    "expected `SET`, the set's name, a roll and a colon",
)
NOT_A_ROLL = Message(
    "`{words}` is not a roll",
    f"write a roll as {_ROLLS}, then leave a space",
    "expected a number or a range",
)
NO_ROLL = Message(
    "this row {lacks}",
    f"start it with the roll that picks it, such as {_ROLLS}{{more}}",
    "expected a number or a range first",
)

# Cells and actions

TOO_MANY_CELLS = Message(
    "this row has more cells than its table has columns", "{cure}", "no column for this"
)
TWO_OUTCOMES = TOO_MANY_CELLS._replace(
    text="this row has two outcomes, but its table has room for one", hint=_ADD_HEADER
)
SHORT_OF_A_CELL = Message(
    "this row has one outcome, but its table has two columns",
    "give each column its own text and action, even if the two are the same",
    "expected one for `{first}`, then one for `{second}`",
    MISSING_COLUMN,
)
ROW_TOO_LONG = Message(
    f"this row runs over more than {MOST_LINES} lines without reaching its action",
    "join its lines, or end it with an action sooner",
    check=TOO_LARGE,
)
NO_ACTION = Message(
    "this row does not say what happens next",
    f"end it with {_ACTIONS}",
    "expected an action after this",
)
NOT_AN_ACTION = Message("`{words}` is not an action", f"write one of {_ACTIONS}", _WANTS_ACTION)
MISTYPED_ACTION = NOT_AN_ACTION._replace(hint="did you mean `{meant}`?")
RULE_FOR_ACTION = NOT_AN_ACTION._replace(hint=f"{{advice}}\nend the cell with one of {_ACTIONS}")
WORDS_AFTER_ACTION = Message(
    "the cell goes on after `{action}`",
    "move these words before the action, or put `//` in front to make a comment",
    _ACTION_LAST,
)
MISSING_COMMA = Message(
    "these two actions need a comma between them", "to move and then pass, write `{meant}`"
)
TWO_READINGS = Message(
    "this row can be read in two ways",
    "{cure}\nif it is only words, put a tab or `|` first: `{maneuver} | {last}`",
    "`{first}` could be an action, or only words",
)

# Words where only the language can stand

_UNPLAYED = Message("", "{advice}", "not played", RULE_IN_TEXT, Severity.ERROR)
RUN_IN = _UNPLAYED._replace(text="of `{words}`, only `{action}` would be played")
UNREAD_BRACKET = _UNPLAYED._replace(text="`{words}` is not an effect that can be played")
RULE_IN_HEADING = _UNPLAYED._replace(text="`{words}` cannot be played in a heading")
UNREAD_LIVES = _UNPLAYED._replace(
    text="`{words}` does not give a number of lives",
    hint="write one number and no other words, as in `Lives: 2`; if it is flavour, start with `>`",
)
INTO_THE_MANEUVER = (
    "an effect needs square brackets, as in `[gain 1 Ammo]`; flavour goes in the maneuver's cell"
)
SET_APART = "if the action is meant, set it apart with a dash or a gap; if not, add the one that is"
DENIED = "end the row with the action that does happen, set apart by a dash or a gap"
EFFECTS = (
    "square brackets hold effects, such as `[other loses a turn]`, `[+1 to next roll]` or, for a "
    "counter under the name, `[gain 1 Ammo]`"
)

# Effects

EFFECT_ALONE = Message(
    "`{words}` is an effect, and needs an action after it",
    "write `{meant}`, or end it with another action, such as `Go again`",
    "this does not say what you do next",
)
EFFECT_AFTER_ACTION = Message("an effect goes before `{action}`", "write `{meant}`", _ACTION_LAST)
ACTION_IN_BRACKET = Message(
    "a cell needs an action of its own, after its brackets",
    "write `{meant}`",
    "expected an action after this",
)
UNBRACKETED_EFFECT = Message(
    "an effect on the other needs square brackets",
    "write `{meant}`",
    "without them, this could send you there instead",
)
OTHERWISE = Message(
    "`otherwise` can only open a bracket",
    "drop these words: a row that cannot be paid for always passes the turn\n"
    "for another outcome, write it as in `[if Ammo is 1 or more: use 1 Ammo, YOU WIN] Go again`",
)
