"""The commands behind quick fixes. They run here so that every editor has them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from nimfasele import SettingsError
from nimfasele.config import project
from nimfasele_ls import actions
from nimfasele_ls.analysis import Analysis
from nimfasele_ls.buffer import Buffer
from nimfasele_ls.features.diagnostics import refresh
from nimfasele_ls.server import Server
from nimfasele_ls.text import Json
from nimfasele_ls.workers import Priority, Steps


def register(server: Server) -> None:
    @server.command(actions.ACCEPT_SPELLING)
    async def accept_spelling(uri: str, words: str) -> None:
        await _change_settings(server, uri, lambda content: project.with_accepted(content, words))

    @server.command(actions.PREFER_SPELLING)
    async def prefer_spelling(uri: str, words: str) -> None:
        await _change_settings(server, uri, lambda content: project.with_preferred(content, words))

    @server.command(actions.TURN_RULE_OFF)
    async def turn_rule_off(uri: str, rule: str) -> None:
        await _change_settings(server, uri, lambda content: project.with_rule_off(content, rule))

    @server.command(actions.IGNORE_HERE)
    async def ignore_here(uri: str, where: types.Range, rule: str) -> None:
        await server.answer(uri, Priority.EDITS, partial(_ignore, where, rule))
        if buffer := server.buffers.get(uri):
            buffer.outdate()
        refresh(server)

    @server.command(actions.APPLY_EDIT)
    async def apply_edit(uri: str, version: int, edit: dict[str, Any]) -> None:
        if uri in server.buffers and server.buffers[uri].version == version:
            await _apply(server, edit)


def _ignore(where: types.Range, rule: str, analysis: Analysis) -> Steps[None]:
    document, span = (yield from analysis.judged()), analysis.text.span(where)
    for finding in document.findings(*span):
        if (finding.start, finding.end, finding.rule) == (*span, rule):
            document.ignore(finding)


async def _change_settings(server: Server, uri: str, change: Callable[[str], str]) -> None:
    buffer = server.buffers.get(uri)
    if not buffer or not (folder := server.folder_of(buffer.path)):
        return
    file, voice = _settings_file(server, folder), server.policy(buffer).voice
    is_open = next((each for each in server.buffers.values() if each.settings_file == file), None)
    try:
        if not is_open:
            project.edit_file(file, change)
        elif not await _edit_buffer(server, is_open, change):
            server.tell(voice.say("cannot edit", file))
    except SettingsError as error:
        server.tell(voice.shown(error.message(voice.language)))
    except (OSError, UnicodeEncodeError) as error:
        server.tell(f"{file}: {error}")
    refresh(server)


def _settings_file(server: Server, folder: Path) -> Path:
    """The file in force, or else a new one at the root of the folder's workspace, or in the folder."""
    root = max((root for root in server.roots() if folder.is_relative_to(root)), default=folder)
    return project.find_file(folder) or root / project.FILE_NAME


async def _edit_buffer(server: Server, buffer: Buffer, change: Callable[[str], str]) -> bool:
    """Writing to the disk would be undone by the editor's next save, or would undo what the writer typed."""
    if buffer.is_lost or not server.client.applies_edits:
        return False
    edit = buffer.text.edit_towards(change(buffer.text.content()))
    return await _apply(server, server.workspace_edit(buffer.uri, buffer.version, buffer.text.text_edits([edit])))


async def _apply(server: Server, edit: Json) -> bool:
    with suppress(JsonRpcException):
        result = await server.wire.send_request_async(types.WORKSPACE_APPLY_EDIT, {"edit": edit})
        return bool(result and result.applied)
    return False
