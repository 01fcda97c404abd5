"""What a submitted form means. Whether it is legal is for the engine to say."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from starlette.datastructures import QueryParams

from matrixc.fight.effects import Box
from matrixc.fight.rules.choices import Allocate, Choice, IllegalChoiceError, Phase, Prepare
from matrixc.fight.rules.view import View

_Item = TypeVar("_Item")


def read_choice(form: QueryParams, view: View) -> Choice:
    if view.phase is Phase.ALLOCATE:
        return Allocate(*(number(form.get(box, "")) for box in Box))
    if view.phase is Phase.PREPARE:
        return _preparation(form, view)
    return _picked(view.options, form.get("option", ""))


def number(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise IllegalChoiceError("that answer needs a whole number")
    return int(text)


def _preparation(form: QueryParams, view: View) -> Choice:
    cards = Counter(_picked(view.hand, place) for place in form.getlist("card"))
    for option in view.options:
        if isinstance(option, Prepare) and Counter(option.cards) == cards:
            return option
    raise IllegalChoiceError("those cards cannot be laid together", "lay one at most on each box")


def _picked(items: Sequence[_Item], place: str) -> _Item:
    if number(place) >= len(items):
        raise IllegalChoiceError("that is not one of the choices")
    return items[number(place)]
