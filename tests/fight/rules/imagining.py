"""Rebuilding a state from a view, which shows that a view holds all that is open."""

from matrixc.fight.rules.cards import without
from matrixc.fight.rules.choices import Phase
from matrixc.fight.rules.state import Chance, Fighter, State
from matrixc.fight.rules.view import SeenFighter, View
from matrixc.fight.tables import Action, DeckCard

SIMULTANEOUS = frozenset({Phase.PREPARE, Phase.ALLOCATE, Phase.SET})
"""The phases in which neither choice is shown until both are made."""


def imagine(view: View, chance: Chance) -> State:
    """A state that looks like `view` from its seat, with all that is hidden dealt at random.

    In a phase where both choose at once, the opponent's choice is still to come.
    """
    if view.phase is None:
        raise ValueError("only the duelist who is to choose knows where the turn has got to")
    seat = view.seat
    me, other = _fighter(view.me), _fighter(view.other)
    if view.turn and view.setup.advanced:
        me.hand, me.face_down, me.discarded = view.hand, view.face_down, view.discarded
        seen = me.played + me.hand + me.face_down + me.discarded
        me.deck = _shuffled(view.setup.decks[seat], seen, chance)
        _deal_unseen(other, view, chance)
    if view.phase in SIMULTANEOUS:
        leads = view.set_winner is None
    else:
        leads = seat == (view.set_winner or 0)
    return State(
        view.setup,
        (other, me) if seat else (me, other),
        turn=view.turn,
        set_order=view.set_order,
        phase=view.phase,
        queue=(seat, 1 - seat) if leads else (seat,),
        options=view.options,
        start_zones=view.setup.arena.start_zones,
    )


def _fighter(side: SeenFighter) -> Fighter:
    return Fighter(
        side.pool, side.hex, side.conditions, side.recovers_from,
        side.move, side.attack, side.block, side.spent, side.hits, side.boosts, played=side.played,
        ready_pool=side.ready_pool, used=side.used, using=side.using, notes=side.notes,
    )  # fmt: skip


def _deal_unseen(other: Fighter, view: View, chance: Chance) -> None:
    unseen = _shuffled(view.setup.decks[1 - view.seat], other.played, chance)
    for box in view.other.boxes:
        card = next(card for card in unseen if isinstance(card, Action) and card.timing is box)
        other.face_down += (card,)
        unseen = without(unseen, card)
    if other.face_down:
        # Taking the first card of a kind leaves fewer of that kind near the top.
        unseen = _shuffled(unseen, (), chance)
    held, undrawn = view.other.hand_size, view.other.deck_size
    other.hand, other.deck = unseen[:held], unseen[held : held + undrawn]
    other.discarded = unseen[held + undrawn :]


def _shuffled(
    cards: tuple[DeckCard, ...], gone: tuple[DeckCard, ...], chance: Chance
) -> tuple[DeckCard, ...]:
    left = list(cards)
    for card in gone:
        left.remove(card)
    chance.shuffle(left)
    return tuple(left)
