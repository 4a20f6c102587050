"""Keeps the server's copy of each open document."""

from lsprotocol import types

from nimfasele_ls.document import Document
from nimfasele_ls.features import diagnostics
from nimfasele_ls.server import Server


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        document = Document(params.text_document, server.encoding)
        if earlier := server.documents.get(document.uri):
            earlier.close()
        server.documents[document.uri] = document
        diagnostics.push(server, document)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        if document := server.documents.get(params.text_document.uri):
            document.change(params)
            diagnostics.push(server, document)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        if document := server.documents.pop(params.text_document.uri, None):
            document.close()
            diagnostics.clear(server, document)
