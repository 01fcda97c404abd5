"""Shows how the language says a rule on some subject. On any other subject it says nothing."""

import re

from matrixc.core.prose import singular
from matrixc.matrix.parse.errors.vocabulary import PLAYER
from matrixc.matrix.parse.lines.numbers import read_count
from matrixc.matrix.syntax import CounterNames

LOST_TURN = "put `[lose a turn]`, `[other loses a turn]` or `[take an extra turn]` before an action"
CONDITION = (
    "for a condition, put a bracket such as `[if doubles: YOU WIN]` or "
    "`[if 1d6 is 5 or more: Go again]` before the action that happens otherwise"
)
CHOICE = (
    "for a choice, end the row with `Go to B or Go again`, or put `[may: use 1 Ammo, YOU WIN]` "
    "before its action"
)
ON_OTHER = (
    "an action is always your own; to move the other, put `[other back to A]` or "
    "`[other goes to B]` before it; to let them win, write `YOU LOSE`"
)
ACTION = (
    "a row does what its action says: `Go to B`, `Go to B, [other turn]`, `Go again`, `YOU WIN`, "
    "`YOU LOSE`, `DRAW` or `Roll on other's set`"
)
_COUNTER = (
    "to keep count, put a line such as `Ammo: 3` or `Ammo: 0 of 3` under the name, and "
    "`[use 1 Ammo]`, `[gain 1 Ammo]` or `[other gains 1 Ammo]` before an action"
)
# The first subject that the words mention.
_ADVICE = {
    r"would (?:lose|win)|first to|survive|li(?:fe|ves)|hearts|hits to": "to survive a defeat, put "
    "`Lives: 2` or `When you would lose: [use 1 Luck, survive]` under the name; each "
    "`YOU WIN` is a defeat for the other",
    r"(?:\d+|two|three|four|five|ten) \w+ (?:to )?wins?": "to win by a count, put "
    "`Score: 0 of 3 (win at 3)` under the name, and `[gain 1 Score]` before an action",
    r"re-?roll\w*": "for a reroll, put `After you roll: [may: use 1 Luck, reroll]` or "
    "`After the other rolls: [may: use 1 Luck, reroll]` under the name",
    r"(?:start|end) of .{0,30}turns?|(?:each|every|per) (?:turn|round)": "for what happens on "
    "every turn, put a line such as `At the end of your turn: [lose 1 Ammo]` under the name",
    r"(?:once|one \w+) (?:only|(?:per|an?) (?:match|game|fight|duel))|only .{0,20}(?:once|twice)"
    r"|\d+ ?/ ?[a-z]+|(?:\d+|single) uses?": "to limit a row, put `Bombs: 1` under the name, "
    "and `[use 1 Bomb]` before its action",
    r"(?:on|use) (?:their|the \w+'s) (?:\w+ )?(?:set|sheet|table)": "to follow a row of the "
    "other's set, end the row with `Roll on other's set`",
    r"or [-+]\d+": "to choose between two effects, write "
    "`[may: +1 to next roll] [otherwise: -1 to next roll]`",
    r"if|unless|when(?:ever)?|otherwise|doubles|chance|heads|tails|on (?:an? )?\d+\+?": CONDITION,
    r"choose|choice|you may|to \w+ or (?-i:[A-Z]X?)": CHOICE,
    r"(?:add|subtract|[-+]\d+) .{0,30}rolls?|rolls? .{0,20}[-+]\d+": "for a bonus, put "
    "`[+1 to next roll]` or `[other -1 to next roll]` before an action, or name it in the heading: "
    "`SET A (2d6+1)`",
    r"(?:los|miss|skip|extra|another|two).{0,20} turns?|stun\w*": LOST_TURN,
    r"damage|hp|health|wounds?|heals?": "for wounds, put `Health: 6 (lose at 0)` under the name, "
    "and `[other loses 1d3 Health]` or `[gain 2 Health]` before an action",
    rf"(?:{PLAYER}|them|him|her) .{{0,20}}to (?:\w+ ){{0,2}}(?:(?-i:[A-Z]X?)|start)": ON_OTHER,
    r"(?:re)?gains?|spends?|costs?|(?:lose|use)s? (?:\d+|all)|tokens?|ammo|counters?": _COUNTER,
    r"(?:^|(?<=: ))\s*roll .{0,20}(?:dice|d\d+)|highest|advantage": "a set is rolled with the "
    "dice that its heading names, as in `SET A (3d6 keep highest 2)`",
    r"(?-i:(?:to|on|>|→) ?(?:[Ss]et |[Tt]able )?[A-Z]X?)|again|wins?|a draw|you lose": ACTION,
}
_COUNTED = re.compile(
    r"\b(?:gain|spend|cost|lose|use)s? (?:\d+|all) ([^\W\d]+)(?! \w)", re.IGNORECASE
)
# The language cannot forbid anything, so any example would mislead.
_FORBIDS = re.compile(r"\b(?:can(?:not|'t)|may not|must not|no longer)\b", re.IGNORECASE)
_COUNT = r"\d{1,2}|one|two|three|four|five"
# All that is said of the dice must be understood, so no number comes before and no word after.
_DICE = re.compile(
    r"[^\d+]*?\b(?:(?P<coin>(?:flip|toss) a coin|coin (?:flip|toss))"
    r"|(?:(?P<count>\d{1,2})[^\W\ddx]|w)(?P<faces>[468]|1[02]|20|100)"
    rf"|(?P<thrown>{_COUNT}) ?(?:dice|d(?P<sides>\d+)),? (?:and )?"
    r"(?:(?P<drop>drop|discard)|keep|take|use|pick) (?:the )?"
    rf"(?:(?P<high>highe(?:r|st)|best)|lowe(?:r|st)|worst)(?: (?P<some>{_COUNT}))?)\W*",
    re.IGNORECASE,
)


def dice_meant(words: str) -> str:
    """Return how a heading names the dice with which some words end, if that is beyond doubt."""
    if not (found := _DICE.fullmatch(words)):
        return ""
    if not found["thrown"]:
        return "d2" if found["coin"] else f"{found['count'] or ''}d{found['faces']}"
    thrown, some = read_count(found["thrown"]), read_count(found["some"] or "1")
    end = "highest" if bool(found["high"]) != bool(found["drop"]) else "lowest"
    kept = thrown - some if found["drop"] else some
    return f"{thrown}d{found['sides'] or 6} keep {end} {kept}" if 0 < kept < thrown else ""


def advice_on_dice(words: str) -> str:
    """Return how to write the dice that some words describe, or else dice of any kind."""
    if meant := dice_meant(words):
        return f"end the heading with `({meant})` in place of these words"
    return (
        "end the heading with dice in brackets, such as `(3d6)`, `(2d6+1)`, `(d8 + d4)`, "
        "`(3d6 keep highest 2)` or `(2 dice + Heat)`"
    )


def advice_on_paragraph(text: str) -> str:
    """Return how to play a rule that stands outside the rows, to which most advice is no answer."""
    advice = advice_on_dice(text) if dice_meant(text) else advice_on(text)
    if re.search(r"[\])]` under the name|heading", advice):
        return advice
    return (
        "a rule that is played is a moment and brackets, as in "
        "`After you roll: [if doubles: gain 1 Luck]`\n"
        "if people are to apply it, start it with `Rule:`"
    )


def advice_on(text: str, counters: CounterNames | None = None) -> str:
    """Return how to write a rule on the subject of a text, if the language has a way."""
    if _FORBIDS.search(text):
        return ""
    subjects = (at for at in _ADVICE if re.search(rf"(?<!\w)(?:{at})(?!\w)", text, re.IGNORECASE))
    advice = _ADVICE.get(next(subjects, ""), "")
    if advice in ("", _COUNTER) and counters and (name := counters.mentioned_in(text)):
        one = singular(name)
        forms = f"`[use 1 {one}]`, `[gain 1 {one}]`, `[lose all {name}]` or `[refill {name}]`"
        return f"to change {name}, put {forms} before an action"
    if advice == _COUNTER and (counted := _COUNTED.search(text)):
        return advice.replace("Ammo", counted[1].capitalize())
    return advice
