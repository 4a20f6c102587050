"""Runs the same language server that editors run, with one document open."""

import asyncio
import json
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

from nimfasele_ls.text import Json

# -P keeps the writer's folder off the import path.
COMMAND = (sys.executable, "-P", "-c", "from nimfasele_ls.main import main; main()")
CAPABILITIES = {
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True},
        "codeAction": {
            "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "source"]}},
            "resolveSupport": {"properties": ["edit"]},
        },
    }
}


class LanguageServer:
    def __init__(self, on_notification: Callable[[str, Any], None], on_end: Callable[[], None]) -> None:
        self.capabilities: Json = {}
        self._on_notification, self._on_end = on_notification, on_end
        self._process: asyncio.subprocess.Process | None = None
        self._reading: asyncio.Task[None] | None = None
        self._answers: dict[int, asyncio.Future[Any]] = {}
        self._numbers = count(1)
        self._uri = ""

    @property
    def is_running(self) -> bool:
        return self._reading is not None and not self._reading.done()

    async def start(self) -> None:
        pipe = asyncio.subprocess.PIPE
        # In a session of its own, Ctrl-C passes it by. It ends when its input closes.
        self._process = await asyncio.create_subprocess_exec(*COMMAND, stdin=pipe, stdout=pipe, start_new_session=True)
        assert self._process.stdout
        self._reading, self._uri = asyncio.create_task(self._read(self._process.stdout)), ""
        answer = await self.request("initialize", {"processId": None, "rootUri": None, "capabilities": CAPABILITIES})
        self.capabilities = answer["capabilities"] if answer else {}
        self._notify("initialized", {})

    async def stop(self) -> None:
        if self._process:
            with suppress(ProcessLookupError):
                self._process.kill()
            await self._process.wait()

    def configure(self, settings: Json) -> None:
        self._notify("workspace/didChangeConfiguration", {"settings": {"nimfasele": settings}})

    def close(self) -> None:
        if self._uri:
            self._notify("textDocument/didClose", {"textDocument": {"uri": self._uri}})
        self._uri = ""

    def open(self, uri: str, text: str) -> None:
        """A document that is open stays as it is, and so keeps the findings that were ignored."""
        if self._uri:
            return
        self._uri = uri
        document = {"uri": uri, "languageId": "", "version": next(self._numbers), "text": text}
        self._notify("textDocument/didOpen", {"textDocument": document})

    def change(self, changes: list[Json]) -> None:
        document = {"uri": self._uri, "version": next(self._numbers)}
        self._notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})

    def request(self, method: str, params: object) -> asyncio.Future[Any]:
        """It is sent at once, and so before any later change. The answer is False if the request failed."""
        id, answer = next(self._numbers), asyncio.get_running_loop().create_future()
        if self.is_running:
            self._answers[id] = answer
            self._send({"id": id, "method": method, "params": params})
        else:
            answer.set_result(False)
        return answer

    def _notify(self, method: str, params: Json) -> None:
        self._send({"method": method, "params": params})

    def _send(self, message: Json) -> None:
        if self.is_running and self._process and self._process.stdin:
            body = json.dumps({"jsonrpc": "2.0", **message}).encode()
            self._process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    async def _read(self, output: asyncio.StreamReader) -> None:
        with suppress(asyncio.IncompleteReadError):
            while headers := await output.readuntil(b"\r\n\r\n"):
                length = int(headers.partition(b"Content-Length:")[2].split()[0])
                message = json.loads(await output.readexactly(length))
                if "method" in message:
                    self._on_notification(message["method"], message.get("params"))
                elif answer := self._answers.pop(message.get("id"), None):
                    answer.set_result(message.get("result", False))
        while self._answers:
            self._answers.popitem()[1].set_result(False)
        self._on_end()
