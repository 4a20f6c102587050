"""Diagnostics: pulled by clients that can, and pushed to the others."""

import asyncio
from contextlib import suppress
from functools import partial

import orjson
from lsprotocol import types

from nimfasele import InputError
from nimfasele_ls.analysis import SEVERITIES, SOURCE, Analysis
from nimfasele_ls.buffer import Buffer, StaleError
from nimfasele_ls.mistakes import mistake_diagnostic
from nimfasele_ls.server import Server
from nimfasele_ls.text import Json, Text
from nimfasele_ls.workers import Priority

# In seconds. A quote that changes how the rest of a file reads is usually closed before such a pause.
_PAUSE = 0.4


def register(server: Server) -> None:
    options = types.DiagnosticOptions(identifier=SOURCE, inter_file_dependencies=False, workspace_diagnostics=False)

    @server.feature(types.TEXT_DOCUMENT_DIAGNOSTIC, options)
    async def pull(params: types.DocumentDiagnosticParams) -> Json:
        while buffer := server.buffers.get(params.text_document.uri):
            with suppress(StaleError):
                return {"kind": "full", "items": await _diagnostics(server, buffer)}
        return {"kind": "full", "items": []}


def push(server: Server, buffer: Buffer) -> None:
    async def publish() -> None:
        while server.buffers.get(buffer.uri) is buffer:
            with suppress(StaleError):
                diagnostics = await _diagnostics(server, buffer)
                return server.publish(buffer.uri, buffer.version, diagnostics)
        return None

    # One in hand starts again by itself when the buffer changes, so a burst of keys gets one answer.
    if not server.client.pulls_diagnostics and (not buffer.pushing or buffer.pushing.done()):
        buffer.pushing = server.spawn(publish())


def refresh(server: Server) -> None:
    """Has every buffer shown again under the settings as they now are."""
    server.projects.look_again()
    for buffer in server.buffers.values():
        buffer.outdate_unless(server.policy(buffer))
        push(server, buffer)
    if server.buffers and server.client.pulls_diagnostics and server.client.refreshes_diagnostics:
        server.workspace_diagnostic_refresh(None)
    if server.buffers and server.client.refreshes_tokens:
        server.workspace_semantic_tokens_refresh(None)


def note_view(server: Server, uri: str, line: int) -> None:
    if (buffer := server.buffers.get(uri)) and line != buffer.line_in_view:
        buffer.line_in_view = line
        if buffer.is_partly_shown:
            _show_again(server, buffer)


async def _show_far_lines(server: Server, buffer: Buffer, text: Text) -> None:
    await asyncio.sleep(_PAUSE)
    if buffer.text is text:
        with suppress(StaleError, InputError):
            await _settle(server, buffer)
            _show_again(server, buffer)


def _show_again(server: Server, buffer: Buffer) -> None:
    push(server, buffer)
    if server.client.pulls_diagnostics and server.client.refreshes_diagnostics:
        server.workspace_diagnostic_refresh(None)


async def _settle(server: Server, buffer: Buffer) -> None:
    await server.analyse(buffer, server.policy(buffer), Priority.FAR_LINES, Analysis.read_far_lines)


async def _diagnostics(server: Server, buffer: Buffer) -> object:
    await server.configured()
    policy = server.policy(buffer)
    if buffer.settings_file and buffer.settings_file == policy.config.mistaken:
        return [mistake_diagnostic(policy.config, policy.voice, buffer.text)]
    notice = policy.reason if policy.is_unexpected else None
    work = partial(Analysis.diagnostics_json, line_in_view=buffer.line_in_view)
    try:
        if found := await server.analyse(buffer, policy, Priority.FINDINGS, work):
            diagnostics, unsettled = found
            buffer.is_partly_shown = unsettled
            if unsettled and server.client.pulls_diagnostics and not server.client.refreshes_diagnostics:
                await _settle(server, buffer)
                return await _diagnostics(server, buffer)
            if unsettled:
                server.spawn(_show_far_lines(server, buffer, buffer.text))
            return orjson.Fragment(diagnostics)
    except InputError as error:
        notice = policy.voice.shown(error.message(policy.voice.language))
    shown = {"range": buffer.text.range(0, 0), "severity": SEVERITIES["info"], "source": SOURCE, "message": notice}
    return [shown] if notice else []
