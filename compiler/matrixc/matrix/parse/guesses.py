"""Words the warnings of what the parser left out, or took for something on a guess."""

from dataclasses import replace

from matrixc.core.diagnostics import Check, Diagnostic, Fix, Label, Severity
from matrixc.core.dice import Dice
from matrixc.core.prose import shortened
from matrixc.core.source import Line
from matrixc.matrix.syntax import Text

_TABLE = "2-9    Jab       [other turn]\n10-12  Haymaker  YOU WIN\n"

UNPLAYED_DICE = Check(
    "unplayed-dice",
    Severity.WARNING,
    finds="Dice in a heading or a header that the set is not rolled with.",
    why="They are of a kind that matrixc lacks, or the set also names other dice, or its rows "
    "fit only the usual two. The odds are worked out for the dice that the message names.",
    bad=f"SET A – MOVES 3d6 keep highest 2\n{_TABLE}",
    good=f"SET A – MOVES (2 dice)\n{_TABLE}",
)

GUESSED_NAME = Check(
    "guessed-name",
    Severity.WARNING,
    finds="Two lines or cells above a character's first set, either of which could be its name.",
    why="One may be the file's title, or the other a subheading. Making the other a comment "
    "settles it, and so does a file that is named after the character.",
    bad=f"KITCHEN BRAWL\nVEGA\n\nSET A\n{_TABLE}",
    good=f"// KITCHEN BRAWL\nVEGA\n\nSET A\n{_TABLE}",
)

DROPPED_TEXT = Check(
    "dropped-text",
    Severity.WARNING,
    finds="A number in mid-sentence that was taken for a page number, a column that is "
    "neither the roll, the maneuver, the action nor notes, or prose under a set's heading or "
    "after the tables.",
    why="It is not played, and is in nothing that matrixc prints.",
    bad="SET A\n2-12 Hit him\n3\ntimes YOU WIN\n",
    good="SET A\n2-12 Hit him 3 times YOU WIN\n",
)

PLAIN_DICE = (
    "name plain dice, such as `(2 dice)`, `(3d6)`, `(d20)` or `(d100)`, and widen the rows that "
    "should come up more often"
)


def unplayed_dice(words: Line, name: str, dice: Dice, *, is_known: bool) -> Diagnostic:
    written = shortened(words.text.strip("()[] "))
    if is_known:
        message = f"set {name} is rolled with {dice.label}, not with `{written}`"
        hint = "name the dice just once, in brackets at the end of the heading"
    else:
        message = f"matrixc cannot roll `{written}`, so set {name} is rolled with {dice.label}"
        hint = PLAIN_DICE
    return UNPLAYED_DICE.at(words.span(), message, label="not played", hint=hint)


def dice_or_title(heading: Line, words: Line, name: str, dice: Dice, named: Dice) -> Diagnostic:
    """Report words of a title that spell dice, in a heading that gives no others."""
    kept = f"{heading.text} ({dice.label})"
    return replace(
        unplayed_dice(words, name, dice, is_known=True),
        hint=f"if the words are only a title, end the heading with `({dice.label})`\n"
        f"to roll them, end it with `({named.label})`, and change the rows to fit",
        fix=Fix(f"Add `({dice.label})`", heading.span(), kept),
    )


def dropped_prose(first: Text, where: str, cure: str) -> Diagnostic:
    return DROPPED_TEXT.at(
        first.span,
        f"the text {where} is neither played nor printed",
        hint=f"to print it, {cure}\nto keep it as a note, add `// allow: {DROPPED_TEXT.code}`",
    )


def guessed_name(name: Text, rival: Text) -> Diagnostic:
    return GUESSED_NAME.at(
        name.span,
        f"`{shortened(name.text)}` was taken for the character's name",
        related=[Label(rival.span, "but this could be the name too")],
        hint="start the line that is not the name with `//`, or with `>` if it is description",
    )


def name_of_cells(name: Text) -> Diagnostic:
    return GUESSED_NAME.at(
        name.span,
        f"all the cells of this line were taken for one name, `{shortened(name.text)}`",
        hint="give the name a line of its own, with the description under it",
    )


def dropped_number(number: Line) -> Diagnostic:
    return DROPPED_TEXT.at(
        number.span(),
        f"`{number.text}` was taken for a page number, and left out of the text around it",
        hint="if it is part of the text, move it to the end of the line above; if not, delete it",
    )


def roll_taken_for_text(words: Line) -> Diagnostic:
    return DROPPED_TEXT.at(
        words.span(),
        f"`{shortened(words.text)}` was taken for the start of the maneuver, not for a roll",
        hint="another row has this roll: delete that row, or these words",
    )


def dropped_column(title: Line) -> Diagnostic:
    column = f"the column `{shortened(title.text)}`" if title.text else "a column with no title"
    return DROPPED_TEXT.at(
        title.span(),
        f"{column} was taken for notes, which are neither played nor printed",
        hint="move its words into the maneuver, or call the column `Notes`",
    )


def field_above_name(field: Text) -> Diagnostic:
    return DROPPED_TEXT.at(
        field.span,
        f"`{shortened(field.text)}` stands above the character's name, so it is left out",
        hint="move it to just under the name",
    )
