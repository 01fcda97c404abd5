"""A card's printed sentences, the log and the engine agree.

Each card is played for a turn. What should happen is worked out from its sentences alone.
"""

import re
from collections import Counter
from itertools import product
from random import Random

import pytest

from matrixc.core.rule import Who
from matrixc.fight import effects as fx
from matrixc.fight.arena import Arena, Terrain
from matrixc.fight.effects import Box, Condition, Place
from matrixc.fight.fit import places_for
from matrixc.fight.narrate import narrate
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.choices import Allocate, MoveTo, Pass, Phase, Play, Prepare, Strike
from matrixc.fight.rules.ready import start_turn
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.state import Game, RandomChance
from matrixc.fight.rules.step import advance, run_to_choice, start
from matrixc.fight.sentences import composed
from matrixc.fight.tables import Action, Companion, Deck, Duelist, Equipment, Warrior, Weapon
from matrixc.fight.verbs.instants import INFLICT
from matrixc.fight.verbs.standing import (
    BLOCKED,
    BONUS,
    RANGE,
    RULE,
    SHOOT,
    USES,
)
from tests.fight.compiling import compiled, every_effect
from tests.fight.rules.bench import on_hit

SLING = (BONUS(Box.ATTACK, 4), RANGE(9))
SPARE = Action("Spare", Place.SET)
POOL, MOVE, ATTACK, BLOCK = 20, 3, 6, 6
NAMES = ("Ann", "Bob")
ADJECTIVES = {condition.adjective: condition for condition in Condition}
MOMENTS = {
    "if it hits, ": "hit",
    "if you hit, ": "hit",
    "if you block every die of a close attack, ": "block",
    "if you hit this turn, ": "hit",
    "if you block every die of a close attack this turn, ": "block",
    "at the end of this turn, ": "end",
    "at the end of each turn, ": "end",
    "when you step or are pushed here, ": "enter",
    "when you step or are pushed anywhere, ": "enter",
}
# What an instant's sentence promises: the log's words, and whether they are about the opponent.
INSTANTS = {
    r"regain (\d+) energy": (r"regains {} di", False),
    r"you are no longer (\w+)": (r"is no longer {}", False),
    r"you are (\w+)": (r"is {} by", False),
    r"your opponent is (\w+)": (r"is {} by", True),
    r"you take (\d+) hits?": (r"takes {} hit", False),
    r"your opponent takes (\d+) hits? that nothing can stop": (r"takes {} hit", True),
    r"push your opponent (\d+) hexe?s? straight back(?:; the attack is still rolled)?": (
        r"(is|cannot be) pushed",
        True,
    ),
    r"pull your opponent (\d+) hexe?s? straight towards you": (r"(is|cannot be) pulled", True),
    r"draw (\d+) cards?": (r"draws {} card", False),
    r"you discard (\d+) cards? at random": (r"discards {} card", False),
    r"your opponent discards (\d+) cards? at random": (r"discards {} card", True),
}
BONUS_SENTENCE = r"(\+|−|your opponent gains |your opponent loses )(\d+) (\w+) di(?:e|ce)(.*)"


SHOT = r"shoots? at (?:your opponent|an opponent within (\d+) hexes) with (\d+) di\w+"


class Turn:
    """One turn of Ann, who has the card, against Bob. On ground, both are its owners."""

    def __init__(self, name, place, effects, apart, seed):
        self.name, self.place, self.kept, self.apart = name, place, set(), apart
        self.owners = (0, 1) if place in (Place.HEX, Place.ARENA) else (0,)
        printed = (words.lower().removesuffix(".") for _, words in composed(effects, place))
        self.lines = [line for line in map(self._judged, printed) if line]
        card, setup = self._setup(effects)
        chance = RandomChance(Random(seed))
        state, _ = start(setup, chance)
        self.events, self.reaches = [], []
        self.setup, self.after = setup, None

        def tell(event):
            if self.after is None and isinstance(event, ev.TurnBegan):
                self.after = state.copy()
            elif self.after is None:
                self.events.append(event)

        game = Game(state, chance, tell)
        cured = [ADJECTIVES[found[1]] for found in self.saying(r".*no longer (\w+)")]
        for seat, fighter in enumerate(state.fighters):
            fighter.hex, fighter.pool, fighter.ready_pool = 15 + seat * apart, POOL, POOL
            fighter.hand, fighter.deck = (SPARE,) * 3, (SPARE,) * 9
            fighter.conditions = tuple(cured) if seat in self.owners else ()
            fighter.recovers_from = 1
        state.fighters[0].hand += (card,) if card else ()
        self.before, state.turn = state.copy(), 1
        if setup.composes:
            start_turn(game)
        state.enter(Phase.PREPARE)
        run_to_choice(game)
        while state.turn == 1:
            advance(game, self._choice(state, card))

    def _judged(self, line):
        found = re.fullmatch(r"if your energy at ready is (\d+) or (less|more): (.*)", line)
        if not found:
            return line
        holds = int(found[1]) >= POOL if found[2] == "less" else int(found[1]) <= POOL
        return found[3] if holds else None

    def _setup(self, effects):
        def at(place):
            return tuple(effects) if self.place is place else ()

        card = Action(self.name, self.place, effects) if self.place in fx.TIMINGS else None
        card = Companion(self.name, effects) if self.place is Place.COMPANION else card
        feared = [ADJECTIVES[found[1]] for found in self.saying(r"you cannot become (\w+).*")]
        sling = Weapon("Sling", 0, (*SLING, *(on_hit(INFLICT(c, Who.OTHER)) for c in feared)))
        weapon = Weapon(self.name, 0, effects) if at(Place.WEAPON) else Weapon("Sling", 0, SLING)
        gear = (Equipment(self.name, 0, effects),) if at(Place.EQUIPMENT) else ()
        deck, warrior = (
            Deck("Deck", ((40, SPARE),)),
            Warrior(self.name, 30, effects=at(Place.WARRIOR)),
        )
        pair = (
            Duelist("Ann", warrior, (weapon,), gear, deck),
            Duelist("Bob", Warrior("W", 30), (sling,), (), deck),
        )
        row = f"A A{' .' * 30} B B"
        arena = Arena(self.name, (row,), (Terrain(".", at(Place.HEX)),), at(Place.ARENA))
        return card, Setup(pair, arena, advanced=True)

    def _choice(self, state, card):
        seat, options = state.to_choose, state.options
        here = state.fighters[seat].hex
        if state.phase is Phase.MOVE:
            self.reaches.append((seat, len(self.events), max(abs(o.hex - here) for o in options)))
            steps = any("when you step" in line for line in self.lines)
            return MoveTo(here + (2 * seat - 1) * steps)
        wanted = [Allocate(MOVE, ATTACK, BLOCK), Play(card), Prepare((card,)), Prepare()]
        wanted += [*map(Strike, state.setup.weapons[seat]), Pass()]
        return next(choice for choice in wanted if choice in options)

    def saying(self, pattern):
        return [found for line in self.lines if (found := re.fullmatch(pattern, line))]

    def told(self, kind, before=None):
        return [(at, e) for at, e in enumerate(self.events[:before]) if isinstance(e, kind)]

    def is_paralyzed(self, seat, at):
        changes = [e for _, e in self.told(ev.Afflicted | ev.Cured, at) if e.by == seat]
        changes = [e for e in changes if e.condition is Condition.PARALYSIS]
        if changes:
            return isinstance(changes[-1], ev.Afflicted)
        return self.before.fighters[seat].paralyzed

    def is_in_play(self, at):
        if self.place in (*fx.TIMINGS, Place.COMPANION):
            return bool(self.told(ev.Played, at))
        return len(self.owners) == 2 or not self.is_paralyzed(0, at)

    def extra(self, seat, box, at, ranged=False, using=None):
        """The dice that the sentences add to a roll or a move."""
        total = 0
        for found in self.saying(BONUS_SENTENCE) if self.is_in_play(at) else ():
            sign, dice, word, when = found.groups()
            applies = word == box and (1 - seat if "opponent" in sign else seat) in self.owners
            if "in contact" in when and ranged:
                applies = False
            if applies and ("when you use it" not in when or using == self.name):
                total += int(dice) * (1 if sign in ("+", "your opponent gains ") else -1)
                self.kept.add(found[0])
        return total

    def check_dice(self):
        for seat, at, reach in self.reaches:
            assert reach == MOVE + self.extra(seat, "move", at)
        spent, lost = Counter(), Counter()
        for at, event in enumerate(self.events):
            if isinstance(event, ev.Damaged):
                lost[event.by] += event.dice
            if not isinstance(event, ev.Attacked):
                continue
            by, other, using = event.by, 1 - event.by, event.using and event.using.name
            dice = (4 if using == "Sling" else 0) + (0 if event.ranged else ATTACK - lost[by])
            if isinstance(event.using, Companion):
                (shot,) = self.saying(SHOT)
                dice += int(shot[2])
                assert self.apart <= int(shot[1] or 99)
                self.kept.add(shot[0])
            dice += self.extra(by, "attack", at, event.ranged, using)
            if not event.ranged and (self.is_paralyzed(by, at) or lost[by] >= ATTACK):
                dice = 0
            assert len(event.attack) == max(0, dice)
            guard = BLOCK - spent[other] + self.extra(other, "block", at, event.ranged)
            guard *= bool(event.attack) and not self.is_paralyzed(other, at)
            assert len(event.block) == max(0, guard)
            spent[other] += event.ranged * (len(event.attack) - event.hits)
            lost[other] += 0 if event.ranged else self.landed(at)

    def landed(self, at):
        """The hits of the attack at this place in the log, less those that were saved."""
        end = next((later for later, _ in self.told(ev.Attacked) if later > at), None)
        return self.events[at].hits - sum(e.saved for n, e in self.told(ev.Saved, end) if n > at)

    def comes(self, moment, seat):
        attacks = self.told(ev.Attacked)
        if moment == "hit":
            is_own = bool(self.saying(SHOT))
            return any(
                e.by == seat and self.landed(at) and self.is_in_play(at)
                for at, e in attacks
                if isinstance(e.using, Companion) == is_own
                and (self.place is not Place.WEAPON or e.using)
            )
        if moment == "block":
            met = [e for at, e in attacks if e.by != seat and self.is_in_play(at)]
            return any(e.attack and not (e.hits or e.ranged) for e in met)
        if moment == "enter":
            return any(e.by == seat for _, e in self.told(ev.Moved))
        return (moment == "end" and self.place in fx.ALL_DUEL) or self.is_in_play(None)

    def check_instants(self):
        story = [line.text for event in self.events for line in narrate(self.setup, event)]
        for line, seat, (pattern, (words, other)) in product(
            self.lines, self.owners, INSTANTS.items()
        ):
            opening = next((each for each in MOMENTS if line.startswith(each)), "")
            if found := re.fullmatch(pattern, line.removeprefix(opening)):
                said = rf"{NAMES[seat ^ other]} .*{words.format(found[1])}.*{re.escape(self.name)}"
                is_told = any(re.match(said, text) for text in story)
                assert is_told == self.comes(MOMENTS.get(opening), seat), (line, story)
                self.kept |= {line} if is_told else set()
                for _, shove in self.told(ev.Shoved) if "straight" in line else ():
                    start, end = (
                        self.setup.arena.hex_labelled[h] for h in (shove.start, shove.hex)
                    )
                    room = start - self.before.fighters[0].hex - 1 if "pull" in line else 99
                    assert abs(end - start) == min(int(found[1]), room)
                    assert end == start or (end > start) == ("push" in line)

    def check_the_rest(self):
        attacks = self.told(ev.Attacked)
        for found in self.saying(
            r"after blocking, roll a die (?:for one|each for up to (\d+)) hits?: \D*(\d)?.*"
        ):
            met = [
                e for at, e in attacks if 1 - e.by in self.owners and e.hits and self.is_in_play(at)
            ]
            for attack, (_, save) in zip(met, self.told(ev.Saved), strict=True):
                assert len(save.rolls) == min(attack.hits, int(found[1] or 1))
                assert save.saved == sum(roll >= int(found[2] or 1) for roll in save.rolls)
                self.kept.add(found[0])
        for found in self.saying(r"you may reroll (?:up to (\d+) of )?your lowest (\w+) di(.*)"):
            for at, reroll in self.told(ev.Rerolled):
                attack = next(e for later, e in attacks if later > at)
                assert reroll.by in self.owners and reroll.box == found[2]
                assert len(reroll.before) <= int(found[1] or 1)
                assert not Counter(reroll.after) - Counter(getattr(attack, found[2]))
                assert not (attack.ranged and "in contact" in found[3])
                self.kept.add(found[0])
        for found in self.saying(r"you cannot become (\w+).*"):
            caught = [at for at, e in self.told(ev.Afflicted) if e.by == 0]
            assert not any(map(self.is_in_play, caught))
            self.kept |= {found[0]} if self.told(ev.Resisted) else set()
        for found in self.saying(r"shoots up to (\d+) hex\w*"):
            shot = any(e.ranged and e.using.name == self.name for _, e in attacks)
            apart = self.before.fighters[1].hex - self.before.fighters[0].hex
            if not self.told(ev.Shoved):
                assert shot == (1 + (self.place is Place.WEAPON) <= apart <= int(found[1]))
            self.kept |= {found[0]} if shot else set()
        for found in self.saying("you win the set"):
            assert self.told(ev.SetWon)[0][1] == ev.SetWon(0, "card") or len(self.owners) == 2
            self.kept.add(found[0])
        for found in self.saying(r"(\d+) uses? in each duel"):
            for _, use in self.told(ev.Used):
                assert use.left == int(found[1]) - 1
                self.kept.add(found[0])

    def check_the_log(self):
        """Replaying the log gives the engine's pools, hexes, conditions and hands."""
        for seat, (was, now) in enumerate(
            zip(self.before.fighters, self.after.fighters, strict=True)
        ):
            pool, at, held, hand = was.pool, was.hex, set(was.conditions), len(was.hand)
            for n, event in enumerate(self.events):
                match event if getattr(event, "by", None) == seat else None:
                    case ev.Healed() | ev.Damaged():
                        pool += event.dice if isinstance(event, ev.Healed) else -event.dice
                    case ev.Moved() | ev.Shoved():
                        at = self.setup.arena.hex_labelled[event.hex]
                    case ev.Afflicted():
                        held.add(event.condition)
                    case ev.Cured() | ev.ConditionRolled(ended=True):
                        held.remove(event.condition)
                    case ev.ConditionRolled():
                        pool -= event.condition is not Condition.PARALYSIS
                    case ev.DrewExtra() | ev.LostCards():
                        hand += event.count if isinstance(event, ev.DrewExtra) else -event.count
                    case (
                        ev.Prepared()
                        | ev.Played(card=Companion() | Action(timing=Place.SET | Place.GO))
                    ):
                        hand -= 1
                    case None if isinstance(event, ev.Attacked):
                        pool -= self.landed(n)
            assert (pool, at, held, hand) == (now.pool, now.hex, {*now.conditions}, len(now.hand))


def check(name, place, effects):
    """Play the card at several distances, until each sentence has been seen to come true."""
    kept = set()
    for seed in range(40):
        for apart in (1, 2, 3):
            turn = Turn(name, place, effects, apart, 3 * seed + apart)
            turn.check_dice()
            turn.check_instants()
            turn.check_the_rest()
            turn.check_the_log()
            kept |= turn.kept
        if kept >= set(turn.lines):
            return
    pytest.fail(f"never happened on {name} ({place}): {set(turn.lines) - kept}")


STARTER = compiled().catalogue
CARDS = [
    card
    for shelf in (
        STARTER.warriors,
        STARTER.weapons,
        STARTER.equipment,
        STARTER.actions,
        STARTER.companions,
    )
    for card in shelf.values()
]


@pytest.mark.parametrize("card", CARDS, ids=lambda card: card.name)
def test_a_starter_card_does_what_it_says(card):
    check(card.name, card.place, tuple(e for e in card.effects if e.verb is not RULE))


@pytest.mark.parametrize("place", Place)
def test_every_effect_does_what_it_says(place):
    for effect in every_effect():
        if place not in places_for(effect) or effect.verb in (RULE, BLOCKED):
            continue
        # Some effects need another to have anything to work on.
        inner, company = effect.unguarded, ()
        if place in fx.AT_GO and (inner.verb is RANGE or inner.moment is fx.Moment.HIT):
            company = (SHOOT(7),)
        elif inner.verb in (RANGE, USES):
            company = (BONUS(Box.ATTACK, 3),)
        effects = [effect]
        if effect.guard:
            effects = [inner.if_energy(POOL + step, effect.threshold[1]) for step in (-1, 0, 1)]
        for each in effects:
            check("Host", place, (each, *company))
