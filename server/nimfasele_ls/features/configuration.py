"""Learns what the editor can do and what its settings are, and applies changes of settings."""

import asyncio
from contextlib import suppress
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from nimfasele import Settings
from nimfasele.config.project import FILE_NAME
from nimfasele_ls.client import Client
from nimfasele_ls.features.diagnostics import refresh
from nimfasele_ls.lifetime import end_with
from nimfasele_ls.server import Server

SECTION = "nimfasele"
SECONDS_TO_ANSWER = 2


def register(server: Server) -> None:
    # What an empty configuration falls back on: those of the options that no configuration has set since.
    options: dict[str, Any] = {}

    def take(table: Any) -> None:
        own = _own(table)
        if isinstance(own, dict):
            for key in own:
                options.pop(key, None)
        before = server.projects.editor, server.projects.switches
        server.projects.set_editor_settings(own or options, Settings(language=server.client.language))
        if (server.projects.editor, server.projects.switches) != before:
            refresh(server)

    async def ask() -> None:
        params = types.ConfigurationParams([types.ConfigurationItem(section=SECTION)])
        with suppress(TimeoutError, JsonRpcException):
            answers = await asyncio.wait_for(server.workspace_configuration_async(params), SECONDS_TO_ANSWER)
            take(answers[0] if answers else None)

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        server.client = Client.of(params)
        take(params.initialization_options)
        if isinstance(own := _own(params.initialization_options), dict):
            options.update(own)
        if not server.client.pulls_diagnostics:
            server.wire.withdraw(types.TEXT_DOCUMENT_DIAGNOSTIC)
        if params.process_id:
            server.spawn(end_with(params.process_id))

    @server.feature(types.INITIALIZED)
    def initialized(_: types.InitializedParams) -> None:
        if server.client.answers_configuration:
            server.configuring = server.spawn(ask())
        if server.client.watches_files:
            watchers = {"watchers": [{"globPattern": f"**/{FILE_NAME}"}]}
            watcher = types.Registration(FILE_NAME, types.WORKSPACE_DID_CHANGE_WATCHED_FILES, watchers)
            server.client_register_capability(types.RegistrationParams([watcher]))

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def did_change_configuration(params: types.DidChangeConfigurationParams) -> None:
        if isinstance(params.settings, dict) and SECTION in params.settings:
            take(params.settings)
        elif server.client.answers_configuration:
            server.configuring = server.spawn(ask())
        else:
            take(None)

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def did_change_watched_files(_: types.DidChangeWatchedFilesParams) -> None:
        refresh(server)


def _own(table: Any) -> Any:
    return table.get(SECTION, table) if isinstance(table, dict) else table
