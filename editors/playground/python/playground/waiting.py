"""Waiting for the browser from code that cannot wait.

A stand-in that needs something which the browser gives only later raises `NotYet`. The work is then
done again from its start, once that thing is at hand.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from pyodide.ffi import JsException

from matrixc.core.errors import UsageError

_Result = TypeVar("_Result")

_asked: dict[Hashable, asyncio.Future[Any]] = {}


class NotYet(BaseException):
    """It is no `Exception`, so that nothing on the way takes it for a failure."""

    def __init__(self, awaited: asyncio.Future[Any]) -> None:
        self.awaited = awaited


def at_hand(key: Hashable, ask: Callable[[], Awaitable[_Result]]) -> _Result:
    """Return the answer for `key`, or ask for it and raise `NotYet`."""
    if key not in _asked:
        _asked[key] = asyncio.ensure_future(ask())
    answer: asyncio.Future[_Result] = _asked[key]
    if not answer.done():
        raise NotYet(answer)
    if answer.exception():
        del _asked[key]  # The connection may be back next time.
    with downloading():
        return answer.result()


async def patiently(work: Callable[[], _Result]) -> _Result:
    while True:
        try:
            return work()
        except NotYet as early:
            await asyncio.wait([early.awaited])


@contextmanager
def downloading() -> Iterator[None]:
    try:
        yield
    except JsException as error:
        print(error, file=sys.stderr)  # To the browser's console.
        raise UsageError(
            "this needs a part of the playground that could not be downloaded",
            "go online and try again, or reload the page",
        ) from error
