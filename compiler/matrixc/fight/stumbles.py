"""What to say about a line that the grammar cannot read, and what it most likely meant."""

import re
from collections.abc import Iterator

from matrixc.core.checks import SYNTAX, TOO_LARGE
from matrixc.core.diagnostics import Diagnostic, Fix
from matrixc.core.names import nearest
from matrixc.core.prose import listed, shortened
from matrixc.core.source import Line, Source, Span
from matrixc.fight.parse.lines import Stumble, read_line
from matrixc.fight.rewording import rewordings
from matrixc.fight.slips import Slip, meaning
from matrixc.fight.syntax import Heading, Kind, homes_of

_WORDS = {
    "KIND": "WARRIOR WEAPON EQUIPMENT COMPANION ARENA DECK DUELIST",
    "ACTION": "ACTION",
    "TIMING": "set go move attack block",
    "STAT": "energy costs",
    "ROLE": "is plays",
    "BOX": "move attack block",
    "TARGET": "self other",
    "CONDITION": "poison burn paralyze paralysis",
    "_DICE": "dice",
    **{
        name: name.strip("_").lower()
        for name in (
            *("CARRIES", "MAP", "_HEX", "_RANGE", "_SAVE", "_HIT", "_ON", "_SHOOT", "_WIN"),
            *("_THE", "_SET", "_BLOCKED", "_HEAL", "_CURE", "_DAMAGE"),
        )
    },
}
_PHRASES = {
    "STAT": ("weapon points", "equipment points"),
    "TRIGGER": ("on hit", "on block", "at end of turn"),
}
_THINGS = {
    "NUMBER": "a whole number",
    "NAME": "a name",
    "ACTION_NAME": "a name",
    "LISTED_NAME": "a name",
    "SYMBOL": "the one character that the map draws",
    "RPAR": "`)`",
}
_SAMPLES = {
    Kind.WARRIOR: ("energy 12", "weapon points 3", "equipment points 2"),
    Kind.WEAPON: ("costs 1", "+2 attack", "range 3", "on hit: poison other"),
    Kind.EQUIPMENT: ("costs 1", "+1 block", "save 1 hit on 5-6"),
    Kind.ACTION: ("+2 move", "win the Set", "heal 2", "on hit: paralyze other"),
    Kind.COMPANION: ("shoot 2 dice", "cure poison", "damage other 1"),
    Kind.ARENA: ("map", "hex #: blocked", "at end of turn: burn self"),
    Kind.DUELIST: ("is White Ninja", "carries Sai, Light Armor", "plays Shadow"),
}
_WORD = re.compile(r"[^\W\d]+|[0-9]+|\S")
_BETWEEN = " \t:×-–—"
_MOST_SLIPS = 3


def diagnose(line: Line, stumble: Stumble, kind: Kind | None) -> Slip:
    """`kind` is that of the heading above the line."""
    found = _WORD.match(line.text, stumble.offset)
    word = found[0] if found and not line.text.startswith("//", stumble.offset) else ""
    span = line.span(stumble.offset, stumble.offset + len(word))
    if word.isascii() and word.isdigit() and len(word) > 9:
        message = f"{shortened(word, 20)} is too large a number"
        return Slip(TOO_LARGE.at(span, message, hint="no card needs more than a few dozen"))
    if "FACES" in stumble.wanted:
        hint = "name the faces from the lowest that saves up to 6, as in `on 5-6` or `on 6`"
        return Slip(SYNTAX.at(span, "a save works on a die's highest faces", hint=hint))
    at_start = "KIND" in stumble.wanted
    if at_start:
        message = f"`{shortened(word)}` does not start any line of a card"
    else:
        message = f"`{shortened(word)}` cannot come here" if word else "this line stops too soon"
    for text in _guesses(line.text, stumble, kind):
        meant = meaning(line, text)
        # Any text can follow a heading's word, so only a word that stands out is taken for one.
        doubtful = isinstance(meant, Heading) and at_start and stumble.offset and not word.isupper()
        if meant and not doubtful and (kind is None or kind in homes_of(meant)):
            return Slip(_suggest(line, text, span, message), meant)
    hint = _line_hint(line.text, word, kind) if at_start else _wanted_hint(word, stumble.wanted)
    return Slip(SYNTAX.at(span, message, hint=hint))


def _suggest(line: Line, text: str, span: Span, message: str) -> Diagnostic:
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


def _guesses(text: str, stumble: Stumble, kind: Kind | None) -> Iterator[str]:
    """Lines that the author may have been reaching for, the likeliest first."""
    yield from _number_first(text, kind)
    # A name is never reworded. A line of a deck is one, unless it is the next heading.
    is_listed = kind is Kind.DECK and not text.split()[0].isupper()
    reworded = [] if is_listed or stumble.wanted & {"TIMING", "RPAR"} else list(rewordings(text))
    yield from reworded
    yield from _respellings(text, stumble, _MOST_SLIPS)
    if reworded and isinstance(after := read_line(_scratch(reworded[-1])), Stumble):
        yield from _respellings(reworded[-1], after, _MOST_SLIPS)


def _number_first(text: str, kind: Kind | None) -> Iterator[str]:
    """`Dash x10`, as lists of cards are often written."""
    found = re.search(r"[ :][x×(]?([0-9]+)\)?$", text.rstrip())
    if kind is Kind.DECK and found:
        yield f"{found[1]} {text[: found.start()].strip(_BETWEEN).removesuffix(' x')}"


def _respellings(text: str, stumble: Stumble, slips: int) -> Iterator[str]:
    """The line with its stumbling words changed to the nearest that the grammar wants."""
    before, rest = text[: stumble.offset], text[stumble.offset :]
    for mended in _mended_starts(rest, stumble.wanted):
        yield before + mended
        after = read_line(_scratch(before + mended)) if slips > 1 else None
        if isinstance(after, Stumble) and after.offset > stumble.offset:
            yield from _respellings(before + mended, after, slips - 1)


def _mended_starts(rest: str, wanted: frozenset[str]) -> Iterator[str]:
    if joined := re.match(r"([^\W\d]+)([0-9])|([0-9]+)([^\W\d])", rest):
        yield f"{rest[: joined.end() - 1]} {rest[joined.end() - 1 :]}"
    if swapped := re.match(r"([^\W\d]+) +([-+][0-9]+)|([0-9]+) +(self|other)\b", rest):
        first, second = filter(None, swapped.groups())
        yield f"{second} {first}{rest[swapped.end() :]}"
    phrases = _phrases(wanted)
    for length in (4, 2, 1):
        typed = re.match(rf"[^\W\d]+( +[^\W\d]+){{{length - 1}}}", rest)
        choices = [phrase for phrase in phrases if phrase.count(" ") == length - 1]
        if typed and (guess := nearest(typed[0], choices)):
            yield guess + rest[typed.end() :]


def _scratch(text: str) -> Line:
    return Line.of(Source("", [text]), 1)


def _phrases(wanted: frozenset[str]) -> list[str]:
    words = [word for name in _WORDS if name in wanted for word in _WORDS[name].split()]
    return words + [phrase for name in _PHRASES if name in wanted for phrase in _PHRASES[name]]


def _line_hint(text: str, word: str, kind: Kind | None) -> str:
    if word == "#":
        return "a comment starts with `//`, and a heading needs no mark before it"
    if kind is None or (len(word) > 1 and word.isupper()):
        kinds = listed((kind.upper() for kind in Kind), "or")
        return f"a heading starts with {kinds}; a comment starts with `//`"
    if kind is Kind.DECK:
        name = shortened(text.partition("//")[0].strip())
        return f"say how many, as in `4 {name}`; flavour text starts with `>`"
    samples = listed((f"`{sample}`" for sample in _SAMPLES[kind]), "or")
    return f"{kind.with_article} has lines like {samples}; flavour text starts with `>`"


def _wanted_hint(word: str, wanted: frozenset[str]) -> str:
    if word == "#" and "SYMBOL" not in wanted:
        return "a comment starts with `//`"
    if "COMMENT" in wanted or "$END" in wanted:
        return "the line is complete before this; give each effect a line of its own"
    if "_WIN" in wanted:
        return "give the hex an effect, such as `blocked`, `+1 attack` or `at end of turn: heal 1`"
    things = dict.fromkeys(_THINGS[name] for name in _THINGS if name in wanted)
    choices = [*things, *(f"`{phrase}`" for phrase in _phrases(wanted))]
    return f"put {listed(choices, 'or')} here"
