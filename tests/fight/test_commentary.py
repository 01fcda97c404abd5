import re
from itertools import permutations

from matrixc.fight.commentary import Commentary
from matrixc.fight.play import Match
from matrixc.fight.players.computers import computer
from matrixc.fight.rules.events import Allocated, Attacked, TurnBegan
from matrixc.fight.rules.setup import Setup
from matrixc.project.load import load_cards


def matches(advanced):
    cards = load_cards([]).catalogue
    for seed, pair in enumerate(permutations(cards.duelists.values(), 2)):
        commentary = Commentary()
        setup = Setup(pair, cards.arenas["Sunken Shrine"], advanced, max_turns=12)
        match = Match(setup, seed, listener=commentary.hear)
        match.run([computer("berserker", 0, seed), computer("random", 1, seed)])
        yield match.events, commentary


def test_each_sum_comes_to_the_dice_that_were_rolled():
    titles = set()
    for events, commentary in matches(advanced=True):
        for at, sums in commentary.sums.items():
            for text in sums:
                title, _, terms = text.partition("=")[0].partition(":")
                numbers = re.findall(r"(−?)\s(\d+)\s", terms)
                total = sum(-int(number) if minus else int(number) for minus, number in numbers)
                rolled = events[at].block if title == "Block" else events[at].attack
                assert max(0, total) == len(rolled), text
                titles.add(title)
    assert titles == {"Attack", "Block", "Shot"}


def test_attack_dice_are_either_rolled_or_explained():
    reasons = ""
    for events, commentary in matches(advanced=False):
        waiting = set()
        for at, event in enumerate(events):
            for line in commentary.before.get(at, ()):
                assert (line.by in waiting) != ("put no dice" in line.text)
                waiting.discard(line.by)
                reasons += line.text
            if isinstance(event, Allocated) and event.attack:
                waiting.add(event.by)
            elif isinstance(event, Attacked):
                waiting.remove(event.by)
            elif isinstance(event, TurnBegan):
                assert not waiting
    assert all(why in reasons for why in ("knocked out by hits", "out of contact", "put no dice"))
