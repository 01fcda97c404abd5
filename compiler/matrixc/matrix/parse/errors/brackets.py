"""Says why a bracket that is meant as a rule cannot be played."""

import re
from dataclasses import replace

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.dice import MAX_COUNT, MAX_SIDES
from matrixc.core.names import nearest
from matrixc.core.prose import listed, shortened
from matrixc.core.source import Line, Span
from matrixc.matrix.effects import Action, Moment, effect, spell_effect
from matrixc.matrix.parse.errors.advice import ACTION, advice_on
from matrixc.matrix.parse.errors.messages import Message
from matrixc.matrix.parse.lines.brackets import Bracket
from matrixc.matrix.parse.lines.grammar import bracket_of, with_guard_first
from matrixc.matrix.syntax import CounterNames, Extent
from matrixc.matrix.tables import MAX_RESULTS

MAX_BRACKETS = 20

_STEPS = (
    "`gain 1 Heat`, `other loses 1d6 Health`, `+1 to next roll`, `other goes to B` or `YOU WIN`"
)
_CONDITIONS = "`if Heat is 2 or more`, `if 1d6 is odd`, `if doubles` or `if you are in B`"
_WORDS = (
    "gain",
    "gains",
    "lose",
    "loses",
    "use",
    "add",
    "take",
    "set",
    "other",
    "other's",
    "is",
    "more",
    "less",
    "doubles",
    "otherwise",
    "reroll",
    "survive",
    "again",
    "turn",
    "roll",
)
_MOST_TRIED = 30
_NO_NAME = re.compile(
    r"(?:^| )(?:[-+]\d|(?:or|and|to|from|as|if|for|per|on|in|when|until|unless|their|your) )"
    r"|^(?:full|empty|max(?:imum)?|gone)$|\broll$|(?: \S+){4}"
)

BAD_GUARD = Message(
    "`{words}` is not a condition that can be played",
    f"before the colon, write `otherwise`, `may`, or a condition such as {_CONDITIONS}\n"
    "`and` and `or` join whole conditions",
)
BAD_STEP = Message("`{words}` is not an effect or an action", f"write one such as {_STEPS}")
NOT_A_NAME = Message(
    "`{words}` is not a number or a counter",
    "write an effect such as `gain 1 Heat`, or a condition such as `if Heat is 3`",
)
MISTYPED = Message("`{words}` is not a word of a rule", "did you mean `{meant}`?")
GUARD_LAST = Message("a condition goes first in its bracket", "write `{meant}`")
OUTSIDE = Message(
    "`{words}` is not in a pair of square brackets",
    "after the moment, write only brackets, as in `After you roll: [if doubles: gain 1 Luck]`",
)
NO_COUNTER = Message(
    "this character has no counter `{name}`",
    "put a line such as `{name}: 0 of 3` under the name, even if it is the other who holds it",
)
MISTYPED_COUNTER = NO_COUNTER._replace(hint=f"did you mean `{{meant}}`?\nif not, {NO_COUNTER.hint}")
NO_SET = Message(
    "this character has no set {name}",
    "add a `SET {name}`, even if it is the other who rolls there, or name one of these: {sets}",
)
NO_ROLL_NOW = Message(
    "no dice have just been thrown at this moment, so `{words}` means nothing",
    "use it in a cell or under `After you roll`; to throw a die now, write `if 1d6 is 6`",
)
CHANGES_THE_ROLL = Message(
    "`the roll` can be changed only before its row is looked up",
    "write `+1 to next roll`, or move this to a line `After you roll:` under the name",
)
SETS_A_ROLL = Message("a roll cannot be set", "add to it or take from it, as in `+2 to next roll`")
NOT_AN_AMOUNT = Message(
    "`next roll` is not known yet", "write `the roll` for the last one, or dice such as `2d6`"
)
ON_LIVES = Message(
    "`gain 1 Life` is the only effect on lives",
    "`YOU LOSE` costs you a life, and `YOU WIN` costs the other one\n"
    "under the name, put `Lives: 2` for more lives, or `Health: 6 (lose at 0)` for wounds",
)
WRONG_ACTION = Message("`{words}` cannot be done {where}", "{cure}")
NOT_THEIR_ROLL = Message(
    "the other can reroll only just after they roll",
    "put a line such as `After the other rolls: [may: use 1 Luck, reroll]` under the name",
)
ACTION_NOT_LAST = Message("nothing happens after `{words}`", "move it to the end of its bracket")
LONE_OTHERWISE = Message(
    "this `otherwise` follows no `if` or `may`",
    "put it right after a bracket such as `[if doubles: gain 1 Heat]`, or take the word out",
)
TOO_LONG = Message("this bracket is too long", "share its steps among several brackets")
TOO_MANY_BRACKETS = Message(
    f"a cell or a rule has at most {MAX_BRACKETS} brackets", "move some of them to another set"
)
TOO_MANY_RESULTS = Message(
    "these dice cannot be rolled, or can fall in too many ways",
    f"use 1 to {MAX_COUNT} dice of up to {MAX_SIDES} sides, keep no more than are thrown, and "
    f"stay within {MAX_RESULTS:,} combinations of totals",
)
TOO_LARGE_AMOUNT = Message("this amount can grow too large", "use smaller numbers, or fewer `x`")


def unreadable(line: Line, bracket: Bracket, counters: CounterNames) -> Diagnostic:
    """Point at the mistyped word of a bracket, or else at its guard or step that is at fault."""
    text = bracket.of(line.text)

    def at(message: Message, start: int, end: int, meant: str = "") -> Diagnostic:
        words = Extent(start, end).moved(bracket.start).slice(line).strip()
        span = words.span() if words.text else bracket.span(line)
        return message.at(span, words=shortened(words.text or text), meant=meant)

    if not (text.startswith("[") and text.endswith("]")):
        return at(OUTSIDE, 0, len(text))
    if meant := with_guard_first(text):
        return at(GUARD_LAST, 0, len(text), meant)
    for word in list(re.finditer(r"\b(?!(?:as|in|it|if|his)\b)[^\W\d][\w']+", text))[:_MOST_TRIED]:
        meant = nearest(word[0], _WORDS) or ""
        mended = meant and bracket_of(text[: word.start()] + meant + text[word.end() :])
        if mended and mended.played(counters):
            return at(MISTYPED, *word.span(), meant)
    colon = text.find(":")
    guarded = bracket_of(f"{text[: colon + 1]} YOU WIN]")
    if colon > 0 and not (guarded and guarded.rule):
        return at(BAD_GUARD, 1, colon)
    steps = list(re.compile(r"[^,;\[\]]+").finditer(text, colon + 1))
    bad = next((each for each in steps if each.end() >= bracket.stops_at), None)
    fault = at(BAD_STEP, *(bad.span() if bad else (0, len(text))))
    advice = advice_on(bad[0], counters) if bad else ""
    return replace(fault, hint=advice) if advice not in ("", ACTION) else fault


def could_be_counter(name: str) -> bool:
    """Return whether words that the grammar took for a counter are a name, and not a phrase."""
    return not _NO_NAME.search(name)


def no_counter(span: Span, name: str, counters: CounterNames) -> Diagnostic:
    if not could_be_counter(name):
        fault = NOT_A_NAME.at(span, words=shortened(name))
        return (
            replace(fault, hint=advice)
            if (advice := advice_on(name)) not in ("", ACTION)
            else fault
        )
    guess = counters.mentioned_in(name) or nearest(name, counters.names[:_MOST_TRIED]) or ""
    return (MISTYPED_COUNTER if guess else NO_COUNTER).at(
        span, name=shortened(name.removeprefix("the ")), meant=guess
    )


def wrong_action(span: Span, action: Action, moment: Moment | None) -> Diagnostic:
    if moments := [f"`{each}:`" for each in Moment if action in each.actions and not moment]:
        cure = f"put it in a rule under the name, after {listed(moments, 'or')}"
    else:
        allowed = (each for each in Action if moment and each in moment.actions - {Action.KILL})
        words = (f"`{spell_effect(effect(each), in_rule=True)}`" for each in allowed)
        cure = f"this rule can end in {listed(words, 'or')}, or in no action"
    where = f"in a rule for `{moment}`" if moment else "in a cell"
    return WRONG_ACTION.at(span, words=shortened(span.text), where=where, cure=cure)
