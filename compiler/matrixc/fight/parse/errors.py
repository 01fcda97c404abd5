"""Explains a line that cannot be read, or is read wrongly, and suggests what was meant.

A suggestion is found by rewriting the line and parsing it again, so only lines that the grammar
accepts are ever suggested.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from matrixc.core.checks import SYNTAX, TOO_LARGE
from matrixc.core.diagnostics import Diagnostic, Fix
from matrixc.core.names import edit_distance, nearest
from matrixc.core.prose import listed, shortened
from matrixc.core.source import Line, Span
from matrixc.fight.effects import TIMINGS, Target, Trigger, Uses
from matrixc.fight.parse.lines import ParseFailure, read_line, try_line
from matrixc.fight.syntax import GEAR, Copies, Heading, Item, Kind, Role, Rule, Statement, homes_of


class Mistake(NamedTuple):
    """A syntax error, and the statement that its author most likely meant."""

    diagnostic: Diagnostic
    meant: Statement | None = None


def _read_instead(line: Line, text: str) -> Statement | None:
    """Return the statement that `text` would make in the place of `line`, if it makes one."""
    item = read_line(line.sub(re.compile(".+"), lambda _: text))
    return item.statement if isinstance(item, Item) else None


# Lines that the grammar reads, but not as their author meant

_AMMUNITION = ("arrows", "bolts", "bullets", "shots", "ammo")
_ROLE_FOR = {
    Kind.WARRIOR: Role.IS,
    **dict.fromkeys(GEAR, Role.CARRIES),
    Kind.DECK: Role.PLAYS,
}


def find_misreading(
    line: Line,
    statement: Statement | None,
    kind: Kind | None,
    following: Callable[[], Statement | None],
) -> Mistake | None:
    """Return the mistake in a line that parses, but as something its author cannot have meant.

    `kind` is that of the heading above the line, and `following` gives the next statement.
    """
    if isinstance(statement, Heading):
        return _first_reading(
            line, statement, _other_than_heading(line, statement, kind, following)
        )
    if isinstance(statement, Copies) and kind is not Kind.DECK:
        return _not_copies(line, statement, kind)
    return None


def _first_reading(
    line: Line, statement: Statement, guesses: Iterable[tuple[str, str]]
) -> Mistake | None:
    """Return a mistake that suggests the first of `guesses` that the grammar reads."""
    for text, message in guesses:
        meant = _read_instead(line, text)
        if meant and not isinstance(meant, Copies) and _is_no_new_heading(meant, statement):
            fix = Fix(f"Change to `{text}`", statement.span, text)
            hint = f"did you mean `{text}`?"
            return Mistake(SYNTAX.at(statement.span, message, hint=hint, fix=fix), meant)
    return None


def _is_no_new_heading(meant: Statement, read: Statement) -> bool:
    return isinstance(read, Heading) or not isinstance(meant, Heading)


def _not_copies(line: Line, copies: Copies, kind: Kind | None) -> Mistake | None:
    """Return the mistake in a number and some words, which only a deck has a use for."""
    number, words = copies.number, copies.name.text
    plus, minus = f"+{number} {words}", f"-{number} {words}"
    if isinstance(bonus := _read_instead(line, plus), Rule):
        message = "a bonus needs its sign, with no space after a minus"
        # A dash may be a bullet or a minus, and the opponent is seldom given dice.
        if copies.span.text[0].isdigit() and not str(bonus.effect).endswith(Target.OTHER):
            return _first_reading(line, copies, [(plus, message)])
        hint = f"write `{plus}` to add dice, or `{minus}` to take them away"
        return Mistake(SYNTAX.at(copies.span, message, hint=hint))
    guesses = [
        (f"{words.lower().removesuffix(' dice')} {number}", "the number comes after the word")
    ]
    if kind in GEAR and nearest(words, ("uses", *_AMMUNITION)):
        guesses.append((str(Uses(number)), "a card that runs out counts its `uses`"))
    mistake = _first_reading(line, copies, guesses)
    if mistake or kind in (None, Kind.DUELIST):
        return mistake
    message = f"`{shortened(copies.span.text)}` is not an effect"
    hint = f"{_line_hint(line.text, '', kind)}; a deck's lines go under `DECK name`"
    return Mistake(SYNTAX.at(copies.span, message, hint=hint))


def _other_than_heading(
    line: Line, heading: Heading, above: Kind | None, following: Callable[[], Statement | None]
) -> Iterator[tuple[str, str]]:
    """Yield other readings, each with its message, of what parsed as a heading."""
    kind, name = heading.kind, heading.name.text

    def heads_nothing() -> bool:
        if line.text.startswith(kind.upper()):
            return False
        below = following()
        return below is None or isinstance(below, Heading) or kind not in homes_of(below)

    if kind in GEAR:
        word, _, points = name.casefold().rpartition(" ")
        if points.isdigit() and (_is_like_points(word) if word else heads_nothing()):
            yield f"{kind} points {points}", f"this looks like {kind} points, but defines a card"
    if above is Kind.DUELIST and kind in _ROLE_FOR and heads_nothing():
        message = f"this defines {kind.with_article}, and gives the duelist nothing"
        yield f"{_ROLE_FOR[kind]} {name}", message
    if kind is Kind.ACTION and heading.timing is None and (text := _with_timing_last(name)):
        yield f"ACTION {text}", "the timing goes last, in round brackets"


def _is_like_points(word: str) -> bool:
    return word in ("pts", "pool") or edit_distance(word[:9], "points") < 2


def _with_timing_last(name: str) -> str | None:
    """Turn `Dash [move]` and the like into `Dash (move)`. `Counter-attack` has no timing in it."""
    timing = f"(?P<timing>{'|'.join(TIMINGS)})"
    for pattern in (
        rf"(?P<name>.*?\S)( [-–—]+ ?| ?[:,(\[{{] ?){timing}[]}}]?",
        rf"\({timing}\) (?P<name>.+)",
    ):
        if found := re.fullmatch(pattern, name, re.IGNORECASE):
            return f"{found['name']} ({found['timing'].lower()})"
    return None


# Lines that the grammar cannot read

# What to call each terminal of the grammar when it was wanted.
_WORDS = {
    "KIND": "WARRIOR WEAPON EQUIPMENT COMPANION ARENA DECK DUELIST",
    "ACTION": "ACTION",
    "TIMING": "set go move attack block",
    "STAT": "energy costs",
    "ROLE": "is plays",
    "BOX": "move attack block",
    "TARGET": "self other",
    "CONDITION": "poison burn paralyze paralysis",
    "ROLLED_BOX": "attack block",
    "_DICE": "dice",
    **{
        name: name.strip("_").lower()
        for name in (
            *("CARRIES", "MAP", "_HEX", "_RANGE", "_SAVE", "_HIT", "_ON", "_SHOOT", "_WIN"),
            *("_THE", "_SET", "_BLOCKED", "_HEAL", "_CURE", "_DAMAGE", "_IMMUNE", "_TO"),
            *("_REROLL", "_PUSH", "_PULL", "_OTHER", "_BACK", "_HEXES", "_DRAW", "_DISCARD"),
            *("_CARDS", "_CLOSER", "_USES", "_IF", "_ENERGY", "_THEN", "_ART"),
        )
    },
}
_PHRASES = {
    "STAT": ("weapon points", "equipment points"),
    "TRIGGER": ("on hit", "on block", "at end of turn", "on enter"),
    "OR_BEYOND": ("or less", "or more"),
    "_AT_RANDOM": ("at random",),
    "_PER_DUEL": ("per duel",),
}
_THINGS = {
    "NUMBER": "a whole number",
    "NAME": "a name",
    "ACTION_NAME": "a name",
    "LISTED_NAME": "a name",
    "SYMBOL": "the one character that the map draws",
    "RPAR": "`)`",
    "PATH": "the path of a picture, such as `art/pistol.png`,",
}
_SAMPLES = {
    Kind.WARRIOR: ("energy 12", "weapon points 3", "equipment points 2", "immune to poison"),
    Kind.WEAPON: ("costs 1", "+2 attack", "range 3", "3 uses", "on hit: poison other"),
    Kind.EQUIPMENT: ("costs 1", "+1 block", "save 1 hit on 5-6"),
    Kind.ACTION: ("+2 move", "win the Set", "heal 2", "on hit: paralyze other"),
    Kind.COMPANION: ("shoot 2 dice", "cure poison", "damage other 1"),
    Kind.ARENA: ("map", "hex #: blocked", "hex L (Lava): on enter: burn self"),
    Kind.DUELIST: ("is White Ninja", "carries Sai, Light Armor", "plays Shadow"),
}
# What to say when one of these terminals was wanted. The first that fits is used.
_HINTS = {
    "HEX_NAME": "an effect goes here, on the same line, after any name in brackets: "
    "`hex ~ (Deep water): -1 move`",
    "_WIN": "an effect goes here, on the same line, such as `+1 attack` or `-1 move`",
    "_HEAL": "a trigger is followed by something that happens once, such as `poison other`, "
    "`damage self 1`, `heal 1`, `push other 2` or `draw 1`",
    "_ENERGY": "an `if` looks only at your own energy, as in `if energy is 4 or less: +2 attack`; "
    "a moment is a trigger, such as `on hit:`; and people can play anything after `rule:`",
    "_PER_DUEL": "uses are counted for each duel, as in `3 uses`; people can play any other limit "
    "after `rule:`",
    "_OTHER": "say how far the opponent is moved, as in `push other 2` or `pull other 1`",
    "_DISCARD": "say what happens first, and then to whom, as in `damage other 2`",
    **dict.fromkeys(
        ("COMMENT", "$END"), "the line is complete before this; give each effect a line of its own"
    ),
}
# These are a letter or two from a word of the language, and mean something else.
_NOT_TYPOS = frozenset(
    {
        *("deal", "steal", "health", "drain", "drop", "rage", "curse", "unblocked", "locked"),
        *("lose", "miss", "kill", "shout", "rush", "roll", "stun", "slow"),
    }
)
_WORD = re.compile(r"[^\W\d]+|[0-9]+|\S")
_BETWEEN = " \t:×-–—"
_MOST_TYPOS = 3


def explain_failure(line: Line, failure: ParseFailure, kind: Kind | None) -> Mistake:
    """Return the mistake in a line that does not parse, under a heading of this `kind`."""
    found = _WORD.match(line.text, failure.offset)
    word = found[0] if found and not line.text.startswith("//", failure.offset) else ""
    span = line.span(failure.offset, failure.offset + len(word))
    if word.isascii() and word.isdigit() and len(word) > 9:
        message = f"{shortened(word, 20)} is too large a number"
        return Mistake(TOO_LARGE.at(span, message, hint="no card needs more than a few dozen"))
    if "FACES" in failure.wanted:
        hint = "name the faces from the lowest that saves up to 6, as in `on 5-6` or `on 6`"
        return Mistake(SYNTAX.at(span, "a save works on a die's highest faces", hint=hint))
    at_start = "KIND" in failure.wanted
    if at_start:
        message = f"`{shortened(word)}` does not start any line of a card"
    else:
        message = f"`{shortened(word)}` cannot come here" if word else "this line stops too soon"
    for text in _guesses(line.text, failure, kind):
        meant = _read_instead(line, text)
        # Any text can follow a heading's word, so only a word that stands out is taken for one.
        doubtful = isinstance(meant, Heading) and at_start and failure.offset and not word.isupper()
        if meant and not doubtful and (kind is None or kind in homes_of(meant)):
            return Mistake(_suggest(line, text, span, message), meant)
    hint = _line_hint(line.text, word, kind) if at_start else _wanted_hint(word, failure.wanted)
    return Mistake(SYNTAX.at(span, message, hint=hint))


def _suggest(line: Line, text: str, span: Span, message: str) -> Diagnostic:
    """Return an error whose fix replaces `line` with `text`."""
    kept = set(_WORD.findall(text))
    changed = next((word for word in _WORD.finditer(line.text) if word[0] not in kept), None)
    if changed and changed[0].isalpha() and len(changed[0]) > 1:
        span = line.span(*changed.span())
        message = f"`{shortened(changed[0])}` is not a word that fits here"
    whole = line.strip().span()
    shown = text.partition("//")[0].strip()
    fix = Fix(f"Change to `{shortened(shown)}`", whole, text.strip())
    hint = f"did you mean `{shortened(shown, 70)}`?"
    return SYNTAX.at(span, message, hint=hint, fix=fix)


def _guesses(text: str, failure: ParseFailure, kind: Kind | None) -> Iterator[str]:
    """Yield the lines that the author may have meant, the likeliest first."""
    yield from _number_first(text, kind)
    # Names are never reworded, and a line in a deck holds a name unless it is the next heading.
    is_listed = kind is Kind.DECK and not text.split()[0].isupper()
    reworded = [] if is_listed or failure.wanted & {"TIMING", "RPAR"} else list(_rewordings(text))
    yield from reworded
    yield from _respellings(text, failure, _MOST_TYPOS)
    if reworded and isinstance(after := try_line(reworded[-1]), ParseFailure):
        yield from _respellings(reworded[-1], after, _MOST_TYPOS)


def _number_first(text: str, kind: Kind | None) -> Iterator[str]:
    """Turn `Dash x10`, as lists of cards are often written, into `10 Dash`."""
    found = re.search(r"[ :][x×(]?([0-9]+)\)?$", text.rstrip())
    if kind is Kind.DECK and found:
        yield f"{found[1]} {text[: found.start()].strip(_BETWEEN).removesuffix(' x')}"


def _respellings(text: str, failure: ParseFailure, typos: int) -> Iterator[str]:
    """Yield the line with up to `typos` words changed to the nearest that the grammar wants."""
    before, rest = text[: failure.offset], text[failure.offset :]
    for mended in _mended_starts(rest, failure.wanted):
        yield before + mended
        after = try_line(before + mended) if typos > 1 else None
        if isinstance(after, ParseFailure) and after.offset > failure.offset:
            yield from _respellings(before + mended, after, typos - 1)


def _mended_starts(rest: str, wanted: frozenset[str]) -> Iterator[str]:
    """Yield `rest` with its first words split apart, swapped or respelled."""
    if joined := re.match(r"([^\W\d]+)([0-9])|([0-9]+)([^\W\d])", rest):
        yield f"{rest[: joined.end() - 1]} {rest[joined.end() - 1 :]}"
    if swapped := re.match(r"([^\W\d]+) +([-+][0-9]+)|([0-9]+) +(self|other)\b", rest):
        first, second = filter(None, swapped.groups())
        yield f"{second} {first}{rest[swapped.end() :]}"
    phrases = _phrases(wanted)
    for length in (4, 2, 1):
        typed = re.match(rf"[^\W\d]+( +[^\W\d]+){{{length - 1}}}", rest)
        choices = [phrase for phrase in phrases if phrase.count(" ") == length - 1]
        is_a_word = typed and not _NOT_TYPOS.isdisjoint(typed[0].casefold().split())
        if typed and not is_a_word and (guess := nearest(typed[0], choices)):
            yield guess + rest[typed.end() :]


def _phrases(wanted: frozenset[str]) -> list[str]:
    words = [word for name in _WORDS if name in wanted for word in _WORDS[name].split()]
    return words + [phrase for name in _PHRASES if name in wanted for phrase in _PHRASES[name]]


def _line_hint(text: str, word: str, kind: Kind | None) -> str:
    """Return a hint for a line whose first word is not understood."""
    if word == "#":
        return "a comment starts with `//`, and a heading needs no mark before it"
    if kind is None or (len(word) > 1 and word.isupper()):
        kinds = listed((kind.upper() for kind in Kind), "or")
        return f"a heading starts with {kinds}; a comment starts with `//`"
    if kind is Kind.DECK:
        name = shortened(text.partition("//")[0].strip())
        return f"say how many, as in `4 {name}`; flavour text starts with `>`"
    samples = listed((f"`{sample}`" for sample in _SAMPLES[kind]), "or")
    if word.casefold() in ("on", "at"):
        return f"the triggers are {listed(f'`{trigger}`' for trigger in Trigger)}"
    free = "" if kind is Kind.DUELIST else ", and a rule for people to play with `rule:`"
    return f"{kind.with_article} has lines like {samples}; flavour text starts with `>`{free}"


def _wanted_hint(word: str, wanted: frozenset[str]) -> str:
    """Return a hint that names what the grammar wanted in place of `word`."""
    if word == "#" and "SYMBOL" not in wanted:
        return "a comment starts with `//`"
    for terminal, hint in _HINTS.items():
        if terminal in wanted:
            return hint
    things = dict.fromkeys(_THINGS[name] for name in _THINGS if name in wanted)
    choices = [*things, *(f"`{phrase}`" for phrase in _phrases(wanted))]
    return f"put {listed(choices, 'or')} here"


# Other ways in which people word a line, each with the language's own words for it

_NUMBERS = ("one", "two", "three", "four", "five", "six")
_END = r"(?=\W*$)"

# A name may follow the first word, and must stay as it is, so these are tried first.
_OPENINGS = (
    (r"^(armou?r|shield|gear|item)\b(?=\W+\w)", "EQUIPMENT"),
    (r"^(carry|wears?|wields?|holds?|weapons(?=\W+[^\W\d]))\b:?", "carries"),
    (r"^(weapon|equipment)s?\W+(?=\d+\W*$)", r"\1 points "),
    (r"^(?!art\s)(.+\.(png|jpe?g|svg))$", r"art \1"),
    (r"^rule\b[\s–—-]*(?=\w)", "rule: "),
    (r"^(health|hp|life|hit points)\b(?=\W+\d+\W*$)", "energy"),
    (rf"^({'|'.join(_AMMUNITION)})\W+(\d+)\W*$", r"\2 uses"),
    (r"^(\S)( \(.+?\))? ?:", r"hex \1\2:"),
    (r"""^hex ['"‘“`](\S)['"’”`]""", r"hex \1"),
)

_ANYWHERE = (
    *((rf"\b{word}\b", str(number)) for number, word in enumerate(_NUMBERS, start=1)),
    # Elsewhere, as in `heal 1d6`, the dice would be rolled for a number.
    (r"((?:[-+]|shoots? |re-?roll )\d+) ?d6\b", r"\1"),
    (r"\((\d+)\)", r"\1"),
    (r"(?<=\w) (an?|the(?! set)|bonus|extra)(?= )", ""),
    (r"\bmovement\b", "move"),
    (r"\bdefen[cs]e\b", "block"),
    (r"\b(enemy|foe|target|them)\b", "other"),
    (r"\b(me|myself|you|yourself)\b", "self"),
    (r"\bstuns?\b", "paralyze"),
    (r"(?<=to )fire\b", "burn"),
    (r"\b(poison|burn|paralysis) immunity\b", r"immune to \1"),
    (r"(?<=if )(health|hp|life|pool)\b", "energy"),
    (r"(?:^|(?<=: ))take (\d+) (?:damage|hits?)" + _END, r"damage self \1"),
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


def _rewordings(text: str) -> Iterator[str]:
    """Yield `text` after each rewording that applies, keeping its indentation and its comment."""
    written, slashes, comment = text.partition("//")
    words = written.strip()
    before, _, after = written.partition(words) if words else ("", "", "")
    for pattern, replacement in (*_OPENINGS, *_ANYWHERE):
        words, changes = re.subn(pattern, replacement, words, flags=re.IGNORECASE)
        if changes:
            yield f"{before}{words}{after}{slashes}{comment}"
