"""Parses one clause of a composed line: a duration, a moment, a guard or a step."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, NamedTuple

from lark import Token, Transformer, Tree

from matrixc.core.amounts import read_number, read_throw, with_amounts
from matrixc.core.grammar import Grammar, ParseFailure
from matrixc.core.names import name_key, nearest
from matrixc.core.prose import listed, shortened, singular
from matrixc.core.rule import Amount, Arithmetic, Fact, Guard, Not, Operator, Test, Variable, Who
from matrixc.fight import quantities as q
from matrixc.fight.effects import NEXT_TURN, THE_DUEL, Box, Condition, Moment, Stay, Step
from matrixc.fight.parse.lines import try_line
from matrixc.fight.phrases import unit_words
from matrixc.fight.syntax import EffectLine, Item
from matrixc.fight.verbs.table import VERBS

Counters = Mapping[str, str]
"""The counters of a card as they are declared, by `counter_key`."""

TRIGGERS = listed((f"`{moment}`" for moment in Moment), most=len(Moment))
CONDITIONS = (
    "a condition is like `distance is 1`, `1d6 is 4 or more`, `other is burned`, "
    "`you are on Lava` or `you won the Set`"
)
_LONGEST = 200
_MOMENTS = {
    "ON_HIT": Moment.HIT,
    "ON_BLOCK": Moment.BLOCK,
    "AT_END": Moment.END_OF_TURN,
    "ON_ENTER": Moment.ENTER,
    "AT_START": Moment.START_OF_TURN,
    "ON_ATTACK": Moment.ATTACK,
    "ON_DEFENCE": Moment.DEFENCE,
    "WHEN_HIT": Moment.STRUCK,
    "ON_CONTACT": Moment.CONTACT,
    "KNOCKED_OUT": Moment.KNOCKED_OUT,
}
_SUBJECTS: dict[str, str] = {each.name: each for each in (*Box, *Condition)}
# A shot is counted in dice, so there that word is no throw.
_DICE_OF_A_SHOT = re.compile(r"(?i)(?<=^shoot )(.*(?<!move)(?<!attack)(?<!block)) dic?e$")
_FOR_EACH = re.compile(r"(?i)(.+?) (?:for each|for every|per) (?!duel|turn|roll|attack)(.+)")


class ClauseError(Exception):
    """A fault in a composed line. `offset` is how far it could be read, and `extent` its clause."""

    def __init__(self, message: str, hint: str, offset: int | None = None) -> None:
        self.message, self.hint, self.offset = message, hint, offset
        self.extent = (0, 0)


class Gate(NamedTuple):
    guard: Guard = ()
    may: bool = False
    otherwise: bool = False


Part = Stay | Moment | Gate | Step


@cache
def clause_parser() -> Grammar:
    return Grammar("fight_clause", ["clause"])


@lru_cache(maxsize=4096)
def parse_clause(clause: str) -> Tree[Token] | ParseFailure:
    text = _DICE_OF_A_SHOT.sub(r"\1", clause)
    parsed: Tree[Token] | ParseFailure = clause_parser().parse(text, "clause")
    return parsed


def counter_key(name: str) -> str:
    return name_key(singular(name))


def read_clause(clause: str, counters: Counters) -> list[Part]:
    """Return the parts that a clause gives, or raise `ClauseError`."""
    if len(clause) > _LONGEST:
        raise ClauseError("this is too long", f"keep each part of a line to {_LONGEST} letters", 0)
    item = try_line(clause)
    if isinstance(item, Item) and isinstance(first := item.statement, EffectLine):
        effects = [first.effect, *(each.effect for each in item.more)]
        if not first.hex and all(effect.is_bare for effect in effects):
            return [effect.step for effect in effects]
    if found := _FOR_EACH.fullmatch(clause):
        return [_for_each(read_clause(found[1], counters), _unit(found[2], counters))]
    tree = parse_clause(clause)
    if isinstance(tree, ParseFailure):
        raise _unreadable(clause, tree)
    tokens = _tokens(tree)
    if tree.data == "moment":
        return [_MOMENTS[kind] for kind in tokens]
    if tree.data == "stay":
        return [_stay(tokens)]
    built = [_built(each, counters) for each in tree.children if isinstance(each, Tree)]
    if tree.data == "gate":
        return [Gate(built[0] if built else (), "MAY" in tokens, "OTHERWISE" in tokens)]
    return [_step(tree, built, counters)]


def _for_each(parts: list[Part], unit: Variable) -> Step:
    match parts:
        case [Step(formula=None) as step] if step.verb.is_sized:
            times = abs(step.amount)
            return step.of(unit if times == 1 else Arithmetic(times, Operator.TIMES, unit))
    hint = "it follows one effect with a plain number, as in `heal 1 for each hit`"
    raise ClauseError("`for each` cannot multiply this", hint)


def _unit(words: str, counters: Counters) -> Variable:
    """Return the amount that a card's sentence would name so, with or without `you` and `your`."""

    def key(text: str) -> str:
        return name_key(re.sub(r"(?i)\b(you|your|rolled)\b", "", text).replace("six", "6"))

    amounts = [Variable(name, who) for name in q.QUANTITIES for who in Who]
    known = [each for each in amounts if key(unit_words(each)) == key(words) != ""]
    return known[0] if known else Variable(_counter(words, counters))


def _unreadable(clause: str, failure: ParseFailure) -> ClauseError:
    rest = clause[failure.offset :].split()
    message = f"`{shortened(rest[0])}` cannot come here" if rest else "this stops too soon"
    opening = clause.split()[0].casefold()
    samples = [each.step for verb in VERBS.values() for each in verb.samples(1)]
    forms = [*Moment, "for 3 turns", NEXT_TURN, THE_DUEL, *samples]
    alike = [f"`{form}`" for form in forms if str(form).split()[0] == opening]
    if guess := nearest(clause, map(str, forms)):
        hint = f"did you mean `{guess}`?"
    elif opening in ("if", "when", "while"):
        hint = f"{CONDITIONS}; the triggers are {TRIGGERS}"
    elif opening in ("on", "at", "after", "whenever", "each", "every"):
        hint = f"the triggers are {TRIGGERS}"
    elif alike:
        hint = f"write it like {listed(alike[:4], 'or')}"
    else:
        hint = "an effect goes here, such as `+1 attack`, `heal 1d3` or `poison other`"
    return ClauseError(message, hint, failure.offset)


def _tokens(tree: Tree[Token]) -> dict[str, str]:
    return {each.type: str(each) for each in tree.children if isinstance(each, Token)}


def _stay(tokens: Mapping[str, str]) -> Stay:
    if "FOR_TURNS" not in tokens:
        return NEXT_TURN if "NEXT_TURN" in tokens else THE_DUEL
    if turns := read_number(tokens["FOR_TURNS"].split()[1]):
        return Stay(0, turns - 1)
    raise ClauseError("this would last no time at all", "use 1 turn or more")


class _Builder(Transformer[Token, Any]):
    def __init__(self, counters: Counters) -> None:
        super().__init__()
        self._counters = counters

    def size(self, parts: list[Amount]) -> Amount:
        return parts[0]

    def name(self, words: list[Token]) -> str:
        return " ".join(words)

    def variable(self, parts: list[Token | str]) -> Amount:
        if not isinstance(parts[-1], Token):
            return Variable(self._counters[counter_key(parts[-1])])
        name = q.HITS if parts[-1].type == "HITS" else " ".join(parts[-1].lower().split())
        is_others = len(parts) > 1 and q.QUANTITIES[name].is_a_fighters
        return Variable(name, Who.OTHER if is_others else Who.SELF)

    def fact(self, parts: list[Token | str]) -> Test:
        kinds = [each.type if isinstance(each, Token) else "" for each in parts]
        who = Who.SELF if parts[0].lower().split()[0] == "you" else Who.OTHER
        if kinds[0] == "WON_SET":
            return Fact(q.WON_SET, "", who)
        fact = Fact(q.STANDS_ON, parts[-1], who)
        if kinds[-1]:
            fact = Fact(q.SUFFERS, Condition[kinds[-1]].adjective, who)
        return Not(fact) if "NOT" in kinds else fact


def _built(tree: Tree[Token], counters: Counters) -> Any:
    for variable in tree.find_data("variable"):
        if isinstance(name := variable.children[-1], Tree):
            _counter(" ".join(map(str, name.children)), counters)
    return with_amounts(_Builder(counters)).transform(tree)


def _counter(name: str, counters: Counters) -> str:
    if found := counters.get(counter_key(name)):
        return found
    hint = f"give the card a line like `{shortened(name)}: 0 of 3`"
    if guess := nearest(name, [*counters.values(), *q.QUANTITIES]):
        hint = f"did you mean `{guess}`?"
    elif name[0].islower():
        amounts = listed((f"`{each}`" for each in q.QUANTITIES), most=len(q.QUANTITIES))
        hint = f"the amounts are {amounts}; for a counter, {hint}"
    raise ClauseError(f"`{shortened(name)}` is not an amount, or a counter of this card", hint)


def _step(tree: Tree[Token], built: list[Any], counters: Counters) -> Step:
    tokens, name = _tokens(tree), str(tree.data)
    is_less = bool({"TAKE", "LOSE"} & tokens.keys()) or tokens.get("SIGNED", "+")[0] != "+"
    named = [who for who in Who if {who.name, f"{who.name}S"} & tokens.keys()]
    if name == "reroll" and Who.OTHER in named:
        name, named = "force_reroll", []
    verb = VERBS["lose" if name == "gain" and is_less else name]
    subjects = [_counter(each, counters) for each in built if isinstance(each, str)]
    subjects += [_SUBJECTS[kind] for kind in tokens if kind in _SUBJECTS]
    if verb.is_price:
        subjects.append(q.ENERGY if "ENERGY" in tokens else q.CARDS)
    if words := " ".join(tokens.get("REST", "").split()):
        subjects.append(q.COMBAT_ZONE if re.fullmatch("(?i)(the )?combat zones?", words) else words)
    sign = -1 if is_less and verb.is_signed else 1
    step = Step(verb, sign, (*subjects, verb.subject)[0], (*named, verb.who)[0])
    if faces := [int(t[0]) for t in tree.children if isinstance(t, Token) and t.type == "FACE"]:
        return replace(step, lowest=faces[0], limit=faces[1])
    if "FACES" in tokens:
        step = replace(step, lowest=int(re.findall("[1-6]", tokens["FACES"])[0]))
    if "ALL" in tokens and not is_less:
        raise ClauseError("`all` cannot be gained", f"write `set {step.subject} to 3`")
    sizes: list[Amount] = [each for each in built if not isinstance(each, str)]
    sizes += [int(tokens[kind].lstrip("+-−–")) for kind in ("NUMBER", "SIGNED") if kind in tokens]
    sizes += [read_throw(tokens["ROLLED"])] if "ROLLED" in tokens else []
    sizes += [Variable(step.subject)] if "ALL" in tokens else []
    return step.of(sizes[0]) if sizes else step
