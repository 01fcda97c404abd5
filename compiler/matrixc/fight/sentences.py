"""Composes the sentences that tell a card's owner what its lines do."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from matrixc.core.prose import listed
from matrixc.core.rule import Arithmetic, Operator, Variable, terms
from matrixc.fight.effects import (
    ALL_DUEL,
    AT_GO,
    IN_A_THROW,
    IN_DECK,
    THE_DUEL,
    Effect,
    Moment,
    Place,
    Stay,
    Step,
    steps_of,
    uses_verb,
)
from matrixc.fight.phrases import amount_words, if_words, unit_words
from matrixc.fight.quantities import SPELLING
from matrixc.fight.verbs.counters import LOSE, SET
from matrixc.fight.verbs.modifiers import COUNTER, TEXT
from matrixc.fight.verbs.standing import RANGE, RULE, SHOOT, USES

_MOMENTS = {
    Moment.HIT: "if you hit",
    Moment.BLOCK: "if you block every die of a close attack",
    Moment.END_OF_TURN: "at the end of",
    Moment.ENTER: "when you step or are pushed anywhere",
    Moment.START_OF_TURN: "at the start of",
    Moment.ATTACK: "after you roll to attack",
    Moment.DEFENCE: "after an attack is rolled against you",
    Moment.STRUCK: "when an attack hits you",
    Moment.CONTACT: "when you come into contact",
    Moment.KNOCKED_OUT: "when you are knocked out",
}
_OF_ITS_OWN = {Moment.HIT: "if it hits", Moment.ATTACK: "after you roll its attack"}
_EVERY_TURN = (Moment.START_OF_TURN, Moment.END_OF_TURN)
_TAIL = re.compile("( in contact| when you use it| per roll| per attack| this turn)*$")
_THEY_ACT = re.compile("(make|let) your opponent ")
_KEPT = (TEXT, RULE, USES, COUNTER)
"""What is printed beside a `text:`, since it is not played or has boxes to mark."""


class Printed(NamedTuple):
    effect: Effect
    words: str


def printed(effects: Sequence[Effect], place: Place) -> list[Printed]:
    """Return what a card or a hex says: its `text:`, or else our sentences."""
    if uses_verb(effects, TEXT):
        return [Printed(e, sentence(e, place)) for e in effects if e.verb in _KEPT]
    return list(composed(effects, place))


def composed(effects: Sequence[Effect], place: Place) -> Iterator[Printed]:
    """Yield a sentence for each line, but fold a played card's range into its shots."""
    shoots = place in AT_GO and uses_verb(effects, SHOOT)
    ranges = steps_of(effects, RANGE)
    folds = shoots and len(ranges) == sum(effect.verb is RANGE for effect in effects) == 1
    thrown = {e.step.subject for e in effects if e.verb is SET and e.step.formula is not None}
    for effect in effects:
        if effect.verb is COUNTER and any(effect == COUNTER(name, 0, 0) for name in thrown):
            continue  # It only keeps a result, so its start is no news.
        words = sentence(effect, place, attacks=shoots or place is Place.WEAPON)
        if folds:
            hexes = ranges[0].amount
            near = "an adjacent opponent" if hexes == 1 else f"an opponent within {hexes} hexes"
            words = re.sub("(hoots? at) your opponent", rf"\1 {near}", words)
        if not (folds and effect.verb is RANGE):
            yield Printed(effect, words)


def sentence(effect: Effect, place: Place, attacks: bool | None = None) -> str:
    """Return what one line does in `place`. `attacks` says whether the card has its own attack."""
    if effect.verb.is_text:
        return effect.step.subject
    opening = _opening(
        effect, place, place in (Place.WEAPON, Place.COMPANION) if attacks is None else attacks
    )
    words = deeds(effect, place, is_led=bool(opening))
    if "this turn" in opening and not (effect.then or effect.lasts):
        words = re.sub(",? this turn", "", words)
    words = f"{opening} {words}".lstrip()
    if effect.is_bare and effect.verb.shoves > 0 and place in (Place.ATTACK, Place.BLOCK):
        words += "; the attack is still rolled"
    grounds = (
        f" {step.subject}: {' '.join(each.words for each in printed(step.ground, Place.HEX))}"
        for step in effect.steps
        if step.ground
    )
    return f"{words[0].upper()}{words[1:]}.{''.join(grounds)}"


def _opening(effect: Effect, place: Place, attacks: bool) -> str:
    """Return all that says when a line happens, with its comma."""
    moment, is_judged_at_ready = effect.moment, place in ALL_DUEL or effect.is_simple
    early = if_words(effect.guard, at_ready=is_judged_at_ready or bool(moment and effect.lasts))
    if not (is_judged_at_ready or "Ready" in early):
        early = _as_at_ready(early)
    late = if_words(effect.check, at_ready=False)
    if early.startswith("if ") and (moment or effect.is_simple):
        early = f"{early[:-1]}:"  # It is judged first, and governs all that follows.
    if effect.otherwise:
        return _joined("otherwise,", early, late)
    turns = _turns(effect, place)
    if moment in _EVERY_TURN:
        turns = turns or ("each turn" if place in ALL_DUEL else "this turn")
        return _joined(early, f"{_MOMENTS[moment]} {turns},", late)
    when = moment and ((attacks and _OF_ITS_OWN.get(moment)) or _MOMENTS[moment])
    if when and place is Place.HEX:
        when = when.replace("anywhere", "here")
    elif when and place in IN_DECK and not turns and not _is_one_attack(moment, place, attacks):
        when += " this turn"
    is_an_act = effect.may or effect.prices or effect.then or _happens(effect.steps)
    if not when and place in ALL_DUEL and is_an_act and "Ready" not in early:
        when = "at Ready"
    if turns and not moment and place in IN_DECK and effect.lasts:
        turns = _span(effect.lasts, repeats=bool(is_an_act))
    elif turns:
        turns = _span(effect.lasts) if place in IN_DECK and effect.lasts else f"in {turns}"
    return _joined(turns and f"{turns},", early, f"{when}," if when else "", late)


def _joined(*openings: str) -> str:
    """Join openings, running two conditions together as `if this and that`."""
    said = ""
    for each in filter(None, openings):
        if each.startswith("if ") and re.search("(^|, )if [^,:]*,$", said) and ", or" not in each:
            said = f"{said[:-1]} and {each.removeprefix('if ')}"
        else:
            said = f"{said} {each}".lstrip()
    return said


def _is_one_attack(moment: Moment | None, place: Place, attacks: bool) -> bool:
    """Return whether a played card's moment plainly belongs to the attack that it is played in."""
    return place in (Place.ATTACK, Place.BLOCK) or (attacks and moment in _OF_ITS_OWN)


def _happens(steps: Sequence[Step]) -> bool:
    return any(step.verb.happens for step in steps)


def _turns(effect: Effect, place: Place) -> str:
    """Return the turns in which a line is in play, as in `each of the first 2 turns`."""
    stay = effect.lasts
    if stay is None or (stay == THE_DUEL and place in ALL_DUEL):
        return ""
    if place in ALL_DUEL:
        return f"each of the first {stay.last + 1} turns" if stay.last else "the first turn"
    if stay == THE_DUEL:
        return "every turn from now on"
    later = "the next turn" if stay.last == 1 else f"each of the next {stay.last} turns"
    if stay.first or effect.moment is Moment.START_OF_TURN:
        return later
    return f"this turn and {_next(stay)}" if stay.last else "this turn"


def _next(stay: Stay) -> str:
    return "the next" if stay.last == 1 else f"the next {stay.last}"


def _span(stay: Stay, *, repeats: bool = False) -> str:
    """Return a duration's words. What `repeats` happens now, and again at each Ready."""
    if stay.first:
        return "at the start of the next turn" if repeats else "next turn"
    if not stay.last:
        return "now" if repeats else "this turn"
    if stay == THE_DUEL:
        return "now and in every later turn" if repeats else "for the rest of the duel"
    if repeats:
        return "now and next turn" if stay.last == 1 else f"now and in each of {_next(stay)} turns"
    return f"for this turn and {_next(stay)}"


def _as_at_ready(words: str) -> str:
    """Make plain that a played card, too, reads the energy with which the turn began."""
    return re.sub(r"(your(?: opponent's)? energy)\b", r"\1 at Ready", words)


def deeds(effect: Effect, place: Place, *, is_led: bool = False) -> str:
    """Return what a line does once its time has come, with any price and any `may`."""
    price = listed(step.verb.describe(step, place) for step in effect.prices)
    clauses = [_clause(effect, step, place) for step in effect.deeds]
    if len(clauses) == 1 and not (is_led or price or effect.may or effect.then):
        return re.sub("^get (?=[+−])", "", clauses[0])
    if place is Place.COMPANION and len(clauses) == 1 and not (price or effect.may):
        clauses = [re.sub("^shoot ", "it shoots ", clauses[0])]
    # After `make your opponent discard 1 card`, a bare `draw 1 card` would be theirs too.
    turns = [bool(_THEY_ACT.match(each)) for each in clauses[:-1]]
    clauses[1:] = [f"{'you ' * any(turns[: at + 1])}{each}" for at, each in enumerate(clauses[1:])]
    words = listed(clauses, most=len(clauses))
    if any(turns) or any("for each" in clause for clause in clauses[:-1]):
        words = f"{', '.join(clauses[:-1])}, and {clauses[-1]}"
    if effect.then:
        several = ("", "both ", "all ")[min(len(clauses), 3) - 1]
        span = _span(effect.then, repeats=_happens(effect.deeds))
        words += f"{',' * bool(several or 'for each' in words)} {several}{span}"
    if effect.may:
        return f"you may {price} to {words}" if price else f"you may {words}"
    return f"{price}, if you can, to {words}" if price else words


def _clause(effect: Effect, step: Step, place: Place) -> str:
    """Return a step's words. In a composed line they are a command, so that any can be joined."""
    verb = step.verb
    command = (step.is_turned and verb.describe_turned) or verb.command
    describe = verb.describe if effect.is_simple else command or verb.describe
    # What a line sets off later is like a card that is played then.
    has_span = effect.then or (effect.lasts and place in IN_DECK and not effect.moment)
    is_later = effect.moment or has_span or effect.may or effect.prices
    is_the_weapons = place is Place.WEAPON and not (effect.moment or effect.then)
    where = Place.GO if is_later and not (verb.happens or is_the_weapons) else place

    def words(sized: Step) -> str:
        clause = describe(sized, where)
        if has_span:
            return clause.removesuffix(" this turn")
        if effect.moment in IN_A_THROW and step.serves_attacker == (effect.moment is Moment.ATTACK):
            return _TAIL.sub("", clause)
        return clause

    def for_each(times: int, variable: Variable) -> str:
        clause = words(step.sized(times))
        core = _TAIL.sub("", clause)
        tail = clause.removeprefix(core)
        return f"{core} for each {unit_words(variable)}{',' * bool(tail)}{tail}"

    match step.formula:
        case None:
            return words(step)
        case Variable(name) if name == step.subject and verb is LOSE:
            return f"lose all {name}"
        case Variable() as each if unit_words(each) and verb not in (SET, SHOOT):
            return for_each(1, each)
        case Arithmetic(int(times), Operator.TIMES, Variable() as each) if (
            times > 1 and unit_words(each) and verb not in (SET, SHOOT)
        ):
            return for_each(times, each)
        case formula if not any(isinstance(term, Variable) for term in terms(formula)):
            return step.worded(words, SPELLING.amount(formula).replace(" + ", "+"))
        case formula:
            size = amount_words(formula)
            return (
                f"{step.worded(words, 'X')} (X is {size if effect.moment else _as_at_ready(size)})"
            )
