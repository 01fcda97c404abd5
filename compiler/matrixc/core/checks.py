"""The faults that a file of either game can have."""

from matrixc.core.diagnostics import Check, Severity

SYNTAX = Check(
    "syntax",
    Severity.ERROR,
    finds="A line that cannot be read, or that can be read in two ways.",
    why="matrixc never guesses what a line means, and never drops one.",
    bad="""\
SET A
2-11  Jab       [other trun]
12    Haymaker  YOU WIN
""",
    good="""\
SET A
2-11  Jab       [other turn]
12    Haymaker  YOU WIN
""",
)

UNREADABLE = Check(
    "unreadable",
    Severity.ERROR,
    finds="A file that cannot be read safely.",
    why="A scan, a locked or damaged file, an old .doc or .xls, or text whose columns came apart "
    "would give wrong tables. The message says what to give matrixc instead. It is "
    "only a warning when a document has lost a few letters, which are read as `\ufffd`.",
)

TOO_LARGE = Check(
    "too-large",
    Severity.ERROR,
    finds="A file, a line, a character, a card or dice past one of the limits.",
    why="The limits are far above any real game. They keep a wrong file from stalling matrixc.",
    bad="""\
SET A (30d6)
30+  Avalanche  YOU WIN
""",
    good="""\
SET A (20d6)
20+  Avalanche  YOU WIN
""",
)

NO_SHEETS = Check(
    "no-sheets",
    Severity.ERROR,
    finds="A file or folder with no character and no card in it.",
    why="A clean report on nothing would look like a clean report on your work.",
    bad="""\
NOVA
> A night-shift cook.
""",
    good="""\
NOVA
> A night-shift cook.

SET A
2-12  Haymaker  YOU WIN
""",
)

GUESSED_ENCODING = Check(
    "guessed-encoding",
    Severity.WARNING,
    finds="A file that is not in Unicode, and whose letters look wrong as Windows-1252.",
    why="A file does not say which old encoding it is in. Save it as UTF-8, or if the letters are "
    "right, put `// allow: guessed-encoding` on any line.",
)

BROKEN_CELL = Check(
    "broken-cell",
    Severity.WARNING,
    finds="A cell that holds an error such as `#REF!`, a formula with no result, or a roll that "
    "became a decimal number.",
    why="The spreadsheet has lost what you typed. `// allow: broken-cell`, in a cell of its own, "
    "silences this for the file.",
)

HIDDEN_CELLS = Check(
    "hidden-cells",
    Severity.WARNING,
    finds="A hidden worksheet, row or column that has text in it.",
    why="It may be an old draft or only folded away, so it is read like the rest. "
    "`// allow: hidden-cells`, in a cell of its own, silences this for the file.",
)

HIDDEN_TEXT = Check(
    "hidden-text",
    Severity.WARNING,
    finds="Struck-out or hidden text that was left out of a sheet that has errors.",
    why="Such text is never played, so if the sheet needs it, make it ordinary text. "
    "`// allow: hidden-text`, on a line or in a cell of its own, silences this for the file.",
)

UNKNOWN_MARKUP = Check(
    "unknown-markup",
    Severity.WARNING,
    finds="Markup that is unknown, never closed, or in a file that is not Markdown.",
    why="It would be printed as part of the text. If that is what you want, put "
    "`// allow: unknown-markup` on any line.",
)

CHECKS = (
    SYNTAX,
    UNREADABLE,
    TOO_LARGE,
    NO_SHEETS,
    GUESSED_ENCODING,
    BROKEN_CELL,
    HIDDEN_CELLS,
    HIDDEN_TEXT,
    UNKNOWN_MARKUP,
)
