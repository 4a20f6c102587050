"""Diagnostics: pulled by clients that can, and pushed to the others."""

from contextlib import suppress

import orjson
from lsprotocol import types

from nimfasele import InputError
from nimfasele_ls.analysis import Analysis, StaleError
from nimfasele_ls.document import Document
from nimfasele_ls.marks import SEVERITIES, SOURCE, Json, span
from nimfasele_ls.server import Server


def register(server: Server) -> None:
    options = types.DiagnosticOptions(identifier=SOURCE, inter_file_dependencies=False, workspace_diagnostics=False)

    @server.feature(types.TEXT_DOCUMENT_DIAGNOSTIC, options)
    async def pull(params: types.DocumentDiagnosticParams) -> Json:
        while document := server.documents.get(params.text_document.uri):
            with suppress(StaleError):
                return {"kind": "full", "items": await _diagnostics(server, document)}
        return {"kind": "full", "items": []}


def push(server: Server, document: Document) -> None:
    async def publish() -> None:
        with suppress(StaleError):  # whatever made it stale pushes again
            _publish(server, document, await _diagnostics(server, document))

    if not server.client.pulls_diagnostics:
        server.spawn(publish())


def clear(server: Server, document: Document) -> None:
    if not server.client.pulls_diagnostics:
        _publish(server, document, [])


def _publish(server: Server, document: Document, diagnostics: object) -> None:
    params = {"uri": document.uri, "version": document.version, "diagnostics": diagnostics}
    server.wire.notify_plainly(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)


async def _diagnostics(server: Server, document: Document) -> object:
    try:
        lines = await server.analyse(document, Analysis.marks)
    except InputError as error:
        message = error.message(server.language(document))
        return [{"range": span(0, 0, 0), "severity": SEVERITIES["info"], "source": SOURCE, "message": message}]
    return orjson.Fragment(b"[%b]" % b",".join([own.diagnostics(line) for line, own in enumerate(lines) if own.marks]))
