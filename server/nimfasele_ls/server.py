"""The server's state, and the way from a request to an analysis."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from nimfasele import InputError
from nimfasele.formats import FORMATS, MOST_CHARACTERS, format_of, too_long
from nimfasele_ls.buffer import Buffer, StaleError, Work, path_of
from nimfasele_ls.client import Client
from nimfasele_ls.messages import Voice
from nimfasele_ls.mistakes import mistake_diagnostic, mistake_message, with_key_in_view
from nimfasele_ls.policy import Policy, WithheldError
from nimfasele_ls.projects import Configuration, Projects
from nimfasele_ls.text import Json, Text
from nimfasele_ls.wire import Wire
from nimfasele_ls.workers import Priority, Workers

Result = TypeVar("Result")
# Enough to tell a script or a file of translations by.
HEAD_CHARACTERS = 10_000


class Server(LanguageServer):
    def __init__(self, version: str) -> None:
        super().__init__("nimfasele", version, protocol_cls=Wire)
        assert isinstance(self.protocol, Wire)
        self.wire = self.protocol
        self.client = Client()
        self.projects = Projects(self._report_settings)
        self.buffers: dict[str, Buffer] = {}
        # Set while the editor is being asked for its settings.
        self.configuring: asyncio.Task[None] | None = None
        self._workers = Workers()
        self._tasks: set[asyncio.Task[None]] = set()
        self._told: dict[Path | None, str] = {}

    @property
    def encoding(self) -> str:
        return types.PositionEncodingKind(self.workspace.position_encoding or "utf-16").value

    def roots(self) -> list[Path]:
        uris = [folder.uri for folder in self.workspace.folders.values()] or [self.workspace.root_uri or ""]
        return [path for uri in uris if (path := path_of(uri))]

    def folder_of(self, path: Path | None) -> Path | None:
        """A buffer with no file belongs to the first workspace folder."""
        return path.parent if path else next(iter(self.roots()), None)

    def voice(self, config: Configuration | None = None) -> Voice:
        language = (config or self.projects.editor).project.settings.language
        return Voice(language, self.client.hides_isolates and self.projects.switches.direction_isolates)

    def policy(self, buffer: Buffer) -> Policy:
        """The one decision on whether a buffer is checked, and whether it is fixed in bulk."""
        if file := buffer.settings_file:
            config = self.projects.of_file(file)
            return Policy(config, voice := self.voice(config), None, voice.say("settings file"))
        config = self.projects.for_folder(self.folder_of(buffer.path))
        voice, project = self.voice(config), config.project
        if buffer.path and project.excludes(buffer.path):
            return Policy(config, voice, None, voice.say("excluded"))
        format = format_of(buffer.name, buffer.language_id, project, buffer.text.head(HEAD_CHARACTERS))
        if not format and self.projects.switches.prose_only:
            return Policy(config, voice, None, voice.say("not prose"))
        if buffer.is_lost:
            return Policy(config, voice, None, voice.say("lost"), is_unexpected=True)
        if buffer.text.length > MOST_CHARACTERS:
            return Policy(config, voice, None, voice.shown(too_long().message(voice.language)), is_unexpected=True)
        if not format:
            return Policy(config, voice, "plain", voice.say("quick fixes only"))
        if config.mistake:
            return Policy(config, voice, format, voice.say("mistake", mistake_message(config, voice)))
        reason = voice.say("source code") if FORMATS[format].is_source_code else None
        return Policy(config, voice, format, reason, mends_selection=True)

    async def configured(self) -> None:
        if self.configuring:
            await asyncio.shield(self.configuring)

    async def analyse(self, buffer: Buffer, policy: Policy, priority: Priority, work: Work[Result]) -> Result | None:
        """None if the buffer is not checked. Raises `StaleError` if it changes meanwhile, or else `InputError`."""
        if self.buffers.get(buffer.uri) is not buffer:
            raise StaleError
        if not policy.format:
            buffer.forget()
            return None
        return await buffer.analyse(self._workers, priority, policy, work)

    async def answer(self, uri: str, priority: Priority, work: Work[Result]) -> Result | None:
        """`analyse` for a request, which is about the text as it is now. None for what is not open or not checked."""
        if not (buffer := self.buffers.get(uri)):
            return None
        text = buffer.text
        await self.configured()
        try:
            if buffer.text is not text:
                raise StaleError
            return await self.analyse(buffer, self.policy(buffer), priority, work)
        except WithheldError as reason:
            self.tell(str(reason))
            return None
        except InputError:
            return None
        except StaleError:
            raise JsonRpcException("The document changed.", types.LSPErrorCodes.ContentModified) from None

    def publish(self, uri: str, version: int | None, diagnostics: object) -> None:
        params = {"uri": uri, "diagnostics": diagnostics} | ({} if version is None else {"version": version})
        self.wire.notify_plainly(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)

    def workspace_edit(self, uri: str, version: int, edits: list[Json]) -> Json:
        """With the version in it, the editor refuses the edit once the text has moved on."""
        if self.client.versions_edits:
            return {"documentChanges": [{"textDocument": {"uri": uri, "version": version}, "edits": edits}]}
        return {"changes": {uri: edits}}

    async def apply_edit(self, edit: Json) -> bool:
        with suppress(JsonRpcException):
            result = await self.wire.send_request_async(types.WORKSPACE_APPLY_EDIT, {"edit": edit})
            return bool(result and result.applied)
        return False

    def tell(self, message: str) -> None:
        self.window_show_message(types.ShowMessageParams(types.MessageType.Error, f"Nimfasele: {message}"))

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Notification handlers use this rather than being async, for which pygls leaks a future each."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def report_server_error(self, error: Exception, source: Any) -> None:
        self.wire.report(error)

    def _report_settings(self, file: Path | None, config: Configuration) -> None:
        """Tells of each mistake once, until it is mended. An open file shows its own, as it is typed."""
        voice = self.voice(config)
        message = mistake_message(config, voice) if config.mistake and config.mistaken == file else ""
        earlier, self._told[file] = self._told.get(file, ""), message
        if file in self.projects.open_files:
            return
        if message and message != earlier:
            self.tell(with_key_in_view(message, config, voice))
        if file and (message or earlier):
            shown = [mistake_diagnostic(config, voice, self._saved_text(file))] if message else []
            self.publish(file.as_uri(), None, shown)

    def _saved_text(self, file: Path) -> Text:
        try:
            return Text.of(file.read_bytes().decode("utf-8-sig", "replace"), self.encoding)
        except OSError:
            return Text.of("", self.encoding)
