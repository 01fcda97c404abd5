"""Judges whether free text reads as a rule, by how many kinds of the game's words stand together.

Any one of them is common in flavour: `Turn the other cheek`. A rule has several in a row, and few
other words among or after them: `The other loses a turn`.
"""

import re
from collections.abc import Container, Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from matrixc.core.text import DASHES
from matrixc.matrix.parse.lines.grammar import caption_of
from matrixc.matrix.syntax import CounterNames, Extent

IN_A_ROW = 3
"""The score at which text reads as a rule."""
IN_PROSE = 4
"""The same for a description, whose long sentences gather small words by chance."""

PLAYER = "(?:other|opponent|enemy|foe|they|both)"
IF = "if|unless|when(?:ever)?|until|while|provided|as long as"

# Each kind of word, with its weight. The first that fits counts, and a word may be inflected.
_KINDS = {
    "jargon": (
        4,
        r"re-?roll|hp|dmg|cool-?down|knock-?back|unblockable|initiative|crit|house rule"
        r"|(?:go|goes|acts?|rolls?|moves?|starts?) (?:first|second|last)(?! [a-z])"
        r"|(?:wins?|loses?|breaks?) (?:all |any |on )?(?:ties|draws)|ties go"
        r"|(?:auto|insta)-?(?:win|kill)|dc ?\d+"
        r"|[-+]\d+|\d+\+|\d+ ?/ ?[a-z]+|(?:start|begin)s? with(?= \d)|(?:go|roll) again(?! and ag)"
        r"|\d+ or (?:more|less|higher|lower|better)|only (?:if|when|while|after|against|work)"
        r"|you (?:win|lose)(?! \w)|on (?:his|her|their|your) (?:\w+ )?(?:chart|set|sheet)"
        r"|(?<!as )(?:if|unless) (?:you|they|s?he|the other)(?: is| are| has| have|'s|'re)",
    ),
    "dice": (
        2,
        r"\d*d\d+|\d+%|doubles|snake eyes|(?:dis)?advantage|\w+-sided|on an? \d+(?!\+)"
        r"|(?:one|two|three|four|five|sixe|seven|eight|nine|ten|twelve|\d)s",
    ),
    "ending": (2, r"win|ko|knockout|kill|you (?:lose|die)|(?:a|an) (?:draw|tie)"),
    "stock": (
        2,
        r"damage|health|li[fv]e|wound|hit point|ammo|mana|stamina|token|marker|stack"
        r"|heart|shield|armou?r|energy|fuel",
    ),
    "state": (2, r"stunned|stuns?|immune|prone|frozen|paraly[sz]ed|disarmed|poisoned"),
    "tally": (
        2,
        r"(?:re)?gain|spend|cost|heal|recover|restore|add|subtract|deal|discard|reset"
        r"|cancel|succeed|repeat|choose|decide|refill|restart|negate|forfeit|explode",
    ),
    "noun": (
        1,
        r"turn|round|roll|dice|die|match|game|fight|bout|set|table|chart|sheet|row|coin|result"
        r"|finish(?:er)?|point|counter|charge|score|card|bonus|penalty|effect|total|choice|action|go",
    ),
    "number": (
        1,
        r"\d+(?:st|nd|rd|th|x)?(?!\.\d)|x\d+|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven"
        r"|twelve|once|twice|half|double|single|odd|even|all|highest|lowest|higher|lower",
    ),
    "verb": (
        1,
        r"los[et]|miss|skip|take|get|use|pay|need|pick|swap|steal|copy|ignore"
        r"|count|keep|save|block|survive|remove|return|send|sent|goes|move|start|end|last|work"
        r"|fail|attack|hit|beat(?:en)?|continue|pass|act|treat|leave|switch|place|hold|flip|draw|require",
    ),
    "if": (1, f"{IF}|till|after|before|otherwise|instead|against"),
    "may": (1, r"may|must|can(?:not|'t)?|ha(?:s|ve) to|no longer"),
    "limit": (
        1,
        r"per|each|every|any|max(?:imum)?|first|second|third|rest|from now|in a row",
    ),
    "only": (1, "only"),
    "more": (
        1,
        r"next|extra|free|another|again|additional|previous|current|later|immediately|instant|automatic(?:ally)?",
    ),
    "player": (1, r"other|opponent|enem(?:y|ie)|foe|friend|player|both|they|everyone|nobody"),
    "small": (
        0,
        r"an?|the|this|that|these|you|your|their|them|it|its|s?he|his|her|him|is|are|was|be|do|has"
        r"|have|of|to|on|in|at|for|from|with|by|as|and|or|but|then|no|not|now|up|out|back|more|less"
        r"|would|will|chance|who|times?",
    ),
}
_BARE = ("number", "if", "may", "limit", "only", "more", "small")
_ENDING = "(?:e?s|ed|(?<=e)d|ing)?"
_SET = (
    r"(?:(?:set|table|chart) +(?P<called>(?-i:[A-Z]\w*))"
    r"|(?:(?:to|on|in|from) +|(?:[-=]+>|[→⇒➜➔⟶]) *)(?P<bare>(?-i:[A-Z][A-Z0-9]*)))(?![\w'-])"
)
# After one of these, `turn` or `roll` is a noun, and so more likely the game's.
_BEFORE_NOUN = re.compile(r"an?|the|this|your|their|you|\w+'s", re.IGNORECASE)
_PLAIN_DASHES = str.maketrans(dict.fromkeys(DASHES, "-"))
_PROFILE = re.compile(
    r"(?:real |full )?name|age|height|weight|home\w*|born|origin|species|race|class|job|occupation"
    r"|alias|aka|quote|motto|catchphrase|likes|dislikes|version|art\w*|source|credits?|date",
    re.IGNORECASE,
)
_MOST_RUNS = 3
_NO_COUNTERS = CounterNames()


class _Word(NamedTuple):
    kind: str
    weight: int
    start: int
    end: int


def find_rule(
    text: str, sets: Container[str], counters: CounterNames = _NO_COUNTERS, least: int = IN_A_ROW
) -> Extent | None:
    """Return the words of a text that read most like a rule, if they score at least `least`."""
    scored = _scored(text, _words(text, sets, counters))
    best = max(scored, key=lambda each: (each[0], each[1].end - each[1].start), default=None)
    return best[1] if best and best[0] >= least else None


def in_whole_clauses(text: str, rule: Extent) -> Extent:
    """Widen the words of a rule to the marks on either side, so that they can be quoted."""
    start, end = rule.start, rule.end
    for is_mark, run in groupby(_tokens(text), lambda each: each.lastgroup in ("pause", "stop")):
        words = list(run)
        if not is_mark and words[0].start() < rule.end and rule.start < words[-1].end():
            start, end = min(start, words[0].start()), max(end, words[-1].end())
    return Extent(start, end)


def names_the_game(text: str, sets: Container[str], counters: CounterNames) -> bool:
    """Return whether a text has a number, a counter, a set or any term of the game."""
    words = _words(text, sets, counters)
    has_term = any(each.weight > 1 or each.kind in ("number", "noun", "counter") for each in words)
    return has_term or any(map(str.isdigit, text))


def is_descriptive(label: str) -> bool:
    """Return whether a label is one of a portrait in words, as `Age` or `Background` is."""
    kinds = caption_of(label).kind, caption_of(f"{label}: X").kind
    is_section = kinds[0] == "SECTION" and not re.search("abilit|special|move|roll", label, re.I)
    return bool(is_section or kinds[1] in ("BY", "NAME_LABEL") or _PROFILE.fullmatch(label))


def _words(text: str, sets: Container[str], counters: CounterNames) -> list[_Word]:
    words = [_Word("stop", 0, 0, 0)]
    has_small_letters = not (text.isupper() or text.istitle())
    for found in _tokens(text):
        kind, written, last = found.lastgroup or "", found[0], words[-1]
        weight = _KINDS[kind][0] if kind in _KINDS else 0
        if kind == "set":
            name = found["called"] or found["bare"]
            # `Set Q` is meant as a set even if there is none, but `GO TO A BAR` names no set A.
            is_article = (
                name == "A" and not has_small_letters and text[found.end() :][1:2].isalpha()
            )
            is_set = name.upper() in sets or (found["called"] and len(name) < 3 and name.isupper())
            kind, weight = ("set", 4) if is_set and not is_article else ("word", 0)
        elif counters and written[0].isalpha() and counters.has_word(written):
            kind, weight = "counter", max(weight, 1 + (written[0].isupper() or last.weight > 0))
        elif kind == "word" and last.kind == "number":
            kind, weight = "unit", int(written.istitle() and has_small_letters)
        elif kind == "noun" and last.kind in ("dice", "noun"):
            weight = 0  # `d20 games` names one thing.
        elif kind == "noun" and text[last.start : found.end()].lower() != "they go":
            weight += bool(last.weight or _BEFORE_NOUN.fullmatch(text, last.start, last.end))
        words.append(_Word(kind, weight, *found.span()))
    return words


def _scored(text: str, words: list[_Word]) -> Iterator[tuple[int, Extent]]:
    """Score each stretch of a sentence: a weight for each kind, less one for each other word.

    Round brackets add one, since that is where authors put a rule that is beside the story. So does
    a text with only the game's words, unless it has numbers or is as short as `Double take`.
    """
    kinds = [each.kind for each in words if each.kind not in ("stop", "pause")]
    is_bare = len(kinds) > 3 and {"word", "number"}.isdisjoint(kinds)
    for first, opening in enumerate(words):
        if not opening.weight:
            continue
        weights: dict[str, int] = {}
        others, last = 0, opening
        for word in [*words[first : first + 30], _Word("stop", 0, 0, 0)]:
            others += word.kind == "word"
            if word.kind in ("word", "pause", "stop"):
                is_aside = text[opening.start - 1 : opening.start] + text[last.end :][:1] == "()"
                yield (
                    sum(weights.values()) - others + (is_aside or is_bare),
                    Extent(opening.start, last.end),
                )
            elif word.kind != "small":
                weights[word.kind], last = max(word.weight, weights.get(word.kind, 0)), word
            if word.kind == "stop" or others == _MOST_RUNS:
                break


@lru_cache(maxsize=4096)
def _tokens(text: str) -> list[re.Match[str]]:
    return list(_scanner().finditer(text.translate(_PLAIN_DASHES)))


@cache
def _scanner() -> re.Pattern[str]:
    kinds = (
        rf"(?P<{kind}>(?<![\w-])(?:{words}){_ENDING * (kind not in _BARE)}(?:'s|'re)?(?![\w-]))"
        for kind, (_, words) in _KINDS.items()
    )
    marks = (r"(?P<word>\w[\w'-]*)", r"(?P<pause>[,:=])", r"(?P<stop>[.;!?|()\[\]\t]|  | -(?= ))")
    return re.compile("|".join([f"(?P<set>{_SET})", *kinds, *marks]), re.IGNORECASE)
