"""The server's state, and the way from a request to an analysis."""

import asyncio
import json
import sys
import traceback
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcParseError
from pygls.lsp.server import LanguageServer

from nimfasele import InputError
from nimfasele.errors import Language
from nimfasele.project import FILE_NAME
from nimfasele_ls.analysis import Analysis, StaleError
from nimfasele_ls.client import Client
from nimfasele_ls.document import Document, path_of
from nimfasele_ls.marks import MarkedLine
from nimfasele_ls.messages import say
from nimfasele_ls.projects import InForce, Projects
from nimfasele_ls.text import Text
from nimfasele_ls.wire import Wire

Item = TypeVar("Item")


class Server(LanguageServer):
    def __init__(self, version: str) -> None:
        super().__init__("nimfasele", version, protocol_cls=Wire)
        assert isinstance(self.protocol, Wire)
        self.wire = self.protocol
        self.client = Client()
        self.projects = Projects()
        self.documents: dict[str, Document] = {}
        # Set while the editor is being asked for its settings.
        self.configuring: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._told: dict[Path | None, str] = {}

    @property
    def encoding(self) -> str:
        return types.PositionEncodingKind(self.workspace.position_encoding or "utf-16").value

    def roots(self) -> list[Path]:
        uris = [folder.uri for folder in self.workspace.folders.values()] or [self.workspace.root_uri or ""]
        return [path for uri in uris if (path := path_of(uri))]

    def folder_of(self, document: Document) -> Path | None:
        """A document with no file belongs to the first workspace folder."""
        return document.path.parent if document.path else next(iter(self.roots()), None)

    def in_force(self, document: Document) -> InForce:
        """Also tells the user, once, of a mistake in the settings."""
        project, mistake = in_force = self.projects.in_force(self.folder_of(document))
        message = mistake.message(project.settings.language) if mistake else ""
        if message and message not in self._told.values():
            self.tell(message)
        self._told[project.file] = message
        return in_force

    def language(self, document: Document) -> Language:
        return self.in_force(document).project.settings.language

    def reason_not_to_fix(self, document: Document) -> str | None:
        """Why nothing may be fixed in bulk here."""
        project, mistake = self.in_force(document)
        language = project.settings.language
        if mistake:
            return say("fix-all waits", language, mistake.message(language))
        return None if document.format else say("unknown format", language)

    async def analyse(self, document: Document, work: Callable[[Analysis, Text], list[Item]]) -> list[Item]:
        """Raises `StaleError` if the document changes meanwhile, and `InputError` if it cannot be checked."""
        text = document.text
        if self.configuring:
            await asyncio.shield(self.configuring)
        if not document.is_current(text):
            raise StaleError
        project, path = self.in_force(document).project, document.path
        if path and (path.name == FILE_NAME or project.excludes(path)):
            return []
        return await document.analyse(project.settings, work)

    async def answer(self, uri: str, work: Callable[[Analysis, Text], list[Item]]) -> list[Item]:
        """`analyse` for a request: empty for a document that is not open or not checked."""
        try:
            return await self.analyse(self.documents[uri], work) if uri in self.documents else []
        except InputError:
            return []
        except StaleError:
            raise JsonRpcException("The document changed.", types.LSPErrorCodes.ContentModified) from None

    async def marks(self, uri: str) -> list[MarkedLine]:
        return await self.answer(uri, Analysis.marks)

    def tell(self, message: str) -> None:
        self.window_show_message(types.ShowMessageParams(types.MessageType.Error, f"Nimfasele: {message}"))

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Notification handlers use this rather than being async, for which pygls leaks a future each."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def report_server_error(self, error: Exception, source: Any) -> None:
        if isinstance(error, json.JSONDecodeError | UnicodeDecodeError | RecursionError):
            self.wire.refuse(None, JsonRpcParseError())
        elif not isinstance(error, JsonRpcException) or error.code == types.ErrorCodes.InternalError:
            traceback.print_exception(error, file=sys.stderr)
