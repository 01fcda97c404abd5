"""Duels staged for the expert, from cards written in the test."""

from collections import Counter
from random import Random

from matrixc.fight.arena import Arena
from matrixc.fight.effects import Place
from matrixc.fight.play import Match
from matrixc.fight.players.computers import computer
from matrixc.fight.players.expert import allocation, forecast
from matrixc.fight.players.expert.player import Expert
from matrixc.fight.rules.choices import MoveTo
from matrixc.fight.rules.setup import Setup
from matrixc.fight.tables import DECK_SIZE, Action, Deck, Duelist, Warrior, Weapon

BLANK = Action("Blank", Place.GO)
PEN = Arena("Pen", ("A B",))


def duelist(*cards, gear=(), energy=12):
    """The deck is shared equally among `cards`; with none it is blank."""
    each = DECK_SIZE // max(1, len(cards))
    entries = (*((each, card) for card in cards), (DECK_SIZE - each * len(cards), BLANK))
    weapons = tuple(card for card in gear if isinstance(card, Weapon))
    equipment = tuple(card for card in gear if card not in weapons)
    return Duelist("X", Warrior("X", energy, 9, 9), weapons, equipment, Deck("X", entries))


def play(setup, seed, players=("expert", "expert")):
    match = Match(setup, seed)
    match.run([computer(players[seat], seat, seed) for seat in (0, 1)])
    return match


def played(setup, players=("expert", "expert"), matches=1):
    return (play(setup, seed, players) for seed in range(matches))


def winners(setup, players=("expert", "expert"), matches=1):
    return Counter(match.state.winner for match in played(setup, players, matches))


def forget():
    """Empty the expert's memory of turns that it has already worked out."""
    for cache in (allocation.best_mix, forecast._turn, forecast._result):
        cache.cache_clear()


def first_view(one, other, arena, *, advanced=False):
    """The first fighter's view at its first choice after the start."""
    match = Match(Setup((one, other), arena, advanced), seed=0)
    while isinstance(match.state.options[0], MoveTo):
        match.choose(match.state.options[0])
    return match.view(0)


def choice(view, seed=0):
    return Expert(Random(seed)).choose(view)
