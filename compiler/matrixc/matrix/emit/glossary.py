"""What the booklet explains: only the dice, counters and rules that a game's sheets use."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from matrixc.core.dice import Dice
from matrixc.core.prose import listed
from matrixc.core.rule import Amount, Condition, Fact, Who, dice_in, tests_in
from matrixc.matrix.effects import (
    DOUBLES,
    LIVES_LEFT,
    NEXT_ROLL,
    Action,
    Bracket,
    Effect,
    Moment,
    Use,
    Verb,
)
from matrixc.matrix.emit.lending import divided_counters, rollers
from matrixc.matrix.emit.view import track
from matrixc.matrix.sentences import dice_words, say, throw_words
from matrixc.matrix.tables import Character, DiceFormula, amount_of

_SOLD = (4, 6, 8, 10, 12, 20)
"""The sides of the dice in an ordinary set."""

_EFFECTS: dict[str, Callable[[Effect], bool]] = {
    "Tick that many boxes, or as many as are empty.": lambda step: (
        step.verb is Verb.GAIN and bool(step.counter)
    ),
    "Rub out that many ticks, or as many as there are. Nothing goes below 0.": lambda step: (
        step.verb is Verb.LOSE and bool(step.counter)
    ),
    "You can never have more lives than you began with.": lambda step: step.subject == LIVES_LEFT,
    "Jot it down until that player next rolls on a set. A new one replaces one that is still"
    " waiting.": lambda step: step.subject == NEXT_ROLL,
    "Move it at once. That player's next roll is on that set.": lambda step: step.verb is Verb.MOVE,
    "That turn is skipped, so the other player has two in a row. Nobody can owe more than one"
    " turn.": lambda step: step.verb is Verb.SKIP,
}
"""What a kind of effect means, and how to know one."""


@dataclass(frozen=True, slots=True)
class Entry:
    said: str
    meaning: str
    is_effect: bool = False
    """Whether it is shaded, as on a sheet."""


def dice_entries(characters: Sequence[Character]) -> list[Entry]:
    """Explain each kind of die but the ordinary one, and each way to throw but a plain sum."""
    headings = [move_set.dice for each in characters for move_set in each.sets]
    amounts: list[Amount | Condition] = [amount_of(dice) for dice in headings]
    amounts += (step.amount for each in characters for step in each.effects)
    amounts += (test for test in _tests(characters) if isinstance(test, Condition))
    thrown = {dice for amount in amounts for dice in dice_in(amount)}
    entries = [Entry(f"d{n}", _die(n)) for n in sorted({dice.sides for dice in thrown} - {6})]
    if several := sorted(str(d) for d in thrown if d.count > 1 and d.sides != 6 and not d.keep):
        entries.append(Entry(several[0], "Roll that many of those dice, and add them up."))
    if kept := sorted((dice for dice in thrown if dice.keep), key=str):
        meaning = f"Roll {dice_words(kept[0])}, and add up only those that you keep."
        entries.append(Entry(str(kept[0]), meaning))
    if sums := [dice for dice in headings if isinstance(dice, DiceFormula)]:
        how = throw_words(sums[0].amount)
        entries.append(Entry(str(sums[0]), f"{how[0].upper()}{how[1:]}."))
    is_changed = any(
        step.verb in (Verb.GAIN, Verb.LOSE) and not step.counter and step.subject != LIVES_LEFT
        for each in characters
        for step in each.effects
    )
    if is_changed or any(move_set.modifiers for each in characters for move_set in each.sets):
        meaning = "If a total is too high or too low for the table, use the row at that end."
        entries.append(Entry("Off the table", meaning))
    return entries


def rule_entries(characters: Sequence[Character]) -> list[Entry]:
    return [*_counters(characters), *_effects(characters), *_rules(characters)]


def forgotten(characters: Sequence[Character]) -> str:
    """Return what is wiped out when a life is lost, as a sentence, if anything can be."""
    steps = [step for each in characters for step in each.effects]
    waiting = {
        "a turn that was about to be lost": any(step.verb is Verb.SKIP for step in steps),
        "a change to a next roll": any(step.subject == NEXT_ROLL for step in steps),
    }
    said = listed((words for words, occurs in waiting.items() if occurs), "or")
    return said and f"{said.capitalize()} is forgotten."


def _die(sides: int) -> str:
    if sides == 66:
        return "Roll two ordinary dice, one for the tens and one for the ones: 3 and 5 make 35."
    if sides == 100:
        return "Roll a ten-sided die twice, for the tens and then the ones. 0 and 0 make 100."
    if sides in (2, 3):
        faces = "1-3 as 1, and 4-6 as 2" if sides == 2 else "1-2 as 1, 3-4 as 2, and 5-6 as 3"
        return f"Roll an ordinary die, and count {faces}."
    if sides in _SOLD:
        return f"A die with {sides} sides." + " Its 0 counts as 10." * (sides == 10)
    larger = next((each for each in _SOLD[1:] if each > sides), 100)
    instead = (
        "a ten-sided die twice, for tens and ones" if larger == 100 else dice_words(Dice(1, larger))
    )
    return f"Roll {instead}, and try again until you get a number from 1 to {sides}."


def _counters(characters: Sequence[Character]) -> Iterator[Entry]:
    counters = [counter for each in characters for counter in each.counters]
    if any(track(each).scales for each in counters):
        yield Entry(
            "Numbered tracks",
            "A large counter has numbers in place of boxes. Mark the one with the heavy border"
            " before the match, and move your mark. If the track is in parts, mark a number in"
            " each and add them up: 40 + 7 is 47.",
        )
    ends = {
        word: at
        for each in reversed(counters)
        for word, at in (("lose", each.loses_at), ("win", each.wins_at))
        if at is not None
    }
    for word, at in ends.items():
        again = " It then goes back to where it began." * any(c.lives > 1 for c in characters)
        meaning = f"The moment that your counter reaches that number, stop: YOU {word.upper()}."
        yield Entry(f"({word} at {at})", meaning + again)
    if any(divided_counters(each)[1] for each in characters):
        yield Entry(
            "Your opponent's tracks",
            "If your opponent's sheet lacks a counter that yours names, they use the track that"
            " your sheet has for them.",
        )
    if any(Who.OTHER in who for each in characters for who in rollers(each).values()):
        yield Entry(
            "For your opponent's turn",
            "Put their coin on this set of yours, and they roll there until a row lets them out."
            " If their own sheet has a set of that name, such as A, they use theirs.",
        )


def _effects(characters: Sequence[Character]) -> Iterator[Entry]:
    """Explain each kind of effect, with the shortest example of it in the game."""
    steps = {step for each in characters for step in each.effects}
    cells = (cell for each in characters for cell in each.outcomes)
    if prices := [say(it) for cell in cells for it in cell.effects if isinstance(it, Use)]:
        meaning = "Rub out that many ticks first. If you cannot pay it all, nothing in the row"
        yield Entry(min(prices), f"{meaning} happens, and you hand over the dice.", True)
    for meaning, is_one in _EFFECTS.items():
        if examples := [say(step) for step in steps if is_one(step)]:
            yield Entry(min(examples, key=lambda said: (len(said), said)), meaning, True)
    brackets = list(_brackets(characters))
    if brackets:
        yield Entry(
            "If … Otherwise …",
            "Skip a sentence whose “if” is not true. Do an “Otherwise” only if you skipped what it"
            " follows. Once a sentence has you roll on a set, end the turn, win or lose, read no"
            " further.",
            True,
        )
    if any(each.may for each in brackets):
        yield Entry("You may …", "You choose. If it has a price, you must be able to pay.", True)
    if Fact(DOUBLES) in _tests(characters):
        yield Entry("doubles", "At least two of the dice just rolled on a set are the same.", True)


def _rules(characters: Sequence[Character]) -> Iterator[Entry]:
    moments = {rule.moment for each in characters for rule in each.rules}
    if moments:
        after = moments & {Moment.YOUR_ROLL, Moment.OTHERS_ROLL}
        yield Entry(
            "The box under the name",
            "Each rule there says when it applies, and “you” is the sheet's owner. If both players"
            " have one for the same moment, the player whose turn it is goes first."
            + " A rule for after a roll comes before the row is read."
            * bool(after),
        )
    if any(each.has_action(Action.REROLL) for each in characters):
        meaning = (
            "Roll that set's dice again. The second roll stands: no special rule applies to it."
        )
        yield Entry("reroll", meaning, True)
    if any(each.has_action(Action.SURVIVE) for each in characters):
        meaning = "You do not lose after all. Both coins return to A unless the rule moves them,"
        yield Entry("stay in the fight", f"{meaning} and the next turn is yours.", True)


def _brackets(characters: Sequence[Character]) -> Iterator[Bracket]:
    for character in characters:
        written = [*(c.effects for c in character.outcomes), *(r.effects for r in character.rules)]
        yield from (each for effects in written for each in effects if isinstance(each, Bracket))


def _tests(characters: Sequence[Character]) -> list[Condition | Fact]:
    return [test for each in _brackets(characters) for test in tests_in(each.guard)]
