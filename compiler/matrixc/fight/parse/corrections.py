"""Suggests what the author of an unreadable line meant.

A correction is found by rewriting the line and parsing it again, so only lines that the grammar
accepts are ever suggested.
"""

import re
from collections.abc import Iterator

from matrixc.core.grammar import ParseFailure
from matrixc.core.names import nearest
from matrixc.core.source import Line
from matrixc.fight.icons import ICONS
from matrixc.fight.parse.lines import read_line, try_line
from matrixc.fight.syntax import (
    Art,
    EffectLine,
    Ground,
    Heading,
    Item,
    Kind,
    Statement,
    Use,
    headings_for,
)
from matrixc.fight.verbs.table import VERBS

AMMUNITION = ("arrows", "bolts", "bullets", "shots", "ammo")

# The words of the plain verbs' spellings. A word's terminal is `_WORD`, if it has one to itself.
_VERB_WORDS = [
    word.upper()
    for verb in VERBS.values()
    if verb.legend.format < 3
    for effect in verb.samples(2)
    for word in re.findall("[a-z]+", "" if verb.is_text else str(effect))
]
# The words that stand for each terminal of the grammar in `fmt`'s spelling.
_PHRASES = {
    "KIND": tuple(kind.upper() for kind in Kind if kind is not Kind.ACTION),
    "ACTION": ("ACTION",),
    "ROLE": ("is", "plays"),
    "PARALYSIS": ("paralyze", "paralysis"),
    "_HITS": ("hit", "hits"),
    "AT_END": ("at end of turn",),
    **{
        name: (name.replace("_", " ").strip().lower(),)
        for name in (
            *("ENERGY", "COSTS", "WEAPON_POINTS", "EQUIPMENT_POINTS", "CARRIES", "MAP", "_HEX"),
            *("SET", "GO", "MOVE", "ATTACK", "BLOCK", "SELF", "OTHER", "POISON", "BURN", "_ART"),
            *("ON_HIT", "ON_BLOCK", "ON_ENTER", "_IF", "OR_LESS", "OR_MORE", "_USES", "_PER_DUEL"),
            *(f"_{word}" for word in _VERB_WORDS if word != "HITS"),
            *("_HEXES", "_CARDS", "_AT_RANDOM", "_EXTRA", "_IS"),
        )
    },
}
# These are a letter or two from a word of the language, and mean something else.
_NOT_TYPOS = frozenset(
    {
        *("deal", "steal", "seal", "drain", "drop", "rage", "curse", "unblocked", "locked"),
        *("lose", "miss", "kill", "shout", "rush", "roll", "slow", "turn", "have", "gave"),
        *("enemy", "love", "remove", "lock", "back", "no", "of", "or", "in", "attacked"),
    }
)
_MOST_TYPOS = 3

# Wordings that are likely, but not certain, to mean a line of the language.
_REWORDINGS = (
    (r"^(armou?r|shield|gear|item)\b(?=\W+\w)", "EQUIPMENT"),
    (r"^(carry|wears?|wields?|holds?|weapons(?=\W+[^\W\d]))\b:?", "carries"),
    (r"^(weapon|equipment)s?\W+(?=\d+\W*$)", r"\1 points "),
    (r"^(\S+\.(png|jpe?g|webp|gif|svg))$", r"art \1"),
    (r"^play\b(?! (on|when|while|during|at|after|before)\b)", "plays"),
    (rf"^({'|'.join(AMMUNITION)})\W+(\d+)\W*$", r"\2 uses"),
    (rf"^(\w+) ({'|'.join(AMMUNITION)})(?=( per duel)?\W*$)", r"\1 uses"),
    (r"^(\S)( \(.+?\))? ?:", r"hex \1\2:"),
    (r"""^hex ['"‘“`](\S)['"’”`]""", r"hex \1"),
    (r"^(hex \S)(?: ?[:=]| is) (?!is )((?-i:[A-Z])[\w' -]{0,30}?)\W*$", r"\1 (\2)"),
    (r"^(move|attack|block|defen[cs]e)( dice)?[ :=]+(\d+)( dice)?\W*$", r"+\3 \1"),
    (r"(?<=: )(\d+) damage\b", r"damage \1"),
    (r"^(energy|costs?|range)\W*\((\w+)\)", r"\1 \2"),
    (r"\bremoves? (?=poison|burn|paralysis)", "cure "),
    (r"\bsets? (.{1,20}) on fire\b", r"burn \1"),
    (r"(\bblock\b.{1,60}?)\b(the )?attacker\b", r"\1other"),
    (r"^(you )?go first( this (turn|round))?\W*$", "win the Set"),
    (r"^attacks? with (?=\w+ dic?e\W*$)", "shoot "),
    (r"\b(each|every|per) turn\b", "at end of turn"),
    (r"^can be used (\w+)( times)?\W*$", r"\1\2 per duel"),
    (r"^free\W*$", "costs 0"),
)


def read_instead(line: Line, text: str) -> Statement | None:
    """Return the statement that `text` would make in the place of `line`, if it makes just one."""
    item = read_line(line.sub(re.compile(".+"), lambda _: text))
    return item.statement if isinstance(item, Item) and not item.more else None


def is_file_name(text: str) -> bool:
    return bool(re.search(r"\S\.[^\W\d]\w{1,3}$", text))


def phrases_for(wanted: frozenset[str]) -> list[str]:
    """Return the words of the language that the terminals in `wanted` stand for."""
    return [phrase for name, phrases in _PHRASES.items() if name in wanted for phrase in phrases]


def best_correction(
    line: Line, failure: ParseFailure, kind: Kind | None
) -> tuple[str, Statement] | None:
    """Return the likeliest correction of a line under a heading of `kind`, and its statement."""
    for text in _candidates(line.text, failure, kind):
        meant = read_instead(line, text)
        if (
            meant
            and (kind is None or kind in headings_for(meant))
            and not _swallows_prose(meant, line)
        ):
            return text, meant
    return None


def _swallows_prose(meant: Statement, line: Line) -> bool:
    """Return whether a line parses only because any text may follow the corrected word."""
    first_word = line.text.split()[0]
    if isinstance(meant, Art):
        return not (
            is_file_name(meant.path.text) if meant.word == "art" else meant.path.text in ICONS
        )
    if isinstance(meant, Ground):
        return not meant.name.text.istitle()
    if isinstance(meant, Use):
        return any(_is_prose(name.text) for name in meant.names)
    if isinstance(meant, Heading) and not first_word.isupper():
        guessed = first_word.strip(":").casefold() != meant.kind
        return guessed and (line.text[0].isspace() or _is_prose(meant.name.text))
    return False


def _is_prose(name: str) -> bool:
    return name[0].islower() and " " in name


def _completions(line: Line, text: str, failure: ParseFailure) -> list[EffectLine]:
    """Return both readings of an effect that does not say whom it is for, or which roll."""
    before, after = text[: failure.offset], text[failure.offset :]
    for pair in (("self", "other"), ("attack", "block")):
        if "MOVE" not in failure.wanted and pair[0].upper() in failure.wanted:
            readings = [read_instead(line, f"{before} {word} {after}") for word in pair]
            if len(rules := [each for each in readings if isinstance(each, EffectLine)]) == len(
                pair
            ):
                return rules
    return []


def readings_of(line: Line, text: str) -> list[EffectLine]:
    """Return the effects that `text` may mean: its own, or both of those that it leaves open."""
    for wording in (text, *_rewordings(text)):
        if isinstance(found := try_line(wording), ParseFailure):
            if rules := _completions(line, wording, found):
                return rules
        elif isinstance(found.statement, EffectLine) and not found.more:
            return [found.statement]
    return []


def _candidates(text: str, failure: ParseFailure, kind: Kind | None) -> Iterator[str]:
    """Yield the lines that the author may have meant, the likeliest first."""
    yield from _number_first(text, kind)
    # A line in a deck holds a name, which is never reworded, unless it is the next heading.
    if kind is not Kind.DECK or text.split()[0].isupper():
        yield from _rewordings(text)
    yield from _respellings(text, failure, _MOST_TYPOS)


def _rewordings(text: str) -> Iterator[str]:
    """Yield `text` after each rewording that applies, keeping its indentation and its comment."""
    written, slashes, comment = text.partition("//")
    words = written.strip()
    before, _, after = written.partition(words) if words else ("", "", "")
    for pattern, replacement in _REWORDINGS:
        words, changes = re.subn(pattern, replacement, words, flags=re.IGNORECASE)
        if changes:
            yield f"{before}{words}{after}{slashes}{comment}"


def _number_first(text: str, kind: Kind | None) -> Iterator[str]:
    """Turn `Dash x10`, as lists of cards are often written, into `10 Dash`."""
    found = re.search(r"[ :][x×(]?([0-9]+)\)?$", text.rstrip())
    if kind is Kind.DECK and found:
        name = text[: found.start()].strip(" \t:×-–—").removesuffix(" x")
        yield f"{found[1]} {name}"


def _respellings(text: str, failure: ParseFailure, typos: int) -> Iterator[str]:
    """Yield the line with up to `typos` words changed to the nearest that the grammar wants."""
    before, rest = text[: failure.offset], text[failure.offset :]
    for mended in _mended_starts(rest, failure.wanted):
        yield before + mended
        after = try_line(before + mended) if typos > 1 else None
        if isinstance(after, ParseFailure) and after.offset > failure.offset:
            yield from _respellings(before + mended, after, typos - 1)


def _mended_starts(rest: str, wanted: frozenset[str]) -> Iterator[str]:
    """Yield `rest` with its first words split apart or respelled."""
    if joined := re.match(r"([^\W\d]+)([0-9])|([0-9]+)([^\W\d])", rest):
        yield f"{rest[: joined.end() - 1]} {rest[joined.end() - 1 :]}"
    phrases = phrases_for(wanted)
    for length in (4, 2, 1):
        typed = re.match(rf"[^\W\d]+( +[^\W\d]+){{{length - 1}}}", rest)
        choices = [phrase for phrase in phrases if phrase.count(" ") == length - 1]
        is_a_word = typed and not _NOT_TYPOS.isdisjoint(typed[0].casefold().split())
        if typed and not is_a_word and (guess := nearest(typed[0], choices)):
            yield guess + rest[typed.end() :]
