"""Keeps the server's copy of each open document."""

from typing import Any

from lsprotocol import types

from nimfasele_ls.buffer import Buffer
from nimfasele_ls.features import diagnostics
from nimfasele_ls.server import Server


def register(server: Server) -> None:
    def changed(buffer: Buffer) -> None:
        if buffer.settings_file:
            server.projects.open_files[buffer.settings_file] = buffer.text.content()
            diagnostics.refresh(server)
        else:
            diagnostics.push(server, buffer)

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        buffer = Buffer(params.text_document, server.encoding)
        if earlier := server.buffers.get(buffer.uri):
            earlier.forget()
        server.buffers[buffer.uri] = buffer
        if buffer.settings_file and server.client.pulls_diagnostics:  # what was pushed while it was closed
            server.publish(buffer.uri, None, [])
        changed(buffer)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: Any) -> None:
        try:
            buffer = server.buffers.get(params["textDocument"]["uri"])
        except (LookupError, TypeError):
            return lose_all()
        if buffer:
            buffer.change(params)
            changed(buffer)
        return None

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        if buffer := server.buffers.pop(params.text_document.uri, None):
            buffer.forget()
            if not server.client.pulls_diagnostics:
                server.publish(buffer.uri, buffer.version, [])
            if buffer.settings_file:
                server.projects.open_files.pop(buffer.settings_file, None)
                diagnostics.refresh(server)

    def lose_all() -> None:
        for buffer in server.buffers.values():
            buffer.lose()
        diagnostics.refresh(server)

    server.wire.on_unreadable_change = lose_all
