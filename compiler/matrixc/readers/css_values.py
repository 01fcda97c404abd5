"""The value of one CSS property, with its variables filled in and its colours in sRGB."""

from collections.abc import Callable
from functools import lru_cache

import tinycss2
from coloraide import Color
from tinycss2.ast import FunctionBlock, Node

from matrixc.core.prose import shortened
from matrixc.readers import limits
from matrixc.readers.errors import UnreadableError

_COLOURS = ("rgb", "rgba", "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch", "color")


class InvalidValueError(ValueError):
    """A value that a browser would pass over too."""


def with_variables(value: str, look_up: Callable[[str], str | None]) -> str:
    """Return a value with each `var()` replaced."""

    def replace(call: FunctionBlock) -> str | None:
        if call.lower_name != "var":
            return None
        name, comma, fallback = tinycss2.serialize(call.arguments).partition(",")
        found = look_up(name.strip())
        if found is None and not comma:
            raise InvalidValueError(name)
        return with_variables(fallback.strip(), look_up) if found is None else found

    if "var(" not in value:
        return value
    filled = _with_calls_replaced(value, replace)
    if len(filled) > limits.LINE_LENGTH:  # Variables that repeat each other grow without end.
        raise InvalidValueError(value)
    return filled


@lru_cache(maxsize=1024)
def plain_value(value: str) -> str:
    """Return a value with each colour function as `#rrggbb` or `#rrggbbaa`."""
    return _with_calls_replaced(value, _plain_colour)


def _with_calls_replaced(value: str, replace: Callable[[FunctionBlock], str | None]) -> str:
    def text(token: Node) -> str:
        if token.type != "function":
            return str(token.serialize())
        if (replaced := replace(token)) is not None:
            return replaced
        return f"{token.name}({''.join(map(text, token.arguments))})"

    return "".join(map(text, tinycss2.parse_component_value_list(value, skip_comments=True)))


def _plain_colour(call: FunctionBlock) -> str | None:
    if call.lower_name == "light-dark":
        return plain_value(" ".join(_arguments(call)[0]))
    if call.lower_name not in (*_COLOURS, "color-mix"):
        return None
    try:
        return _colour(call.serialize()).convert("srgb").to_string(hex=True, fit="clip")
    except (ValueError, ArithmeticError) as error:
        words = [word.lower() for argument in _arguments(call) for word in argument]
        if any(word in ("from", "currentcolor") or "(" in word for word in words):
            raise UnreadableError(
                f"has the colour `{shortened(call.serialize())}`, which matrixc cannot work out",
                "write that colour as `#rrggbb`, or save the whole as PNG",
            ) from error
        raise InvalidValueError(call.name) from error


def _colour(text: str) -> Color:
    call = tinycss2.parse_one_component_value(text)
    name = call.lower_name if call.type == "function" else ""
    if name == "light-dark":
        return _colour(" ".join(_arguments(call)[0]))
    return _mixed(_arguments(call)) if name == "color-mix" else Color(text)


def _mixed(arguments: list[list[str]]) -> Color:
    """Return the colour of `color-mix(in SPACE [WAY hue], COLOUR [SHARE], COLOUR [SHARE])`."""
    _, space, *way = arguments.pop(0) if arguments[0][:1] == ["in"] else ("in", "oklab")
    first, second = (_colour(" ".join(w for w in each if w[-1] != "%")) for each in arguments)
    one, other = (next((float(w[:-1]) for w in each if w[-1] == "%"), None) for each in arguments)
    if one is None:
        one = 50 if other is None else 100 - other
    total = 100 if other is None else one + other
    hue = way[0] if way else "shorter"
    mixed = first.mix(second, 1 - one / total, space=space, hue=hue)
    return mixed.set("alpha", mixed.alpha() * min(1, total / 100))


def _arguments(call: FunctionBlock) -> list[list[str]]:
    """Return the words between each pair of commas."""
    arguments: list[list[str]] = [[]]
    for token in call.arguments:
        if token == ",":
            arguments.append([])
        elif token.type != "whitespace":
            arguments[-1].append(token.serialize())
    return arguments
