"""An open document, with the one thread that analyses it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar
from urllib.parse import unquote, urlsplit

from lsprotocol import types
from pygls.uris import to_fs_path

from nimfasele import Settings
from nimfasele.formats import format_of
from nimfasele_ls.analysis import Analysis, StaleError
from nimfasele_ls.text import Text

Result = TypeVar("Result")


class Document:
    def __init__(self, item: types.TextDocumentItem, encoding: str) -> None:
        self.uri, self.version, self.text = item.uri, item.version, Text.of(item.text)
        self.path = path_of(item.uri)
        self.format = format_of(self.path or Path(unquote(urlsplit(item.uri).path)), item.language_id)
        self.is_open = True
        self._encoding = encoding
        self._analysis: Analysis | None = None
        self._worker = ThreadPoolExecutor(1)

    def change(self, params: types.DidChangeTextDocumentParams) -> None:
        text = self.text
        for change in params.content_changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                text = text.replaced(change.range, change.text, self._encoding)
            else:
                text = Text.of(change.text)
        # A new object even for no change, since work is known to be stale by the identity of its text.
        self.version, self.text = params.text_document.version, Text(text.lines)

    def close(self) -> None:
        self.is_open = False
        self._worker.shutdown(wait=False)

    def is_current(self, text: Text) -> bool:
        return self.is_open and text is self.text

    async def analyse(self, settings: Settings, work: Callable[[Analysis, Text], Result]) -> Result:
        """Raises `StaleError` rather than return anything about an older text or older settings."""
        if not self.is_open:
            raise StaleError
        if self._analysis is None or self._analysis.settings != settings:
            self._analysis = Analysis(settings, self.format or "plain", self._encoding, self.is_current)
        analysis, text = self._analysis, self.text
        result = await asyncio.get_running_loop().run_in_executor(self._worker, work, analysis, text)
        if not self.is_current(text) or analysis is not self._analysis:
            raise StaleError
        return result


def path_of(uri: str) -> Path | None:
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path) if path else None
