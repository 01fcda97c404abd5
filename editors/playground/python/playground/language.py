"""The language server, on messages instead of a pipe."""

import asyncio
import json
import logging
from typing import Any

import browser
from matrixc.lsp.features import is_no_refusal, server
from playground.waiting import NotYet


class _Editor:
    def write(self, data: bytes) -> None:
        browser.publish(data.decode())

    def close(self) -> None:
        """The worker ends with its page."""


def _check_later(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Check again once the browser has decoded the picture that a check has met."""
    if isinstance(early := context.get("exception"), NotYet):
        early.awaited.add_done_callback(lambda _: server.check_soon())
    else:
        loop.default_exception_handler(context)


logging.getLogger("pygls.protocol.json_rpc").addFilter(is_no_refusal)
server.protocol.set_writer(_Editor(), include_headers=False)
asyncio.get_event_loop().set_exception_handler(_check_later)


def receive(message: str) -> None:
    protocol = server.protocol
    protocol.handle_message(json.loads(message, object_hook=protocol.structure_message))
