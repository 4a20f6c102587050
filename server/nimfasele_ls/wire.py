"""pygls's protocol, made to answer every request and to send large results quickly.

This is the only file that uses pygls's private parts, which is why its minor version is pinned.
"""

import json
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import attrs
import orjson
from lsprotocol import types
from lsprotocol.validators import UINTEGER_MAX_VALUE
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams, JsonRpcInvalidRequest, JsonRpcParseError
from pygls.protocol import JsonRPCResponseMessage, LanguageServerProtocol

_ANSWERED = object()


@attrs.define
class OwnParams:
    """The parameters of the `nimfasele/` requests."""

    text_document: types.TextDocumentIdentifier
    range: types.Range | None = None
    position: types.Position | None = None
    index: int | None = None
    preview: bool = False


@attrs.define
class _OwnRequest:
    id: int | str
    method: str
    jsonrpc: str
    params: OwnParams


class _PlainNotification(NamedTuple):
    method: str
    jsonrpc: str
    params: Any


class Wire(LanguageServerProtocol):
    # Called when a change came in bytes that are no JSON, so that not even its document is known.
    on_unreadable_change: Callable[[], None]

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        # pygls's own copy of a document breaks lines where LSP does not, so it must never be kept.
        for method in (types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_DID_CLOSE):
            del self.fm.builtin_features[method]

    @property
    def was_shut_down(self) -> bool:
        return self._shutdown

    def withdraw(self, method: str) -> None:
        """Keeps a feature out of the capabilities."""
        self.fm.features.pop(method, None)

    def notify_plainly(self, method: str, params: dict[str, Any]) -> None:
        """Sends parameters that are already JSON data."""
        self._send_data({"jsonrpc": self.VERSION, "method": method, "params": params})

    def report(self, error: Exception) -> None:
        if isinstance(error, json.JSONDecodeError | UnicodeDecodeError | RecursionError):
            self._refuse(None, JsonRpcParseError())
            if "didChange" in str(getattr(error, "doc", None) or getattr(error, "object", "")):
                self.on_unreadable_change()
        elif not isinstance(error, JsonRpcException) or error.code == types.ErrorCodes.InternalError:
            traceback.print_exception(error, file=sys.stderr)

    def get_message_type(self, method: str) -> type[Any] | None:
        if method == types.WORKSPACE_APPLY_EDIT:  # we send its parameters as plain data
            return None
        is_own = method.startswith("nimfasele/") and method in self.fm.features
        return _OwnRequest if is_own else super().get_message_type(method)

    def structure_message(self, data: dict[str, Any]) -> Any:
        """Called for each object of a message, from the inside out."""
        if data.keys() == {"line", "character"}:  # some editors mean "the end" by a number past LSP's largest
            return {key: min(n, UINTEGER_MAX_VALUE) if isinstance(n, int) else n for key, n in data.items()}
        if data.get("method") == types.TEXT_DOCUMENT_DID_CHANGE:  # its handler must hear even of a malformed one
            return _PlainNotification(data["method"], self.VERSION, data.get("params"))
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if "id" in data and "method" in data:
                self._refuse(data["id"], JsonRpcInvalidParams())
            return _ANSWERED

    def handle_message(self, message: Any) -> None:
        if message is _ANSWERED:
            return
        method, is_request = getattr(message, "method", None), hasattr(message, "id") and hasattr(message, "method")
        has_started = self._workspace is not None
        is_too_late = self._shutdown or (has_started and method == types.INITIALIZE)
        if getattr(message, "jsonrpc", None) != self.VERSION or (is_request and is_too_late):
            request = message.get("id") if isinstance(message, dict) else getattr(message, "id", None)
            self._refuse(request, JsonRpcInvalidRequest())
        elif has_started or method in (types.INITIALIZE, types.EXIT):
            super().handle_message(message)
        elif is_request:
            self._refuse(message.id, JsonRpcException("Send initialize first.", types.ErrorCodes.ServerNotInitialized))

    def _refuse(self, request: Any, error: JsonRpcException) -> None:
        self._send_data({"jsonrpc": self.VERSION, "id": request, "error": error.to_response_error()})

    def _send_data(self, data: Any) -> None:
        if isinstance(data, JsonRPCResponseMessage):  # spares a slow walk through a result that is plain data
            data = {"jsonrpc": data.jsonrpc, "id": data.id, "result": data.result}
        try:
            body = orjson.dumps(data, default=self._serialize_message)
        except TypeError:  # a lone surrogate, which only the standard library can escape
            super()._send_data(data)
        else:
            assert self.writer
            with suppress(BrokenPipeError):  # the editor is gone, and the end of its input ends the server
                self.writer.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))

    def _serialize_message(self, data: Any) -> Any:
        if isinstance(data, orjson.Fragment):
            return orjson.loads(orjson.dumps(data))
        return super()._serialize_message(data)
