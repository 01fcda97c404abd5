"""The order that the specification gives to messages, which pygls does not enforce."""

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidRequest, JsonRpcServerNotInitialized
from pygls.protocol import LanguageServerProtocol
from pygls.protocol.json_rpc import RPCMessage, RPCRequest


class Protocol(LanguageServerProtocol):
    """Before `initialize` and after `shutdown`, a request is refused and a notification dropped."""

    was_initialized = False
    was_shut_down = False

    def handle_message(self, message: RPCMessage) -> None:
        method = getattr(message, "method", None)
        refusal = self._refusal(method)
        if refusal is None:
            self.was_initialized |= method == types.INITIALIZE
            self.was_shut_down |= method == types.SHUTDOWN
            super().handle_message(message)
        elif isinstance(message, RPCRequest):
            self._send_response(message.id, None, refusal.to_response_error())

    def _refusal(self, method: str | None) -> JsonRpcException | None:
        if method in (None, types.EXIT):
            return None
        if self.was_shut_down:
            return JsonRpcInvalidRequest("the server has been shut down")
        if method == types.INITIALIZE:
            return JsonRpcInvalidRequest("already initialized") if self.was_initialized else None
        return None if self.was_initialized else JsonRpcServerNotInitialized()
