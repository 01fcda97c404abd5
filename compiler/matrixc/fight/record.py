"""Events as JSON. The type names and keys are part of the command line's contract."""

from __future__ import annotations

from dataclasses import fields
from typing import Any, Literal

from matrixc.fight.rules import events as ev
from matrixc.fight.tables import Action, Companion, Weapon

SeatName = Literal["first", "second"]

_TYPES: dict[type[ev.Event], str] = {
    ev.DuelBegan: "duel",
    ev.Entered: "start",
    ev.TurnBegan: "turn",
    ev.Drew: "draw",
    ev.Discarded: "discard",
    ev.Prepared: "face-down",
    ev.Allocated: "allocate",
    ev.SetWon: "set",
    ev.Played: "card",
    ev.Moved: "move",
    ev.Attacked: "attack",
    ev.Saved: "save",
    ev.Damaged: "damage",
    ev.Healed: "heal",
    ev.Afflicted: "condition",
    ev.Cured: "cure",
    ev.ConditionRolled: "condition-roll",
    ev.PoolFell: "pool",
    ev.DuelEnded: "duel-end",
    ev.MatchEnded: "match-end",
}


def seat_name(seat: int | None) -> SeatName | None:
    if seat is None:
        return None
    return "second" if seat else "first"


def as_json(event: ev.Event) -> dict[str, Any]:
    """All of `event`: pass it through `seen_by` first if the match is still being played."""
    record: dict[str, Any] = {"type": _TYPES[type(event)]}
    for field in fields(event):
        value = getattr(event, field.name)
        record[field.name] = seat_name(value) if field.name in ("by", "winner") else _plain(value)
    return record


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Action | Companion | Weapon):
        return value.name
    return str(value) if isinstance(value, str) else value
