"""The rules of each phase, in the order of play.

A phase has three functions, which `step` calls: one offers a seat its options, one takes the seat's
choice, and one closes the phase once every seat has acted.
"""

from collections.abc import Sequence
from itertools import chain, product
from typing import Literal

from matrixc.fight.arena import Hex
from matrixc.fight.effects import Box, Condition, Moment, Place
from matrixc.fight.quantities import COMBAT_ZONE
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.aims import aim_at_ready
from matrixc.fight.rules.bonuses import active, dice_for, ifs_holding, in_force
from matrixc.fight.rules.cards import (
    distinct,
    draw,
    play,
    playable_in,
    turn_over,
    without,
)
from matrixc.fight.rules.choices import (
    Allocate,
    Allocations,
    Discard,
    MoveTo,
    Pass,
    Phase,
    Play,
    Prepare,
)
from matrixc.fight.rules.combat import companion_shoots, is_wasted, shoot
from matrixc.fight.rules.moments import fire, fire_for_all
from matrixc.fight.rules.movement import legal_moves, obstacles_for, routes
from matrixc.fight.rules.ready import start_turn
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.state import Fighter, Game, State
from matrixc.fight.rules.travel import enter, making_contact, travel
from matrixc.fight.rules.uses import spend_for_dice
from matrixc.fight.spread import spread
from matrixc.fight.tables import HAND_SIZE, Action
from matrixc.fight.verbs.modifiers import IGNORE
from matrixc.fight.verbs.standing import WIN_SET

# An arena can be deadly enough to take all the fighters every time.
MAX_REPLAYS = 10
# By the number of cards that claim it.
_HOW_SET_IS_WON: tuple[ev.HowWon, ...] = ("coin", "card", "cards cancel")


# The start of a duel


def fresh_fighters(setup: Setup) -> tuple[Fighter, ...]:
    return tuple([Fighter(duelist.warrior.energy) for duelist in setup.duelists])


def begin_duel(game: Game) -> None:
    state = game.state
    state.setup = state.setup.original or state.setup
    state.fighters = fresh_fighters(state.setup)
    state.turn, state.set_order, state.start_zones = 0, (), _start_zones(game)
    game.tell(ev.DuelBegan(len(state.results) + 1))
    state.enter(Phase.START)


def _start_zones(game: Game) -> tuple[tuple[Hex, ...], ...]:
    """Return each seat's start hexes. No arena is even for every line-up, so sides draw lots."""
    setup, sides = game.state.setup, list(game.state.setup.seats.sides)
    if setup.fits_start_zones(sides):
        while len(sides) > 2:
            game.chance.shuffle(sides)
            if setup.fits_start_zones(sides):
                break
        pairs = zip(sides, setup.arena.start_zones, strict=False)
        zones = {seat: zone for side, zone in pairs for seat in side}
        return tuple([zones[seat] for seat in setup.seats])
    game.chance.shuffle(sides)
    places = spread(setup.arena, tuple(map(len, sides)))
    hexes = dict(zip(chain(*sides), chain(*places), strict=True))
    return tuple([(hexes[seat],) for seat in setup.seats])


def offer_start_hexes(game: Game, seat: int) -> Sequence[MoveTo]:
    return tuple(map(MoveTo, filter(game.state.is_free, game.state.start_zones[seat])))


def take_start_hex(game: Game, seat: int, choice: MoveTo) -> None:
    game.state.fighters[seat].hex = choice.hex
    game.tell(ev.Entered(seat, game.state.setup.arena.labels[choice.hex]))


def deal(game: Game) -> None:
    """Shuffle the decks, deal the opening hands, and begin the first turn."""
    for seat in game.state.setup.seats:
        deck = list(game.state.setup.decks[seat])
        game.chance.shuffle(deck)
        game.state.fighters[seat].deck = tuple(deck)
        draw(game, seat, HAND_SIZE)
    _begin_turn(game)


# Ready: draw, discard, lay cards face down, and allocate dice


def _begin_turn(game: Game) -> None:
    state = game.state
    fighters, labels = state.fighters, state.setup.arena.labels
    state.turn += 1
    state.set_order = ()
    game.tell(
        ev.TurnBegan(
            state.turn,
            tuple([fighter.pool for fighter in fighters]),
            tuple([labels[fighter.hex] for fighter in fighters]),
            tuple([fighter.conditions for fighter in fighters]),
        )
    )
    for seat in state.order:
        get_ready(game, seat)
        if state.setup.advanced:
            draw(game, seat, 1)
    if state.setup.composes:
        aim_at_ready(game)
        start_turn(game)
    state.enter(Phase.DISCARD if state.setup.advanced else Phase.ALLOCATE)


def get_ready(game: Game, seat: int) -> None:
    """End the last turn's cards and uses, and judge every `if` on the pool as it now is."""
    setup, fighter = game.state.setup, game.state.fighters[seat]
    fighter.boosts, fighter.used, fighter.using = (), fighter.used + fighter.using, ()
    fighter.ready_pool = fighter.pool
    for source, effect in ifs_holding(setup, seat, fighter):
        game.tell(ev.Judged(seat, source, effect, fighter.pool, True))


def offer_discards(game: Game, seat: int) -> Sequence[Discard]:
    hand = game.state.fighters[seat].hand
    return tuple(map(Discard, distinct(hand))) if len(hand) > HAND_SIZE else ()


def discard(game: Game, seat: int, choice: Discard) -> None:
    fighter = game.state.fighters[seat]
    fighter.hand = without(fighter.hand, choice.card)
    fighter.discarded += (choice.card,)
    game.tell(ev.Discarded(seat, 1, False, (choice.card,)))
    if len(fighter.hand) > HAND_SIZE:
        game.state.queue = (seat, *game.state.queue)


def end_discards(game: Game) -> None:
    game.state.enter(Phase.PREPARE)


def offer_preparations(game: Game, seat: int) -> Sequence[Prepare]:
    fighter = game.state.fighters[seat]
    actions = [card for card in distinct(fighter.hand) if isinstance(card, Action)]
    fits = [
        [None, *[card for card in actions if card.timing is box]]
        for box in playable_in(Phase.PREPARE, fighter.paralyzed)
    ]
    return tuple([Prepare(tuple(filter(None, cards))) for cards in product(*fits)])


def prepare(game: Game, seat: int, choice: Prepare) -> None:
    fighter = game.state.fighters[seat]
    fighter.face_down = choice.cards
    for card in choice.cards:
        fighter.hand = without(fighter.hand, card)


def show_preparations(game: Game) -> None:
    for seat, fighter in enumerate(game.state.fighters):
        if cards := fighter.face_down:
            game.tell(ev.Prepared(seat, tuple([card.timing for card in cards]), cards))
    game.state.enter(Phase.ALLOCATE)


def offer_allocations(game: Game, seat: int) -> Sequence[Allocate]:
    fighter = game.state.fighters[seat]
    return () if fighter.paralyzed else Allocations(fighter.pool)


def allocate(game: Game, seat: int, choice: Allocate) -> None:
    state = game.state
    fighter = state.fighters[seat]
    fighter.move, fighter.attack, fighter.block = choice.move, choice.attack, choice.block
    if state.set_winner is not None:
        # The fighter has just been cured of paralysis, and goes back to playing cards.
        _show_allocation(game, seat)
        state.phase, state.queue = Phase.GO, state.order[state.order.index(seat) :]


def _show_allocation(game: Game, seat: int) -> None:
    fighter = game.state.fighters[seat]
    if game.state.setup.composes:
        fighter.note(allotted=(fighter.move, fighter.attack, fighter.block))
    game.tell(ev.Allocated(seat, fighter.move, fighter.attack, fighter.block))


def show_allocations(game: Game) -> None:
    for seat, fighter in enumerate(game.state.fighters):
        if fighter.pool and not fighter.paralyzed:
            _show_allocation(game, seat)
    game.state.enter(Phase.SET)


# Set, and the cards that are played at the start of Go


def offer_cards(game: Game, seat: int) -> Sequence[Play | Pass]:
    fighter = game.state.fighters[seat]
    places = playable_in(game.state.phase, fighter.paralyzed)
    cards = [
        card for card in fighter.hand if card.place in places and not is_wasted(game, seat, card)
    ]
    return (Pass(), *map(Play, distinct(cards))) if cards else ()


def pick_set_card(game: Game, seat: int, choice: Play | Pass) -> None:
    if isinstance(choice, Play):
        game.state.fighters[seat].set_card = choice.card


def decide_set(game: Game) -> None:
    """Play the chosen Set cards, and draw the order of play. Cards that win the Set go ahead."""
    state = game.state
    chosen = {}
    # The cards all leave their hands first, so that none can make another be discarded.
    for seat, fighter in enumerate(state.fighters):
        if card := fighter.set_card:
            chosen[seat], fighter.hand, fighter.set_card = card, without(fighter.hand, card), None
    for seat, card in chosen.items():
        play(game, seat, card)
    claims = [seat for seat in state.order if active(state, seat, WIN_SET)]
    how = _HOW_SET_IS_WON[min(len(claims), 2)]
    drawn = []
    for left in claims, [seat for seat in state.order if seat not in claims]:
        while left:
            drawn.append(left.pop(game.chance.coin(len(left)) if len(left) > 1 else 0))
    order = state.set_order = tuple(drawn)
    game.tell(ev.SetWon(order[0], how, order[1:] if len(order) > 2 else ()))
    for seat in order:
        for source, dice in state.fighters[seat].notes.shots:
            shoot(game, seat, source, dice)
    state.enter(Phase.GO if state.setup.advanced else Phase.MOVE)


def play_go_card(game: Game, seat: int, choice: Play | Pass) -> None:
    """Play the chosen card. A seat that plays one is asked again, until it passes.

    A fighter who missed the allocation through paralysis makes it as soon as a card cures that.
    """
    if isinstance(choice, Pass):
        return
    state = game.state
    fighter = state.fighters[seat]
    missed_allocation = fighter.paralyzed and fighter.recovers_from <= state.turn
    fighter.hand = without(fighter.hand, choice.card)
    play(game, seat, choice.card)
    companion_shoots(game, seat, choice.card)
    if missed_allocation and not fighter.paralyzed:
        state.phase, state.queue = Phase.ALLOCATE, (seat,)
    else:
        state.queue = (seat, *state.queue)


def end_go_cards(game: Game) -> None:
    game.state.enter(Phase.MOVE)


# Go: movement. The fighting that follows is in `combat`


def offer_moves(game: Game, seat: int) -> Sequence[MoveTo]:
    state = game.state
    fighter = state.fighters[seat]
    if fighter.move == 0:
        return ()
    if not _is_held(state, seat) or any(map(_can_break_off, fighter.face_down)):
        turn_over(game, seat, Place.MOVE)
    steps = dice_for(state.setup, seat, fighter, Box.MOVE, fighter.move)
    obstacles = obstacles_for(state.setup, seat, state.fighters)
    moves = legal_moves(state.setup, fighter.hex, obstacles, steps)
    if fighter.paralyzed:
        game.tell(ev.Stayed(seat, "paralyzed"))
    elif _is_held(state, seat):  # The card may have pulled an enemy into contact.
        game.tell(ev.Stayed(seat, "held"))
    elif len(moves) == 1:
        game.tell(ev.Stayed(seat, "no room" if steps else "penalties"))
    else:
        return moves
    return ()


def _can_break_off(card: Action) -> bool:
    now = [effect for effect in card.effects if card.timing is Place.MOVE and not effect.moment]
    return any(IGNORE(COMBAT_ZONE).step in effect.steps for effect in now)


def _is_held(state: State, seat: int) -> bool:
    """Return whether the seat touches an enemy who beat it at the Set, and may not break off."""
    if COMBAT_ZONE.casefold() in state.fighters[seat].notes.ignoring:
        return False
    place = state.set_order.index
    return min(map(place, state.touching(seat)), default=len(state.set_order)) < place(seat)


def move(game: Game, seat: int, choice: MoveTo) -> None:
    state = game.state
    setup, fighter = state.setup, state.fighters[seat]
    if choice.hex == fighter.hex:
        game.tell(ev.Stayed(seat, "chose"))
        return
    path: Sequence[Hex] = (choice.hex,)
    # The way to a hex matters only if it can spring an `on enter`, need a use, or be counted.
    if setup.arena.triggers or setup.uses[seat] or setup.composes:
        steps = dice_for(setup, seat, fighter, Box.MOVE, fighter.move)
        path = routes(setup, seat, state.fighters)[choice.hex]
        spend_for_dice(game, seat, in_force(setup, seat, fighter), Box.MOVE, steps - len(path))
    with making_contact(game, seat):
        for leg in travel(game, seat, path):
            game.tell(leg)
            if setup.composes:
                fighter.note(moved=path.index(fighter.hex) + 1)
            enter(game, seat)
            if fighter.paralyzed:
                break


def end_moves(game: Game) -> None:
    game.state.enter(Phase.FIGHT)


# End Game


def end_turn(game: Game) -> None:
    """Take hits out of the pools and roll for conditions; then end the duel or begin a turn."""
    state, fighters = game.state, game.state.fighters
    _clear_boxes(game)
    has_ended = _pay_for_hits(game)
    if not has_ended:
        fire_for_all(game, Moment.END_OF_TURN)
        for seat in state.order:
            _roll_conditions(game, seat)
        has_ended = _pay_for_hits(game)
    for fighter in fighters:  # Until now, they could meet a card's shot.
        fighter.block = fighter.spent = 0
    if has_ended:
        return
    if state.turn >= state.setup.max_turns:
        _end_duel(game, None, "turn limit")
    else:
        _begin_turn(game)


def _clear_boxes(game: Game) -> None:
    for seat, fighter in enumerate(game.state.fighters):
        fighter.move = fighter.attack = 0
        fighter.disarmed = False
        if unused := fighter.face_down:
            fighter.face_down = ()
            fighter.discarded += unused
            game.tell(ev.Discarded(seat, len(unused), True, unused))


def _take_hits(game: Game) -> list[int]:
    """Take the hits out of the pools, and return the seats that this knocks out."""
    fallen = []
    for seat, fighter in enumerate(game.state.fighters):
        lost, fighter.hits = min(fighter.hits, fighter.pool), 0
        if lost:
            fighter.pool -= lost
            fighter.block = min(fighter.block, fighter.pool)
            game.tell(ev.PoolFell(seat, lost, fighter.pool))
            fallen += [] if fighter.pool else [seat]
    return fallen


def _pay_for_hits(game: Game) -> bool:
    """Take the hits out of all the pools at once, and return whether that ended the duel."""
    state = game.state
    spared: list[int] = []
    # A fighter's `when knocked out` fires once, and may deal hits that fell another.
    while fallen := [seat for seat in _take_hits(game) if seat not in spared]:
        spared += fallen
        for seat in fallen:
            fire(game, seat, Moment.KNOCKED_OUT)
    standing = state.setup.seats.sides_of(state.order)
    if len(standing) > 1:
        return False
    if standing:
        _end_duel(game, standing.pop(), "knock-out")
    else:
        _end_duel(game, None, "double knock-out")
    return True


def _roll_conditions(game: Game, seat: int) -> None:
    fighter = game.state.fighters[seat]
    for condition in fighter.conditions:
        paralysis = condition is Condition.PARALYSIS
        if paralysis and game.state.turn < fighter.recovers_from:
            continue
        (roll,) = game.chance.roll(1)
        ended = roll > 1 if paralysis else roll % 2 == 1
        game.tell(ev.ConditionRolled(seat, condition, roll, ended))
        if ended:
            fighter.recover(condition)
        elif not paralysis:
            fighter.hits += 1


def _end_duel(
    game: Game, winner: int | None, how: Literal["knock-out", "double knock-out", "turn limit"]
) -> None:
    """Record the duel's result, and then end the match or begin another duel."""
    state = game.state
    replayed = how == "double knock-out" and state.replays_left > 0
    game.tell(ev.DuelEnded(winner, how, replayed))
    if replayed:
        state.replays_left -= 1
    else:
        state.results += (winner,)
    if len(state.results) == state.setup.best_of or state.winner is not None:
        state.over, state.queue = True, ()
        game.tell(ev.MatchEnded(state.winner, state.wins))
    else:
        begin_duel(game)
