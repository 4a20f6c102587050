"""Stands between the page, the language server and the workspace. editors/browser/messages.ts lists what is said."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

from nimfasele import Edit
from nimfasele.errors import Language, NimfaseleError
from nimfasele_browser.language_server import LanguageServer
from nimfasele_browser.preferences import Preferences
from nimfasele_browser.problems import ConflictError, problem
from nimfasele_browser.workspace import Workspace, digest
from nimfasele_ls.text import Json, Text

SECONDS_BETWEEN_DRAFTS = 0.25
# A long text is drafted less often, by a second for so many characters.
CHARACTERS_A_SECOND = 500_000
# The page cannot open a document on the language server, so these reach no file but ours and its settings.
PAGE_MAY_ASK = (
    "nimfasele/",
    "codeAction/resolve",
    "textDocument/codeAction",
    "textDocument/onTypeFormatting",
    "textDocument/rangeFormatting",
    "workspace/executeCommand",
)


class Tab(NamedTuple):
    # None hangs up.
    send: Callable[[Json | None], None]


class Session:
    """One tab at a time holds the text, so two cannot overwrite each other. The newest takes it over."""

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        self._workspace, self._preferences = workspace, preferences
        self._server = LanguageServer(self._on_notification, lambda: self._send(None))
        # Held by all that waits on the disk. Typing does not wait for it.
        self._lock = asyncio.Lock()
        self._started = asyncio.Event()
        self._tab: Tab | None = None
        self._tab_name = ""
        self._browser_language: Language = "en"
        self._text = Text.of("", "utf-16")
        # The text as it was last saved or, with no file, copied.
        self._saved = ""
        self._edited_at = 0.0
        # How many changes the tab has made, which tells it whether a status is up to date.
        self._changes = 0
        # Counts the texts that were sent to a tab. A change to an earlier one may still be on its way.
        self._opening = 0
        self._is_restored = False
        self._unreadable: Exception | None = None
        self._drafting: asyncio.Task[None] | None = None

    async def start(self) -> None:
        await asyncio.gather(self._server.start(), self._restore())
        self._started.set()

    async def stop(self) -> None:
        async with self._lock:
            await self._keep_draft()
        await self._server.stop()

    async def hear(self, tab: Tab, message: Json) -> None:
        await self._started.wait()
        kind = message["type"]
        if kind == "hello":
            await self._welcome(tab, message)
        elif tab is not self._tab:
            return
        elif kind == "change" and message["opening"] == self._opening:
            self._change(message["contentChanges"])
        elif kind == "request":
            self._ask(tab, message["id"], message["method"], message["params"])
        elif kind == "configure":
            self._preferences.change(message["preferences"])
            self._configure()
        elif kind == "save" and self._workspace.file and not self._unreadable:
            await self._save(message["text"], message["manner"])
        elif kind == "copied" and not self._workspace.file:
            self._saved = message["text"]
            self._draft_soon()
        elif kind == "discard":
            await self._reload(discarding=True)
        elif kind == "lookAtDisk":
            await self._reload(discarding=False)

    async def take_dropped(self, name: str, original: bytes) -> None:
        async with self._lock:
            await asyncio.to_thread(self._workspace.take, name, original)
            self._begin(self._workspace.content.text)
            self._show()

    async def bytes_of(self, text: str, manner: str) -> bytes:
        async with self._lock:
            return await asyncio.to_thread(self._workspace.bytes_of, text, manner)

    def may_take_dropped(self, tab_name: str) -> bool:
        return not self._workspace.file and tab_name == self._tab_name

    async def _restore(self) -> None:
        if draft := await asyncio.to_thread(self._workspace.restore):
            self._saved, self._text = self._workspace.content.text, Text.of(draft.text, "utf-16")
            self._edited_at, self._is_restored = draft.edited_at, True
        else:
            await self._load()

    async def _load(self) -> None:
        try:
            await asyncio.to_thread(self._workspace.load)
        except (OSError, NimfaseleError) as error:
            self._unreadable = error
        else:
            self._unreadable = None
        self._begin("" if self._unreadable else self._workspace.content.text)

    def _begin(self, text: str) -> None:
        self._saved, self._text, self._is_restored = text, Text.of(text, "utf-16"), False
        self._server.close()
        self._draft_soon()

    async def _welcome(self, tab: Tab, hello: Json) -> None:
        async with self._lock:
            # A tab that only lost its connection must not take the text back from one that came meanwhile.
            if hello["isReturning"] and hello["name"] != self._tab_name:
                return tab.send({"type": "taken"})
            if hello["name"] != self._tab_name:
                self._send({"type": "taken"})
            self._send(None)
            self._tab, self._tab_name = tab, hello["name"]
            self._browser_language = "fa" if hello["language"] == "fa" else "en"
            if not self._server.is_running:
                await self._server.start()
            is_stale = bool(self._unreadable) or await asyncio.to_thread(self._workspace.has_changed_on_disk)
            if is_stale and not hello["isReturning"] and not self._is_unsaved():
                await self._load()
                is_stale = False
            self._configure()
            self._show()
            if is_stale and not self._unreadable:
                self._tell(ConflictError(), "reading")
        return None

    def _show(self) -> None:
        workspace, text, self._changes = self._workspace, self._text.content(), 0
        self._opening += 1
        typing = self._server.capabilities.get("documentOnTypeFormattingProvider")
        self._send(
            {
                "type": "opened",
                "opening": self._opening,
                "key": workspace.key,
                "name": workspace.name,
                "hasFile": bool(workspace.file),
                "isBlank": not workspace.file and not workspace.content.original,
                "uri": workspace.uri,
                "text": text,
                "original": digest(workspace.content.original),
                "review": workspace.content.review,
                "isUnsaved": self._is_unsaved(),
                "isRestored": self._is_restored,
                "editedAt": self._edited_at,
                "unreadable": self._unreadable and problem(self._unreadable),
                "preferences": self._preferences.values,
                "correctsAfter": [typing["firstTriggerCharacter"], *typing["moreTriggerCharacter"]] if typing else [],
            }
        )
        self._is_restored = False
        if not self._unreadable:
            self._server.open(workspace.uri, text)
            if workspace.content.refusal:
                self._tell(workspace.content.refusal, "reading")

    def _configure(self) -> None:
        chosen = self._preferences.values
        style = "strict" if chosen["strict"] else "default"
        language = self._preferences.language(self._browser_language)
        self._server.configure({"language": language, "style": style, "fix_on_type": chosen["fixOnType"]})

    def _change(self, changes: list[Json]) -> None:
        for change in changes:
            if where := change.get("range"):
                start, end = (self._text.offset(at["line"], at["character"]) for at in (where["start"], where["end"]))
                self._text, _ = self._text.edited(Edit(start, end, change["text"]))
            else:
                self._text = Text.of(change["text"], "utf-16")
        self._server.change(changes)
        self._changes, self._edited_at = self._changes + 1, time.time()
        self._draft_soon()

    def _ask(self, tab: Tab, id: int, method: str, params: object) -> None:
        def answer(result: Any) -> None:
            tab.send({"type": "answer", "id": id} | ({} if result is False else {"result": result}))

        if method.startswith(PAGE_MAY_ASK):
            self._server.request(method, params).add_done_callback(lambda done: answer(done.result()))
        else:
            answer(False)

    async def _save(self, text: str, manner: str) -> None:
        async with self._telling_problems("saving"):
            await asyncio.to_thread(self._workspace.save, text, manner)
            self._saved = text
            await self._keep_draft()
            self._send(
                {"type": "saved", "changes": self._changes, "original": digest(self._workspace.content.original)}
            )
            if self._workspace.content.text != text:
                self._begin(self._workspace.content.text)
                self._show()

    async def _reload(self, discarding: bool) -> None:
        async with self._telling_problems("reading"):
            if not discarding and not await asyncio.to_thread(self._workspace.has_changed_on_disk):
                return
            if not discarding and self._is_unsaved():
                raise ConflictError
            await self._load()
            self._show()

    @asynccontextmanager
    async def _telling_problems(self, activity: str) -> AsyncIterator[None]:
        async with self._lock:
            try:
                yield
            except (OSError, NimfaseleError) as error:
                self._tell(error, activity)

    def _is_unsaved(self) -> bool:
        return self._text.content() != self._saved

    def _draft_soon(self) -> None:
        async def draft() -> None:
            await asyncio.sleep(SECONDS_BETWEEN_DRAFTS + self._text.length / CHARACTERS_A_SECOND)
            async with self._lock:
                self._drafting = None
                await self._keep_draft()

        self._drafting = self._drafting or asyncio.create_task(draft())

    async def _keep_draft(self) -> None:
        changes, unsaved = self._changes, self._text.content() if self._is_unsaved() else None
        try:
            await asyncio.to_thread(self._workspace.keep_draft, unsaved, self._edited_at)
        except (OSError, NimfaseleError) as error:
            self._tell(error, "drafting")
        self._send({"type": "status", "changes": changes, "isUnsaved": unsaved is not None})

    def _on_notification(self, method: str, params: Any) -> None:
        if method == "textDocument/publishDiagnostics":
            self._send({"type": "checked"})
        elif method == "window/showMessage":
            self._send({"type": "note", "text": params["message"]})

    def _tell(self, error: Exception, activity: str) -> None:
        self._send({"type": "problem", "activity": activity, "problem": problem(error)})

    def _send(self, message: Json | None) -> None:
        if self._tab:
            self._tab.send(message)
