"""Lark set-up."""

from collections.abc import Sequence
from typing import Any

from lark import Lark, Transformer

from matrixc.core.bundled import bundled


def load_grammar(
    name: str,
    starts: Sequence[str],
    transformer: Transformer[Any, Any] | None = None,
    *,
    strict: bool = False,
) -> Lark:
    """An LALR parser for `grammar/NAME.lark`. `strict` is slow, so only the tests ask for it."""
    # Lark's `cache=True` would unpickle from a temporary folder that other users can write to.
    return Lark.open(
        str(bundled("grammar") / f"{name}.lark"),
        parser="lalr",
        start=list(starts),
        transformer=transformer,
        strict=strict,
    )
