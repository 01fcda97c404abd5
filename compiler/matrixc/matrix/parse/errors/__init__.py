"""Stage 5: says what is wrong, and how to mend it. These are the parser's own checks."""

from matrixc.core.diagnostics import Check, Severity

_TABLE = "2-9    Jab       [other turn]\n10-12  Haymaker  YOU WIN\n"

MISSING_COLUMN = Check(
    "missing-column",
    Severity.ERROR,
    finds="A row that is short of a cell, or an `If` table without a column that another has.",
    why="A match of that kind would reach a cell that is not there. A character whose tables "
    "all have only `If Enemy` is fine: it just never fights as a friend.",
    bad="""\
SET A
#     If Friend           If Enemy
2-8   Jab – [other turn]
9-12  Tap out – YOU WIN   Knock out – YOU WIN
""",
    good="""\
SET A
#     If Friend           If Enemy
2-8   Jab – [other turn]  Jab – [other turn]
9-12  Tap out – YOU WIN   Knock out – YOU WIN
""",
)

_AIM = "SET A\n2-9    Jab       [other turn]\n10-11  Take aim, {}\n12     Haymaker  YOU WIN\n"

RULE_IN_TEXT = Check(
    "rule-in-text",
    Severity.WARNING,
    finds="Words that read like a rule, in a maneuver, a title, a paragraph or a note. It is an "
    "error where they stand in square brackets, or run into an action.",
    why="Only a cell's action and its effects in square brackets are played. Any other "
    "condition, bonus or cost is only printed, and the odds take no account of it.",
    bad=_AIM.format("+1 to next roll  Go again"),
    good=_AIM.format("[+1 to next roll] Go again"),
)

UNPLAYED_DICE = Check(
    "unplayed-dice",
    Severity.ERROR,
    finds="Dice in a heading or a header that the set is not rolled with, or other words in the "
    "brackets that hold its dice.",
    why="The odds would be for other dice than the players roll. It is only a warning where the "
    "dice may be part of the title, as in `D20 TRICKS`.",
    bad=f"SET A – MOVES 3d6 keep highest 2\n{_TABLE}",
    good=f"SET A – MOVES (3d6 keep highest 2)\n{_TABLE}",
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
