"""The table as the player sees it, laid out for the template."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple, assert_never

from matrixc.core.prose import counted
from matrixc.fight.arena import START_ZONES, Arena, Hex, Terrain
from matrixc.fight.commentary import aim_question, bonuses_for_box, offer
from matrixc.fight.compile import art_key
from matrixc.fight.drawing import marks
from matrixc.fight.effects import Box, spelled
from matrixc.fight.emit.faces import Face, faces_of, picture_of
from matrixc.fight.emit.looks import Pictures, thumbnail
from matrixc.fight.emit.mats import mat_of
from matrixc.fight.emit.summary import RULES
from matrixc.fight.narrate import (
    Line,
    game_name,
    names,
    narrate,
    seat_name,
    side_names,
    subject,
    with_effects,
)
from matrixc.fight.rules.choices import (
    Accept,
    Aim,
    Allocate,
    Discard,
    MoveTo,
    Pass,
    Phase,
    Play,
    Prepare,
    Strike,
)
from matrixc.fight.rules.events import Attacked, Event, MatchEnded
from matrixc.fight.rules.movement import obstacles_for
from matrixc.fight.rules.state import OFF_THE_BOARD
from matrixc.fight.rules.view import View
from matrixc.fight.tables import DeckCard, Weapon
from matrixc.fight.verbs.pieces import ground_after
from matrixc.fight.ways import ways
from matrixc.output.pictures import shrunk
from matrixc.web.duel.open_duels import PLAYER, PlayerView

_ROLLS = re.compile(r": [1-6 ]+ against (?:[1-6 ]+|no block) – ")


_HAND_PIXELS = 320
_PASSING: dict[Phase | None, str] = {Phase.FIGHT: "Hold fire", Phase.MAY: "No"}


class HandCard(NamedTuple):
    card: DeckCard
    face: Face
    place: int
    option: int | None
    """The choice that plays it, discards it or lays it down, if there is one."""


class Button(NamedTuple):
    option: int
    text: str
    primary: bool = False
    detail: str = ""


class LogLine(NamedTuple):
    line: Line
    number: int
    fresh: bool
    blow: Attacked | None = None
    sums: Sequence[str] = ()


def scene(
    seen: PlayerView, pictures: Pictures, terrain: Mapping[str, Terrain]
) -> dict[str, object]:
    view, setup = seen.view, seen.view.setup
    hand = _hand(view, pictures)
    # A numbered copy of gear has the picture of the card as it was written.
    written = [card for each in setup.duelists for card in (each.warrior, *each.gear)]
    gear = zip(chain(*setup.laid_out), written, strict=False)
    shown = (*((each, each) for each in (*setup.duelists, *view.hand)), *gear)
    small = {each: thumbnail(picture_of(card, pictures)) for each, card in shown}
    placed = OFF_THE_BOARD not in (view.me.hex, view.other.hex)
    return {
        "view": view,
        "setup": setup,
        "step": seen.step,
        "players": seen.players,
        "is_melee": len(setup.seats) > 2,
        "billing": billing(view),
        "game_name": game_name(setup),
        "aim_question": aim_question(view),
        "offer": _offer(view),
        "spelled": spelled,
        "colours": _colours(view),
        "side_letters": START_ZONES,
        "names": names(setup),
        "seats": _seats(view),
        "my_side": setup.seats.side_of[view.seat],
        "subject": subject,
        "seat_name": seat_name,
        "marks": marks(setup),
        "mat": mat_of(_with_icons(setup.arena, terrain), pictures),
        "thumbnails": small,
        "art": [*small.values(), *(held.face.art for held in hand)],
        # In a hand, the kinds of card are told apart by their colours.
        "frame": None,
        "low_ink": False,
        "distance": setup.arena.distance(view.me.hex, view.other.hex) if placed else None,
        "targets": _targets(view),
        "combat_zones": _combat_zones(view),
        "ways": ways(view),
        "hand": hand,
        "buttons": list(_buttons(view)),
        "bonuses": {box: bonuses_for_box(view, box) for box in Box} if placed else {},
        "rules_text": RULES,
        "with_effects": with_effects,
        "log": _log(seen),
        "ending": _ending(seen.events),
    }


def _with_icons(arena: Arena, terrain: Mapping[str, Terrain]) -> Arena:
    """Give the terrain that cards have placed its icon, of which the rules know nothing."""
    kinds = (
        replace(each, icon=each.icon or terrain.get(each.name, each).icon) for each in arena.terrain
    )
    return replace(arena, terrain=tuple(kinds))


def billing(view: View) -> str:
    """Return who meets whom, the player's side first."""
    return " v ".join(side_names(view.setup)[side] for side in _sides(view))


def _sides(view: View) -> list[int]:
    seats = view.setup.seats
    return sorted(range(len(seats.sides)), key=lambda side: side != seats.side_of[view.seat])


def _colours(view: View) -> list[str | None]:
    """Return the class that colours each seat. The player's side is always `first`."""
    return [seat_name(_sides(view).index(side)) for side in view.setup.seats.side_of]


def _seats(view: View) -> list[int]:
    """Return the seats with allies together, and the player last."""
    own, *others = (view.setup.seats.sides[side] for side in _sides(view))
    return [*chain(*others), *(seat for seat in own if seat != view.seat), view.seat]


def _pool(view: View, seat: int) -> str:
    return counted(view.fighters[seat].pool, "die", "dice")


def _targets(view: View) -> dict[Hex, int]:
    """Return the hexes that can be clicked, each with the number of its choice."""
    hexes = {
        view.fighters[each.seat].hex if isinstance(each, Aim) else each.hex: at
        for at, each in enumerate(() if view.phase is Phase.ALLOCATE else view.options)
        if isinstance(each, MoveTo | Aim | Accept)
    }
    return {spot: at for spot, at in hexes.items() if spot is not None}


def _offer(view: View) -> tuple[str, str]:
    """Return the title and the words of a card's question, if one is asked."""
    card = view.options[0] if view.phase is Phase.MAY else None
    if not isinstance(card, Accept):
        return "", ""
    words = offer(view, card)[0].upper() + offer(view, card)[1:]
    return (
        (f"Use {card.source}?", f"{words}.")
        if card.hex is None
        else (f"{words}?", "Pick a lit hex.")
    )


def _combat_zones(view: View) -> set[Hex]:
    enemies = set(obstacles_for(view.setup, view.seat, view.fighters).enemies) - {OFF_THE_BOARD}
    return {at for enemy in enemies for at in view.setup.arena.neighbours[enemy]}


def _hand(view: View, pictures: Pictures) -> list[HandCard]:
    hand = []
    for place, card in sorted(enumerate(view.hand), key=lambda held: (held[1].place, held[1].name)):
        choice = None if view.phase is Phase.ALLOCATE else view.choice_for(card)
        option = None if choice is None else view.options.index(choice)
        key = art_key(type(card).__name__, card.name)
        small = {key: shrunk(pictures[key], _HAND_PIXELS)} if key in pictures else {}
        face = faces_of(card, pictures=small)[0]
        # The window here can be a mere strip, which had best be the picture's middle.
        face = replace(face, art=face.art and replace(face.art, keeps_top=False))
        hand.append(HandCard(card, face, place, option))
    return hand


def _buttons(view: View) -> Iterator[Button]:
    """Yield the choices that are neither a hex nor a card."""
    for at, choice in enumerate(() if view.phase is Phase.ALLOCATE else view.options):
        match choice:
            case MoveTo(spot) if spot == view.me.hex:
                yield Button(at, "Stay here")
            case Pass():
                yield Button(at, _PASSING.get(view.phase, "Play no card"))
            case Accept(hex=None):
                yield Button(at, "Yes", True)
            case Strike(weapon):
                yield _weapon_button(view, at, weapon) if weapon else Button(at, "Fists")
            case Aim(seat):
                yield Button(at, names(view.setup)[seat], True, _pool(view, seat))
            case Accept() | MoveTo() | Discard() | Prepare() | Allocate() | Play():
                pass
            case _:
                assert_never(choice)


def _weapon_button(view: View, option: int, weapon: Weapon) -> Button:
    left = view.uses_left(view.seat).get(weapon.name)
    text = weapon.name + (f" · {counted(left, 'use')} left" if left else "")
    return Button(option, text, True, spelled(weapon.effects))


def _log(seen: PlayerView) -> list[LogLine]:
    lines: list[LogLine] = []
    setup = seen.view.setup
    for at, event in enumerate(seen.events):
        setup = ground_after(setup, event)
        blow = event if isinstance(event, Attacked) and event.attack else None
        fresh, sums = at >= seen.fresh_from, seen.commentary.sums.get(at, ())
        for line in narrate(setup, event, PLAYER):
            told = _without_rolls(line) if blow else line
            lines.append(LogLine(told, len(lines), fresh, blow, sums))
    return lines


def _without_rolls(line: Line) -> Line:
    """Take the dice out of a line, since the page draws them."""
    return line._replace(text=_ROLLS.sub(": ", line.text))


def _ending(events: list[Event]) -> MatchEnded | None:
    return next((event for event in events[-1:] if isinstance(event, MatchEnded)), None)
