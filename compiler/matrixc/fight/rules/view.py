"""Gives each duelist a view of the match, which leaves out what that duelist cannot see."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from matrixc.core.seats import Engagement
from matrixc.fight.arena import Hex
from matrixc.fight.effects import THE_DUEL, Box, Condition, Place
from matrixc.fight.rules.bonuses import bonus, ifs_holding, in_force, uses_left, working_cards
from matrixc.fight.rules.choices import Choice, Discard, Phase, Play, Prepare
from matrixc.fight.rules.notes import NO_NOTES, Notes
from matrixc.fight.rules.setup import InForce, Setup
from matrixc.fight.rules.state import OFF_THE_BOARD, Fighter, State
from matrixc.fight.tables import Action, DeckCard

# An enum's members are slow to look up, and a view is made for every choice.
_ALLOCATE, _PREPARE = Phase.ALLOCATE, Phase.PREPARE


class SeenFighter(NamedTuple):
    """The facts about a fighter that everyone can see, named as in `Fighter`."""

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
    """The boxes in which a card lies face down."""
    hand_size: int
    deck_size: int
    ready_pool: int = 0
    used: tuple[str, ...] = ()
    using: tuple[str, ...] = ()
    notes: Notes = NO_NOTES

    @property
    def paralyzed(self) -> bool:
        return bool(self.conditions) and Condition.PARALYSIS in self.conditions


class View(NamedTuple):
    """What one seat can see. All the warriors, gear and deck lists are open, in `setup`."""

    setup: Setup
    seat: int
    results: tuple[int | None, ...]
    turn: int
    set_winner: int | None
    fighters: tuple[SeenFighter, ...]
    other_seat: int
    """The nearest enemy."""
    me: SeenFighter
    other: SeenFighter
    """These two repeat items of `fighters`, as players read them many times for each choice."""
    hand: tuple[DeckCard, ...]
    face_down: tuple[Action, ...]
    discarded: tuple[DeckCard, ...]
    phase: Phase | None
    """None unless this seat is to choose, since the phase could reveal another's cards."""
    options: Sequence[Choice]
    set_order: tuple[int, ...] = ()
    """The order of play, once the Set has decided it."""
    aiming: Choice | None = None
    """This seat's choice for which it is now to pick an enemy."""
    engagement: Engagement | None = None
    """The attack that a card's question has interrupted."""

    @property
    def in_contact(self) -> bool:
        placed = OFF_THE_BOARD not in (self.me.hex, self.other.hex)
        return placed and self.me.hex in self.setup.arena.neighbours[self.other.hex]

    @property
    def bonuses(self) -> dict[Box, int]:
        """The dice that this fighter's gear, cards and ground now add to each action."""
        effects = [effect for _, effect in in_force(self.setup, self.seat, self.me)]
        return {box: bonus(effects, box) for box in Box}

    def uses_left(self, seat: int) -> dict[str, int]:
        """Return the uses that are left to each of a seat's cards that has a limit, by name."""
        return uses_left(self.setup, seat, self.fighters[seat])

    def ifs_holding(self, seat: int) -> list[InForce]:
        """Return the `if` effects of a seat's warrior, gear and ground that hold this turn."""
        return ifs_holding(self.setup, seat, self.fighters[seat])

    def in_play(self, seat: int) -> list[str]:
        """Return a few words for each of a seat's counters, and each line that stays in play."""
        setup, notes = self.setup, self.fighters[seat].notes
        cards = {"", *(card.name for card in working_cards(setup, seat, self.fighters[seat]))}
        cards |= {each.source for each in notes.staying}
        counters = [
            f"{key.card or setup.arena.name}: {notes.counters.get(key, step.amount)} {key.name}"
            for key, step in setup.counters.items()
            if key.card in cards
        ]
        return counters + [
            f"{source}{f', to turn {last}' * (last < THE_DUEL.last)}: {effect}"
            for source, effect, last, _ in notes.staying
        ]

    def choice_for(self, card: DeckCard) -> Choice | None:
        """Return the choice that plays, discards or lays down this one card, if there is one."""
        uses: list[Choice] = [Play(card), Discard(card)]
        uses += [Prepare((card,))] if isinstance(card, Action) else []
        return next((use for use in uses if use in self.options), None)

    def laying(self, cards: Sequence[DeckCard]) -> Prepare | None:
        """Return the choice that lays these cards face down, if they can be laid together."""
        choices = (option for option in self.options if isinstance(option, Prepare))
        return next((each for each in choices if Counter(each.cards) == Counter(cards)), None)


def view_of(state: State, seat: int) -> View:
    me, other, pending = state.fighters[seat], state.nearest(seat), state.pending
    order = state.set_order
    screened = None if order else (pending or state).phase
    seen = tuple([_seen(each, None if each is me else screened) for each in state.fighters])
    asked = not state.over and state.to_choose == seat
    return View(
        state.setup,
        seat,
        state.results,
        state.turn,
        order[0] if order else None,
        seen,
        other,
        seen[seat],
        seen[other],
        me.hand,
        me.face_down,
        me.discarded,
        state.phase if asked else None,
        state.options if asked else (),
        order,
        pending.choice if pending and asked else None,
        state.engagement,
    )


def _seen(fighter: Fighter, screened: Phase | None) -> SeenFighter:
    """Return the open facts about a fighter, hiding any choice made in the phase `screened`."""
    dice = (fighter.move, fighter.attack, fighter.block)
    face_down, hand_size = fighter.face_down, len(fighter.hand)
    if screened is _ALLOCATE:
        dice = (0, 0, 0)
    elif screened is _PREPARE:
        face_down, hand_size = (), hand_size + len(face_down)
    return SeenFighter(
        fighter.pool, fighter.hex, fighter.conditions, fighter.recovers_from,
        *dice, fighter.spent, fighter.hits, fighter.boosts, fighter.played,
        tuple([card.timing for card in face_down]) if face_down else (),
        hand_size, len(fighter.deck), fighter.ready_pool, fighter.used, fighter.using,
        fighter.notes,
    )  # fmt: skip
