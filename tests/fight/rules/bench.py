"""A duel set up by hand, with scripted dice, for testing one rule at a time."""

from matrixc.fight.arena import Arena, Terrain
from matrixc.fight.effects import Moment, Place
from matrixc.fight.rules.choices import Allocate, MoveTo, Pass, Phase, Play, Prepare, Strike
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.state import Game
from matrixc.fight.rules.step import run_to_choice, start, step
from matrixc.fight.tables import Action, Companion, Deck, Duelist, Equipment, Warrior, Weapon
from matrixc.fight.verbs.standing import BLOCKED

ROWS = (
    "   A A A A",
    "  . . . . .",
    " . . . . . .",
    ". . . . . . .",
    " . . . . . .",
    "  . . . . .",
    "   B B B B",
)
PLAIN = Arena("Plain", ROWS)
FILLER = Action("Filler", Place.BLOCK)


def arena(*rows, effects=(), **terrain):
    kinds = [Terrain(symbol, tuple(rules)) for symbol, rules in terrain.items()]
    return Arena("Pit", rows or ROWS, (Terrain("#", (BLOCKED(),)), *kinds), tuple(effects))


def action(timing, *effects):
    return Action(f"{timing} card", Place(timing), effects)


def companion(*effects):
    return Companion("Hawk", effects)


def weapon(*effects, name="Sword"):
    return Weapon(name, 1, effects)


def equipment(*effects):
    return Equipment("Armor", 1, effects)


def on_hit(effect):
    return effect.at(Moment.HIT)


def on_block(effect):
    return effect.at(Moment.BLOCK)


def at_end(effect):
    return effect.at(Moment.END_OF_TURN)


def duelist(*gear, name="Ann", energy=12, deck=((40, FILLER),)):
    return Duelist(
        name,
        Warrior("Warrior", energy, 3, 3),
        tuple(card for card in gear if isinstance(card, Weapon)),
        tuple(card for card in gear if isinstance(card, Equipment)),
        Deck("Deck", tuple(deck)),
    )


class Script:
    """Dice that show what they are told to. Asking for any others fails the test."""

    def __init__(self):
        self.throws, self.coins, self.shuffles = [], [], 0

    def roll(self, dice):
        if dice == 0:
            return ()
        throw = tuple(map(int, self.throws.pop(0)))
        assert len(throw) == dice, f"{dice} dice were rolled, not {throw}"
        return throw

    def coin(self, contenders):
        return self.coins.pop(0)

    def shuffle(self, cards):
        self.shuffles += 1


class Bench:
    """Turn 1, with the fighters on `at`, holding `hands`, and with nothing left to draw."""

    def __init__(self, at=("d3", "d4"), hands=None, gear=None, pools=None, arena=PLAIN, **rules):
        advanced = rules.pop("advanced", bool(hands or gear))
        first, second = gear or ((), ())
        # The rules look a composed card up in the deck lists.
        held = [c for hand in hands or () for c in hand if any(e.is_composed for e in c.effects)]
        deck = [(40 - len(held), FILLER), *((1, card) for card in held)]
        pair = duelist(*first, deck=deck), duelist(*second, name="Bob", deck=deck)
        self.setup = Setup(pair, arena, advanced, **rules)
        self.dice = Script()
        self.state, self.events = start(self.setup, self.dice)
        while self.state.phase is Phase.START:
            self.choose(self.state.options[0])
        for seat, fighter in enumerate(self.state.fighters):
            fighter.hex = arena.hex_labelled[at[seat]]
            fighter.hand = tuple(hands[seat]) if hands else ()
            fighter.deck = fighter.discarded = ()
            fighter.pool = pools[seat] if pools else 12
            fighter.ready_pool = fighter.pool
        self.state.enter(Phase.PREPARE)
        self.events = []
        run_to_choice(Game(self.state, self.dice, self.events.append))

    def choose(self, choice):
        self.state, events = step(self.state, choice, self.dice)
        self.events += events

    def ready(self, first, second, *, coin=0, dice="", lay=((), ())):
        """Lay cards and allocate. `dice` is each throw to come: `"334 12"` is two throws."""
        self.dice.coins = [] if coin is None else [coin]
        self.dice.throws = dice.split()
        turn = self.state.turn
        while self.state.phase is Phase.PREPARE:
            self.choose(Prepare(tuple(lay[self.state.to_choose])))
        while self.state.phase is Phase.ALLOCATE and self.state.turn == turn:
            self.choose(Allocate(*(first, second)[self.state.to_choose]))
        return self

    def then(self, *choices):
        """A hex's label moves there, a card is played, a weapon strikes, and None passes."""
        for choice in choices:
            if isinstance(choice, str):
                choice = MoveTo(self.setup.arena.hex_labelled[choice])
            elif isinstance(choice, Action | Companion):
                choice = Play(choice)
            elif isinstance(choice, Weapon):
                choice = Strike(choice)
            self.choose(choice or Pass())
        return self

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def pools(self):
        assert not self.dice.throws, "some of the scripted dice were not rolled"
        return tuple(fighter.pool for fighter in self.state.fighters)

    @property
    def hexes(self):
        return tuple(self.setup.arena.labels[fighter.hex] for fighter in self.state.fighters)

    @property
    def asking(self):
        return self.state.phase, self.state.to_choose

    @property
    def reach(self):
        assert self.state.phase is Phase.MOVE
        return {self.setup.arena.labels[choice.hex] for choice in self.state.options}


IDLE = (0, 0, 0)
