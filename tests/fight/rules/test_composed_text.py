"""The sentences of cards composed at random agree with the log, and the log with the engine.

A referee who is given only a card's sentences follows a duel, and says what the card must do.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from random import Random

import pytest

from matrixc.core.diagnostics import has_errors
from matrixc.fight.play import Match
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.choices import Accept, Allocate, Pass, Phase
from matrixc.fight.rules.setup import Setup
from matrixc.fight.sentences import composed
from tests.fight.compiling import compiled
from tests.fight.rules.bench import arena, duelist

ENERGY, TURNS, CARDS = 30, 5, 150

# What cards are made of.
MOMENTS = ("", "at start of turn", "on attack", "on defence", "on hit", "when hit", "on block")
MOMENTS += ("at end of turn",)
GUARDS = ("1d6 is 4 or more", "2d6 is 6 or less", "1d6 is odd", "turn is 3 or more")
GUARDS += ("other's energy is 26 or less", "Rage is 2 or more", "you won the Set")
GUARDS += ("not other is poisoned", "sixes is 1 or more", "hand is 8 or more")
AMOUNTS = ("1", "2", "1d3", "Rage", "2 x Rage", "hits", "sixes", "turn", "other's block dice")
STEPS = ("heal #", "heal other #", "damage other #", "damage self #", "draw #", "draw other #")
STEPS += ("discard other #", "take # cards", "add # to Rage", "take # from Rage", "poison other")
STEPS += ("burn self", "add # to attack", "take # from other's attack", "add # to block")


def invented(seed):
    rng = Random(seed)

    def some(chance, *choices):
        return rng.choice(choices) if rng.random() < chance else ""

    while True:
        steps = [rng.choice(STEPS).replace("#", rng.choice(AMOUNTS)) for _ in range(2)]
        gate = [some(0.5, *(f"if {guard}" for guard in GUARDS)), some(0.25, "may")]
        deeds = some(0.25, "next turn: ", "for 2 turns: ") + ", ".join(steps[: rng.randint(1, 2)])
        price = some(0.25, "use 1 Rage, ", "use 1 energy, ")
        parts = [some(0.15, "for 3 turns"), rng.choice(MOMENTS), ", ".join(filter(None, gate))]
        line = ": ".join(filter(None, [*parts, price + deeds]))
        counter = "Rage: 2 of 4" * ("Rage" in line)
        cards = compiled(f"EQUIPMENT Host\ncosts 1\n{line}\n{counter}")
        if not has_errors(cards.diagnostics):
            host = cards.own.equipment["Host"]
            if not host.effects[0].is_simple:
                return host


# What the referee can read.
OPENINGS = {
    "at the start of": "start",
    "at the end of": "end",
    "after you roll to attack": "attack",
    "after an attack is rolled against you": "defence",
    "if you hit": "hit",
    "when an attack hits you": "struck",
    "if you block every die of a close attack": "block",
}
SENTENCE = re.compile(
    rf"(?:in each of the first (?P<turns>\d) turns, )?(?:(?P<moment>{'|'.join(OPENINGS)})"
    r"(?: each turn| each of the first (?P<every>\d) turns)?(?:,| (?=and)) ?)?(?:at ready, )?"
    r"(?:roll (?P<dice>a die|2d6): on (?P<face>[^,]*), |(?:if|and|from) (?P<test>[^,:]*)[,:] )?"
    r"(?:at ready, )?(?P<may>you may )?(?:spend 1 (?P<price>\w+)(?:, if you can,)? to )?"
    r"(?P<deeds>.*?)(?:,?(?: both)? "
    r"(?P<then>(?:at the start of the |now and )?next turn|for this turn and the next))?\."
)
N = r"(?P<n>\d+|x|1d3)"
DEEDS = {
    rf"regain {N} energy": ("heal", 0),
    rf"let your opponent regain {N} energy": ("heal", 1),
    rf"take {N} hits?": ("damage", 0),
    rf"deal {N} unstoppable hits?": ("damage", 1),
    rf"draw {N} cards?": ("draw", 0),
    rf"let your opponent draw {N} cards?": ("draw", 1),
    rf"make your opponent discard {N} cards? at random": ("discard", 1),
    rf"take {N} cards? at random from your opponent's hand": ("steal", 0),
    rf"gain {N} rage": ("gain", 0),
    rf"lose {N} rage|lose all rage": ("lose", 0),
    "poison your opponent": ("poison", 1),
    "become burned": ("burn", 0),
    rf"(get )?\+{N} attack di\w+": ("attack", 0),
    rf"give your opponent −{N} attack di\w+": ("weaken", 1),
    rf"(get )?\+{N} block di\w+": ("block", 0),
}
SIZE = r"(?: for each (?P<unit>.*?))?,?(?: in contact)?(?: this turn)?(?: \(x is (?P<x>.*)\))?"


@dataclass
class Sheet:
    """What the referee has noted about a fighter."""

    pool: int = ENERGY
    hand: int = 0
    deck: int = 40
    hits: int = 0
    conditions: set = field(default_factory=set)
    dice: Counter = field(default_factory=Counter)
    bonus: Counter = field(default_factory=Counter)


class Referee:
    def __init__(self, sentence, events, answers):
        self.card = SENTENCE.fullmatch(sentence.lower())
        self.moment = OPENINGS.get(self.card["moment"], "ready")
        self.told = [e for e in events if is_the_cards(e) and not isinstance(e, ev.Gained)]
        self.answers, self.sheets = answers, (Sheet(), Sheet())
        self.rage, self.turn, self.later, self.acts = 2, 0, [], 0
        plain = [event for event in events if not is_the_cards(event)]
        for event in plain:
            self.follow(event)
        assert (self.told, self.answers) == ([], [])

    def expect(self, kind, **parts):
        event = self.told.pop(0)
        assert isinstance(event, kind) and {key: getattr(event, key) for key in parts} == parts
        return event

    def follow(self, event):
        sheet = self.sheets[getattr(event, "by", 0)]
        match event:
            case ev.TurnBegan(turn, pools, _, conditions):
                assert pools == tuple(each.pool for each in self.sheets)
                assert list(map(set, conditions)) == [each.conditions for each in self.sheets]
                self.turn, self.ready, self.fought = turn, pools, 0
                for each in self.sheets:
                    each.bonus.clear()
                    each.dice.clear()
            case ev.Drew(by, count):
                sheet.hand, sheet.deck = sheet.hand + count, sheet.deck - count
                if by and self.turn:
                    due = [deeds for turn, deeds in self.later if turn == self.turn]
                    self.comes("start")
                    self.comes("ready")
                    for deeds in due:
                        self.do(deeds)
            case ev.Discarded(_, count):
                sheet.hand -= count
            case ev.Allocated(_, _, attack, block):
                sheet.dice.update(attack=attack, block=block)
            case ev.SetWon(by):
                self.first = by
            case ev.Attacked():
                self.attack(event)
            case ev.PoolFell(_, lost):
                assert lost == min(sheet.hits, sheet.pool)
                sheet.pool, sheet.hits = sheet.pool - lost, 0
            case ev.ConditionRolled(_, condition, _, ended):
                sheet.conditions -= {condition} if ended else set()
                sheet.hits += not ended
        self.fought = getattr(self, "fought", 0) + isinstance(event, ev.Attacked | ev.HeldBack)
        if self.fought == 2 and not any(each.hits for each in self.sheets):
            self.fought = 3
            self.comes("end")

    def attack(self, blow):
        attacker, defender = self.sheets[blow.by], self.sheets[1 - blow.by]
        dice = max(0, attacker.dice["attack"] + attacker.bonus["attack"])
        self.sixes = (blow.block if blow.by else blow.attack).count(6)
        guard, had = defender.bonus["block"], attacker.bonus["attack"]
        if dice:
            self.comes("defence" if blow.by else "attack")
            dice = max(0, dice + attacker.bonus["attack"] - had)
        assert len(blow.attack) == dice
        assert not dice or len(blow.block) == defender.dice["block"] + defender.bonus["block"]
        defender.bonus["block"], attacker.bonus["attack"], self.hits = guard, had, blow.hits
        self.wound(defender, blow.hits)
        if blow.hits:
            self.comes("struck" if blow.by else "hit")
        elif dice and blow.by:
            self.comes("block")

    def wound(self, sheet, hits):
        sheet.hits, sheet.dice["attack"] = sheet.hits + hits, max(0, sheet.dice["attack"] - hits)

    def comes(self, moment):
        card, me = self.card, self.sheets[0]
        if moment != self.moment or self.turn > int(card["turns"] or card["every"] or TURNS):
            return
        purse = {None: 1, "rage": self.rage, "energy": me.pool - me.hits - 1}[card["price"]]
        if not (self.holds() and purse > 0):
            return
        clauses = re.split(",? and ", card["deeds"])
        if card["may"] and not (any(self.read(c)[2] for c in clauses) and self.answers.pop(0)):
            return
        if card["price"] == "rage":
            self.count(-1)
        elif card["price"]:
            me.pool -= 1
            self.expect(ev.Did, by=0)
        self.acts += 1
        if not card["then"]:
            self.do(map(self.read, clauses))
            return
        deeds = list(map(self.read, clauses))
        self.later.append((self.turn + 1, deeds))
        self.do(deeds if card["then"].startswith(("now", "for")) else ())

    def holds(self):
        me, other = self.sheets
        if dice := self.card["dice"]:
            total = self.expect(ev.Threw, dice=dice.replace("a die", "1d6")).total
            faces = {"4 or more": total >= 4, "6 or less": total <= 6, "an odd number": total % 2}
            return faces[self.card["face"]]
        return {
            None: lambda: True,
            "turn 3 on": lambda: self.turn >= 3,
            "your opponent's energy is 26 or less": lambda: other.pool <= 26,
            "your opponent's energy at ready is 26 or less": lambda: self.ready[1] <= 26,
            "your opponent's energy is 26 or less at ready": lambda: self.ready[1] <= 26,
            "rage is 2 or more": lambda: self.rage >= 2,
            "rage is 2 or more at ready": lambda: self.rage >= 2,
            "you won the set": lambda: self.first == 0,
            "your opponent is not poisoned": lambda: "poison" not in other.conditions,
            "your opponent is not poisoned at ready": lambda: "poison" not in other.conditions,
            "you rolled 1 or more sixes": lambda: self.sixes,
            "you hold 8 or more cards": lambda: me.hand >= 8,
            "you hold 8 or more cards at ready": lambda: me.hand >= 8,
        }[self.card["test"]]()

    def read(self, clause):
        """Return a clause's deed, whom it falls on, and its size, unless a die is to give that."""
        clause = clause.removeprefix("you ")
        matches = {re.fullmatch(f"(?:{words}){SIZE}", clause): d for words, d in DEEDS.items()}
        ((found, (deed, seat)),) = [pair for pair in matches.items() if pair[0]]
        size = found.groupdict().get("n") or (self.rage if deed == "lose" else 1)
        if size == "1d3":
            return deed, seat, size
        factor = {
            None: lambda: 1,
            "rage": lambda: self.rage,
            "hit": lambda: self.hits,
            "6 you rolled": lambda: self.sixes,
            "the turn's number": lambda: self.turn,
            "die your opponent put in block": lambda: self.sheets[1].dice["block"],
        }[found["unit"] or found["x"]]()
        return deed, seat, factor * (1 if size == "x" else int(size))

    def count(self, change):
        was, self.rage = self.rage, max(0, min(4, self.rage + change))
        if self.rage != was:
            self.expect(ev.Counted, change=self.rage - was, value=self.rage)

    def do(self, deeds):
        for deed, seat, size in deeds:
            if number := self.expect(ev.Threw, dice="1d3").total if size == "1d3" else size:
                self.do_one(deed, seat, number)

    def do_one(self, deed, seat, size):
        sheet, other = self.sheets[seat], self.sheets[1 - seat]
        match deed:
            case "heal" if size := min(size, ENERGY - sheet.pool):
                sheet.pool += self.expect(ev.Healed, by=seat, dice=size).dice
            case "damage":
                self.wound(sheet, self.expect(ev.Damaged, by=seat, dice=size).dice)
            case "draw":
                drawn = self.expect(ev.DrewExtra, by=seat, count=min(size, sheet.deck)).count
                sheet.hand, sheet.deck = sheet.hand + drawn, sheet.deck - drawn
            case "discard":
                sheet.hand -= self.expect(ev.LostCards, by=seat, count=min(size, sheet.hand)).count
            case "steal" if size := min(size, other.hand):
                assert self.expect(ev.Did, by=seat).effect.step.amount == size
                sheet.hand, other.hand = sheet.hand + size, other.hand - size
            case "gain" | "lose":
                self.count(size if deed == "gain" else -size)
            case "poison" | "burn" if deed not in sheet.conditions:
                sheet.conditions.add(self.expect(ev.Afflicted, by=seat, condition=deed).condition)
            case "attack" | "block":
                sheet.bonus[deed] += size
            case "weaken":
                sheet.bonus["attack"] -= size


def is_the_cards(event):
    return getattr(event, "source", "") == "Host"


def play(host, seed):
    """Return a duel's events up to its last turn, the answers that were given, and its state."""
    rng, answers, seen = Random(seed), [], []
    pair = duelist(host, energy=ENERGY), duelist(name="Bob", energy=ENERGY)

    def listen(state, event):
        if isinstance(event, ev.TurnBegan) and not state.results:
            seen[:] = len(match.events), len(answers), state.copy()

    match = None
    match = Match(Setup(pair, arena("A A B B"), True), seed, listener=listen)
    while match.state.turn <= TURNS and min(f.pool - f.hits for f in match.state.fighters) > 9:
        options = match.state.options
        if match.state.phase is Phase.ALLOCATE:
            choice = Allocate(0, rng.randint(2, 5), rng.randint(1, 4))
        elif match.state.phase is Phase.MAY:
            choice = rng.choice([options[0], options[0], Pass()])
            answers.append(isinstance(choice, Accept))
        else:
            is_first = match.state.phase is Phase.START and not match.state.to_choose
            choice = options[-1 if is_first else 0]
        match.choose(choice)
    return match.events[: seen[0]], answers[: seen[1]], seen[2]


def is_beyond_the_referee(host):
    """The log shows a throw only as it ends up, so the sixes that began it cannot be seen."""
    line = str(host.effects[0])
    changes_the_throw = re.search(r"(on attack|on defence).*(attack|block(?! dice))", line)
    return changes_the_throw and "sixes" in line


@pytest.mark.parametrize("seeds", [range(first, CARDS, 3) for first in range(3)], ids=str)
def test_a_card_does_what_its_sentence_says(seeds):
    acted = 0
    for seed in seeds:
        host = invented(seed)
        if is_beyond_the_referee(host):
            continue
        sentence = next(composed(host.effects, host.place)).words
        events, answers, state = play(host, seed)
        try:
            referee = Referee(sentence, events, answers)
            assert [each.hand for each in referee.sheets] == [f.hand_size for f in state.fighters]
        except Exception as error:
            error.add_note(f"card {seed}: {host.effects[0]}\n{sentence}")
            raise
        acted += referee.acts > 0
    assert acted > 0.7 * len(seeds)
