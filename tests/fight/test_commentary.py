import re
from itertools import permutations

from matrixc.fight.commentary import Commentary
from matrixc.fight.play import Match
from matrixc.fight.players.computers import computer
from matrixc.fight.rules import events as ev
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


def test_move_and_attack_dice_are_either_used_or_explained():
    for events, _ in matches(advanced=True):
        to_move, to_attack = set(), set()
        for event in events:
            if isinstance(event, ev.Allocated):
                to_move |= {event.by} if event.move else set()
                to_attack |= {event.by} if event.attack else set()
            elif isinstance(event, ev.Moved):
                to_move.discard(event.by)
            elif isinstance(event, ev.Stayed):
                to_move.remove(event.by)
            elif isinstance(event, ev.HeldBack) and event.why == "no dice":
                assert event.by not in to_attack
            elif isinstance(event, ev.Attacked | ev.HeldBack):
                to_attack.discard(event.by)
            elif isinstance(event, ev.TurnBegan | ev.DuelEnded):
                assert not to_move | to_attack
