"""A plain reading of the rule language, which shares no code with matrixc.

The rules are ordinary functions. Each step of a match is replayed for every sequence of dice and
answers, which gives a graph, and value iteration solves that.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

DRAW = "draw"


class Part(NamedTuple):
    """An amount, a condition or a step: its words, and `run(game, me)`."""

    text: str
    run: object = None
    price: tuple = ()


class Bracket(NamedTuple):
    steps: list
    condition: Part | None = None
    may: bool = False
    otherwise: bool = False

    @property
    def is_guarded(self):
        return bool(self.condition or self.may or self.otherwise)


class Sheet(NamedTuple):
    name: str
    lives: int
    counters: dict
    """By name: the start, the most, and "win", "lose" or None."""
    rules: list
    """A moment and its brackets."""
    sets: dict
    """By name: the dice, and the brackets and action of each total."""


class Act(Exception):  # noqa: N818
    """An action, which drops the rest of a cell or of a moment's rules."""


class Ask(Exception):  # noqa: N818
    """The replay has run out. It needs a chooser's answer, or else one of some equal chances."""


class Game:
    def __init__(self, sheets, held, script):
        self.sheets, self.held, self.script = sheets, dict(held), list(script)
        self.counters = [sheets[1 - me].counters | sheets[me].counters for me in (0, 1)]
        self.sets = [sheets[1 - me].sets | sheets[me].sets for me in (0, 1)]
        self.roll, self.faces, self.is_defeat = 0, [], False

    def pick(self, chooser, options):
        if not self.script:
            raise Ask(chooser, options)
        return self.script.pop(0)

    def throw(self, *sides):
        return self.pick(None, list(product(*(range(1, each + 1) for each in sides))))

    def put(self, who, name, value):
        self.held[who, name] = max(0, min(value, self.counters[who][name][1]))
        start, most, end = self.counters[who][name]
        if end and not self.is_defeat and self.held[who, name] == (most if end == "win" else 0):
            self.held[who, name] = start
            raise Act("defeat", 1 - who if end == "win" else who)

    def price(self, me, steps):
        """What some steps cost, or None if that cannot be paid."""
        total = {}
        for name, amount in (step.price for step in steps if step.price):
            total[name] = total.get(name, 0) + amount
        return total if all(self.held[me, name] >= n for name, n in total.items()) else None

    def pay(self, me, price):
        for name, amount in price.items():
            self.held[me, name] -= amount
        for name in price:
            self.put(me, name, self.held[me, name])

    def follow(self, me, brackets):
        price = self.price(me, [s for b in brackets if not b.is_guarded for s in b.steps])
        if price is None:
            return False
        self.pay(me, price)
        happened = False
        for each in brackets:
            if each.is_guarded:
                happened &= each.otherwise
                if happened or (price := self.price(me, each.steps)) is None:
                    continue
                if each.condition and not each.condition.run(self, me):
                    continue
                if each.may and not self.pick(me, [False, True]):
                    continue
                happened = True
                self.pay(me, price)
            for step in (step for step in each.steps if step.run):
                step.run(self, me)
        return True

    def fire(self, me, yours, others=None):
        for who, moment in (me, yours), (1 - me, others):
            for when, brackets in self.sheets[who].rules:
                if when == moment:
                    self.follow(who, brackets)

    def roll_on(self, me, whose):
        dice, rows = self.sets[whose][self.held[whose, "coin"]]
        bonus, self.held[me, "bonus"] = self.held[me, "bonus"], 0
        self.roll = dice.run(self, me) + bonus
        try:
            self.fire(me, "After you roll", "After the other rolls")
        except Act as act:
            if act.args != ("reroll",):
                raise
            self.roll = dice.run(self, me) + bonus
        brackets, action = rows[max(min(rows), min(self.roll, max(rows)))]
        if self.follow(me, brackets):
            action.run(self, me)
        raise Act("pass")

    def step(self, phase, me):
        """Return the next phase and whose it is, or else the winner or a draw."""
        try:
            if phase == "start":
                self.fire(me, "At the start of your turn", "At the start of the other's turn")
                return "own", me
            if phase == "pass":
                self.fire(me, "At the end of your turn", "At the end of the other's turn")
                while self.held[(me := 1 - me), "skips"]:
                    self.held[me, "skips"] = False
                return "start", me
            if phase == "defeat":
                return self.defeat(me)
            return self.roll_on(me, me if phase == "own" else 1 - me)
        except Act as act:
            return DRAW if act.args == (DRAW,) else (*act.args, me)[:2]

    def defeat(self, loser):
        for who in 0, 1:
            self.held |= {(who, "coin"): "A", (who, "bonus"): 0, (who, "skips"): False}
        self.is_defeat = True
        try:
            self.fire(loser, "When you would lose")
        except Act:
            return "start", loser
        self.held[loser, "Lives"] -= 1
        return ("start", loser) if self.held[loser, "Lives"] else 1 - loser


def solve(sheets, forced=None, most=40_000):
    """Return the first's score and, if nobody chooses, the chance to draw, the chance to end and
    the turns. `forced` is the first's answer to everything. Returns None past `most` nodes,
    or if the match is too slow for this method."""
    held = {}
    for me, counters in enumerate(Game(sheets, {}, ()).counters):
        held |= {(me, name): start for name, (start, *_) in counters.items()}
        held |= {(me, "coin"): "A", (me, "bonus"): 0, (me, "skips"): False}
        held[me, "Lives"] = sheets[me].lives
    nodes = [0, 1, DRAW, (("start", 0), tuple(held.items()), ())]
    number, edges, choices = {node: at for at, node in enumerate(nodes)}, [], []

    def known(node):
        if number.setdefault(node, len(nodes)) == len(nodes):
            nodes.append(node)
        return number[node]

    at = 2
    while (at := at + 1) < len(nodes):
        if at > most:
            return None
        phase, held, script = nodes[at]
        game = Game(sheets, held, script)
        try:
            after = game.step(*phase)
            node = (after, tuple(game.held.items()), ()) if isinstance(after, tuple) else after
            edges.append((at, known(node), 1))
        except Ask as ask:
            chooser, options = ask.args
            if chooser == 0 and forced is not None:
                chooser, options = None, [forced]
            onward = [known((phase, held, (*script, each))) for each in options]
            if chooser is None:
                edges += [(at, each, 1 / len(onward)) for each in onward]
            else:
                choices.append((at, chooser, *onward))
    sources, targets, chances = map(np.array, zip(*edges, strict=True))
    asked, chooser, no, yes = np.array(choices, int).reshape(-1, 4).T

    def limit(ends, start=0.0, rewards=0):
        values = np.array([*ends, *[start] * (len(nodes) - 3)])
        for _ in range(20_000):
            new = np.bincount(sources, chances * values[targets], len(nodes)) + rewards
            pair = values[no], values[yes]
            new[asked], new[:3] = np.where(chooser, np.minimum(*pair), np.maximum(*pair)), ends
            if np.abs(new - values).max() < 1e-13:
                return new[3]
            values = new
        return np.nan

    found = {"score": limit([1, 0, 0.5], start=0.5)}
    if not choices:
        found |= {"draws": limit([0, 0, 1]), "ends": limit([1, 1, 1])}
        if found["ends"] > 1 - 1e-9:
            begins = [0, 0, 0, *(node[0][0] == "start" and not node[2] for node in nodes[3:])]
            found["turns"] = limit([0, 0, 0], rewards=np.array(begins))
    return None if np.isnan(sum(found.values())) else found
