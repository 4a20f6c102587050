"""pygls's protocol, made to answer every request and to send large results quickly."""

from typing import Any

import orjson
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams, JsonRpcInvalidRequest
from pygls.protocol import JsonRPCResponseMessage, LanguageServerProtocol

_ANSWERED = object()


class Wire(LanguageServerProtocol):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        # pygls's own copy of a document breaks lines where LSP does not, so it must never be kept.
        for method in (types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_DID_CLOSE):
            del self.fm.builtin_features[method]

    @property
    def was_shut_down(self) -> bool:
        return self._shutdown

    def notify_plainly(self, method: str, params: dict[str, Any]) -> None:
        """Sends parameters that are already JSON data."""
        self._send_data({"jsonrpc": self.VERSION, "method": method, "params": params})

    def refuse(self, request: Any, error: JsonRpcException) -> None:
        self._send_data({"jsonrpc": self.VERSION, "id": request, "error": error.to_response_error()})

    def structure_message(self, data: dict[str, Any]) -> Any:
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if "id" in data and "method" in data:
                self.refuse(data["id"], JsonRpcInvalidParams())
            return _ANSWERED

    def handle_message(self, message: Any) -> None:
        if message is _ANSWERED:
            return
        is_request = hasattr(message, "id") and hasattr(message, "method")
        if getattr(message, "jsonrpc", None) != self.VERSION or (self._shutdown and is_request):
            request = message.get("id") if isinstance(message, dict) else getattr(message, "id", None)
            self.refuse(request, JsonRpcInvalidRequest())
        else:
            super().handle_message(message)

    def _send_data(self, data: Any) -> None:
        if isinstance(data, JsonRPCResponseMessage):  # spares a slow walk through a result that is plain data
            data = {"jsonrpc": data.jsonrpc, "id": data.id, "result": data.result}
        try:
            body = orjson.dumps(data, default=self._serialize_message)
        except TypeError:  # a lone surrogate, which only the standard library can escape
            super()._send_data(data)
        else:
            assert self.writer
            self.writer.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))

    def _serialize_message(self, data: Any) -> Any:
        if isinstance(data, orjson.Fragment):
            return orjson.loads(orjson.dumps(data))
        return super()._serialize_message(data)
