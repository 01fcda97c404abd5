"""More verbs that happen once: those that move cards, fighters and terrain about."""

from functools import partial, reduce

from matrixc.core.prose import counted
from matrixc.core.rule import Who
from matrixc.fight.arena import Hex, Terrain
from matrixc.fight.effects import (
    ANSWERED_BY,
    EVERYWHERE,
    NOWHERE,
    ON_GROUND,
    Moment,
    Place,
    Places,
    Step,
)
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.cards import discard_by_choice, take_at_random, without
from matrixc.fight.rules.choices import Accept, Choice, Phase
from matrixc.fight.rules.moments import aimed_at
from matrixc.fight.rules.ready import judge_ground
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.state import Game
from matrixc.fight.rules.travel import swap
from matrixc.fight.verbs.values import A_CARD, Impact
from matrixc.fight.verbs.verb import Duration, Legend, Verb, harms, have, may_do_either

_A_FACE_DOWN_CARD, _A_SWAP, _A_TRAP, _A_CLEARING, _A_CARD_IN_PLAY = 0.8, 0.2, 0.6, 0.1, 1.0
_A_LIFE = 4.0

_instant = partial(Verb, duration=Duration.INSTANT, merits=may_do_either)


def _did(game: Game, seat: int, source: str, step: Step, where: str = "") -> bool:
    game.tell(ev.Did(seat, source, step.alone(), where))
    return True


def _cancel(game: Game, seat: int, source: str, step: Step) -> bool:
    state = game.state
    other, box = state.fighters[state.other(seat)], ANSWERED_BY[state.setup.cards[source].place]
    for card in other.face_down:
        if card.timing is box:
            other.face_down = without(other.face_down, card)
            other.discarded += (card,)
            return _did(game, seat, source, step, box.title())
    return False


CANCEL = _instant(
    name="cancel",
    who=Who.OTHER,
    spell=lambda _: "cancel other's card",
    describe=lambda step, place: (
        f"cancel your opponent's face-down {ANSWERED_BY.get(place, 'Action').title()} card"
    ),
    tell=lambda _: "cancels the face-down card on",
    legend=Legend(3, 13, "the face-down card that would answer this one is discarded"),
    icon="discard",
    places=Places(ANSWERED_BY),
    barred=lambda step, moment: EVERYWHERE if moment else NOWHERE,
    why_barred="it answers a face-down card, so it goes on a (move), (attack) or (block) card, "
    "with no trigger or duration",
    can_wait=False,
    apply=_cancel,
    impact=lambda step, me, other: Impact(gain=_A_FACE_DOWN_CARD),
)

SWAP = _instant(
    name="swap",
    who=Who.OTHER,
    spell=lambda _: "swap places",
    describe=lambda step, _: "swap places with your opponent",
    tell=lambda _: "swaps places, and is now on",
    legend=Legend(3, 14, "the owner and the opponent change hexes"),
    icon="swap",
    apply=swap,
    impact=lambda step, me, other: Impact(gain=_A_SWAP),
)


def _steal(game: Game, seat: int, source: str, step: Step) -> bool:
    taken = take_at_random(game, game.state.other(seat), step.amount)
    game.state.fighters[seat].hand += taken
    return bool(taken) and _did(game, seat, source, step.sized(len(taken)))


STEAL = _instant(
    name="steal",
    parts=("cards",),
    who=Who.OTHER,
    spell=lambda step: f"take {counted(step.amount, 'card')}",
    describe=lambda step, _: (
        f"take {counted(step.amount, 'card')} at random from your opponent's hand"
    ),
    tell=lambda step: f"takes {counted(step.amount, 'card')} from the opponent",
    legend=Legend(3, 15, 'so many "cards" are taken at random from the opponent\'s hand'),
    icon="draw",
    figure="{}",
    apply=_steal,
    impact=lambda step, me, other: Impact(gain=2 * A_CARD * min(step.amount, other.hand)),
)

SHED = _instant(
    name="shed",
    parts=("cards", "target"),
    spell=lambda step: (
        f"discard {step.amount} of your choice"
        if step.on_self
        else f"discard other {step.amount} of their choice"
    ),
    describe=lambda step, _: (
        f"{have(step)}discard {counted(step.amount, 'card')} "
        f"of {'your' if step.on_self else 'their'} choice"
    ),
    legend=Legend(3, 16, 'the "target" picks so many "cards" to discard'),
    icon="discard",
    figure="{}",
    apply=lambda game, seat, source, step: discard_by_choice(
        game, aimed_at(game, seat, step), source, step.amount
    ),
    merits=harms,
    impact=lambda step, me, other: Impact(gain=A_CARD / 2 * harms(step)["amount"]),
)


def _discard_this(game: Game, seat: int, source: str, step: Step) -> bool:
    """Take one copy of a card out of play. What gear has given is kept."""
    setup, fighter = game.state.setup, game.state.fighters[seat]
    if source in fighter.notes.gone:
        return False
    if any(card.name == source for card in setup.laid_out[seat]):
        fighter.note(gone=(*fighter.notes.gone, source))
    else:
        waiting = {each for each in fighter.boosts if each.source == source and each.effect.moment}
        fighter.boosts = reduce(without, waiting, fighter.boosts)
        lines = {
            each.effect: each for each in reversed(fighter.notes.staying) if each.source == source
        }
        fighter.note(staying=reduce(without, lines.values(), fighter.notes.staying))
    return _did(game, seat, source, step)


DISCARD_THIS = _instant(
    name="discard_this",
    spell=lambda _: "discard this",
    describe=lambda step, place: (
        "lose these abilities for the duel" if place is Place.WARRIOR else "discard this card"
    ),
    tell=lambda _: "discards the card",
    legend=Legend(3, 17, "the card leaves play for the rest of the duel"),
    icon="discard",
    places=EVERYWHERE - ON_GROUND,
    why_barred="ground is no card: `clear this hex` removes terrain",
    apply=_discard_this,
    impact=lambda step, me, other: Impact(gain=-_A_CARD_IN_PLAY),
)


def terrain_of(step: Step) -> Terrain:
    return Terrain("", step.ground, step.subject)


def _changed(setup: Setup, step: Step, at: Hex) -> Setup:
    return setup.with_hex(at, terrain_of(step) if step.verb is PLACE else None)


def _place(game: Game, seat: int, source: str, step: Step) -> bool:
    state = game.state
    arena = state.setup.arena
    free = filter(state.is_free, arena.neighbours[state.fighters[seat].hex])
    hexes = [at for at in free if arena.can_take(at, terrain_of(step))]
    if not hexes:
        return False
    options: list[Choice] = [Accept(source, step.alone(), at) for at in hexes]
    at = hexes[options.index(game.ask(seat, Phase.MAY, options))]
    return _change_hex(game, seat, source, step, at)


def _change_hex(game: Game, seat: int, source: str, step: Step, at: Hex) -> bool:
    """Put the step's terrain on a hex, or clear it, and judge whatever lies there now."""
    state, before = game.state, game.state.setup.arena
    state.setup = _changed(state.setup, step, at)
    if is_changed := step.verb is PLACE or state.setup.arena.rows != before.rows:
        _did(game, seat, source, step, before.labels[at])
        judge_ground(game, state.setup.ground[at][len(before.effects) :])
    return is_changed


PLACE = _instant(
    name="place",
    parts=("terrain",),
    spell=lambda step: f"place {step.subject}",
    describe=lambda step, _: f"place {step.subject} on a free hex beside you",
    tell=lambda step: f"places {step.subject} on",
    legend=Legend(3, 18, 'the "terrain", whose effects are its "ground", goes on a hex beside'),
    icon="place",
    offers=lambda _: [],
    places=EVERYWHERE - ON_GROUND,
    why_barred="only a card can place terrain",
    apply=_place,
    impact=lambda step, me, other: Impact(gain=_A_TRAP),
)


CLEAR = _instant(
    name="clear",
    spell=lambda _: "clear this hex",
    describe=lambda step, place: (
        "remove this terrain" if place is Place.HEX else "remove the terrain from your hex"
    ),
    tell=lambda _: "clears the terrain from",
    legend=Legend(3, 19, "the terrain underfoot is removed"),
    icon="cure",
    apply=lambda game, seat, source, step: _change_hex(
        game, seat, source, step, game.state.fighters[seat].hex
    ),
    impact=lambda step, me, other: Impact(gain=_A_CLEARING),
)


def _survive(game: Game, seat: int, source: str, step: Step) -> bool:
    if game.state.fighters[seat].pool:
        return False
    game.state.fighters[seat].pool = 1
    return _did(game, seat, source, step)


SURVIVE = _instant(
    name="survive",
    spell=lambda _: "survive",
    describe=lambda step, _: "stay in the duel with 1 energy",
    tell=lambda _: "survives with 1 die",
    legend=Legend(3, 20, "a fighter who is knocked out stays in, with 1 energy"),
    icon="heal",
    barred=lambda step, moment: NOWHERE if moment is Moment.KNOCKED_OUT else EVERYWHERE,
    why_barred="a fighter survives only at once, so the line starts `when knocked out:`",
    can_wait=False,
    apply=_survive,
    is_possible=lambda game, seat: not game.state.fighters[seat].pool,
    impact=lambda step, me, other: Impact(gain=_A_LIFE),
)

PIECES = (CANCEL, SWAP, STEAL, SHED, DISCARD_THIS, PLACE, CLEAR, SURVIVE)


def ground_after(setup: Setup, event: ev.Event) -> Setup:
    """Return the terms of a match with the ground as `event` leaves it."""
    if isinstance(event, ev.Did) and event.effect.verb in (PLACE, CLEAR):
        return _changed(setup, event.effect.step, setup.arena.hex_labelled[event.where])
    return setup.original or setup if isinstance(event, ev.DuelBegan) else setup
