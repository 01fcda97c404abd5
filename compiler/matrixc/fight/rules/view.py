"""What one duelist at the table can see, and the matches that would look the same."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from matrixc.fight.arena import Hex
from matrixc.fight.effects import Condition, Place
from matrixc.fight.rules.chance import Chance
from matrixc.fight.rules.choices import SIMULTANEOUS, Choice, Phase
from matrixc.fight.rules.hand import without
from matrixc.fight.rules.setup import InForce, Setup
from matrixc.fight.rules.state import OFF_THE_BOARD, Fighter, State
from matrixc.fight.tables import Action, DeckCard


class Side(NamedTuple):
    """What is open to all about one fighter. The names are those of `Fighter`."""

    pool: int
    hex: Hex
    conditions: tuple[Condition, ...]
    recovers_from: int
    move: int
    attack: int
    block: int
    spent: int
    hits: int
    boosts: tuple[InForce, ...]
    played: tuple[DeckCard, ...]
    boxes: tuple[Place, ...]
    """Where a card lies face down."""
    hand_size: int
    deck_size: int

    @property
    def paralyzed(self) -> bool:
        return Condition.PARALYSIS in self.conditions


class View(NamedTuple):
    """Both duelists' warriors, gear and deck lists are open, in `setup`."""

    setup: Setup
    seat: int
    results: tuple[int | None, ...]
    turn: int
    set_winner: int | None
    me: Side
    other: Side
    hand: tuple[DeckCard, ...]
    face_down: tuple[Action, ...]
    discarded: tuple[DeckCard, ...]
    phase: Phase | None
    """None unless it is this duelist's choice: that the other is being asked would tell."""
    options: Sequence[Choice]

    @property
    def in_contact(self) -> bool:
        placed = OFF_THE_BOARD not in (self.me.hex, self.other.hex)
        return placed and self.me.hex in self.setup.arena.neighbours[self.other.hex]


def view_of(state: State, seat: int) -> View:
    me, other = state.fighters[seat], state.fighters[1 - seat]
    asked = not state.over and state.to_choose == seat
    return View(
        state.setup,
        seat,
        state.results,
        state.turn,
        state.set_winner,
        _side(me, screened=None),
        _side(other, screened=state.phase),
        me.hand,
        me.face_down,
        me.discarded,
        state.phase if asked else None,
        state.options if asked else (),
    )


def _side(fighter: Fighter, screened: Phase | None) -> Side:
    """`screened` is the phase whose choice, if it has been made, is not yet shown."""
    dice = (fighter.move, fighter.attack, fighter.block)
    face_down, hand_size = fighter.face_down, len(fighter.hand)
    if screened is Phase.ALLOCATE:
        dice = (0, 0, 0)
    elif screened is Phase.PREPARE:
        face_down, hand_size = (), hand_size + len(face_down)
    return Side(
        fighter.pool, fighter.hex, fighter.conditions, fighter.recovers_from,
        *dice, fighter.spent, fighter.hits, fighter.boosts, fighter.played,
        tuple([card.timing for card in face_down]), hand_size, len(fighter.deck),
    )  # fmt: skip


def imagine(view: View, chance: Chance) -> State:
    """A state that looks like `view` from its seat, with all that is hidden dealt at random.

    It is over when this duel is. In a phase where both choose at once, the opponent's choice is
    still to come.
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
    leads = view.phase in SIMULTANEOUS or seat == (view.set_winner or 0)
    return State(
        view.setup,
        (other, me) if seat else (me, other),
        turn=view.turn,
        set_winner=view.set_winner,
        phase=view.phase,
        queue=(seat, 1 - seat) if leads else (seat,),
        options=view.options,
    )


def _fighter(side: Side) -> Fighter:
    return Fighter(
        side.pool, side.hex, side.conditions, side.recovers_from,
        side.move, side.attack, side.block, side.spent, side.hits, side.boosts, played=side.played,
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
