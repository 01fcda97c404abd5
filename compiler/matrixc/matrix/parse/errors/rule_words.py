"""Recognises words that read like a rule of play, and says what the language offers for each.

Words such as win, turn, roll and lose are common in flavour, so every pattern needs a second sign
that the game is meant: a number, the name of a set, or a word of the game such as `match`.
"""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from matrixc.core.prose import listed
from matrixc.core.text import DASHES
from matrixc.matrix.effects import Action, Moment
from matrixc.matrix.tables import Outcome


class Kind(NamedTuple):
    """A kind of rule, with how to write it so that it is played."""

    advice: str
    actions: tuple[Action, ...] = ()
    """The actions that do what the words say, if the language has any."""

    @property
    def is_action(self) -> bool:
        return bool(self.actions)


MOVE = Kind(
    "to change sets, end a row with `Go to {set}` or `Go to {set}, [other turn]`", (Action.GOTO,)
)
AGAIN = Kind("to roll again, end a row with `Go again`", (Action.AGAIN, Action.GOTO))
PASS = Kind("to end the turn, end a row with `[other turn]`", (Action.PASS,))
WIN = Kind("to win, end a row with `YOU WIN`", (Action.WIN, Action.KILL))
LOSE = Kind("to let the other win, end a row with `YOU LOSE`", (Action.LOSE,))
ON_OTHER = Kind(
    "an action is always your own; to act on the other, put a bracket before it, such as "
    "`[other back to A]`, `[other goes to B]`, `[other loses a turn]` or `[other -1 to next roll]`"
)
LOST_TURN = Kind(
    "put `[other loses a turn]` or `[lose a turn]` before the action; for what lasts longer, "
    "count the turns in a rule under the name, such as `At the end of your turn: [lose 1 Ammo]`"
)
COUNTER = Kind(
    "to keep count, give `Ammo: 3` a line of its own under the name, with no `>` or other words, "
    "and put `[use 1 Ammo]`, `[gain 1 Ammo]` or `[other loses 1 Ammo]` before an action"
)
BRACKET = Kind(
    "a bracket is played if it holds effects such as `[other loses a turn]`, `[+1 to next roll]` "
    "or `[gain 1 Ammo]`, for a counter such as `Ammo: 3` under the name"
)
HARM = Kind(
    "put `Health: 6 (lose at 0)` under the name, and `[other loses 1d3 Health]` or "
    "`[gain 2 Health]` before an action; or give a fighter `Lives: 2`, to survive one defeat"
)
DICE = Kind("a set is rolled with the dice that its heading names, as in `SET A (3d4)`")
RUN_ON = Kind(
    "if the action is meant, set it apart with a dash or a gap; if not, add the one that is"
)
DENIAL = Kind("an action cannot be denied; end the row with the one that happens instead")
BESIDE = Kind("move the words into the maneuver's cell, so that the action has its own")
LIVES = Kind("lives are one number from 1 up, on a line with no `>` or other words: `Lives: 2`")
LOAN = Kind("to borrow a set, end its heading with `same as Jayman`, and write only what differs")
LIMIT = Kind("to limit a row, put `Bombs: 1` under the name, and `[use 1 Bombs]` before its action")
BONUS = Kind(
    "put `[+1 to next roll]` before an action, or name the dice in the heading: `SET A (2d6+1)`"
)
CONDITION = Kind(
    "put a bracket such as `[if doubles: YOU WIN]` or `[if 1d6 is 5 or more: Go again]` before the "
    "action that happens otherwise"
)
CHOICE = Kind(
    "end the row with `Go to B or Go again`, or put `[may: use 1 Ammo, YOU WIN]` before its action"
)
MOMENT = Kind(
    "a rule under the name is a moment, a colon and brackets, with no `>`; the moments are "
    + listed((f"`{each}`" for each in Moment), "and", most=len(Moment))
)
SET_UP = Kind(
    "under the name, write a moment and brackets, such as `When you would lose: [use 1 Ammo, "
    "survive]`; a line that starts with `Rule:` is printed for people, and not played"
)


class RuleWords(NamedTuple):
    """Words of a text that read like a rule."""

    kind: Kind
    start: int
    end: int
    target: str | None = None
    """The set that the words name."""

    @property
    def advice(self) -> str:
        return self.kind.advice.replace("{set}", self.target or "")

    def is_played_by(self, outcome: Outcome) -> bool:
        """Return whether a cell's action does just what the words say."""
        if self.kind is MOVE:
            return self.target == outcome.target
        return outcome.action in self.kind.actions


_N = r"(?:\d{1,4}|one|two|three|four|five|six)"
_OTHER = r"(?:other|opponent|enemy|foe|rival|target|friend|he|she|they|him|her|them)"
_ROUND = r"(?:turn|round)"
_MATCH = r"(?:match|game|fight|duel|battle|combat|bout|encounter)"
_SET = r"(?:(?:set|table) +(?P<named>\w{1,2}|(?-i:[A-Z]\w+))|(?P<bare>(?-i:[A-Z0-9]+)))\b(?!['-]\w)"
_HEALTH = r"hp|hit points?|health|li(?:fe|ves)|damage|dmg|wounds?"
_STOCK = (
    rf"(?:{_HEALTH}|ammo|ammunition|mana|mp|stamina|energy"
    r"|rage|charges?|points?|tokens?|counters?|armou?r|xp|luck|stress)\b"
)
_SUPPLIES = r"(?:shots|bullets|arrows|bombs|grenades|potions|shields|hearts)"
_MEASURE = r"(?:second|minute|hour|day|week|month|year|f[eo]{2}t|met[er]{2}|inch|yard|step)"
_END = r"(?= *(?:$|[.,;:!)\]]|- | if\b| unless\b| and\b| on\b| when\b| instead\b))"
_CLAUSE = r"(?:^|(?<=[.,;:!|(\[-] )|(?<=[(\[])|(?<=  )|(?<=\t))"
_IF = r"(?<!as )(?<!see )(?<!ask )(?<!even )(?<!what )(?:if|unless|when(?:ever)?|until|while)"
_OPPONENT = r"(?:other(?: player| fighter| guy)?|opponent|enemy|foe)"
_PLAY = r"(?:(?:re-?)?roll|go|act|attack|move|start|skip|miss|lose|return|pass|win|heal)"
_STATE = r"(?:hurt|wounded|injured|stunned|prone|disarmed|armed|blocked|poisoned)"

# The first that matches is reported, so the narrower come first.
_PATTERNS = {
    MOMENT: (
        r"^(?:at the (?:start|end) of [\w' ]{1,20} turn|after you roll|when you would lose) *:",
        r"^(?:at|after|before|when|whenever|on|once|each|every) [\w' ]{1,40}(?=: *\[[^!]*\])",
    ),
    CHOICE: (
        rf"(?:to|->|→) *{_SET} *(?:or|/) *(?:go to +)?(?:set +)?(?-i:[A-Z]X?)\b",
        r"(?:choose|pick|to) +(?:any|an?|your|which)(?: other)? +(?:set|row|result)\b(?! of)",
        r"(?:your|player's) choice *[:)]",
        r"choose(?: one)? *:",
        r"you may (?:choose|instead|re-?roll|go)\b",
    ),
    ON_OTHER: (
        rf"(?:{_OTHER}(?:'s coin)?:? +(?:(?:must|has to|is|are|gets?) +)?"
        r"(?:(?:go(?:es)?|moves?|returns?|sent|knocked|pushed|forced|drops?|resets?) +)?"
        rf"(?:back +)?|{_OTHER} +)(?:to|->|→) *{_SET}",
        rf"{_OTHER} +(?:(?:goes|is +\w+) +)?back +to +(?:the +)?start{_END}",
        rf"(?:{_OTHER}'s|their|(?:swap|switch|trade|exchange|reset)s?(?: the| both)?) +"
        r"coins?\b(?! purse)",
        rf"{_OPPONENT} +(?:must|may|has to|can(?:not|'t)) +(?:not +)?{_PLAY}\b"
        r"(?! away| aside| fast)",
    ),
    CONDITION: (
        rf"{_CLAUSE}(?:but +)?(?:(?:works?|usable|use) +)?"
        r"(?:only|except|not(?! after| while| when)) +"
        r"(?:if|when|while|after|against|vs|works?|usable)\b(?: +\w+){0,3}",
        rf"{_CLAUSE}(?:but +)?(?:if|unless)\b[^.;]{{0,40}}?\b(?:{_STATE}|{_STOCK}|"
        r"(?:re-?)?rolls?|heal|miss(?:es|ed)?|hits|\d+)\b",
        r"(?:needs?|requires?) +(?:an? +|another +)(?:second +)?\d+\+?(?= to\b| or\b| *$|[.,;)])",
        rf"{_N} +(?:misses|rolls|failures|wins|losses|sixes|\d+s) +in +a +row",
        rf"{_IF}\b[^.;]{{0,40}}?\b(?:doubles(?! over| up| back)|snake eyes|roll(?:s|ed)? +"
        r"(?:was +|is +)?(?:an? +|over +|under +|above +|below +)?(?:\d|odd|even|high|low)|"
        rf"(?:last|previous|next|first|this) +(?:roll|{_ROUND})|(?:second|third) +"
        r"(?:\d|time)|in a row|(?:in|on) +set +\w{1,2}\b|"
        rf"(?:no|out of|any|have|has) +{_STOCK}|\d+ *(?:\+|or (?:more|less)))",
        rf"on +(?:doubles|(?:an? +|a roll of +|a natural +)\d+\+?(?:-\d+)?{_END})",
        rf"{_CLAUSE}doubles *[:=]",
        r"\d+ ?% +(?:chance|of the time)",
        r"\d+[- ]in[- ]\d+ +chance",
        rf"{_CLAUSE}(?:heads|tails|otherwise|else) *:",
        rf"{_CLAUSE}if +(?:an? +)?(?:friend|enemy){_END}",
        rf"(?:friends?|enemy|enemies) +only{_END}",
        r"only +(?:vs\.?|against) +\w+",
        r"save +(?:vs\.?|or +die)",
        r"dc ?\d+",
    ),
    LIMIT: (
        rf"(?:once|twice|{_N} +times?|\d+ ?x|x ?\d+) *(?:per|an?|each|every|/) *"
        rf"(?:{_MATCH}|{_ROUND})\b",
        rf"\d+ */ *(?:{_MATCH}|{_ROUND}|day)\b",
        rf"(?:{_N}|single)[- ]uses?\b(?! of| for)",
        r"uses *: *\d+",
        rf"{_CLAUSE}(?:only once|once only|once|"
        rf"(?:first|one)[- ]time only|first {_ROUND} only){_END}",
        r"(?:use|used|usable|works?)(?: \w+)? +(?:only +)?(?:once|twice)\b",
        r"cool-?down *:? *\d",
        r"recharge +\d",
        r"(?:can(?:not|'t)|never) +be +used +again",
        rf"(?:max(?:imum)?\.?|at most) +(?:once|twice|{_N}(?: +(?:times|uses|per)\b|{_END}))",
        rf"{_CLAUSE}(?:once|twice) +(?:an?|per) +(?:day|session|opponent|life){_END}",
    ),
    LOST_TURN: (
        r"(?:los(?:es?|ing)|miss(?:es)?|skip(?:s|ped)?|forfeits?|sits? out|costs?|wastes?) +"
        rf"(?:(?:an?|his|her|their|its|{_N}) +(?:next +)?|(?:(?:your|the) +)?next +)"
        rf"(?:{_ROUND}s?\b|go{_END})",
        r"(?:loses|misses|skips?) +(?:your +)?turn\b",
        rf"(?:for|lasts?|next) +(?:{_N}|an?|\d*d\d+) +{_ROUND}s?\b(?! of)",
        rf"(?:stun|stunned|frozen|paraly[sz]ed|dazed) *\(?{_N}\b",
        rf"(?:{_OPPONENT} +is +stunned|stuns +(?:the +|your +)?{_OPPONENT}){_END}",
        rf"{_CLAUSE}stun +(?:the +|your +)?{_OTHER}{_END}",
        rf"you(?:'re| +are| +get) +stunned{_END}",
        rf"(?:next|this|following) +(?:turn\b(?! of)|round{_END})",
        rf"(?:each|every|per) +{_ROUND}\b(?<!at every turn)(?! of)",
        r"(?:two|2|three|3) +(?:extra +|more +)?turns +in a row",
        rf"(?:(?:go|goes|acts?)(?: +again)?|rolls? +again) +(?:twice|{_N} +times){_END}",
    ),
    BONUS: (
        r"(?<![\w+-])(?:\+ ?|-|plus +|minus +)\d+ +"
        r"(?:to|on|bonus|penalty|next|forward|die|dice)\b(?: +\w+){0,3}",
        r"(?:add|subtract)s? +(?:\d+|one|two|an? +die) +(?:to|from) +(?:\w+ +){0,2}"
        r"(?:rolls?|results?|total|dice)",
        r"next +(?:roll|attack|hit)\b(?! of)",
        r"(?:to|on) +(?:all|every|each) +rolls?",
        r"(?:with|at|gains?|gets?|has|have) +(?:dis)?advantage\b(?! of| over)",
        r"(?:dis)?advantage +on\b",
        rf"(?<!barrel )rolls? +(?:twice|{_N} +times)(?= *(?:$|[.,)]|and (?:keep|take|use)|on\b))",
        r"(?:extra|bonus|additional|fewer|less) +di(?:c?e)\b",
        r"(?:keep|take|drop) +(?:the +)?(?:highest|lowest)\b(?= *(?:$|[.,)]|die|roll))",
        r"re-?rolls? +(?:any|all|one|\d+s?|ones|an?)\b",
        rf"counts? +as +(?:an? +)?{_N}\b",
    ),
    DICE: (
        rf"(?:roll|throw)s? +(?:with +)?(?:an? +|{_N} +)?(?:\d*d\d+|\w+[- ]sided +di(?:c?e)\b)",
        rf"rolls? +(?:with +\w+|{_N}) +di(?:c?e)\b",
    ),
    BRACKET: (
        r"[(\[{<](?:stun|knock[- ]?back)\b[\w ]{0,20}[.!]*[)\]}>]",
        r"(?:(?<=[|-] )|(?<=  )|(?<=[\t|]))(?:stun|knockback)(?=,?$)",
    ),
    LIVES: (
        r"^\W{0,3}lives[ *]*[:=][ *]*"
        r"""(?:\d+|[^\w *"'(]+|(?:many|infinite|unlimited|none|zero|lots|several)\b)""",
    ),
    LOAN: (
        r"same +as +\w+'s +(?:set +)?(?-i:[A-Z]X?)\b",
        r"(?<=: )same +as +(?-i:[A-Z])\w+",
    ),
    COUNTER: (
        r"(?:(?:los|us|tak|restor)(?:es?|ing)|"
        r"(?:gain|regain|spend|cost|pay|deal|heal|recover|add|need|require|get)s?) +"
        rf"(?:(?:{_N}|\d*d\d+|all|half|an? +extra) +(?:your +)?{_STOCK}|a +"
        rf"(?:life|hit point|token|charge){_END})",
        rf"(?:gain|regain|spend|cost|pay|heal)s? +\d+\b(?! *{_MEASURE})(?: +\w+)?",
        rf"deals? +\d+{_END}",
        r"(?:lose|use)s? +\d+ +(?:(?-i:[A-Z]\w+)|(?:bullet|arrow|shell|shot|grenade)s?\b)",
        rf"(?<![\w.+-])(?:[+-] ?)?(?:\d*d)?\d+ *{_STOCK}(?! of)",
        rf"{_STOCK} *(?:[:=] *|[+-] ?)(?!0\b)\d+",
        r"(?:hp|ammo|lives) +[x×]? ?\d+",
        rf"^(?:\d+ +{_SUPPLIES}|{_SUPPLIES} *: *\d+)$",
        r"(?:two|three|extra|second) +li(?:ves|fe)\b(?= *(?:$|[.,;)]))",
        r"(?:double|half) +damage",
        rf"{_N} +hits +to +(?:kill|beat|defeat)\b",
        rf"(?<![\w+-])\+\d+(?: +[a-z]+)?{_END}",
        rf"{_CLAUSE}-\d+(?: +[a-z]+)?{_END}",
        rf"{_N} +(?:shots?|bullets?|arrows?|rounds?) +(?:only|left|per|before|then)\b",
        r"only +\d+ +(?:shots|bullets|arrows)",
    ),
    SET_UP: (
        rf"(?:start|begin)s? +(?:the +{_MATCH} +)?(?:in|on|at|from) +(?!(?:set +)?a\b){_SET}",
        r"(?:from|to|on) +(?:their|your|his|her) +(?:first|starting) +(?:table|set)\b(?! of)",
        r"always +(?:goes|go|moves|rolls|acts) +first",
        rf"(?:goes|rolls|acts) +first{_END}",
        r"immune +to +(?:set\b|you\b|kill|stun)",
        r"(?:ignores?|survives?) +(?:the +|her +|his +|their +)?(?:first|one|next) +"
        r"(?:hit|loss|defeat|kill|knockout|ko|you)\b",
        rf"{_MATCH} +(?:is|ends in) +a +(?:draw|tie)\b",
        rf"both +(?:fighters +|players +)?(?:lose|win){_END}",
    ),
    MOVE: (
        r"(?:(?:go(?:es)?|back|moves?|switch"
        r"(?:es)?|returns?|jump|proceed|continue|advance|skip|change)(?: back)? *"
        r"(?:to|on|in)|rolls?(?: again)? +(?:on|in|from)|[-=]+>|[→⇒➜➔⟶]|"
        rf"(?:see|use|enter|then|to)(?= +(?:set|table)\b)) *(?:the +)?{_SET}",
    ),
    LOSE: (
        rf"(?:(?-i:YOU LOSE)\b|you +(?:lose|die){_END}|(?:you +)?lose +the +{_MATCH}\b|"
        rf"(?:other|opponent|enemy|foe) +wins(?: +the +{_MATCH}|{_END}))",
    ),
    WIN: (
        r"(?-i:YOU (?:WIN|KILL/WIN))\b",
        rf"you +win{_END}",
        rf"wins? +(?:the +{_MATCH}|instantly|automatically|outright)\b",
        r"(?:instant|automatic|auto)[- ](?:win|kill)\b",
        rf"(?:other|opponent|enemy|foe) +loses(?: +the +{_MATCH}|{_END})",
    ),
    AGAIN: (
        rf"{_CLAUSE}(?:(?:then|and|you|may) +){{0,2}}(?:go|roll) +again\b(?! and again)",
        rf"(?:and|then) +(?:go|roll) +again{_END}",
        r"re-?roll\b",
        r"(?:extra|bonus|free|additional) +(?:turn|roll|action)\b",
        rf"(?:take|get|gain)s? +another +turn{_END}",
    ),
    PASS: (
        rf"other +turn{_END}(?<!the other turn)",
        rf"ends? +(?:of +)?(?:your +|the +)?turn{_END}",
        r"turn +(?:ends|is over)\b",
        rf"(?:lose|miss|pass) +(?:your +)?turn{_END}",
    ),
}

# What may stand right before an action and take its plain sense away.
_QUALIFIERS = {
    ON_OTHER: (
        rf"{_CLAUSE}(?:the +)?(?:other|opponent|enemy|foe|they|both)(?: +(?:player|fighter))? *"
        r"(?::|->|→) *$",
        r"(?:other|opponent) *: *$",
        rf"{_OTHER} +(?:must|may|can|has to|have to|to) $",
        rf"(?:let|make)s? +(?:the +|your +)?{_OPPONENT} $",
        r"(?:(?<=  )|(?<=\t)|(?<=[,;] ))(?:the +)?(?:other|opponent|enemy|they|both) $",
    ),
    CONDITION: (
        rf"{_IF}\b[^.;]{{1,60}}?(?:[,:]|\bthen) *$",
        r"\( *(?:only +)?(?:if|unless)\b[^)]{1,60}\)[\s-]*$",
        rf"{_IF} +(?:the +)?(?:you|it|{_OTHER})"
        r"(?:'s|'re| +(?:is|are|was|were|has|have))\b[^.;]{1,40}$",
        r"only +if\b[^.;]{1,60}$",
        r"\b(?:if|unless|until|otherwise|else|when|before),? $",
    ),
    DENIAL: (r"(?:\w+n't|not|never|cannot|no longer),? $",),
    CHOICE: (r"\b(?:or|may|either) $",),
}
_SENT_BACK = re.compile(
    rf"\b(?:{_OTHER}|both) (?:(?:go|goes|moves|sent|is sent|is knocked|is pushed) )?$",
    re.IGNORECASE,
)
_OTHER_IS_SUBJECT = re.compile(rf"\b{_OPPONENT}(?:'s)? +(?:\w+ +){{0,2}}$", re.IGNORECASE)
_OF_HEALTH = re.compile(rf"(?<![a-z])(?:{_HEALTH}|heals?|deals?|hearts|hits)\b", re.IGNORECASE)
_FORCED = re.compile(r"\b(?:make|force|send|let)s? ", re.IGNORECASE)
_QUALIFIER_REACH = 120
# A class with a dash outside ASCII takes `re` far longer to compile.
_PLAIN_DASHES = str.maketrans(dict.fromkeys(DASHES, "-"))


def find_rules(text: str, sets: Container[str]) -> Iterator[RuleWords]:
    """Yield the words of a text that read like rules, the most telling first."""
    for kind, found in _matches(text.translate(_PLAIN_DASHES)):
        group, name = next((each for each in found.groupdict().items() if each[1]), ("", ""))
        target = name.upper()
        # `set Q` is meant as a set even if there is none, but `GO TO A BAR` names no set A.
        is_meant = group.startswith("named") and len(target) < 3
        is_article = target == "A" and text.isupper() and text[found.end() :][1:2].isalpha()
        if not target or is_meant or (target in sets and not is_article):
            yield RuleWords(_narrowed(kind, found), *found.span(), target or None)


def _narrowed(kind: Kind, found: re.Match[str]) -> Kind:
    """Return the kind whose advice is true of the words, given whom and what they are about."""
    if kind is COUNTER and _OF_HEALTH.search(found[0]):
        return HARM
    reach = max(0, found.start() - _QUALIFIER_REACH)
    subject = _OTHER_IS_SUBJECT.search(found.string, reach, found.start())
    is_others = subject and not {"and", "then"} & {*subject[0].split(), found[0].split()[0]}
    return ON_OTHER if is_others and kind in (AGAIN, PASS, COUNTER) else kind


def find_rule(text: str, sets: Container[str]) -> RuleWords | None:
    return next(find_rules(text, sets), None)


def find_qualifier(before: str, action: str) -> RuleWords | None:
    """Return the words before an action that give it a condition, or give it to the other."""
    before = before.translate(_PLAIN_DASHES)
    reach = max(0, len(before) - _QUALIFIER_REACH)
    # `Flip over the other Go to B` is a maneuver and an action; `Knock the other back to A` is not.
    if action[0].islower() and (found := _SENT_BACK.search(before, reach)):
        is_subject = not before[: found.start()].lower().removesuffix("the ").strip()
        if is_subject or not action.startswith(("go ", "you ")) or _FORCED.search(before, reach):
            return RuleWords(ON_OTHER, found.start(), len(before) + len(action))
    return _qualifier(before)


@lru_cache(maxsize=4096)
def _qualifier(before: str) -> RuleWords | None:
    for kind, pattern in _qualifiers():
        if found := pattern.search(before, max(0, len(before) - _QUALIFIER_REACH)):
            return RuleWords(kind, *found.span())
    return None


@lru_cache(maxsize=4096)
def _matches(text: str) -> tuple[tuple[Kind, re.Match[str]], ...]:
    return tuple((kind, found) for kind, pattern in _patterns() for found in pattern.finditer(text))


@cache
def _patterns() -> list[tuple[Kind, re.Pattern[str]]]:
    return [(kind, _compiled(wordings)) for kind, wordings in _PATTERNS.items()]


@cache
def _qualifiers() -> list[tuple[Kind, re.Pattern[str]]]:
    return [(kind, _compiled(wordings)) for kind, wordings in _QUALIFIERS.items()]


def _compiled(wordings: tuple[str, ...]) -> re.Pattern[str]:
    """Return a pattern for any of the wordings, which never starts in a gap or a word's middle."""
    return re.compile(rf"(?! )(?:(?<!\w)|(?!\w))(?:{'|'.join(wordings)})", re.IGNORECASE)
