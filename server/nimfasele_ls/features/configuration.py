"""Learns what the editor can do and what its settings are, and applies changes of settings."""

import asyncio
from contextlib import suppress
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from nimfasele.project import FILE_NAME
from nimfasele_ls.client import Client
from nimfasele_ls.features import diagnostics
from nimfasele_ls.server import Server

SECTION = "nimfasele"
SECONDS_TO_ANSWER = 2


def register(server: Server) -> None:
    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        server.client = Client.of(params)
        _take(server, params.initialization_options or {})
        if not server.client.pulls_diagnostics:
            server.wire.fm.features.pop(types.TEXT_DOCUMENT_DIAGNOSTIC, None)

    @server.feature(types.INITIALIZED)
    def initialized(_: types.InitializedParams) -> None:
        _ask_editor(server)
        if server.client.watches_files:
            options = {"watchers": [{"globPattern": f"**/{FILE_NAME}"}]}
            watcher = types.Registration(FILE_NAME, types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            server.client_register_capability(types.RegistrationParams([watcher]))

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def did_change_configuration(params: types.DidChangeConfigurationParams) -> None:
        if isinstance(params.settings, dict) and SECTION in params.settings:
            _take(server, params.settings)
            refresh(server)
        else:
            _ask_editor(server)

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def did_change_watched_files(_: types.DidChangeWatchedFilesParams) -> None:
        refresh(server)


def refresh(server: Server) -> None:
    """Has every document shown again under the settings as they now are."""
    for document in server.documents.values():
        diagnostics.push(server, document)
    if server.documents and server.client.pulls_diagnostics and server.client.refreshes_diagnostics:
        server.workspace_diagnostic_refresh(None)
    if server.documents and server.client.refreshes_tokens:
        server.workspace_semantic_tokens_refresh(None)


def _take(server: Server, table: Any) -> None:
    own = table.get(SECTION, table) if isinstance(table, dict) else table
    server.projects.set_editor_settings(own or {}, server.client.language)


def _ask_editor(server: Server) -> None:
    async def ask() -> None:
        params = types.ConfigurationParams([types.ConfigurationItem(section=SECTION)])
        with suppress(TimeoutError, JsonRpcException):
            answers = await asyncio.wait_for(server.workspace_configuration_async(params), SECONDS_TO_ANSWER)
            if answers and answers[0]:
                _take(server, answers[0])
                refresh(server)

    if server.client.answers_configuration:
        server.configuring = server.spawn(ask())
