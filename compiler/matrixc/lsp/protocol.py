"""The order that the specification gives to messages, which pygls does not enforce."""

from collections.abc import Generator

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidRequest, JsonRpcServerNotInitialized
from pygls.protocol import LanguageServerProtocol, lsp_method
from pygls.protocol.json_rpc import JsonRPCRequestMessage, RPCMessage, RPCRequest

_REFUSE = "matrixc/refuse"


class Protocol(LanguageServerProtocol):
    """Before `initialize` and after `shutdown`, a request is refused and a notification dropped."""

    was_initialized = False
    was_shut_down = False

    def handle_message(self, message: RPCMessage) -> None:
        method = getattr(message, "method", None)
        refusal = self._refusal(method)
        if refusal is None:
            self.was_initialized |= method == types.INITIALIZE
            super().handle_message(message)
        elif isinstance(message, RPCRequest):
            # pygls answers with an error only when a handler raises it.
            super().handle_message(
                JsonRPCRequestMessage(
                    id=message.id, method=_REFUSE, jsonrpc=self.VERSION, params=refusal
                )
            )

    @lsp_method(_REFUSE)
    def refuse(self, refusal: JsonRpcException) -> None:
        raise refusal

    @lsp_method(types.SHUTDOWN)
    def lsp_shutdown(self, *args: object) -> Generator[None]:
        """Replace pygls's own handler, after which it would leave every request unanswered."""
        self.was_shut_down = True
        yield from ()

    def _refusal(self, method: str | None) -> JsonRpcException | None:
        if method in (None, types.EXIT):
            return None
        if self.was_shut_down:
            return JsonRpcInvalidRequest("the server has been shut down")
        if method == types.INITIALIZE:
            return JsonRpcInvalidRequest("already initialized") if self.was_initialized else None
        return None if self.was_initialized else JsonRpcServerNotInitialized()
